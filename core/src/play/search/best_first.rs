//! The coarse search for any solution, most promising state first.
//!
//! A state's promise is the game's hint, made worse by every state already found on the same tile
//! with a like hint. So where the hint misleads, the search spreads out in space and does not
//! try every speed and phase in the dead end first.

use core::ops::Range;

use super::fewest::{hash, salt};
use super::store::{BURST, most_nodes};
use super::survey::Trail;
use super::{Pass, Route, Verdict, alike, state_for};
use crate::ground::{Arena, Budget};
use crate::play::{Game, GameInfo, Status};

/// What each earlier state on a tile, and each action, adds to a state's hint, in pixels.
const CROWDING: u32 = 6;
const ACTION: u32 = 10;
/// Each tile has this many counts, shared out by the hint.
const COUNTS: usize = 4;

pub(super) struct Frontier<'m> {
    /// A binary heap, least first, of a priority over a node's index.
    pub heap: &'m mut [u64],
    pub crowds: &'m mut [[u16; COUNTS]],
}

impl<'m> Frontier<'m> {
    pub fn layout(arena: &mut Arena<'m>, tiles: usize, max_states: u32) -> Self {
        Self {
            heap: arena.slice(most_nodes(max_states)),
            crowds: arena.slice(tiles),
        }
    }

    pub fn clear(&mut self, tiles: Range<usize>) {
        self.crowds[tiles].fill([0; COUNTS]);
    }

    pub fn push(&mut self, len: &mut usize, entry: u64) {
        let mut at = *len;
        *len += 1;
        while at > 0 && self.heap[(at - 1) / 2] > entry {
            self.heap[at] = self.heap[(at - 1) / 2];
            at = (at - 1) / 2;
        }
        self.heap[at] = entry;
    }

    pub fn pop(&mut self, len: &mut usize) -> Option<u64> {
        *len = len.checked_sub(1)?;
        let (least, entry, mut at) = (self.heap[0], self.heap[*len], 0);
        let heap = &mut self.heap[..=*len];
        while let Some(child) = (2 * at + 1..(2 * at + 3).min(*len)).min_by_key(|i| heap[*i])
            && heap[child] < entry
        {
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = entry;
        Some(least)
    }
}

/// Lets an input go on while only a clock is changing, by less than the coarse key shows.
struct Wait {
    coarse_key: u64,
    frames: u32,
}

impl Wait {
    #[inline(always)]
    fn new(game: &impl Game, state: &[u64], grain: u32) -> Self {
        let waits = game.info().wait_frames > 0;
        Self {
            coarse_key: if waits {
                game.coarse_key(state, grain)
            } else {
                0
            },
            frames: 0,
        }
    }

    #[inline(always)]
    fn goes_on(&mut self, game: &GameInfo, coarse_key: u64, frames: u32) -> bool {
        let same = game.wait_frames > 0 && self.coarse_key == coarse_key;
        (self.coarse_key, self.frames) = (coarse_key, if same { self.frames + frames } else { 0 });
        same && self.frames < game.wait_frames
    }
}

impl<G: Game> Pass<'_, '_, G> {
    /// Expands nodes until the table needs work, the budget is spent or there is a verdict.
    pub(super) fn expand_best(&mut self, budget: &mut Budget) {
        while !budget.is_spent() && !self.memory.store.needs_tending(&self.search.fill) {
            let node = self
                .memory
                .store
                .node(self.search.node, self.search.key_words);
            let on = node.route.is_on();
            self.load_origin();
            self.branch(on, 0, budget);
            if self.course.mechanic.is_some() && self.toggle_origin(on) {
                self.branch(!on, Route::TOGGLES, budget);
            }
            let search = &mut *self.search;
            search.verdict = match self.memory.frontier.pop(&mut search.waiting) {
                _ if search.winners[0][0].is_some() => Some(Verdict::Solvable),
                _ if search.fill.is_full() => Some(Verdict::Unknown),
                None => Some(Verdict::NotFound),
                Some(entry) => {
                    search.node = entry as u32;
                    continue;
                }
            };
            return;
        }
    }

    /// Tries every hold for one reaction time from the origin. A node's `covered` is its actions.
    fn branch(&mut self, on: bool, flags: u8, budget: &mut Budget) {
        let (game, info, level) = (self.game, self.game.info(), self.course.level);
        let (search, memory) = (&mut *self.search, &mut *self.memory);
        let (words, query, size) = (search.key_words, search.query, self.course.size);
        let from = *memory.store.node(search.node, words);
        let (origin, end) = memory.keys.split_at_mut(info.key_words + 1);
        end[info.key_words] = if self.saves {
            origin[info.key_words]
        } else {
            0
        };
        let salt = salt(on, end[info.key_words]);
        let state = state_for(memory.states, info, on);
        let mut holds = self.all_holds;
        while holds != 0 {
            // The hold that led here goes first, so that it stands for those that act alike.
            let hold = match from.route.hold {
                same if holds >> same & 1 == 1 => same,
                _ => holds.trailing_zeros() as u8,
            };
            let buttons = info.holds[usize::from(hold)];
            let actions = from.covered + u32::from(flags != 0 || hold != from.route.hold);
            let mut trail = Trail {
                keeps_routes: false,
                survey: &mut memory.survey,
                size,
                actions: actions.max(1),
                route: Route {
                    parent: search.node,
                    cost: 0,
                    frames: 0,
                    hold,
                    flags: flags | if on { Route::ON } else { 0 },
                },
            };
            game.unpack(&origin[..info.key_words], state);
            let mut wait = Wait::new(game, state, query.grain);
            let (mut heeded, mut status, mut coarse_key) = (0, Status::Playing, 0);
            for _ in 0..BURST {
                let held = game.hold(level, state, buttons, query.reaction_frames, &mut trail);
                trail.route.frames += held.frames as u16;
                budget.charge(u64::from(held.frames) + 4);
                (heeded, status) = (heeded | held.heeded, held.status);
                coarse_key = game.coarse_key(state, query.grain);
                if status != Status::Playing || !wait.goes_on(info, coarse_key, held.frames) {
                    break;
                }
            }
            holds &= !alike(info, buttons, heeded);
            let (route, hash) = (trail.route, hash(coarse_key, salt));
            if status == Status::Won {
                search.record_win(route);
            } else if status == Status::Playing
                && let Err(place) = memory.store.find(&search.fill, hash, |_| true)
            {
                let hint = game.hint(level, state);
                let span = game.body(level, state).span(info.tile_units);
                let tile = (span.row as usize).min(size.1 - 1) * size.0
                    + (span.column as usize).min(size.0 - 1);
                let crowd = &mut memory.frontier.crowds[tile][(hint / 128) as usize % COUNTS];
                let priority = hint.saturating_add(CROWDING * u32::from(*crowd) + ACTION * actions);
                *crowd = crowd.saturating_add(1);
                let entry = u64::from(priority) << 32 | u64::from(search.fill.nodes);
                memory.frontier.push(&mut search.waiting, entry);
                game.pack(state, &mut end[..info.key_words]);
                memory
                    .store
                    .add(&mut search.fill, place, hash, route, actions, &end[..words]);
            }
        }
    }
}
