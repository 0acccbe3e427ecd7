//! A loaded level: the rules, and a cell for each tile inside a border that stands for the edges.

use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use super::TILE;
use super::legend::Kind;
use super::rules::Controller;

// The low byte of a cell says what standing on it is like.
/// Its top can be stood on.
pub(crate) const FLOOR: u32 = 1;
pub(crate) const SOLID: u32 = 2;
pub(super) const ICY: u32 = 4;
pub(super) const LEFTWARD: u32 = 8;
pub(super) const RIGHTWARD: u32 = 16;
pub(crate) const SLOPE: u32 = 32;
pub(crate) const LADDER: u32 = 64;
/// No cell has it: the hero stands on a moving platform.
pub(super) const RIDING: u32 = 128;
pub(crate) const DOOR: u32 = 1 << 8;
/// Touching it does something.
pub(super) const ACTIVE: u32 = 1 << 9;
/// A patrol passes through it, or a platform does.
pub(super) const PATROLLED: u32 = 1 << 10;
pub(crate) const SERVED: u32 = 1 << 11;
/// Something that moves starts here.
pub(super) const HOME: u32 = 1 << 12;
/// It is beyond the edge.
pub(super) const BORDER: u32 = 1 << 13;

/// Flags in the low half, then the [`Kind`], then a number: which coin, key or door it is, or how
/// many tiles it travels, with a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct TileWord(pub(super) u32);

impl TileWord {
    pub(super) fn new(kind: Kind, flags: u32) -> Self {
        Self(flags | (kind as u32) << 16)
    }

    #[inline(always)]
    pub fn is(self, flags: u32) -> bool {
        self.0 & flags != 0
    }

    #[inline(always)]
    pub fn kind(self) -> Kind {
        Kind::ALL[(self.0 >> 16) as u8 as usize]
    }

    #[inline(always)]
    pub(super) fn number(self) -> u8 {
        (self.0 >> 24) as u8
    }

    /// Its bit in [`Hero::taken`](super::state::Hero::taken), if it is a key or a door.
    #[inline(always)]
    pub(super) fn bit(self) -> u32 {
        1u32.wrapping_shl(self.number().into())
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LevelHeader {
    pub rules: Controller,
    /// In tiles, without the border.
    pub columns: i32,
    pub rows: i32,
    /// The start's tile.
    pub start: [i32; 2],
    /// The least and greatest column, then row, of the exits.
    pub exits: [[i32; 2]; 2],
    /// The flags that any cell has.
    pub flags: u32,
    /// The bits of keys, and of doors.
    pub keys: u32,
    pub doors: u32,
    pub coins: u32,
    /// The locked moves that it has pickups for.
    pub pickups: u16,
    /// Whether anything moves. If not, the clock stands still.
    pub ticks: u16,
}

pub(super) const HEADER_WORDS: usize = size_of::<LevelHeader>().div_ceil(size_of::<u64>());

#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    pub(super) head: &'a LevelHeader,
    pub(super) rules: &'a Controller,
    cells: &'a [TileWord],
}

/// A box, in units. Its right and bottom are just outside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UnitRect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// The tile that holds a coordinate.
#[inline(always)]
pub(super) fn tile(units: i32) -> i32 {
    units >> TILE.ilog2()
}

impl UnitRect {
    pub(super) fn of_tile(column: i32, row: i32) -> Self {
        Self {
            left: column * TILE,
            top: row * TILE,
            right: (column + 1) * TILE,
            bottom: (row + 1) * TILE,
        }
    }

    #[inline(always)]
    pub fn columns(&self) -> core::ops::Range<i32> {
        tile(self.left)..tile(self.right - 1) + 1
    }

    #[inline(always)]
    pub fn rows(&self) -> core::ops::Range<i32> {
        tile(self.top)..tile(self.bottom - 1) + 1
    }

    #[inline(always)]
    pub fn moved(&self, dx: i32, dy: i32) -> Self {
        Self {
            left: self.left + dx,
            top: self.top + dy,
            right: self.right + dx,
            bottom: self.bottom + dy,
        }
    }

