//! Where one section of a level leads into the next: a doorway in the right wall, or a hatch in
//! the ceiling.

use core::ops::RangeInclusive;

use super::Brief;
use crate::ground::Grid;

/// A hatch has its exit no further down than this row, so one step is enough to climb out by.
const LOWEST_LEDGE: i32 = 3;
/// The open rows above a hatch.
const LANDING_ROWS: i32 = 3;

/// The way in which a level goes on from section to section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    Right,
    Up,
}

impl Heading {
    /// The columns and the rows in which a section of this size may have its exit.
    pub(super) fn exit_area(self, (width, height): (usize, usize)) -> [RangeInclusive<i32>; 2] {
        let (right, bottom) = (width as i32 - 2, height as i32 - 2);
        match self {
            Self::Right => [right..=right, 2..=bottom],
            Self::Up => [1..=right, 1..=LOWEST_LEDGE],
        }
    }

    /// Whether the way on can be opened from a section's exit, if that is on this tile.
    pub(super) fn suits(self, brief: &Brief<'_>, grid: Grid<'_>, (x, y): (i32, i32)) -> bool {
        let [columns, rows] = self.exit_area((grid.width(), grid.height()));
        columns.contains(&x)
            && rows.contains(&y)
            && (self == Self::Up || grid.get(x, y - 1) == Some(brief.palette.empty))
            && has_ground(brief, grid, (x, y))
    }

    /// Opens the way on from a section's exit, and moves the exit through it, so that the proof
    /// has to get right in. The player comes `from` a column, and `wall` is the ceiling's row.
    pub(super) fn open(
        self,
        whole: &Brief<'_>,
        tiles: &mut [u8],
        (x, y): (i32, i32),
        (from, wall): (i32, i32),
    ) {
        let ((width, _), palette) = (whole.size, whole.palette);
        let exit = palette.exit.unwrap_or(palette.empty);
        let mut fill = |[one, other]: [i32; 2], [top, bottom]: [i32; 2], tile: u8| {
            let columns = one.min(other).max(0) as usize..=one.max(other) as usize;
            let rows = tiles.chunks_exact_mut(width).take(bottom as usize + 1);
            for row in rows.skip(top.max(0) as usize) {
                row.get_mut(columns.clone()).unwrap_or_default().fill(tile);
            }
        };
        if self == Self::Right {
            fill([x, x + 1], [y - 1, y], palette.empty);
            fill([x + 1; 2], [y + 1; 2], palette.solid);
            return fill([x + 1; 2], [y; 2], exit);
        }
        let is_inside = |x: i32| (1..width as i32 - 1).contains(&x);
        let onward = if x < from { -1 } else { 1 };
        let way = if is_inside(x + 2 * onward) {
            onward
        } else {
            -onward
        };
        let (step, landing) = (x + way, x + 2 * way);
        let near = if is_inside(x - way) { x - way } else { x };
        let far = landing + if is_inside(landing + way) { way } else { 0 };
        fill([x; 2], [wall, y], palette.empty);
        fill([near, step], [wall, wall + 1], palette.empty);
        if whole.is_side_view() {
            fill([step; 2], [wall + 2, y + 1], palette.solid);
        }
        fill([near, far], [wall - LANDING_ROWS, wall - 1], palette.empty);
        fill([landing; 2], [wall; 2], palette.solid);
        fill([landing; 2], [wall - 1; 2], exit);
    }
}

/// Whether a player can stand on a tile.
pub(super) fn has_ground(brief: &Brief<'_>, grid: Grid<'_>, (x, y): (i32, i32)) -> bool {
    !brief.is_side_view() || grid.get(x, y + 1).is_some_and(|tile| brief.is_solid(tile))
}

/// Draws a ledge on the left of a section's `tiles`, inside a doorway in this row.
pub(super) fn draw_porch(brief: &Brief<'_>, tiles: &mut [u8], (width, row): (usize, usize)) {
    let palette = brief.palette;
    let porch = [palette.empty, palette.empty, palette.solid];
    for (tiles, tile) in tiles.chunks_exact_mut(width).skip(row - 1).zip(porch) {
        tiles[1..3].fill(tile);
    }
}
