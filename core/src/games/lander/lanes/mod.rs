//! Flying many plans at once, a ship to each vector lane. A lane whose flight ends takes the next
//! plan.
//!
//! The lanes fly a stretch of frames blind, in loops short enough for the processor to overlap.
//! Only a ship that came near the ground is then looked at frame by frame.

mod avx2;

use bytemuck::{Pod, Zeroable};

use super::World;
use super::landscape::{REACH, WIDTH, index_of, locate};
use super::physics::{RADIUS, START, Ship, sin_cos};
use super::real::Real;
use super::world::MAX_FRAMES;
use crate::design::tuning::{MAX_ACTIONS, Rollout};
use crate::ground::{has_avx2, widest};
use avx2::{LANES, Wide};

/// The frames of a stretch. The longest flight is a whole number of them.
const STRETCH: usize = 8;
const _: () = assert!((MAX_FRAMES as usize).is_multiple_of(STRETCH));
/// Fewer plans than this are quicker one by one.
const FEWEST: usize = 3;

/// One action of each lane's plan. Its controls are changes, by exclusive or, from those of the
/// action before, so that adding up the actions which have begun takes no branch.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cue {
    /// The frame of the cycle at which it starts.
    start: Wide,
    thrust: Wide,
    turn: Wide,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ShipLanes {
    /// The fields of the ships before the stretch, and after each of its frames.
    frames: [[Wide; 8]; STRETCH + 1],
    /// The frames flown, the frame of the plan's cycle, and the cycle's length.
    flown: Wide,
    clock: Wide,
    cycle: Wide,
    cues: [Cue; MAX_ACTIONS + 1],
}

impl ShipLanes {
    #[inline(always)]
    fn launch(&mut self, lane: usize, world: &World, plan: &[f64]) {
        for (field, value) in self.frames[0].iter_mut().zip(START.fields()) {
            field.set(lane, value);
        }
        let (mut start, mut before) = (0, (0, 0));
        for (index, cue) in self.cues[..world.cycle_len(plan)].iter_mut().enumerate() {
            let action = world.action(plan, index);
            let bits = (action.thrust.to_bits(), action.turn.to_bits());
            cue.start.set(lane, start as f32);
            cue.thrust.set(lane, f32::from_bits(bits.0 ^ before.0));
            cue.turn.set(lane, f32::from_bits(bits.1 ^ before.1));
            (start, before) = (start + action.frames, bits);
        }
        self.flown.set(lane, 0.0);
        self.clock.set(lane, 0.0);
        self.cycle.set(lane, start as f32);
    }

    /// Each lane's thrust and turn for the next frame.
    #[inline(always)]
    fn controls(&mut self, actions: usize) -> (Wide, Wide) {
        let Cue {
            mut thrust,
            mut turn,
            ..
        } = self.cues[0];
        for cue in &self.cues[1..actions] {
            let begun = self.clock.at_least(cue.start);
            (thrust, turn) = (thrust ^ (cue.thrust & begun), turn ^ (cue.turn & begun));
        }
        let clock = self.clock + 1.0.into();
        self.clock = clock & clock.under(self.cycle);
        (thrust, turn)
    }

    /// Flies a stretch in every lane, and gives a bit for each whose flight may have ended in it.
    #[inline(always)]
    fn fly(&mut self, world: &World, actions: usize) -> u32 {
        let mut ship = Ship::from_fields(self.frames[0]);
        let mut steered = [(ship.burn, ship.angle, ship.spin); STRETCH];
        for steered in &mut steered {
            let (thrust, turn) = self.controls(actions);
            ship.turn(&world.forces, turn);
            *steered = (thrust, ship.angle, ship.spin);
        }
        let mut headings = [(ship.angle, ship.angle); STRETCH];
        for frame in 0..STRETCH {
            headings[frame] = sin_cos(steered[frame].1);
        }
        let (mut left, mut right, mut top, mut bottom) = (ship.x, ship.x, ship.y, ship.y);
        for frame in 0..STRETCH {
            (_, ship.angle, ship.spin) = steered[frame];
            ship.travel(&world.forces, steered[frame].0, headings[frame]);
            self.frames[frame + 1] = ship.fields();
            (left, right) = (left.least(ship.x), right.greatest(ship.x));
            (top, bottom) = (top.least(ship.y), bottom.greatest(ship.y));
        }
        self.frames[0] = ship.fields();
        self.flown = self.flown + (STRETCH as f32).into();

        let mut roofs = Wide::zeroed();
        for (lane, segment) in locate(left).0.lanes().iter().enumerate() {
            roofs.set(lane, world.landscape.roof(index_of(*segment)));
        }
        let low = (bottom + RADIUS.into()).at_least(roofs) | (right - left).at_least(REACH);
        let mut suspects = low & right.at_least(-1.0) & left.under(WIDTH + 1.0);
        if world.has_buttons() {
            suspects = suspects | left.under(0.0) | right.at_least(WIDTH) | top.under(0.0);
        }
        (suspects | self.flown.at_least(MAX_FRAMES as f32)).bits()
    }

    /// What came of a lane's flight, if it ended in the last stretch.
    #[inline(always)]
    fn rollout(&self, lane: usize, world: &World) -> Option<Rollout> {
        let mut flown = self.flown.lanes()[lane] as u32 - STRETCH as u32;
        for fields in &self.frames[1..] {
            let ship = Ship::from_fields(core::array::from_fn(|at| fields[at].lanes()[lane]));
            flown += 1;
            if flown == MAX_FRAMES || world.ends(ship.x, ship.y) {
                return Some(world.rollout(&ship, flown));
            }
        }
        None
    }
}

#[inline(always)]
fn fly_in_lanes(world: &World, plans: &[f64], rollouts: &mut [Rollout]) {
    let size = plans.len() / rollouts.len();
    let (mut waiting, actions) = (
        plans.chunks_exact(size).enumerate(),
        world.cycle_len(&plans[..size]),
    );
    let (mut lanes, mut owners) = (ShipLanes::zeroed(), [0; LANES]);
    let (mut flying, mut due) = (0u32, (1u32 << LANES) - 1);
    loop {
        while due != 0 {
            let lane = due.trailing_zeros() as usize % LANES;
            due &= due - 1;
            if flying >> lane & 1 == 1 {
                let Some(rollout) = lanes.rollout(lane, world) else {
                    continue;
                };
                rollouts[owners[lane]] = rollout;
                flying ^= 1 << lane;
            }
            if let Some((owner, plan)) = waiting.next() {
                lanes.launch(lane, world, plan);
                owners[lane] = owner;
                flying |= 1 << lane;
            }
        }
        if flying == 0 {
            return;
        }
        due = lanes.fly(world, actions) & flying;
    }
}

/// Flies plans of `size` numbers each, or says that they should be flown one by one.
pub(super) fn fly(world: &World, plans: &[f64], size: usize, rollouts: &mut [Rollout]) -> bool {
    let suits = has_avx2() && rollouts.len() >= FEWEST && (3..=3 * MAX_ACTIONS).contains(&size);
    if suits {
        widest(
            #[inline(always)]
            || fly_in_lanes(world, &plans[..size * rollouts.len()], rollouts),
        );
    }
    suits
}
