//! The look of each tag. Each is drawn about its own centre, pointing up.

use std::f32::consts::TAU;

use font8x8::legacy::BASIC_LEGACY;
use ludogen_core::play::{Form, View};

use super::brush::{Brush, corners, disc, fade, flat, line, polygons, slab, veil};
use super::masses::Masses;
use super::palette::{self, Colours, EXIT, HAZARD, HAZARD_SHADE, INK, PATH_ON, PLAYER, WHITE};
use super::shading::{mix, rgb};
use super::{fixtures, moves};
use crate::figure::{CELL, Figure, Point, Thing};

fn is_pad(exit: &Thing) -> bool {
    matches!(exit.form, Form::Rect { size, .. } if size[0] > 1.5 * size[1] || size[1] > 4.0 * size[0])
}

/// The light around the start and the exits, which falls behind the solids.
pub(super) fn glows(brush: &mut Brush, figure: &Figure) {
    for thing in &figure.things {
        match thing.tag.as_str() {
            // Pads lie side by side, and their light adds up.
            "exit" if is_pad(thing) => brush.glow(thing.centre(), 1.1 * CELL, EXIT, 0.14),
            "exit" => brush.glow(thing.centre(), 2.2 * CELL, EXIT, 0.5),
            "start" => brush.glow(thing.centre(), 1.5 * CELL, PLAYER, 0.3),
            _ => {}
        }
    }
}

pub(super) fn draw(
    brush: &mut Brush,
    thing: &Thing,
    figure: &Figure,
    masses: &Masses,
    palette: &Colours,
) {
    let tag = thing.tag.as_str();
    if let Some(name) = thing.move_name() {
        return moves::aura(brush, thing, name);
    } else if thing.slope().is_some() || fixtures::draw(brush, thing) {
        return;
    }
    let colour = match tag {
        "solid" => palette.lit,
        other => palette::of_tag(other),
    };
    let (centre, size) = (thing.centre(), thing.bounds().1);
    let radius = size[0].min(size[1]) / 2.0;
    match (thing.form, tag) {
        (Form::Segment { from, to }, _) => {
            let width = if tag == "solid" { 1.0 } else { 2.4 };
            brush.stroke(&line([from, to]), width, flat(colour));
        }
        _ if thing.is_terrain() => {}
        (_, "solid") => {
            brush.token(&disc(centre, radius), flat(palette.rock));
            brush.stroke(&disc(centre, radius), 1.0, flat(colour));
        }
        (Form::Rect { .. }, "hazard") => hazard(brush, thing, figure, masses),
        (_, "hazard") => brush.placed(centre, 0.0, |brush| burr(brush, radius)),
        (_, "start") => brush.placed(centre, 0.0, |brush| start(brush, radius)),
        (Form::Rect { corner, .. }, "exit") if is_pad(thing) => {
            let pad = fade([WHITE, EXIT], corner[1] - size[1] / 2.0, centre[1]);
            brush.fill(&slab(corner, size, 0.0), pad);
        }
        (Form::Rect { .. }, "exit") => {
            // A door may hang from a ceiling, but does not lie on its side.
            let turns = if thing.facing == 0.5 { 0.5 } else { 0.0 };
            brush.placed(centre, turns, |brush| door(brush, size));
        }
        _ if tag.starts_with("key") => {
            brush.placed(centre, 0.0, |brush| key(brush, radius, colour))
        }
        (Form::Rect { .. }, _) if tag.starts_with("door") || tag.starts_with("lock") => {
            brush.placed(centre, 0.0, |brush| gate(brush, size, colour));
        }
        _ if tag.starts_with("powerup") => {
            brush.placed(centre, 0.0, |brush| badge(brush, tag, radius, colour))
        }
        (_, "pickup") => brush.placed(centre, 0.0, |brush| {
            brush.token(
                &polygons(&[star::<10>(1.15 * radius, 0.5)], 0.4),
                flat(colour),
            );
        }),
        (_, "scenery") => brush.placed(centre, 0.0, |brush| boulder(brush, radius, colour)),
        (form, _) => {
            let turns = if tag == "player" { thing.facing } else { 0.0 };
            brush.placed(centre, turns, |brush| {
                let body = match form {
                    Form::Rect { .. } => slab(
                        size.map(|side| 0.5 - side / 2.0),
                        size.map(|side| side - 1.0),
                        4.0,
                    ),
                    _ => disc([0.0; 2], radius),
                };
                let [_, shade @ ..] = colour.to_be_bytes();
                let [red, green, blue] =
                    mix(shade, rgb(INK), if tag == "player" { 30 } else { 90 });
                let shade = u32::from_be_bytes([0, red, green, blue]);
                // A round player that turns needs a nose to show which way, and legs to land on.
                if tag == "player" && !matches!(form, Form::Rect { .. }) && figure.view != View::Top
                {
                    let nose = [[-0.7, -0.7], [0.0, -1.0 - 2.5 / radius], [0.7, -0.7]];
                    for side in [-radius, radius]
                        .iter()
                        .filter(|_| figure.view == View::Side)
                    {
                        let leg = line([[0.6 * side, 0.5 * radius], [1.15 * side, radius]]);
                        brush.stroke(&leg, 1.2, flat(PATH_ON));
                    }
                    brush.token(
                        &polygons(&[nose.map(|at| at.map(|at| at * radius))], 0.0),
                        flat(PATH_ON),
                    );
                }
                brush.token(&body, fade([colour, shade], -0.3 * radius, radius));
                match tag {
                    "player" => face(brush, radius),
                    _ if tag.starts_with("enemy") => scowl(brush, radius),
                    _ => initial(brush, tag, radius),
                }
            });
        }
    }
}

