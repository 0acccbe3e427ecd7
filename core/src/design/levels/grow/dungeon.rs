//! A level seen from above: rooms on a grid, joined by corridors. Doors stand in the corridors of
//! the way to the exit, and each one's key lies in a room before it, off that way if there is one.

use heapless::Vec;

use super::{GrowthStatus, Plot};
use crate::design::lack::Lack;
use crate::design::levels::Brief;
use crate::design::levels::canvas::{Area, Canvas, DIRECTIONS, Spot};
use crate::design::levels::furnish::{Stock, furnish};
use crate::design::levels::genome::GenomeSpot;
use crate::design::levels::traits::{HeroMoves, Purpose};
use crate::ground::{Random, Stream};

/// The most cells across and down. A larger level has larger ones.
const MOST_CELLS: i32 = 8;
/// How many walks are tried for the way to the exit.
const WALKS: u32 = 12;

/// Cells, by column and row.
type CellPath = Vec<(i8, i8), { (MOST_CELLS * MOST_CELLS) as usize }>;

struct Dungeon<'a, 'c> {
    canvas: Canvas<'c>,
    brief: &'a Brief<'a>,
    /// Cells across and down. Neighbours share a wall.
    cells: (i32, i32),
    /// A bit for each cell that has a room.
    used: u64,
    /// The tiles across the hero.
    girth: i32,
    /// Each cell's room is drawn from this and its number.
    salt: u32,
}

impl Dungeon<'_, '_> {
    fn bit(&self, (column, row): (i8, i8)) -> Option<u64> {
        let (column, row) = (i32::from(column), i32::from(row));
        let is_inside = (0..self.cells.0).contains(&column) && (0..self.cells.1).contains(&row);
        is_inside.then(|| 1 << (row * MOST_CELLS + column))
    }

    /// All that a cell's room may take.
    fn cell(&self, (column, row): (i8, i8)) -> Area {
        let x = |column: i32| (self.canvas.width - 1) * column / self.cells.0;
        let y = |row: i32| (self.canvas.height - 1) * row / self.cells.1;
        let (column, row) = (i32::from(column), i32::from(row));
        Area::between((x(column), y(row)), (x(column + 1), y(row + 1))).grown(-1)
    }

    /// A room always has the middle of its cell in it, so a straight corridor joins any two.
    fn room(&self, cell: (i8, i8)) -> Area {
        let number = u64::from(self.salt) << 16 | (cell.0 as u64) << 8 | cell.1 as u64;
        let (random, most) = (&mut Stream::new(number).random(), self.cell(cell));
        let mut inset = |side: i32| {
            random
                .between(0, (side - 2 - self.girth).max(0) / 2)
                .min(side / 4)
        };
        Area {
            left: most.left + inset(most.width()),
            right: most.right - inset(most.width()),
            top: most.top + inset(most.height()),
            bottom: most.bottom - inset(most.height()),
        }
    }

    /// A free cell beside one.
    fn beside(&self, (column, row): (i8, i8), taken: u64, random: &mut Random) -> Option<(i8, i8)> {
        let around = DIRECTIONS.map(|(dx, dy)| (column + dx as i8, row + dy as i8));
        let free = around
            .into_iter()
            .filter(|cell| self.bit(*cell).is_some_and(|bit| taken & bit == 0));
        free.max_by_key(|_| random.bits())
    }

    /// The walk that comes nearest to a length, and ends furthest from where it began.
    fn way(&self, first: (i8, i8), length: usize, random: &mut Random) -> CellPath {
        let walks = (0..WALKS).map(|_| {
            let (mut way, mut taken, mut next) = (CellPath::new(), 0, Some(first));
            while let Some(cell) = next.filter(|cell| way.len() < length && way.push(*cell).is_ok())
            {
                taken |= self.bit(cell).unwrap_or(0);
                next = self.beside(cell, taken, random);
            }
            way
        });
        let is_by = |(column, row): &(i8, i8), side: usize| {
            i32::from([*row, *column][side / 2])
                == side as i32 % 2 * ([self.cells.1, self.cells.0][side / 2] - 1)
        };
        let best = walks.max_by_key(|way| {
            (
                self.brief
                    .end_side()
                    .is_none_or(|side| way.last().is_some_and(|cell| is_by(cell, side))),
                way.len(),
            )
        });
        best.unwrap_or_default()
    }

    fn open(&mut self, cell: (i8, i8)) -> Area {
        let room = self.room(cell);
        self.used |= self.bit(cell).unwrap_or(0);
        self.canvas.fill(room, self.brief.palette.empty);
        room
    }

