//! The search by novelty (after Lipovetzky and Geffner's width-based search), for games whose
//! timers and speeds multiply into too many states to keep.
//!
//! A *cell* is a small square of the level, together with what the player has gained. A state is
//! kept only if one of its variables is of a class not yet seen in its cell, so a cell keeps about
//! as many states as there are classes, and not their product.
//!
//! As in the search for the fewest actions, an input is held on and on, and leaves a node after
//! each leg that is novel. A node's `covered` is its actions.

use super::profile::{Gains, place_of};
use super::store::BURST;
use super::survey::Trail;
use super::{Method, Novelty, Pass, Route, Verdict, alike, chord, state_for};
use crate::ground::{Budget, mix};
use crate::play::{Body, Game, Status};

/// An input goes on for this long in one cell while the state is changing, in seconds over 60.
const PATIENCE: u32 = 12;
/// The feature of a cell in which the player has waited for the game's clocks.
const WAITED: u64 = 0x80;
/// What each action adds to a state's hint, in pixels.
const ACTION: u32 = 10;

impl<G: Game> Pass<'_, '_, G> {
    /// Starts a profile of the game, from the origin.
    pub(super) fn probe(&mut self, on: bool, budget: &mut Budget) {
        let (info, query) = (self.game.info(), self.search.query);
        let (origin, end) = self.memory.keys.split_at_mut(info.key_words + 1);
        let keys = (&mut origin[..info.key_words], &mut end[..info.key_words]);
        let memory = (state_for(self.memory.states, info, on), keys);
        let inputs = (query.banned, query.reaction_frames);
        (self.memory.profile).probe((self.game, self.course.level), inputs, memory, budget);
    }

    /// Plays inputs until the table needs work, the budget is spent or there is a verdict.
    pub(super) fn expand_novel(&mut self, novelty: Novelty, budget: &mut Budget) {
        while !budget.is_spent() && !self.memory.store.needs_tending(&self.search.cells) {
            let (search, store) = (&mut *self.search, &self.memory.store);
            let key_words = self.game.info().key_words;
            if !store.has_room(&search.fill, &search.cells, search.key_words, key_words) {
                search.fill.overflow();
                return self.conclude(Verdict::Unknown);
            } else if search.untried == 0 {
                if let Some(verdict) = self.next_node() {
                    return self.conclude(verdict);
                }
                continue;
            }
            let hold = search.untried.trailing_zeros();
            let on = store.node(search.node, search.key_words).route.is_on();
            self.load_origin();
            let tried = match hold {
                0..32 => u64::from(self.play_input(novelty, hold as u8, on, 0, budget)),
                _ if self.toggle_origin(on) => {
                    let hold = hold as u8 - 32;
                    u64::from(self.play_input(novelty, hold, !on, Route::TOGGLES, budget)) << 32
                }
                _ => u64::MAX,
            };
            self.search.untried &= !tried;
        }
    }

    /// Moves on to the next node, or gives the verdict if that ends the search and nothing has won.
    fn next_node(&mut self) -> Option<Verdict> {
        let (query, inputs) = (self.search.query, self.inputs_from_origin());
        let search = &mut *self.search;
        let has_won = search.winners[0][0].is_some() && !query.exhausts;
        let next = match query.method {
            Method::BestFirst if has_won => None,
            Method::BestFirst => {
                let entry = self.memory.frontier.pop(&mut search.waiting);
                entry.map(|entry| entry as u32)
            }
            _ => Some(search.node + 1).filter(|node| *node < search.fill.nodes),
        };
        let Some(next) = next else {
            return Some(Verdict::NotFound);
        };
        let node = self.memory.store.node(next, search.key_words);
        if node.covered >= query.max_actions || (has_won && node.covered >= search.layer) {
            return Some(Verdict::Unknown);
        }
        // The input that led here has gone on already, unless it was cut short.
        let held = u32::from(node.route.flags & Route::CUT == 0) << node.route.hold;
        (search.node, search.layer) = (next, node.covered + 1);
        search.untried = inputs & !u64::from(held);
        None
    }

    /// A bit for each hold, and in the top half for each after a toggle.
    pub(super) fn inputs_from_origin(&self) -> u64 {
        let toggled = u32::from(self.course.mechanic.is_some()) * self.all_holds;
        u64::from(self.all_holds) | u64::from(toggled) << 32
    }

