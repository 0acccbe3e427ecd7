//! The maze, described for drawing.

use super::world::{HEADINGS, RADIUS, TILE, centre};
use super::{COLOURS, KINDS, PIXEL, State, World};
use crate::play::{Camera, Form, Scene, Shape, Status, View};

/// The side of a tile, in pixels.
const SIDE: f32 = (TILE / PIXEL) as f32;

const ZONES: [&str; 10] = [
    "zone0", "zone1", "zone2", "zone3", "zone4", "zone5", "zone6", "zone7", "zone8", "zone9",
];

fn pixels((x, y): (i32, i32)) -> [f32; 2] {
    [x, y].map(|units| units as f32 / PIXEL as f32)
}

fn tiles(tag: &str, (x, y): (usize, usize), length: usize, height: f32) -> Shape<'_> {
    let (corner, size) = (
        [x as f32 * SIDE, y as f32 * SIDE],
        [length as f32 * SIDE, SIDE],
    );
    Shape {
        height,
        ..Shape::new(tag, Form::Rect { corner, size })
    }
}

pub(super) fn describe(world: &World<'_>, zones: &[u8], state: &State, scene: &mut dyn Scene) {
    let (grid, behaviours) = (world.grid, world.behaviours);
    let focus = pixels((state.x, state.y));
    scene.camera(Camera {
        view: View::FirstPerson,
        size: [grid.width(), grid.height()].map(|tiles| tiles as f32 * SIDE),
        focus,
    });
    for (y, row) in zones.chunks_exact(grid.width()).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let tag = ZONES[usize::from(run[0] - b'0')];
            scene.shape(tiles(tag, (x, y), run.len(), 0.0));
            x += run.len();
        }
    }
    for (y, row) in grid.rows().enumerate() {
        for (x, tile) in row.iter().enumerate() {
            let (tag, height) = match tile {
                b'#' => ("solid", 2.0 * SIDE),
                b'*' => ("scenery", 0.75 * SIDE),
                b'S' => ("start", 0.0),
                b'X' => ("exit", 1.5 * SIDE),
                _ => continue,
            };
            scene.shape(tiles(tag, (x, y), 1, height));
        }
    }
    for (kind, colour) in COLOURS.iter().enumerate() {
        // What kills stands taller than what does not.
        let (radius, height) = match behaviours.is_deadly(kind) {
            true => (0.45 * SIDE, 1.1 * SIDE),
            false => (0.3 * SIDE, 0.6 * SIDE),
        };
        for thing in state.things(kind) {
            let centre = pixels(centre(thing, state.phase));
            scene.shape(Shape {
                facing: f32::from(thing.way) / 4.0,
                height,
                ..Shape::new(colour, Form::Circle { centre, radius })
            });
        }
    }
    let (centre, radius) = (focus, RADIUS as f32 / PIXEL as f32);
    scene.shape(Shape {
        facing: f32::from(state.heading) / f32::from(HEADINGS),
        height: SIDE,
        ..Shape::new("player", Form::Circle { centre, radius })
    });

    let prizes = (0..KINDS).filter(|kind| behaviours.is_prize(*kind));
    let (score, most) = (
        state.score,
        prizes.map(|kind| state.count(kind)).sum::<usize>(),
    );
    match world.status(state) {
        Status::Playing => scene.status(format_args!("Find the exit. Score {score} of {most}")),
        Status::Won => scene.status(format_args!("You are out, with {score} of {most}")),
        Status::Lost => {
            let colour = COLOURS[usize::from(state.killer - 1) % KINDS];
            scene.status(format_args!("Killed by something {colour}"));
        }
    }
}
