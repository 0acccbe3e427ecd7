//! The numbers that a fit turns, as coordinates of a search.

use super::hitbox::Hitbox;
use super::trials::Evidence;
use crate::evolve::cmaes::Dimension;
use crate::games::custom::{Description, Key, TILE};
use crate::ground::ParamKind;

/// How a key's value follows its coordinate.
enum KnobScale {
    /// By ratios, down to about this value, and from there to 0 by differences.
    Ratio(f64),
    /// In proportion, with this much for a step of 1.
    Linear(f64),
    /// In whole frames.
    Frames,
}

/// A key's scale, and the most that is worth trying.
fn scale(key: Key) -> (KnobScale, f64) {
    use Key::*;
    use KnobScale::*;
    match key {
        RunAcceleration | RunBraking | RunTurning | RunOverspeed | AirAcceleration | AirBraking
        | AirTurning | AirOverspeed | WallSlideBraking => (Ratio(3.0), 5000.0),
        RunDrag | RunBrakeDrag | AirDrag | AirBrakeDrag | JumpFallDrag => (Ratio(0.5), 200.0),
        RunStopSpeed | JumpBoost | JumpCutSpeed | WallSlideSpeed | GlideSpeed | DashEndSpeed => {
            (Ratio(1.0), 150.0)
        }
        JumpRunBonus => (Ratio(0.2), 10.0),
        JumpCut | JumpApexBand | DashFade | DashEndRise => (Linear(0.5), 1.0),
        RunDiagonal | DashDiagonal => (Linear(0.2), 1.0),
        WallJumpReach => (Ratio(1.0), 256.0),
        JumpHoldTime | JumpCoyoteTime | JumpBufferTime | WallJumpLockTime | DashTime
        | DashPause | DashCooldown => (Frames, 1.0),
        _ => (Ratio(0.0), 300.0),
    }
}

/// The keys that one search turns. [`Key::Body`] stands for the body's height.
#[derive(Clone, Copy)]
pub(super) struct Knobs<'a> {
    pub keys: &'a [Key],
    pub hitbox: &'a Hitbox,
    pub evidence: Evidence,
}

impl Knobs<'_> {
    fn range(&self, key: Key) -> (f64, f64) {
        let pixels = |units: i32| f64::from(units) * self.hitbox.tile_px / f64::from(TILE);
        match key.param().kind {
            _ if key == Key::WallJumpReach => (0.0, pixels(TILE / 2)),
            ParamKind::Real(low, high) if key == Key::JumpFallSpeed => {
                (low, high.min(self.evidence.fastest_fall * 1.02))
            }
            ParamKind::Real(low, high) => (low, high.min(scale(key).1)),
            _ => (pixels(TILE / 8), pixels(self.hitbox.tallest)),
        }
    }

    /// The coordinate of one key, which starts at its value in `game`.
    pub fn dimension(&self, index: usize, game: &Description, spread: f64) -> Dimension {
        let (key, rate) = (self.keys[index], game.get(Key::FrameRate));
        let (low, high) = self.range(key);
        let value = if key == Key::Body {
            game.body_px()[1]
        } else {
            game.value(key)
        };
        let values = [value.max(low).min(high), low, high.max(low)];
        let ([start, low, high], spread) = match scale(key).0 {
            // With no floor it is a speed, a length or a time, and known better than the rest.
            KnobScale::Ratio(0.0) => (values.map(libm::log), spread / 2.0),
            KnobScale::Ratio(floor) => (values.map(|value| libm::log(value + floor)), spread),
            KnobScale::Linear(step) => (values.map(|value| value / step), spread),
            KnobScale::Frames => {
                let [start, low, high] = values.map(|seconds| seconds * rate);
                let spread = (spread * rate / 10.0).max(0.4);
                return Dimension::new(start, spread).within(low, high).whole();
            }
        };
        Dimension::new(start, spread).within(low, high)
    }

    /// Gives `game` the values at a point.
    pub fn turn(&self, game: &mut Description, point: &[f64]) {
        for (&key, &at) in self.keys.iter().zip(point) {
            let value = match scale(key).0 {
                KnobScale::Ratio(floor) => libm::exp(at) - floor,
                KnobScale::Linear(step) => at * step,
                KnobScale::Frames => at / game.get(Key::FrameRate),
            };
            match key {
                Key::Body => game.set_body([game.body_px()[0], value]),
                _ => game.set(key, value),
            }
        }
    }
}
