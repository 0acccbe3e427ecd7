//! The solid masses and the frame.

use ludogen_core::play::{Form, View};

use super::brush::{Brush, corners, flat, polygons, slab, veil};
use super::masses::Masses;
use super::palette::{self, Colours, INK};
use super::shading;
use crate::figure::{CELL, Figure, Point, Thing, distance};

/// Seen from the side, an unbroken line of solid segments has ground under it.
fn hills(figure: &Figure) -> Vec<Vec<Point>> {
    let mut hills = Vec::<Vec<Point>>::new();
    for thing in figure.things.iter().filter(|_| figure.view == View::Side) {
        let Form::Segment { from, to } = thing.form else {
            continue;
        };
        match hills.last_mut() {
            // A stretch with another tag, such as a landing pad, does not break the line.
            Some(hill) if distance(hill[hill.len() - 1], from) < 0.5 => hill.push(to),
            _ if thing.tag == "solid" => hills.push(vec![from, to]),
            _ => {}
        }
    }
    let floor = figure.size[1] + 2.0 * CELL;
    for hill in &mut hills {
        let (first, last) = (hill[0], hill[hill.len() - 1]);
        hill.extend([[last[0], floor], [first[0], floor]]);
    }
    hills
}

/// Each slope runs on into the masses that it rests on, to fill their rounded corners.
fn slopes(figure: &Figure, masses: &Masses) -> Vec<Vec<Point>> {
    let outline = |[top, heel, toe]: [Point; 3]| {
        let (way, middle) = ((heel[0] - toe[0]).signum(), (top[1] + heel[1]) / 2.0);
        let reach = |probe: Point| if masses.covers(probe) { 4.0 } else { 0.0 };
        let back = heel[0] + way * reach([heel[0] + way, middle]);
        let floor = heel[1] + reach([(heel[0] + toe[0]) / 2.0, heel[1] + 1.0]);
        let mut outline = vec![top, [back, top[1]], [back, floor], [toe[0], floor], toe];
        // All are wound one way, so that where two overlap they leave no hole.
        if way < 0.0 {
            outline.reverse();
        }
        outline
    };
    let slopes = figure.things.iter().filter_map(Thing::slope);
    slopes.map(outline).collect()
}

pub(super) fn zones(brush: &mut Brush, figure: &Figure) {
    // From the side it tints the air, which must stay darker than the rock.
    let opacity = if figure.view == View::Side { 0.1 } else { 0.15 };
    for zone in figure.things.iter().filter(|thing| thing.is_zone()) {
        let (corner, size) = zone.bounds();
        brush.pave(
            &slab(corner, size, 0.0),
            veil(palette::of_tag(&zone.tag), opacity),
        );
    }
}

pub(super) fn solids(brush: &mut Brush, figure: &Figure, masses: &Masses, palette: &Colours) {
    let solid = brush.mask(&[
        polygons(&hills(figure), 0.0),
        polygons(&masses.outlines(), 3.0),
        polygons(&slopes(figure, masses), 0.0),
    ]);
    shading::rock(&mut brush.pixmap, &solid, &brush.crop, figure, palette);
}

pub(super) fn frame(brush: &mut Brush, figure: &Figure, palette: &Colours) {
    let outer = corners([-CELL; 2], figure.size.map(|side| side + 2.0 * CELL));
    let mut inner = corners([0.0; 2], figure.size);
    inner.reverse();
    brush.fill(&polygons(&[outer, inner], 2.0), flat(INK));
    let edge = slab([-0.5; 2], figure.size.map(|side| side + 1.0), 2.5);
    brush.stroke(&edge, 1.0, flat(palette.rock));
}
