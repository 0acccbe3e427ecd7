//! One slice of a search, and what its methods share.

use super::{Method, Query, Route, Search, SearchMemory, Verdict, exact, fewest};
use crate::ground::Budget;
use crate::play::{Buttons, Course, Game, GameInfo, Input, Status, Switch};

/// Lets a `dyn Game` run a search that was compiled for its own type. Every game has it.
pub trait Searchable {
    #[doc(hidden)]
    fn search(
        &self,
        search: &mut Search,
        course: &Course<'_>,
        prefix: &[Input],
        memory: &mut SearchMemory<'_>,
        budget: &mut Budget,
    );
}

impl<G: Game> Searchable for G {
    fn search(
        &self,
        search: &mut Search,
        course: &Course<'_>,
        prefix: &[Input],
        memory: &mut SearchMemory<'_>,
        budget: &mut Budget,
    ) {
        if crate::ground::TINY_ALONE {
            search.verdict = Some(Verdict::Unknown);
            return;
        }
        let holds = self.info().holds.iter().enumerate();
        let allowed = holds.filter(|(_, hold)| *hold & search.query.banned == 0);
        let setting = (course.mechanic.map(|mechanic| mechanic.field())).filter(|f| f.setting);
        let mut pass = Pass {
            twins: matches!(search.query.method, Method::Fewest | Method::Survey)
                && search.query.novelty.is_none()
                && setting.is_some()
                && self.info().holds.len() <= 16,
            game: self,
            course,
            all_holds: allowed.fold(0, |all, (index, _)| all | 1 << index),
            saves: course.mechanic.is_some_and(|mechanic| mechanic.saves()),
            search,
            memory,
        };
        while pass.search.verdict.is_none() && !budget.is_spent() {
            if pass.search.fill.nodes == 0 {
                pass.begin(prefix, budget);
            } else if pass.memory.store.needs_tending(pass.search.entries()) {
                pass.tend(budget);
            } else if let Some(novelty) = pass.search.query.novelty {
                pass.expand_novel(novelty, budget);
            } else {
                match pass.search.query.method {
                    Method::Exact | Method::Reach => pass.expand_exactly(budget),
                    Method::Fewest | Method::Survey => pass.expand_coarsely(budget),
                    Method::BestFirst => pass.expand_best(budget),
                }
            }
        }
    }
}

/// One slice of a search of a game of a known type.
pub(super) struct Pass<'a, 'm, G> {
    pub game: &'a G,
    pub course: &'a Course<'a>,
    pub search: &'a mut Search,
    pub memory: &'a mut SearchMemory<'m>,
    /// The holds that use no banned button, a bit each.
    pub all_holds: u32,
    /// Whether a key ends in the mechanic's saved value.
    pub saves: bool,
    /// Whether one node stands for both positions of the switch.
    pub twins: bool,
}

/// The state that holds the settings for a position of the switch.
#[inline(always)]
pub(super) fn state_for<'s>(states: &'s mut [u64], game: &GameInfo, on: bool) -> &'s mut [u64] {
    &mut states[usize::from(on) * game.state_words..][..game.state_words]
}

/// The holds that differ from `hold` only in buttons that were not heeded, itself among them.
#[inline(always)]
pub(super) fn alike(game: &GameInfo, hold: Buttons, heeded: Buttons) -> u32 {
    let holds = game.holds.iter().enumerate();
    holds.fold(0, |alike, (index, other)| {
        alike | u32::from((other ^ hold) & heeded == 0) << index
    })
}

