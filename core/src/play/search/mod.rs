//! The solver: resumable searches of any [`Game`](super::Game), in borrowed memory.

mod best_first;
mod exact;
mod fewest;
mod novel;
mod pass;
mod places;
mod profile;
mod query;
mod rays;
#[cfg(feature = "tiny")]
mod replaying;
mod route;
mod store;
mod survey;
mod traps;
mod wave;

use super::{Course, Game, GameInfo, Input, Inputs};
use crate::ground::{Arena, Budget};
use best_first::Frontier;
pub use pass::Searchable;
use pass::{Pass, alike, state_for};
pub use places::{Fate, Rest};
use profile::Profile;
pub use query::{Method, Novelty, Query, Verdict};
use rays::Rays;
#[cfg(feature = "tiny")]
pub(crate) use replaying::{
    PlayedFrame, ReplayMemory, ReplayNode, ReplayQuery, ReplaySearch, SearchEnd,
};
pub use route::Route;
use store::{Store, StoreFill};
pub(crate) use survey::SQUARES;
use survey::TileArrivals;
pub use traps::{Trap, TrapSearches, Traps};
pub(crate) use wave::{Wave, WaveContext, chord};

/// The memory of a search. It must be laid out the same way for each slice of one.
pub struct SearchMemory<'m> {
    /// A state for each position of the switch, holding the settings that go with it.
    states: &'m mut [u64],
    /// The key, and saved value, that the inputs being tried start from, and one for their end.
    keys: &'m mut [u64],
    rays: Rays<'m>,
    survey: TileArrivals<'m>,
    store: Store<'m>,
    frontier: Frontier<'m>,
    profile: Profile<'m>,
}

impl<'m> SearchMemory<'m> {
    /// Room to search a level of so many `tiles` up to `max_states`.
    pub fn layout(arena: &mut Arena<'m>, game: &GameInfo, tiles: usize, max_states: u32) -> Self {
        Self {
            profile: Profile::layout(arena, game),
            ..Self::layout_for_merging(arena, game, tiles, max_states)
        }
    }

    /// Likewise, but with no room for a search by novelty.
    pub(crate) fn layout_for_merging(
        arena: &mut Arena<'m>,
        game: &GameInfo,
        tiles: usize,
        max_states: u32,
    ) -> Self {
        Self {
            states: arena.slice(2 * game.state_words),
            keys: arena.slice(2 * (game.key_words + 1)),
            rays: Rays::layout(arena, game.key_words),
            survey: TileArrivals::layout(arena, tiles),
            store: Store::layout(arena, game.key_words + 1, max_states),
            frontier: Frontier::layout(arena, tiles, max_states),
            profile: Profile::default(),
        }
    }

    /// Two numbers for each tile, for work between searches.
    pub(crate) fn per_tile(&mut self) -> &mut [u32] {
        self.survey.lend()
    }

    /// Whether the finished search touched the tile with this index, and lived.
    pub fn reached(&self, tile: usize) -> bool {
        self.survey.arrival(tile).is_some()
    }

    /// The fewest actions with which a finished [`Method::Survey`] touched a tile, and of
    /// the ways that take so many, the one with the fewest toggles and then the shortest path.
    pub fn arrival(&self, tile: usize) -> Option<(u32, Route)> {
        self.survey.arrival(tile)
    }
}

/// How many of the equally short solutions are kept by each of two orders.
const KEPT: usize = 4;

/// A search in progress, or its result.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    query: Query,
    verdict: Option<Verdict>,
    fill: StoreFill,
    /// In a search by novelty: its cells, and the inputs that are left to try from the node in hand.
    cells: StoreFill,
    untried: u64,
    /// If it goes on from a state that an earlier search found, whether the mechanic is on there.
    origin: Option<bool>,
    /// Whether an earlier search has left a profile of the game.
    has_profile: bool,
    has_died: bool,
    /// The words of a stored key: the game's, and the saved value if there is one.
    key_words: usize,
    /// The tiles of the survey that have been cleared.
    cleared: usize,
    /// The place that the game's own sweep has come to.
    swept: u32,
    /// Whether a setting can hold the value that switching on gives it.
    can_switch: bool,
    /// The next node to expand, and the rays that are under way.
    node: u32,
    rays: usize,
    /// The actions that the inputs being tried end, and the first node that takes as many.
    layer: u32,
    layer_start: u32,
    /// The nodes in the frontier of a best-first search.
    waiting: usize,
    /// The solutions with the fewest toggles, and those with the shortest paths.
    winners: [[Option<Route>; KEPT]; 2],
}

impl Search {
    /// A search that has not begun.
    pub fn new(query: Query) -> Self {
        Self {
            query,
            verdict: None,
            fill: StoreFill::new(query.max_states),
            cells: StoreFill::new(query.max_states),
            untried: 0,
            origin: None,
            has_profile: false,
            has_died: false,
            key_words: 0,
            cleared: 0,
            swept: 0,
            can_switch: false,
            node: 0,
            rays: 0,
            layer: 1,
            layer_start: 1,
            waiting: 0,
            winners: [[None; KEPT]; 2],
        }
    }

