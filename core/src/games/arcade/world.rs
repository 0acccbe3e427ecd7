//! The arcade game in motion. All goes from tile to tile, and all that happens, happens on a beat.

use bytemuck::{Pod, Zeroable};

use super::{
    CHANGE, GLYPHS, HIDE, KILL, KINDS, Motion, PLAYER, Ruleset, TELEPORT, WALL, button, next_colour,
};
use crate::design::overhead::{Dice, MOST_OF_A_KIND, Mover, is_floor};
use crate::ground::Grid;
use crate::play::{Buttons, Status};

pub(crate) const FRAME_RATE: u32 = 30;
/// The frames in a beat, and those in which the player and a dot cross a tile.
pub(crate) const BEAT: u32 = 3;
const STEP: u32 = 2 * BEAT;
const STRIDE: u32 = 3 * BEAT;
/// The units in a pixel and in a tile.
pub(super) const PIXEL: i32 = 9;
pub(super) const TILE: i32 = 16 * PIXEL;
/// Two centres that are nearer than this touch.
const TOUCH: i32 = 2 * TILE / 3;
/// A teleport tries so many tiles for one that keeps the player and the dots this far apart.
const LANDINGS: u32 = 64;
const CLEARANCE: i32 = 3;

/// The seconds for which a dot is away when it changes colour, and when it hides.
const CHANGE_SECONDS: u32 = 1;
pub(super) const HIDE_SECONDS: u32 = 6;
/// Added to the way of a dot that is away, whose timer counts the strides until it may come back.
const AWAY: u8 = 4;

pub(super) fn is_away(dot: &Mover) -> bool {
    dot.way >= AWAY
}

const PARTIES: usize = WALL as usize + 1;

/// A ruleset, with the rules for each pair of parties at hand.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Book {
    pub ruleset: Ruleset,
    pairs: [[u8; PARTIES]; PARTIES],
}

impl Book {
    /// For a ruleset that has been read from parts.
    pub fn new(ruleset: Ruleset) -> Self {
        let mut pairs = [[0; PARTIES]; PARTIES];
        for (index, rule) in ruleset.rules().iter().enumerate() {
            let [first, second] = rule.parties.map(usize::from);
            pairs[first][second] |= 1 << index;
            pairs[second][first] |= 1 << index;
        }
        Self { ruleset, pairs }
    }

    #[inline]
    fn between(&self, one: u8, other: u8) -> u8 {
        self.pairs[usize::from(one)][usize::from(other)]
    }
}

/// The dots of each colour. Places that no dot has are dead from the start.
pub(crate) type Things = [[Mover; MOST_OF_A_KIND]; KINDS];

/// A party and, if it is a colour, which dot.
type Who = (u8, usize);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct State {
    pub player: Mover,
    pub things: Things,
    /// The dots that touched the player on the last beat. A rule fires only as they come together.
    pub touching: [u16; KINDS],
    /// The buttons of the last frame, and those pressed since the player last chose a way.
    held: Buttons,
    pressed: Buttons,
    /// The button with which the player is pushing at a wall.
    pushing: Buttons,
    pub frame: u32,
    dice: Dice,
    pub score: i32,
    /// The rules that have fired, a bit each.
    pub fired: u8,
    pub is_killed: u8,
    pub has_lost_points: u8,
    /// Counts the player's teleports.
    pub jumps: u8,
    counts: [u8; KINDS],
    /// How many dots are away.
    away: u8,
}

impl State {
    pub fn count(&self, kind: usize) -> usize {
        usize::from(self.counts[kind]).min(MOST_OF_A_KIND)
    }

    pub(super) fn player_centre(&self) -> (i32, i32) {
        self.player.centre(TILE, self.player.timer.into(), STEP)
    }

    pub(super) fn centre(&self, thing: &Mover) -> (i32, i32) {
        thing.centre(TILE, self.frame % STRIDE, STRIDE)
    }

    /// Takes a dot away, to come back on its tile as one of the colour `kind`. If that colour has
    /// all the dots that it can, it is gone for good.
    fn send_away(&mut self, who: Who, kind: u8, seconds: u32) {
        let is_dot = who.0 < PLAYER;
        let Some(dot) = self.mover(who).filter(|dot| is_dot && dot.is_alive != 0) else {
            return;
        };
        (dot.is_alive, dot.is_moving) = (0, 0);
        let (dot, dots) = (*dot, &mut self.things[usize::from(kind)]);
        let is_free = |other: &Mover| other.is_alive == 0 && !is_away(other);
        let own = Some(who.1).filter(|_| kind == who.0);
        if let Some(index) = own.or_else(|| dots.iter().position(is_free)) {
            dots[index] = Mover {
                way: dot.way + AWAY,
                timer: (seconds * FRAME_RATE / STRIDE) as u8,
                ..dot
            };
            let count = &mut self.counts[usize::from(kind)];
            (*count, self.away) = ((*count).max(index as u8 + 1), self.away + 1);
        }
    }

