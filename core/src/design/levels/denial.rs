//! Showing that a level cannot be won without its mechanic, or without what `requires` names.

use heapless::Vec;

use super::{Brief, Checked, Flaw};
use crate::design::lack::Lack;
use crate::design::refutation::Refutation;
use crate::design::ruleset::PlayRules;
use crate::design::searches::{Care, Fineness};
use crate::design::workbench::Workbench;
use crate::ground::Budget;
use crate::play::{Query, Search, Verdict};

impl Lack {
    /// The first thing that the level must need, after `done`.
    pub(super) fn next(brief: &Brief<'_>, done: Option<Self>) -> Option<Self> {
        let mut rest = brief
            .lacks()
            .skip_while(|lack| done.is_some_and(|done| done != *lack));
        rest.nth(done.is_some().into())
    }

    pub(super) fn rules<'a>(self, brief: &Brief<'a>) -> PlayRules<'a> {
        match self {
            Self::Mechanic => brief.rules.without_mechanic(),
            _ => brief.rules,
        }
    }

    /// The searches for a win without it.
    pub(super) fn queries(self, brief: &Brief<'_>, care: Care) -> Vec<Query, 4> {
        let banned = self.banned();
        if brief.paper {
            let query = brief.searches.any(Care::Usual);
            return [Query { banned, ..query }].into_iter().collect();
        }
        (brief.searches).refutations(care, self.rules(brief).mechanic.is_some(), banned)
    }

    fn flaw(self) -> Flaw {
        match self {
            Self::Mechanic => Flaw::MechanicNeedless,
            Self::Button(_) | Self::Kind(_) => Flaw::Needless,
        }
    }
}

/// Searches the loaded level without each thing that it must need.
#[derive(Clone, Copy)]
pub(super) struct NeedsCheck {
    lack: Option<(Lack, Refutation)>,
    care: Care,
    /// How fine the search was, once one has given only `not_found`.
    fineness: Option<Fineness>,
}

impl NeedsCheck {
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
            match bench.without(Some(*lack), |bench| {
                refutation.run((rules, &queries), search, bench, budget)
            })? {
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
