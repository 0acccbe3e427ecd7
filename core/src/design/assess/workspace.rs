//! The memory of an assessment, and what it notes of each tile.

use super::Subject;
use crate::design::lack::beside;
use crate::design::workbench::{Capacity, Workbench};
use crate::ground::{Arena, Budget, Grid, PartsBuf, Result};
use crate::play::{Inputs, Status};

/// The body can touch the tile.
pub(super) const REACHED: u8 = 1;
/// The player can come to rest on it in a trap.
pub(super) const TRAPPED: u8 = 2;
/// A near-best route touches it, stands on it or passes just over it.
pub(super) const TOUCHED: u8 = 4;
/// Such a route passes beside it, or anywhere over it.
pub(super) const SKIRTED: u8 = 8;
/// It is in a piece for which no use has been found yet.
pub(super) const IDLE: u8 = 16;
/// It is a pickup that is out of reach.
pub(super) const STRANDED: u8 = 32;
/// Its piece has had its turn in the pass that is under way.
pub(super) const VISITED: u8 = 64;
/// It is in the piece in hand.
pub(super) const HELD: u8 = 128;

/// Each set of gains has its own resting places, up to so many.
const PLACES_A_TILE: usize = 32;

pub(super) struct Workspace<'m> {
    pub bench: Workbench<'m>,
    /// Empty if there is no win.
    pub proof: Inputs<'m>,
    /// For working in.
    pub trial: Inputs<'m>,
    /// For each tile, the bits above.
    pub marks: &'m mut [u8],
    /// For each tile, where its first resting place leads.
    pub leads: &'m mut [u32],
    /// A list of tiles: a piece's, or each resting place's.
    pub list: &'m mut [u32],
    /// The part `rows` of the level with some tiles changed.
    edited: &'m mut [u8],
}

impl<'m> Workspace<'m> {
    pub fn layout(arena: &mut Arena<'m>, subject: &Subject<'_>, inputs: usize) -> Self {
        let (game, grid) = (subject.question.rules.game, subject.question.grid);
        let (tiles, states) = (
            grid.tiles().len(),
            subject.question.searches.asked().max_states,
        );
        let capacity = Capacity {
            size: (grid.width(), grid.height()),
            states,
            inputs,
        };
        Self {
            bench: Workbench::layout(arena, game, capacity),
            proof: Inputs::layout(arena, inputs),
            trial: Inputs::layout(arena, inputs),
            marks: arena.slice(tiles),
            leads: arena.slice(tiles),
            list: arena.slice((states as usize).clamp(tiles, PLACES_A_TILE * tiles)),
            edited: arena.slice(tiles + PartsBuf::OVERHEAD),
        }
    }

    /// Loads the level as it was given.
    pub fn load(&mut self, subject: &Subject<'_>, budget: &mut Budget) -> Result<()> {
        (self.bench).load(subject.question.rules.game, &subject.design, budget)
    }

    /// Loads it with each tile as `edit` gives it, from its index, its glyph and its marks. Says
    /// whether the game would have that.
    pub fn load_edited(
        &mut self,
        subject: &Subject<'_>,
        edit: &dyn Fn(usize, u8, u8) -> u8,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (grid, mut parts) = (subject.question.grid, PartsBuf::new(self.edited));
        parts.draw("rows", grid.width(), grid.height(), |tiles| {
            for (index, tile) in tiles.iter_mut().enumerate() {
                *tile = edit(index, grid.tiles()[index], self.marks[index]);
            }
        })?;
        let design = subject.design.with(parts.parts());
        (self.bench).offer(subject.question.rules.game, &design, budget)
    }

    /// Whether the proof wins the level that is loaded.
    pub fn proof_wins(&mut self, subject: &Subject<'_>, budget: &mut Budget) -> bool {
        let (course, state, _) = self.bench.course(subject.question.rules);
        let inputs = self.proof.get().iter().copied();
        course.replay(state, inputs, budget).status == Status::Won
    }

    /// Takes these marks off every tile.
    pub fn unmark(&mut self, marks: u8) {
        self.marks.iter_mut().for_each(|mark| *mark &= !marks);
    }

    /// Lists the run of like tiles that has this one in it, gives them all a mark that none has
    /// yet, and says how many they are.
    pub fn gather(&mut self, grid: Grid<'_>, tile: usize, mark: u8) -> usize {
        (self.list[0], self.marks[tile]) = (tile as u32, self.marks[tile] | mark);
        let (mut read, mut count) = (0, 1);
        while read < count {
            for other in beside(grid, self.list[read] as usize) {
                if grid.tiles()[other] == grid.tiles()[tile] && self.marks[other] & mark == 0 {
                    self.marks[other] |= mark;
                    (self.list[count], count) = (other as u32, count + 1);
                }
            }
            read += 1;
        }
        count
    }

    /// Adds a table of the tiles that have any of these marks.
    pub fn write_list(
        &self,
        grid: Grid<'_>,
        (name, marks): (&str, u8),
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let tiles = (0..self.marks.len()).filter(|tile| self.marks[*tile] & marks != 0);
        out.table(name, "x,y", tiles.flat_map(|tile| cells(grid, tile)))
    }
}

/// The most that [`Workspace::write_list`] adds.
pub(super) fn list_bytes(tiles: usize) -> usize {
    PartsBuf::OVERHEAD + 2 * size_of::<f64>() * tiles
}

/// A tile's column and row.
pub(super) fn cells(grid: Grid<'_>, tile: usize) -> [f64; 2] {
    <[i32; 2]>::from(grid.place(tile)).map(f64::from)
}