/// Spikes where there is something for them to stand on, and otherwise a burr.
fn hazard(brush: &mut Brush, thing: &Thing, figure: &Figure, masses: &Masses) {
    let (mut centre, mut size) = (thing.centre(), thing.bounds().1);
    // One that all but fills a tile is drawn as that tile, so that it meets the ground.
    if figure.has_tiles && size.iter().all(|side| (0.75 * CELL..=CELL).contains(side)) {
        centre = centre.map(|at| ((at / CELL).floor() + 0.5) * CELL);
        size = [CELL; 2];
    }
    let (sine, cosine) = (thing.facing * TAU).sin_cos();
    let [width, height] = if sine.abs() > cosine.abs() {
        [size[1], size[0]]
    } else {
        size
    };
    let reach = height / 2.0 + 1.0;
    let base = [centre[0] - sine * reach, centre[1] + cosine * reach];
    let is_outside = (0..2).any(|axis| !(0.0..figure.size[axis]).contains(&base[axis]));
    if !masses.covers(base) && !is_outside && width < 2.0 * height {
        return brush.placed(centre, 0.0, |brush| burr(brush, width.min(height) / 2.0));
    }
    let count = (2.0 * width / height).round().clamp(1.0, 1000.0);
    let (half, foot, tip) = (width / count / 2.0, height / 2.0, -height * 0.36);
    brush.placed(centre, thing.facing, |brush| {
        for x in (0..count as u32).map(|index| (2 * index + 1) as f32 * half - width / 2.0) {
            let (left, top, right) = ([x - half, foot], [x, tip], [x + half, foot]);
            brush.fill(&polygons(&[[left, top, right]], 0.0), flat(HAZARD));
            brush.fill(
                &polygons(&[[[x + half * 0.15, foot], top, right]], 0.0),
                flat(HAZARD_SHADE),
            );
        }
    });
}

fn burr(brush: &mut Brush, radius: f32) {
    let points = star::<16>(0.97 * radius, 0.54);
    brush.fill(
        &polygons(&[points], 0.0),
        fade([HAZARD, HAZARD_SHADE], -radius * 0.2, radius),
    );
    brush.fill(&disc([0.0; 2], radius * 0.22), veil(INK, 0.6));
}

fn start(brush: &mut Brush, radius: f32) {
    brush.stroke(&disc([0.0; 2], radius * 0.6), 1.2, flat(PLAYER));
    brush.fill(&disc([0.0; 2], radius * 0.25), flat(PLAYER));
}

fn door(brush: &mut Brush, [width, height]: Point) {
    let foot = height / 2.0;
    let arch = |inset: f32| {
        let (half, top) = (width * 0.44 - inset, inset - foot);
        // Doubled corners stay sharp.
        let (left, right) = ([-half, foot], [half, foot]);
        polygons(
            &[[left, left, [-half, top], [half, top], right, right]],
            half,
        )
    };
    brush.token(&arch(0.0), flat(EXIT));
    brush.fill(&arch(1.6), flat(0x0d4a36));
    brush.fill(&arch(2.6), fade([EXIT, WHITE], -foot, foot));
}

fn face(brush: &mut Brush, radius: f32) {
    for x in [-0.42, 0.2] {
        let eye = slab(
            [x * radius, -0.55 * radius],
            [0.28 * radius, 0.6 * radius],
            1.0,
        );
        brush.fill(&eye, flat(INK));
    }
}

fn scowl(brush: &mut Brush, radius: f32) {
    for side in [-radius, radius] {
        let eye = [[0.65, -0.45], [0.12, -0.1], [0.2, 0.2], [0.6, 0.15]];
        let eye = eye.map(|[x, y]| [x * side, y * radius]);
        brush.fill(&polygons(&[eye], 0.4), flat(INK));
    }
}

