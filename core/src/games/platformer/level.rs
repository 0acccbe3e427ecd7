//! A level as bitboards.
//!
//! Each tile has one word: three boards of 4 × 4 bits, for the solids, spikes and exits of the
//! square whose top left it is. So one load and one mask test a whole body against everything.

use super::TILE;
use crate::fail;
use crate::ground::{Grid, Result};
use crate::play::SQUARES;

/// Every bit of each board.
pub(super) const SOLIDS: u64 = 0xffff;
pub(super) const SPIKES: u64 = SOLIDS << 16;
pub(super) const EXITS: u64 = SOLIDS << 32;
/// The top left bit of every board.
const CORNER: u64 = 1 | 1 << 16 | 1 << 32;
/// The first column and first row of every board.
pub(super) const FIRST_COLUMN: u64 = CORNER * 0x1111;
pub(super) const FIRST_ROW: u64 = CORNER * 0xf;

/// The mask of a span, at `more_rows * 4 + more_columns`.
const SPANS: [u64; 16] = {
    let mut spans = [0; 16];
    let mut index = 0;
    while index < 16 {
        spans[index] = CORNER * SQUARES[index] as u64;
        index += 1;
    }
    spans
};

const HEADER_WORDS: usize = 4;

/// A run of tiles along one axis.
#[derive(Clone, Copy)]
pub(super) struct TileRun {
    pub first: u32,
    /// How many follow the first: at most 3.
    pub more: u32,
}

impl TileRun {
    /// The tiles under a legal body's edge.
    #[inline(always)]
    pub fn under(from: i32, size: i32) -> Self {
        let first = from as u32 / TILE as u32;
        let last = (from + size - 1) as u32 / TILE as u32;
        Self {
            first,
            more: last - first,
        }
    }

    #[inline(always)]
    pub fn one(tile: i32) -> Self {
        Self {
            first: tile as u32,
            more: 0,
        }
    }
}

pub(crate) struct Level<'a> {
    pub columns: u32,
    /// The far edges of the map, in units.
    pub right: i32,
    pub bottom: i32,
    /// The player's top left at the start, in units.
    pub start: (i32, i32),
    /// The top left of the first exit, or of the start if there is none.
    pub exit: (i32, i32),
    /// The left edge of the leftmost exit, and the right edge of the rightmost.
    pub exits: (i32, i32),
    pub(super) boards: &'a [u64],
}

impl<'a> Level<'a> {
    pub fn words(width: usize, height: usize) -> usize {
        HEADER_WORDS + width * height
    }

    /// Loads the tiles that `read` makes of the grid's.
    pub fn load(grid: Grid<'_>, read: impl Fn(u8) -> u8, words: &mut [u64]) -> Result<()> {
        let (width, height) = (grid.width(), grid.height());
        let Some((x, y)) = grid.find(b'S') else {
            fail!(BadLevel, "the level has no start; mark one with S");
        };
        let Some(words) = words.get_mut(..Self::words(width, height)) else {
            fail!(
                TooSmall,
                "there is no room for a level of {width} x {height} tiles"
            );
        };
        let (header, boards) = words.split_at_mut(HEADER_WORDS);
        header[0] = width as u64 | (height as u64) << 32;
        header[1] = x as u64 | (y as u64) << 32;
        let (x, y) = grid.find(b'X').unwrap_or((x, y));
        header[2] = x as u64 | (y as u64) << 32;
        let mut exits = (width, 0);
        for (y, tiles) in grid.tiles().chunks_exact(width).enumerate().rev() {
            let mut row = 0;
            for (x, tile) in tiles.iter().enumerate().rev() {
                let board = match read(*tile) {
                    b'#' => SOLIDS,
                    b'^' => SPIKES,
                    b'X' => {
                        exits = (exits.0.min(x), exits.1.max(x + 1));
                        EXITS
                    }
                    _ => 0,
                };
                row = (row << 1 & FIRST_ROW) | (board & CORNER);
                let below = boards.get((y + 1) * width + x).copied().unwrap_or(0);
                boards[y * width + x] = row | (below << 4 & !FIRST_ROW & (SOLIDS | SPIKES | EXITS));
            }
        }
        header[3] = exits.0 as u64 | (exits.1 as u64) << 32;
        Ok(())
    }

    #[inline(always)]
    pub fn of(words: &'a [u64]) -> Self {
        let (header, boards) = words.split_at(HEADER_WORDS);
        let units = |word: u64| (word as i32 * TILE, (word >> 32) as i32 * TILE);
        let (right, bottom) = units(header[0]);
        Self {
            columns: header[0] as u32,
            right,
            bottom,
            start: units(header[1]),
            exit: units(header[2]),
            exits: units(header[3]),
            boards,
        }
    }

    /// The bits of every board that lie in these columns and rows, which are inside the map.
    #[inline(always)]
    pub(super) fn touching(&self, columns: TileRun, rows: TileRun) -> u64 {
        let boards = self.boards[(rows.first * self.columns + columns.first) as usize];
        boards & SPANS[(rows.more * 4 + columns.more) as usize & 15]
    }
}
