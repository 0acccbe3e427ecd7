//! Where the hero's box lies around the recorded point, from the floors and walls that stop it.

use super::recording::RecordedFrame;
use crate::games::custom::{
    DOOR, DOWN, Description, FLOOR, Key, LADDER, LEFT, Level, RIGHT, SERVED, SLOPE, SOLID, TILE,
    UP, UnitRect,
};
use crate::ground::Result;

/// A point inside the body is looked for on a grid of this step, so many steps each way.
const STEP: i32 = TILE / 8;
const STEPS: i32 = 20;
/// The rows that each such point is tried on.
const TRIED_ROWS: usize = 300;
/// One of those rows in a wall counts as much against a point as being a tile away does.
const HIT_COST: i64 = 64;
/// No side of a body is further from a point inside it.
const REACH: i32 = 4 * TILE;
/// An engine keeps a body this far from a surface, or less.
pub(super) const SKIN: i32 = TILE / 32;

/// The sides of a box, as the axis and sign of the way out through them, and the button for that way.
const SIDES: [(usize, i32, u8); 4] = [(0, -1, LEFT), (0, 1, RIGHT), (1, -1, UP), (1, 1, DOWN)];

/// The search for a point that stays out of the walls, for one size of tile.
#[derive(Clone, Copy)]
pub(super) struct HitboxProbe {
    pub tile_px: f64,
    /// The next row of the grid.
    row: i32,
    /// The least cost so far, and its offset from the recorded point.
    best: (i64, [i32; 2]),
}

/// The hero's box, as offsets from the recorded point in the game's units.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hitbox {
    pub tile_px: f64,
    pub sides: UnitRect,
    /// The greatest height that the ceilings allow.
    pub tallest: i32,
    /// Whether a floor and a wall bear it out, and it is of a usual width.
    pub is_likely: bool,
}

fn units(sample: &RecordedFrame, tile_px: f64) -> [i32; 2] {
    let far = f64::from(1 << 29);
    (sample.point).map(|pixels| {
        libm::round(f64::from(pixels) * f64::from(TILE) / tile_px).clamp(-far, far) as i32
    })
}

fn is_in_wall(level: &Level<'_>, area: &UnitRect) -> bool {
    let is_wall =
        |column, row| level.cell(column, row).is(SOLID) && !level.cell(column, row).is(DOOR);
    area.rows()
        .any(|row| area.columns().any(|column| is_wall(column, row)))
}

impl HitboxProbe {
    pub fn new(tile_px: f64) -> Self {
        Self {
            tile_px,
            row: -STEPS,
            best: (i64::MAX, [0; 2]),
        }
    }

    /// Tries one row of the grid, and gives the work that it took. `None` when all are tried.
    pub fn advance(&mut self, level: &Level<'_>, samples: &[RecordedFrame]) -> Option<u64> {
        let row = Some(self.row).filter(|row| *row <= STEPS)?;
        let tried = samples.iter().step_by(samples.len().div_ceil(TRIED_ROWS));
        let points: heapless::Vec<_, TRIED_ROWS> =
            tried.map(|it| units(it, self.tile_px)).collect();
        for column in -STEPS..=STEPS {
            let offset = [column * STEP, row * STEP];
            let hits = points.iter().filter(|[x, y]| {
                let (left, top) = (x + offset[0] - STEP / 2, y + offset[1] - STEP / 2);
                is_in_wall(
                    level,
                    &UnitRect {
                        left,
                        top,
                        right: left + STEP,
                        bottom: top + STEP,
                    },
                )
            });
            let cost = HIT_COST * hits.count() as i64 + i64::from(column * column + row * row);
            self.best = self.best.min((cost, offset));
        }
        self.row += 1;
        Some(points.len() as u64 * STEPS as u64)
    }

    /// How far a side is from the probe when this row's hero would touch something with these flags.
    fn clearance(
        &self,
        level: &Level<'_>,
        sample: &RecordedFrame,
        side: usize,
        flags: u32,
    ) -> Option<i32> {
        let ((axis, sign, _), point) = (SIDES[side], units(sample, self.tile_px));
        let from = [0, 1].map(|axis| point[axis] + self.best.1[axis]);
        (1..=REACH / TILE).find_map(|tiles| {
            let mut tile = from.map(|units| units.div_euclid(TILE));
            tile[axis] += sign * tiles;
            let (cell, near) = (
                level.cell(tile[0], tile[1]),
                tile[axis] + i32::from(sign < 0),
            );
            (cell.is(flags) && !cell.is(DOOR)).then_some((near * TILE - from[axis]) * sign)
        })
    }

