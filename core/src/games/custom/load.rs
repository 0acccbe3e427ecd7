//! From a grid of the game's own characters to a [`Level`].

use bytemuck::Zeroable;

use super::description::Description;
use super::keys::Move;
use super::legend::Kind;
use super::level::*;
use super::rules::Controller;
use crate::fail;
use crate::ground::{Grid, Result};
use crate::play::Edge;

/// The number of a door that has none yet, and of a coin that has no bit.
const UNNUMBERED: u8 = u8::MAX;

fn flags(kind: Kind, has_gravity: bool) -> u32 {
    let block = if has_gravity { FLOOR | SOLID } else { 0 };
    match kind {
        Kind::Empty | Kind::Start | Kind::Scenery | Kind::Free => 0,
        Kind::Solid => FLOOR | SOLID,
        Kind::Door => FLOOR | SOLID | DOOR,
        Kind::Ice => block | ICY,
        Kind::ConveyorLeft => block | LEFTWARD,
        Kind::ConveyorRight => block | RIGHTWARD,
        Kind::OneWay => FLOOR,
        Kind::Ladder => LADDER,
        Kind::SlopeUp | Kind::SlopeDown => SLOPE,
        Kind::Platform | Kind::Lift | Kind::Patrol | Kind::PatrolVertical => HOME,
        _ => ACTIVE,
    }
}

/// The cell beyond these edges. In a corner, the one that is harder to pass counts.
fn border(edges: impl Iterator<Item = Edge> + Clone) -> TileWord {
    let has = |wanted| edges.clone().any(|edge| edge == wanted);
    let kinds = [
        (Edge::Solid, Kind::Solid),
        (Edge::Deadly, Kind::Hazard),
        (Edge::Exit, Kind::Exit),
    ];
    let kind = kinds
        .iter()
        .find(|(edge, _)| has(*edge))
        .map_or(Kind::Empty, |pair| pair.1);
    TileWord::new(kind, flags(kind, true) | BORDER)
}

struct Loader<'a> {
    head: &'a mut LevelHeader,
    cells: &'a mut [TileWord],
}

/// Loads a level. With no start, the hero starts at its top left.
pub(crate) fn load(
    (game, rules): (&Description, &Controller),
    grid: Grid<'_>,
    words: &mut [u64],
) -> Result<()> {
    let (columns, rows) = (grid.width(), grid.height());
    let Some(words) = words.get_mut(..Level::words(columns, rows)) else {
        fail!(
            TooSmall,
            "there is no room for a level of {columns} x {rows} tiles"
        );
    };
    words.fill(0);
    let (head, cells) = words.split_at_mut(HEADER_WORDS);
    let mut loader = Loader {
        head: Level::header_of(head),
        cells: bytemuck::cast_slice_mut(cells),
    };
    *loader.head = LevelHeader {
        rules: *rules,
        columns: columns as i32,
        rows: rows as i32,
        exits: [[i32::MAX, i32::MIN]; 2],
        ..LevelHeader::zeroed()
    };
    loader.copy(game, grid)?;
    for row in 0..rows as i32 {
        (0..columns as i32).try_for_each(|column| loader.furnish(column, row))?;
    }
    loader.head.flags = loader.cells.iter().fold(0, |all, cell| all | cell.0);
    Ok(())
}