    /// Digs a corridor between the rooms of two cells. Gives its first tile in each, and the one in
    /// the cells' shared wall.
    fn join(&mut self, [one, other]: [(i8, i8); 2], width: i32, random: &mut Random) -> [Spot; 3] {
        let ([from, to], wall) = (
            [one, other].map(|cell| self.room(cell)),
            self.cell(one.max(other)),
        );
        let mut across = |low: i32, high: i32| random.between(low, (high + 1 - width).max(low));
        let (spots, (dx, dy)) = if one.1 == other.1 {
            let y = across(from.top.max(to.top), from.bottom.min(to.bottom));
            let ends = if one.0 < other.0 {
                [from.right, to.left]
            } else {
                [from.left, to.right]
            };
            (
                [(ends[0], y), (ends[1], y), (wall.left - 1, y)],
                (0, width - 1),
            )
        } else {
            let x = across(from.left.max(to.left), from.right.min(to.right));
            let ends = if one.1 < other.1 {
                [from.bottom, to.top]
            } else {
                [from.top, to.bottom]
            };
            (
                [(x, ends[0]), (x, ends[1]), (x, wall.top - 1)],
                (width - 1, 0),
            )
        };
        for at in Area::between(spots[0], (spots[1].0 + dx, spots[1].1 + dy)).spots() {
            self.canvas.set(at, self.brief.palette.empty);
            self.canvas.sweep(at);
        }
        spots
    }

    /// The tile of a room that is furthest from its doorway.
    fn far_end(&self, room: Area, (x, y): Spot) -> Spot {
        let far = room
            .spots()
            .max_by_key(|at| (at.0 - x).abs() + (at.1 - y).abs());
        far.unwrap_or((x, y))
    }

    /// Marks the way through a room, and puts a pool, a bridged pool or some pillars in the middle
    /// of it if that is in the way.
    fn cross(&mut self, room: Area, [from, to]: [Spot; 2], tile: Option<u8>) {
        let middle = room
            .grown(-self.girth)
            .within(Area::between(from, to).grown(1));
        let corner = (room.left as u64) << 16 | room.top as u64;
        let shape = Stream::new(self.salt.into())
            .child(corner)
            .random()
            .below(4);
        let (centre, wave_context) = (middle.centre(), self.girth + 1);
        let is_drawn = |(x, y): &Spot| match shape {
            0 => (x - middle.left) % wave_context == 0 && (y - middle.top) % wave_context == 0,
            1 if middle.width() > 2 + self.girth => !(0..self.girth).contains(&(x - centre.0)),
            _ => true,
        };
        let is_clear = |at: &Spot| ![from, to].contains(at);
        for at in middle.spots().filter(is_drawn).filter(is_clear) {
            if let Some(tile) =
                tile.filter(|_| self.canvas.is_vacant(at) && !self.canvas.is_swept(at))
            {
                self.canvas.set(at, tile);
            }
        }
        for at in Area::between(from, to).spots() {
            if self.canvas.is_empty(at) {
                self.canvas.sweep(at);
            }
        }
    }

    /// A band of hazards or wall right across a room, between two places in it.
    fn moat(&mut self, room: Area, [from, to]: [Spot; 2], tile: u8, random: &mut Random) {
        let (dx, dy) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
        let mut band = room;
        let (low, high, start, length) = match dx >= dy {
            true => (&mut band.left, &mut band.right, from.0.min(to.0), dx),
            false => (&mut band.top, &mut band.bottom, from.1.min(to.1), dy),
        };
        let width = random.between(1, 3).min(length - 1);
        *low = start + 1 + (length - 1 - width) / 2;
        *high = *low + width - 1;
        self.canvas.fill(band, tile);
    }
}

