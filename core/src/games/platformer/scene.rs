//! The platformer, described for drawing.

use super::level::{EXITS, Level, SOLIDS, SPIKES, TileRun};
use super::{PIXEL, SPIKE, State, TILE};
use crate::play::{Camera, Form, Scene, Shape, View};

fn pixels(x: i32, y: i32) -> [f32; 2] {
    [x, y].map(|units| units as f32 / PIXEL as f32)
}

pub(crate) fn rect(tag: &str, (x, y): (i32, i32), (width, height): (i32, i32)) -> Shape<'_> {
    let (corner, size) = (pixels(x, y), pixels(width, height));
    Shape::new(tag, Form::Rect { corner, size })
}

pub(crate) fn camera(level: &Level<'_>, state: &State) -> Camera {
    Camera {
        view: View::Side,
        size: pixels(level.right, level.bottom),
        focus: pixels(state.x, state.y),
    }
}

/// The start, and the tiles that can be touched.
pub(crate) fn terrain(level: &Level<'_>, scene: &mut dyn Scene) {
    let (columns, rows) = (level.right / TILE, level.bottom / TILE);
    let is = |board: u64, x: i32, y: i32| {
        if (0..columns).contains(&x) && (0..rows).contains(&y) {
            level.touching(TileRun::one(x), TileRun::one(y)) & board != 0
        } else {
            board == SOLIDS
        }
    };
    // Things point away from what they stand on.
    let facing = |x: i32, y: i32| {
        let sides = [(0, 1, 0.0), (0, -1, 0.5), (-1, 0, 0.25), (1, 0, 0.75)];
        let mut sides = sides.into_iter();
        let ground = sides.find(|(dx, dy, _)| is(SOLIDS, x + dx, y + dy));
        ground.map_or(0.0, |(_, _, turns)| turns)
    };

    scene.shape(rect("start", level.start, (TILE, TILE)));
    for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
        let corner = (x * TILE, y * TILE);
        if is(SOLIDS, x, y) {
            scene.shape(Shape {
                height: (TILE / PIXEL) as f32,
                ..rect("solid", corner, (TILE, TILE))
            });
        }
        for (board, tag, side) in [(SPIKES, "hazard", SPIKE), (EXITS, "exit", TILE)] {
            if is(board, x, y) {
                scene.shape(Shape {
                    facing: facing(x, y),
                    ..rect(tag, corner, (side, side))
                });
            }
        }
    }
}

pub(super) fn describe(level: &Level<'_>, state: &State, scene: &mut dyn Scene) {
    scene.camera(camera(level, state));
    terrain(level, scene);
    let size = (state.width.into(), state.height.into());
    scene.shape(Shape {
        facing: if state.gravity_y < 0 { 0.5 } else { 0.0 },
        ..rect("player", (state.x, state.y), size)
    });
    scene.status(format_args!("Reach the exit"));
}
