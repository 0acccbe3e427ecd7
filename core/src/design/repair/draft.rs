//! The level with some changes, and what is known of each tile.

use bytemuck::{Pod, Zeroable};

use crate::ground::{Arena, Grid};
use crate::play::{GameInfo, Role};

/// It may not change.
pub(super) const LOCKED: u8 = 1;
/// The body can touch it, as of the last step that was kept.
pub(super) const REACHED: u8 = 2;
/// The last search touched it.
pub(super) const TOUCHED: u8 = 4;
/// The player can come to rest on it in a trap.
pub(super) const TRAPPED: u8 = 8;
/// That was once so, and so a rest on it must lead to a win: a death will not do.
pub(super) const WAS_TRAPPED: u8 = 16;
/// A plan may end on it.
pub(super) const GOAL: u8 = 32;

/// What one plain change adds to a repair's cost. The others are on top of that.
pub(super) const CHANGE: u32 = 4;
const IN_MID_AIR: u32 = 1;
const BLOCK_LEFT_HANGING: u32 = 2;
const HAZARD_ERASED: u32 = 1;
const IN_THE_BORDER: u32 = 6;
const PIECE_ADDED: u32 = 3;
const PIECE_LOST: u32 = 8;
const PICKUP_STRANDED: u32 = 3;

/// A column and a row.
pub(super) type Spot = (i32, i32);

/// The steps to the tiles that share a side with one.
pub(super) const SIDES: [Spot; 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Edit {
    pub tile: u32,
    /// 0 while the edit is left out.
    pub glyph: u8,
    /// 1 if it was made to cure a trap.
    pub is_cure: u8,
    unused: u16,
}

/// The tiles that a repair draws with: the level's commonest of each role.
#[derive(Clone, Copy, Default)]
pub(super) struct RepairTiles {
    pub empty: Option<u8>,
    pub solid: Option<u8>,
    pub hazard: Option<u8>,
}

pub(super) struct Draft<'m> {
    width: usize,
    original: &'m mut [u8],
    tiles: &'m mut [u8],
    /// For each tile, the bits above.
    pub marks: &'m mut [u8],
    /// In the order in which they were made. A later one hides an earlier one of its tile.
    log: &'m mut [Edit],
    len: usize,
    /// The tiles under the feet along a route, with no two in a row the same.
    route: &'m mut [u32],
    route_len: usize,
    roles: &'m mut [Option<Role>],
    pub palette: RepairTiles,
}

impl<'m> Draft<'m> {
    /// Room for so many `edits` of a level of this size.
    pub fn layout(arena: &mut Arena<'m>, game: &GameInfo, grid: Grid<'_>, edits: usize) -> Self {
        let tiles = grid.tiles().len();
        Self {
            width: grid.width(),
            original: arena.slice(tiles),
            tiles: arena.slice(tiles),
            marks: arena.slice(tiles),
            log: arena.slice(edits),
            len: 0,
            route: arena.slice(tiles),
            route_len: 0,
            roles: arena.each(128, |_, glyph| game.role(glyph as u8)),
            palette: RepairTiles::default(),
        }
    }

    /// Starts again from a level, with no edits and no marks.
    pub fn reset(&mut self, game: &GameInfo, grid: Grid<'_>) {
        self.original.copy_from_slice(grid.tiles());
        self.marks.fill(0);
        self.route_len = 0;
        self.truncate(0);
        let mut counts = [0u32; 128];
        for (tile, glyph) in grid.tiles().iter().enumerate() {
            // Spikes that hang from a ceiling would not do for a floor.
            let below = grid.tiles().get(tile + self.width);
            let is_floored = below.is_some_and(|it| self.role_of(*it) == Some(Role::Solid));
            let counts_it = is_floored || self.role_of(*glyph) != Some(Role::Hazard);
            counts[usize::from(glyph & 127)] += u32::from(counts_it);
        }
        let commonest = |role: Role| {
            let kinds = game.tiles.iter().rev().filter(|kind| kind.role == role);
            (kinds.map(|kind| kind.glyph)).max_by_key(|glyph| counts[usize::from(glyph & 127)])
        };
        self.palette = RepairTiles {
            empty: commonest(Role::Empty),
            solid: commonest(Role::Solid),
            hazard: commonest(Role::Hazard),
        };
    }

