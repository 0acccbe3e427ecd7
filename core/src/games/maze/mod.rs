//! A first-person maze, after Michael Cook's ANGELINA 5: find the exit, among things that behave.
//!
//! These rules are part of the pack format: a stored proof must replay in every later release.

mod behaviours;
mod scene;
mod world;

use bytemuck::{Pod, Zeroable};

use crate::design::overhead::{check_cast, tile};
use crate::fail;
use crate::ground::{About, Design, Grid, Result};
use crate::play::{
    Body, Button, Buttons, Game, GameInfo, Role, Scene, Status, Tiles, View, check_level,
};

pub(crate) use behaviours::{Act, Behaviour, Behaviours, COLOURS, GLYPHS, KINDS, PLAYER};
pub(crate) use world::{QUARTER_TURN, State, TILE_FRAMES, World};
use world::{RADIUS, TILE};

pub(crate) const FORWARD: Buttons = 1;
pub(crate) const BACK: Buttons = 2;
pub(crate) const LEFT: Buttons = 4;
pub(crate) const RIGHT: Buttons = 8;

/// The units of [`Body`] in a pixel.
const PIXEL: i32 = 16;
const STATE_WORDS: usize = size_of::<State>() / size_of::<u64>();

#[rustfmt::skip]
pub(crate) const INFO: GameInfo = GameInfo {
    about: About {
        id: "maze",
        revision: 1,
        help: "Find the exit of a maze, in the first person, among things to collect and to fear.",
    },
    buttons: &[
        Button { letter: b'F', name: "forward" },
        Button { letter: b'B', name: "back" },
        Button { letter: b'L', name: "left" },
        Button { letter: b'R', name: "right" },
    ],
    holds: &[
        0, FORWARD, BACK, LEFT, RIGHT, FORWARD | LEFT, FORWARD | RIGHT, BACK | LEFT, BACK | RIGHT,
    ],
    fields: &[],
    tiles: &[
        tile(b'.', "floor", Role::Empty),
        tile(b'#', "wall", Role::Solid),
        tile(b'*', "scenery", Role::Solid),
        tile(b'S', "start", Role::Start),
        tile(b'X', "exit", Role::Exit),
        tile(GLYPHS[0], COLOURS[0], Role::Entity),
        tile(GLYPHS[1], COLOURS[1], Role::Entity),
        tile(GLYPHS[2], COLOURS[2], Role::Entity),
        tile(GLYPHS[3], COLOURS[3], Role::Entity),
    ],
    entities: &[],
    rooms: &[],
    state_words: STATE_WORDS,
    key_words: STATE_WORDS,
    tile_units: TILE,
    pixel_units: PIXEL,
    frame_rate: 30,
    view: View::FirstPerson,
    touch_to_win: false,
    discrete: false,
    wait_frames: 0,
};

/// The maze as a [`Game`]. Its level is the grids `rows` and `zones`, and the table `behaviours`.
pub(crate) struct Maze;

/// The start of a loaded level. Its tiles and then its zones follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LevelHeader {
    width: u32,
    height: u32,
    behaviours: Behaviours,
}

/// A loaded level, and the zone of each of its tiles.
fn loaded(level: &[u64]) -> (World<'_>, &[u8]) {
    let (head, rest) = bytemuck::cast_slice::<_, u8>(level).split_at(size_of::<LevelHeader>());
    let head: &LevelHeader = bytemuck::from_bytes(head);
    let area = (head.width * head.height) as usize;
    let world = World {
        grid: Grid::new(head.width as usize, &rest[..area]),
        behaviours: &head.behaviours,
    };
    (world, &rest[area..2 * area])
}

fn view(state: &[u64]) -> &State {
    &bytemuck::cast_slice(&state[..STATE_WORDS])[0]
}

fn view_mut(state: &mut [u64]) -> &mut State {
    &mut bytemuck::cast_slice_mut(&mut state[..STATE_WORDS])[0]
}

impl Game for Maze {
    fn info(&self) -> &GameInfo {
        &INFO
    }

    fn level_words(&self, width: usize, height: usize) -> usize {
        (size_of::<LevelHeader>() + 2 * width * height).div_ceil(size_of::<u64>())
    }

    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()> {
        let grid = design.grid("rows")?;
        check_level(grid, &INFO, Tiles::Whole)?;
        check_cast(grid, &INFO)?;
        let behaviours = design.get("behaviours");
        let head = LevelHeader {
            width: grid.width() as u32,
            height: grid.height() as u32,
            behaviours: behaviours.map_or(Ok(Behaviours::zeroed()), Behaviours::read)?,
        };
        let (start, rest) = bytemuck::cast_slice_mut(level).split_at_mut(size_of::<LevelHeader>());
        start.copy_from_slice(bytemuck::bytes_of(&head));
        let (tiles, zones) = rest.split_at_mut(grid.tiles().len());
        tiles.copy_from_slice(grid.tiles());
        zones.fill(b'0');
        if let Ok(drawn) = design.grid("zones") {
            let is_alike = (drawn.width(), drawn.height()) == (grid.width(), grid.height());
            if !is_alike || !drawn.tiles().iter().all(u8::is_ascii_digit) {
                fail!(BadPart, "`zones` must have a digit for each tile of `rows`");
            }
            zones[..tiles.len()].copy_from_slice(drawn.tiles());
        }
        Ok(())
    }

    fn start(&self, level: &[u64], state: &mut [u64]) {
        *view_mut(state) = loaded(level).0.start();
    }

    fn step(&self, level: &[u64], state: &mut [u64], buttons: Buttons) -> Status {
        loaded(level).0.step(view_mut(state), buttons)
    }

    fn body(&self, _level: &[u64], state: &[u64]) -> Body {
        let state = view(state);
        Body {
            x: state.x - RADIUS,
            y: state.y - RADIUS,
            width: 2 * RADIUS,
            height: 2 * RADIUS,
        }
    }

    fn pack(&self, state: &[u64], key: &mut [u64]) {
        key[..STATE_WORDS].copy_from_slice(&state[..STATE_WORDS]);
    }

    fn unpack(&self, key: &[u64], state: &mut [u64]) {
        self.pack(key, state);
    }

    fn coarse_key(&self, state: &[u64], grain: u32) -> u64 {
        let state = view(state);
        let [x, y] = [state.x, state.y].map(|at| ((at / PIXEL) >> grain.min(31)) as u64);
        x << 32 | y << 8 | u64::from(state.heading)
    }

    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        let (world, zones) = loaded(level);
        scene::describe(&world, zones, view(state), scene);
    }
}
