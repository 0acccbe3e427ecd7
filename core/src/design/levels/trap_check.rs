//! Holding a level to having no trap, but for those that the user drew.

use super::Brief;
use crate::design::workbench::Workbench;
use crate::ground::Budget;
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
    kept: Option<u32>,
}

fn searches(brief: &Brief<'_>) -> TrapSearches {
    brief.searches.traps(brief.rules.mechanic.is_some())
}

impl TrapCheck {
    /// `None` if the brief allows traps.
    pub fn new(brief: &Brief<'_>) -> Option<Self> {
        brief.forbids_traps().then(|| Self {
            traps: Traps::new(&searches(brief)),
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
        let (course, memory) = bench.searchable(brief.rules);
        self.traps.map(&searches(brief), &course, memory, budget)
    }

    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> Option<TrapFinding> {
        let (searches, (course, (memory, state))) =
            (searches(brief), bench.searchable(brief.rules));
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
