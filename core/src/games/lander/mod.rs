//! The lunar lander of Samuel Roberts and Simon Lucas.
//!
//! A [`World`] flies plans of macro actions, and [`Lander`] is the same physics under a player's
//! buttons. These rules are part of the pack format: a stored proof must replay in every later
//! release.

mod demands;
mod landscape;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod lanes;
mod physics;
mod real;
mod scene;
mod world;

use crate::design::tuning::Finish;
use crate::error;
use crate::ground::{About, Design, Result};
use crate::play::{Body, Button, Buttons, Game, GameInfo, Scene, Status, View};
use physics::{FRAME_RATE, RADIUS, START, Ship, strays};

pub(crate) use world::{PARAMS, Problem};
pub use world::{Steering, World};

pub(crate) const LEFT: Buttons = 1;
pub(crate) const RIGHT: Buttons = 2;
pub(crate) const THRUST: Buttons = 4;

/// The units of [`Body`] in a pixel.
const PIXEL: f32 = 16.0;
const STATE_WORDS: usize = size_of::<Ship>() / size_of::<u64>();

pub(crate) const INFO: GameInfo = GameInfo {
    about: About {
        id: "lander",
        revision: 1,
        help: "Turn and thrust to set a ship down on a pad, slowly and upright.",
    },
    buttons: &[
        Button {
            letter: b'L',
            name: "left",
        },
        Button {
            letter: b'R',
            name: "right",
        },
        Button {
            letter: b'T',
            name: "thrust",
        },
    ],
    holds: &[0, LEFT, RIGHT, THRUST, LEFT | THRUST, RIGHT | THRUST],
    fields: &[],
    tiles: &[],
    entities: &[],
    rooms: &[],
    state_words: STATE_WORDS,
    key_words: STATE_WORDS,
    tile_units: (landscape::SPACING * PIXEL) as i32,
    pixel_units: PIXEL as i32,
    frame_rate: FRAME_RATE as u32,
    view: View::Side,
    touch_to_win: false,
    discrete: false,
    wait_frames: 0,
};

/// The lander as a [`Game`]. Its level is the record `params`, and it has no time limit.
pub struct Lander;

fn ship(state: &[u64]) -> Ship {
    Ship::from_fields(bytemuck::cast_slice(&state[..STATE_WORDS])[0])
}

fn store(ship: Ship, state: &mut [u64]) {
    bytemuck::cast_slice_mut(&mut state[..STATE_WORDS])[0] = ship.fields();
}

impl Game for Lander {
    fn info(&self) -> &GameInfo {
        &INFO
    }

    fn level_words(&self, _width: usize, _height: usize) -> usize {
        World::WORDS
    }

    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()> {
        let mut values = [0.0; 13];
        for (value, param) in values.iter_mut().zip(PARAMS) {
            let stored = design
                .get("params")
                .and_then(|part| part.cell(0, param.name));
            *value = stored.ok_or_else(|| {
                error!(
                    BadPart,
                    "the lander has no tiles; it needs a record `params` with `{}`", param.name
                )
            })?;
        }
        world::check(&values)?;
        World::build(Problem::of(&values), Steering::Buttons, level);
        Ok(())
    }

    fn start(&self, _level: &[u64], state: &mut [u64]) {
        store(START, state);
    }

    fn step(&self, level: &[u64], state: &mut [u64], buttons: Buttons) -> Status {
        let (world, mut ship) = (World::of(level), ship(state));
        let turn = f32::from(buttons & RIGHT != 0) - f32::from(buttons & LEFT != 0);
        let (thrust, turn) = world.held(buttons & THRUST != 0, turn);
        ship.advance(&world.forces, thrust, turn);
        store(ship, state);
        match world.finish(&ship) {
            Finish::Won => Status::Won,
            Finish::Unfinished if !strays(ship.x, ship.y) => Status::Playing,
            _ => Status::Lost,
        }
    }

    fn body(&self, _level: &[u64], state: &[u64]) -> Body {
        let (ship, side) = (ship(state), (2.0 * RADIUS * PIXEL) as i32);
        Body {
            x: ((ship.x - RADIUS) * PIXEL) as i32,
            y: ((ship.y - RADIUS) * PIXEL) as i32,
            width: side,
            height: side,
        }
    }

    fn pack(&self, state: &[u64], key: &mut [u64]) {
        key[..STATE_WORDS].copy_from_slice(&state[..STATE_WORDS]);
    }

    fn unpack(&self, key: &[u64], state: &mut [u64]) {
        self.pack(key, state);
    }

    fn coarse_key(&self, state: &[u64], grain: u32) -> u64 {
        let Ship {
            x,
            y,
            vx,
            vy,
            angle,
            ..
        } = ship(state);
        // A speed counts as the pixels that it covers in a second, and an angle as its degrees.
        let cells = [x, y, vx * FRAME_RATE, vy * FRAME_RATE, angle * 360.0];
        let cell = |value: f32| (value as i32 >> grain.min(31)) as u64 % 4096;
        cells
            .into_iter()
            .fold(0, |key, value| key << 12 | cell(value))
    }

    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        scene::describe(World::of(level), &ship(state), scene);
    }
}