    /// Whether they overlap by more than `depth`, each way.
    #[inline(always)]
    pub(super) fn meets(&self, other: &Self, depth: i32) -> bool {
        self.left + depth < other.right
            && other.left + depth < self.right
            && self.top + depth < other.bottom
            && other.top + depth < self.bottom
    }
}

impl<'a> Level<'a> {
    pub fn words(columns: usize, rows: usize) -> usize {
        HEADER_WORDS + ((columns + 2) * (rows + 2)).div_ceil(2)
    }

    #[inline(always)]
    pub fn of(words: &'a [u64]) -> Self {
        let (head, cells) = words.split_at(HEADER_WORDS);
        let head: &LevelHeader =
            bytemuck::from_bytes(&bytemuck::cast_slice(head)[..size_of::<LevelHeader>()]);
        Self {
            head,
            rules: &head.rules,
            cells: bytemuck::cast_slice(cells),
        }
    }

    pub(super) fn header_of(words: &mut [u64]) -> &mut LevelHeader {
        bytemuck::from_bytes_mut(&mut bytemuck::cast_slice_mut(words)[..size_of::<LevelHeader>()])
    }

    /// The same tiles under other numbers.
    pub fn with_rules<'b>(self, rules: &'b Controller) -> Level<'b>
    where
        'a: 'b,
    {
        Level { rules, ..self }
    }

    /// Whether a tile is inside the border.
    pub fn contains(&self, column: i32, row: i32) -> bool {
        !self.cell(column, row).is(BORDER)
    }

    /// The border goes on for ever.
    #[inline(always)]
    pub fn cell(&self, column: i32, row: i32) -> TileWord {
        let (columns, rows) = (self.head.columns, self.head.rows);
        let (column, row) = (column.max(-1).min(columns), row.max(-1).min(rows));
        self.cells[((row + 1) * (columns + 2) + column + 1) as usize]
    }

    /// The flags that any cell under a box has.
    #[inline(always)]
    pub fn flags_in(&self, area: &UnitRect) -> u32 {
        let mut flags = 0;
        for row in area.rows() {
            for column in area.columns() {
                flags |= self.cell(column, row).0;
            }
        }
        flags
    }

    /// Where the platform or patrol that starts in a cell is at a frame of the cycle.
    pub(super) fn mover(&self, column: i32, row: i32, clock: u16) -> UnitRect {
        let (cell, half) = (self.cell(column, row), self.rules.cycle / 2);
        let way = (half - (i32::from(clock) - half).abs()).max(0);
        let travel = i64::from(cell.number() as i8) * i64::from(TILE);
        let offset = (travel * i64::from(way) / i64::from(half)) as i32;
        match cell.kind() {
            Kind::Lift | Kind::PatrolVertical => UnitRect::of_tile(column, row).moved(0, offset),
            _ => UnitRect::of_tile(column, row).moved(offset, 0),
        }
    }

    /// Visits the start of each mover that might pass through a box. Of the two `kinds`, the first
    /// moves sideways; both go up to `reach` tiles.
    pub(super) fn movers_near(
        &self,
        area: &UnitRect,
        (kinds, reach): ([Kind; 2], i32),
        mut visit: impl FnMut(i32, i32),
    ) {
        let within =
            |tiles: core::ops::Range<i32>, reach: i32, count: i32| -> RangeInclusive<i32> {
                (tiles.start - reach).max(0)..=(tiles.end - 1 + reach).min(count - 1)
            };
        for (kind, across, down) in [(kinds[0], reach, 0), (kinds[1], 0, reach)] {
            for row in within(area.rows(), down, self.head.rows) {
                for column in within(area.columns(), across, self.head.columns) {
                    let cell = self.cell(column, row);
                    if cell.is(HOME) && cell.kind() == kind {
                        visit(column, row);
                    }
                }
            }
        }
    }
}
