//! Looking ever harder for a win, before saying that there is none.

use super::ruleset::PlayRules;
use super::searches::Fineness;
use super::workbench::Workbench;
use crate::ground::Budget;
use crate::play::{Method, Query, Search, Verdict};

/// The exact search is spared if a coarse one has kept more than this share of its limit.
const HOPELESS_SHARE: u32 = 8;

/// Runs the queries of [`Searches::refutations`](super::searches::Searches::refutations) in turn.
#[derive(Clone, Copy)]
pub(crate) struct Refutation {
    round: u8,
    /// The last round that was exhausted with no win.
    exhausted: Option<u8>,
}

impl Refutation {
    /// Starts the first query in `search`.
    pub fn new(queries: &[Query], search: &mut Search) -> Self {
        *search = Search::new(queries[0]);
        Self {
            round: 0,
            exhausted: None,
        }
    }

    /// Gives the verdict on the loaded level. If it is `solvable`, `search` has the way.
    pub fn run(
        &mut self,
        (rules, queries): (PlayRules<'_>, &[Query]),
        search: &mut Search,
        bench: &mut Workbench<'_>,
        budget: &mut Budget,
    ) -> Option<Verdict> {
        loop {
            match bench.search(rules, search, budget)? {
                verdict @ (Verdict::Solvable | Verdict::Unsolvable) => return Some(verdict),
                Verdict::NotFound => self.exhausted = Some(self.round),
                Verdict::Unknown => {}
            }
            let is_hopeless = |query: &Query| {
                query.method == Method::Reach && search.states() > query.max_states / HOPELESS_SHARE
            };
            let mut later = (0..).zip(queries).skip(usize::from(self.round) + 1);
            match later.find(|(_, query)| !is_hopeless(query)) {
                Some((round, query)) => (self.round, *search) = (round, Search::new(*query)),
                None if self.exhausted.is_some() => return Some(Verdict::NotFound),
                None => return Some(Verdict::Unknown),
            }
        }
    }

    /// For the verdict `not_found`.
    pub fn fineness(&self, rules: PlayRules<'_>, queries: &[Query]) -> Option<Fineness> {
        let query = queries.get(usize::from(self.exhausted?))?;
        Some(Fineness::of(query, rules.game.info()))
    }
}
