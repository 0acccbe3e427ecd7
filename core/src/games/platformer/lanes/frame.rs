//! One frame of the rules, for every lane.
//!
//! A move must stay inside a square of 3 × 3 tiles, which one load of the level's boards gives.

use core::num::Wrapping;

use super::number::{Flag, Number, ZERO, abs, flag, number, pick, within};
use crate::games::platformer::level::{EXITS, Level, SOLIDS, SPIKES};
use crate::games::platformer::{self, JUMP, LEFT, RIGHT, State};
use crate::ground::{LANES, Lanes, each, gather};
use crate::play::Wave;

const TILE: Number = number(platformer::TILE);
const TWO_TILES: Number = number(2 * platformer::TILE);
const SPIKE: Number = number(platformer::SPIKE);
/// A board's first three columns, and rows.
const COLUMNS: [u16; 3] = [0x1111, 0x2222, 0x4444];
const ROWS: [u16; 3] = [0x000f, 0x00f0, 0x0f00];

/// Within these limits on a level's sides, a setting, an elasticity and a vertical speed, every sum
/// and product fits in 16 bits: the rebound's only without a sign.
pub(super) const LONGEST: i32 = 100 * platformer::TILE;
const STRONGEST: u16 = 1024;
const BOUNCIEST: u16 = 160;
const FASTEST: Number = number(400);

pub(super) fn is_moderate(s: &State) -> bool {
    let forces = [
        s.run_speed,
        s.jump_speed,
        s.gravity_x,
        s.gravity_y,
        s.drag_x,
        s.drag_y,
    ];
    forces.iter().all(|force| force.unsigned_abs() <= STRONGEST) && s.elasticity as u16 <= BOUNCIEST
}

#[inline(always)]
fn dragged(speed: Number, drag: Number) -> Number {
    let left = (abs(speed) - drag).max(ZERO);
    pick(flag(speed > ZERO), left, ZERO) - pick(flag(speed < ZERO), left, ZERO)
}

/// Of three lines of tiles, those in which a body at `at` overlaps the first `side` units.
#[inline(always)]
fn cover(at: Number, size: Number, side: Number, lines: [u16; 3]) -> u16 {
    flag(at < side) & lines[0]
        | flag(at + size > TILE) & flag(at < TILE + side) & lines[1]
        | flag(at + size > TWO_TILES) & flag(at < TWO_TILES + side) & lines[2]
}

/// Where a body ends up among three lines of tiles, if it enters none with `walls` in it.
#[inline(always)]
fn slide(from: Number, to: Number, size: Number, walls: u16, lines: [u16; 3]) -> Number {
    let blocks = |line: usize| flag(walls & lines[line] != 0);
    let after = |line: usize, end: Number, or| pick(blocks(line) & flag(from >= end), end, or);
    let before = |line: usize, start: Number, or| {
        pick(blocks(line) & flag(from + size <= start), start - size, or)
    };
    let least = after(1, TWO_TILES, after(0, TILE, ZERO));
    let most = before(1, TILE, before(2, TWO_TILES, TWO_TILES + TILE));
    to.max(least).min(most)
}

/// Each lane's buttons and settings.
pub(super) struct Controls {
    run: Lanes<Number>,
    pub jumps: Lanes<Flag>,
    jump_speed: Lanes<Number>,
    gravity: [Lanes<Number>; 2],
    drag: [Lanes<Number>; 2],
    limit: [Lanes<Number>; 2],
    size: [Lanes<Number>; 2],
    elasticity: Lanes<Number>,
    solid_tiles: Lanes<Flag>,
    deadly_spikes: Lanes<Flag>,
    wall_grip: Lanes<Flag>,
    air_control: Lanes<Flag>,
    air_jump: Lanes<Flag>,
}

