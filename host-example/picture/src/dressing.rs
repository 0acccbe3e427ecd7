//! A theme's pictures, among the shapes that are drawn.

use tiny_skia::{FilterQuality, Pattern, Pixmap, Shader, SpreadMode, Transform};

use super::brush::{Brush, disc, flat, slab};
use super::palette;
use crate::dress::Dress;
use crate::figure::{CELL, Figure, Point, Thing};

/// A sprite's longer side is at least this, however small its thing.
const SMALLEST: f32 = 0.8 * CELL;

fn pattern(
    picture: &Pixmap,
    (scale, [x, y]): (f32, Point),
    mode: SpreadMode,
    opacity: f32,
) -> Shader<'_> {
    let place = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
    Pattern::new(
        picture.as_ref(),
        mode,
        FilterQuality::Bilinear,
        opacity,
        place,
    )
}

/// Draws a picture in the middle of a box, in its own shape. `fit` picks the scale from those that
/// would fill the box's width and its height.
fn hang(
    brush: &mut Brush,
    picture: &Pixmap,
    (corner, size): (Point, Point),
    fit: fn(f32, f32) -> f32,
    opacity: f32,
) {
    let own = [picture.width(), picture.height()].map(|pixels| pixels as f32);
    let scale = fit(size[0] / own[0], size[1] / own[1]);
    let at = [0, 1].map(|axis| corner[axis] + (size[axis] - own[axis] * scale) / 2.0);
    let shader = pattern(picture, (scale, at), SpreadMode::Pad, opacity);
    brush.fill(&slab(at, own.map(|side| side * scale), 0.0), shader);
}

/// The background, faintly, and the zones' floors.
pub(super) fn ground(brush: &mut Brush, figure: &Figure, dress: &Dress) {
    if let Some(background) = dress.picture("background") {
        hang(
            brush,
            &background.pixmap,
            ([0.0; 2], figure.size),
            f32::max,
            0.3,
        );
    }
    for zone in figure.things.iter().filter(|thing| thing.is_zone()) {
        if let Some(floor) = dress.floor(zone.centre()) {
            let ((corner, size), scale) = (zone.bounds(), 2.0 * CELL / floor.width() as f32);
            brush.pave(
                &slab(corner, size, 0.0),
                pattern(floor, (scale, [0.0; 2]), SpreadMode::Repeat, 1.0),
            );
        }
    }
}

pub(super) fn murals(brush: &mut Brush, dress: &Dress, opacity: &dyn Fn(usize) -> f32) {
    for (index, mural) in dress.murals.iter().enumerate() {
        // Never quite solid, so that it is not taken for something to stand on.
        hang(
            brush,
            &mural.picture.pixmap,
            (mural.corner, mural.size),
            f32::min,
            0.75 * opacity(index),
        );
    }
}

/// Draws a thing as its sprite, and says whether it has one.
pub(super) fn sprite(brush: &mut Brush, thing: &Thing, dress: &Dress) -> bool {
    let Some((sprite, is_coded)) = dress.sprite(thing) else {
        return false;
    };
    let size = thing.bounds().1;
    let side = (size[0].max(size[1]) + 2.0).max(SMALLEST.min(size[0].min(size[1]) + 6.0));
    let turns = if thing.tag == "player" {
        thing.facing
    } else {
        0.0
    };
    brush.placed(thing.centre(), turns, |brush| {
        if is_coded {
            brush.token(
                &disc([0.0; 2], side / 2.0),
                flat(palette::of_tag(&thing.tag)),
            );
        }
        let side = if is_coded { 0.78 * side } else { side };
        hang(
            brush,
            &sprite.pixmap,
            ([-side / 2.0; 2], [side; 2]),
            f32::min,
            1.0,
        );
    });
    true
}
