//! A sign for each of a hero's moves: round the hero, along a path, and on the move's pickup.

use super::brush::{Brush, Outline, disc, flat, line, veil};
use super::palette::{INK, of_move};
use crate::figure::{Point, Thing};

/// Strokes within a circle of radius 1. Those that have a direction point right.
fn strokes(name: &str) -> &'static [&'static [Point]] {
    #[rustfmt::skip]
    let strokes: &[&[Point]] = match name {
        "dash" => &[&[[-0.9, 0.0], [0.9, 0.0]], &[[0.3, -0.6], [0.9, 0.0], [0.3, 0.6]],
            &[[-0.7, -0.5], [-0.25, -0.5]], &[[-0.7, 0.5], [-0.25, 0.5]]],
        "sprint" => &[&[[-0.65, -0.6], [-0.05, 0.0], [-0.65, 0.6]], &[[0.1, -0.6], [0.7, 0.0], [0.1, 0.6]]],
        "air_jump" => &[&[[0.0, 0.25], [0.0, -0.85]], &[[-0.5, -0.35], [0.0, -0.85], [0.5, -0.35]],
            &[[-0.75, 0.45], [-0.35, 0.75], [0.35, 0.75], [0.75, 0.45]]],
        "wall_jump" => &[&[[0.7, -0.7], [0.7, 0.7]], &[[-0.3, 0.75], [0.35, 0.2], [-0.6, -0.6]],
            &[[-0.65, 0.0], [-0.6, -0.6], [0.0, -0.65]]],
        "wall_slide" => &[&[[0.65, -0.75], [0.65, 0.75]], &[[-0.25, -0.7], [-0.25, 0.7]],
            &[[-0.7, 0.25], [-0.25, 0.7], [0.2, 0.25]]],
        "glide" => &[&[[-0.9, 0.0], [-0.75, -0.45], [-0.4, -0.75], [0.0, -0.85], [0.4, -0.75], [0.75, -0.45], [0.9, 0.0], [-0.9, 0.0]],
            &[[0.0, 0.0], [0.0, 0.7], [-0.15, 0.88], [-0.38, 0.75]]],
        "climb" => &[&[[-0.45, -0.8], [-0.45, 0.8]], &[[0.45, -0.8], [0.45, 0.8]],
            &[[-0.45, -0.35], [0.45, -0.35]], &[[-0.45, 0.35], [0.45, 0.35]]],
        "drop" => &[&[[-0.9, -0.25], [-0.45, -0.25]], &[[0.45, -0.25], [0.9, -0.25]],
            &[[0.0, -0.8], [0.0, 0.85]], &[[-0.45, 0.4], [0.0, 0.85], [0.45, 0.4]]],
        _ => &[],
    };
    strokes
}

pub(super) fn has_sign(name: &str) -> bool {
    !strokes(name).is_empty()
}

/// Draws a move's sign about the origin. `facing` is the way of travel, or toward the wall.
pub(super) fn sign(brush: &mut Brush, name: &str, radius: f32, facing: f32) {
    let is_dash = name == "dash";
    let flip = if facing > 0.5 && !is_dash { -1.0 } else { 1.0 };
    let outline =
        |stroke: &&[Point]| line(stroke.iter().map(|[x, y]| [flip * x * radius, y * radius]));
    let outlines: Vec<Outline> = strokes(name).iter().map(outline).collect();
    brush.placed(
        [0.0; 2],
        if is_dash { facing - 0.25 } else { 0.0 },
        |brush| {
            for outline in &outlines {
                brush.stroke(outline, 0.26 * radius, flat(of_move(name)));
            }
        },
    );
}

/// The sign on a dark disc, as it stands on a path.
pub(super) fn stamp(brush: &mut Brush, thing: &Thing) {
    let name = thing.move_name().unwrap_or_default();
    brush.placed(thing.centre(), 0.0, |brush| {
        brush.fill(&disc([0.0; 2], 6.0), veil(INK, 0.9));
        brush.stroke(&disc([0.0; 2], 6.0), 0.6, flat(of_move(name)));
        sign(brush, name, 4.4, thing.facing);
    });
}

/// Light round a hero who is using a move, and its sign over them.
pub(super) fn aura(brush: &mut Brush, thing: &Thing, name: &str) {
    let (centre, size) = (thing.centre(), thing.bounds().1);
    brush.glow(centre, size[0].max(size[1]), of_move(name), 1.0);
    brush.placed([centre[0], centre[1] - size[1] / 2.0 - 5.0], 0.0, |brush| {
        sign(brush, name, 4.0, thing.facing);
    });
}
