//! Playing a described game as a host would, through the player.

use std::sync::LazyLock;

use ludogen_core::catalog;
use ludogen_core::ground::{Parts, Result};
use ludogen_core::job::{Player, Registry};
use ludogen_core::play::{Buttons, Game, Library, Status, Tiles, read_level};

use crate::jobs::parts;

/// All that is built in.
pub static REGISTRY: LazyLock<Registry<'static>> = LazyLock::new(catalog::registry);

/// Settings written with spaces between them, as lines.
pub fn lines(settings: &str) -> String {
    settings.split_whitespace().collect::<Vec<_>>().join("\n")
}

/// The game that settings describe.
pub fn described(settings: &str) -> Result<&'static dyn Game> {
    let block = vec![0; Library::RULES_WORDS].leak();
    let library = (REGISTRY.library()).with_rules("custom", &lines(settings), block)?;
    library.game("custom")
}

/// A stage: the game's name and rules, and a level, whose rows may have spaces between them.
pub fn stage(settings: &str, rows: &str) -> Result<Vec<u8>> {
    let game = described(settings)?;
    parts(|out| {
        game.write_name(out)?;
        read_level(&lines(rows), game.info(), Tiles::Sketch, "rows", out)
    })
}

/// The buttons with these letters.
pub fn buttons(letters: &str) -> Buttons {
    let bit = |letter| 1 << "LRUDJXS".find(letter).expect("a button");
    letters.chars().map(bit).sum()
}

/// A level being played. Lengths are tiles, and y is down.
pub struct Play {
    /// The player.
    pub player: Player<'static>,
}

impl Play {
    /// Starts a level.
    pub fn new(settings: &str, rows: &str) -> Self {
        Self::of(Parts::read(&stage(settings, rows).unwrap()).unwrap()).unwrap()
    }

    /// Starts a stage.
    pub fn of(stage: Parts<'_>) -> Result<Self> {
        let block = vec![0; Player::bytes_needed(REGISTRY.library(), stage)? / 8].leak();
        let player = Player::new(REGISTRY.library(), stage, block)?;
        Ok(Self { player })
    }

    /// The frames in so many seconds.
    pub fn frames(&self, seconds: f64) -> u32 {
        (seconds * f64::from(self.player.game().frame_rate)).round() as u32
    }

    /// Holds some buttons for so many frames.
    pub fn hold(&mut self, letters: &str, frames: u32) -> Status {
        (0..frames).for_each(|_| _ = self.player.step(buttons(letters), false));
        self.player.status()
    }

    /// Likewise for so many seconds.
    pub fn hold_for(&mut self, letters: &str, seconds: f64) -> Status {
        self.hold(letters, self.frames(seconds))
    }

    /// Holds some buttons until something is so, and counts the frames.
    pub fn until(&mut self, letters: &str, is_done: impl Fn(&Self) -> bool) -> u32 {
        let frames = (1..10_000).find(|_| {
            self.hold(letters, 1);
            is_done(self)
        });
        frames.expect("it never happens")
    }

    /// The velocity over one more frame, in tiles a second.
    pub fn velocity(&mut self, letters: &str) -> (f64, f64) {
        let (x, y, rate) = (self.x(), self.feet(), f64::from(self.frames(1.0)));
        self.hold(letters, 1);
        ((self.x() - x) * rate, (self.feet() - y) * rate)
    }

    /// Holds some buttons for as long as the hero rises. Gives the height gained, and the frames.
    pub fn rise(&mut self, letters: &str) -> (f64, u32) {
        let (from, mut top, mut frames) = (self.feet(), self.feet(), 0);
        while self.velocity(letters).1 < 0.0 {
            (top, frames) = (self.feet(), frames + 1);
        }
        (from - top, frames)
    }

    fn tiles(&self, units: i32) -> f64 {
        f64::from(units) / f64::from(self.player.game().tile_units)
    }

    /// The hero's left side.
    pub fn x(&self) -> f64 {
        self.tiles(self.player.body().x)
    }

    /// The hero's underside.
    pub fn feet(&self) -> f64 {
        let body = self.player.body();
        self.tiles(body.y + body.height)
    }
}

/// A level with no tile but the start, which is at the bottom and the given column.
pub fn hall(width: usize, height: usize, start: usize) -> String {
    let tile = |x, y| match y + 1 {
        row if row == height => '#',
        row if row + 1 == height && x == start => 'S',
        _ => '.',
    };
    let row = |y| {
        (0..width)
            .map(|x| tile(x, y))
            .chain(['\n'])
            .collect::<String>()
    };
    (0..height).map(row).collect()
}