    /// The rows in which the hero has been pressed toward a side for so many frames, and has not moved
    /// that way. A side on which the hero `falls` needs no button.
    fn pressed<'a>(
        &self,
        samples: &'a [RecordedFrame],
        (side, falls): (usize, bool),
        frames: usize,
    ) -> impl Iterator<Item = &'a RecordedFrame> + Clone {
        let ((axis, _, button), still) = (SIDES[side], self.tile_px as f32 / 100.0);
        let both = button | SIDES[side ^ 1].2;
        let is_pressed = move |rows: &&[RecordedFrame]| {
            let stays = |row: &RecordedFrame| (row.point[axis] - rows[0].point[axis]).abs() < still;
            rows[frames].frame as usize >= frames
                && rows
                    .iter()
                    .all(|row| stays(row) && (falls || row.buttons & both == button))
        };
        samples
            .windows(frames + 1)
            .filter(is_pressed)
            .map(move |rows| &rows[frames])
    }

    /// The least clearance of a side, in any row.
    fn room(&self, level: &Level<'_>, samples: &[RecordedFrame], side: usize) -> i32 {
        let gaps = samples
            .iter()
            .filter_map(|it| self.clearance(level, it, side, SOLID));
        gaps.min().unwrap_or(REACH)
    }

    /// The commonest clearance of a side that is pressed against something.
    fn contact(
        &self,
        level: &Level<'_>,
        samples: &[RecordedFrame],
        side: usize,
        falls: bool,
    ) -> Option<i32> {
        let flags = if falls { FLOOR } else { SOLID };
        let gaps = (self.pressed(samples, (side, falls), 3))
            .filter_map(|it| self.clearance(level, it, side, flags));
        // A hero who stands still far from a wall that is passed closer elsewhere is held by something else.
        let most = self.room(level, samples, side) + TILE / 2;
        let gaps = gaps.filter(|gap| *gap <= most);
        let mut counts = [0u32; (REACH / SKIN) as usize + 2];
        gaps.clone()
            .for_each(|gap| counts[(gap / SKIN) as usize] += 1);
        let pairs = counts.windows(2).map(|pair| pair[0] + pair[1]).zip(0..);
        let (count, bin) = pairs.max_by_key(|(count, bin)| (*count, -bin))?;
        let near = gaps.filter(|gap| (bin..bin + 2).contains(&(gap / SKIN)));
        (count >= 3).then(|| (near.map(i64::from).sum::<i64>() / i64::from(count)) as i32)
    }

    /// The box around the point that was found. Where no contact shows a side, it is as the game says.
    pub fn hitbox(
        &self,
        level: &Level<'_>,
        samples: &[RecordedFrame],
        game: &Description,
    ) -> Hitbox {
        let units =
            |side: f64| ((side * f64::from(TILE) / self.tile_px) as i32).clamp(TILE / 8, REACH);
        let (size, has_gravity) = (game.body_px().map(units), game.has_gravity());
        let contact = |side: usize| match side {
            2 if has_gravity => None,
            _ => self.contact(level, samples, side, has_gravity && side == 3),
        };
        let room = |side| self.room(level, samples, side);
        // The two sides on an axis, as distances from the probe.
        let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
            let (near, far, size) = (2 * axis, 2 * axis + 1, size[axis]);
            let fill = |known: i32, side| (size - known).min(room(side)).max(size / 2 - known);
            match (contact(near), contact(far)) {
                (Some(near), Some(far)) => [near, far],
                (Some(near), None) => [near, fill(near, far)],
                (None, Some(far)) => [fill(far, near), far],
                (None, None) => {
                    let far = fill((size / 2).min(room(near)), far);
                    [fill(far, near), far]
                }
            }
        });
        let [x, y] = self.best.1;
        let (left, right) = (
            x - left,
            (x + right).clamp(x - left + TILE / 8, x - left + REACH),
        );
        let (bottom, height) = (y + bottom, (top + bottom).clamp(TILE / 8, REACH));
        let is_likely = right - left <= 2 * TILE
            && contact(3).is_some()
            && (contact(0).or(contact(1))).is_some();
        Hitbox {
            is_likely,
            tile_px: self.tile_px,
            sides: UnitRect {
                left,
                top: bottom - height,
                right,
                bottom,
            },
            tallest: if has_gravity {
                (bottom - y + room(2)).clamp(height, REACH)
            } else {
                height
            },
        }
    }

    /// Refuses a box with which the hero mostly stands on nothing.
    pub fn check_floors(
        &self,
        level: &Level<'_>,
        samples: &[RecordedFrame],
        (hitbox, game): (&Hitbox, &Description),
    ) -> Result<()> {
        // For longer than a hero hangs at the top of a jump.
        let frames = (game.get(Key::FrameRate) as usize / 4).clamp(8, 30);
        match game.has_gravity() {
            true => hitbox.check_floors(level, self.pressed(samples, (3, true), frames)),
            false => Ok(()),
        }
    }

    /// Whether the point is out of the walls in nine rows of ten, or so.
    pub fn mostly_fits(&self) -> bool {
        self.best.0 < HIT_COST * TRIED_ROWS as i64 / 10
    }
}

