//! Going from tile to tile. This is among the rules of both games, and so part of the pack format.

use bytemuck::{Pod, Zeroable};

use crate::ground::{Grid, mix};

/// The steps north, east, south and west. A way is an index into this.
pub(crate) const WAYS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

/// A game's own randomness, which lives in its state so that a proof replays.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Dice(u32);

impl Dice {
    /// A number below `bound`.
    pub fn roll(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(1);
        (((mix(self.0.into()) >> 32) * u64::from(bound)) >> 32) as u32
    }
}

/// Something that stands on a tile, or is on its way to the next.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Mover {
    /// The tile that it last stood on.
    pub x: i16,
    pub y: i16,
    pub is_alive: u8,
    pub way: u8,
    pub is_moving: u8,
    /// The strides until it turns at random. For the arcade's player, the frames into its step.
    pub timer: u8,
}

impl Mover {
    /// Each letter of a level, with a mover that stands on it and faces north.
    pub fn cast(grid: Grid<'_>) -> impl Iterator<Item = (u8, Self)> {
        let tiles = grid.tiles().iter().enumerate();
        let letters = tiles.filter(|(_, tile)| tile.is_ascii_alphabetic());
        letters.map(move |(at, letter)| {
            let mut mover = Self::zeroed();
            mover.is_alive = 1;
            mover.put(grid.place(at));
            (*letter, mover)
        })
    }

    #[inline]
    pub fn tile(&self) -> (i32, i32) {
        (self.x.into(), self.y.into())
    }

    #[inline]
    pub fn put(&mut self, (x, y): (i32, i32)) {
        (self.x, self.y) = (x as i16, y as i16);
    }

    /// The tile that is so many from its own in a way.
    #[inline]
    pub fn ahead(&self, way: u8, tiles: i32) -> (i32, i32) {
        let ((x, y), (dx, dy)) = (self.tile(), WAYS[usize::from(way % 4)]);
        (x + dx * tiles, y + dy * tiles)
    }

    /// The tile that it is going to.
    #[inline]
    pub fn next_tile(&self) -> (i32, i32) {
        self.ahead(self.way, self.is_moving.into())
    }

    /// Its centre, in units of which a tile has `side`, when `frames` of a crossing that takes
    /// `whole` have passed.
    #[inline]
    pub fn centre(&self, side: i32, frames: u32, whole: u32) -> (i32, i32) {
        let ((x, y), (dx, dy)) = (self.tile(), WAYS[usize::from(self.way % 4)]);
        let gone = i32::from(self.is_moving) * frames as i32 * (side / whole as i32);
        (
            x * side + side / 2 + dx * gone,
            y * side + side / 2 + dy * gone,
        )
    }
}
