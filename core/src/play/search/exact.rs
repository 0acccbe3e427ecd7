//! The exact search: breadth first, a frame at a time. Keys are compared whole, so its
//! `unsolvable` never rests on a hash.

use super::survey::Trail;
use super::{Method, Pass, Route, SearchMemory, Verdict, alike, state_for};
use crate::ground::Budget;
use crate::play::{Game, Input, Status, Sweep};

#[inline(always)]
pub(super) fn hash(key: &[u64], on: bool) -> u64 {
    key.iter().fold(u64::from(on) << 63, |hash, word| {
        let wide = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (wide as u64) ^ (wide >> 64) as u64
    })
}

#[cfg(feature = "check")]
impl super::Search {
    /// How many frames a route takes.
    pub(crate) fn frames(&self, route: Route, memory: &SearchMemory<'_>) -> u32 {
        let earlier = |route: &Route| {
            (route.parent != 0).then(|| memory.store.node(route.parent, self.key_words).route)
        };
        let legs = core::iter::successors(Some(route), earlier);
        legs.map(|leg| u32::from(leg.frames)).sum()
    }
}

impl<G: Game> Pass<'_, '_, G> {
    /// Lets the game search in its own way, in the table's memory, or else turns to ours.
    pub(super) fn sweep(&mut self, prefix: &[Input], budget: &mut Budget) {
        let (search, SearchMemory { store, survey, .. }) = (&mut *self.search, &mut *self.memory);
        let mut sweep = Sweep {
            memory: store.lend(),
            pieces: &mut search.swept,
            reach: &mut |tile| survey.touch(tile),
        };
        let serves =
            prefix.is_empty() && search.query.banned == 0 && self.course.mechanic.is_none();
        match serves.then(|| self.game.sweep(self.course.level, &mut sweep, budget)) {
            None | Some(Some(Verdict::Unknown)) => search.query.method = Method::Exact,
            Some(verdict) => search.verdict = verdict,
        }
    }

    /// Expands nodes until the table needs work, the budget is spent or there is a verdict.
    pub(super) fn expand_exactly(&mut self, budget: &mut Budget) {
        while !budget.is_spent() && !self.memory.store.needs_tending(&self.search.fill) {
            if self.search.node == self.search.fill.nodes {
                return self.conclude(Verdict::Unsolvable);
            }
            let node = self
                .memory
                .store
                .node(self.search.node, self.search.key_words);
            let on = node.route.is_on();
            self.load_origin();
            self.step_origin(on, 0, budget);
            if self.course.mechanic.is_some() && self.toggle_origin(on) {
                self.step_origin(!on, Route::TOGGLES, budget);
            }
            self.search.node += 1;
            if self.search.has_ended_by_a_win() || self.search.fill.is_full() {
                return self.conclude(Verdict::Unknown);
            }
        }
    }

    /// Tries every hold for one frame from the origin.
    #[inline(always)]
    fn step_origin(&mut self, on: bool, flags: u8, budget: &mut Budget) {
        let (game, info) = (self.game, self.game.info());
        let (search, memory) = (&mut *self.search, &mut *self.memory);
        let words = search.key_words;
        let (origin, end) = memory.keys.split_at_mut(info.key_words + 1);
        end[info.key_words] = origin[info.key_words];
        let state = state_for(memory.states, info, on);
        let mut holds = self.all_holds;
        while holds != 0 {
            let hold = holds.trailing_zeros() as usize;
            let mut trail = Trail {
                keeps_routes: false,
                survey: &mut memory.survey,
                size: self.course.size,
                actions: 1,
                route: Route {
                    parent: search.node,
                    cost: 0,
                    frames: 0,
                    hold: hold as u8,
                    flags: flags | if on { Route::ON } else { 0 },
                },
            };
            game.unpack(&origin[..info.key_words], state);
            let held = game.hold(self.course.level, state, info.holds[hold], 1, &mut trail);
            let route = Route {
                frames: 1,
                ..trail.route
            };
            holds &= !alike(info, info.holds[hold], held.heeded);
            budget.charge(2);
            match held.status {
                Status::Lost => search.has_died = true,
                Status::Won => search.record_win(route),
                Status::Playing => {
                    game.pack(state, &mut end[..info.key_words]);
                    let (key, store) = (&end[..words], &mut memory.store);
                    let hash = hash(key, on);
                    let is_it = |other| {
                        store.key(other, words).iter().zip(key).all(|(a, b)| a == b)
                            && store.node(other, words).route.is_on() == on
                    };
                    if let Err(place) = store.find(&search.fill, hash, is_it) {
                        store.add(&mut search.fill, place, hash, route, 0, key);
                    }
                }
            }
        }
    }
}
