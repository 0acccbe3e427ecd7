//! Tiles being drawn. Nothing drawn here can change a tile that the user asked to keep.

use super::Brief;
use super::palette::Palette;

/// A column and a row.
pub(super) type Spot = (i32, i32);

/// Down, up, left and right.
pub(super) const DIRECTIONS: [Spot; 4] = [(0, 1), (0, -1), (-1, 0), (1, 0)];

/// What a tile is until a generator has decided it.
pub(super) const UNDECIDED: u8 = 0;

/// Marks a tile while a canvas is being worked on. It is no printable character, so no tile has it.
const MARKED: u8 = 0x80;

/// A rectangle of tiles, with all four edges included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    /// The one with these opposite corners.
    pub fn between(one: Spot, other: Spot) -> Self {
        Self {
            left: one.0.min(other.0),
            top: one.1.min(other.1),
            right: one.0.max(other.0),
            bottom: one.1.max(other.1),
        }
    }

    pub fn sized((left, top): Spot, (width, height): (i32, i32)) -> Self {
        Self {
            left,
            top,
            right: left + width - 1,
            bottom: top + height - 1,
        }
    }

    pub fn width(self) -> i32 {
        self.right - self.left + 1
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top + 1
    }

    pub fn centre(self) -> Spot {
        ((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }

    pub fn contains(self, (x, y): Spot) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    /// The least that holds both.
    pub fn joined(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn grown(self, by: i32) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    /// Its tiles, in reading order.
    pub fn spots(self) -> AreaSpots {
        AreaSpots(self, (self.left, self.top))
    }
}

#[derive(Clone)]
pub(super) struct AreaSpots(Area, Spot);

impl Iterator for AreaSpots {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        let Self(area, (x, y)) = *self;
        self.1 = if x < area.right {
            (x + 1, y)
        } else {
            (area.left, y + 1)
        };
        (x <= area.right && y <= area.bottom).then_some((x, y))
    }
}

pub(super) struct Canvas<'a> {
    pub width: i32,
    pub height: i32,
    pub palette: &'a Palette,
    tiles: &'a mut [u8],
    /// Empty if nothing is kept.
    keep: &'a [u8],
}

impl<'a> Canvas<'a> {
    /// The tiles as they are.
    pub fn over(brief: &'a Brief<'_>, tiles: &'a mut [u8]) -> Self {
        Self {
            width: brief.size.0 as i32,
            height: brief.size.1 as i32,
            palette: &brief.palette,
            tiles,
            keep: brief.keep.map_or(&[][..], |keep| keep.tiles()),
        }
    }

    /// Starts afresh: the kept tiles, and elsewhere this one inside a solid border.
    pub fn clear(&mut self, tile: u8) {
        self.tiles.fill(self.palette.solid);
        self.fill(self.inside(), tile);
        self.restore_kept();
    }

    pub fn restore_kept(&mut self) {
        let pairs = self.tiles.iter_mut().zip(self.keep);
        for (tile, kept) in pairs.filter(|(_, kept)| **kept != self.palette.free) {
            *tile = *kept;
        }
    }

    /// All but the border.
    pub fn inside(&self) -> Area {
        self.whole().grown(-1)
    }

    pub fn whole(&self) -> Area {
        Area::sized((0, 0), (self.width, self.height))
    }

