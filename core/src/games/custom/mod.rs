//! The game that its user describes: a platformer, or a game seen from above, whose moves, tiles
//! and numbers are parameters.
//!
//! A [`Description`] holds them in a designer's units, and [`Controller`] in whole numbers for one frame.
//! These rules are part of the pack format: a stored proof must replay in every later release.

mod arc;
mod contact;
mod controls;
mod description;
mod fields;
mod frame;
mod info;
mod keys;
mod legend;
mod level;
mod load;
mod motion;
mod rules;
mod scene;
mod state;

use crate::ground::{Arena, Design, Param, Params, Result, mix};
use crate::play::Edge;
use crate::play::{Body, Buttons, Field, Game, GameInfo, Held, Scene, Status, Watcher};
pub(crate) use description::Description;
pub(crate) use keys::{Key, Move};
pub(crate) use legend::Kind;
pub(crate) use level::{DOOR, FLOOR, LADDER, Level, SERVED, SLOPE, SOLID, UnitRect};
pub(crate) use load::load;
pub(crate) use rules::Controller;
use state::KEY_WORDS;
pub(crate) use state::{DASH, DOWN, JUMP, LEFT, RIGHT, RUN, State, UP};

/// Units in a tile, whatever its size in pixels.
pub(crate) const TILE: i32 = 1 << 16;
/// The whole of a share.
const ONE: i32 = 1 << 16;
/// The units of a [`Body`] in a pixel.
const PIXEL: i32 = 256;
/// No speed is greater, in units a frame, and no side of the hero is longer.
const MAX_SPEED: i32 = 4 * TILE;
const MAX_BODY: i32 = 4 * TILE;

/// A share of a value, to the nearest unit.
#[inline(always)]
fn share(value: i32, share: i32) -> i32 {
    ((i64::from(value) * i64::from(share) + i64::from(ONE / 2)) >> ONE.ilog2()) as i32
}

pub(crate) struct Custom<'m> {
    info: GameInfo,
    /// The description, as settings.
    text: &'m str,
    /// `None` has every default.
    described: Option<&'m (Description, Controller)>,
}

/// What the registry lists, and what builds the others.
pub(crate) static CUSTOM: Custom<'static> = Custom {
    info: info::DEFAULT_INFO,
    text: "",
    described: None,
};