    /// Holds some buttons from the origin for as long as that leads to anything new. Gives the
    /// holds that would have done the same.
    #[inline(always)]
    fn play_input(
        &mut self,
        novelty: Novelty,
        hold: u8,
        on: bool,
        flags: u8,
        budget: &mut Budget,
    ) -> u32 {
        let (game, info, level) = (self.game, self.game.info(), self.course.level);
        let (search, memory) = (&mut *self.search, &mut *self.memory);
        let (words, query, buttons) = (
            search.key_words,
            search.query,
            info.holds[usize::from(hold)],
        );
        let (origin, end) = memory.keys.split_at_mut(info.key_words + 1);
        end[info.key_words] = origin[info.key_words];
        let state = state_for(memory.states, info, on);
        game.unpack(&origin[..info.key_words], state);
        memory.profile.follow(state);
        let cost = memory.store.node(search.node, words).route.cost;
        let mut trail = Trail {
            keeps_routes: query.method == Method::Survey,
            survey: &mut memory.survey,
            size: self.course.size,
            actions: search.layer,
            route: Route {
                parent: search.node,
                cost: Route::cost_after(cost, flags.into()),
                frames: 0,
                hold,
                flags: flags | if on { Route::ON } else { 0 },
            },
        };
        // In quarters of a cell.
        let quarters = |body: Body| {
            let tile_units = i64::from(info.tile_units);
            [body.x, body.y]
                .map(|at| ((i64::from(at) << (novelty.halvings + 1)) / tile_units) as u32)
        };
        let square_of = |[x, y]: [u32; 2]| u64::from(x >> 2) << 32 | u64::from(y >> 2);
        let mut body = game.body(level, state);
        let mut last_square = square_of(quarters(body));
        let usual_patience = (PATIENCE * info.frame_rate).div_ceil(60);
        let (mut heeded, mut stored, mut idle, mut patience) = (0, 0, 0, usual_patience);
        let mut grace = 0;
        loop {
            let held = game.hold(level, state, buttons, query.reaction_frames, &mut trail);
            let from = core::mem::replace(&mut body, game.body(level, state));
            let moved = chord(from.x.abs_diff(body.x), from.y.abs_diff(body.y));
            (trail.route).extend(held.frames as u16, moved / info.pixel_units as u32);
            heeded |= held.heeded;
            budget.charge(u64::from(held.frames) + 3);
            match held.status {
                Status::Playing => {}
                Status::Won => break search.record_win(trail.route),
                Status::Lost => break search.has_died = true,
            }
            // Unpacking blanks what the game ignores, and winds its clocks back into their periods.
            game.pack(state, &mut end[..info.key_words]);
            game.unpack(&end[..info.key_words], state);
            if !(memory.profile).watch(game, state, place_of(body, info.tile_units)) {
                break;
            }
            let (gains, mut features) = memory.profile.describe(state, novelty.sizes);
            let (place, coarser) = (quarters(body), if novelty.sizes { 3 } else { 2 });
            // These tell where in its cell the body is, for games with few variables or none.
            features[3] |=
                0x80 << (8 * (place[0] & coarser)) | 0x80 << (32 + 8 * (place[1] & coarser));
            let square = square_of(place);
            let cell = mix(square ^ mix(u64::from(gains.id) << 1 | u64::from(on)));
            let Some(seen) = memory.store.cell(&mut search.cells, cell, info.key_words) else {
                break;
            };
            let is_novel = features
                .iter()
                .zip(&*seen)
                .any(|(new, old)| new & !old != 0);
            let stays = core::mem::replace(&mut last_square, square) == square;
            if moved == 0 && buttons == 0 && seen[0] & WAITED == 0 {
                (seen[0], patience) = (seen[0] | WAITED, info.wait_frames.max(patience));
            } else if moved != 0 {
                patience = usual_patience;
            }
            let is_long = u32::from(trail.route.frames) + 2 * query.reaction_frames > 0xffff;
            if !is_novel && !is_long {
                idle += held.frames;
                // Each leg that leaves its cell may add one.
                stored += u32::from(!stays);
                let limit = if stays { patience } else { 0 }.max(grace);
                if idle < limit && stored < BURST - 1 {
                    continue;
                }
                break;
            }
            seen.iter_mut()
                .zip(features)
                .for_each(|(old, new)| *old |= new);
            (stored, idle, grace) = (stored + 1, 0, novelty.grace.into());
            let is_cut = is_long || stored >= BURST - 1;
            let route = Route {
                flags: trail.route.flags | if is_cut { Route::CUT } else { 0 },
                ..trail.route
            };
            let node = search.fill.nodes;
            memory.store.write(node, route, search.layer, &end[..words]);
            search.fill.nodes += 1;
            if query.method == Method::BestFirst {
                let hint = if query.exhausts {
                    0
                } else {
                    game.hint(level, state)
                };
                let entry = u64::from(priority(gains, hint, search.layer)) << 32;
                (memory.frontier).push(&mut search.waiting, entry | u64::from(node));
            }
            if is_cut {
                break;
            }
        }
        alike(info, buttons, heeded)
    }
}

/// Least first. What has gained most comes first, since that is what opens a level.
#[inline(always)]
fn priority(gains: Gains, hint: u32, actions: u32) -> u32 {
    let cost = hint.saturating_add(ACTION.saturating_mul(actions));
    (255 - gains.count.min(255)) << 24 | cost.min(0x00ff_ffff)
}
