//! A level ready to be played, and playing it.

use super::{Body, Buttons, Game, GameInfo, Input, Mechanic, Modifier, Status, Switch};
use crate::ground::{Budget, Design, Result, unknown_name};
use crate::{error, fail};

/// The games and modifiers that names can refer to.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Library<'a> {
    /// The games.
    pub games: &'a [&'a dyn Game],
    /// The modifiers.
    pub modifiers: &'a [&'a dyn Modifier],
}

impl<'a> Library<'a> {
    /// The game with this id.
    pub fn game(&self, id: &str) -> Result<&'a dyn Game> {
        let ids = self.games.iter().map(|game| game.info().about.id);
        match ids.clone().position(|other| other == id) {
            Some(index) => Ok(self.games[index]),
            None => Err(unknown_name("game", id, ids)),
        }
    }

    /// The modifier with this id.
    pub fn modifier(&self, id: &str) -> Result<&'a dyn Modifier> {
        let ids = self.modifiers.iter().map(|other| other.info().about.id);
        match ids.clone().position(|other| other == id) {
            Some(index) => Ok(self.modifiers[index]),
            None => Err(unknown_name("modifier", id, ids)),
        }
    }

    /// The mechanic that `text` names, or none if it is empty or `none`.
    pub fn mechanic(&self, text: &str, game: &'a GameInfo) -> Result<Option<Mechanic<'a>>> {
        if matches!(text, "" | "none") {
            return Ok(None);
        }
        let mechanic = Mechanic::parse(text, game, *self);
        mechanic
            .map(Some)
            .map_err(|error| error.within(format_args!("mechanic `{text:.48}`")))
    }
}

/// A game, a loaded level, and the mechanic that the player has, if any.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    /// The game.
    pub game: &'a dyn Game,
    /// What [`Game::load`] wrote.
    pub level: &'a [u64],
    /// The level's width and height in tiles.
    pub size: (usize, usize),
    /// The mechanic.
    pub mechanic: Option<Mechanic<'a>>,
}

/// How a list of inputs ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// How the game stands.
    pub status: Status,
    /// The index of the last input that was begun.
    pub input: usize,
    /// The frames of that input that ran.
    pub frames: u32,
}

impl<'a> Course<'a> {
    /// The game, size and mechanic that the parts `game`, `rows` and `mechanic` give, with no
    /// level loaded yet.
    pub fn unloaded(library: Library<'a>, design: &Design<'_>) -> Result<Self> {
        let Some(id) = design.text("game") else {
            fail!(BadPart, "there is nothing to play: no part names a `game`");
        };
        let game = library.game(id).map_err(|_| {
            error!(
                MakerAbsent,
                "its game, `{id:.64}`, is not registered; load its plugin"
            )
        })?;
        let grid = design.grid("rows").ok();
        Ok(Self {
            game,
            level: &[],
            size: grid.map_or((0, 0), |grid| (grid.width(), grid.height())),
            mechanic: library.mechanic(design.text("mechanic").unwrap_or_default(), game.info())?,
        })
    }

    /// The same level with no mechanic.
    pub fn without_mechanic(&self) -> Self {
        Self {
            mechanic: None,
            ..*self
        }
    }

    /// The index of the tile that a body's centre is on, or is nearest to.
    #[inline]
    pub(crate) fn tile_under(&self, body: Body) -> usize {
        let along = |edge: i32, size: i32, tiles: usize| {
            let tile = edge.saturating_add(size / 2) / self.game.info().tile_units;
            (tile.max(0) as usize).min(tiles.saturating_sub(1))
        };
        along(body.y, body.height, self.size.1) * self.size.0
            + along(body.x, body.width, self.size.0)
    }

    /// Starts the level in `state`.
    pub fn start<'s>(&self, state: &'s mut [u64]) -> Runner<'a, 's> {
        self.game.start(self.level, state);
        self.resume(state, Switch::default(), Status::Playing)
    }

    /// Goes on from where an earlier [`Runner`] stopped.
    pub fn resume<'s>(
        &self,
        state: &'s mut [u64],
        switch: Switch,
        status: Status,
    ) -> Runner<'a, 's> {
        Runner {
            course: *self,
            state,
            switch,
            status,
        }
    }

    /// Plays `inputs` from the start, until they or the game end.
    pub fn replay(
        &self,
        state: &mut [u64],
        inputs: impl IntoIterator<Item = Input>,
        budget: &mut Budget,
    ) -> Ending {
        self.start(state)
            .take_each(inputs, budget, |runner, input, _| {
                let frames;
                (runner.status, frames) =
                    (self.game).advance(self.level, runner.state, input.hold, input.frames);
                frames
            })
    }
}

/// A game being played. Once it has ended, nothing changes it.
pub struct Runner<'a, 's> {
    course: Course<'a>,
    state: &'s mut [u64],
    switch: Switch,
    status: Status,
}

impl Runner<'_, '_> {
    /// Toggles the mechanic, if there is one.
    pub fn toggle(&mut self) {
        let Course { game, level, .. } = self.course;
        if let (Some(mechanic), Status::Playing) = (self.course.mechanic, self.status)
            && !(mechanic.toggle(self.state, &mut self.switch) && game.is_legal(level, self.state))
        {
            self.status = Status::Lost;
        }
    }

    /// Plays one frame.
    pub fn step(&mut self, buttons: Buttons) -> Status {
        if self.status == Status::Playing {
            self.status = self
                .course
                .game
                .step(self.course.level, self.state, buttons);
        }
        self.status
    }

    /// Plays `inputs` until they or the game end. After each frame `watch` gets the index of the
    /// input. It charges the budget, but does not stop for it.
    pub fn play(
        &mut self,
        inputs: impl IntoIterator<Item = Input>,
        budget: &mut Budget,
        mut watch: impl FnMut(&Self, usize),
    ) -> Ending {
        self.take_each(inputs, budget, |runner, input, index| {
            let mut frames = 0;
            while frames < input.frames && runner.status == Status::Playing {
                runner.step(input.hold);
                frames += 1;
                watch(runner, index);
            }
            frames
        })
    }

    /// Makes each input's toggle, and has `hold` play the rest of it and count the frames.
    fn take_each(
        &mut self,
        inputs: impl IntoIterator<Item = Input>,
        budget: &mut Budget,
        mut hold: impl FnMut(&mut Self, Input, usize) -> u32,
    ) -> Ending {
        let (mut last, mut frames) = (0, 0);
        for (index, input) in inputs.into_iter().enumerate() {
            if self.status != Status::Playing {
                break;
            }
            (last, frames) = (index, 0);
            if input.toggles() {
                self.toggle();
            }
            if self.status == Status::Playing {
                frames = hold(self, input, index);
            }
            budget.charge(u64::from(frames) + 1);
        }
        Ending {
            status: self.status,
            input: last,
            frames,
        }
    }

    /// How the game stands.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The mechanic's part of the state.
    pub fn switch(&self) -> Switch {
        self.switch
    }

    /// The game's part of the state.
    pub fn state(&self) -> &[u64] {
        self.state
    }

    /// Where the player is.
    pub fn body(&self) -> Body {
        self.course.game.body(self.course.level, self.state)
    }
}
