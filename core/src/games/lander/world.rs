//! A problem ready to be flown: its 13 parameters, its plans, and the cost of a flight.

use bytemuck::{Pod, Zeroable};

use super::landscape::{Landscape, MAX_PADS, VERTICES, index_of, locate};
use super::physics::{Forces, GRAVITY_GAIN, START, Ship, strays, touches};
use super::real::Real;
use crate::design::tuning::{Finish, Rollout};
use crate::fail;
use crate::ground::{Param, ParamKind, Result};

/// The parameters of a problem, in the order of [`Problem`]'s fields.
#[rustfmt::skip]
pub(crate) const PARAMS: &[Param] = &[
    Param::new("sigma", ParamKind::Real(0.0, 100.0), "10",
        "The standard deviation of the simulated player's first plans."),
    Param::new("thrust_limit", ParamKind::Real(0.0, 200.0), "20",
        "The greatest thrust. One unit is 3 px/s², and burns one unit of fuel a frame."),
    Param::new("gravity", ParamKind::Real(0.0, 100.0), "20",
        "Gravity, in px/s²."),
    Param::new("loss_factor", ParamKind::Real(0.0, 1.0), "1",
        "What speed and spin are multiplied by in each frame. 1 is a vacuum."),
    Param::new("landscape_seed", ParamKind::Int(0, 1_000_000), "104353",
        "Picks the ground and the places of the pads."),
    Param::new("pads", ParamKind::Int(0, MAX_PADS as i64), "1",
        "The landing pads."),
    Param::new("pad_width", ParamKind::Int(2, 20), "5",
        "The vertices of a pad, which are 8 px apart."),
    Param::new("safe_speed", ParamKind::Real(0.0, 100.0), "15",
        "The fastest touchdown that the ship survives, in px/s."),
    Param::new("fuel", ParamKind::Real(0.0, 100_000.0), "10000",
        "The fuel at the start."),
    Param::new("proximity_weight", ParamKind::Real(0.0, 100.0), "1",
        "The cost of each pixel from the centre of the nearest pad."),
    Param::new("velocity_weight", ParamKind::Real(0.0, 100.0), "1",
        "The cost of each px/s over `safe_speed`."),
    Param::new("fuel_weight", ParamKind::Real(0.0, 100.0), "0",
        "The cost of each unit of fuel used."),
    Param::new("angle_weight", ParamKind::Real(0.0, 100.0), "1",
        "The cost of each radian from upright."),
];

/// The values of the `lander` recipe's parameters of the same names.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Problem {
    pub sigma: f64,
    pub thrust_limit: f64,
    pub gravity: f64,
    pub loss_factor: f64,
    pub landscape_seed: f64,
    pub pads: f64,
    pub pad_width: f64,
    pub safe_speed: f64,
    pub fuel: f64,
    /// Of proximity, velocity, fuel and angle.
    pub weights: [f64; 4],
}

impl Problem {
    /// Reads a number for each of [`PARAMS`].
    pub fn of(values: &[f64]) -> &Self {
        &bytemuck::cast_slice(values)[0]
    }
}

/// What the three numbers of a macro action mean: thrust, turn and frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// As in the paper: any thrust up to the limit, and an angular impulse. The plan repeats.
    Analog,
    /// As a person flies: thrust is 0 or 1, and turn is -1, 0 or 1 at a fixed rate. After the plan
    /// the ship coasts, and it is lost if it leaves the picture.
    Buttons,
}

/// The longest flight.
pub(super) const MAX_FRAMES: u32 = 400;
/// One unit of angular impulse, in turns/frame²: 4.5°/s².
const IMPULSE_GAIN: f64 = 1.0 / 72_000.0;
/// The rate of a held turn, in turns a frame: 45°/s.
const TURN_RATE: f32 = 1.0 / 240.0;
/// A safe landing is at most 30° from upright.
const SAFE_TILT: f32 = 1.0 / 12.0;