impl Hitbox {
    /// The same with a width that has been rounded.
    pub fn with_width(mut self, width: i32) -> Self {
        self.sides.right = self.sides.left + width;
        self
    }

    fn around(&self, sample: &RecordedFrame) -> UnitRect {
        let [x, y] = units(sample, self.tile_px);
        self.sides.moved(x, y)
    }

    /// Engines let a body sink in a little, and round its corners, so only its middle counts.
    pub fn check_walls(&self, level: &Level<'_>, samples: &[RecordedFrame]) -> Result<()> {
        let middle = |sample: &RecordedFrame| {
            let body = self.around(sample);
            let (dx, dy) = ((body.right - body.left) / 3, (body.bottom - body.top) / 3);
            UnitRect {
                left: body.left + dx,
                top: body.top + dy,
                right: body.right - dx,
                bottom: body.bottom - dy,
            }
        };
        let Some(sample) = samples
            .iter()
            .find(|sample| is_in_wall(level, &middle(sample)))
        else {
            return Ok(());
        };
        let (body, [x, y], tile_px) = (middle(sample), sample.point, self.tile_px);
        let mut tiles = body
            .rows()
            .flat_map(|row| body.columns().map(move |column| (column, row)));
        let (column, row) = tiles
            .find(|(x, y)| level.cell(*x, *y).is(SOLID))
            .unwrap_or_default();
        let does = if level.contains(column, row) {
            "goes through a wall"
        } else {
            "leaves the level"
        };
        Err(sample.fault(format_args!(
            "at {x:.1}, {y:.1} the path {does}, by the tile {column},{row}. Check that this is the level \
             that was played, that its top left is at 0, 0, and that `tile_px` is {tile_px}"
        )))
    }

    /// Refuses a level in which the hero mostly stands on nothing.
    fn check_floors<'a>(
        &self,
        level: &Level<'_>,
        resting: impl Iterator<Item = &'a RecordedFrame> + Clone,
    ) -> Result<()> {
        let floats = |sample: &&RecordedFrame| {
            let body = self.around(sample);
            let feet = UnitRect {
                top: body.bottom - STEP,
                bottom: body.bottom + STEP,
                ..body
            };
            let wider = UnitRect {
                left: feet.left - STEP,
                right: feet.right + STEP,
                ..feet
            };
            level.flags_in(&wider) & (FLOOR | SLOPE | LADDER | SERVED) == 0
        };
        let mut floating = resting.clone().filter(floats);
        match (4 * floating.clone().count() > resting.count(), floating.next()) {
            (true, Some(sample)) => Err(sample.fault(format_args!(
                "at {:.1}, {:.1} the hero stands where the level has no floor. Check that this is the level \
                 that was played, that `y` points down from its top, and that `tile_px` is {}",
                sample.point[0], sample.point[1], self.tile_px
            ))),
            _ => Ok(()),
        }
    }

    /// Gives each row the place of the hero's box, flush with any surface that it all but touches.
    /// A row that no hero could reach from the last, as after a death, begins a new run.
    pub fn place(&self, level: &Level<'_>, samples: &mut [RecordedFrame]) {
        let mut last: Option<RecordedFrame> = None;
        for sample in samples {
            let mut body = self.around(sample);
            let past = |units: i32| (units + TILE / 2).rem_euclid(TILE) - TILE / 2;
            let (below, above) = (past(body.bottom), past(body.top));
            let floor = UnitRect {
                top: body.bottom - below,
                bottom: body.bottom - below + 1,
                left: body.left + SKIN,
                right: body.right - SKIN,
            };
            let flags = level.flags_in(&floor);
            if (flags & FLOOR != 0 && below.abs() <= SKIN)
                || (flags & SOLID != 0 && (0..=2 * STEP).contains(&below))
            {
                body = body.moved(0, -below);
            } else if (-SKIN..0).contains(&above) && is_in_wall(level, &body) {
                body = body.moved(0, -above);
            }
            for (front, sign) in [(body.left, -1), (body.right, 1)] {
                let flush = body.moved(-past(front), 0);
                if (-SKIN..=2 * STEP).contains(&(sign * past(front)))
                    && is_in_wall(level, &flush.moved(sign, 0))
                    && !is_in_wall(level, &flush)
                {
                    body = flush;
                    break;
                }
            }
            sample.place = [body.left, body.bottom];
            sample.frame = match last.filter(|_| sample.frame > 0) {
                Some(last)
                    if [0, 1].iter().all(|axis| {
                        last.place[*axis].abs_diff(sample.place[*axis]) <= REACH as u32
                    }) =>
                {
                    last.frame + 1
                }
                _ => 0,
            };
            last = Some(*sample);
        }
    }
}
