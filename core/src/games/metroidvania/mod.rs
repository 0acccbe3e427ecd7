//! The Metroidvania: the platformer, with powerups, locked doors and enemies that shove.
//!
//! A shove only takes over the buttons. So whatever can happen among enemies can also be done
//! without them, and what is proved impossible without them is impossible.
//!
//! These rules are part of the pack format: a stored proof must replay in every later release.

mod abilities;
mod scene;
mod world;

use bytemuck::{Pod, Zeroable};

use super::platformer::{self, LEFT, PIXEL, Platformer, RIGHT, TILE, Unwatched, tile};
use crate::ground::{About, Design, Result};
use crate::play::{Body, Buttons, Game, GameInfo, Role, Scene, Status};
pub(crate) use abilities::{Abilities, Gift, MAX_KEYS, Talent};
pub(crate) use world::{MAX_ENEMIES, MAX_POWERUPS, Powerup, World, powerups};

/// The doors, each of which needs one more key than the last.
pub(crate) const DOORS: [u8; MAX_KEYS] = *b"ABC";
/// The frames in which an enemy walks to the end of its range and back.
const PATROL: i32 = 120;
/// The frames for which a shove holds a direction.
const SHOVE: i8 = 10;
/// The side of an enemy.
const ENEMY: i32 = 12 * PIXEL;

/// Whether a tile stops a player who has so many keys.
#[inline]
pub(crate) fn is_solid(tile: u8, keys: u8) -> bool {
    tile == b'#' || (DOORS[0] + keys..=DOORS[MAX_KEYS - 1]).contains(&tile)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct State {
    hero: platformer::State,
    /// The enemies that have shoved, a bit each. They never do so again.
    spent: u64,
    keys: u8,
    /// The powerups that have been taken, a bit each.
    taken: u8,
    /// The frame of the patrol.
    clock: u8,
    /// The frames left of a shove, negative if it is to the left.
    shove: i8,
    unused: [u8; 4],
}

const STATE_WORDS: usize = size_of::<State>() / size_of::<u64>();

impl State {
    #[inline(always)]
    fn of(words: &[u64]) -> &Self {
        bytemuck::from_bytes(bytemuck::cast_slice(&words[..STATE_WORDS]))
    }

    #[inline(always)]
    fn of_mut(words: &mut [u64]) -> &mut Self {
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut words[..STATE_WORDS]))
    }

    /// Whether the hero overlaps a square that sits on the floor of a row.
    fn meets(&self, left: i32, row: u16, side: i32) -> bool {
        let (hero, floor) = (&self.hero, (i32::from(row) + 1) * TILE);
        (floor - side - i32::from(hero.height) + 1..floor).contains(&hero.y)
            && (left - i32::from(hero.width) + 1..left + side).contains(&hero.x)
    }

    fn take_powerups(&mut self, world: &World<'_>) {
        for (index, powerup) in world.powerups().iter().enumerate() {
            let is_here = self.meets(i32::from(powerup.x) * TILE, powerup.y, TILE);
            if is_here && self.taken >> index & 1 == 0 {
                self.taken |= 1 << index;
                let has = self.abilities().with(powerup.gift);
                (self.hero.jump_speed, self.hero.gravity_y) = (has.jump, has.gravity);
                self.keys = has.keys;
            }
        }
    }

    fn meet_enemies(&mut self, world: &World<'_>) {
        let rows = [self.hero.y, self.hero.y + i32::from(self.hero.height) - 1];
        let [top, bottom] = rows.map(|y| world.enemies_near(y / TILE));
        let mut near = (top | bottom) & !self.spent;
        while near != 0 {
            let index = near.trailing_zeros() as usize;
            near &= near - 1;
            let enemy = world.enemies()[index];
            let left = enemy.left(self.clock, index);
            if self.meets(left, enemy.y, ENEMY) {
                self.spent |= 1 << index;
                self.shove = if self.hero.x < left { -SHOVE } else { SHOVE };
            }
        }
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            jump: self.hero.jump_speed,
            gravity: self.hero.gravity_y,
            keys: self.keys,
        }
    }
}

