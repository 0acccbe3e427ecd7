//! Where the player, the exit and the things start: the genome and the part of a layout species.

use core::fmt::Write;

use bytemuck::{Pod, Zeroable};

use super::{LevelFrame, is_floor};
use crate::evolve::Context;
use crate::fail;
use crate::ground::{Design, Grid, PartsBuf, Random, Result};
use crate::play::FREE;

const LAYOUT: &str = "plan/layout";

/// The most things of one kind in a level.
pub(crate) const MOST_OF_A_KIND: usize = 15;
const LISTS: usize = 6;
/// No thing should start within so many tiles of the player.
const ELBOW_ROOM: usize = 3;

/// The bit of each of `glyphs` that `tiles` have.
pub(crate) fn cast_of(tiles: &[u8], glyphs: &[u8]) -> u8 {
    let each = glyphs.iter().enumerate();
    each.fold(0, |cast, (at, glyph)| {
        cast | u8::from(tiles.contains(glyph)) << at
    })
}

/// A column and a row, in bytes that read the same on every target.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StoredSpot {
    pub x: [u8; 2],
    pub y: [u8; 2],
}

impl StoredSpot {
    fn new(x: usize, y: usize) -> Self {
        let [x, y] = [x, y].map(|at| (at as u16).to_le_bytes());
        Self { x, y }
    }

    /// Its column and row, which are inside the site whatever its bytes.
    pub fn place(self, site: &LevelFrame<'_>) -> (usize, usize) {
        let [x, y] = [self.x, self.y].map(|at| usize::from(u16::from_le_bytes(at)));
        (x % site.width, y % site.height)
    }

    pub fn index(self, site: &LevelFrame<'_>) -> usize {
        let (x, y) = self.place(site);
        y * site.width + x
    }

    /// Anywhere at all, in the thesis. Otherwise on the floor of the best level, if it finds some.
    pub fn any(site: &LevelFrame<'_>, level: Option<Grid<'_>>, random: &mut Random) -> Self {
        let mut spot = Self::zeroed();
        for _ in 0..64 {
            spot = Self::new(random.index(site.width), random.index(site.height));
            if site.is_paper || level.is_none_or(|level| level.tiles()[spot.index(site)] == b'.') {
                break;
            }
        }
        spot
    }
}

/// The places of one kind of thing.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SpotList {
    len: u8,
    spots: [StoredSpot; MOST_OF_A_KIND],
}

impl SpotList {
    pub fn get(&self) -> &[StoredSpot] {
        &self.spots[..usize::from(self.len).min(MOST_OF_A_KIND)]
    }

    pub fn get_mut(&mut self) -> &mut [StoredSpot] {
        let len = self.get().len();
        &mut self.spots[..len]
    }

    /// Replaces it with as many of `spots` as fit.
    pub fn set(&mut self, spots: impl IntoIterator<Item = StoredSpot>) {
        let mut list = Self::zeroed();
        for (place, spot) in list.spots.iter_mut().zip(spots) {
            (*place, list.len) = (spot, list.len + 1);
        }
        *self = list;
    }

    /// Adds a spot, if there is room.
    pub fn push(&mut self, spot: StoredSpot) {
        if let Some(place) = self.spots.get_mut(usize::from(self.len)) {
            (*place, self.len) = (spot, self.len + 1);
        }
    }

    pub fn remove(&mut self, index: usize) {
        let before = *self;
        let others = before.get().iter().enumerate().filter(|one| one.0 != index);
        self.set(others.map(|(_, spot)| *spot));
    }
}

/// A list for each of a genre's glyphs, of which `S` and `X` have one spot each.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Placements(pub [SpotList; LISTS]);

fn is_end(glyph: u8) -> bool {
    matches!(glyph, b'S' | b'X')
}

impl Placements {
    /// The room that its part takes.
    pub const BYTES: usize = PartsBuf::OVERHEAD + (2 + 4 * MOST_OF_A_KIND) * 3 * size_of::<f64>();

    /// Each spot with the index of its list.
    pub fn all(&self) -> impl Iterator<Item = (usize, StoredSpot)> + Clone {
        let lists = self.0.iter().enumerate();
        lists.flat_map(|(kind, list)| list.get().iter().map(move |spot| (kind, *spot)))
    }

    /// A spot that is not taken, nor beside the player, unless the thesis is followed.
    pub fn any_free(
        &self,
        site: &LevelFrame<'_>,
        level: Option<Grid<'_>>,
        random: &mut Random,
    ) -> StoredSpot {
        let mut spot = StoredSpot::any(site, level, random);
        for _ in 0..if site.is_paper { 0 } else { 8 } {
            if !self.crowds(site, spot) && self.0.iter().all(|list| !list.get().contains(&spot)) {
                break;
            }
            spot = StoredSpot::any(site, level, random);
        }
        spot
    }

