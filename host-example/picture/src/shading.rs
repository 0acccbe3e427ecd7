//! The sky and the rock, pixel by pixel, so that their cost is the same for any shape of level.

use ludogen_core::play::View;
use tiny_skia::{Mask, Pixmap};

use super::brush::Crop;
use super::palette::{Colours, INK, WHITE};
use crate::figure::{CELL, Figure};

/// How far into a mass its edge's colour reaches, in a figure's lengths.
const CRUST: f32 = 0.85 * CELL;

/// Red, green and blue.
pub type Rgb = [u8; 3];

pub fn rgb(colour: u32) -> Rgb {
    let [_, rgb @ ..] = colour.to_be_bytes();
    rgb
}

/// `share` is out of 255.
#[inline]
pub fn mix(from: Rgb, to: Rgb, share: u8) -> Rgb {
    let (share, rest) = (u16::from(share), u16::from(!share));
    let mixed = |i: usize| ((u16::from(from[i]) * rest + u16::from(to[i]) * share) / 255) as u8;
    [mixed(0), mixed(1), mixed(2)]
}

/// For each pixel along an axis, whether one of some lines `step` apart runs through it.
fn rules(crop: &Crop, axis: usize, step: f32, shift: f32) -> Vec<bool> {
    let band =
        |pixel: u32| ((pixel as f32 / crop.scale + crop.origin[axis] + shift) / step).floor();
    (0..crop.pixels[axis])
        .map(|pixel| band(pixel) != band(pixel + 1))
        .collect()
}

/// Covers the picture with a gradient, and a faint grid if the level has tiles.
pub(super) fn sky(pixmap: &mut Pixmap, crop: &Crop, figure: &Figure, palette: &Colours) {
    let width = pixmap.width();
    let [columns, rows] = [0, 1].map(|axis| rules(crop, axis, CELL, 0.0));
    let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
    for (y, row) in pixels.chunks_exact_mut(width as usize).enumerate() {
        let share = ((y as f32 / crop.scale + crop.origin[1]) / figure.size[1] * 255.0) as u8;
        let plain = mix(rgb(palette.sky[0]), rgb(palette.sky[1]), share);
        let ruled = mix(plain, rgb(WHITE), if figure.has_tiles { 11 } else { 0 });
        for (pixel, is_ruled) in row.iter_mut().zip(&columns) {
            let [red, green, blue] = if *is_ruled || rows[y] { ruled } else { plain };
            *pixel = [red, green, blue, u8::MAX];
        }
    }
}

/// How far each pixel is from open space, in thirds of a pixel: a chamfer distance.
fn depths(solid: &[u8], width: usize) -> Vec<u8> {
    let start = |cover: &u8| if *cover < 128 { 0 } else { u8::MAX };
    let mut depths: Vec<u8> = solid.iter().map(start).collect();
    // Down and to the right; then, with the picture turned about, the same again.
    for _ in 0..2 {
        for index in width + 1..depths.len() {
            if depths[index] > 0 {
                let straight = depths[index - 1].min(depths[index - width]);
                let slanted = depths[index - width - 1].min(depths[index - width + 1]);
                let nearest = straight.saturating_add(3).min(slanted.saturating_add(4));
                depths[index] = depths[index].min(nearest);
            }
        }
        depths.reverse();
    }
    depths
}

/// Paints what `solid` covers as rock, lit from above, and casts its shadow on the rest.
pub(super) fn rock(
    pixmap: &mut Pixmap,
    solid: &Mask,
    crop: &Crop,
    figure: &Figure,
    palette: &Colours,
) {
    let (width, scale) = (pixmap.width(), crop.scale);
    let course = CELL / 2.0;
    let beds = rules(crop, 1, course, 0.0);
    let joints = [0.0, course].map(|shift| rules(crop, 0, CELL, shift));
    let by_depth: [Rgb; 256] = std::array::from_fn(|depth| {
        let share = (depth as f32 / 3.0 / scale / CRUST * 255.0) as u8;
        mix(rgb(palette.rock), rgb(palette.core), share)
    });
    let pixels_in = |length: f32| (length * scale).ceil() as usize;
    let rim = pixels_in(if figure.view == View::Side { 2.2 } else { 1.0 });
    let (edge, shadow) = (pixels_in(0.6), [pixels_in(1.6), pixels_in(2.6)]);
    let (lit, ink) = (rgb(palette.lit), rgb(INK));

    let (width, solid) = (width as usize, solid.data());
    let depths = depths(solid, width);
    // The frame hides the border, where a neighbour wraps round or is missing.
    let cover = |index: usize| solid.get(index).copied().unwrap_or(0);
    let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
    let mut courses = (crop.origin[1] / course).floor().rem_euclid(2.0) as usize;
    for (y, row) in pixels.chunks_exact_mut(width).enumerate() {
        courses += usize::from(beds[y]);
        for (x, [colour @ .., _]) in row.iter_mut().enumerate() {
            let index = y * width + x;
            let back = |left: usize, up: usize| cover(index.wrapping_sub(up * width + left));
            let shade = back(shadow[0], shadow[1]) / 3;
            if shade > 0 {
                *colour = mix(*colour, ink, shade);
            }
            if solid[index] == 0 {
                continue;
            }
            let mut stone = by_depth[usize::from(depths[index])];
            if figure.has_tiles && (beds[y] || joints[courses % 2][x]) {
                stone = mix(stone, ink, 46);
            }
            let ahead = cover(index + edge).min(cover(index + edge * width));
            let light = (!back(edge, 0).min(ahead) / 3).max(!back(0, rim));
            *colour = mix(*colour, mix(stone, lit, light), solid[index]);
        }
    }
}
