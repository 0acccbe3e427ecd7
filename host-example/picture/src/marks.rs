//! What checking a level found, drawn over it.

use super::brush::{Brush, corners, disc, flat, line, polygons, slab, veil};
use super::palette::{HAZARD, INK, PATH_ON};
use crate::figure::{CELL, Point};

const UNUSED: u32 = 0xb9a2ff;
const CHANGED: u32 = 0x7dffa8;

/// Tiles, each by its top left.
#[derive(Default)]
pub struct Marks {
    /// The open ones that the body never touches.
    pub unreached: Vec<Point>,
    pub traps: Vec<Point>,
    pub unused: Vec<Point>,
    pub tightest: Option<Point>,
    /// Those that a repair changes.
    pub changed: Vec<Point>,
}

pub(super) fn draw(brush: &mut Brush, marks: &Marks) {
    let shade = (marks.unreached.iter()).map(|tile| corners(*tile, [CELL; 2]));
    brush.pave(&polygons(&Vec::from_iter(shade), 0.0), veil(INK, 0.55));
    for (tiles, colour) in [(&marks.unused, UNUSED), (&marks.changed, CHANGED)] {
        for tile in tiles {
            let frame = slab(tile.map(|at| at + 1.0), [CELL - 2.0; 2], 2.0);
            brush.stroke(&frame, 1.4, flat(colour));
        }
    }
    for &[x, y] in &marks.traps {
        for [from, to] in [[4.0, CELL - 4.0], [CELL - 4.0, 4.0]] {
            let bar = line([[x + from, y + 4.0], [x + to, y + CELL - 4.0]]);
            brush.stroke(&bar, 2.2, flat(HAZARD));
        }
    }
    if let Some(tile) = marks.tightest {
        let ring = disc(tile.map(|at| at + CELL / 2.0), 0.8 * CELL);
        brush.stroke(&ring, 1.6, flat(PATH_ON));
    }
}
