//! A game as it is played in one room of a world, from the state in which a player arrived.

use super::sheet::{RoomRect, Spot};
use crate::ground::{Design, Result};
use crate::play::{Body, Buttons, Field, Game, GameInfo, Scene, Status};

pub(super) struct Fenced<'a> {
    pub game: &'a dyn Game,
    pub origin: &'a [u64],
    /// A body whose centre leaves these tiles is lost.
    pub bounds: &'a [RoomRect],
}

/// The tile under a body's centre.
pub(super) fn centre(body: Body, game: &GameInfo) -> Spot {
    let along = |edge: i32, size: i32| edge.saturating_add(size / 2).div_euclid(game.tile_units);
    (along(body.x, body.width), along(body.y, body.height))
}

impl Fenced<'_> {
    fn holds(&self, at: Spot) -> bool {
        self.bounds.iter().any(|rect| rect.contains(at))
    }
}

impl Game for Fenced<'_> {
    fn info(&self) -> &GameInfo {
        self.game.info()
    }

    fn level_words(&self, width: usize, height: usize) -> usize {
        self.game.level_words(width, height)
    }

    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()> {
        self.game.load(design, level)
    }

    fn start(&self, _: &[u64], state: &mut [u64]) {
        state.copy_from_slice(self.origin);
    }

    fn step(&self, level: &[u64], state: &mut [u64], buttons: Buttons) -> Status {
        match self.game.step(level, state, buttons) {
            Status::Playing if !self.holds(centre(self.body(level, state), self.info())) => {
                Status::Lost
            }
            status => status,
        }
    }

    fn body(&self, level: &[u64], state: &[u64]) -> Body {
        self.game.body(level, state)
    }

    fn is_legal(&self, level: &[u64], state: &[u64]) -> bool {
        self.game.is_legal(level, state)
    }

    fn pack(&self, state: &[u64], key: &mut [u64]) {
        self.game.pack(state, key);
    }

    fn unpack(&self, key: &[u64], state: &mut [u64]) {
        self.game.unpack(key, state);
    }

    fn coarse_key(&self, state: &[u64], grain: u32) -> u64 {
        self.game.coarse_key(state, grain)
    }

    fn field_at(&self, offset: usize) -> Option<Field> {
        self.game.field_at(offset)
    }

    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        self.game.scene(level, state, scene);
    }
}
