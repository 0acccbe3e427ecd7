//! What the three species wish for, read back from their parts.

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::brief::Brief;
use crate::fail;
use crate::games::metroidvania::{Gift, MAX_ENEMIES, MAX_POWERUPS, Talent, is_solid};
use crate::ground::{Design, Grid, Random, Result};

/// A column and a row. One beyond the world stands for the nearest inside it.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct StoredSpot {
    pub x: u16,
    pub y: u16,
}

impl StoredSpot {
    pub fn random(brief: &Brief<'_>, random: &mut Random) -> Self {
        Self {
            x: random.index(brief.size.0) as u16,
            y: random.index(brief.size.1) as u16,
        }
    }

    pub fn nudged(self, brief: &Brief<'_>, random: &mut Random) -> Self {
        let mut nudge = |at: u16, side: usize| {
            (i32::from(at) + random.between(-8, 8)).clamp(0, side as i32 - 1) as u16
        };
        Self {
            x: nudge(self.x, brief.size.0),
            y: nudge(self.y, brief.size.1),
        }
    }

    pub fn tile(self, grid: &Grid<'_>) -> usize {
        usize::from(self.y).min(grid.height() - 1) * grid.width()
            + usize::from(self.x).min(grid.width() - 1)
    }

    fn of(mut row: impl Iterator<Item = f64>) -> Self {
        let mut next = || row.next().unwrap_or(0.0) as u16;
        Self {
            x: next(),
            y: next(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct WantedPowerup<'a> {
    pub spot: StoredSpot,
    pub gift: Gift,
    pub mechanic: &'a str,
}

pub(super) fn powerups<'a>(design: &Design<'a>) -> Result<Vec<WantedPowerup<'a>, MAX_POWERUPS>> {
    let (table, mechanics) = (design.get("plan/powerups"), design.text("plan/mechanics"));
    let wishes = table.zip(mechanics).and_then(|(table, mechanics)| {
        let mut mechanics = mechanics.split(',').map(str::trim);
        table.rows().try_fold(Vec::new(), |mut wishes, mut row| {
            let (spot, mechanic) = (StoredSpot::of(&mut row), mechanics.next()?);
            let gift = Gift::new(Talent::of(mechanic)?, row.next()?);
            wishes
                .push(WantedPowerup {
                    spot,
                    gift,
                    mechanic,
                })
                .ok()
                .map(|()| wishes)
        })
    });
    let Some(wishes) = wishes else {
        fail!(
            BadPart,
            "the powerups are a table `plan/powerups` (x, y, change) of up to {MAX_POWERUPS} rows, \
             and a mechanic for each in the text `plan/mechanics`"
        );
    };
    Ok(wishes)
}

/// The start, the exit and then the enemies.
pub(super) fn layout(design: &Design<'_>) -> Result<Vec<StoredSpot, { 2 + MAX_ENEMIES }>> {
    match design.get("plan/layout") {
        Some(table) if (2..=2 + MAX_ENEMIES).contains(&table.rows().len()) => {
            Ok(table.rows().map(StoredSpot::of).collect())
        }
        _ => fail!(
            BadPart,
            "the layout is a table `plan/layout` (x, y) of the start, the exit and up to {MAX_ENEMIES} enemies"
        ),
    }
}

pub(super) struct MapPlan<'a> {
    pub terrain: Grid<'a>,
    pub powerups: Vec<WantedPowerup<'a>, MAX_POWERUPS>,
    spots: Vec<StoredSpot, { 2 + MAX_ENEMIES }>,
    /// Whether things only drop to the floor, as in the thesis, and do not move to where they fit.
    pub is_exact: bool,
    /// The start and the exit, if the user drew them.
    pub drawn: [Option<usize>; 2],
}

impl<'a> MapPlan<'a> {
    pub fn read(design: &Design<'a>, brief: &Brief<'_>) -> Result<Self> {
        let terrain = design.grid("plan/terrain")?;
        let drawn = |glyph| terrain.tiles().iter().position(|tile| *tile == glyph);
        Ok(Self {
            terrain,
            powerups: powerups(design)?,
            spots: layout(design)?,
            is_exact: design.text("plan/placing") == Some("exact"),
            drawn: b"SX".map(|glyph| brief.keep.and_then(|_| drawn(glyph))),
        })
    }

    /// The tiles that the start and the exit are wished on.
    pub fn ends(&self) -> [usize; 2] {
        [0, 1].map(|end| self.drawn[end].unwrap_or(self.spots[end].tile(&self.terrain)))
    }

    pub fn enemies(&self) -> impl ExactSizeIterator<Item = usize> {
        self.spots[2..].iter().map(|spot| spot.tile(&self.terrain))
    }

    /// Whether a tile is empty, on a floor that no key takes away.
    pub fn is_firm(&self, tile: usize) -> bool {
        let tiles = self.terrain.tiles();
        tiles[tile] == b'.'
            && tiles
                .get(tile + self.terrain.width())
                .is_none_or(|below| *below == b'#')
    }

    /// The first firm tile down a column from a tile, going round to the top and on to the next.
    pub fn settle(&self, tile: usize, columns: usize) -> Option<usize> {
        let (width, height) = (self.terrain.width(), self.terrain.height());
        let column =
            |x| (0..height).map(move |down| (tile / width + down) % height * width + x % width);
        (tile % width..)
            .take(columns)
            .flat_map(column)
            .find(|tile| self.is_firm(*tile))
    }
}

/// Where a player who fell from a tile would stand, if that is anywhere.
pub(super) fn floor_under(grid: &Grid<'_>, tile: usize, keys: u8) -> Option<usize> {
    let tiles = grid.tiles();
    let column = (tile..tiles.len()).step_by(grid.width());
    let last = column
        .take_while(|tile| !is_solid(tiles[*tile], keys))
        .last()?;
    (tiles[last] != b'^').then_some(last)
}
