//! An arcade game, after Michael Cook's ANGELINA 1: coloured dots, and rules for what collides.
//!
//! These rules are part of the pack format: a stored proof must replay in every later release.

mod ruleset;
mod scene;
mod words;
mod world;

use bytemuck::{Pod, Zeroable};

use crate::design::overhead::{check_cast, tile};
use crate::ground::{About, Design, Grid, Result};
use crate::play::{
    Body, Button, Buttons, Game, GameInfo, Role, Scene, Status, Tiles, View, check_level,
};

pub(crate) use ruleset::{
    CHANGE, COLOURS, Collision, Contact, GLYPHS, HIDE, KILL, KINDS, MOST_RULES, Motion, NOTHING,
    PLAYER, Ruleset, TELEPORT, WALL, next_colour,
};
pub(crate) use world::{BEAT, Book, FRAME_RATE, State, Things, World};
use world::{PIXEL, TILE};

/// The button for one of the four ways.
pub(crate) const fn button(way: u8) -> Buttons {
    1 << way
}

const STATE_WORDS: usize = size_of::<State>() / size_of::<u64>();

#[rustfmt::skip]
pub(crate) const INFO: GameInfo = GameInfo {
    about: About {
        id: "arcade",
        revision: 1,
        help: "Steer a dot among other dots, and reach a score before the time is up.",
    },
    buttons: &[
        Button { letter: b'U', name: "up" },
        Button { letter: b'R', name: "right" },
        Button { letter: b'D', name: "down" },
        Button { letter: b'L', name: "left" },
    ],
    holds: &[0, 1, 2, 4, 8, 3, 6, 12, 9, 5, 10, 7, 11, 13, 14, 15],
    fields: &[],
    tiles: &[
        tile(b'.', "floor", Role::Empty),
        tile(b'#', "wall", Role::Solid),
        tile(b'S', "start", Role::Start),
        tile(GLYPHS[0], COLOURS[0], Role::Entity),
        tile(GLYPHS[1], COLOURS[1], Role::Entity),
        tile(GLYPHS[2], COLOURS[2], Role::Entity),
    ],
    entities: &[],
    rooms: &[],
    state_words: STATE_WORDS,
    key_words: STATE_WORDS,
    tile_units: TILE,
    pixel_units: PIXEL,
    frame_rate: FRAME_RATE,
    view: View::Top,
    touch_to_win: false,
    discrete: false,
    wait_frames: 0,
};

/// The arcade game as a [`Game`]. Its level is the grid `rows`, the record `ruleset` and the table
/// `collisions`.
pub(crate) struct Arcade;

/// The start of a loaded level. Its tiles follow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LevelHeader {
    width: u16,
    height: u16,
    book: Book,
    unused: u8,
}

fn loaded(level: &[u64]) -> World<'_> {
    let (head, tiles) = bytemuck::cast_slice::<_, u8>(level).split_at(size_of::<LevelHeader>());
    let head: &LevelHeader = bytemuck::from_bytes(head);
    let (width, height) = (usize::from(head.width), usize::from(head.height));
    World {
        grid: Grid::new(width, &tiles[..width * height]),
        book: &head.book,
    }
}

fn view(state: &[u64]) -> &State {
    &bytemuck::cast_slice(&state[..STATE_WORDS])[0]
}

fn view_mut(state: &mut [u64]) -> &mut State {
    &mut bytemuck::cast_slice_mut(&mut state[..STATE_WORDS])[0]
}

impl Game for Arcade {
    fn info(&self) -> &GameInfo {
        &INFO
    }

    fn level_words(&self, width: usize, height: usize) -> usize {
        (size_of::<LevelHeader>() + width * height).div_ceil(size_of::<u64>())
    }

    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()> {
        let grid = design.grid("rows")?;
        check_cast(grid, &INFO)?;
        check_level(grid, &INFO, Tiles::Whole)?;
        let head = LevelHeader {
            width: grid.width() as u16,
            height: grid.height() as u16,
            book: Book::new(Ruleset::read(design, ["ruleset", "collisions"])?),
            unused: 0,
        };
        let (start, tiles) = bytemuck::cast_slice_mut(level).split_at_mut(size_of::<LevelHeader>());
        start.copy_from_slice(bytemuck::bytes_of(&head));
        tiles[..grid.tiles().len()].copy_from_slice(grid.tiles());
        Ok(())
    }

    fn start(&self, level: &[u64], state: &mut [u64]) {
        *view_mut(state) = loaded(level).start();
    }

    fn step(&self, level: &[u64], state: &mut [u64], buttons: Buttons) -> Status {
        loaded(level).step(view_mut(state), buttons)
    }

    fn body(&self, _level: &[u64], state: &[u64]) -> Body {
        let ((x, y), side) = (view(state).player_centre(), 2 * TILE / 3);
        Body {
            x: x - side / 2,
            y: y - side / 2,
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
        let ((x, y), score) = (view(state).player_centre(), view(state).score);
        let [x, y] = [x, y].map(|at| ((at / PIXEL) >> grain.min(31)) as u64);
        x << 48 | y << 32 | u64::from(score as u32)
    }

    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        scene::describe(&loaded(level), view(state), scene);
    }
}
