//! One frame of the platformer, several times over.

use core::mem::offset_of;

use super::fields::FIELDS;
use super::level::{EXITS, FIRST_COLUMN, FIRST_ROW, Level, SOLIDS, SPIKES, TileRun};
use super::{JUMP, LEFT, RIGHT, SPIKE, START, State, TILE};
use crate::play::{Buttons, Held, Span, Status, Watcher};

/// Moves an edge `from` by `by`, stopping flush with the first line of tiles that `blocks`, or
/// with the map's `end`. Only lines that it newly enters count. Gives where it ends up.
#[inline(always)]
fn slide(from: i32, size: i32, by: i32, end: i32, blocks: &impl Fn(TileRun) -> bool) -> i32 {
    let to = (from + by).max(0).min(end - size);
    let line = |units: i32| (units as u32 / TILE as u32) as i32;
    if by > 0 {
        let mut entered = line(from + size - 1) + 1..line(to + size - 1) + 1;
        let wall = entered.find(|line| blocks(TileRun::one(*line)));
        wall.map_or(to, |line| line * TILE - size)
    } else {
        let wall = (line(to)..line(from)).rfind(|line| blocks(TileRun::one(*line)));
        wall.map_or(to, |line| (line + 1) * TILE)
    }
}

/// Takes `drag` off a speed, without turning it round. A negative drag speeds it up.
#[inline(always)]
fn dragged(speed: i32, drag: i16) -> i32 {
    speed.signum() * (speed.abs() - i32::from(drag)).max(0)
}

/// The settings that most frames do not read, as bits of [`Held::ignored`].
pub(super) const JUMP_SPEED: u32 = bit(offset_of!(State, jump_speed));
pub(super) const ELASTICITY: u32 = bit(offset_of!(State, elasticity));

const fn bit(offset: usize) -> u32 {
    let mut index = 0;
    while FIELDS[index].offset != offset {
        index += 1;
    }
    1 << index
}

/// Whether the player has the usual size and controls, and no sideways forces.
#[inline(always)]
fn is_plain(s: &State) -> bool {
    s.vx | s.gravity_x | s.drag_y == 0
        && (s.width, s.height) == (START.width, START.height)
        && (s.solid_tiles, s.air_control, s.air_jump) == (1, 1, 0)
}

/// Holds `buttons` from a legal state.
#[inline(always)]
pub(super) fn hold(
    level: &[u64],
    s: &mut State,
    buttons: Buttons,
    frames: u32,
    watcher: &mut impl Watcher,
) -> Held {
    is_plain(s)
        .then(|| hold_as::<true>(level, s, buttons, frames, watcher))
        .filter(|held| held.frames > 0)
        .unwrap_or_else(|| hold_as::<false>(level, s, buttons, frames, watcher))
}