impl Controls {
    #[inline(always)]
    pub fn of(wave: &Wave, [off, on]: [&State; 2]) -> Self {
        let switch = each(|lane| flag(wave.on[lane]));
        macro_rules! setting {
            ($name:ident) => {{
                let (off, on) = (Wrapping(off.$name), Wrapping(on.$name));
                each(|lane| pick(switch[lane], on, off))
            }};
            (flag $name:ident) => {{
                let (off, on) = (flag(off.$name != 0), flag(on.$name != 0));
                each(|lane| switch[lane] & on | !switch[lane] & off)
            }};
        }
        let holds = |lane: usize, button: u16| flag(wave.buttons[lane] & button != 0);
        let speed = setting!(run_speed);
        let push = |lane: usize, button: u16| pick(holds(lane, button), speed[lane], ZERO);
        Self {
            run: each(|lane| push(lane, RIGHT) - push(lane, LEFT)),
            jumps: each(|lane| holds(lane, JUMP)),
            jump_speed: setting!(jump_speed),
            gravity: [setting!(gravity_x), setting!(gravity_y)],
            drag: [setting!(drag_x), setting!(drag_y)],
            limit: [setting!(max_speed_x), setting!(max_speed_y)],
            size: [setting!(width), setting!(height)],
            elasticity: setting!(elasticity),
            solid_tiles: setting!(flag solid_tiles),
            deadly_spikes: setting!(flag deadly_spikes),
            wall_grip: setting!(flag wall_grip),
            air_control: setting!(flag air_control),
            air_jump: setting!(flag air_jump),
        }
    }
}

/// A square of tiles for each lane, and a frame's move in it, if nothing is in the way.
#[derive(Default)]
pub(super) struct Squares {
    /// The top left, in units and as a tile.
    left: Lanes<Number>,
    top: Lanes<Number>,
    pub corner: Lanes<u16>,
    boards: Lanes<u64>,
    solids: Lanes<u16>,
    spikes: Lanes<u16>,
    exits: Lanes<u16>,
    dx: Lanes<Number>,
    dy: Lanes<Number>,
    /// The tiles on which the player ends up alive.
    pub covered: Lanes<u16>,
}

impl Squares {
    /// Moves a lane's square to the tile that holds a point, or to the nearest in the map.
    #[inline(always)]
    fn place(&mut self, lane: usize, level: &Level<'_>, x: Number, y: Number) {
        let line = |at: Number| at.max(ZERO).0 as u16 / TILE.0 as u16;
        let (column, row) = (line(x), line(y));
        self.left[lane] = Wrapping(column as i16) * TILE;
        self.top[lane] = Wrapping(row as i16) * TILE;
        self.corner[lane] = row.wrapping_mul(level.columns as u16).wrapping_add(column);
    }

    #[inline(always)]
    pub fn load(&mut self, level: &Level<'_>) {
        gather(level.boards, &self.corner, &mut self.boards);
        for lane in 0..LANES {
            let board = |which: u64| (self.boards[lane] >> which.trailing_zeros()) as u16;
            (self.solids[lane], self.spikes[lane]) = (board(SOLIDS), board(SPIKES));
            self.exits[lane] = board(EXITS);
        }
    }
}

/// The players, and what has come of their legs so far.
#[derive(Default)]
pub(super) struct Players {
    pub x: Lanes<Number>,
    pub y: Lanes<Number>,
    pub vx: Lanes<Number>,
    pub vy: Lanes<Number>,
    pub on_floor: Lanes<Flag>,
    /// Whether the player is inside a wall, and holds on to it.
    pub gripping: Lanes<Flag>,
    /// Whether every move so far has fitted its square.
    pub fits: Lanes<Flag>,
    pub playing: Lanes<Flag>,
    pub won: Lanes<Flag>,
    pub frames: Lanes<u16>,
    /// Whether the player has been able to jump, and been stopped while rising or falling.
    pub could_jump: Lanes<Flag>,
    pub stopped: Lanes<Flag>,
}

impl Players {
    #[inline(always)]
    pub fn look_for_walls(
        &mut self,
        level: &Level<'_>,
        controls: &Controls,
        squares: &mut Squares,
    ) {
        (0..LANES).for_each(|lane| squares.place(lane, level, self.x[lane], self.y[lane]));
        squares.load(level);
        for lane in 0..LANES {
            let [width, height] = [controls.size[0][lane], controls.size[1][lane]];
            let columns = cover(self.x[lane] - squares.left[lane], width, TILE, COLUMNS);
            let rows = cover(self.y[lane] - squares.top[lane], height, TILE, ROWS);
            let walls =
                squares.solids[lane] & controls.solid_tiles[lane] & controls.wall_grip[lane];
            self.gripping[lane] = flag(walls & columns & rows != 0);
        }
    }