    pub fn grid(&self) -> Grid<'_> {
        Grid::new(self.width, self.tiles)
    }

    /// Every tile's index.
    pub fn all(&self) -> core::ops::Range<usize> {
        0..self.tiles.len()
    }

    pub fn index(&self, (x, y): Spot) -> Option<usize> {
        self.grid().index(x, y)
    }

    pub fn spot(&self, tile: usize) -> Spot {
        self.grid().place(tile)
    }

    pub fn glyph(&self, tile: usize) -> u8 {
        self.tiles[tile]
    }

    fn role_of(&self, glyph: u8) -> Option<Role> {
        self.roles[usize::from(glyph & 127)]
    }

    pub fn role(&self, tile: usize) -> Option<Role> {
        self.role_of(self.tiles[tile])
    }

    /// Whether the tile there has this role. Nothing outside the level has any.
    pub fn is(&self, spot: Spot, role: Role) -> bool {
        self.index(spot).and_then(|tile| self.role(tile)) == Some(role)
    }

    pub fn has(&self, spot: Spot, mark: u8) -> bool {
        (self.index(spot)).is_some_and(|tile| self.marks[tile] & mark != 0)
    }

    /// Whether a tile that shares a side with this one passes a test.
    pub fn is_beside(&self, tile: usize, test: impl Fn(Spot) -> bool) -> bool {
        let (x, y) = self.spot(tile);
        SIDES.iter().any(|(dx, dy)| test((x + dx, y + dy)))
    }

    pub fn is_border(&self, tile: usize) -> bool {
        self.is_beside(tile, |side| self.index(side).is_none())
    }

    pub fn can_change(&self, tile: usize) -> bool {
        self.marks[tile] & LOCKED == 0
    }

    pub fn is_changed(&self, tile: usize) -> bool {
        self.tiles[tile] != self.original[tile]
    }

    pub fn changes(&self) -> impl Iterator<Item = usize> + Clone {
        self.all().filter(|tile| self.is_changed(*tile))
    }

    pub fn adds_a_hazard(&self) -> bool {
        (self.changes()).any(|tile| self.role(tile) == Some(Role::Hazard))
    }

    /// Puts a mark on the tiles that pass a test, and takes it off the others.
    pub fn mark(&mut self, mark: u8, test: impl Fn(&Self, usize) -> bool) {
        for tile in self.all() {
            let bit = if test(self, tile) { mark } else { 0 };
            self.marks[tile] = self.marks[tile] & !mark | bit;
        }
    }

    /// Changes a tile, and says whether it could.
    pub fn set(&mut self, spot: Spot, glyph: Option<u8>) -> bool {
        let (Some(tile), Some(glyph)) = (self.index(spot), glyph) else {
            return false;
        };
        let can = self.can_change(tile) && self.tiles[tile] != glyph && self.len < self.log.len();
        if can {
            self.log[self.len] = Edit {
                tile: tile as u32,
                glyph,
                ..Edit::zeroed()
            };
            (self.tiles[tile], self.len) = (glyph, self.len + 1);
        }
        can
    }

    /// Makes the edits that turn it into `tiles`, as far as `wants` them.
    pub fn adopt(&mut self, tiles: &[u8], mut wants: impl FnMut() -> bool) {
        for (tile, glyph) in self.all().zip(tiles) {
            if *glyph != self.tiles[tile] && wants() {
                self.set(self.spot(tile), Some(*glyph));
            }
        }
    }

    pub fn edits(&self) -> &[Edit] {
        &self.log[..self.len]
    }

    /// Notes that the edits from this one on were made to cure a trap.
    pub fn call_cures(&mut self, from: usize) {
        (self.log[from..self.len].iter_mut()).for_each(|edit| edit.is_cure = 1);
    }

    /// Undoes the edits after the first `len`.
    pub fn truncate(&mut self, len: usize) {
        self.len = len.min(self.len);
        self.tiles.copy_from_slice(self.original);
        for edit in self.log[..self.len].iter().filter(|edit| edit.glyph != 0) {
            self.tiles[edit.tile as usize] = edit.glyph;
        }
    }

    /// Gives an edit another glyph, or 0 to leave it out. Returns the one that it had.
    pub fn swap(&mut self, edit: usize, glyph: u8) -> u8 {
        let old = core::mem::replace(&mut self.log[edit].glyph, glyph);
        self.truncate(self.len);
        old
    }

    /// Drops the edits that make no difference.
    pub fn compact(&mut self) {
        let mut kept = 0;
        for index in 0..self.len {
            let edit = self.log[index];
            let mut later = self.log[index + 1..self.len].iter();
            let is_hidden = later.any(|it| it.tile == edit.tile && it.glyph != 0);
            if edit.glyph != 0 && !is_hidden && self.is_changed(edit.tile as usize) {
                (self.log[kept], kept) = (edit, kept + 1);
            }
        }
        self.len = kept;
    }

    pub fn route(&self) -> &[u32] {
        &self.route[..self.route_len]
    }

    pub fn clear_route(&mut self) {
        self.route_len = 0;
    }

    pub fn extend_route(&mut self, tile: usize) {
        if self.route().last() != Some(&(tile as u32)) && self.route_len < self.route.len() {
            (self.route[self.route_len], self.route_len) = (tile as u32, self.route_len + 1);
        }
    }

    /// How much a designer would mind the changes. It is mostly their number.
    pub fn cost(&self, game: &GameInfo) -> u32 {
        let is_piece = |glyph: u8| self.role_of(glyph) == Some(Role::Entity);
        let count = |tiles: &[u8], glyph: u8| {
            let changes = self.changes();
            changes.filter(|tile| tiles[*tile] == glyph).count()
        };
        let is_solid = |spot: Spot| self.is(spot, Role::Solid);
        let is_hanging = |spot: Spot| {
            let old = self
                .index(spot)
                .filter(|tile| is_solid(spot) && !self.is_changed(*tile));
            old.is_some_and(|tile| !self.is_beside(tile, is_solid))
        };
        let change = |tile: usize| {
            let (old, new) = (self.original[tile], self.tiles[tile]);
            // A piece that has only moved is neither lost nor added.
            let surplus = |glyph: u8| count(self.tiles, glyph).cmp(&count(self.original, glyph));
            let extras = [
                (is_piece(old) && surplus(old).is_lt(), PIECE_LOST),
                (is_piece(new) && surplus(new).is_gt(), PIECE_ADDED),
                (self.role_of(old) == Some(Role::Hazard), HAZARD_ERASED),
                (self.is_border(tile), IN_THE_BORDER),
                (self.is_beside(tile, is_hanging), BLOCK_LEFT_HANGING),
                (
                    self.role(tile) != Some(Role::Empty) && !self.is_beside(tile, is_solid),
                    IN_MID_AIR,
                ),
            ];
            let extras = extras.iter().filter(|extra| extra.0);
            CHANGE + extras.map(|extra| extra.1).sum::<u32>()
        };
        let pickups = game.entities.iter().filter(|it| it.placement.is_pickup());
        let is_stranded = |glyph: &u8| {
            (self.all()).any(|tile| self.tiles[tile] == *glyph && self.marks[tile] & TOUCHED == 0)
        };
        let stranded = pickups.map(|kind| kind.glyph).filter(is_stranded).count();
        self.changes().map(change).sum::<u32>() + PICKUP_STRANDED * stranded as u32
    }
}