    /// Whether a spot is within [`ELBOW_ROOM`] of the player, wherever the player was placed.
    pub fn crowds(&self, site: &LevelFrame<'_>, spot: StoredSpot) -> bool {
        let placed = self.0[0].get().first().map(|start| start.place(site));
        let (x, y) = spot.place(site);
        let start = site.start.or(placed);
        start.is_some_and(|(x2, y2)| x.abs_diff(x2) + y.abs_diff(y2) <= ELBOW_ROOM)
    }

    /// One spot for each end, and from `fewest` to `most` for each other glyph.
    pub fn scatter(
        context: &Context<'_>,
        site: &LevelFrame<'_>,
        glyphs: &[u8],
        (fewest, most): (i32, i32),
        random: &mut Random,
    ) -> Self {
        let (mut spots, level) = (Self::zeroed(), site.level(&context.design).ok());
        for (kind, glyph) in glyphs.iter().enumerate() {
            let count = match is_end(*glyph) {
                true => 1,
                false => random.between(fewest, most),
            };
            for _ in 0..count {
                let spot = spots.any_free(site, level, random);
                spots.0[kind].push(spot);
            }
        }
        spots
    }

    /// Writes the layout, less the kinds of thing that the user drew.
    pub fn write(
        mut self,
        site: &LevelFrame<'_>,
        glyphs: &[u8],
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        for (kind, list) in self.0.iter_mut().enumerate() {
            match glyphs.get(kind) {
                Some(glyph) if site.keeps(*glyph) => list.len = 0,
                Some(glyph) if is_end(*glyph) => list.len = 1,
                Some(_) => {}
                None => list.len = 0,
            }
        }
        let mut columns = heapless::String::<24>::new();
        let letters = core::str::from_utf8(glyphs).unwrap_or_default();
        let _ = write!(columns, "thing:[{letters}],x,y");
        let cells = self.all().flat_map(|(kind, spot)| {
            let (x, y) = spot.place(site);
            [1 << kind, x as u32, y as u32].map(f64::from)
        });
        out.table(LAYOUT, &columns, cells)
    }

    /// A design's layout.
    pub fn read(design: &Design<'_>, site: &LevelFrame<'_>, glyphs: &[u8]) -> Result<Self> {
        let names = ["thing", "x", "y"];
        let table = design.get(LAYOUT);
        let Some(table) = table.filter(|table| table.columns().map(|c| c.name).eq(names)) else {
            fail!(
                BadPart,
                "a table `{LAYOUT}` is needed, with the columns thing, x and y"
            );
        };
        let mut spots = Self::zeroed();
        for (row, mut cells) in table.rows().enumerate() {
            let [thing, x, y] = [(); 3].map(|()| cells.next().unwrap_or_default());
            let kind = (0..glyphs.len()).find(|kind| thing == f64::from(1 << kind));
            let is_inside = |at: f64, side| at == f64::from(at as u16) && (at as usize) < side;
            let has_room = |kind: &usize| match is_end(glyphs[*kind]) {
                true => spots.0[*kind].len == 0,
                false => usize::from(spots.0[*kind].len) < MOST_OF_A_KIND,
            };
            match kind.filter(has_room) {
                Some(kind) if is_inside(x, site.width) && is_inside(y, site.height) => {
                    spots.0[kind].push(StoredSpot::new(x as usize, y as usize));
                }
                _ => fail!(
                    BadPart,
                    "`{LAYOUT}`, row {}: no such thing, one too many, or outside the level",
                    row + 1
                ),
            }
        }
        Ok(spots)
    }

    /// Draws a level with the kept tiles and these things on it, and gives how many of them are
    /// in a wall or on another. Those are left out, but for an end in a wall, which takes its place.
    pub fn compose(
        &self,
        site: &LevelFrame<'_>,
        level: Grid<'_>,
        glyphs: &[u8],
        tiles: &mut [u8],
    ) -> u32 {
        for (tile, terrain) in tiles.iter_mut().zip(level.tiles()) {
            *tile = if is_floor(*terrain) { b'.' } else { *terrain };
        }
        let kept = site.keep.map_or(&[][..], |keep| keep.tiles());
        for (tile, kept) in tiles.iter_mut().zip(kept).filter(|pair| *pair.1 != FREE) {
            *tile = *kept;
        }
        let (drawn, mut misplaced) = (cast_of(kept, glyphs), 0);
        for (kind, spot) in self.all().filter(|(kind, _)| drawn >> kind & 1 == 0) {
            let (at, glyph) = (spot.index(site), glyphs[kind]);
            let is_free = kept.get(at).is_none_or(|kept| *kept == FREE);
            misplaced += u32::from(tiles[at] != b'.');
            if tiles[at] == b'.' || (is_end(glyph) && is_free && !is_floor(tiles[at])) {
                tiles[at] = glyph;
            }
        }
        misplaced
    }
}