    /// Brings back each dot whose time has come, once the player is clear of it.
    fn bring_back(&mut self) {
        let (x, y) = self.player.tile();
        for dot in self
            .things
            .as_flattened_mut()
            .iter_mut()
            .filter(|dot| is_away(dot))
        {
            dot.timer = dot.timer.saturating_sub(1);
            if dot.timer == 0 && (dot.tile().0 - x).abs() + (dot.tile().1 - y).abs() >= CLEARANCE {
                (dot.is_alive, dot.way, self.away) = (1, dot.way - AWAY, self.away - 1);
            }
        }
    }

    fn mover(&mut self, (party, index): Who) -> Option<&mut Mover> {
        match party {
            PLAYER => Some(&mut self.player),
            _ => Some(&mut self.things.get_mut(usize::from(party))?[index]),
        }
    }
}

/// A level with its rules. It has a start, and no more dots than a state holds.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub grid: Grid<'a>,
    pub book: &'a Book,
}

impl World<'_> {
    #[inline]
    pub fn is_open(&self, (x, y): (i32, i32)) -> bool {
        self.grid.get(x, y).is_some_and(is_floor)
    }

    pub fn start(&self) -> State {
        let mut state = State::zeroed();
        for (letter, mut mover) in Mover::cast(self.grid) {
            if let Some(kind) = GLYPHS.iter().position(|glyph| *glyph == letter) {
                mover.way = state.dice.roll(4) as u8;
                state.things[kind][state.count(kind)] = mover;
                state.counts[kind] += 1;
            } else {
                state.player = mover;
            }
        }
        state
    }

    pub fn step(&self, state: &mut State, buttons: Buttons) -> Status {
        self.play(state, buttons, 1)
    }

    /// Plays frames with the same buttons, up to the end of a beat at most.
    #[inline]
    pub fn play(&self, state: &mut State, buttons: Buttons, frames: u32) -> Status {
        (state.pressed, state.held) = (state.pressed | buttons & !state.held, buttons);
        if state.frame.is_multiple_of(BEAT) && state.player.is_moving == 0 {
            self.steer_player(state);
        }
        if state.frame.is_multiple_of(STRIDE) {
            (0..KINDS).for_each(|kind| self.steer(state, kind));
        }
        state.frame = state.frame.saturating_add(frames);
        state.player.timer += state.player.is_moving * frames as u8;
        if !state.frame.is_multiple_of(BEAT) {
            return Status::Playing;
        }
        if u32::from(state.player.timer) >= STEP {
            let player = &mut state.player;
            player.put(player.ahead(player.way, 1));
            (player.is_moving, player.timer) = (0, 0);
        }
        if state.frame.is_multiple_of(STRIDE) {
            self.arrive(state);
            if state.away != 0 {
                state.bring_back();
            }
        }
        (0..KINDS).for_each(|kind| self.meet(state, kind));
        self.status(state)
    }

    pub fn status(&self, state: &State) -> Status {
        let Ruleset { goal, seconds, .. } = self.book.ruleset;
        match () {
            () if state.is_killed != 0 => Status::Lost,
            () if state.score >= goal.into() => Status::Won,
            () if state.frame >= u32::from(seconds) * FRAME_RATE => Status::Lost,
            () => Status::Playing,
        }
    }

    /// A tap since the last step counts before a held button. Of two ways, an open one is taken.
    fn steer_player(&self, state: &mut State) {
        let wanted = if state.pressed != 0 {
            state.pressed
        } else {
            state.held
        };
        let (player, pushing) = (state.player, state.pushing);
        (state.pressed, state.pushing) = (0, 0);
        let ways = [1, 3, 0, 2].map(|turn| (player.way + turn) % 4).into_iter();
        let mut ways = ways.filter(|way| wanted & button(*way) != 0 && player.is_alive != 0);
        if let Some(way) = ways.clone().find(|way| self.is_open(player.ahead(*way, 1))) {
            (state.player.way, state.player.is_moving) = (way, 1);
        } else if let Some(way) = ways.next() {
            state.pushing = wanted;
            if pushing & button(way) == 0 {
                self.collide(state, [(PLAYER, 0), (WALL, 0)]);
            }
        }
    }

    /// Picks the next stride of each dot of a colour.
    fn steer(&self, state: &mut State, kind: usize) {
        let motion = self.book.ruleset.motion(kind);
        if motion == Motion::Static {
            return;
        }
        for index in 0..state.count(kind) {
            let mut dot = state.things[kind][index];
            if dot.is_alive == 0 {
                continue;
            }
            let (least, more) = if motion == Motion::RandomShort {
                (1, 3)
            } else {
                (5, 8)
            };
            let is_random = matches!(motion, Motion::RandomShort | Motion::RandomLong);
            if is_random && dot.timer == 0 {
                dot.way = state.dice.roll(4) as u8;
                dot.timer = least + state.dice.roll(more) as u8;
            }
            dot.timer = dot.timer.saturating_sub(1);
            let bumps = !self.is_open(dot.ahead(dot.way, 1));
            if bumps {
                let turn = match motion {
                    Motion::Clockwise => 1,
                    Motion::Anticlockwise => 3,
                    _ => 1 + 2 * state.dice.roll(2) as u8,
                };
                let mut ways = (1..4).map(|turns| (dot.way + turn * turns) % 4);
                dot.way = ways
                    .find(|way| self.is_open(dot.ahead(*way, 1)))
                    .unwrap_or(dot.way);
            }
            dot.is_moving = (!bumps || self.is_open(dot.ahead(dot.way, 1))).into();
            state.things[kind][index] = dot;
            if bumps {
                self.collide(state, [(kind as u8, index), (WALL, 0)]);
            }
        }
    }

    /// Ends the dots' stride. Those collide that have come to one tile, or changed places.
    fn arrive(&self, state: &mut State) {
        for (dots, count) in state.things.iter_mut().zip(state.counts) {
            for dot in dots.iter_mut().take(count.into()) {
                dot.put(dot.next_tile());
            }
        }
        let before = |dot: &Mover| dot.ahead(dot.way, -i32::from(dot.is_moving));
        let pairs = (0..KINDS).flat_map(|one| (one..KINDS).map(move |other| (one, other)));
        for (one, other) in pairs.filter(|pair| self.book.pairs[pair.0][pair.1] != 0) {
            for at in 0..state.count(one) {
                for at2 in if one == other { at + 1 } else { 0 }..state.count(other) {
                    let (a, b) = (&state.things[one][at], &state.things[other][at2]);
                    if (a.x - b.x).abs() + (a.y - b.y).abs() <= 1
                        && a.is_alive & b.is_alive != 0
                        && (a.tile() == b.tile() || (before(a), before(b)) == (b.tile(), a.tile()))
                    {
                        self.collide(state, [(one as u8, at), (other as u8, at2)]);
                    }
                }
            }
        }
    }

    /// Collides the player with the dots of a colour that have just come to touch.
    #[inline]
    fn meet(&self, state: &mut State, kind: usize) {
        let touched = core::mem::take(&mut state.touching[kind]);
        if self.book.between(PLAYER, kind as u8) == 0 {
            return;
        }
        for index in 0..state.count(kind) {
            let (dot, player) = (&state.things[kind][index], &state.player);
            if (dot.x - player.x).abs() > 2
                || (dot.y - player.y).abs() > 2
                || dot.is_alive & player.is_alive == 0
            {
                continue;
            }
            let ((x, y), (x2, y2)) = (state.centre(dot), state.player_centre());
            if (x - x2).pow(2) + (y - y2).pow(2) < TOUCH * TOUCH {
                state.touching[kind] |= 1 << index;
                if touched >> index & 1 == 0 {
                    self.collide(state, [(PLAYER, 0), (kind as u8, index)]);
                }
            }
        }
    }

    /// Applies every rule for a pair, in order.
    pub fn collide(&self, state: &mut State, mut pair: [Who; 2]) {
        let which = self.book.between(pair[0].0, pair[1].0);
        let rules = self.book.ruleset.rules().iter().enumerate();
        for (_, rule) in rules.filter(|(index, _)| which >> index & 1 == 1) {
            if rule.parties[0] != pair[0].0 {
                pair.reverse();
            }
            for (who, effect) in pair.into_iter().zip(rule.effects) {
                match (effect, state.mover(who)) {
                    (KILL, Some(mover)) => {
                        (mover.is_alive, mover.is_moving) = (0, 0);
                        state.is_killed |= u8::from(who.0 == PLAYER);
                    }
                    (TELEPORT, Some(_)) => self.teleport(state, who),
                    (CHANGE, _) => state.send_away(who, next_colour(who.0), CHANGE_SECONDS),
                    (HIDE, _) => state.send_away(who, who.0, HIDE_SECONDS),
                    _ => {}
                }
            }
            state.score = state.score.saturating_add(rule.score.into());
            state.has_lost_points |= u8::from(rule.score < 0);
        }
        state.fired |= which;
    }

    fn teleport(&self, state: &mut State, who: Who) {
        for _ in 0..LANDINGS {
            let (x, y) = self
                .grid
                .place(state.dice.roll(self.grid.tiles().len() as u32) as usize);
            let is_clear = |other: &Mover| {
                let (x2, y2) = other.tile();
                other.is_alive == 0 || (x - x2).abs() + (y - y2).abs() >= CLEARANCE
            };
            let others = match who.0 {
                PLAYER => state.things.as_flattened(),
                _ => core::slice::from_ref(&state.player),
            };
            if self.is_open((x, y)) && others.iter().all(is_clear) {
                state.jumps = state.jumps.wrapping_add((who.0 == PLAYER).into());
                if let Some(mover) = state.mover(who) {
                    mover.put((x, y));
                    (mover.is_moving, mover.timer) = (0, 0);
                }
                return;
            }
        }
    }
}
