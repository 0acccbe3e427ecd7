//! Tiles being drawn. Nothing drawn here can change a tile that the user asked to keep.

use super::Brief;
use super::brief::Palette;

/// Down, up, left and right.
pub(super) const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (0, -1), (-1, 0), (1, 0)];

/// Marks a tile during a flood. It is no printable character, so no tile has it.
const FLOODED: u8 = 0x80;

pub(super) struct Canvas<'a> {
    pub width: i32,
    pub height: i32,
    pub palette: Palette,
    tiles: &'a mut [u8],
    /// Empty if nothing is kept.
    keep: &'a [u8],
}

impl<'a> Canvas<'a> {
    /// An open room inside a solid border.
    pub fn new(brief: &Brief<'a>, tiles: &'a mut [u8]) -> Self {
        let (width, height) = brief.size;
        let keep = brief.keep.map_or(&[][..], |keep| keep.tiles());
        tiles.fill(brief.palette.solid);
        for row in tiles.chunks_exact_mut(width).take(height - 1).skip(1) {
            row.iter_mut()
                .take(width - 1)
                .skip(1)
                .for_each(|tile| *tile = brief.palette.empty);
        }
        for (tile, kept) in tiles
            .iter_mut()
            .zip(keep)
            .filter(|(_, kept)| **kept != brief.palette.free)
        {
            *tile = *kept;
        }
        Self {
            width: width as i32,
            height: height as i32,
            palette: brief.palette,
            tiles,
            keep,
        }
    }

    fn index(&self, (x, y): (i32, i32)) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    fn is_free_at(&self, index: usize) -> bool {
        self.keep
            .get(index)
            .is_none_or(|kept| *kept == self.palette.free)
    }

    /// Outside the map is solid.
    pub fn get(&self, at: (i32, i32)) -> u8 {
        self.index(at)
            .map_or(self.palette.solid, |index| self.tiles[index])
    }

    pub fn is_solid(&self, at: (i32, i32)) -> bool {
        self.get(at) == self.palette.solid
    }

    /// Whether a tile is empty, and may be drawn on.
    pub fn is_vacant(&self, at: (i32, i32)) -> bool {
        self.index(at)
            .is_some_and(|index| self.tiles[index] == self.palette.empty && self.is_free_at(index))
    }

    /// Draws a tile, unless it is kept or on the border.
    pub fn set(&mut self, at: (i32, i32), tile: u8) {
        self.fill(at, (1, 1), tile);
    }

    pub fn fill(&mut self, (x, y): (i32, i32), (width, height): (i32, i32), tile: u8) {
        for row in y.max(1)..(y + height).min(self.height - 1) {
            for column in x.max(1)..(x + width).min(self.width - 1) {
                let index = (row * self.width + column) as usize;
                if self.is_free_at(index) {
                    self.tiles[index] = tile;
                }
            }
        }
    }

    pub fn find(&self, tile: u8) -> Option<(i32, i32)> {
        let index = self.tiles.iter().position(|other| *other == tile)? as i32;
        Some((index % self.width, index / self.width))
    }

    /// The place inside the border that passes a test and is nearest to `to`. It looks in rings,
    /// so it is quick when one is near.
    pub fn nearest(&self, to: (i32, i32), test: impl Fn((i32, i32)) -> bool) -> Option<(i32, i32)> {
        let (x, y) = (
            to.0.clamp(0, self.width - 1),
            to.1.clamp(0, self.height - 1),
        );
        let inside = |(x, y): (i32, i32)| {
            (1..self.width - 1).contains(&x) && (1..self.height - 1).contains(&y)
        };
        let ring = move |reach: i32| {
            (-reach..=reach)
                .rev()
                .flat_map(move |dy| [-1, 1].map(|side| (x + side * (reach - dy.abs()), y + dy)))
        };
        (0..self.width + self.height)
            .flat_map(ring)
            .find(|at| inside(*at) && test(*at))
    }

    /// Fills slits a tile wide that lead nowhere, and joins solids that meet only at a corner.
    /// Says how many sweeps that took.
    pub fn smooth(&mut self) -> usize {
        let (width, Palette { solid, empty, .. }) = (self.width as usize, self.palette);
        let inner = width + 1..self.tiles.len().saturating_sub(width + 1);
        for sweep in 1.. {
            let mut changed = false;
            for step in 0..inner.len() {
                // Sweeping both ways in turn follows a slit of any length at once.
                let at = if sweep % 2 == 1 {
                    inner.start + step
                } else {
                    inner.end - 1 - step
                };
                if self.tiles[at] != empty {
                    continue;
                }
                let is = |index: usize| self.tiles[index] == solid;
                let (left, right, up, down) =
                    (is(at - 1), is(at + 1), is(at - width), is(at + width));
                let slit = u8::from(left) + u8::from(right) + u8::from(up) + u8::from(down) >= 3;
                let pinch = up && ((left && !is(at - width - 1)) || (right && !is(at - width + 1)));
                if (slit || pinch) && self.is_free_at(at) {
                    (self.tiles[at], changed) = (solid, true);
                }
            }
            if !changed {
                return sweep;
            }
        }
        0
    }

    /// Fills the open space that is cut off from all of `seeds`.
    pub fn seal(&mut self, seeds: impl Iterator<Item = (i32, i32)>) {
        let (width, solid, len) = (self.width as usize, self.palette.solid, self.tiles.len());
        for seed in seeds {
            if let Some(index) = self.index(seed).filter(|index| self.tiles[*index] != solid) {
                self.tiles[index] |= FLOODED;
            }
        }
        // Each sweep carries the flood along the rows one way, and from row to row.
        let rows = len / width;
        let (mut sweeps, mut dry_sweeps) = (0, 0);
        while dry_sweeps < 2 {
            let mut changed = 0;
            let mut wet = |tile: &mut u8, from: u8| {
                let flood = if *tile == solid { 0 } else { from & FLOODED };
                changed |= flood & !*tile;
                *tile |= flood;
                *tile
            };
            for step in 0..rows {
                let row = if sweeps % 2 == 0 {
                    step
                } else {
                    rows - 1 - step
                };
                let (above, rest) = self.tiles.split_at_mut(row * width);
                let (tiles, below) = rest.split_at_mut(width);
                let last = match sweeps % 2 {
                    0 => &above[above.len().saturating_sub(width)..],
                    _ => &below[..below.len().min(width)],
                };
                for (tile, from) in tiles.iter_mut().zip(last) {
                    wet(tile, *from);
                }
                if tiles.iter().fold(0, |any, tile| any | tile) & FLOODED != 0 {
                    tiles.iter_mut().fold(0, |from, tile| wet(tile, from));
                    tiles.iter_mut().rfold(0, |from, tile| wet(tile, from));
                }
            }
            // A sweep leaves nothing more for one in the same direction to do.
            (sweeps, dry_sweeps) = (sweeps + 1, if changed == 0 { dry_sweeps + 1 } else { 1 });
        }
        for at in 0..len {
            let fills = self.tiles[at] & FLOODED == 0 && self.is_free_at(at);
            self.tiles[at] = if fills {
                solid
            } else {
                self.tiles[at] & !FLOODED
            };
        }
    }
}