    #[inline]
    pub fn index(&self, (x, y): Spot) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }

    fn is_free_at(&self, index: usize) -> bool {
        (self.keep.get(index)).is_none_or(|kept| *kept == self.palette.free)
    }

    /// Whether a tile is on the map, and not kept.
    pub fn is_free(&self, at: Spot) -> bool {
        self.index(at).is_some_and(|index| self.is_free_at(index))
    }

    /// Outside the map is solid.
    #[inline]
    pub fn get(&self, at: Spot) -> u8 {
        self.index(at)
            .map_or(self.palette.solid, |index| self.tiles[index] & !MARKED)
    }

    pub fn is_solid(&self, at: Spot) -> bool {
        self.palette.solids.contains(self.get(at))
    }

    pub fn is_hazard(&self, at: Spot) -> bool {
        self.palette.hazards.contains(self.get(at))
    }

    pub fn is_empty(&self, at: Spot) -> bool {
        self.palette.empties.contains(self.get(at))
    }

    /// Whether a tile is open space, and may be drawn on.
    pub fn is_vacant(&self, at: Spot) -> bool {
        self.is_empty(at) && self.is_free(at)
    }

    pub fn is_undecided(&self, at: Spot) -> bool {
        self.get(at) == UNDECIDED
    }

    /// Draws a tile, unless it is kept or on the border. It keeps its mark.
    pub fn set(&mut self, at: Spot, tile: u8) {
        if self.inside().contains(at) {
            self.set_anywhere(at, tile);
        }
    }

    /// Likewise, even on the border.
    pub fn set_anywhere(&mut self, at: Spot, tile: u8) {
        if let Some(index) = self.index(at).filter(|index| self.is_free_at(*index)) {
            self.tiles[index] = self.tiles[index] & MARKED | tile;
        }
    }

    pub fn fill(&mut self, area: Area, tile: u8) {
        for at in area.within(self.inside()).spots() {
            self.set_anywhere(at, tile);
        }
    }

    /// Draws on the undecided tiles of an area.
    pub fn decide(&mut self, area: Area, tile: u8) {
        for at in area.within(self.inside()).spots() {
            if self.is_undecided(at) {
                self.set_anywhere(at, tile);
            }
        }
    }

    /// Opens a passage of some breadth from a tile out through the top, bottom, left or right.
    pub fn open_to_side(&mut self, (x, y): Spot, side: usize, breadth: i32) {
        let passage = match side {
            0 | 1 => Area::between(
                (x, y),
                (
                    x + (breadth - 1) * if x > breadth { -1 } else { 1 },
                    side as i32 * (self.height - 1),
                ),
            ),
            _ => Area::between(
                (x, y),
                (
                    (side as i32 - 2) * (self.width - 1),
                    (y + 1 - breadth).max(1),
                ),
            ),
        };
        for at in passage.spots() {
            self.set_anywhere(at, self.palette.empty);
        }
    }

    /// Marks a tile as one that the route goes through, and opens it if it is undecided.
    pub fn sweep(&mut self, at: Spot) {
        self.decide(Area::between(at, at), self.palette.empty);
        if let Some(index) = self.index(at) {
            self.tiles[index] |= MARKED;
        }
    }

    pub fn is_swept(&self, at: Spot) -> bool {
        (self.index(at)).is_some_and(|index| self.tiles[index] & MARKED != 0)
    }

    pub fn unmark(&mut self) {
        self.tiles.iter_mut().for_each(|tile| *tile &= !MARKED);
    }

    pub fn find(&self, tile: u8) -> Option<Spot> {
        let index = self.tiles.iter().position(|it| it & !MARKED == tile)? as i32;
        Some((index % self.width, index / self.width))
    }

    /// How many of a tile have been drawn, less those that are kept.
    pub fn count(&self, tile: u8) -> usize {
        let is_one =
            |index: &usize| self.tiles[*index] & !MARKED == tile && self.is_free_at(*index);
        (0..self.tiles.len()).filter(is_one).count()
    }

    /// The place inside the border that passes a test and is nearest to `to`. It looks in rings,
    /// so it is quick when one is near.
    pub fn nearest(&self, to: Spot, test: &dyn Fn(Spot) -> bool) -> Option<Spot> {
        let (x, y) = (
            to.0.clamp(0, self.width - 1),
            to.1.clamp(0, self.height - 1),
        );
        for reach in 0..self.width + self.height {
            for dy in (-reach..=reach).rev() {
                for side in [-1, 1] {
                    let at = (x + side * (reach - dy.abs()), y + dy);
                    if self.inside().contains(at) && test(at) {
                        return Some(at);
                    }
                }
            }
        }
        None
    }

    /// Fills slits a tile wide that lead nowhere, and joins solids that meet only at a corner. It
    /// spares what is swept.
    pub fn smooth(&mut self, area: Area) {
        let area = area.within(self.inside());
        for sweep in 0.. {
            let mut changed = false;
            for (column, row) in area.spots() {
                // Sweeping both ways in turn follows a slit of any length at once.
                let (x, y) = match sweep % 2 {
                    0 => (column, row),
                    _ => (
                        area.left + area.right - column,
                        area.top + area.bottom - row,
                    ),
                };
                let at = (y * self.width + x) as usize;
                if self.tiles[at] != self.palette.empty {
                    continue;
                }
                let is = |dx: i32, dy: i32| self.is_solid((x + dx, y + dy));
                let [down, up, left, right] = DIRECTIONS.map(|(dx, dy)| is(dx, dy));
                let slit = u8::from(left) + u8::from(right) + u8::from(up) + u8::from(down) >= 3;
                let pinch = up && ((left && !is(-1, -1)) || (right && !is(1, -1)));
                if (slit || pinch) && self.is_free_at(at) {
                    (self.tiles[at], changed) = (self.palette.solid, true);
                }
            }
            if !changed {
                return;
            }
        }
    }

    /// Fills the open space that is cut off from all of `seeds`. Nothing may be marked.
    pub fn seal(&mut self, seeds: &[Spot]) {
        let (width, solids, len) = (self.width as usize, self.palette.solids, self.tiles.len());
        for seed in seeds {
            if let Some(index) = self.index(*seed).filter(|_| !self.is_solid(*seed)) {
                self.tiles[index] |= MARKED;
            }
        }
        // Each sweep carries the flood along the rows one way, and from row to row.
        let rows = len / width;
        let (mut sweeps, mut dry_sweeps) = (0, 0);
        while dry_sweeps < 2 {
            let mut changed = 0;
            let mut wet = |tile: &mut u8, from: u8| {
                let flood = if solids.contains(*tile) {
                    0
                } else {
                    from & MARKED
                };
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
                if tiles.iter().fold(0, |any, tile| any | tile) & MARKED != 0 {
                    tiles.iter_mut().fold(0, |from, tile| wet(tile, from));
                    tiles.iter_mut().rfold(0, |from, tile| wet(tile, from));
                }
            }
            // A sweep leaves nothing more for one in the same direction to do.
            (sweeps, dry_sweeps) = (sweeps + 1, if changed == 0 { dry_sweeps + 1 } else { 1 });
        }
        for at in 0..len {
            let tile = self.tiles[at];
            let fills = tile & MARKED == 0 && !solids.contains(tile) && self.is_free_at(at);
            self.tiles[at] = if fills {
                self.palette.solid
            } else {
                tile & !MARKED
            };
        }
    }
}
