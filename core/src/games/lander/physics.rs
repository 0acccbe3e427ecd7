//! One frame of flight. Every path through the lander calls these functions.

use bytemuck::{Pod, Zeroable};

use super::landscape::WIDTH;
use super::real::Real;

pub(super) const FRAME_RATE: f32 = 30.0;
/// In pixels.
pub(super) const RADIUS: f32 = 8.0;
/// The acceleration of one unit of gravity, 1 px/s², in px/frame².
pub(super) const GRAVITY_GAIN: f32 = 1.0 / (FRAME_RATE * FRAME_RATE);
/// And of one unit of thrust, 3 px/s².
pub(super) const THRUST_GAIN: f32 = 3.0 * GRAVITY_GAIN;
/// Added to each speed in each frame, so that a loss factor never takes one down to the subnormal
/// numbers, which are slow and which some engines flush to zero.
const TRICKLE: f32 = 1e-12;

/// Lengths are pixels with y down, times are frames, and angles are turns clockwise from upright.
#[derive(Clone, Copy)]
pub(super) struct Ship<R = f32> {
    pub x: R,
    pub y: R,
    pub vx: R,
    pub vy: R,
    /// From -0.5 to 0.5.
    pub angle: R,
    pub spin: R,
    pub fuel_used: R,
    /// The thrust of the last frame.
    pub burn: R,
}

/// It drifts at 30 px/s, so that even a pad straight below takes steering.
pub(super) const START: Ship = Ship {
    x: 300.0,
    y: 120.0,
    vx: 1.0,
    vy: 0.0,
    angle: 0.0,
    spin: 0.0,
    fuel_used: 0.0,
    burn: 0.0,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Forces {
    /// In px/frame².
    pub gravity: f32,
    /// What each speed is multiplied by in each frame.
    pub loss: f32,
    pub fuel: f32,
    /// 1 if a turn is an impulse that adds to the spin, and 0 if it sets the spin.
    pub inertia: f32,
}

/// The sine of an angle from -0.25 to 0.25 turns, to within 10⁻⁶.
#[inline(always)]
fn quarter_sine<R: Real>(turns: R) -> R {
    let square = turns * turns;
    let sum = square * R::from(-70.993_43) + R::from(81.340_77);
    let sum = square * sum + R::from(-41.337_14);
    turns * (square * sum + R::from(6.283_164))
}

/// The sine and cosine of an angle from -0.5 to 0.5 turns.
#[inline(always)]
pub(super) fn sin_cos<R: Real>(turns: R) -> (R, R) {
    let size = turns.magnitude();
    let sine = quarter_sine(size.least(R::from(0.5) - size).with_sign_of(turns));
    (sine, quarter_sine(R::from(0.25) - size))
}

impl<R: Real> Ship<R> {
    /// The first half of a frame.
    #[inline(always)]
    pub fn turn(&mut self, forces: &Forces, turn: R) {
        self.spin =
            (self.spin * forces.inertia.into() + (turn + TRICKLE.into())) * forces.loss.into();
        let angle = self.angle + self.spin;
        self.angle = angle - angle.nearest_whole();
    }

    /// The second half, given the sine and cosine of the new angle.
    #[inline(always)]
    pub fn travel(&mut self, forces: &Forces, thrust: R, (sine, cosine): (R, R)) {
        self.burn = thrust.least((R::from(forces.fuel) - self.fuel_used).greatest(0.0.into()));
        self.fuel_used = self.fuel_used + self.burn;
        let (push, loss) = (self.burn * THRUST_GAIN.into(), R::from(forces.loss));
        self.vx = (self.vx + (push * sine + TRICKLE.into())) * loss;
        self.vy = (self.vy + (R::from(forces.gravity + TRICKLE) - push * cosine)) * loss;
        self.x = self.x + self.vx;
        self.y = self.y + self.vy;
    }
}

impl<R> Ship<R> {
    #[inline(always)]
    pub fn from_fields([x, y, vx, vy, angle, spin, fuel_used, burn]: [R; 8]) -> Self {
        Self {
            x,
            y,
            vx,
            vy,
            angle,
            spin,
            fuel_used,
            burn,
        }
    }

    #[inline(always)]
    pub fn fields(self) -> [R; 8] {
        [
            self.x,
            self.y,
            self.vx,
            self.vy,
            self.angle,
            self.spin,
            self.fuel_used,
            self.burn,
        ]
    }
}

impl Ship {
    /// A whole frame. `thrust` is within its limit already.
    #[inline(always)]
    pub fn advance(&mut self, forces: &Forces, thrust: f32, turn: f32) {
        self.turn(forces, turn);
        self.travel(forces, thrust, sin_cos(self.angle));
    }

    /// In px/s.
    pub fn speed(&self) -> f32 {
        libm::sqrtf(self.vx * self.vx + self.vy * self.vy) * FRAME_RATE
    }
}

#[inline(always)]
fn is_over_ground(x: f32) -> bool {
    (x - WIDTH / 2.0).abs() <= WIDTH / 2.0
}

/// Whether a ship at `x`, `y` touches ground at that y. Beyond the sides there is none.
#[inline(always)]
pub(super) fn touches(x: f32, y: f32, ground: f32) -> bool {
    is_over_ground(x) & (y + RADIUS >= ground)
}

/// Whether a ship at `x`, `y` has left the picture.
#[inline(always)]
pub(super) fn strays(x: f32, y: f32) -> bool {
    !is_over_ground(x) | (y < 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_polynomials_are_within_two_millionths_of_the_sine_and_cosine() {
        for step in -500..=500 {
            let turns = step as f32 / 1000.0;
            let (sine, cosine) = sin_cos(turns);
            let exact = (f64::from(turns) * core::f64::consts::TAU).sin_cos();
            assert!(
                (f64::from(sine) - exact.0).abs() < 2e-6
                    && (f64::from(cosine) - exact.1).abs() < 2e-6
            );
        }
    }

    #[test]
    fn thrust_stops_when_the_fuel_runs_out_and_no_speed_goes_subnormal() {
        let forces = Forces {
            gravity: 0.0,
            loss: 0.01,
            fuel: 50.0,
            inertia: 1.0,
        };
        let mut ship = START;
        for frame in 0..400 {
            ship.advance(&forces, 20.0, 0.0);
            assert_eq!(ship.burn, [20.0, 20.0, 10.0, 0.0][frame.min(3)]);
            assert!(
                [ship.vx, ship.vy, ship.spin]
                    .iter()
                    .all(|speed| speed.is_normal())
            );
        }
    }
}
