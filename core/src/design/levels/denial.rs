//! Showing that a level cannot be won without its mechanic, or without a button.

use heapless::Vec;

use super::{Brief, Checked, Flaw};
use crate::design::refutation::Refutation;
use crate::design::searches::{Care, Fineness};
use crate::design::workbench::{Ruleset, Workbench};
use crate::ground::Budget;
use crate::play::{Query, Search, Verdict};

/// Something that the player is made to do without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lack {
    Mechanic,
    Button,
}

impl Lack {
    /// The first thing that the level must need, after `done`.
    pub fn next(brief: &Brief<'_>, done: Option<Self>) -> Option<Self> {
        match done {
            None if brief.rules.mechanic.is_some() => Some(Self::Mechanic),
            None | Some(Self::Mechanic) if brief.requires != 0 => Some(Self::Button),
            _ => None,
        }
    }

    pub fn rules<'a>(self, brief: &Brief<'a>) -> Ruleset<'a> {
        match self {
            Self::Mechanic => brief.rules.without_mechanic(),
            Self::Button => brief.rules,
        }
    }

    /// The searches for a win without it.
    pub fn queries(self, brief: &Brief<'_>, care: Care) -> Vec<Query, 4> {
        let banned = if self == Self::Button {
            brief.requires
        } else {
            0
        };
        if brief.paper {
            let query = brief.searches.any(Care::Usual);
            return [Query { banned, ..query }].into_iter().collect();
        }
        (brief.searches).refutations(care, self.rules(brief).mechanic.is_some(), banned)
    }

    fn flaw(self) -> Flaw {
        match self {
            Self::Mechanic => Flaw::MechanicNeedless,
            Self::Button => Flaw::ButtonNeedless,
        }
    }
}

/// Searches the loaded level without each thing that it must need.
#[derive(Clone, Copy)]
pub(super) struct Denial {
    lack: Option<(Lack, Refutation)>,
    care: Care,
    /// How fine the search was, once one has given only `not_found`.
    fineness: Option<Fineness>,
}

impl Denial {
    /// Starts the first search in `search`.
    pub fn new(brief: &Brief<'_>, care: Care, search: &mut Search) -> Self {
        let mut denial = Self {
            lack: None,
            care,
            fineness: None,
        };
        denial.advance(brief, search);
        denial
    }

    fn advance(&mut self, brief: &Brief<'_>, search: &mut Search) {
        let lack = Lack::next(brief, self.lack.map(|(lack, _)| lack));
        self.lack = lack.map(|lack| {
            (
                lack,
                Refutation::new(&lack.queries(brief, self.care), search),
            )
        });
    }

    /// Gives nothing more if the level is `unsolvable` so, and otherwise how fine the search was.
    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        search: &mut Search,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> Option<Checked<Option<Fineness>>> {
        while let Some((lack, refutation)) = &mut self.lack {
            let (rules, queries) = (lack.rules(brief), lack.queries(brief, self.care));
            match refutation.run((rules, &queries), search, bench, budget)? {
                Verdict::Solvable => return Some(Err(lack.flaw())),
                Verdict::Unknown => return Some(Err(Flaw::TooManyStates)),
                Verdict::Unsolvable => {}
                Verdict::NotFound => self.fineness = refutation.fineness(rules, &queries),
            }
            self.advance(brief, search);
        }
        Some(Ok(self.fineness))
    }
}
