//! Looks in a row, as an editor's tileset.

use ludogen_core::ground::Grid;
use tiny_skia::Pixmap;

use super::brush::{Brush, Crop, flat, polygons, slab, veil};
use super::{Masses, Painter, paste, things};
use crate::figure::{CELL, Figure, Thing};

impl Painter {
    /// Each look fills the cell at the origin, and gets `side` pixels. An empty tag stays clear.
    pub fn strip<'t>(&self, looks: impl ExactSizeIterator<Item = &'t Thing>, side: u32) -> Pixmap {
        let mut strip =
            Pixmap::new(side * looks.len().max(1) as u32, side).expect("a tile has a size");
        let crop = Crop {
            origin: [0.0; 2],
            scale: side as f32 / CELL,
            pixels: [side; 2],
        };
        let cell = Figure::of_grid(Grid::new(1, b"."));
        let (masses, palette) = (Masses::of(&cell), self.palette);
        for (index, look) in looks.enumerate() {
            let mut brush = Brush::new(crop);
            match look.tag.as_str() {
                "" => {}
                "solid" => {
                    brush.pave(&slab([0.0; 2], [CELL; 2], 0.0), flat(palette.core));
                    brush.pave(&slab([0.0; 2], [CELL - 1.0; 2], 0.0), flat(palette.rock));
                    brush.pave(
                        &slab([0.0; 2], [CELL - 1.0, 1.0], 0.0),
                        veil(palette.lit, 0.4),
                    );
                }
                "slope" => brush.fill(&polygons(look.slope().as_slice(), 0.0), flat(palette.rock)),
                _ => things::draw(&mut brush, look, &cell, &masses, palette),
            }
            paste(&brush.pixmap, &mut strip, [index as i32 * side as i32, 0]);
        }
        strip
    }
}
