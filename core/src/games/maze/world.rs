//! One frame of the maze. The player moves freely, and things go from tile to tile in step.

use bytemuck::{Pod, Zeroable};

use super::{Act, BACK, Behaviours, FORWARD, GLYPHS, KINDS, LEFT, PLAYER, RIGHT};
use crate::design::overhead::{Dice, MOST_OF_A_KIND, Mover, is_floor};
use crate::ground::Grid;
use crate::play::{Buttons, Status};

/// The side of a tile, in units.
pub(super) const TILE: i32 = 256;
/// Half the side of the player's box.
pub(super) const RADIUS: i32 = 72;
/// Two centres that are nearer than this touch.
const TOUCH: i32 = 160;
/// The frames in which the player crosses a tile, and in which a thing does.
pub(crate) const TILE_FRAMES: u32 = 8;
const STRIDE_FRAMES: u8 = 16;
/// The frames in which the player turns through a right angle: one heading in each.
pub(crate) const QUARTER_TURN: u8 = 12;
pub(super) const HEADINGS: u8 = 4 * QUARTER_TURN;
/// The units that the player goes east in a frame, at each heading from north to east.
const EASTINGS: [i32; QUARTER_TURN as usize + 1] =
    [0, 4, 8, 12, 16, 19, 23, 25, 28, 30, 31, 32, 32];

fn easting(heading: u8) -> i32 {
    let half = heading % (2 * QUARTER_TURN);
    let size = EASTINGS[usize::from(half.min(2 * QUARTER_TURN - half))];
    if heading % HEADINGS == half {
        size
    } else {
        -size
    }
}

/// A thing's centre, so many frames into a stride.
#[inline]
pub(super) fn centre(thing: &Mover, phase: u8) -> (i32, i32) {
    thing.centre(TILE, phase.into(), STRIDE_FRAMES.into())
}

#[inline]
fn touch((x, y): (i32, i32), (x2, y2): (i32, i32)) -> bool {
    let (dx, dy) = ((x - x2).abs(), (y - y2).abs());
    dx.max(dy) < TOUCH && dx * dx + dy * dy < TOUCH * TOUCH
}

