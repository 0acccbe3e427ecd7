//! Square templates, turned and mirrored, from which a level is tiled.

use super::is_floor;
use crate::fail;
use crate::ground::{Grid, Listed, Random, Result};

/// The least and greatest side of a template.
const SIDES: core::ops::RangeInclusive<usize> = 3..=32;

/// A template's number, and which of its eight ways round it lies.
pub(crate) type PlacedTemplate = [u8; 2];

/// Templates that are drawn one below another.
#[derive(Clone, Copy)]
pub(crate) struct Templates<'a> {
    grid: Grid<'a>,
    /// 8 if they may be turned and mirrored, or else 1.
    turns: u8,
}

impl<'a> Templates<'a> {
    pub fn new(grid: Grid<'a>, may_turn: bool) -> Self {
        Self {
            grid,
            turns: if may_turn { 8 } else { 1 },
        }
    }

    pub fn side(&self) -> usize {
        self.grid.width()
    }

    pub fn count(&self) -> usize {
        self.grid.height() / self.side()
    }

    /// Refuses templates that are not squares of `terrain`, or that cannot make one floor of a
    /// level that is so many tiles wide and high.
    pub fn validate(&self, terrain: &str, (width, height): (usize, usize)) -> Result<()> {
        let (side, rows) = (self.side(), self.grid.height());
        let mut tiles = self.grid.tiles().iter();
        if !SIDES.contains(&side) {
            let (least, most) = (SIDES.start(), SIDES.end());
            fail!(
                BadLevel,
                "the templates are {side} tiles wide; draw squares of {least} to {most} tiles a \
                 side, one below another"
            );
        } else if rows % side != 0 {
            fail!(
                BadLevel,
                "the templates are {side} tiles wide, so each needs {side} rows, but there are \
                 {rows} rows in all"
            );
        } else if let Some(at) = tiles.position(|tile| !terrain.as_bytes().contains(tile)) {
            fail!(
                BadLevel,
                "template {}, row {}: {:?} cannot be in a template; use {}",
                at / side / side + 1,
                at / side % side + 1,
                char::from(self.grid.tiles()[at]),
                Listed(terrain.chars())
            );
        }
        let doors = |way| self.all().fold(0, |all, piece| all | self.edge(piece, way));
        let sides = [(width, 1, "side by side"), (height, 2, "one above another")];
        for (length, way, how) in sides {
            if length > side && doors(way) & doors(way ^ 2) == 0 {
                fail!(
                    NothingFound,
                    "the templates cannot connect: no two of them meet floor to floor {how}; \
                     leave openings in their edges that line up"
                );
            }
        }
        Ok(())
    }

    /// Refuses templates that each have floor which none of their edges leads to, if a level that is
    /// so many tiles wide and high has two of them whole.
    pub fn require_unsealed(&self, (width, height): (usize, usize)) -> Result<()> {
        let mut templates = self.grid.tiles().chunks(self.side() * self.side());
        let is_sealed = |tiles| has_pocket(Grid::new(self.side(), tiles));
        if (width / self.side()) * (height / self.side()) > 1 && templates.all(is_sealed) {
            fail!(
                NothingFound,
                "the templates cannot connect: each has floor that is walled in; open it, or fill it"
            );
        }
        Ok(())
    }

    pub fn any(&self, random: &mut Random) -> PlacedTemplate {
        [self.count() as u32, self.turns.into()].map(|bound| random.below(bound) as u8)
    }

    /// Every piece, each way round.
    pub fn all(&self) -> impl Iterator<Item = PlacedTemplate> + use<> {
        let turns = self.turns;
        (0..self.count() as u8).flat_map(move |number| (0..turns).map(move |turn| [number, turn]))
    }

    /// The index of a piece's top left tile, and the steps to the tile on its right and below.
    fn strides(&self, [number, turn]: PlacedTemplate) -> (isize, isize, isize) {
        let (side, turn) = (self.side() as isize, turn % self.turns);
        let mut first = (usize::from(number) % self.count()) as isize * side * side;
        let mut steps = if turn & 4 == 0 { [1, side] } else { [side, 1] };
        for (axis, step) in steps.iter_mut().enumerate() {
            if turn >> axis & 1 == 1 {
                (first, *step) = (first + *step * (side - 1), -*step);
            }
        }
        (first, steps[0], steps[1])
    }

    pub fn tile(&self, piece: PlacedTemplate, x: usize, y: usize) -> u8 {
        let (first, across, down) = self.strides(piece);
        self.grid.tiles()[(first + x as isize * across + y as isize * down) as usize]
    }

    /// The floor along one of a piece's edges, a bit for each tile from the left or the top.
    pub fn edge(&self, piece: PlacedTemplate, way: usize) -> u32 {
        let ((first, across, down), last) = (self.strides(piece), self.side() as isize - 1);
        let (first, step) = match way {
            0 => (first, across),
            1 => (first + last * across, down),
            2 => (first + last * down, across),
            _ => (first, down),
        };
        (0..=last).fold(0, |bits, at| {
            bits | u32::from(is_floor(self.grid.tiles()[(first + at * step) as usize])) << at
        })
    }

    /// Draws as much of a piece as fits into `tiles`, with its top left at a column and row.
    pub fn stamp(
        &self,
        piece: PlacedTemplate,
        (x, y): (usize, usize),
        tiles: &mut [u8],
        width: usize,
    ) {
        let (first, across, down) = self.strides(piece);
        let rows = tiles.chunks_exact_mut(width).skip(y).take(self.side());
        for (row, dy) in rows.zip(0..) {
            for (tile, dx) in row.iter_mut().skip(x).take(self.side()).zip(0..) {
                *tile = self.grid.tiles()[(first + dx * across + dy * down) as usize];
            }
        }
    }
}

/// Whether a template has floor that cannot be reached from outside it.
fn has_pocket(template: Grid<'_>) -> bool {
    // For each row, the floor that has not been reached, and what has. Outside, everything has.
    let side = template.width();
    let (mut left, mut reached) = ([0u64; *SIDES.end()], [u64::MAX; *SIDES.end() + 2]);
    for (y, row) in template.rows().enumerate() {
        let floor = |bits, tile: &u8| (bits | u64::from(is_floor(*tile))) << 1;
        (left[y], reached[y + 1]) = (row.iter().fold(0, floor), 1 | 2 << side);
    }
    loop {
        let before = left;
        for y in 0..side {
            let beside = reached[y + 1] << 1 | reached[y + 1] >> 1;
            let new = left[y] & (reached[y] | beside | reached[y + 2]);
            (left[y], reached[y + 1]) = (left[y] & !new, reached[y + 1] | new);
        }
        if left == before {
            return left.iter().any(|floor| *floor != 0);
        }
    }
}
