//! How long a route is, and which tiles it has to do with.

use super::workspace::{REACHED, SKIRTED, TOUCHED};
use crate::ground::{Budget, Grid};
use crate::play::{Body, Course, GameInfo, Input, Role, Status, View, chord};

/// A route passes just over what is up to so many tiles below it.
const HOP_TILES: i32 = 3;

/// The size of a winning route.
#[derive(Clone, Copy, Default)]
pub(super) struct Length {
    pub actions: u32,
    pub path_px: u32,
    frames: u32,
}

impl Length {
    /// `None` unless the inputs win.
    pub fn of(
        course: &Course<'_>,
        (inputs, state): (&[Input], &mut [u64]),
        budget: &mut Budget,
    ) -> Option<Self> {
        let mut runner = course.start(state);
        let (mut last, mut path, mut frames) = (runner.body(), 0, 0);
        let ending = runner.play(inputs.iter().copied(), budget, |runner, _| {
            let body = runner.body();
            path += u64::from(chord(body.x.abs_diff(last.x), body.y.abs_diff(last.y)));
            (last, frames) = (body, frames + 1);
        });
        (ending.status == Status::Won).then(|| Self {
            actions: ending.input as u32 + 1,
            path_px: (path / course.game.info().pixel_units as u64).min(1 << 28) as u32,
            frames,
        })
    }

    /// The most actions in a route that is nearly as good as this one.
    pub fn near_actions(&self) -> u32 {
        self.actions + 1 + self.actions / 4
    }

    /// Whether it is nearly as good as the best: in actions, and in either distance or time.
    pub fn is_near(&self, best: &Self) -> bool {
        let is_near = |ours: u32, best: u32| ours <= best + best / 8;
        self.actions <= best.near_actions()
            && (is_near(self.path_px, best.path_px) || is_near(self.frames, best.frames))
    }
}

/// The first and last of the columns, and of the rows, that a body overlaps in a map of this size.
fn overlap(body: Body, game: &GameInfo, size: (usize, usize)) -> [(i32, i32); 2] {
    let span = body.span(game.tile_units);
    let axes = [
        (span.column, span.more_columns, size.0),
        (span.row, span.more_rows, size.1),
    ];
    axes.map(|(first, more, tiles)| {
        let last = first.saturating_add(more).min(tiles as u32 - 1);
        (first.min(tiles as u32 + 1) as i32, last as i32)
    })
}

/// Marks the tiles that the inputs take the body through as reached.
pub(super) fn mark_reach(
    course: &Course<'_>,
    (inputs, state): (&[Input], &mut [u64]),
    marks: &mut [u8],
    budget: &mut Budget,
) {
    let mut mark = |body: Body| {
        let [(left, right), (top, bottom)] = overlap(body, course.game.info(), course.size);
        for y in top..=bottom {
            (left..=right).for_each(|x| marks[y as usize * course.size.0 + x as usize] |= REACHED);
        }
    };
    let mut runner = course.start(state);
    mark(runner.body());
    runner.play(inputs.iter().copied(), budget, |runner, _| {
        mark(runner.body())
    });
}

/// Marks the tiles that the inputs touch or skirt.
pub(super) fn mark_use(
    course: &Course<'_>,
    (inputs, state): (&[Input], &mut [u64]),
    (grid, marks): (Grid<'_>, &mut [u8]),
    budget: &mut Budget,
) {
    let (game, mut last, mut marked) = (course.game.info(), None, 0);
    let mut runner = course.start(state);
    runner.play(inputs.iter().copied(), budget, |runner, _| {
        let tiles = overlap(runner.body(), game, course.size);
        if last.replace(tiles) == Some(tiles) {
            return;
        }
        let mut mark = |x: i32, y: i32, mark: u8| {
            marked += 1;
            let tile = grid.index(x, y)?;
            marks[tile] |= mark;
            (game.role(grid.tiles()[tile]) != Some(Role::Solid)).then_some(())
        };
        let [(left, right), (top, bottom)] = tiles;
        for x in left - 1..=right + 1 {
            let is_within = (left..=right).contains(&x);
            for y in top - 1..=bottom + 1 {
                let touches = is_within && (top..=bottom).contains(&y);
                mark(x, y, if touches { TOUCHED | SKIRTED } else { SKIRTED });
            }
            if is_within && game.view == View::Side {
                let below = |drop| {
                    if drop <= HOP_TILES {
                        TOUCHED | SKIRTED
                    } else {
                        SKIRTED
                    }
                };
                (1..).find(|drop| mark(x, bottom + drop, below(*drop)).is_none());
            }
        }
    });
    budget.charge(marked / 4);
}
