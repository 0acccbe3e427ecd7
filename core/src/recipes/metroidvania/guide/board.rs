//! The terrain as a bit for each tile, and jumping about in it.

use super::arc::{Arc, ROWS};
use crate::games::metroidvania::is_solid;
use crate::ground::{Arena, Grid};

/// Ledges are cut at every multiple of this many columns, so that one fits in a [`RowWindow`].
pub(super) const PIECE: usize = 16;
/// The columns that a window has left of its piece, and the solid ones left of the map.
const MARGIN: usize = 24;

/// Each row has its solid tiles, and those that are neither solid nor deadly.
pub(super) struct RowBits<'m> {
    words: &'m mut [[u64; 2]],
    stride: usize,
}

impl<'m> RowBits<'m> {
    pub fn layout(arena: &mut Arena<'m>, (width, height): (usize, usize)) -> Self {
        let stride = width / 64 + 2;
        Self {
            words: arena.slice(stride * height),
            stride,
        }
    }

    /// Reads the terrain as a player with so many keys meets it. Gives the tiles of ground.
    pub fn read(&mut self, grid: &Grid<'_>, keys: u8) -> u32 {
        for (words, row) in self.words.chunks_mut(self.stride).zip(grid.rows()) {
            words.fill([!0, 0]);
            for (index, tiles) in (MARGIN / 8..).zip(row.chunks(8)) {
                let (mut clear, mut open) = (0, 0);
                for (bit, tile) in tiles.iter().enumerate() {
                    clear |= u64::from(!is_solid(*tile, keys)) << bit;
                    open |= u64::from(*tile != b'^') << bit;
                }
                words[index / 8][0] &= !(clear << (index % 8 * 8));
                words[index / 8][1] |= (clear & open) << (index % 8 * 8);
            }
        }
        let below = self.words[self.stride..].iter().map(|[solid, _]| *solid);
        let pairs = self.words.iter().zip(below.chain(core::iter::repeat(!0)));
        pairs
            .map(|([_, open], solid)| (open & solid).count_ones())
            .sum()
    }

    /// The 64 columns around the piece that a column is in.
    pub fn window(&self, column: usize) -> RowWindow<'_> {
        RowWindow {
            board: self,
            first: column / PIECE * PIECE,
        }
    }
}

pub(super) struct RowWindow<'a> {
    board: &'a RowBits<'a>,
    /// The piece's first column, which is also the window's first bit in the board.
    first: usize,
}

impl RowWindow<'_> {
    /// The pieces that lie wholly inside, and the first column of each.
    const WHOLE: u64 = 0x00ff_ffff_ffff_ff00;
    const CUTS: u64 = 0x0100_0100_0100_0100;

    #[inline]
    fn plane(&self, row: i32, plane: usize) -> u64 {
        let index = (row as usize)
            .wrapping_mul(self.board.stride)
            .wrapping_add(self.first / 64);
        match self
            .board
            .words
            .get(index..index.wrapping_add(2))
            .filter(|_| row >= 0)
        {
            Some([low, high]) => {
                ((u128::from(high[plane]) << 64 | u128::from(low[plane])) >> (self.first % 64))
                    as u64
            }
            _ => [!0, 0][plane],
        }
    }

    #[inline]
    fn open(&self, row: i32) -> u64 {
        self.plane(row, 1)
    }

    /// The tiles of a row that can be stood in.
    #[inline]
    pub fn ground(&self, row: i32) -> u64 {
        self.open(row) & self.plane(row + 1, 0) & Self::WHOLE
    }

    pub fn bit(&self, column: usize) -> u64 {
        1 << (column + MARGIN - self.first)
    }

    /// The ledge that the lowest of some tiles of `ground` is on: its bits, and its first column.
    #[inline]
    pub fn ledge(&self, ground: u64, tiles: u64) -> (u64, usize) {
        let starts = ground & (!(ground << 1) | Self::CUTS);
        let start = 63 - (starts & (tiles ^ (tiles - 1))).leading_zeros();
        let length = 1 + ((ground & !starts) >> (start + 1)).trailing_ones();
        (
            ((1 << length) - 1) << start,
            self.first + start as usize - MARGIN,
        )
    }

    /// Jumps and walks off a ledge, and gives `lands` each row's ground and the tiles landed in:
    /// first those that are sure, then those that are possible. Says how many rows that took.
    pub fn leap(
        &self,
        row: i32,
        ledge: u64,
        arcs: &[Arc; 2],
        mut lands: impl FnMut(i32, u64, [u64; 2]),
    ) -> u32 {
        let drift = |mut tiles: u64, columns: u8, through: u64| {
            for _ in 0..columns {
                tiles |= (tiles << 1 | tiles >> 1) & through;
            }
            tiles
        };
        // What starts to fall in each row, because it is the top or has a ceiling.
        let mut turning = [[0; 2]; ROWS];
        let (mut rising, mut top) = ([ledge; 2], 0);
        loop {
            let (here, above) = (self.open(row - top as i32), self.open(row - top as i32 - 1));
            for (way, arc) in arcs.iter().enumerate() {
                if top == arc.rise {
                    turning[top][way] = core::mem::take(&mut rising[way]);
                    continue;
                }
                // A body between two rows is sure to pass only where both are open.
                let tiles = drift(rising[way], arc.up(top), [here & above, here][way]);
                turning[top][way] = drift(tiles & !above, way as u8, here);
                rising[way] = tiles & above;
            }
            if rising == [0; 2] {
                break;
            }
            top += 1;
        }
        let off = drift(ledge, 1, self.open(row));
        turning[0] = turning[0].map(|tiles| tiles | off);

        let (mut falling, mut height) = ([0; 2], top as i32);
        let mut above = self.open(row - height - 1);
        while height >= 0 || falling != [0; 2] {
            let (here, ground) = (self.open(row - height), self.ground(row - height));
            for (way, arc) in arcs.iter().enumerate() {
                let turned = usize::try_from(height).map_or(0, |height| turning[height][way]);
                let columns = arc.down((arc.rise as i32 - height) as usize);
                falling[way] = drift(
                    falling[way] & here | turned,
                    columns,
                    [here & above, here][way],
                );
            }
            falling[1] |= falling[0];
            if falling[1] & ground != 0 {
                lands(row - height, ground, falling.map(|tiles| tiles & ground));
            }
            (above, height) = (here, height - 1);
        }
        (2 * top as i32 - height) as u32
    }
}
