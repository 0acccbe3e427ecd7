//! The questions that are answered by level design's own searches.

use heapless::Vec;

use super::{
    LUDO_NOT_FOUND, LUDO_SEARCH_FEWEST, LUDO_SEARCH_REACH, LUDO_SEARCH_TRAPS, LUDO_TRAPPED,
    LUDO_UNKNOWN, LudoQuery, MAX_ACTIONS, Reply, verdict_number,
};
use crate::design::refutation::Refutation;
use crate::design::ruleset::PlayRules;
use crate::design::searches::{Care, Fineness, Searches};
use crate::design::workbench::{Capacity, PLAY_PARAMS, Workbench};
use crate::fail;
use crate::ground::{Arena, Budget, Params, Result};
use crate::play::{Buttons, Fate, Game, Method, Query, Search, TrapSearches, Traps, Verdict};

pub(super) fn workbench<'m>(
    arena: &mut Arena<'m>,
    game: &dyn Game,
    size: (usize, usize),
    states: u32,
) -> Workbench<'m> {
    let inputs = MAX_ACTIONS;
    let capacity = Capacity {
        size,
        states,
        inputs,
    };
    Workbench::layout(arena, game, capacity)
}

/// A query, with the searches that suit its game.
pub(super) struct ForeignQuestion<'a> {
    method: u32,
    rules: PlayRules<'a>,
    searches: Searches,
    banned: Buttons,
}

impl<'a> ForeignQuestion<'a> {
    /// What the query leaves at 0 comes from the job's parameters, or else the game's defaults.
    pub fn new(
        query: &LudoQuery,
        rules: PlayRules<'a>,
        params: &Params<'_>,
        max_states: u32,
    ) -> Result<Self> {
        let mut defaults = Params::new(rules.game.defaults(), &[], "")?;
        defaults.add_table(PLAY_PARAMS)?;
        let setting = |asked: u32, name: &str| {
            let mut numbers = [asked, params.count(name), defaults.count(name)].into_iter();
            numbers.find(|number| *number != 0).unwrap_or(1)
        };
        let merge_px = setting(query.merge_px, "merge_px");
        if !merge_px.is_power_of_two() || merge_px > 32 {
            fail!(
                BadValue,
                "`merge_px` cannot be {merge_px}; it is 1, 2, 4, 8, 16 or 32"
            );
        }
        let reaction_frames = setting(query.reaction_frames, "reaction_frames").min(120);
        let asked = Query {
            grain: merge_px.ilog2(),
            ..Query::fewest(max_states, reaction_frames)
        };
        Ok(Self {
            method: query.method,
            rules,
            searches: Searches::new(asked, rules.game.info()),
            banned: query.banned as Buttons,
        })
    }

    fn with_ban(&self, query: Query) -> Query {
        let banned = self.banned;
        Query { banned, ..query }
    }

    fn wins(&self) -> Vec<Query, 4> {
        let has_mechanic = self.rules.mechanic.is_some();
        match self.method {
            LUDO_SEARCH_FEWEST => Vec::from([self.with_ban(self.searches.fewest(Care::Usual))]),
            _ => (self.searches).refutations(Care::Utmost, has_mechanic, self.banned),
        }
    }

    fn traps(&self) -> TrapSearches {
        let all = self.searches.traps(self.rules.mechanic.is_some());
        TrapSearches {
            maps: all.maps.map(|query| self.with_ban(query)),
            escapes: all.escapes.map(|query| self.with_ban(query)),
        }
    }

    fn fineness(&self, query: &Query) -> Option<Fineness> {
        (query.method != Method::Exact).then(|| Fineness::of(query, self.rules.game.info()))
    }
}

/// A question in progress.
pub(super) enum Inquiry {
    Wins(Search, Refutation),
    /// The game's own sweep has shown that there is a win, but not the way.
    Route(Search),
    /// With the index of the map that the search is.
    Reach(Search, u8),
    /// With how many have been found.
    Traps(Traps, u32),
}

