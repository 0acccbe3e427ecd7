//! The level in hand, as patterns see it.

use super::model::{Census, class};
use super::patterns::{LONGEST_SHORT_RUN, OUTSIDE, Pattern, UNFILLED, short_run};
use crate::ground::Arena;

/// What is known of a tile before a level is filled or measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TileConstraint {
    /// The user drew it. It stays, and the patterns that hold it are not held against the level.
    Drawn(u8),
    /// It stays.
    Kept(u8),
    /// It is to be filled.
    Free,
}

/// The bits of a tile's flags.
const STAYS: u8 = 1;
const DRAWN: u8 = 2;
/// It is the centre of a pattern that reaches past the edge or holds a drawn tile.
const UNCOUNTED: u8 = 4;

/// Columns and rows, from the first up to but not including the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct PatchBounds {
    pub from: [i32; 2],
    pub to: [i32; 2],
}

impl PatchBounds {
    pub fn contains(&self, x: i32, y: i32) -> bool {
        (self.from[0]..self.to[0]).contains(&x) && (self.from[1]..self.to[1]).contains(&y)
    }

    pub(super) fn side(&self, axis: usize) -> i32 {
        (self.to[axis] - self.from[axis]).max(0)
    }

    pub(super) fn grown(self, by: i32) -> Self {
        Self {
            from: self.from.map(|at| at - by),
            to: self.to.map(|at| at + by),
        }
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self {
            from: [0, 1].map(|axis| self.from[axis].max(other.from[axis])),
            to: [0, 1].map(|axis| self.to[axis].min(other.to[axis])),
        }
    }

    pub(super) fn of(at: [i32; 2]) -> Self {
        Self {
            from: at,
            to: at.map(|at| at + 1),
        }
    }

    /// Its place that is nearest to one.
    pub(super) fn nearest(&self, at: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| at[axis].min(self.to[axis] - 1).max(self.from[axis]))
    }

    /// How many columns and rows a place is outside it.
    pub(super) fn distance(&self, at: [i32; 2]) -> i32 {
        let [x, y] = self.nearest(at);
        (x - at[0]).abs() + (y - at[1]).abs()
    }

    pub(super) fn places(self) -> impl Iterator<Item = [i32; 2]> {
        (self.rows()).flat_map(move |y| (self.from[0]..self.to[0]).map(move |x| [x, y]))
    }

    pub(super) fn rows(&self) -> core::ops::Range<i32> {
        self.from[1]..self.to[1]
    }
}

pub(super) struct StyleGrid<'m> {
    pub size: [i32; 2],
    /// Both have a border.
    pub tiles: &'m mut [u8],
    flags: &'m mut [u8],
    /// The start and the exit, if they were given; else -1.
    ends: &'m mut [[i32; 2]],
}

impl<'m> StyleGrid<'m> {
    pub fn layout(arena: &mut Arena<'m>, (width, height): (usize, usize)) -> Self {
        Self {
            size: [width as i32, height as i32],
            tiles: arena.slice((width + 2) * (height + 2)),
            flags: arena.slice((width + 2) * (height + 2)),
            ends: arena.slice(2),
        }
    }

    pub fn whole(&self) -> PatchBounds {
        PatchBounds {
            from: [0, 0],
            to: self.size,
        }
    }

    /// The axis along which it is longer.
    pub fn long_axis(&self) -> usize {
        usize::from(self.size[1] > self.size[0])
    }

    pub fn start(&self) -> Option<[i32; 2]> {
        Some(self.ends[0]).filter(|at| at[0] >= 0)
    }

    pub fn exit(&self) -> Option<[i32; 2]> {
        Some(self.ends[1]).filter(|at| at[0] >= 0)
    }

    pub fn stride(&self) -> usize {
        self.size[0] as usize + 2
    }

    #[inline]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y + 1) as usize * self.stride() + (x + 1) as usize
    }

    #[inline]
    pub fn tile(&self, x: i32, y: i32) -> u8 {
        self.tiles[self.index(x, y)]
    }

    /// Takes a level, by the indices of its tiles. Gives the area that holds those to be filled.
    pub fn set(&mut self, census: &Census, cell: &dyn Fn(usize) -> TileConstraint) -> PatchBounds {
        self.tiles.fill(OUTSIDE);
        self.flags.fill(0);
        self.ends.fill([-1; 2]);
        let ([width, height], stride) = (self.size, self.stride());
        let mut free = PatchBounds {
            from: self.size,
            to: [0, 0],
        };
        for y in 0..height {
            for x in 0..width {
                let (tile, flags) = match cell((y * width + x) as usize) {
                    TileConstraint::Drawn(tile) => (tile, STAYS | DRAWN),
                    TileConstraint::Kept(tile) => (tile, STAYS),
                    TileConstraint::Free => (UNFILLED, 0),
                };
                match census.class(tile) {
                    class::START => self.ends[0] = [x, y],
                    class::EXIT => self.ends[1] = [x, y],
                    _ => {}
                }
                let (at, is_inner) = (self.index(x, y), self.whole().grown(-1).contains(x, y));
                self.tiles[at] = census.terrain(tile);
                self.flags[at] |= flags | if is_inner { 0 } else { UNCOUNTED };
                if flags & DRAWN != 0 {
                    for row in [at - stride, at, at + stride] {
                        (self.flags[row - 1..=row + 1].iter_mut()).for_each(|it| *it |= UNCOUNTED);
                    }
                } else if flags & STAYS == 0 {
                    free.from = [free.from[0].min(x), free.from[1].min(y)];
                    free.to = [free.to[0].max(x + 1), y + 1];
                }
            }
        }
        free
    }

    pub fn is_drawn(&self, x: i32, y: i32) -> bool {
        self.flags[self.index(x, y)] & DRAWN != 0
    }

    /// Puts a tile at an index, unless the one there stays.
    #[inline]
    pub fn put(&mut self, at: usize, tile: u8) {
        if self.flags[at] & STAYS == 0 {
            self.tiles[at] = tile;
        }
    }

    /// The patterns round an area's tiles in one row, and whether each counts in the measures.
    #[inline]
    pub fn patterns(&self, area: PatchBounds, y: i32) -> impl Iterator<Item = (Pattern, bool)> {
        let (first, count) = (self.index(area.from[0], y), area.side(0) as usize);
        let counts = self.flags[first..][..count].iter();
        Pattern::row(self.tiles, self.stride(), first, count)
            .zip(counts.map(|flags| flags & UNCOUNTED == 0))
    }

    /// Counts the runs near an area that are shorter than their tile's ever are in the examples.
    pub fn stubs(&self, area: PatchBounds, census: &Census) -> u32 {
        let near = PatchBounds {
            from: area.from.map(|at| at - LONGEST_SHORT_RUN),
            ..area.grown(1)
        };
        let mut count = 0;
        for [x, y] in near.within(self.whole()).places() {
            let at = self.index(x, y);
            for (axis, step) in [(0, 1), (1, self.stride())] {
                let run = short_run(self.tiles, at, step);
                count +=
                    u32::from(run.is_some_and(|run| census.is_stub(self.tiles[at], axis, run)));
            }
        }
        count
    }

    pub fn pattern(&self, x: i32, y: i32) -> Option<Pattern> {
        Pattern::row(self.tiles, self.stride(), self.index(x, y), 1).next()
    }
}