impl<G: Game> Pass<'_, '_, G> {
    /// Clears the survey and the table a piece at a time, then stores the start.
    fn begin(&mut self, prefix: &[Input], budget: &mut Budget) {
        let (game, info) = (self.game, self.game.info());
        let (search, memory) = (&mut *self.search, &mut *self.memory);
        let tiles = self.course.size.0 * self.course.size.1;
        if search.cleared < tiles && search.origin.is_none() {
            let piece = search.cleared..tiles.min(search.cleared + 512);
            search.cleared = piece.end;
            memory.survey.clear(piece.clone());
            memory.frontier.clear(piece);
            budget.charge(32);
            return;
        }
        if search.query.method == Method::Reach {
            return self.sweep(prefix, budget);
        } else if memory.store.needs_tending(search.entries()) {
            return self.tend(budget);
        }
        let mut on = search.origin.unwrap_or_default();
        if search.origin.is_none() {
            let mut runner = self.course.start(state_for(memory.states, info, false));
            runner.play(prefix.iter().copied(), budget, |_, _| {});
            let (switch, key) = (runner.switch(), &mut *memory.keys);
            if runner.status() != Status::Playing {
                search.verdict = Some(Verdict::NotFound);
                return;
            }
            game.pack(runner.state(), &mut key[..info.key_words]);
            (key[info.key_words], on) = (switch.saved.to_bits(), switch.on);
        }
        for on in [true, false] {
            let state = state_for(memory.states, info, on);
            game.start(self.course.level, state);
            if let Some(mechanic) = self.course.mechanic.filter(|m| on && m.field().setting) {
                search.can_switch = mechanic.toggle(state, &mut Switch::default());
            }
        }
        search.key_words = info.key_words + usize::from(self.saves);
        let root = Route {
            flags: u8::from(on) * Route::ON,
            ..Route::default()
        };
        budget.charge(1);
        if search.query.novelty.is_some() {
            memory
                .store
                .write(0, root, 0, &memory.keys[..search.key_words]);
            search.fill.nodes = 1;
            self.search.untried = self.inputs_from_origin();
            if !self.search.has_profile {
                self.probe(on, budget);
            }
            return;
        }
        let hash = self.hash_origin(on);
        let (search, memory) = (&mut *self.search, &mut *self.memory);
        if let Err(place) = memory.store.find(&search.fill, hash, |_| true) {
            let key = &memory.keys[..search.key_words];
            memory
                .store
                .add(&mut search.fill, place, hash, root, 0, key);
        }
    }

    /// Does a piece of the work of growing the table.
    fn tend(&mut self, budget: &mut Budget) {
        let (game, query, words) = (self.game, self.search.query, self.search.key_words);
        let (SearchMemory { states, store, .. }, twins) = (&mut *self.memory, self.twins);
        if query.novelty.is_some() {
            let cells = self.search.cells;
            return store.tend(&mut self.search.cells, budget, |store, index| {
                store.cell_hash(&cells, index, game.info().key_words)
            });
        }
        store.tend(&mut self.search.fill, budget, |store, index| {
            let on = store.node(index, words).route.is_on() && !twins;
            hash(game, &query, store.key(index, words), on, states)
        });
    }

    pub fn hash_origin(&mut self, on: bool) -> u64 {
        let key = &self.memory.keys[..self.search.key_words];
        let on = on && !self.twins;
        hash(self.game, &self.search.query, key, on, self.memory.states)
    }

    /// Makes the origin the node being expanded, as it is.
    #[inline(always)]
    pub fn load_origin(&mut self) {
        let words = self.search.key_words;
        let key = self.memory.store.key(self.search.node, words);
        for (to, from) in self.memory.keys.iter_mut().zip(key) {
            *to = *from;
        }
    }

    /// Toggles the origin, whose switch is `on`. Says whether the rules can go on from there.
    #[inline]
    pub fn toggle_origin(&mut self, on: bool) -> bool {
        let (game, info) = (self.game, self.game.info());
        let Some(mechanic) = &self.course.mechanic else {
            return false;
        };
        let (key, rest) = self.memory.keys.split_at_mut(info.key_words);
        let state = state_for(self.memory.states, info, !on);
        game.unpack(key, state);
        if mechanic.field().setting {
            return self.search.can_switch && game.is_legal(self.course.level, state);
        }
        let saved = if self.saves { rest[0] } else { 0 };
        let mut switch = Switch {
            on,
            saved: f64::from_bits(saved),
        };
        let legal = mechanic.toggle(state, &mut switch) && game.is_legal(self.course.level, state);
        if legal {
            game.pack(state, key);
            rest[0] = switch.saved.to_bits();
        }
        legal
    }
}

/// Where a stored key goes in the table.
#[inline(always)]
fn hash(game: &impl Game, query: &Query, key: &[u64], on: bool, states: &mut [u64]) -> u64 {
    if query.method == Method::Exact {
        return exact::hash(key, on);
    }
    let (key, saved) = key.split_at(game.info().key_words);
    let state = state_for(states, game.info(), on);
    game.unpack(key, state);
    let salt = fewest::salt(on, saved.first().copied().unwrap_or(0));
    fewest::hash(game.coarse_key(state, query.grain), salt)
}