    /// Applies the forces, and finds where each player is heading.
    #[inline(always)]
    pub fn aim(&mut self, level: &Level<'_>, controls: &Controls, squares: &mut Squares) {
        for lane in 0..LANES {
            let both = |pair: &[Lanes<Number>; 2]| (pair[0][lane], pair[1][lane]);
            let ((wind, gravity), (width, height)) =
                (both(&controls.gravity), both(&controls.size));
            let (drag, limit) = (both(&controls.drag), both(&controls.limit));
            let grounded = self.on_floor[lane] | self.gripping[lane];
            let can_jump = grounded | controls.air_jump[lane];
            self.could_jump[lane] |= can_jump & self.playing[lane];

            let vx = pick(
                flag(wind == ZERO),
                dragged(self.vx[lane], drag.0),
                self.vx[lane] + wind,
            );
            self.vx[lane] = within(limit.0, vx);
            let dx = self.vx[lane]
                + pick(
                    grounded | controls.air_control[lane],
                    controls.run[lane],
                    ZERO,
                );
            let vy = pick(
                can_jump & controls.jumps[lane],
                -controls.jump_speed[lane],
                self.vy[lane],
            );
            let vy = dragged(vy, drag.1);
            let dy = within(limit.1, vy + Wrapping(gravity.0 / 2));
            self.vy[lane] = within(limit.1, vy + gravity);

            let sweep = (abs(dx) + width).max(abs(dy) + height);
            let fits = flag(sweep <= TWO_TILES) & flag(abs(self.vy[lane]) <= FASTEST);
            self.fits[lane] &= fits | !self.playing[lane];
            self.playing[lane] &= fits;
            (squares.dx[lane], squares.dy[lane]) = (dx, dy);
            squares.place(
                lane,
                level,
                self.x[lane] + dx.min(ZERO),
                self.y[lane] + dy.min(ZERO),
            );
        }
    }

    /// Makes the moves.
    #[inline(always)]
    pub fn go(&mut self, level: &Level<'_>, controls: &Controls, squares: &mut Squares) {
        let (right, bottom) = (number(level.right), number(level.bottom));
        for lane in 0..LANES {
            let (left, top) = (squares.left[lane], squares.top[lane]);
            let (dx, dy) = (squares.dx[lane], squares.dy[lane]);
            let (width, height) = (controls.size[0][lane], controls.size[1][lane]);
            let solids = squares.solids[lane] & controls.solid_tiles[lane];
            let (from_x, from_y) = (self.x[lane] - left, self.y[lane] - top);

            let walls = solids & cover(from_y, height, TILE, ROWS);
            let to_x = (from_x + dx).max(ZERO).min(right - left - width);
            let x = slide(from_x, to_x, width, walls, COLUMNS);
            let columns = cover(x, width, TILE, COLUMNS);
            self.vx[lane] = pick(flag(x == from_x + dx), self.vx[lane], ZERO);

            let grips = self.gripping[lane] & flag(walls & columns != 0);
            let to_y = from_y + pick(grips, dy.min(ZERO), dy);
            let to_y = to_y.max(ZERO).min(bottom - top - height);
            let y = slide(from_y, to_y, height, solids & columns & !grips, ROWS);
            let (vy, stopped) = (self.vy[lane], flag(y != from_y + dy));
            let rebound = (abs(vy) * controls.elasticity[lane]).0 as u16 / 100;
            let rebound = Wrapping(rebound as i16).min(controls.limit[1][lane]);
            self.vy[lane] = pick(stopped, pick(flag(vy < ZERO), rebound, -rebound), vy);
            self.on_floor[lane] = stopped & flag(dy > ZERO);

            let covered = columns & cover(y, height, TILE, ROWS);
            self.gripping[lane] = controls.wall_grip[lane] & flag(solids & covered != 0);
            let exposed = cover(x, width, SPIKE, COLUMNS) & cover(y, height, SPIKE, ROWS);
            let spikes = squares.spikes[lane] & controls.deadly_spikes[lane];
            let played = self.playing[lane];
            let lives = played & flag(spikes & exposed == 0);
            let wins = lives & flag(squares.exits[lane] & covered != 0);
            self.x[lane] = pick(played, x + left, self.x[lane]);
            self.y[lane] = pick(played, y + top, self.y[lane]);
            self.frames[lane] = self.frames[lane].wrapping_sub(played);
            self.stopped[lane] |= stopped & played;
            self.won[lane] |= wins;
            self.playing[lane] = lives & !wins;
            squares.covered[lane] = covered & lives;
        }
    }
}
