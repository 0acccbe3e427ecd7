//! What a problem asks of any pilot, as far as a free fall shows it.

use super::World;
use super::landscape::{VERTICES, index_of, locate};
use super::physics::{FRAME_RATE, START, THRUST_GAIN, strays, touches};

/// Under this many px a frame, a drift that is being slowed has less than a pixel to go.
const AT_REST: f32 = 1e-4;
/// A fall that takes more frames than this needs no braking.
const LONGEST_FALL: u32 = 3000;

impl World {
    fn pads(&self) -> impl Iterator<Item = u32> {
        (0..VERTICES as u32).filter(|index| self.landscape.is_pad(*index))
    }

    /// The share of the ground that is pad.
    pub(crate) fn pad_share(&self) -> f32 {
        self.pads().count() as f32 / VERTICES as f32
    }

    /// Whether no ship that never turns can land. Upright thrust leaves the drift as it is, and can
    /// only put the touchdown off. So it is enough that wherever a free fall has reached the depth
    /// of a pad, the drift alone is too fast.
    pub(crate) fn needs_steering(&self) -> bool {
        let (mut ship, is_pad) = (START, |x: f32| self.landscape.is_pad(index_of(locate(x).0)));
        while ship.vx > AT_REST && !strays(ship.x, START.y) {
            ship.advance(&self.forces, 0.0, 0.0);
            let is_down = touches(ship.x, ship.y, self.landscape.ground(ship.x));
            if is_down && is_pad(ship.x) && ship.vx * FRAME_RATE <= self.safe_speed {
                return false;
            }
        }
        ship.vx > AT_REST || !(is_pad(ship.x) || is_pad(ship.x + 1.0))
    }

    /// The seconds of thrust that take a free fall to the highest pad down to the safe speed.
    pub(crate) fn braking_seconds(&self) -> f32 {
        let heights = self.pads().map(|index| self.landscape.segment(index)[0]);
        let (mut ship, top) = (START, heights.fold(f32::MAX, f32::min));
        for _ in 0..LONGEST_FALL {
            ship.advance(&self.forces, 0.0, 0.0);
            if touches(START.x, ship.y, top) {
                break;
            }
        }
        let push = self.thrust_limit * THRUST_GAIN * FRAME_RATE * FRAME_RATE;
        (ship.vy * FRAME_RATE - self.safe_speed).max(0.0) / push.max(1e-9)
    }

    /// The seconds of thrust in a full tank.
    pub(crate) fn tank_seconds(&self) -> f32 {
        self.forces.fuel / self.thrust_limit.max(1e-9) / FRAME_RATE
    }
}