impl Game for Custom<'_> {
    #[inline(always)]
    fn info(&self) -> &GameInfo {
        &self.info
    }

    fn params(&self) -> &'static [Param] {
        &keys::PARAMS
    }

    fn describe<'m>(
        &self,
        params: &Params<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Option<&'m dyn Game>> {
        Ok(info::build(Description::read(params)?, arena)?.map(|game| game as &dyn Game))
    }

    fn rules(&self) -> &str {
        self.text
    }

    fn margin(&self) -> f64 {
        self.described
            .map_or(0.0, |(game, _)| game.get(Key::Margin))
    }

    fn edges(&self) -> [Edge; 4] {
        (self.described).map_or([Edge::Solid; 4], |(game, _)| game.edges())
    }

    /// A hero can go round a wall by an open edge, and win at an edge with no exit tile.
    fn walls_hold(&self) -> bool {
        let is_closed = |edge: &Edge| matches!(edge, Edge::Solid | Edge::Deadly);
        (self.described).is_none_or(|(game, _)| game.edges().iter().all(is_closed))
    }

    fn level_words(&self, width: usize, height: usize) -> usize {
        Level::words(width, height)
    }

    fn load(&self, design: &Design<'_>, level: &mut [u64]) -> Result<()> {
        match self.described {
            Some((game, rules)) => load((game, rules), design.grid("rows")?, level),
            None => {
                let game = Description::read(&Params::default())?;
                load(
                    (&game, &Controller::of(&game)?),
                    design.grid("rows")?,
                    level,
                )
            }
        }
    }

    fn set_strength(&self, level: &mut [u64], strength: f64) {
        // Building the game has shown that its numbers hold across its margin.
        if let Some(Ok(rules)) = self
            .described
            .map(|(game, _)| Controller::of(&game.with_strength(strength)))
        {
            Level::header_of(level).rules = rules;
        }
    }

    fn start(&self, level: &[u64], state: &mut [u64]) {
        *State::of_mut(state) = Level::of(level).start();
    }

    fn step(&self, level: &[u64], state: &mut [u64], buttons: Buttons) -> Status {
        let (level, state) = (Level::of(level), State::of_mut(state));
        let status = level.play(state, buttons as u8);
        if level.head.coins != 0 && status != Status::Lost {
            level.take_coins(state);
        }
        status
    }

    fn advance(
        &self,
        level: &[u64],
        state: &mut [u64],
        buttons: Buttons,
        frames: u32,
    ) -> (Status, u32) {
        let (level, state) = (Level::of(level), State::of_mut(state));
        let mut steps = (1..=frames).map(|frame| (level.play(state, buttons as u8), frame));
        (steps.find(|(status, _)| *status != Status::Playing)).unwrap_or((Status::Playing, frames))
    }

    #[inline]
    fn hold(
        &self,
        words: &[u64],
        state: &mut [u64],
        buttons: Buttons,
        frames: u32,
        watcher: &mut impl Watcher,
    ) -> Held {
        let (level, state) = (Level::of(words), State::of_mut(state));
        let mut held = Held {
            status: Status::Playing,
            frames: 0,
            heeded: level.heeded(buttons as u8).into(),
            ignored: 0,
        };
        while held.frames < frames && held.status == Status::Playing {
            held.status = level.play(state, buttons as u8);
            held.frames += 1;
            if held.status != Status::Lost {
                let body = level.body(state);
                let (width, height) = (body.right - body.left, body.bottom - body.top);
                let (x, y) = (body.left, body.top);
                watcher.frame(
                    held.frames,
                    Body {
                        x,
                        y,
                        width,
                        height,
                    }
                    .span(TILE),
                );
            }
        }
        held
    }

    #[inline]
    fn body(&self, level: &[u64], state: &[u64]) -> Body {
        let body = Level::of(level).body(State::of(state));
        let [x, y, right, bottom] = [body.left, body.top, body.right, body.bottom]
            .map(|side| share(side, self.info.tile_units));
        Body {
            x,
            y,
            width: right - x,
            height: bottom - y,
        }
    }

    #[inline]
    fn is_legal(&self, level: &[u64], state: &[u64]) -> bool {
        Level::of(level).is_legal(State::of(state))
    }

    #[inline(always)]
    fn pack(&self, state: &[u64], key: &mut [u64]) {
        key[..KEY_WORDS].copy_from_slice(&state[..KEY_WORDS]);
    }

    #[inline(always)]
    fn unpack(&self, key: &[u64], state: &mut [u64]) {
        state[..KEY_WORDS].copy_from_slice(&key[..KEY_WORDS]);
        State::of_mut(state).coins = [0; 4];
    }

    #[inline]
    fn coarse_key(&self, state: &[u64], grain: u32) -> u64 {
        let hero = &State::of(state).hero;
        let cell =
            (TILE as u32 * PIXEL as u32 / self.info.tile_units as u32).ilog2() + grain.min(8);
        // Speeds merge if they would part by about that distance in a twentieth of a second.
        let pace = cell.saturating_sub((self.info.frame_rate / 15).max(1).ilog2());
        let near = |value: i32, bits: u32| {
            u64::from((value.saturating_add(1 << bits >> 1) >> bits) as u16)
        };
        let motion = near(hero.x, cell)
            | near(hero.y, cell) << 16
            | near(hero.vx, pace) << 32
            | near(hero.vy, pace) << 48;
        let phase = u32::from(hero.clock) * 16 / self.info.wait_frames.max(1);
        let busy = [
            hero.ground,
            hero.dash_time,
            hero.dash_cooldown,
            hero.wall_lock,
            hero.climbing,
        ];
        let busy = busy
            .iter()
            .fold(0, |bits, timer| bits << 1 | u8::from(*timer != 0));
        let moves = [
            busy,
            hero.jump,
            hero.dashes,
            hero.air_jumps,
            hero.last,
            hero.delayed[0],
            phase as u8,
            0,
        ];
        let gains = u64::from(hero.taken) << 16 | u64::from(hero.unlocked);
        mix(mix(mix(motion) ^ u64::from_le_bytes(moves)) ^ gains)
    }

    fn hint(&self, level: &[u64], state: &[u64]) -> u32 {
        /// Each key, door and pickup that is left counts as so many tiles.
        const ERRAND: u32 = 20;
        let (level, hero) = (Level::of(level), &State::of(state).hero);
        let (head, tile_px) = (level.head, level.rules.tile_px);
        let gap = |[first, last]: [i32; 2], at: i32| match first <= last {
            true => share(
                (at.clamp(first * TILE, (last + 1) * TILE).abs_diff(at) >> 1) as i32,
                2 * tile_px,
            ) as u32,
            false => 0,
        };
        let errands = ((head.keys | head.doors) & !hero.taken).count_ones()
            + (head.pickups & !hero.unlocked).count_ones();
        gap(head.exits[0], hero.x) + gap(head.exits[1], hero.y) + errands * ERRAND * tile_px as u32
    }

    fn field_at(&self, offset: usize) -> Option<Field> {
        let holds = |f: &&Field| (f.offset..f.offset + f.kind.bytes()).contains(&offset);
        (self.info.fields.iter().find(holds).copied()).or_else(|| fields::variable_at(offset))
    }

    fn scene(&self, level: &[u64], state: &[u64], scene: &mut dyn Scene) {
        scene::describe(Level::of(level), State::of(state), scene);
    }
}
