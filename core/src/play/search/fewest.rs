//! The coarse search for the fewest actions.
//!
//! Layer `n` holds the states that take `n` actions. From each, every input is a ray: the same
//! buttons held on and on, leaving a node of layer `n + 1` after each leg of one reaction time. A
//! ray stops where an earlier one with the same buttons has been, or where one will start, so each
//! pair of a state and a hold is played about once.
//!
//! All the inputs from a node start as one ray, which parts wherever the game heeds a difference
//! between them: jump makes none in mid-air, nor does switching on a higher jump. Rays advance a
//! wave at a time.
//!
//! A toggle is free at the start of an action. So if it only changes a setting, one node stands for
//! both positions of the switch, and keeps the route with fewer toggles.

use super::rays::{Ray, Rays};
use super::store::BURST;
use super::survey::Trail;
use super::{Method, Pass, Route, Verdict, Wave, WaveContext, alike, state_for};
use crate::ground::{Budget, LANES, Lanes, mix};
use crate::play::{Game, Status};

/// With [`Query::creeps`](super::Query::creeps), the frames that an input has to leave its state.
const CREEP: u32 = 12;

/// What a hash takes from the mechanic's part of the state.
#[inline(always)]
pub(super) fn salt(on: bool, saved: u64) -> u64 {
    if on { mix(saved) } else { 0 }
}

#[inline(always)]
pub(super) fn hash(coarse_key: u64, salt: u64) -> u64 {
    super::exact::hash(&[coarse_key ^ salt, 1], false)
}

/// Whether a route is enough simpler than another to take its place. The node then stands for the
/// least that the player could get away with, which is what a level is judged by.
#[inline(always)]
fn is_simpler(route: &Route, other: &Route) -> bool {
    route.cost.saturating_add(route.path_px() / 8) < other.cost
}

/// The rays of a wave.
struct Legs {
    rays: Lanes<Ray>,
    saved: Lanes<u64>,
    hashes: Lanes<u64>,
    /// The lanes that may have come to something new.
    fresh: Lanes<u8>,
}

impl<G: Game> Pass<'_, '_, G> {
    /// Plays waves until the table needs work, the budget is spent or there is a verdict.
    pub(super) fn expand_coarsely(&mut self, budget: &mut Budget) {
        let query = self.search.query;
        let mut wave = Wave::new(query.reaction_frames, query.grain);
        let mut legs = Legs {
            rays: [Ray::default(); LANES],
            saved: [0; LANES],
            hashes: [0; LANES],
            fresh: [0; LANES],
        };
        let mut fields = self.game.info().fields.iter().take(32);
        let setting = self.course.mechanic.filter(|_| self.twins);
        let setting = setting.and_then(|m| fields.position(|field| field.name == m.field().name));
        let setting = setting.map_or(0, |index| 1 << index);

        while !budget.is_spent() && !self.memory.store.needs_tending(&self.search.fill) {
            if self.search.fill.is_full() {
                return self.conclude(Verdict::Unknown);
            } else if self.search.rays < LANES && self.search.node < self.search.layer_start {
                self.cast_from_node();
                self.search.node += 1;
                budget.charge(2);
            } else if self.search.rays > 0 {
                self.play_wave(&mut wave, &mut legs);
                let fresh = self.part_rays(&wave, &mut legs, setting, budget);
                for lane in &legs.fresh[..fresh] {
                    self.end_leg(&wave, &legs, usize::from(*lane) % LANES);
                }
            } else if let Some(verdict) = self.next_layer() {
                return self.conclude(verdict);
            }
        }
    }

    pub(super) fn conclude(&mut self, otherwise: Verdict) {
        let won = self.search.winners[0][0].is_some();
        self.search.verdict = Some(if won { Verdict::Solvable } else { otherwise });
    }

    /// Moves on, or gives the verdict if that ends the search and nothing has won.
    fn next_layer(&mut self) -> Option<Verdict> {
        let search = &mut *self.search;
        if search.layer >= search.query.max_actions {
            return Some(Verdict::Unknown);
        } else if search.node == search.fill.nodes || search.has_ended_by_a_win() {
            return Some(Verdict::NotFound);
        }
        search.layer += 1;
        search.layer_start = search.fill.nodes;
        None
    }

    /// Turns a ray's members into a node's `covered`, whose top half is with the switch on, or back.
    #[inline(always)]
    fn by_switch(&self, holds: u32, flags: u8) -> u32 {
        holds.rotate_left(16 * u32::from(self.twins && flags & Route::ON != 0))
    }

