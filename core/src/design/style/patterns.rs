//! Patterns of 3 × 3 tiles, and a table that counts them.

use crate::ground::{Arena, Random};

/// Stands for what lies past a level's edge. Grids are held with a border of it.
pub(super) const OUTSIDE: u8 = 0;
/// Stands for a tile that has yet to be filled.
pub(super) const UNFILLED: u8 = 0x7f;

/// Nine tiles of seven bits: the left column first, and each column from the top.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Pattern(u64);

/// The lowest bit of each tile.
const ONES: u64 = 0x0102_0408_1020_4081;

impl Pattern {
    /// The patterns round `count` tiles in a row, from index `first` of a grid with a border.
    #[inline]
    pub fn row(
        tiles: &[u8],
        stride: usize,
        first: usize,
        count: usize,
    ) -> impl Iterator<Item = Self> {
        let [above, level, below] =
            [first - stride, first, first + stride].map(|at| &tiles[at - 1..at + count + 1]);
        let mut columns = (above.iter().zip(level).zip(below))
            .map(|((a, b), c)| u64::from(*a) << 14 | u64::from(*b) << 7 | u64::from(*c));
        let mut bits = columns.by_ref().take(2).fold(0, |bits, it| bits << 21 | it);
        columns.map(move |column| {
            bits = (bits << 21 | column) & (u64::MAX >> 1);
            Self(bits)
        })
    }

    #[inline]
    pub fn tile(self, column: u32, row: u32) -> u8 {
        (self.0 >> (21 * (2 - column) + 7 * (2 - row))) as u8 & 0x7f
    }

    #[inline]
    pub fn has(self, tile: u8) -> bool {
        let others = self.0 ^ (ONES * u64::from(tile));
        others.wrapping_sub(ONES) & !others & (ONES << 6) != 0
    }

    /// The tiles on either side, if it is all of one tile or is two that meet in a straight line.
    pub fn halves(self) -> Option<(u8, u8)> {
        let is_split = |tile: &dyn Fn(u32, u32) -> u8| {
            (0..3).all(|at| tile(0, at) == tile(1, at) && tile(1, at) == tile(2, at))
                && (tile(0, 0) == tile(0, 1) || tile(0, 1) == tile(0, 2))
        };
        (is_split(&|x, y| self.tile(x, y)) || is_split(&|y, x| self.tile(x, y)))
            .then(|| (self.tile(0, 0), self.tile(2, 2)))
    }
}

/// The length of the run of one tile that starts at an index and goes on by `step`, if it has 2 to
/// 4 tiles and both its ends can be seen. A pattern is too small to hold such a run.
#[inline]
pub(super) fn short_run(tiles: &[u8], at: usize, step: usize) -> Option<usize> {
    let (tile, is_seen) = (tiles[at], |tile: u8| tile != OUTSIDE && tile != UNFILLED);
    if tiles[at - step] == tile || !is_seen(tile) || !is_seen(tiles[at - step]) {
        return None;
    }
    let length = (1..=LONGEST_SHORT_RUN as usize).find(|by| tiles[at + by * step] != tile)?;
    (length > 1 && is_seen(tiles[at + length * step])).then_some(length)
}

pub(super) const LONGEST_SHORT_RUN: i32 = 4;

/// How many of the places where a pattern occurs are remembered.
const SAMPLES: usize = 4;
/// A table has at most this many slots, and takes no new pattern once three quarters are in use.
const MAX_SLOTS: usize = 1 << 15;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct PatternCount {
    pub count: u32,
    /// 1 unless it is bare space, the inside of a wall, or a flat floor, wall or ceiling.
    pub busy: u32,
    places: [u32; SAMPLES],
}

impl PatternCount {
    /// Counts an occurrence. Each has the same chance of being remembered.
    #[inline]
    pub fn note(&mut self, place: u32, random: &mut Random) {
        self.count += 1;
        if self.busy != 0 {
            let sample = match self.count as usize {
                count @ ..=SAMPLES => count - 1,
                count => random.index(count),
            };
            if let Some(sample) = self.places.get_mut(sample) {
                *sample = place;
            }
        }
    }

    /// One of the places where a busy pattern was seen.
    pub fn place(&self, random: &mut Random) -> usize {
        self.places[random.index(SAMPLES.min(self.count as usize))] as usize
    }
}

/// A hash table with open addressing.
pub(super) struct PatternTable<'m> {
    /// 0 where a slot is vacant: no pattern is all [`OUTSIDE`].
    keys: &'m mut [u64],
    entries: &'m mut [PatternCount],
    /// How many slots are in use.
    taken: &'m mut [u16],
}

impl<'m> PatternTable<'m> {
    pub fn layout(arena: &mut Arena<'m>, patterns: usize) -> Self {
        let slots = (patterns + patterns / 2).next_power_of_two().min(MAX_SLOTS);
        let slots = if patterns == 0 { 0 } else { slots };
        Self {
            keys: arena.slice(slots),
            entries: arena.slice(slots),
            taken: arena.slice(1),
        }
    }

    /// Empties it, and gives the work that this took.
    pub fn clear(&mut self) -> u64 {
        self.keys.fill(0);
        self.taken[0] = 0;
        self.keys.len() as u64 / 64
    }

    #[inline]
    fn slot(&self, pattern: Pattern) -> usize {
        let mask = self.keys.len() - 1;
        let hash = (pattern.0 ^ pattern.0 >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (hash >> 49) as usize & mask;
        while self.keys[slot] != pattern.0 && self.keys[slot] != 0 {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline]
    pub fn get(&self, pattern: Pattern) -> Option<&PatternCount> {
        let slot = self.slot(pattern);
        (self.keys[slot] != 0).then(|| &self.entries[slot])
    }

    /// A pattern's entry, which is made if there is room.
    #[inline]
    pub fn entry(
        &mut self,
        pattern: Pattern,
        is_busy: impl Fn() -> bool,
    ) -> Option<&mut PatternCount> {
        let slot = self.slot(pattern);
        if self.keys[slot] == 0 {
            let count = self.taken[0] + 1;
            if usize::from(count) >= self.keys.len() - self.keys.len() / 4 {
                return None;
            }
            (self.taken[0], self.keys[slot]) = (count, pattern.0);
            self.entries[slot] = PatternCount {
                count: 0,
                busy: is_busy().into(),
                places: [0; SAMPLES],
            };
        }
        Some(&mut self.entries[slot])
    }
}