impl Loader<'_> {
    /// A cell of the level or of its border.
    fn at(&mut self, column: i32, row: i32) -> &mut TileWord {
        &mut self.cells[((row + 1) * (self.head.columns + 2) + column + 1) as usize]
    }

    fn copy(&mut self, game: &Description, grid: Grid<'_>) -> Result<()> {
        let mut cells = [None; 128];
        for &(glyph, kind) in game.legend.entries() {
            let cell = TileWord::new(kind, flags(kind, game.has_gravity()));
            cells[usize::from(glyph)] = Some(cell).filter(|_| kind != Kind::Free);
        }
        let (columns, rows, edges) = (self.head.columns, self.head.rows, game.edges());
        for (row, column) in (-1..=rows).flat_map(|row| (-1..=columns).map(move |x| (row, x))) {
            let beyond = [row < 0, row == rows, column < 0, column == columns];
            let cell = if beyond.contains(&true) {
                border(edges.into_iter().zip(beyond).filter(|e| e.1).map(|e| e.0))
            } else {
                let glyph = grid.tiles()[(row * columns + column) as usize];
                let Some(cell) = cells.get(usize::from(glyph)).copied().flatten() else {
                    let glyph = char::from(glyph);
                    fail!(
                        BadLevel,
                        "row {}: {glyph:?} is not one of the game's tiles",
                        row + 1
                    );
                };
                cell
            };
            *self.at(column, row) = cell;
            match cell.kind() {
                Kind::Door => self.number(column, row, UNNUMBERED),
                Kind::Exit => {
                    for (span, tile) in self.head.exits.iter_mut().zip([column, row]) {
                        *span = [span[0].min(tile), span[1].max(tile)];
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn number(&mut self, column: i32, row: i32, number: u8) {
        let cell = self.at(column, row);
        cell.0 = cell.0 & 0xff_ffff | u32::from(number) << 24;
    }

    /// Gives a cell what depends on the cells around and before it.
    fn furnish(&mut self, column: i32, row: i32) -> Result<()> {
        let cell = *self.at(column, row);
        match cell.kind() {
            Kind::Start => self.head.start = [column, row],
            Kind::Ladder if !self.at(column, row - 1).is(LADDER) => self.at(column, row).0 |= FLOOR,
            Kind::Coin => {
                self.number(column, row, self.head.coins.min(UNNUMBERED.into()) as u8);
                self.head.coins += 1;
            }
            Kind::Key => {
                let number = self.next_bit()?;
                self.number(column, row, number);
                self.head.keys |= 1 << number;
            }
            Kind::Door if cell.number() == UNNUMBERED => self.number_door(column, row)?,
            kind @ (Kind::Platform | Kind::Lift) if self.at(column - 1, row).kind() != kind => {
                self.route(column, row, kind);
            }
            kind @ (Kind::Patrol | Kind::PatrolVertical) => self.route(column, row, kind),
            kind => {
                self.head.pickups |= kind.unlocks().map_or(0, Move::bit) & self.head.rules.locked
            }
        }
        Ok(())
    }

    fn next_bit(&self) -> Result<u8> {
        match (self.head.keys | self.head.doors).count_ones() {
            u32::BITS => fail!(
                BadLevel,
                "a level has at most {} keys and doors together",
                u32::BITS
            ),
            used => Ok(used as u8),
        }
    }

    /// Numbers the door whose first tile this is, by a walk that keeps its way back in the cells.
    fn number_door(&mut self, mut column: i32, mut row: i32) -> Result<()> {
        const WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        /// With the index of the way that led to a cell, or 4 in the first: no door's number.
        const VISITED: u8 = 64;
        let number = self.next_bit()?;
        self.head.doors |= 1 << number;
        self.number(column, row, VISITED + 4);
        loop {
            let onward = WAYS.iter().position(|(dx, dy)| {
                let cell = *self.at(column + dx, row + dy);
                cell.is(DOOR) && cell.number() == UNNUMBERED
            });
            if let Some(way) = onward {
                (column, row) = (column + WAYS[way].0, row + WAYS[way].1);
                self.number(column, row, VISITED + way as u8);
                continue;
            }
            let came = WAYS.get(usize::from(self.at(column, row).number() - VISITED));
            self.number(column, row, number);
            let Some((dx, dy)) = came else {
                return Ok(());
            };
            (column, row) = (column - dx, row - dy);
        }
    }

    /// Sends a patrol, or a row of platforms that starts here, the way that has more room.
    fn route(&mut self, column: i32, row: i32, kind: Kind) {
        let rules = self.head.rules;
        let (most, mark, width) = match kind {
            Kind::Platform | Kind::Lift => {
                let run = (column..).take_while(|x| self.at(*x, row).kind() == kind);
                (rules.platform_tiles, SERVED, run.count() as i32)
            }
            _ => (rules.patrol_tiles, PATROLLED, 1),
        };
        let (dx, dy) = match kind {
            Kind::Lift | Kind::PatrolVertical => (0, -1),
            _ => (1, 0),
        };
        let walks =
            kind == Kind::Patrol && rules.has_gravity != 0 && self.at(column, row + 1).is(FLOOR);
        let mut room = |sign: i32| {
            let is_open = |step: &i32| {
                (column..column + width).all(|x| {
                    let (x, y) = (x + sign * step * dx, row + sign * step * dy);
                    !self.at(x, y).is(SOLID | SLOPE | BORDER)
                        && (!walks || self.at(x, y + 1).is(FLOOR))
                })
            };
            (1..=most).take_while(is_open).count() as i32
        };
        let (ahead, back) = (room(1), room(-1));
        let travel = if ahead >= back { ahead } else { -back };
        self.head.ticks |= u16::from(travel != 0);
        for x in column..column + width {
            self.number(x, row, (travel * (dx + dy)) as u8);
            for step in travel.min(0)..=travel.max(0) {
                self.at(x + step * dx, row + step * dy).0 |= mark;
            }
        }
    }
}