    /// Searches until there is a verdict or the budget is spent.
    pub fn run(
        &mut self,
        course: &Course<'_>,
        memory: &mut SearchMemory<'_>,
        budget: &mut Budget,
    ) -> Option<Verdict> {
        self.run_after(course, &[], memory, budget)
    }

    /// Likewise from where `prefix` leaves the player. Routes then go on from there.
    pub(crate) fn run_after(
        &mut self,
        course: &Course<'_>,
        prefix: &[Input],
        memory: &mut SearchMemory<'_>,
        budget: &mut Budget,
    ) -> Option<Verdict> {
        course.game.search(self, course, prefix, memory, budget);
        self.verdict
    }

    /// The states visited so far.
    pub fn states(&self) -> u32 {
        self.fill.nodes
    }

    /// Unpacks one of those states, in the order of their visits, and gives the way to it. The search
    /// must have had no mechanic, and `state` the game's settings.
    #[cfg(feature = "world")]
    pub(crate) fn visit(
        &self,
        node: u32,
        game: &dyn Game,
        memory: &SearchMemory<'_>,
        state: &mut [u64],
    ) -> Route {
        game.unpack(
            &memory.store.key(node, self.key_words)[..game.info().key_words],
            state,
        );
        memory.store.node(node, self.key_words).route
    }

    /// The actions after which a survey stops.
    pub(crate) fn max_actions(&self) -> u32 {
        self.query.max_actions
    }

    /// Lets a survey that stopped at its most actions go on for one more. Says whether it had.
    pub(crate) fn deepen(&mut self) -> bool {
        let is_cut_short = self.verdict == Some(Verdict::Unknown) && !self.is_full();
        if is_cut_short {
            (self.query.max_actions, self.verdict) = (self.query.max_actions + 1, None);
        }
        is_cut_short
    }

    /// Has an exhausted best-first search by novelty go on from one more state, with the mechanic
    /// off. No route through that state is real.
    pub(crate) fn reopen(&mut self, game: &dyn Game, state: &[u64], memory: &mut SearchMemory<'_>) {
        let root = Route {
            flags: Route::CUT,
            ..Route::default()
        };
        memory.keys.fill(0);
        game.pack(state, &mut memory.keys[..game.info().key_words]);
        (memory.store).write(self.fill.nodes, root, 0, &memory.keys[..self.key_words]);
        memory
            .frontier
            .push(&mut self.waiting, self.fill.nodes.into());
        (self.fill.nodes, self.verdict) = (self.fill.nodes + 1, None);
    }

    /// Whether it stopped because of [`Query::max_states`].
    pub fn is_full(&self) -> bool {
        self.fill.is_full()
    }

    /// Ways to win, of which the first has the fewest toggles.
    pub fn winners(&self) -> impl Iterator<Item = Route> {
        let [by_toggles, by_path] = &self.winners;
        let others = by_path.iter().filter(|way| !by_toggles.contains(way));
        by_toggles.iter().chain(others).flatten().copied()
    }

    /// Spells out a route, with no two inputs in a row that could be one. Says whether it fitted.
    pub fn trace(
        &self,
        mut route: Route,
        game: &GameInfo,
        memory: &SearchMemory<'_>,
        inputs: &mut Inputs<'_>,
    ) -> bool {
        inputs.clear();
        loop {
            let hold = game.holds[usize::from(route.hold)];
            let toggles = route.flags & Route::TOGGLES != 0;
            let frames = u32::from(route.frames);
            match inputs.get_mut().last_mut() {
                Some(later) if later.hold == hold && !later.toggles() => {
                    *later = Input::new(hold, toggles, frames + later.frames);
                }
                _ => {
                    if !inputs.push(Input::new(hold, toggles, frames)) {
                        return false;
                    }
                }
            }
            if route.parent == 0 {
                inputs.get_mut().reverse();
                return true;
            }
            route = memory.store.node(route.parent, self.key_words).route;
        }
    }

    /// What the table is over.
    fn entries(&self) -> &StoreFill {
        match self.query.novelty {
            Some(_) => &self.cells,
            None => &self.fill,
        }
    }

    #[inline]
    fn has_ended_by_a_win(&self) -> bool {
        self.winners[0][0].is_some() && !self.query.exhausts
    }

    fn record_win(&mut self, mut route: Route) {
        route.flags &= Route::TOGGLES;
        for (list, turn) in self.winners.iter_mut().zip([0, 8]) {
            let rank = |route: Route| route.cost.rotate_left(turn);
            let worse = |other: &Option<Route>| other.is_none_or(|other| rank(route) < rank(other));
            if let Some(place) = list.iter().position(worse) {
                list[place..].rotate_right(1);
                list[place] = Some(route);
            }
        }
    }
}