fn squared_gap((x, y): (i32, i32), (x2, y2): (i32, i32)) -> i32 {
    (x - x2).pow(2) + (y - y2).pow(2)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct State {
    /// The player's centre.
    pub(super) x: i32,
    pub(super) y: i32,
    dice: Dice,
    /// The behaviours that have had an effect.
    pub fired: u32,
    /// Clockwise from north.
    pub heading: u8,
    pub score: u8,
    /// The frames of the things' stride that have passed.
    pub(super) phase: u8,
    /// 1 more than the kind that killed the player, or 0.
    pub(super) killer: u8,
    counts: [u8; KINDS],
    things: [[Mover; MOST_OF_A_KIND]; KINDS],
}

impl State {
    /// The tile that the player's centre is on.
    pub fn tile(&self) -> (i32, i32) {
        (self.x / TILE, self.y / TILE)
    }

    /// How many of a kind there were at the start.
    pub fn count(&self, kind: usize) -> usize {
        usize::from(self.counts[kind]).min(MOST_OF_A_KIND)
    }

    /// Those of a kind that are left.
    pub fn things(&self, kind: usize) -> impl Iterator<Item = &Mover> + Clone {
        let all = self.things[kind][..self.count(kind)].iter();
        all.filter(|thing| thing.is_alive != 0)
    }

    /// The tile of the nearest target within `range` of one thing.
    fn nearest(&self, (kind, index): (usize, usize), target: u8, range: u8) -> Option<(i32, i32)> {
        let from = self.things[kind][index].tile();
        let nearest = if target == PLAYER {
            self.tile()
        } else {
            let target = usize::from(target);
            let others = self.things[target][..self.count(target)].iter().enumerate();
            let others =
                others.filter(|(at, it)| it.is_alive != 0 && (target, *at) != (kind, index));
            let tiles = others.map(|(_, other)| other.tile());
            tiles.min_by_key(|tile| squared_gap(from, *tile))?
        };
        (squared_gap(from, nearest) <= i32::from(range).pow(2)).then_some(nearest)
    }
}

/// A level with its behaviours. It has a start, and no more things than a state holds.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub grid: Grid<'a>,
    pub behaviours: &'a Behaviours,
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
            } else if letter == b'S' {
                // The player faces the longest view.
                let view = |way: &u8| (1..).position(|far| !self.is_open(mover.ahead(*way, far)));
                state.heading = (0..4).max_by_key(view).unwrap_or(0) * QUARTER_TURN;
                (state.x, state.y) = centre(&mover, 0);
            }
        }
        state
    }

    pub fn step(&self, state: &mut State, buttons: Buttons) -> Status {
        self.walk(state, buttons);
        if state.phase == 0 {
            (0..KINDS).for_each(|kind| self.steer(state, kind));
        }
        state.phase += 1;
        if state.phase == STRIDE_FRAMES {
            state.phase = 0;
            for thing in state.things.as_flattened_mut() {
                thing.put(thing.next_tile());
                thing.is_moving = 0;
            }
        }
        // Things can only meet on a tile or half way between two.
        if state.phase.is_multiple_of(STRIDE_FRAMES / 2) {
            (0..KINDS).for_each(|kind| self.prey(state, kind));
        }
        (0..KINDS).for_each(|kind| self.meet(state, kind));
        self.status(state)
    }

    pub fn status(&self, state: &State) -> Status {
        let (x, y) = state.tile();
        match self.grid.get(x, y) {
            _ if state.killer != 0 => Status::Lost,
            Some(b'X') => Status::Won,
            _ => Status::Playing,
        }
    }

    /// Turns and moves the player, who slides along walls.
    fn walk(&self, state: &mut State, buttons: Buttons) {
        let held = |button: Buttons| u8::from(buttons & button != 0);
        state.heading = (state.heading + HEADINGS + held(RIGHT) - held(LEFT)) % HEADINGS;
        let pace = i32::from(held(FORWARD)) - i32::from(held(BACK));
        let fits = |x: i32, y: i32| {
            let [left, right, top, bottom] =
                [x - RADIUS, x + RADIUS, y - RADIUS, y + RADIUS].map(|at| at.div_euclid(TILE));
            let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
            corners.into_iter().all(|tile| self.is_open(tile))
        };
        let x = state.x + pace * easting(state.heading);
        if x != state.x && fits(x, state.y) {
            state.x = x;
        }
        let y = state.y - pace * easting(state.heading + QUARTER_TURN);
        if y != state.y && fits(state.x, y) {
            state.y = y;
        }
    }

    /// Picks the next stride of each thing of a kind.
    fn steer(&self, state: &mut State, kind: usize) {
        if !self.behaviours.moves(kind) {
            return;
        }
        for index in 0..state.count(kind) {
            let mut thing = state.things[kind][index];
            if thing.is_alive == 0 {
                continue;
            }
            let (before, has) = (thing, |act| self.behaviours.get(kind, act));
            let ahead = |way: u8| before.ahead(way, 1);
            let seen = |act| {
                let how = has(act)?;
                Some((act, state.nearest((kind, index), how.target, how.range)?))
            };
            if let Some((act, target)) = seen(Act::Avoid).or_else(|| seen(Act::Chase)) {
                let sign = if act == Act::Chase { 1 } else { -1 };
                let cost = |tile| sign * squared_gap(tile, target);
                let ways = (thing.way..thing.way + 4).filter(|way| self.is_open(ahead(*way)));
                let best = ways.min_by_key(|way| cost(ahead(*way)));
                if let Some(way) = best.filter(|way| cost(ahead(*way)) < cost(before.tile())) {
                    (thing.way, thing.is_moving) = (way % 4, 1);
                    state.fired |= act.bit(kind);
                }
            } else if has(Act::Roam).or(has(Act::FollowEdges)).is_some() {
                let turns = has(Act::FollowEdges).map(|how| if how.clockwise != 0 { 1 } else { 3 });
                let is_stuck = turns.is_none() && !self.is_open(ahead(thing.way));
                if has(Act::Roam).is_some() && (thing.timer == 0 || is_stuck) {
                    thing.way = state.dice.roll(4) as u8;
                    thing.timer = 2 + state.dice.roll(6) as u8;
                    state.fired |= Act::Roam.bit(kind);
                }
                for turn in turns.into_iter().cycle().take(3) {
                    if !self.is_open(ahead(thing.way)) {
                        thing.way = (thing.way + turn) % 4;
                        state.fired |= Act::FollowEdges.bit(kind);
                    }
                }
                thing.timer = thing.timer.saturating_sub(1);
                thing.is_moving = self.is_open(ahead(thing.way)).into();
            }
            state.things[kind][index] = thing;
        }
    }

    /// Lets a kind destroy the things that it touches.
    fn prey(&self, state: &mut State, kind: usize) {
        let kill = self.behaviours.get(kind, Act::Kill);
        let Some(target) = kill
            .map(|kill| usize::from(kill.target))
            .filter(|t| *t < KINDS)
        else {
            return;
        };
        for index in 0..state.count(kind) {
            let hunter = state.things[kind][index];
            if hunter.is_alive == 0 {
                continue;
            }
            let place = centre(&hunter, state.phase);
            for at in (0..state.count(target)).filter(|at| (target, *at) != (kind, index)) {
                let prey = &mut state.things[target][at];
                if prey.is_alive != 0 && centre(prey, state.phase) == place {
                    prey.is_alive = 0;
                    state.fired |= Act::Kill.bit(kind);
                }
            }
        }
    }

    /// Lets a kind kill the player, or be collected.
    fn meet(&self, state: &mut State, kind: usize) {
        let is_deadly = self.behaviours.is_deadly(kind);
        if !is_deadly && !self.behaviours.is_prize(kind) {
            return;
        }
        for index in 0..state.count(kind) {
            let thing = &mut state.things[kind][index];
            if thing.is_alive == 0 || !touch(centre(thing, state.phase), (state.x, state.y)) {
                continue;
            } else if is_deadly {
                state.killer = kind as u8 + 1;
                state.fired |= Act::Kill.bit(kind);
            } else {
                (thing.is_alive, state.score) = (0, state.score + 1);
                state.fired |= Act::Collectible.bit(kind);
            }
        }
    }
}
