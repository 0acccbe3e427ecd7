//! What checking a level found, or a world's rooms, drawn over it.

use super::brush::{Brush, corners, disc, flat, line, polygons, slab, veil};
use super::lettering::Font;
use super::palette::{HAZARD, INK, PATH_ON};
use crate::figure::{CELL, Point};

const UNUSED: u32 = 0xb9a2ff;
const CHANGED: u32 = 0x7dffa8;
const STAGES: [u32; 6] = [0x8fd3ff, 0xffd479, 0x9cf0a4, 0xff9ec7, 0xc7b3ff, 0xffab80];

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
    pub rooms: Vec<MarkedRoom>,
}

/// One room of a world.
pub struct MarkedRoom {
    pub corner: Point,
    pub size: Point,
    /// It picks the colour.
    pub stage: usize,
    pub label: String,
}

fn outline(brush: &mut Brush, room: &MarkedRoom) {
    let colour = STAGES[room.stage % STAGES.len()];
    let frame = slab(
        room.corner.map(|at| at + 3.0),
        room.size.map(|side| side - 6.0),
        3.0,
    );
    brush.stroke(&frame, 2.0, flat(colour));
    let (scale, corner) = (brush.crop.scale, room.corner.map(|at| at + 3.0));
    let size = |font: Font| {
        [
            font.width() * (room.label.chars().count() + 1),
            font.leading(),
        ]
        .map(|it| it as f32 / scale)
    };
    let fits = |font: &Font| size(*font)[0] < 0.7 * room.size[0] && size(*font)[1] < 1.6 * CELL;
    let at = brush.crop.pixel(corner);
    if let Some(font) = [Font::HEADING, Font::BODY]
        .into_iter()
        .find(fits)
        .filter(|_| at[0].min(at[1]) >= 0.0)
    {
        brush.pave(&slab(corner, size(font), 3.0), flat(colour));
        font.write(
            &mut brush.pixmap,
            [at[0] as usize + font.width() / 2, at[1] as usize],
            &room.label,
            INK,
        );
    }
}

pub(super) fn draw(brush: &mut Brush, marks: &Marks) {
    marks.rooms.iter().for_each(|room| outline(brush, room));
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
