//! From a height and a time to the gravity and take-off speed that give them, frame by frame.

use bytemuck::{Pod, Zeroable};

use super::description::Description;
use super::keys::Key;
use super::{MAX_SPEED, ONE, TILE};
use crate::fail;
use crate::ground::Result;

/// Under this many units a frame squared, rounding would change the time to the apex.
const LEAST_GRAVITY: f64 = 16.0;

/// What pulls on a hero who rises with the button held, in units and frames.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Rise {
    pub gravity: i32,
    pub apex_gravity: i32,
    /// Apex gravity applies below this speed.
    pub apex_speed: i32,
    /// The frames after the first that keep the take-off speed.
    pub sustain: i32,
}

/// A take-off, worked out for one height.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Launch {
    speed: i32,
    /// The height that this speed stands for, in hundredths of a tile.
    pub height: i32,
    /// The share of that height, out of [`ONE`], that is gained before gravity acts.
    sustained: i32,
}

impl Rise {
    pub fn of(game: &Description) -> Result<Self> {
        let rate = game.get(Key::FrameRate);
        let (height, time) = (game.get(Key::JumpHeight), game.get(Key::JumpTime));
        let sustain = libm::round(game.get(Key::JumpHoldTime) * rate);
        if time * rate < 1.5 {
            fail!(
                BadValue,
                "`jump.time_to_apex` is {time} s, which is under two frames; make it at least {:.3}",
                2.0 / rate
            );
        } else if time * rate - sustain < 1.0 {
            fail!(
                BadValue,
                "`jump.hold_time` leaves no time to slow down before the apex at {time} s; \
                 make it at most {:.3}, or raise jump.time_to_apex",
                libm::floor(time * rate - 1.0) / rate
            );
        }
        // With a take-off speed of 1, the rise ends in the middle of its last frame.
        let (apex, band) = (game.get(Key::JumpApexGravity), game.get(Key::JumpApexBand));
        let band = if apex == 1.0 { 0.0 } else { band };
        let gravity = (1.0 - band + band / apex) / (time * rate - sustain - 0.5);
        let slowed = |speed: &f64| Some(speed - gravity * if *speed < band { apex } else { 1.0 });
        let speeds = core::iter::successors(Some(1.0), slowed).take_while(|speed| *speed > 0.0);
        let speed = height * f64::from(TILE) / (sustain + speeds.sum::<f64>());
        if speed > f64::from(MAX_SPEED) {
            fail!(
                BadValue,
                "`jump.height` of {height} tiles in {time} s is impossible: the hero would rise {:.1} \
                 tiles in one frame, and the limit is {}; lower it, or raise jump.time_to_apex",
                speed / f64::from(TILE),
                MAX_SPEED / TILE
            );
        } else if speed * gravity * apex.min(1.0) < LEAST_GRAVITY {
            fail!(
                BadValue,
                "`jump.time_to_apex` of {time} s for {height} tiles leaves almost no gravity; \
                 shorten it, or raise jump.height"
            );
        }
        let whole = |share: f64| libm::round(speed * share) as i32;
        Ok(Self {
            gravity: whole(gravity),
            apex_gravity: whole(gravity * apex),
            apex_speed: whole(band),
            sustain: sustain as i32,
        })
    }

    /// How far a hero rises from this speed.
    fn height(&self, speed: i32) -> i64 {
        // The frames, and the distance, until the speed is under `floor`.
        let stretch = |speed: i64, gravity: i32, floor: i32| {
            let (gravity, floor) = (i64::from(gravity), i64::from(floor));
            let frames = if speed < floor {
                0
            } else {
                (speed - floor) / gravity + 1
            };
            let distance = frames * speed - gravity * frames * (frames - 1) / 2;
            (speed - frames * gravity, distance)
        };
        let (left, fast) = stretch(speed.into(), self.gravity, self.apex_speed.max(1));
        i64::from(speed) * i64::from(self.sustain) + fast + stretch(left, self.apex_gravity, 1).1
    }

    /// The least take-off that rises as many tiles as a key says.
    pub fn launch(&self, game: &Description, key: Key) -> Launch {
        let tiles = game.value(key);
        let wanted = libm::ceil(tiles * f64::from(TILE)) as i64;
        let (mut low, mut high) = (0, MAX_SPEED);
        while high - low > 1 {
            match low.midpoint(high) {
                speed if self.height(speed) < wanted => low = speed,
                speed => high = speed,
            }
        }
        // The first frame counts half, since it has the whole speed and gravity's average is less.
        let sustained = i64::from(high) * i64::from(2 * self.sustain + 1) / 2;
        Launch {
            speed: high,
            height: libm::round(tiles * 100.0) as i32,
            sustained: (sustained * i64::from(ONE) / wanted).min(i64::from(ONE) * 15 / 16) as i32,
        }
    }
}

impl Launch {
    /// The speed that rises so many hundredths of a tile: exactly for its own height, and nearly
    /// for one that a mechanic or a run-up gives.
    #[inline]
    pub fn speed(&self, height: i32) -> i32 {
        if height == self.height {
            return self.speed;
        }
        // Solves `linear r + (1 - linear) r² = ratio` for the ratio `r` of the speeds.
        let (one, linear) = (i64::from(ONE), i64::from(self.sustained));
        let ratio = i64::from(height.max(0)) * one / i64::from(self.height.max(1));
        let root = (linear * linear + 4 * (one - linear) * ratio).isqrt();
        (i64::from(self.speed) * (root - linear) / (2 * (one - linear))).min(MAX_SPEED.into())
            as i32
    }
}