/// Nearly all searching is of a `PLAIN` player, outside the walls. That copy of the rules plays no
/// frame if the player is inside one.
#[inline(never)]
fn hold_as<const PLAIN: bool>(
    level: &[u64],
    s: &mut State,
    buttons: Buttons,
    frames: u32,
    watcher: &mut impl Watcher,
) -> Held {
    let level = &Level::of(level);
    let shape = if PLAIN { &START } else { &*s };
    let (width, height) = (i32::from(shape.width), i32::from(shape.height));
    let solids = if shape.solid_tiles == 0 { 0 } else { SOLIDS };
    let run = i32::from(buttons & RIGHT != 0) - i32::from(buttons & LEFT != 0);
    let run = run * i32::from(s.run_speed);
    let limit = i32::from(s.max_speed_y);
    let clamp = |speed: i32| speed.max(-limit).min(limit);
    let gravity = i32::from(s.gravity_y);

    let (mut x, mut y, mut vy) = (s.x, s.y, i32::from(s.vy));
    let mut on_floor = s.on_floor != 0;
    let (mut columns, mut rows) = (TileRun::under(x, width), TileRun::under(y, height));
    let mut inside = level.touching(columns, rows) & solids != 0;
    let mut held = Held {
        status: Status::Playing,
        frames: 0,
        heeded: LEFT | RIGHT,
        ignored: JUMP_SPEED | ELASTICITY,
    };
    if PLAIN && inside {
        return held;
    }

    while held.frames < frames {
        held.frames += 1;
        // Only a mechanic can put the player inside a wall.
        let in_wall = !PLAIN && inside;
        let grounded = on_floor || (in_wall && s.wall_grip != 0);
        if grounded || (!PLAIN && s.air_jump != 0) {
            held.heeded |= JUMP;
            if buttons & JUMP != 0 {
                vy = -i32::from(s.jump_speed);
                held.ignored &= !JUMP_SPEED;
            }
        }
        let mut dx = run;
        if !PLAIN {
            let vx = match s.gravity_x {
                0 => dragged(s.vx.into(), s.drag_x),
                pull => i32::from(s.vx) + i32::from(pull),
            };
            s.vx = vx.max((-s.max_speed_x).into()).min(s.max_speed_x.into()) as i16;
            dx = if grounded || s.air_control != 0 {
                run
            } else {
                0
            } + i32::from(s.vx);
            vy = dragged(vy, s.drag_y);
        }

        if dx != 0 {
            let to = x + dx;
            // A move of at most a tile, from outside the walls, can only meet what it ends on.
            if !in_wall && is_short(dx) && to as u32 <= (level.right - width) as u32 {
                let ahead = TileRun::under(to, width);
                if level.touching(ahead, rows) & solids == 0 {
                    (x, columns) = (to, ahead);
                } else {
                    x = flush(ahead, width, dx);
                    (columns, s.vx) = (TileRun::under(x, width), 0);
                }
            } else {
                x = slide(x, width, dx, level.right, &|column| {
                    level.touching(column, rows) & solids != 0
                });
                (columns, s.vx) = (TileRun::under(x, width), if x == to { s.vx } else { 0 });
            }
        }

        let dy = clamp(vy + gravity / 2);
        vy = clamp(vy + gravity);
        let to = y + dy;
        let mut touching = SOLIDS;
        if !in_wall && is_short(dy) && to as u32 <= (level.bottom - height) as u32 {
            rows = TileRun::under(to, height);
            touching = level.touching(columns, rows);
            y = if touching & solids == 0 {
                to
            } else {
                flush(rows, height, dy)
            };
        } else {
            let grips = in_wall && s.wall_grip != 0 && level.touching(columns, rows) & solids != 0;
            let blocks = |row| !grips && level.touching(columns, row) & solids != 0;
            y = slide(
                y,
                height,
                if grips { dy.min(0) } else { dy },
                level.bottom,
                &blocks,
            );
        }
        on_floor = false;
        if touching != 0 {
            if y != to {
                vy = clamp(-vy * i32::from(s.elasticity) / 100);
                on_floor = dy > 0;
                held.ignored &= !ELASTICITY;
            }
            rows = TileRun::under(y, height);
            touching = level.touching(columns, rows);
            inside = touching & solids != 0;
            if touching & !SOLIDS != 0 {
                // A spike leaves a strip clear along its tile's right and bottom.
                let clear_column = if x % TILE >= SPIKE { FIRST_COLUMN } else { 0 };
                let clear_row = if y % TILE >= SPIKE { FIRST_ROW } else { 0 };
                if touching & SPIKES & !(clear_column | clear_row) != 0 && s.deadly_spikes != 0 {
                    held.status = Status::Lost;
                    break;
                } else if touching & EXITS != 0 {
                    held.status = Status::Won;
                    watcher.frame(held.frames, span(columns, rows));
                    break;
                }
            }
        }
        watcher.frame(held.frames, span(columns, rows));
    }
    (s.x, s.y, s.vy, s.on_floor) = (x, y, vy as i16, u8::from(on_floor));
    held
}

#[inline(always)]
fn is_short(by: i32) -> bool {
    (-TILE..=TILE).contains(&by)
}

/// Where a body stops if its leading line in `ahead` is blocked.
#[inline(always)]
fn flush(ahead: TileRun, size: i32, by: i32) -> i32 {
    if by > 0 {
        (ahead.first + ahead.more) as i32 * TILE - size
    } else {
        (ahead.first + 1) as i32 * TILE
    }
}

#[inline(always)]
fn span(columns: TileRun, rows: TileRun) -> Span {
    Span {
        column: columns.first,
        row: rows.first,
        more_columns: columns.more,
        more_rows: rows.more,
    }
}
