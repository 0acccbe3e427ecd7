//! Where in the examples a patch comes from.

use super::board::{PatchBounds, StyleGrid};
use super::model::{ExampleSpan, StyleModel};
use super::patterns::UNFILLED;
use crate::ground::Random;

/// An example, and how it lies over the level.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct PlacedExample {
    sheet: ExampleSpan,
    /// Added to a place in the level to give one in the example, which is first mirrored if need be.
    shift: [i32; 2],
    is_mirrored: u32,
}

impl PlacedExample {
    /// Any source that suits an area. What is near a side of the level tends to come from that side
    /// of an example, and examples that scroll are moved only along their length.
    pub fn any(
        model: &StyleModel<'_>,
        size: [i32; 2],
        area: &PatchBounds,
        random: &mut Random,
    ) -> Self {
        let (sheet, _) = model.locate(random.index(model.tiles.len()));
        let census = model.census();
        let shift = [0, 1].map(|axis| {
            let (ours, theirs) = (size[axis], [sheet.width, sheet.height][axis]);
            let (from, to) = (area.from[axis], area.to[axis]);
            let (least, most) = ((-from).min(theirs - to), (-from).max(theirs - to));
            let flush = match from + to == ours {
                true if axis == 0 && random.percent(50) => 0,
                _ if from + to < ours => 0,
                _ => theirs - ours,
            };
            let is_at_side = from <= 1 || to >= ours - 1;
            if axis == 1 && census.has_sky() {
                theirs - ours
            } else if Self::is_pinned(model, size, &sheet, axis) || is_at_side && random.percent(35)
            {
                flush
            } else if axis == 1 && census.is_side_view() && !census.scrolls(1) {
                // From the side, what is low stays low.
                let level = (from + to) * (theirs - ours) / (2 * ours);
                let play = (theirs / 4).max(2);
                random.between((level - play).max(least), (level + play).min(most))
            } else {
                random.between(least, most)
            }
        });
        // Stairs and slopes lead the way that a level scrolls, so a long example is seldom mirrored.
        let is_long = census.scrolls(0) && model.tiles.len() > 4 * (size[0] * size[1]) as usize;
        Self {
            sheet,
            shift,
            is_mirrored: (!is_long && random.percent(50)).into(),
        }
    }

    /// Whether an example keeps its place along an axis: it scrolls along the other, and fits.
    fn is_pinned(model: &StyleModel<'_>, size: [i32; 2], sheet: &ExampleSpan, axis: usize) -> bool {
        let theirs = [sheet.width, sheet.height][axis];
        model.census().scrolls(1 - axis) && (size[axis] - theirs).abs() <= 2
    }

    /// A source that has, in the same place, one of the busy patterns that are round an area. It
    /// carries on what has been begun there.
    pub fn matching(
        model: &StyleModel<'_>,
        board: &StyleGrid<'_>,
        area: &PatchBounds,
        random: &mut Random,
    ) -> Option<Self> {
        let near = area.within(board.whole());
        let (ours, entry) = (0..8).find_map(|_| {
            let [x, y] = [0, 1].map(|axis| random.between(near.from[axis], near.to[axis] - 1));
            let entry = model.patterns.get(board.pattern(x, y)?)?;
            (entry.busy != 0).then_some(([x, y], entry))
        })?;
        let (sheet, (x, y)) = model.locate(entry.place(random));
        let shift = [x - ours[0], y - ours[1]];
        let is_flush = |axis: usize| {
            let far = [sheet.width, sheet.height][axis] - board.size[axis];
            match axis == 1 && model.census().has_sky() {
                true => shift[axis] == far,
                false if Self::is_pinned(model, board.size, &sheet, axis) => {
                    shift[axis] == 0 || shift[axis] == far
                }
                false => true,
            }
        };
        (is_flush(0) && is_flush(1)).then_some(Self {
            sheet,
            shift,
            is_mirrored: 0,
        })
    }

    /// A number that sources share if they lie in the same way.
    pub fn tag(&self) -> u32 {
        let [x, y] = self.shift.map(|shift| shift as u32);
        (self.sheet.corner.wrapping_mul(0x9e37_79b1) ^ x << 11 ^ y << 22 ^ y >> 10) << 1
            | self.is_mirrored
    }

    /// Whether the patch would be where it is in the example.
    pub fn is_in_place(&self) -> bool {
        self.shift == [0, 0]
    }

    /// The example's column or row for one of the level's. Its outermost ones go to the level's,
    /// and those next to them are repeated where it is too small.
    #[inline]
    fn along(&self, axis: usize, at: i32, size: [i32; 2]) -> i32 {
        let last = [self.sheet.width, self.sheet.height][axis] - 1;
        let theirs = match at {
            0 => 0,
            _ if at == size[axis] - 1 => last,
            _ => (at + self.shift[axis]).max(1).min(last - 1),
        };
        match self.is_mirrored != 0 && axis == 0 {
            true => last - theirs,
            false => theirs,
        }
    }

    pub fn paste(&self, model: &StyleModel<'_>, board: &mut StyleGrid<'_>, area: &PatchBounds) {
        let size = board.size;
        for y in area.rows() {
            let row = &model.tiles[self.sheet.index(0, self.along(1, y, size))..];
            let first = board.index(area.from[0], y);
            for (at, x) in (first..).zip(area.from[0]..area.to[0]) {
                board.put(at, row[self.along(0, x, size) as usize]);
            }
        }
    }

    /// How many of the filled tiles in an area differ from the example's.
    pub fn differences(
        &self,
        model: &StyleModel<'_>,
        board: &StyleGrid<'_>,
        area: &PatchBounds,
    ) -> u32 {
        let mut count = 0;
        for y in area.rows() {
            let row = &model.tiles[self.sheet.index(0, self.along(1, y, board.size))..];
            for x in area.from[0]..area.to[0] {
                let (ours, theirs) = (board.tile(x, y), row[self.along(0, x, board.size) as usize]);
                count += u32::from(ours != UNFILLED && ours != theirs);
            }
        }
        count
    }
}
