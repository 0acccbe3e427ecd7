//! Playing a stage, and feeding it a list of inputs a frame at a time.

use ludogen_core::ground::Parts;
use ludogen_core::job::Player;
use ludogen_core::play::{Buttons, GameInfo, Input, Library, Status, View};

use crate::failure::Result;
use crate::{inputs, runner};

/// Loads a stage, and lends it to `play`.
pub(crate) fn with_player<T>(
    library: Library<'_>,
    stage: Parts<'_>,
    play: impl FnOnce(&mut Player<'_>) -> Result<T>,
) -> Result<T> {
    let mut block = runner::block(Player::bytes_needed(library, stage)?)?;
    Player::new(library, stage, &mut block)?.watch(play)?
}

/// A warning if a stage's proof walks on the level's bottom edge, where most games have a pit.
pub(crate) fn edge_note(library: Library<'_>, stage: Parts<'_>) -> Option<&'static str> {
    let rows = stage.get("rows")?.grid()?.height() as i32;
    let walks = with_player(library, stage, |player| {
        let (game, mut frames) = (player.game(), 0);
        let mut proof = Replay::of_proof(stage, game)?;
        while game.view == View::Side && frames < 2 && proof.next_frame(player).is_some() {
            let body = player.body();
            let depth = (body.y + body.height).abs_diff(rows * game.tile_units);
            frames = if depth < game.pixel_units as u32 {
                frames + 1
            } else {
                0
            };
        }
        Ok(frames == 2)
    });
    walks.ok()?.then_some(
        "the win walks on the level's bottom edge, which is a floor in this game. If a fall there \
         should kill, give --game a game file with bottom = \"deadly\" under [edges]",
    )
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Deed {
    Toggle,
    Frame(Buttons),
}

impl Deed {
    pub fn apply(self, player: &mut Player<'_>) {
        match self {
            Self::Toggle => player.drive(|runner| runner.toggle()),
            Self::Frame(held) => _ = player.step(held, false),
        }
    }
}

/// Inputs, and how far they have been played.
#[derive(Clone)]
pub(crate) struct Replay {
    inputs: Vec<Input>,
    index: usize,
    /// The frames of that input that are done, or `None` before its toggle.
    done: Option<u32>,
}

impl Replay {
    pub fn new(inputs: Vec<Input>) -> Self {
        Self {
            inputs,
            index: 0,
            done: None,
        }
    }

    /// It is empty if the stage has no proof.
    pub fn of_proof(stage: Parts<'_>, game: &GameInfo) -> Result<Self> {
        let proof = stage.get("inputs");
        let proof = proof.map(|table| inputs::from_table(&table, game));
        Ok(Self::new(proof.transpose()?.unwrap_or_default()))
    }

    pub fn is_empty(&self) -> bool {
        self.inputs.is_empty()
    }

    /// Plays the next toggle or frame, unless the inputs or the game have ended.
    pub fn next_deed(&mut self, player: &mut Player<'_>) -> Option<Deed> {
        while player.status() == Status::Playing {
            let input = self.inputs.get(self.index)?;
            match self.done {
                None => {
                    self.done = Some(0);
                    if input.toggles() {
                        Deed::Toggle.apply(player);
                        return Some(Deed::Toggle);
                    }
                }
                Some(done) if done < input.frames => {
                    self.done = Some(done + 1);
                    Deed::Frame(input.hold).apply(player);
                    return Some(Deed::Frame(input.hold));
                }
                Some(_) => (self.index, self.done) = (self.index + 1, None),
            }
        }
        None
    }

    /// Plays the next frame, with any toggles before it, and gives the buttons that it held.
    pub fn next_frame(&mut self, player: &mut Player<'_>) -> Option<Buttons> {
        loop {
            if let Deed::Frame(held) = self.next_deed(player)? {
                return Some(held);
            }
        }
    }
}
