//! How like the examples a level is, and whether that is enough.

use bytemuck::{Pod, Zeroable};

use super::board::StyleGrid;
use super::model::{ExampleSpan, LOOKUPS_PER_WORK, StyleModel};
use crate::ground::{Arena, Budget};

/// The least percentage of busy patterns that must occur in the examples.
const KNOWN_PERCENT: u32 = 90;
/// A level may be this many times busier or barer than the examples, give or take the patterns
/// round one tile.
const BUSY_RATIO: f64 = 1.35;
const BUSY_ALLOWANCE: f64 = 9.0;
/// No window of so many columns may be a copy, nor three quarters of a shorter level.
const COPY_LIMIT: u32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Likeness {
    /// How many busy patterns the examples have in as much space.
    usual: f64,
    /// The level's busy patterns, and those of them that occur in the examples.
    busy: u32,
    known: u32,
    /// The most columns side by side that an example has too; rows, if the level is upright.
    copied: u32,
    /// The level's columns, or rows.
    length: u32,
}

impl Likeness {
    pub fn is_enough(&self) -> bool {
        let busy = f64::from(self.busy);
        let range = self.usual / BUSY_RATIO..=self.usual * BUSY_RATIO;
        100 * self.known >= KNOWN_PERCENT * self.busy
            && (range.contains(&busy) || (busy - self.usual).abs() <= BUSY_ALLOWANCE)
            && self.copied < COPY_LIMIT.min((3 * self.length).div_ceil(4))
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LikenessProgress {
    likeness: Likeness,
    /// The level's patterns that count, and the rows that have been gone through for them.
    patterns: u32,
    rows: i32,
    /// The search for copies: the level's column, the example, and how the two lie across.
    probe: i32,
    sheet: u32,
    offset: i32,
    _padding: u32,
}

/// The memory in which a level is measured.
pub(super) struct LikenessMemory<'m> {
    progress: &'m mut [LikenessProgress],
}

impl<'m> LikenessMemory<'m> {
    pub fn layout(arena: &mut Arena<'m>) -> Self {
        Self {
            progress: arena.slice(1),
        }
    }

    pub fn begin(&mut self) {
        self.progress[0] = LikenessProgress::zeroed();
    }

    pub fn likeness(&self) -> Likeness {
        self.progress[0].likeness
    }

    /// Says whether it is done.
    pub fn run(
        &mut self,
        model: &StyleModel<'_>,
        board: &StyleGrid<'_>,
        budget: &mut Budget,
    ) -> bool {
        let long = board.long_axis();
        while self.progress[0].probe < board.size[long] {
            if budget.is_spent() {
                return false;
            } else if self.progress[0].rows < board.size[1] {
                self.count_row(model, board);
                budget.charge(1 + board.size[0] as u64 / LOOKUPS_PER_WORK as u64);
            } else {
                budget.charge(1 + self.progress[0].probe_for_copies(model, board) / 16);
            }
        }
        let LikenessProgress {
            likeness, patterns, ..
        } = &mut self.progress[0];
        let census = model.census();
        likeness.usual =
            f64::from(census.busy) * census.scale(board.size[1]) * f64::from(*patterns);
        likeness.length = board.size[long] as u32;
        true
    }

    fn count_row(&mut self, model: &StyleModel<'_>, board: &StyleGrid<'_>) {
        let progress = &mut self.progress[0];
        let patterns = board.patterns(board.whole(), progress.rows);
        for (pattern, _) in patterns.filter(|(_, counts)| *counts) {
            let known = model.patterns.get(pattern);
            progress.patterns += 1;
            progress.likeness.busy += known.map_or_else(
                || model.census().is_busy(pattern).into(),
                |entry| entry.busy,
            );
            progress.likeness.known += known.map_or(0, |entry| entry.busy);
        }
        progress.rows += 1;
    }
}

impl LikenessProgress {
    /// Looks for one of the level's columns along one strip of an example, and follows each match
    /// both ways. A longer copy than the longest so far would hold one of the columns that are
    /// probed. Gives the tiles compared.
    fn probe_for_copies(&mut self, model: &StyleModel<'_>, board: &StyleGrid<'_>) -> u64 {
        let (sheet, long): (ExampleSpan, _) =
            (model.sheets[self.sheet as usize], board.long_axis());
        let (ours, theirs) = (board.size, [sheet.width, sheet.height]);
        let (spare, offset) = (theirs[1 - long] - ours[1 - long], self.offset);
        // The narrower of the two lies anywhere within the wider.
        let starts = if spare < 0 { (offset, 0) } else { (0, offset) };
        let place = |along: i32, across: i32| [(along, across), (across, along)][long];
        let mut compared = 0;
        let mut is_copy = |our: i32, their: i32| {
            let mut is_ours = false;
            let is_inside = (0..ours[long]).contains(&our) && (0..theirs[long]).contains(&their);
            let mut lines = (0..ours[1 - long].min(theirs[1 - long])).rev();
            is_inside
                && lines.all(|across| {
                    let (x, y) = place(our, starts.0 + across);
                    let (column, row) = place(their, starts.1 + across);
                    compared += 1;
                    is_ours |= !board.is_drawn(x, y);
                    board.tile(x, y) == model.tiles[sheet.index(column, row)]
                })
                && is_ours
        };
        for their in 0..theirs[long] {
            let mut run = |step: i32, first: i32| {
                let steps = (first..).map(|count| count * step);
                (steps.take_while(|by| is_copy(self.probe + by, their + by))).count() as u32
            };
            if let onward @ 1.. = run(1, 0) {
                self.likeness.copied = self.likeness.copied.max(onward + run(-1, 1));
            }
        }
        self.offset += 1;
        if self.offset > spare.abs() {
            (self.offset, self.sheet) = (0, self.sheet + 1);
        }
        if self.sheet as usize == model.sheets.len() {
            (self.sheet, self.probe) = (0, self.probe + self.likeness.copied as i32 + 1);
        }
        compared
    }
}
