//! A world, loaded from its parts.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use heapless::Vec;

use super::{Abilities, DOORS, ENEMY, Gift, MAX_KEYS, PATROL, Talent, is_solid};
use crate::fail;
use crate::games::platformer::{Level, TILE};
use crate::ground::{Design, Grid, Result};

pub(crate) const MAX_POWERUPS: usize = 4;
pub(crate) const MAX_ENEMIES: usize = 64;
/// The longest patrol, in tiles.
const MAX_RANGE: f64 = 8.0;
const BANDS: usize = 32;

/// Its place is a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Powerup {
    pub x: u16,
    pub y: u16,
    pub gift: Gift,
}

/// It walks from a tile to the one `range` tiles to its right, and back.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Enemy {
    x: u16,
    pub y: u16,
    range: u32,
}

impl Enemy {
    /// Its left edge. Each in the list is at another point of its patrol.
    pub fn left(&self, clock: u8, index: usize) -> i32 {
        let phase = (i32::from(clock) + 37 * index as i32) % PATROL;
        let along = self.range as i32 * TILE * phase.min(PATROL - phase) / (PATROL / 2);
        i32::from(self.x) * TILE + (TILE - ENEMY) / 2 + along
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LevelHeader {
    width: u32,
    height: u32,
    powerup_count: u32,
    enemy_count: u32,
    powerups: [Powerup; MAX_POWERUPS],
    enemies: [Enemy; MAX_ENEMIES],
    /// The enemies on each row, a bit each. Rows that are [`BANDS`] apart share a set.
    bands: [u64; BANDS],
}

const HEADER_WORDS: usize = size_of::<LevelHeader>() / size_of::<u64>();

/// For each tile: its glyph, its digit in `regions`, and the steps through the air to each
/// powerup and to the exit.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct TileInfo {
    pub glyph: u8,
    pub region: u8,
    distances: [u16; MAX_POWERUPS + 1],
    /// The tile that follows it in the queue, while distances are measured.
    next: u32,
}

const CELL_WORDS: usize = size_of::<TileInfo>() / size_of::<u64>();

/// The header, the cells, and a platformer level for each number of keys.
pub(crate) struct World<'a> {
    header: &'a LevelHeader,
    rest: &'a [u64],
}

/// A tile's column and row, if these numbers name one.
fn tile_at(grid: &Grid<'_>, x: Option<f64>, y: Option<f64>) -> Option<(u16, u16)> {
    let whole = |value: f64| Some(value as u16).filter(|whole| f64::from(*whole) == value);
    let (x, y) = (whole(x?)?, whole(y?)?);
    grid.index(x.into(), y.into()).map(|_| (x, y))
}

/// The list `powerups` of a design.
pub(crate) fn powerups(design: &Design<'_>) -> Result<Vec<Powerup, MAX_POWERUPS>> {
    let (grid, mut all) = (design.grid("rows")?, Vec::new());
    let mut layers = design.layers();
    let listed = layers.find(|parts| parts.groups("powerups").next().is_some());
    for (index, parts) in listed.unwrap_or_default().groups("powerups").enumerate() {
        let cell = |column| parts.get("_")?.cell(0, column);
        let talent = parts.text("mechanic").and_then(Talent::of);
        let (Some((x, y)), Some(talent), Some(change)) =
            (tile_at(&grid, cell("x"), cell("y")), talent, cell("change"))
        else {
            fail!(
                BadPart,
                "powerup {index} needs a tile's `x` and `y`, a `change`, and a `mechanic` on \
                 jump_speed, gravity_y or keys"
            );
        };
        let gift = Gift::new(talent, change);
        if all.push(Powerup { x, y, gift }).is_err() {
            fail!(TooLarge, "a world has at most {MAX_POWERUPS} powerups");
        }
    }
    Ok(all)
}

impl<'a> World<'a> {
    /// Loading has so many pieces, each a pass over the tiles, so that it can be sliced.
    pub const PIECES: usize = 1 + (MAX_KEYS + 1) + (MAX_POWERUPS + 1);

    pub fn words(width: usize, height: usize) -> usize {
        HEADER_WORDS + CELL_WORDS * width * height + (MAX_KEYS + 1) * Level::words(width, height)
    }

    /// Does the next piece of loading.
    pub fn load(design: &Design<'_>, piece: usize, words: &mut [u64]) -> Result<()> {
        let grid = design.grid("rows")?;
        let (width, height) = (grid.width(), grid.height());
        let Some(words) = words.get_mut(..Self::words(width, height)) else {
            fail!(
                TooSmall,
                "there is no room for a world of {width} x {height} tiles"
            );
        };
        let (header, rest) = words.split_at_mut(HEADER_WORDS);
        let (cells, levels) = rest.split_at_mut(CELL_WORDS * width * height);
        let (header, cells) = (&mut cast_slice_mut(header)[0], cast_slice_mut(cells));
        let Some(keys) = piece.checked_sub(1) else {
            return read(design, &grid, header, cells);
        };
        match levels.chunks_mut(Level::words(width, height)).nth(keys) {
            Some(level) => {
                let read = |tile| {
                    if is_solid(tile, keys as u8) {
                        b'#'
                    } else {
                        tile
                    }
                };
                Level::load(grid, read, level)
            }
            None => {
                measure(&grid, header, keys - (MAX_KEYS + 1), cells);
                Ok(())
            }
        }
    }

