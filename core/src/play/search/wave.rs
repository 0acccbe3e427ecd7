//! A wave: legs of several inputs, played side by side so that a game can use vector lanes.

use super::survey::Trail;
use super::{Route, state_for};
use crate::ground::{LANES, Lanes};
use crate::play::{Buttons, Course, Game, Status};

/// The legs, and what comes of each. Every array has an element a lane.
pub struct Wave {
    /// The lanes in use: the first so many.
    pub(crate) count: usize,
    /// The frames of a leg, and the grain of a coarse key.
    pub(crate) reaction_frames: u32,
    pub(crate) grain: u32,
    pub(crate) buttons: Lanes<Buttons>,
    /// Whether the mechanic is on.
    pub(crate) on: Lanes<bool>,
    /// The route up to the leg.
    pub(super) routes: Lanes<Route>,

    /// The parts of each leg's `Held`.
    pub(crate) status: Lanes<Status>,
    pub(crate) frames: Lanes<u16>,
    pub(crate) heeded: Lanes<Buttons>,
    pub(crate) ignored: Lanes<u32>,
    /// The [`chord`] of each leg.
    pub(crate) pixels: Lanes<u32>,
    pub(crate) coarse_keys: Lanes<u64>,
    /// Whether only a clock changed, by less than the coarse key shows.
    pub(super) waits: Lanes<bool>,
    /// Work that the wave took besides its frames. It must be the same on every processor.
    pub(crate) extra_work: u64,
}

/// What a wave is played on.
pub struct WaveContext<'a, 'm> {
    pub(super) course: &'a Course<'a>,
    /// A state for each position of the switch, holding the settings that go with it.
    pub(crate) states: &'a mut [u64],
    /// The lossless key of each lane's start, to be replaced by that of its end.
    pub(crate) keys: &'a mut [u64],
    pub(super) trail: Trail<'a, 'm>,
}

/// Roughly the length of a move, in the same units: an octagon's measure spares a square root.
#[inline(always)]
pub(crate) fn chord(across: u32, down: u32) -> u32 {
    across.max(down).saturating_add(across.min(down) / 8 * 3)
}

impl Wave {
    pub(super) fn new(reaction_frames: u32, grain: u32) -> Self {
        Self {
            count: 0,
            reaction_frames,
            grain,
            buttons: [0; LANES],
            on: [false; LANES],
            routes: [Route::default(); LANES],
            status: [Status::Playing; LANES],
            frames: [0; LANES],
            heeded: [0; LANES],
            ignored: [0; LANES],
            pixels: [0; LANES],
            coarse_keys: [0; LANES],
            waits: [false; LANES],
            extra_work: 0,
        }
    }

    /// Plays one lane by [`Game::hold`].
    #[inline]
    pub(crate) fn play(
        &mut self,
        lane: usize,
        game: &impl Game,
        wave_context: &mut WaveContext<'_, '_>,
    ) {
        let (info, level) = (game.info(), wave_context.course.level);
        let key = &mut wave_context.keys[lane * info.key_words..][..info.key_words];
        let state = state_for(wave_context.states, info, self.on[lane]);
        game.unpack(key, state);
        let from = game.body(level, state);
        let before = (info.wait_frames > 0).then(|| game.coarse_key(state, self.grain));
        wave_context.trail.route = self.routes[lane];
        let (buttons, frames) = (self.buttons[lane], self.reaction_frames);
        let held = game.hold(level, state, buttons, frames, &mut wave_context.trail);
        let to = game.body(level, state);
        (self.status[lane], self.frames[lane]) = (held.status, held.frames as u16);
        (self.heeded[lane], self.ignored[lane]) = (held.heeded, held.ignored);
        self.pixels[lane] =
            chord(from.x.abs_diff(to.x), from.y.abs_diff(to.y)) / info.pixel_units as u32;
        if held.status == Status::Playing {
            game.pack(state, key);
            self.coarse_keys[lane] = game.coarse_key(state, self.grain);
            self.waits[lane] = before == Some(self.coarse_keys[lane]);
        }
    }
}

impl<'a> WaveContext<'a, '_> {
    /// The loaded level.
    #[inline(always)]
    pub(crate) fn level(&self) -> &'a [u64] {
        self.course.level
    }

    /// Does for a frame of every lane what a `Watcher` does for one. `covered` has a bit for each
    /// tile that the player is on, in the square of 4 × 4 whose top left is the tile `corner`.
    #[inline(always)]
    pub(crate) fn watch(
        &mut self,
        wave: &Wave,
        frame: u32,
        corner: &Lanes<u16>,
        covered: &Lanes<u16>,
    ) {
        let mut open = self.trail.survey.open_lanes(corner, covered);
        while open != 0 {
            let lane = open.trailing_zeros() as usize;
            open &= open - 1;
            self.trail.route = wave.routes[lane];
            (self.trail).record_square(frame, corner[lane].into(), covered[lane]);
        }
    }
}