    /// Starts the inputs from a node that nothing else has in hand.
    #[inline(always)]
    fn cast_from_node(&mut self) {
        let node = *self
            .memory
            .store
            .node(self.search.node, self.search.key_words);
        let (on, flags) = (node.route.is_on(), node.route.flags & Route::ON);
        let open = !self.by_switch(node.covered, flags);
        let mut ray = Ray {
            parent: self.search.node,
            cost: node.route.cost,
            flags,
            ..Ray::default()
        };
        self.load_origin();
        ray.members = self.holds_from_origin(on) & open;
        if self.twins && self.toggle_origin(on) {
            ray.members |= self.holds_from_origin(!on) << 16 & open;
        }
        self.cast_from_origin(ray);
        if self.twins || !self.toggle_origin(on) {
            return;
        }
        let hash = self.hash_origin(!on);
        let (search, store) = (&*self.search, &mut self.memory.store);
        match store.find(&search.fill, hash, |_| true) {
            Ok(other) if other < search.layer_start => return,
            Ok(other) => store.node_mut(other, search.key_words).covered = u32::MAX,
            Err(_) => {}
        }
        let members = self.holds_from_origin(!on);
        self.cast_from_origin(Ray {
            cost: Route::cost_after(ray.cost, 1),
            flags: flags ^ (Route::TOGGLES | Route::ON),
            members,
            ..ray
        });
    }

    /// In the last layer, only the holds that could win are worth trying.
    #[inline(always)]
    fn holds_from_origin(&mut self, on: bool) -> u32 {
        let (search, info) = (&*self.search, self.game.info());
        let is_last = search.layer >= search.query.max_actions || search.has_ended_by_a_win();
        if !is_last || search.query.method == Method::Survey {
            return self.all_holds;
        }
        let state = state_for(self.memory.states, info, on);
        self.game.unpack(&self.memory.keys[..info.key_words], state);
        self.all_holds & self.game.hopeful_holds(self.course.level, state)
    }

    #[inline(always)]
    fn cast_from_origin(&mut self, ray: Ray) {
        let (key, rest) = self.memory.keys.split_at(self.game.info().key_words);
        let saved = if self.saves { rest[0] } else { 0 };
        self.memory.rays.put(self.search.rays, ray, key, saved);
        self.search.rays += usize::from(ray.members != 0);
    }

    /// Plays a leg of the first member of each of the rays on top.
    #[inline(always)]
    fn play_wave(&mut self, wave: &mut Wave, legs: &mut Legs) {
        let (info, memory) = (self.game.info(), &mut *self.memory);
        wave.count = Rays::wave(self.search.rays);
        self.search.rays -= wave.count;
        for lane in 0..wave.count.min(LANES) {
            let (ray, saved) = memory
                .rays
                .launch(self.search.rays + lane, lane, info.key_words);
            let route = ray.route(self.twins);
            (legs.rays[lane], legs.saved[lane]) = (ray, saved);
            (wave.routes[lane], wave.on[lane]) = (route, route.is_on());
            wave.buttons[lane] = info.holds[usize::from(route.hold)];
        }
        let mut wave_context = WaveContext {
            course: self.course,
            states: memory.states,
            keys: memory.rays.lanes,
            trail: Trail {
                survey: &mut memory.survey,
                size: self.course.size,
                actions: self.search.layer,
                keeps_routes: self.search.query.method == Method::Survey,
                route: Route::default(),
            },
        };
        if !self.search.query.creeps {
            return self.game.hold_wave(wave, &mut wave_context);
        }
        // A leg too brief to leave its coarse state is a wait too, unless it changed nothing at all.
        let mut before = [(0, 0); LANES];
        let key = |wave_context: &WaveContext<'_, '_>, lane: usize| {
            super::exact::hash(
                &wave_context.keys[lane * info.key_words..][..info.key_words],
                false,
            )
        };
        for (lane, before) in before.iter_mut().enumerate().take(wave.count) {
            let state = state_for(wave_context.states, info, wave.on[lane]);
            (self.game).unpack(
                &wave_context.keys[lane * info.key_words..][..info.key_words],
                state,
            );
            *before = (
                self.game.coarse_key(state, wave.grain),
                key(&wave_context, lane),
            );
        }
        self.game.hold_wave(wave, &mut wave_context);
        for (lane, (coarse, exact)) in before.into_iter().enumerate().take(wave.count) {
            wave.waits[lane] =
                coarse == wave.coarse_keys[lane] && exact != key(&wave_context, lane);
        }
    }