fn key(brush: &mut Brush, radius: f32, colour: u32) {
    let scaled = |points: &[Point]| line(points.iter().map(|point| point.map(|at| at * radius)));
    let strokes = [
        disc([-0.5 * radius, 0.0], 0.36 * radius),
        scaled(&[[-0.1, 0.0], [0.85, 0.0], [0.85, 0.4]]),
        scaled(&[[0.45, 0.0], [0.45, 0.3]]),
    ];
    for (width, ink) in [(0.5, INK), (0.26, colour)] {
        for stroke in &strokes {
            brush.stroke(stroke, width * radius, flat(ink));
        }
    }
}

/// A powerup: a ring round chevrons for jumping, a moon for gravity, a move's sign, or else a star.
fn badge(brush: &mut Brush, tag: &str, radius: f32, colour: u32) {
    let scaled = |point: Point| point.map(|at| at * radius);
    brush.glow([0.0; 2], radius + 3.0, colour, 1.0);
    brush.fill(&disc([0.0; 2], 0.85 * radius), flat(INK));
    let name = tag.trim_start_matches("powerup-");
    match tag {
        _ if moves::has_sign(name) => moves::sign(brush, name, 0.6 * radius, 0.25),
        "powerup-jump" => {
            for y in [-0.42, 0.02] {
                let chevron = [[-0.38, y + 0.36], [0.0, y], [0.38, y + 0.36]];
                brush.stroke(&line(chevron.map(scaled)), 0.2 * radius, flat(colour));
            }
        }
        "powerup-gravity" => {
            brush.fill(&disc([0.0; 2], 0.54 * radius), flat(colour));
            brush.fill(&disc(scaled([0.26, -0.18]), 0.44 * radius), flat(INK));
        }
        _ => brush.fill(
            &polygons(&[star::<10>(0.62 * radius, 0.45)], 0.0),
            flat(colour),
        ),
    }
    brush.stroke(&disc([0.0; 2], 0.85 * radius), 0.16 * radius, flat(colour));
}

/// Every other corner is drawn in to the share `waist` of the radius.
fn star<const CORNERS: usize>(radius: f32, waist: f32) -> [Point; CORNERS] {
    std::array::from_fn(|index| {
        let (sine, cosine) = (index as f32 / CORNERS as f32 * TAU).sin_cos();
        let reach = radius * [1.0, waist][index % 2];
        [sine * reach, -cosine * reach]
    })
}

fn boulder(brush: &mut Brush, radius: f32, colour: u32) {
    let facet = |corners: &[Point]| {
        polygons(
            &[Vec::from_iter(
                corners.iter().map(|at| at.map(|at| at * radius)),
            )],
            0.5,
        )
    };
    let (crown, heart, foot, toe) = ([0.35, -0.92], [0.15, -0.15], [-0.1, 0.95], [0.82, 0.95]);
    let (brow, left, right) = ([-0.5, -0.78], [-0.95, 0.05], [0.95, -0.1]);
    brush.token(
        &facet(&[brow, crown, right, toe, [-0.85, 0.95], left]),
        flat(colour),
    );
    brush.fill(&facet(&[brow, crown, heart, left]), veil(WHITE, 0.25));
    brush.fill(&facet(&[crown, right, toe, foot, heart]), veil(INK, 0.35));
}

fn gate(brush: &mut Brush, [width, height]: Point, colour: u32) {
    let (left, top) = (-width / 2.0, -height / 2.0);
    brush.fill(&slab([left, top], [width, height], 0.0), veil(INK, 0.7));
    for share in [0.05, 0.4, 0.75] {
        let bar = slab([left + share * width, top], [0.2 * width, height], 0.0);
        brush.fill(&bar, flat(colour));
    }
    brush.fill(&slab([left, -1.0], [width, 2.0], 0.0), flat(colour));
}

/// The tag's first letter.
fn initial(brush: &mut Brush, tag: &str, radius: f32) {
    let first = tag.bytes().next().unwrap_or_default().to_ascii_uppercase();
    let Some(rows) = BASIC_LEGACY.get(usize::from(first)) else {
        return;
    };
    let dot = radius.min(CELL) / 7.0;
    let dots: Vec<_> = (0..64)
        .filter(|index| rows[index / 8] >> (index % 8) & 1 == 1)
        .map(|index| [index % 8, index / 8].map(|at| (at as f32 - 3.5) * dot))
        .map(|corner| corners(corner, [dot; 2]))
        .collect();
    brush.fill(&polygons(&dots, 0.0), veil(INK, 0.85));
}