    #[inline(always)]
    pub fn of(words: &'a [u64]) -> Self {
        let (header, rest) = words.split_at(HEADER_WORDS);
        let header = bytemuck::from_bytes(cast_slice(header));
        Self { header, rest }
    }

    #[inline(always)]
    pub(super) fn size(&self) -> (usize, usize) {
        (self.header.width as usize, self.header.height as usize)
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> &'a [TileInfo] {
        let (width, height) = self.size();
        cast_slice(&self.rest[..CELL_WORDS * width * height])
    }

    /// The platformer level that a player with so many keys is in.
    #[inline(always)]
    pub(super) fn terrain(&self, keys: u8) -> &'a [u64] {
        let (width, height) = self.size();
        let before = usize::from(keys) * Level::words(width, height);
        &self.rest[CELL_WORDS * width * height + before..]
    }

    #[inline(always)]
    pub(super) fn powerups(&self) -> &'a [Powerup] {
        &self.header.powerups[..self.header.powerup_count as usize]
    }

    #[inline(always)]
    pub(super) fn enemies(&self) -> &'a [Enemy] {
        &self.header.enemies[..self.header.enemy_count as usize]
    }

    /// Some enemies, a bit each, among which are all those on a row.
    #[inline(always)]
    pub(super) fn enemies_near(&self, row: i32) -> u64 {
        self.header.bands[row as usize % BANDS]
    }

    /// The steps from a tile to a powerup, or to the exit if there is no such powerup.
    pub(super) fn distance(&self, goal: usize, x: i32, y: i32) -> u16 {
        self.cells()[y as usize * self.size().0 + x as usize].distances[goal.min(MAX_POWERUPS)]
    }
}

fn read(
    design: &Design<'_>,
    grid: &Grid<'_>,
    header: &mut LevelHeader,
    cells: &mut [TileInfo],
) -> Result<()> {
    let listed = powerups(design)?;
    (header.width, header.height) = (grid.width() as u32, grid.height() as u32);
    (header.powerup_count, header.enemy_count) = (listed.len() as u32, 0);
    header.bands.fill(0);
    header.powerups[..listed.len()].copy_from_slice(&listed);
    if let Some(table) = design.get("enemies") {
        for index in 0..table.rows().len() {
            let cell = |column| table.cell(index, column);
            let range = cell("range").filter(|range| (0.0..=MAX_RANGE).contains(range));
            let (Some((x, y)), Some(range)) = (tile_at(grid, cell("x"), cell("y")), range) else {
                fail!(
                    BadPart,
                    "enemy {index} needs a tile's `x` and `y`, and a `range` of up to {MAX_RANGE}"
                );
            };
            let Some(enemy) = header.enemies.get_mut(index) else {
                fail!(TooLarge, "a world has at most {MAX_ENEMIES} enemies");
            };
            let range = range as u32;
            *enemy = Enemy { x, y, range };
            header.bands[usize::from(y) % BANDS] |= 1 << index;
            header.enemy_count += 1;
        }
    }
    let regions = design.grid("regions").map_or(&[][..], |grid| grid.tiles());
    for (index, (cell, glyph)) in cells.iter_mut().zip(grid.tiles()).enumerate() {
        *cell = TileInfo {
            glyph: *glyph,
            region: regions.get(index).copied().unwrap_or(b'.'),
            distances: [u16::MAX; MAX_POWERUPS + 1],
            next: 0,
        };
    }
    Ok(())
}

/// Measures the way to a goal, through the doors that the powerups before it open.
fn measure(grid: &Grid<'_>, header: &LevelHeader, goal: usize, cells: &mut [TileInfo]) {
    let listed = &header.powerups[..header.powerup_count as usize];
    let place = match listed.get(goal) {
        Some(powerup) => Some((powerup.x.into(), powerup.y.into())),
        None => grid.find(b'X').filter(|_| goal == listed.len()),
    };
    let Some(mut tile) = place.and_then(|(x, y)| grid.index(x, y)) else {
        return;
    };
    let gifts = listed[..goal].iter().map(|powerup| powerup.gift);
    let keys = gifts.fold(Abilities::USUAL, Abilities::with).keys;
    let mut last = tile;
    cells[tile].distances[goal] = 0;
    loop {
        let ((x, y), steps) = (grid.place(tile), cells[tile].distances[goal]);
        let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
        for other in beside.into_iter().filter_map(|(x, y)| grid.index(x, y)) {
            if cells[other].distances[goal] == u16::MAX && !is_solid(cells[other].glyph, keys) {
                cells[other].distances[goal] = (steps + 1).min(u16::MAX - 1);
                (cells[last].next, last) = (other as u32, other);
            }
        }
        if tile == last {
            return;
        }
        tile = cells[tile].next as usize;
    }
}

impl TileInfo {
    /// How many keys its door needs, if it is one.
    pub fn lock(&self) -> Option<usize> {
        DOORS
            .iter()
            .position(|door| *door == self.glyph)
            .map(|index| index + 1)
    }
}
