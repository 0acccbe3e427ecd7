//! Tiles to draw on.

use crate::ground::Grid;

/// A column and a row.
pub(crate) type Spot = (i32, i32);

/// Set on a tile that later drawing must leave as it is.
const KEPT: u8 = 0x80;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RoomRect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl RoomRect {
    pub const fn new((x, y): Spot, (width, height): Spot) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn right(&self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(&self) -> i32 {
        self.y + self.height
    }

    pub fn contains(&self, (x, y): Spot) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    pub fn grown(&self, by: i32) -> Self {
        Self::new(
            (self.x - by, self.y - by),
            (self.width + 2 * by, self.height + 2 * by),
        )
    }

    pub fn moved(&self, (dx, dy): Spot) -> Self {
        Self::new((self.x + dx, self.y + dy), (self.width, self.height))
    }

    /// The least that holds both.
    pub fn joined(&self, other: &Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(
            (x, y),
            (
                self.right().max(other.right()) - x,
                self.bottom().max(other.bottom()) - y,
            ),
        )
    }

    pub fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| (x, y)))
    }
}

pub(crate) struct RoomCanvas<'t> {
    tiles: &'t mut [u8],
    pub width: i32,
    pub height: i32,
}

impl<'t> RoomCanvas<'t> {
    /// One that is filled with a tile, at the start of `room`.
    pub fn new(room: &'t mut [u8], (width, height): Spot, tile: u8) -> Self {
        let sheet = Self::over(room, (width, height));
        sheet.tiles.fill(tile);
        sheet
    }

    /// One with the tiles that are there.
    pub fn over(room: &'t mut [u8], (width, height): Spot) -> Self {
        let tiles = &mut room[..(width * height) as usize];
        Self {
            tiles,
            width,
            height,
        }
    }

    pub fn whole(&self) -> RoomRect {
        RoomRect::new((0, 0), (self.width, self.height))
    }

    pub fn grid(&self) -> Grid<'_> {
        Grid::new(self.width as usize, self.tiles)
    }

    fn index(&self, (x, y): Spot) -> Option<usize> {
        self.whole()
            .contains((x, y))
            .then(|| (y * self.width + x) as usize)
    }

    /// 0 outside it.
    pub fn get(&self, at: Spot) -> u8 {
        self.index(at).map_or(0, |index| self.tiles[index] & !KEPT)
    }

    pub fn is_kept(&self, at: Spot) -> bool {
        self.index(at)
            .is_none_or(|index| self.tiles[index] & KEPT != 0)
    }

    /// Sets the tiles of an area that are not kept.
    pub fn fill(&mut self, area: RoomRect, tile: u8) {
        for at in area.spots() {
            if let Some(index) = self.index(at).filter(|_| !self.is_kept(at)) {
                self.tiles[index] = tile;
            }
        }
    }

    pub fn set(&mut self, at: Spot, tile: u8) {
        self.fill(RoomRect::new(at, (1, 1)), tile);
    }

    /// Keeps the tiles of an area as they are.
    pub fn keep(&mut self, area: RoomRect) {
        for at in area.spots() {
            if let Some(index) = self.index(at) {
                self.tiles[index] |= KEPT;
            }
        }
    }

    pub fn release(&mut self) {
        self.tiles.iter_mut().for_each(|tile| *tile &= !KEPT);
    }

    pub fn mirror(&mut self) {
        (self.tiles.chunks_exact_mut(self.width as usize)).for_each(<[u8]>::reverse);
    }

    pub fn paste(&mut self, (left, top): Spot, grid: Grid<'_>) {
        for (tile, glyph) in grid.tiles().iter().enumerate() {
            let (x, y) = grid.place(tile);
            self.set((left + x, top + y), *glyph);
        }
    }
}