pub(super) fn dig(plot: &mut Plot<'_, '_>, hero: &HeroMoves, mut stock: Stock) -> GrowthStatus {
    let (brief, random) = (plot.brief, &mut plot.stream(Some((0, 0))).random());
    let (palette, girth) = (&brief.palette, hero.width.max(hero.height));
    let mut cells = |side: usize, least: i32| {
        let wave_context = least + girth + random.between(0, 2) * girth;
        ((side as i32 - 1) / wave_context).clamp(1, MOST_CELLS)
    };
    let (cells, salt) = (
        (cells(brief.size.0, 4), cells(brief.size.1, 3)),
        random.bits(),
    );
    let mut dungeon = Dungeon {
        canvas: plot.canvas(),
        brief,
        cells,
        used: 0,
        girth,
        salt,
    };
    dungeon.canvas.clear(palette.solid);
    let [doors, keys] = [Purpose::Door, Purpose::Key].map(|it| stock.all(brief, it).next());
    let locks = doors.zip(keys).map_or(0, |(doors, keys)| {
        stock.left(doors.0).min(stock.left(keys.0))
    });
    let count = (cells.0 * cells.1) as usize;
    let wanted = (count * random.between(55, 85) as usize / 100)
        .max(brief.targets.actions.aim as usize * 2 / 3);
    let length = wanted
        .min(count - (locks + 1).min(count / 3))
        .max(locks + 1)
        .max(2);
    let kept = dungeon.canvas.find(palette.start);
    let first = match kept {
        Some((x, y)) => (
            x * cells.0 / dungeon.canvas.width,
            y * cells.1 / dungeon.canvas.height,
        ),
        None if brief.end_side() == Some(3) => (0, random.between(0, cells.1 - 1)),
        None => (
            random.between(0, 1) * (cells.0 - 1),
            random.between(0, cells.1 - 1),
        ),
    };
    let way = dungeon.way((first.0 as i8, first.1 as i8), length, random);
    if way.len() < 2 {
        return GrowthStatus::Failed;
    }
    way.iter().for_each(|cell| _ = dungeon.open(*cell));
    let start = kept.unwrap_or(dungeon.room(way[0]).centre());
    for at in Area::between(start, dungeon.room(way[0]).centre()).spots() {
        dungeon.canvas.set(at, palette.empty);
    }

    let (hazard, locks) = (brief.hazards(random)[0], locks.min(way.len() - 1));
    let tension = brief
        .difficulty()
        .map_or(55, |aim| 20 + (aim * 80.0) as u32);
    let obstacle = |random: &mut Random| match hazard.filter(|_| random.percent(tension)) {
        None => random.percent(40).then_some(palette.solid),
        hazard => hazard,
    };
    // Walking round things needs no gate, but any other move does.
    let is_steering = |lack: Lack| {
        (brief.info().holds.iter().zip(hero.moves)).any(|(hold, shift)| {
            *hold == lack.banned() && shift.0.abs().max(shift.1.abs()) <= 8 && shift != (0, 0)
        })
    };
    let mut moats = brief
        .lacks()
        .filter(|lack| !matches!(lack, Lack::Kind(_)) && !is_steering(*lack))
        .count();
    let (mut entry, mut locked, mut zone) = (start, 0, 0);
    for (index, cell) in way.iter().enumerate() {
        let room = dungeon.room(*cell);
        let Some(next) = way.get(index + 1) else {
            let mut goal = dungeon.far_end(room, entry);
            dungeon.cross(room, [entry, goal], obstacle(random));
            match (brief.exit_side(), brief.end_side()) {
                (Some(side), _) => dungeon.canvas.open_to_side(goal, side, girth + 1),
                (_, Some(side)) => {
                    let end = if side == 0 {
                        (goal.0, 1)
                    } else {
                        (dungeon.canvas.width - 2, goal.1.max(2))
                    };
                    dungeon.canvas.fill(
                        Area::between(goal, end).joined(Area::sized((end.0, end.1 - 1), (1, 1))),
                        palette.empty,
                    );
                    goal = end;
                }
                _ => {}
            }
            entry = goal;
            break;
        };
        // The doors are spread along the way, with the last one before the last room.
        let is_locked = (index + 1) * locks / (way.len() - 1) > locked;
        let width = girth + i32::from(!is_locked && random.percent(40));
        let [exit, next_entry, wall] = dungeon.join([*cell, *next], width, random);
        match hazard.unwrap_or(palette.solid) {
            tile if moats > 0
                && index > 0
                && (exit.0 - entry.0).abs().max((exit.1 - entry.1).abs()) > 2 =>
            {
                dungeon.moat(
                    room,
                    [entry, exit],
                    if random.percent(70) {
                        tile
                    } else {
                        palette.solid
                    },
                    random,
                );
                moats -= 1;
            }
            _ => dungeon.cross(room, [entry, exit], obstacle(random).filter(|_| index > 0)),
        }
        if let (true, Some((door, door_kind)), Some((key, key_kind))) = (is_locked, doors, keys) {
            let off_the_way = (zone..=index)
                .rev()
                .filter_map(|it| Some((way[it], dungeon.beside(way[it], dungeon.used, random)?)));
            let place = match off_the_way.collect::<Vec<_, 64>>().as_slice() {
                [] => {
                    let nook = room
                        .spots()
                        .filter(|at| dungeon.canvas.is_vacant(*at) && *at != start);
                    let apart = |at: Spot, to: Spot| (at.0 - to.0).abs() + (at.1 - to.1).abs();
                    nook.max_by_key(|at| apart(*at, entry).min(apart(*at, exit)))
                        .unwrap_or(exit)
                }
                branches => {
                    let (from, side) = branches[random.index(branches.len())];
                    let room = dungeon.open(side);
                    let doorway = dungeon.join([from, side], girth, random)[1];
                    let place = dungeon.far_end(room, doorway);
                    dungeon.cross(room, [doorway, place], obstacle(random));
                    place
                }
            };
            dungeon.canvas.set(place, key_kind.glyph);
            dungeon.canvas.set(wall, door_kind.glyph);
            [door, key].into_iter().for_each(|kind| stock.take(kind, 1));
            (locked, zone) = (locked + 1, index + 1);
        }
        entry = next_entry;
    }
    furnish(
        &mut dungeon.canvas,
        brief,
        (&mut stock, [start, entry]),
        random,
    );
    dungeon.canvas.unmark();
    let head = &mut plot.genome.head;
    (head.start, head.goal, head.exit, head.moves) = (
        GenomeSpot::at(start),
        GenomeSpot::at(entry),
        GenomeSpot::at(entry),
        1,
    );
    head.detours = (3 * way.len() + 8 * locked).min(255) as u8;
    GrowthStatus::Done
}
