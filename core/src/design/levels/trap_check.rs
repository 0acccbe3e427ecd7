//! Holding a level to having no trap, but for those that the user drew.

use super::Brief;
use crate::design::workbench::Workbench;
use crate::ground::{Budget, Grid};
use crate::play::{Fate, TrapSearches, Traps};

/// What looking for traps showed. A tile is an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TrapFinding {
    NotFound,
    /// None was found, but a search passed `max_states`.
    Unknown,
    /// The only ones are in tiles that the user drew. One is here.
    Kept(u32),
    /// There is one here that is our doing.
    Ours(u32),
}

#[derive(Clone, Copy)]
pub(super) struct TrapCheck {
    traps: Traps,
    /// Whether the map is a quick one, which will do if it finds a rest on every floor.
    is_quick: bool,
    is_mapped: bool,
    kept: Option<u32>,
}

fn searches(brief: &Brief<'_>, is_quick: bool) -> TrapSearches {
    let mut searches = brief.searches.traps(brief.rules.mechanic.is_some());
    if is_quick {
        searches.maps.rotate_left(1);
        searches.maps[2] = searches.maps[1];
    }
    searches
}

impl TrapCheck {
    /// `None` if the brief allows traps. It leaves the level's floors in the workbench's `visited`.
    pub fn new(brief: &Brief<'_>, grid: Grid<'_>, bench: &mut Workbench<'_>) -> Option<Self> {
        if !brief.forbids_traps() {
            return None;
        }
        let (tiles, palette, is_quick) = (grid.tiles(), brief.palette, brief.info().discrete);
        bench.visited.clear();
        for (tile, below) in tiles.iter().skip(grid.width()).enumerate() {
            if tiles[tile] == palette.empty && *below == palette.solid {
                bench.visited.insert(tile);
            }
        }
        Some(Self {
            traps: Traps::new(&searches(brief, is_quick)),
            is_quick,
            is_mapped: false,
            kept: None,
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
            if !self.traps.map(&searches, &course, memory, budget) {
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
        let (searches, (course, (memory, state))) = (
            searches(brief, self.is_quick),
            bench.searchable(brief.rules),
        );
        while let Some(trap) = self
            .traps
            .next(&searches, &course, (memory, state), budget)?
        {
            let mut rests = self.traps.rests(&searches, &course, memory);
            match rests
                .find(|rest| rest.fate == Fate::Trapped(trap.place) && brief.is_drawn(rest.tile))
            {
                Some(rest) => self.kept = Some(rest.tile as u32),
                None => return Some(TrapFinding::Ours(trap.tile as u32)),
            }
        }
        Some(match self.kept {
            Some(tile) => TrapFinding::Kept(tile),
            None if self.traps.is_whole() => TrapFinding::NotFound,
            None => TrapFinding::Unknown,
        })
    }
}
