//! Grids of tiles, and sets of places in them.

/// The most tiles that a grid may have along a side.
pub const MAX_SIDE: usize = 400;

/// A rectangle of tiles, row by row from the top. A tile is the ASCII character that draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<'a> {
    width: usize,
    tiles: &'a [u8],
}

impl<'a> Grid<'a> {
    /// A view of `tiles` in rows of `width`.
    ///
    /// # Panics
    /// If the tiles do not fill whole rows.
    pub fn new(width: usize, tiles: &'a [u8]) -> Self {
        assert!(width > 0 && tiles.len().is_multiple_of(width));
        Self { width, tiles }
    }

    /// Tiles in a row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Rows.
    pub fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    /// Every tile.
    pub fn tiles(&self) -> &'a [u8] {
        self.tiles
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.tiles.chunks_exact(self.width)
    }

    /// The index of column `x` in row `y`, if that is inside.
    #[inline]
    pub fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        let index = y.checked_mul(self.width)?.checked_add(x)?;
        (x < self.width && index < self.tiles.len()).then_some(index)
    }

    /// The column and row of an index.
    #[inline]
    pub fn place(&self, index: usize) -> (i32, i32) {
        ((index % self.width) as i32, (index / self.width) as i32)
    }

    /// The tile in column `x` of row `y`, if that is inside.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<u8> {
        self.index(x, y).map(|index| self.tiles[index])
    }

    /// The column and row of the first such tile.
    pub fn find(&self, tile: u8) -> Option<(i32, i32)> {
        let index = self.tiles.iter().position(|&other| other == tile)?;
        Some(self.place(index))
    }

    /// In how many places two grids of one size differ.
    pub fn difference(&self, other: &Grid<'_>) -> usize {
        let pairs = self.tiles.iter().zip(other.tiles);
        pairs.filter(|(a, b)| a != b).count()
    }
}

/// A set of tile indices, a bit each, in borrowed words.
pub struct TileSet<'a>(&'a mut [u64]);

impl<'a> TileSet<'a> {
    /// A set for a grid of `tiles`. It holds whatever its memory held.
    pub fn layout(arena: &mut super::Arena<'a>, tiles: usize) -> Self {
        Self(arena.slice(tiles.div_ceil(64)))
    }

    /// Empties the set.
    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Adds a tile, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, index: usize) -> bool {
        let new = !self.contains(index);
        self.0[index / 64] |= 1 << (index % 64);
        new
    }

    /// Takes a tile out.
    #[cfg(feature = "puzzle")]
    pub fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    /// Whether a tile is in the set.
    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// The tiles in the set, in order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().enumerate().flat_map(|(index, word)| {
            let rests =
                core::iter::successors(Some(*word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|rest| *rest != 0)
                .map(move |rest| 64 * index + rest.trailing_zeros() as usize)
        })
    }

    /// How many tiles are in the set.
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}