/// A macro action in the units of [`Ship::advance`].
#[derive(Clone, Copy)]
pub(super) struct Action {
    pub thrust: f32,
    pub turn: f32,
    pub frames: u32,
}

/// A problem, ready to be flown.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct World {
    weights: [f64; 4],
    pub(super) landscape: Landscape,
    pub(super) forces: Forces,
    pub(super) thrust_limit: f32,
    pub(super) safe_speed: f32,
}

/// `value` in single precision, or 0 if it is under `floor`, which keeps subnormals away.
#[inline(always)]
fn single(value: f64, floor: f64) -> f32 {
    if value.abs() < floor {
        0.0
    } else {
        value as f32
    }
}

impl World {
    pub(crate) const WORDS: usize = size_of::<Self>() / size_of::<u64>();

    pub(crate) fn of(level: &[u64]) -> &Self {
        &bytemuck::cast_slice(&level[..Self::WORDS])[0]
    }

    /// Builds a world in `level`. The problem's values must be within their ranges.
    pub(crate) fn build(problem: &Problem, steering: Steering, level: &mut [u64]) {
        let world: &mut Self = &mut bytemuck::cast_slice_mut(&mut level[..Self::WORDS])[0];
        let (pads, pad_width) = (problem.pads as usize, problem.pad_width as usize);
        world
            .landscape
            .generate(problem.landscape_seed as u64, pads, pad_width);
        world.weights = problem.weights;
        world.forces = Forces {
            gravity: single(problem.gravity, 1e-9) * GRAVITY_GAIN,
            loss: single(problem.loss_factor, 1e-4),
            fuel: single(problem.fuel, 1e-9),
            inertia: f32::from(steering == Steering::Analog),
        };
        world.thrust_limit = single(problem.thrust_limit, 1e-9);
        world.safe_speed = single(problem.safe_speed, 1e-9);
    }

    /// The world of the 13 values, in the order of the recipe's table.
    ///
    /// # Errors
    /// If a value is outside its parameter's range.
    pub fn new(values: &[f64; 13], steering: Steering) -> Result<Self> {
        check(values)?;
        let mut level = [0; Self::WORDS];
        Self::build(Problem::of(values), steering, &mut level);
        Ok(bytemuck::cast(level))
    }

    #[inline(always)]
    pub(super) fn has_buttons(&self) -> bool {
        self.forces.inertia == 0.0
    }

    /// The controls while some buttons are held. `turn` is -1, 0 or 1.
    #[inline(always)]
    pub(super) fn held(&self, thrust: bool, turn: f32) -> (f32, f32) {
        (f32::from(thrust) * self.thrust_limit, turn * TURN_RATE)
    }

    /// The actions in a plan's cycle. With buttons, one is added: to coast until the end.
    #[inline(always)]
    pub(super) fn cycle_len(&self, plan: &[f64]) -> usize {
        (plan.len() / 3 + usize::from(self.has_buttons())).max(1)
    }

    /// One action of a plan's cycle.
    #[inline(always)]
    pub(super) fn action(&self, plan: &[f64], index: usize) -> Action {
        let coast = [0.0, 0.0, f64::from(MAX_FRAMES)];
        let [thrust, turn, frames] = *plan.as_chunks().0.get(index).unwrap_or(&coast);
        let frames = frames.min(f64::from(MAX_FRAMES));
        if self.has_buttons() {
            let turn = f32::from(turn > 0.5) - f32::from(turn < -0.5);
            let (thrust, turn) = self.held(thrust > 0.5, turn);
            return Action {
                thrust,
                turn,
                frames: frames as u32,
            };
        }
        let within = |value: f64, low, high| single(value, 1e-15).greatest(low).least(high);
        Action {
            thrust: within(thrust, 0.0, self.thrust_limit),
            turn: within(turn * IMPULSE_GAIN, -0.5, 0.5),
            // An action runs until it has had its frames or more, and so at least once.
            frames: (frames as u32 + u32::from(f64::from(frames as u32) < frames)).max(1),
        }
    }