    /// Leaves behind the members that would have gone another way, and counts the fresh lanes.
    /// Most legs end on old ground, which it finds out with no branch for the processor to guess.
    #[inline(always)]
    fn part_rays(
        &mut self,
        wave: &Wave,
        legs: &mut Legs,
        setting: u32,
        budget: &mut Budget,
    ) -> usize {
        let (info, search, memory) = (self.game.info(), &mut *self.search, &mut *self.memory);
        let (first, mut kept, mut fresh, mut frames) = (search.rays, search.rays, 0, 0);
        for lane in 0..wave.count.min(LANES) {
            let (ray, on) = (&mut legs.rays[lane], wave.on[lane]);
            let mut along = alike(info, wave.buttons[lane], wave.heeded[lane]);
            if self.twins {
                let toggled = u32::from(wave.routes[lane].flags & Route::TOGGLES);
                let both = u32::from(wave.ignored[lane] & setting != 0);
                along = along << (16 * toggled) | along << (16 * (toggled | both));
            }
            let behind = ray.members & !along;
            ray.members &= along;
            memory.rays.keep(first + lane, kept, behind, info.key_words);
            kept += usize::from(behind != 0);

            let salt = if self.twins {
                0
            } else {
                salt(on, legs.saved[lane])
            };
            legs.hashes[lane] = hash(wave.coarse_keys[lane], salt);
            let is_old =
                memory
                    .store
                    .is_before(&search.fill, legs.hashes[lane], search.layer_start);
            let goes_on = (wave.status[lane] == Status::Playing) & (!is_old | wave.waits[lane]);
            legs.fresh[fresh % LANES] = lane as u8;
            fresh += usize::from(goes_on | (wave.status[lane] == Status::Won));
            frames += u64::from(wave.frames[lane]);
        }
        search.rays = kept;
        budget.charge(frames + 2 * wave.count as u64 + wave.extra_work);
        fresh
    }

    /// Leaves a node where a leg ended, and lets those of its members go on that have reason to.
    #[inline(always)]
    fn end_leg(&mut self, wave: &Wave, legs: &Legs, lane: usize) {
        let (info, mut ray, mut route) = (self.game.info(), legs.rays[lane], wave.routes[lane]);
        let (reaction, before) = (wave.reaction_frames, route.cost);
        route.extend(wave.frames[lane], wave.pixels[lane]);
        if wave.status[lane] == Status::Won {
            return self.search.record_win(route);
        }
        (ray.cost, ray.frames) = (ray.cost.saturating_add(route.cost - before), route.frames);
        ray.waited = if wave.waits[lane] { ray.waited + 1 } else { 0 };
        let waited = u32::from(ray.waited);
        let patience = info
            .wait_frames
            .max(CREEP * u32::from(self.search.query.creeps));
        if !wave.waits[lane] || waited * reaction >= patience || waited == BURST {
            // A ray that is cut short leaves its last node to carry on from.
            let is_cut = u32::from(ray.frames) + reaction >= BURST * reaction;
            let holds = self.by_switch(ray.members, ray.flags);
            let going = self.visit(legs, lane, route, holds, if is_cut { 0 } else { holds });
            ray.members = if is_cut {
                0
            } else {
                self.by_switch(going, ray.flags)
            };
            ray.waited = 0;
        }
        let (rays, saved) = (&mut self.memory.rays, legs.saved[lane]);
        rays.put_after(self.search.rays, ray, lane, info.key_words, saved);
        self.search.rays += usize::from(ray.members != 0);
    }

    /// Stores the state at a lane's end, and gives the `holds` that have yet to be tried from it.
    #[inline(always)]
    fn visit(&mut self, legs: &Legs, lane: usize, route: Route, holds: u32, covers: u32) -> u32 {
        let (search, memory, hash) = (&mut *self.search, &mut *self.memory, legs.hashes[lane]);
        let (words, key_words) = (search.key_words, self.game.info().key_words);
        let (store, end) = (&mut memory.store, &mut memory.keys[key_words + 1..]);
        end[..key_words].copy_from_slice(&memory.rays.lanes[lane * key_words..][..key_words]);
        end[key_words] = legs.saved[lane];
        match store.find(&search.fill, hash, |_| true) {
            Ok(other) if other < search.layer_start => 0,
            Ok(other) => {
                let node = store.node_mut(other, words);
                let covered = node.covered;
                if is_simpler(&route, &node.route) {
                    store.write(other, route, covered | covers, &end[..words]);
                    return holds;
                }
                node.covered |= covers;
                holds & !covered
            }
            Err(place) => {
                store.add(&mut search.fill, place, hash, route, covers, &end[..words]);
                holds
            }
        }
    }
}
