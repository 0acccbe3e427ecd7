//! What changes in play.

use bytemuck::{Pod, Zeroable};

pub(crate) const LEFT: u8 = 1;
pub(crate) const RIGHT: u8 = 2;
pub(crate) const UP: u8 = 4;
pub(crate) const DOWN: u8 = 8;
pub(crate) const JUMP: u8 = 16;
pub(crate) const DASH: u8 = 32;
pub(crate) const RUN: u8 = 64;

/// Values of [`Hero::jump`]: rising with the button held, or let go.
pub(super) const HELD: u8 = 1;
pub(super) const RELEASED: u8 = 2;

/// All that the step changes and that matters. Lengths are units, times are frames, and whatever is
/// idle is 0, so that heroes who would play alike are equal.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Hero {
    /// The left side, and the feet.
    pub x: i32,
    pub y: i32,
    pub vx: i32,
    pub vy: i32,
    /// The keys taken and the doors opened, a bit each.
    pub(super) taken: u32,
    /// The moves that pickups have unlocked.
    pub(super) unlocked: u16,
    /// The frame of the platforms' and patrols' cycle.
    pub(super) clock: u16,
    /// The low flags of the cells under the feet.
    pub ground: u8,
    pub(super) jump: u8,
    pub(super) sustain: u8,
    pub(super) coyote: u8,
    pub(super) buffer: u8,
    pub(super) air_jumps: u8,
    pub(super) wall_lock: u8,
    pub(super) climbing: u8,
    pub(super) dashes: u8,
    pub dash_time: u8,
    pub(super) dash_cooldown: u8,
    /// The buttons that point the way of this dash, or of the next if none is held.
    pub(super) aim: u8,
    /// The jump and dash buttons of the last frame.
    pub(super) last: u8,
    /// The buttons that have yet to act, the newest first.
    pub(super) delayed: [u8; 2],
    unused: u8,
}

/// What only a mechanic changes. Speeds are hundredths of a tile a second, and lengths hundredths
/// of a tile.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct HeroSettings {
    pub run_speed: i16,
    pub sprint_speed: i16,
    pub jump_height: i16,
    pub fall_speed: i16,
    pub air_jumps: i16,
    pub air_jump_height: i16,
    pub wall_slide_speed: i16,
    pub wall_jump_height: i16,
    pub wall_jump_push: i16,
    pub dash_distance: i16,
    pub dashes: i16,
    pub glide_speed: i16,
    pub climb_speed: i16,
    pub spring_height: i16,
    pub conveyor_speed: i16,
    // These multiply what the description says, out of `WHOLE`.
    pub grip: i16,
    pub air_control: i16,
    pub gravity: i16,
    pub width: i16,
    pub height: i16,
}

impl HeroSettings {
    pub const WHOLE: i16 = 256;

    #[inline(always)]
    pub fn times(value: i32, setting: i16) -> i32 {
        ((i64::from(value) * i64::from(setting)) >> 8) as i32
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct State {
    pub hero: Hero,
    pub(super) settings: HeroSettings,
    /// The coins taken, a bit each. They are only drawn, so a search leaves them alone.
    pub(super) coins: [u32; 4],
}

pub(super) const STATE_WORDS: usize = size_of::<State>() / size_of::<u64>();
pub(super) const KEY_WORDS: usize = size_of::<Hero>() / size_of::<u64>();

impl State {
    #[inline(always)]
    pub(super) fn of(words: &[u64]) -> &Self {
        bytemuck::from_bytes(bytemuck::cast_slice(&words[..STATE_WORDS]))
    }

    #[inline(always)]
    pub(super) fn of_mut(words: &mut [u64]) -> &mut Self {
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut words[..STATE_WORDS]))
    }

    pub(super) fn has_coin(&self, number: u8) -> bool {
        let word = self.coins.get(usize::from(number / 32));
        word.is_some_and(|word| word >> (number % 32) & 1 != 0)
    }

    pub(super) fn take_coin(&mut self, number: u8) {
        if let Some(word) = self.coins.get_mut(usize::from(number / 32)) {
            *word |= 1 << (number % 32);
        }
    }
}
