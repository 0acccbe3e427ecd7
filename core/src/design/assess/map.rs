//! Where the player can get to, where each resting place leads, and which are traps.

use super::workspace::{REACHED, TRAPPED, Workspace, cells, list_bytes};
use super::{Subject, routes};
use crate::ground::{Budget, Part, PartsBuf, Reader, Result};
use crate::play::{Fate, TrapSearches, Traps};

/// The tiles of `reach`.
const NEVER: u8 = b'.';
const TOUCHES: u8 = b'+';

const PLACE_COLUMNS: &str = "x,y,to_x,to_y,wins:bool,dies:bool";

/// What stands among the tiles that resting places lead to.
const NO_PLACE: u32 = u32::MAX;
const WINS: u32 = u32::MAX - 1;
const DIES: u32 = u32::MAX - 2;

pub(super) fn part_bytes(tiles: usize) -> usize {
    list_bytes(tiles) + 2 * PartsBuf::OVERHEAD + tiles * (1 + 6 * size_of::<f64>())
}

/// Takes the reach from the part that it was written as.
pub(super) fn restore(space: &mut Workspace<'_>, reach: &Part<'_>) -> Result<()> {
    if reach.data.len() != space.marks.len() {
        return Err(Reader::malformed());
    }
    for (mark, tile) in space.marks.iter_mut().zip(reach.data) {
        *mark = if *tile == NEVER { 0 } else { REACHED };
    }
    Ok(())
}

fn searches(subject: &Subject<'_>) -> TrapSearches {
    (subject.question.searches).traps(subject.question.rules.mechanic.is_some())
}

pub(super) struct ReachSurvey(Traps);

impl ReachSurvey {
    pub fn new(subject: &Subject<'_>) -> Self {
        Self(Traps::new(&searches(subject)))
    }

    /// Says whether it has ended, and written its findings.
    pub fn run(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        out: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let (rules, grid) = (subject.question.rules, subject.question.grid);
        let (searches, minds_traps) = (searches(subject), rules.game.minds_traps());
        let (course, (memory, state)) = space.bench.searchable(rules);
        let is_done = match minds_traps {
            true => self.0.next(&searches, &course, (memory, state), budget) == Some(None),
            false => self.0.map(&searches, &course, (memory, state), budget),
        };
        if !is_done {
            return Ok(false);
        }

        for (tile, mark) in space.marks.iter_mut().enumerate() {
            *mark = if memory.reached(tile) { REACHED } else { 0 };
        }
        space.leads.fill(NO_PLACE);
        let rests = self.0.rests(&searches, &course, memory);
        for (tile, rest) in space.list.iter_mut().zip(rests) {
            *tile = rest.tile as u32;
        }
        for rest in self.0.rests(&searches, &course, memory) {
            budget.charge(1);
            let lead = match rest.fate {
                Fate::Unknown => continue,
                Fate::Wins => WINS,
                Fate::Dies => DIES,
                Fate::Reaches(other) => *space.list.get(other as usize).unwrap_or(&NO_PLACE),
                Fate::Trapped(_) => {
                    space.marks[rest.tile] |= TRAPPED | REACHED;
                    rest.tile as u32
                }
            };
            if space.leads[rest.tile] == NO_PLACE {
                space.leads[rest.tile] = lead;
            }
        }
        // A finer search than the map's may have found the win.
        routes::mark_reach(&course, (space.proof.get(), state), space.marks, budget);
        budget.charge(grid.tiles().len() as u64);

        out.draw("reach", grid.width(), grid.height(), |tiles| {
            for (tile, mark) in tiles.iter_mut().zip(&*space.marks) {
                *tile = if mark & REACHED == 0 { NEVER } else { TOUCHES };
            }
        })?;
        space.write_list(grid, ("traps", TRAPPED), out)?;
        let outcome = match space.marks.iter().any(|mark| mark & TRAPPED != 0) {
            true => "found",
            false if !self.0.is_whole() => "unknown",
            false if minds_traps => "not_found",
            false => "skipped",
        };
        out.text("trap_search", outcome)?;
        let places = (space.leads.iter().enumerate()).filter(|(_, lead)| **lead != NO_PLACE);
        let row = |(tile, &lead): (usize, &u32)| {
            let to = if lead < DIES { lead as usize } else { tile };
            let ends = [WINS, DIES].map(|end| f64::from(lead == end));
            [cells(grid, tile), cells(grid, to), ends]
                .into_iter()
                .flatten()
        };
        out.table("places", PLACE_COLUMNS, places.flat_map(row))?;
        Ok(true)
    }
}