    /// Whether a flight is over before its time.
    #[inline(always)]
    pub(super) fn ends(&self, x: f32, y: f32) -> bool {
        touches(x, y, self.landscape.ground(x)) | (self.has_buttons() & strays(x, y))
    }

    /// How a flight stands if it ends now.
    pub(super) fn finish(&self, ship: &Ship) -> Finish {
        if !touches(ship.x, ship.y, self.landscape.ground(ship.x)) {
            Finish::Unfinished
        } else if self.fault(ship).is_none() {
            Finish::Won
        } else {
            Finish::Lost
        }
    }

    /// What would make a touchdown now a crash.
    pub(super) fn fault(&self, ship: &Ship) -> Option<&'static str> {
        if !self.landscape.is_pad(index_of(locate(ship.x).0)) {
            Some("missed the pad")
        } else if ship.speed() > self.safe_speed {
            Some("too fast")
        } else {
            (ship.angle.abs() > SAFE_TILT).then_some("not upright")
        }
    }

    /// The four weighted terms for a touchdown; without one, 100 times the height above the ground.
    pub(super) fn rollout(&self, ship: &Ship, frames: u32) -> Rollout {
        let finish = self.finish(ship);
        let cost = if finish == Finish::Unfinished {
            100.0 * (f64::from(ship.y) - f64::from(self.landscape.ground(ship.x))).abs()
        } else {
            let terms = [
                self.landscape.pad_distance(ship.x),
                (ship.speed() - self.safe_speed).max(0.0),
                ship.fuel_used,
                ship.angle.abs() * core::f32::consts::TAU,
            ];
            let weighted = terms.iter().zip(self.weights);
            weighted
                .map(|(term, weight)| f64::from(*term) * weight)
                .sum()
        };
        Rollout::new(finish, cost, frames)
    }

    /// Flies one plan on the portable path.
    pub fn fly(&self, plan: &[f64]) -> Rollout {
        let (mut ship, mut frames) = (START, 0);
        'flight: for index in (0..self.cycle_len(plan)).cycle() {
            let action = self.action(plan, index);
            for _ in 0..action.frames {
                ship.advance(&self.forces, action.thrust, action.turn);
                frames += 1;
                if frames == MAX_FRAMES || self.ends(ship.x, ship.y) {
                    break 'flight;
                }
            }
        }
        self.rollout(&ship, frames)
    }

    /// Flies a plan for each rollout, with the bits that [`World::fly`] gives, across vector lanes
    /// where the processor has them. The plans lie one after another.
    pub fn fly_all(&self, plans: &[f64], rollouts: &mut [Rollout]) {
        let size = plans.len().checked_div(rollouts.len()).unwrap_or(0);
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        if super::lanes::fly(self, plans, size, rollouts) {
            return;
        }
        for (index, rollout) in rollouts.iter_mut().enumerate() {
            *rollout = self.fly(&plans[index * size..][..size]);
        }
    }

    /// The y of each vertex of the ground, in pixels.
    pub fn heights(&self) -> impl Iterator<Item = f32> {
        (0..VERTICES as u32).map(|index| self.landscape.segment(index)[0])
    }
}

/// Refuses values that are outside the ranges of [`PARAMS`].
pub(super) fn check(values: &[f64; 13]) -> Result<()> {
    for (value, Param { name, kind, .. }) in values.iter().zip(PARAMS) {
        let fits = match *kind {
            ParamKind::Int(low, high) => {
                (low..=high).contains(&(*value as i64)) && *value as i64 as f64 == *value
            }
            ParamKind::Real(low, high) => (low..=high).contains(value),
            _ => false,
        };
        if !fits {
            fail!(BadValue, "`{name}` cannot be {value:?}; it is {kind}");
        }
    }
    Ok(())
}
