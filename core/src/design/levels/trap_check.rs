//! Holding a level to having no trap, but for those that the user drew.

use super::Brief;
use crate::design::workbench::Workbench;
use crate::ground::{Budget, Grid, TileSet};
use crate::play::{Body, Fate, TrapSearches, Traps};

/// What looking for traps showed. A tile is an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrapFinding {
    NotFound,
    /// None was found, but a search passed `max_states`.
    Unknown,
    /// The only ones are in tiles that the user drew. One is here.
    Kept(u32),
    /// The only ones are where the mechanic has put the player into a wall, as a teleport can in any level.
    Wedged(u32),
    /// There is one here that is our doing.
    Ours(u32),
}

#[derive(Clone, Copy)]
pub(super) struct TrapCheck {
    traps: Traps,
    /// Whether the map is a quick one, which will do if it finds a rest on every floor.
    is_quick: bool,
    is_mapped: bool,
    /// A trap that is not our doing.
    excused: Option<TrapFinding>,
}

fn searches(brief: &Brief<'_>, is_quick: bool) -> TrapSearches {
    let mut searches = brief.searches.traps(brief.rules.mechanic.is_some());
    if is_quick {
        searches.maps.rotate_left(1);
        searches.maps[2] = searches.maps[1];
    }
    searches
}

fn is_in_a_wall(brief: &Brief<'_>, walls: &TileSet<'_>, body: Body) -> bool {
    let (span, (width, height)) = (body.span(brief.info().tile_units), brief.size);
    let along =
        |first: u32, more: u32, side: usize| first as usize..side.min((first + more) as usize + 1);
    along(span.row, span.more_rows, height).any(|y| {
        along(span.column, span.more_columns, width).any(|x| walls.contains(y * width + x))
    })
}

impl TrapCheck {
    /// `None` if the brief allows traps. It leaves the level's floors in the workbench's `visited`,
    /// and its solid tiles in `walls`.
    pub fn new(brief: &Brief<'_>, grid: Grid<'_>, bench: &mut Workbench<'_>) -> Option<Self> {
        if !brief.forbids_traps() {
            return None;
        }
        let (tiles, palette, is_quick) = (grid.tiles(), brief.palette, brief.info().discrete);
        bench.visited.clear();
        bench.walls.clear();
        for tile in (0..tiles.len()).filter(|tile| palette.solids.contains(tiles[*tile])) {
            bench.walls.insert(tile);
        }
        for (tile, below) in tiles.iter().skip(grid.width()).enumerate() {
            if tiles[tile] == palette.empty && palette.solids.contains(*below) {
                bench.visited.insert(tile);
            }
        }
        Some(Self {
            traps: Traps::new(&searches(brief, is_quick)),
            is_quick,
            is_mapped: false,
            excused: None,
        })
    }

    /// Only finds the resting places of the loaded level, and says whether that is done.
    pub fn map(
        &mut self,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> bool {
        while !self.is_mapped {
            let (searches, (course, memory)) = (
                searches(brief, self.is_quick),
                bench.searchable(brief.rules),
            );
            let map = |budget: &mut _| self.traps.map(&searches, &course, memory, budget);
            if !budget.at_rate(brief.lone_frame_work(), map) {
                return false;
            }
            self.is_mapped = !self.is_quick
                || bench.has_rest_by_each_visited(brief.rules, &self.traps, &searches);
            if !self.is_mapped {
                (self.traps, self.is_quick) = (Traps::new(&self::searches(brief, false)), false);
            }
        }
        true
    }

    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> Option<TrapFinding> {
        if !self.map(brief, bench, budget) {
            return None;
        }
        let searches = searches(brief, self.is_quick);
        loop {
            let (course, (memory, state)) = bench.searchable(brief.rules);
            let next =
                |budget: &mut _| self.traps.next(&searches, &course, (memory, state), budget);
            let Some(trap) = budget.at_rate(brief.lone_frame_work(), next)? else {
                break;
            };
            let drawn = (self.traps.rests(&searches, &course, memory))
                .find(|rest| rest.fate == Fate::Trapped(trap.place) && brief.is_drawn(rest.tile));
            match drawn {
                Some(rest) => self.excused = Some(TrapFinding::Kept(rest.tile as u32)),
                None if brief.rules.mechanic.is_some()
                    && is_in_a_wall(brief, &bench.walls, trap.body) =>
                {
                    self.excused
                        .get_or_insert(TrapFinding::Wedged(trap.tile as u32));
                }
                None => return Some(TrapFinding::Ours(trap.tile as u32)),
            }
        }
        Some(match self.excused {
            Some(finding) => finding,
            None if self.traps.is_whole() => TrapFinding::NotFound,
            None => TrapFinding::Unknown,
        })
    }
}
