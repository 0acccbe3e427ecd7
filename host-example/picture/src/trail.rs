//! The path of a proof.

use std::f32::consts::TAU;

use super::brush::{Brush, disc, flat, line, polygons, veil};
use super::palette::{INK, PATH_OFF, PATH_ON};
use crate::figure::{CELL, PathPoint, Point, distance};

/// The length of path from one arrowhead to the next.
const BETWEEN_ARROWS: f32 = 3.5 * CELL;

fn colour(step: &PathPoint) -> u32 {
    if step.is_on { PATH_ON } else { PATH_OFF }
}

/// Whether the player got there without travelling: by a teleport, or round the edge.
fn is_leap(from: &PathPoint, to: &PathPoint) -> bool {
    to.is_toggle || distance(from.at, to.at) > 4.0 * CELL
}

pub(super) fn draw(brush: &mut Brush, path: &[PathPoint]) {
    for run in path.chunk_by(|from, to| !is_leap(from, to)) {
        let line = line(run.iter().map(|step| step.at));
        brush.stroke(&line, 2.8, veil(INK, 0.5));
        brush.stroke(&line, 1.3, flat(colour(&run[0])));
    }
    let mut since_arrow = BETWEEN_ARROWS / 2.0;
    for (from, to) in path.iter().zip(path.iter().skip(1)) {
        if is_leap(from, to) {
            since_arrow = BETWEEN_ARROWS / 2.0;
            continue;
        }
        since_arrow += distance(from.at, to.at);
        if since_arrow >= BETWEEN_ARROWS {
            since_arrow = 0.0;
            arrow(brush, from.at, to);
        }
    }
    if let [.., from, to] = path
        && since_arrow > CELL / 2.0
    {
        arrow(brush, from.at, to);
    }
    for (from, to) in path.iter().zip(path.iter().skip(1)) {
        if to.is_toggle {
            toggle(brush, from.at, to, path[0].at);
        }
    }
}

fn arrow(brush: &mut Brush, from: Point, to: &PathPoint) {
    let turns = (to.at[0] - from[0]).atan2(from[1] - to.at[1]) / TAU;
    let head = polygons(&[[[0.0, -2.6], [2.4, 2.2], [0.0, 1.2], [-2.4, 2.2]]], 0.0);
    brush.placed(to.at, turns, |brush| brush.fill(&head, flat(colour(to))));
}

/// A diamond where the player toggled, and dots to where that put them.
fn toggle(brush: &mut Brush, from: Point, to: &PathPoint, start: Point) {
    let dots = (distance(from, to.at) / 3.5).min(1000.0) as u32;
    for share in (1..=dots).map(|dot| dot as f32 / dots as f32) {
        let at = [0, 1].map(|axis| from[axis] + (to.at[axis] - from[axis]) * share);
        brush.fill(&disc(at, 0.8), flat(colour(to)));
    }
    let diamond = polygons(&[[[0.0, -3.6], [3.6, 0.0], [0.0, 3.6], [-3.6, 0.0]]], 0.6);
    // The player is drawn at the start, and would hide it.
    let is_hidden = distance(from, start) < CELL / 2.0;
    let at = if is_hidden {
        [start[0], start[1] - 0.75 * CELL]
    } else {
        from
    };
    brush.placed(at, 0.0, |brush| brush.token(&diamond, flat(colour(to))));
}