pub(crate) const INFO: GameInfo = GameInfo {
    about: About {
        id: "metroidvania",
        revision: 1,
        help: "Find the exit. Stand on a powerup to take it: each opens more of the world. \
               An enemy shoves you once, and then gives up.",
    },
    fields: &[],
    tiles: &[
        tile(b'.', "0", "empty", Role::Empty),
        tile(b'#', "1", "solid", Role::Solid),
        tile(b'^', "V", "spike", Role::Hazard),
        tile(b'S', "", "start", Role::Start),
        tile(b'X', "", "exit", Role::Exit),
        tile(DOORS[0], "", "door1", Role::Entity),
        tile(DOORS[1], "", "door2", Role::Entity),
        tile(DOORS[2], "", "door3", Role::Entity),
    ],
    state_words: STATE_WORDS,
    key_words: 3,
    touch_to_win: false,
    discrete: false,
    ..platformer::INFO
};

/// The built-in Metroidvania.
pub(crate) struct Metroidvania;

impl Game for Metroidvania {
    #[inline(always)]
    fn info(&self) -> &GameInfo {
        &INFO
    }

    fn level_words(&self, width: usize, height: usize) -> usize {
        World::words(width, height)
    }

    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()> {
        (0..World::PIECES).try_for_each(|piece| World::load(design, piece, level))
    }

    fn start(&self, level: &[u64], state: &mut [u64]) {
        *State::of_mut(state) = State::zeroed();
        Platformer.start(World::of(level).terrain(0), state);
    }

    #[inline]
    fn step(&self, level: &[u64], words: &mut [u64], buttons: Buttons) -> Status {
        let (world, state) = (World::of(level), State::of_mut(words));
        let buttons = match state.shove.signum() {
            0 => buttons,
            1 => RIGHT,
            _ => LEFT,
        };
        state.shove -= state.shove.signum();
        state.clock = (state.clock + 1) % PATROL as u8;
        let terrain = world.terrain(state.keys);
        let held = Platformer.hold(terrain, words, buttons, 1, &mut Unwatched);
        let state = State::of_mut(words);
        if state.hero.on_floor != 0 {
            state.take_powerups(&world);
        }
        state.meet_enemies(&world);
        held.status
    }

    fn body(&self, level: &[u64], state: &[u64]) -> Body {
        Platformer.body(level, state)
    }

    #[inline(always)]
    fn pack(&self, state: &[u64], key: &mut [u64]) {
        Platformer.pack(state, key);
        let s = State::of(state);
        let ([jump_low, jump_high], gravity) = (s.hero.jump_speed.to_le_bytes(), s.hero.gravity_y);
        let shove = s.shove as u8;
        let rest = [
            jump_low,
            jump_high,
            gravity as u8,
            s.keys,
            s.taken,
            s.clock,
            shove,
            0,
        ];
        (key[1], key[2]) = (u64::from_le_bytes(rest), s.spent);
    }

    #[inline(always)]
    fn unpack(&self, key: &[u64], state: &mut [u64]) {
        Platformer.unpack(key, state);
        let s = State::of_mut(state);
        let [jump_low, jump_high, gravity, keys, taken, clock, shove, _] = key[1].to_le_bytes();
        s.hero.jump_speed = i16::from_le_bytes([jump_low, jump_high]);
        (s.hero.gravity_y, s.keys, s.taken) = (gravity.into(), keys, taken);
        (s.clock, s.shove, s.spent) = (clock, shove as i8, key[2]);
    }

    #[inline(always)]
    fn coarse_key(&self, state: &[u64], grain: u32) -> u64 {
        let s = State::of(state);
        // The platformer's key leaves these bits clear.
        Platformer.coarse_key(state, grain)
            | u64::from(s.shove != 0) << 59
            | u64::from(s.taken) << 60
    }

    fn hint(&self, level: &[u64], state: &[u64]) -> u32 {
        let (world, s) = (World::of(level), State::of(state));
        let next = s.taken.trailing_ones() as usize;
        let left = world.powerups().len().saturating_sub(next) as u32;
        let tiles = world.distance(next, s.hero.x / TILE, s.hero.y / TILE);
        (left << 24) + u32::from(tiles) * (TILE / PIXEL) as u32
    }

    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        scene::describe(&World::of(level), State::of(state), scene);
    }
}
