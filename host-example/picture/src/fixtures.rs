//! The looks of a platformer's special tiles. Each is drawn about its own centre.

use super::brush::{Brush, disc, fade, flat, line, polygons, slab, veil};
use super::palette::{INK, WHITE, of_tag};
use crate::figure::{CELL, Point, Thing};

/// Draws a thing, if it is one of these, and says whether it was.
pub(super) fn draw(brush: &mut Brush, thing: &Thing) -> bool {
    let look = match thing.tag.as_str() {
        "ice" => ice,
        "one_way" => one_way,
        "ladder" => ladder,
        "spring" => spring,
        "conveyor" => conveyor,
        "platform" => platform,
        "refill" => refill,
        "coin" => coin,
        _ => return false,
    };
    let (half, colour) = (thing.bounds().1.map(|side| side / 2.0), of_tag(&thing.tag));
    // A belt that runs left is the other, turned over.
    let is_turned = thing.tag == "conveyor" && thing.facing > 0.5;
    brush.placed(thing.centre(), if is_turned { 0.5 } else { 0.0 }, |brush| {
        look(brush, half, colour);
    });
    true
}

/// The middles of about as many equal pieces as fit from `-half` to `half`.
fn along(half: f32, piece: f32) -> impl Iterator<Item = f32> {
    let count = (2.0 * half / piece).round().clamp(1.0, 2000.0);
    (0..count as u32).map(move |index| ((2 * index + 1) as f32 / count - 1.0) * half)
}

fn ice(brush: &mut Brush, [x, y]: Point, colour: u32) {
    let block = slab([-x, -y], [2.0 * x, 2.0 * y], 0.0);
    brush.pave(&block, fade([colour, 0x62a9d9], -y, y));
    brush.pave(&slab([-x, -y], [2.0 * x, 1.5], 0.0), flat(WHITE));
    for at in along(x, CELL) {
        for (from, to) in [([-4.5, 1.5], [0.5, -3.5]), ([-1.0, 4.0], [4.5, -1.5])] {
            let glint = line([from, to].map(|[x, y]| [at + x, y]));
            brush.stroke(&glint, 1.0, veil(WHITE, 0.8));
        }
    }
}

fn one_way(brush: &mut Brush, [x, y]: Point, colour: u32) {
    for at in along(x, CELL / 2.0) {
        let strut = [[at - 2.5, 3.0 - y], [at + 2.5, 3.0 - y], [at, 6.5 - y]];
        brush.fill(&polygons(&[strut], 0.0), veil(colour, 0.55));
    }
    let plank = slab([-x, -y], [2.0 * x, 3.0], 0.0);
    brush.pave(&plank, fade([0xffe2b0, colour], -y, 2.0 - y));
}

fn ladder(brush: &mut Brush, [x, y]: Point, colour: u32) {
    for at in along(x, CELL) {
        for rung in along(y, CELL / 3.0) {
            brush.fill(
                &slab([at - 5.0, rung - 0.7], [10.0, 1.4], 0.0),
                flat(colour),
            );
        }
        for rail in [at - 5.8, at + 4.2] {
            brush.pave(&slab([rail, -y], [1.6, 2.0 * y], 0.0), flat(colour));
        }
    }
}

fn spring(brush: &mut Brush, [x, y]: Point, colour: u32) {
    let turn = |index: u8| {
        let side = if index.is_multiple_of(2) { -0.5 } else { 0.5 };
        [side * x, 2.0 - y + (2.0 * y - 3.0) * f32::from(index) / 4.0]
    };
    brush.stroke(&line((0..=4).map(turn)), 1.2, flat(0xdbe7ef));
    brush.fill(
        &slab([-0.7 * x, y - 1.5], [1.4 * x, 1.5], 0.0),
        flat(0x9aa7b8),
    );
    brush.token(&slab([-0.9 * x, -y], [1.8 * x, 2.6], 1.2), flat(colour));
}

fn conveyor(brush: &mut Brush, [x, y]: Point, colour: u32) {
    brush.pave(&slab([-x, -y], [2.0 * x, 2.0 * y], 0.0), flat(0x2a303c));
    for edge in [-y, y - 2.0] {
        brush.pave(&slab([-x, edge], [2.0 * x, 2.0], 0.0), flat(0x9aa7b8));
    }
    for at in along(x, CELL / 2.0) {
        let chevron = [[at - 1.5, -0.4 * y], [at + 1.5, 0.0], [at - 1.5, 0.4 * y]];
        brush.stroke(&line(chevron), 1.5, flat(colour));
    }
}

fn platform(brush: &mut Brush, [x, y]: Point, colour: u32) {
    let depth = (2.0 * y).min(6.0);
    let deck = slab([-x, -y], [2.0 * x, depth], 2.0);
    brush.token(&deck, fade([WHITE, colour], -y - 1.0, 2.0 - y));
    for at in along(x, CELL / 2.0) {
        brush.fill(&disc([at, depth / 2.0 - y], 1.1), veil(INK, 0.7));
    }
}

fn refill(brush: &mut Brush, [x, y]: Point, colour: u32) {
    let tall = x.min(y).min(6.5);
    let [top, right, foot, left] = [
        [0.0, -tall],
        [0.7 * tall, 0.0],
        [0.0, tall],
        [-0.7 * tall, 0.0],
    ];
    brush.glow([0.0; 2], tall + 3.0, colour, 0.8);
    brush.token(&polygons(&[[top, right, foot, left]], 0.3), flat(colour));
    brush.fill(&polygons(&[[top, [0.0; 2], left]], 0.0), veil(WHITE, 0.7));
    brush.fill(&polygons(&[[foot, [0.0; 2], right]], 0.0), veil(INK, 0.3));
}

fn coin(brush: &mut Brush, [x, y]: Point, colour: u32) {
    let radius = x.min(y).min(5.0);
    brush.token(&disc([0.0; 2], radius), flat(colour));
    brush.stroke(&disc([0.0; 2], 0.68 * radius), 0.6, veil(INK, 0.35));
    let mark = line([[0.0, -0.3 * radius], [0.0, 0.3 * radius]]);
    brush.stroke(&mark, 1.1, veil(INK, 0.45));
}
