//! The ground on which the window writes.

use tiny_skia::Pixmap;

use super::{mix, rgb};

const PANEL: u32 = 0x141824;
const EDGE: u32 = 0x4a5575;

/// A panel with an edge, through which the level shows a little.
pub fn panel(canvas: &mut Pixmap, [left, top]: [usize; 2], [width, height]: [usize; 2]) {
    let stride = canvas.width() as usize;
    let (pixels, _) = canvas.data_mut().as_chunks_mut::<4>();
    for (y, row) in pixels
        .chunks_exact_mut(stride)
        .skip(top)
        .take(height)
        .enumerate()
    {
        for (x, [colour @ .., _]) in row.iter_mut().skip(left).take(width).enumerate() {
            let is_edge = [0, width - 1].contains(&x) || [0, height - 1].contains(&y);
            *colour = mix(*colour, rgb(if is_edge { EDGE } else { PANEL }), 242);
        }
    }
}
