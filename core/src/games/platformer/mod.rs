//! The platformer of Michael Cook's *A Puzzling Present*, in whole numbers.
//!
//! These rules are part of the pack format: a stored proof must replay in every later release.

mod fields;
mod lanes;
mod level;
mod physics;
mod scene;
pub(crate) mod sweep;

use bytemuck::{Pod, Zeroable};

use crate::ground::{About, Budget, Design, Result};
use crate::play::{
    Body, Button, Buttons, Game, GameInfo, Held, Role, Scene, Span, Status, Sweep, TileKind,
    Verdict, View, Watcher, Wave, WaveContext,
};
pub(super) use level::Level;
#[cfg(feature = "metroidvania")]
pub(super) use scene::{camera, rect, terrain};

/// Units in a pixel. With 30 frames a second, it makes every constant a whole number.
pub(crate) const PIXEL: i32 = 18;
pub(crate) const TILE: i32 = 16 * PIXEL;
/// The side of a spike, which sits at its tile's top left.
pub(crate) const SPIKE: i32 = 14 * PIXEL;
/// No legal speed is greater, in units a frame.
const MAX_SPEED: i32 = 2047;
/// No legal player is larger, so one never overlaps more than four tiles in a line.
const MAX_SIZE: i32 = 3 * TILE;

pub(super) const LEFT: Buttons = 1;
pub(super) const RIGHT: Buttons = 2;
const JUMP: Buttons = 4;

/// Lengths are units, times are frames, and flags are 0 or 1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct State {
    pub x: i32,
    pub y: i32,
    /// Sideways speed besides running.
    vx: i16,
    pub vy: i16,
    pub on_floor: u8,
    // The step changes nothing below.
    solid_tiles: u8,
    deadly_spikes: u8,
    /// Whether a player inside a wall counts as on the floor, and can jump up through it.
    wall_grip: u8,
    gravity_x: i16,
    pub gravity_y: i16,
    pub run_speed: i16,
    pub jump_speed: i16,
    max_speed_x: i16,
    pub max_speed_y: i16,
    /// Slows `vx` while there is no sideways gravity.
    drag_x: i16,
    drag_y: i16,
    pub width: i16,
    pub height: i16,
    /// In hundredths.
    elasticity: i16,
    // The rules read none of these three; mining has to find that out.
    mass: i16,
    opacity: i16,
    score: i16,
    air_control: u8,
    air_jump: u8,
    unused: [u8; 2],
}

pub(crate) const START: State = State {
    x: 0,
    y: 0,
    vx: 0,
    vy: 0,
    on_floor: 0,
    solid_tiles: 1,
    deadly_spikes: 1,
    wall_grip: 1,
    gravity_x: 0,
    gravity_y: 10,
    run_speed: 60,
    jump_speed: 120,
    max_speed_x: 300,
    max_speed_y: 300,
    drag_x: 15,
    drag_y: 0,
    width: 12 * PIXEL as i16,
    height: 14 * PIXEL as i16,
    elasticity: 0,
    mass: 1,
    opacity: 100,
    score: 0,
    air_control: 1,
    air_jump: 0,
    unused: [0; 2],
};

pub(super) const STATE_WORDS: usize = size_of::<State>() / size_of::<u64>();

impl State {
    #[inline(always)]
    fn of(words: &[u64]) -> &Self {
        bytemuck::from_bytes(bytemuck::cast_slice(&words[..STATE_WORDS]))
    }

    #[inline(always)]
    fn of_mut(words: &mut [u64]) -> &mut Self {
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut words[..STATE_WORDS]))
    }
}

pub(super) const fn tile(
    glyph: u8,
    aliases: &'static str,
    name: &'static str,
    role: Role,
) -> TileKind {
    TileKind {
        glyph,
        aliases,
        name,
        role,
    }
}

const fn button(letter: u8, name: &'static str) -> Button {
    Button { letter, name }
}

pub(super) const INFO: GameInfo = GameInfo {
    about: About {
        id: "platformer",
        revision: 1,
        help: "Run, jump, keep off the spikes and reach the exit, as in A Puzzling Present.",
    },
    buttons: &[
        button(b'L', "left"),
        button(b'R', "right"),
        button(b'J', "jump"),
    ],
    holds: &[RIGHT, LEFT, 0, RIGHT | JUMP, LEFT | JUMP, JUMP],
    fields: fields::FIELDS,
    tiles: &[
        tile(b'.', "0", "empty", Role::Empty),
        tile(b'#', "1", "solid", Role::Solid),
        tile(b'^', "V", "spike", Role::Hazard),
        tile(b'S', "", "start", Role::Start),
        tile(b'X', "", "exit", Role::Exit),
    ],
    entities: &[],
    rooms: &[],
    state_words: STATE_WORDS,
    key_words: 1,
    tile_units: TILE,
    pixel_units: PIXEL,
    frame_rate: 30,
    view: View::Side,
    touch_to_win: true,
    discrete: true,
    wait_frames: 0,
};

/// The built-in platformer.
#[derive(Clone, Copy, Debug)]
pub struct Platformer;

pub(super) struct Unwatched;

impl Watcher for Unwatched {
    fn frame(&mut self, _: u32, _: Span) {}
}

/// A key holds x and y in 17 bits each, vx and vy in 12 each, and the floor flag.
#[inline(always)]
fn key(x: u32, y: u32, vx: u32, vy: u32, on_floor: u8) -> u64 {
    let [x, y, vx, vy] = [x, y, vx, vy].map(u64::from);
    x | y << 17 | vx << 34 | vy << 46 | u64::from(on_floor) << 58
}

