//! The arcade game, described for drawing.

use super::world::is_away;
use super::{COLOURS, FRAME_RATE, PIXEL, State, TILE, World};
use crate::play::{Camera, Form, Scene, Shape, Status, View};

/// The side of a tile, in pixels.
const SIDE: f32 = (TILE / PIXEL) as f32;

fn pixels((x, y): (i32, i32)) -> [f32; 2] {
    [x, y].map(|units| units as f32 / PIXEL as f32)
}

fn dot(tag: &str, centre: (i32, i32), radius: f32) -> Shape<'_> {
    let centre = pixels(centre);
    Shape {
        height: 2.0 * radius,
        ..Shape::new(tag, Form::Circle { centre, radius })
    }
}

pub(super) fn describe(world: &World<'_>, state: &State, scene: &mut dyn Scene) {
    let (grid, ruleset) = (world.grid, &world.book.ruleset);
    scene.camera(Camera {
        view: View::Top,
        size: [grid.width(), grid.height()].map(|tiles| tiles as f32 * SIDE),
        focus: pixels(state.player_centre()),
    });
    for at in (0..grid.tiles().len()).filter(|at| grid.tiles()[*at] == b'#') {
        let (x, y) = grid.place(at);
        let (corner, size) = (pixels((x * TILE, y * TILE)), [SIDE; 2]);
        scene.shape(Shape {
            height: SIDE,
            ..Shape::new("solid", Form::Rect { corner, size })
        });
    }
    for (kind, (colour, dots)) in (0..).zip(COLOURS.iter().zip(&state.things)) {
        // What hurts is drawn larger than what does not.
        let radius = SIDE
            * if ruleset.contact(kind).hurts() {
                0.44
            } else {
                0.32
            };
        for alive in dots.iter().filter(|dot| dot.is_alive != 0) {
            scene.shape(dot(colour, state.centre(alive), radius));
        }
        for away in dots.iter().filter(|dot| is_away(dot)) {
            scene.shape(dot(colour, state.centre(away), 0.1 * SIDE));
        }
    }
    scene.shape(Shape {
        facing: f32::from(state.player.way) / 4.0,
        ..dot("player", state.player_centre(), 0.42 * SIDE)
    });

    let (score, goal) = (state.score, ruleset.goal);
    let left = u32::from(ruleset.seconds).saturating_sub(state.frame / FRAME_RATE);
    let end = match world.status(state) {
        Status::Playing => "",
        Status::Won => "You win! ",
        Status::Lost if state.is_killed != 0 => "You died. ",
        Status::Lost => "Time is up. ",
    };
    scene.status(format_args!("{end}Score {score} of {goal}, {left} s left"));
}