impl Inquiry {
    pub fn new(question: &ForeignQuestion<'_>) -> Self {
        let mut search = Search::new(question.traps().maps[0]);
        match question.method {
            LUDO_SEARCH_REACH => Self::Reach(search, 0),
            LUDO_SEARCH_TRAPS => Self::Traps(Traps::new(&question.traps()), 0),
            _ => {
                let refutation = Refutation::new(&question.wins(), &mut search);
                Self::Wins(search, refutation)
            }
        }
    }

    /// Does a slice on the loaded level, and fills in the reply if that ends it.
    pub fn run(
        &mut self,
        question: &ForeignQuestion<'_>,
        bench: &mut Workbench<'_>,
        reply: &mut Reply<'_, '_>,
        budget: &mut Budget,
    ) -> Result<Option<u32>> {
        let rules = question.rules;
        let (search, verdict, fineness) = loop {
            match self {
                Self::Wins(search, refutation) => {
                    let queries = question.wins();
                    match refutation.run((rules, &queries), search, bench, budget) {
                        None => return Ok(None),
                        Some(Verdict::Solvable) if search.winners().next().is_none() => {
                            let exact = Query::exact(queries[0].max_states);
                            *self = Self::Route(Search::new(exact));
                        }
                        Some(verdict) => {
                            let fineness = refutation.fineness(rules, &queries);
                            let is_open = verdict == Verdict::NotFound;
                            break (*search, verdict, fineness.filter(|_| is_open));
                        }
                    }
                }
                Self::Route(search) => match bench.search(rules, search, budget) {
                    None => return Ok(None),
                    Some(verdict) => break (*search, verdict, None),
                },
                Self::Reach(search, round) => {
                    let (maps, map) = (question.traps().maps, usize::from(*round));
                    match (bench.search(rules, search, budget), maps.get(map + 1)) {
                        (None, _) => return Ok(None),
                        (Some(verdict), _) if !search.is_full() => {
                            break (*search, verdict, question.fineness(&maps[map]));
                        }
                        (_, Some(next)) => (*search, *round) = (Search::new(*next), *round + 1),
                        (_, None) => break (*search, Verdict::Unknown, None),
                    }
                }
                Self::Traps(traps, found) => {
                    return Ok(find_traps((traps, found), question, bench, reply, budget));
                }
            }
        };
        tell_fineness(reply, fineness);
        let memory = (&bench.search, &mut bench.inputs);
        let fits = reply.tell_search(&search, rules.game.info(), memory)?;
        let answer = verdict_number(verdict);
        Ok(Some(if fits { answer } else { LUDO_UNKNOWN }))
    }
}

fn tell_fineness(reply: &mut Reply<'_, '_>, fineness: Option<Fineness>) {
    if let Some(fineness) = fineness {
        reply.query.cell_px = fineness.cell_px as f32;
        reply.query.hold_frames = fineness.hold_frames;
    }
}

fn find_traps(
    (traps, found): (&mut Traps, &mut u32),
    question: &ForeignQuestion<'_>,
    bench: &mut Workbench<'_>,
    reply: &mut Reply<'_, '_>,
    budget: &mut Budget,
) -> Option<u32> {
    if !question.rules.game.minds_traps() {
        reply.tell_tiles(|_| false);
        return Some(LUDO_NOT_FOUND);
    }
    let (searches, (course, (memory, state))) =
        (question.traps(), bench.searchable(question.rules));
    while (traps.next(&searches, &course, (memory, state), budget)?).is_some() {
        *found += 1;
    }
    reply.tell_tiles(|_| false);
    for rest in traps.rests(&searches, &course, memory) {
        if let (Fate::Trapped(_), Some(tile)) = (rest.fate, reply.touched.get_mut(rest.tile)) {
            *tile = 1;
        }
    }
    reply.query.traps = *found;
    Some(match (*found, traps.is_whole()) {
        (1.., _) => LUDO_TRAPPED,
        (_, false) => LUDO_UNKNOWN,
        (_, true) => {
            // Any of the maps may have been the one that fitted, and the last is the coarsest.
            let [.., coarsest] = &searches.maps;
            tell_fineness(reply, question.fineness(coarsest));
            LUDO_NOT_FOUND
        }
    })
}