/// Undoes [`key`] and [`biased`].
#[inline(always)]
fn unkey(key: u64) -> (i32, i32, i16, i16, u8) {
    let bits = |shift: u32, count: u32| (key >> shift) as i32 & ((1 << count) - 1);
    let speed = |shift: u32| (bits(shift, 12) - MAX_SPEED) as i16;
    (
        bits(0, 17),
        bits(17, 17),
        speed(34),
        speed(46),
        bits(58, 1) as u8,
    )
}

#[inline(always)]
fn coarse_key(x: u32, y: u32, vx: i16, vy: i16, on_floor: u8, grain: u32) -> u64 {
    let place = |units: u32| (units / PIXEL as u32).wrapping_shr(grain);
    // Speeds merge if they would part by about that distance in two frames.
    let speed = |speed: i16| (biased(speed) / 10).wrapping_shr(grain);
    key(place(x), place(y), speed(vx), speed(vy), on_floor)
}

/// A legal speed, made positive.
#[inline(always)]
fn biased(speed: i16) -> u32 {
    u32::from(speed.wrapping_add(MAX_SPEED as i16) as u16)
}

impl Game for Platformer {
    #[inline(always)]
    fn info(&self) -> &GameInfo {
        &INFO
    }

    fn level_words(&self, width: usize, height: usize) -> usize {
        Level::words(width, height)
    }

    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()> {
        Level::load(design.grid("rows")?, |tile| tile, level)
    }

    fn start(&self, level: &[u64], state: &mut [u64]) {
        let (x, y) = Level::of(level).start;
        *State::of_mut(state) = State { x, y, ..START };
    }

    fn step(&self, level: &[u64], state: &mut [u64], buttons: Buttons) -> Status {
        if !self.is_legal(level, state) {
            return Status::Lost;
        }
        self.advance(level, state, buttons, 1).0
    }

    #[inline]
    fn advance(
        &self,
        level: &[u64],
        state: &mut [u64],
        buttons: Buttons,
        frames: u32,
    ) -> (Status, u32) {
        let held = self.hold(level, state, buttons, frames, &mut Unwatched);
        (held.status, held.frames)
    }

    #[inline(always)]
    fn hold(
        &self,
        level: &[u64],
        state: &mut [u64],
        buttons: Buttons,
        frames: u32,
        watcher: &mut impl Watcher,
    ) -> Held {
        physics::hold(level, State::of_mut(state), buttons, frames, watcher)
    }

    #[inline(always)]
    fn hold_wave(&self, wave: &mut Wave, wave_context: &mut WaveContext<'_, '_>) {
        lanes::play(wave, wave_context);
    }

    #[inline]
    fn body(&self, _: &[u64], state: &[u64]) -> Body {
        let state = State::of(state);
        Body {
            x: state.x,
            y: state.y,
            width: state.width.into(),
            height: state.height.into(),
        }
    }

    #[inline]
    fn is_legal(&self, level: &[u64], state: &[u64]) -> bool {
        let (level, s) = (Level::of(level), State::of(state));
        let within = |low: i32, high: i32, value: i16| (low..=high).contains(&i32::from(value));
        within(1, MAX_SIZE, s.width)
            && within(1, MAX_SIZE, s.height)
            && (0..=level.right - i32::from(s.width)).contains(&s.x)
            && (0..=level.bottom - i32::from(s.height)).contains(&s.y)
            && within(-MAX_SPEED, MAX_SPEED, s.vx)
            && within(-MAX_SPEED, MAX_SPEED, s.vy)
            && within(0, MAX_SPEED, s.max_speed_x)
            && within(0, MAX_SPEED, s.max_speed_y)
    }

    #[inline(always)]
    fn pack(&self, state: &[u64], out: &mut [u64]) {
        let s = State::of(state);
        out[0] = key(
            s.x as u32,
            s.y as u32,
            biased(s.vx),
            biased(s.vy),
            s.on_floor,
        );
    }

    #[inline(always)]
    fn unpack(&self, key: &[u64], state: &mut [u64]) {
        let s = State::of_mut(state);
        (s.x, s.y, s.vx, s.vy, s.on_floor) = unkey(key[0]);
    }

    #[inline(always)]
    fn coarse_key(&self, state: &[u64], grain: u32) -> u64 {
        let s = State::of(state);
        coarse_key(s.x as u32, s.y as u32, s.vx, s.vy, s.on_floor, grain)
    }

    #[inline(always)]
    fn hopeful_holds(&self, level: &[u64], state: &[u64]) -> u32 {
        let ((left, right), s) = (Level::of(level).exits, State::of(state));
        if s.vx | s.gravity_x != 0 || s.run_speed < 0 {
            return u32::MAX;
        }
        let (is_short, is_past) = (s.x + i32::from(s.width) <= left, s.x >= right);
        INFO.holds
            .iter()
            .enumerate()
            .fold(0, |hopeful, (index, hold)| {
                let nears = (!is_short || hold & RIGHT != 0) && (!is_past || hold & LEFT != 0);
                hopeful | u32::from(nears) << index
            })
    }

    fn sweep(&self, level: &[u64], sweep: &mut Sweep<'_>, budget: &mut Budget) -> Option<Verdict> {
        sweep::run(&Level::of(level), sweep, budget)
    }

    fn minds_traps(&self) -> bool {
        true
    }

    fn walls_hold(&self) -> bool {
        true
    }

    fn hint(&self, level: &[u64], state: &[u64]) -> u32 {
        let (exit, s) = (Level::of(level).exit, State::of(state));
        (exit.0.abs_diff(s.x) + exit.1.abs_diff(s.y)) / PIXEL as u32
    }

    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        scene::describe(&Level::of(level), State::of(state), scene);
    }
}
