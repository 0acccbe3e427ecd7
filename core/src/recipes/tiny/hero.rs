//! Measuring the hero, by playing the game.

use super::Demands;
use crate::ground::Budget;
use crate::play::{Course, Status};

/// The hero's size, and the height and length of a standing jump, in tiles.
#[derive(Clone, Copy)]
pub(super) struct HeroReach {
    pub width: i32,
    pub height: i32,
    pub rise: i32,
    pub span: i32,
}

impl Default for HeroReach {
    /// A guess, for a game that refuses the bare room.
    fn default() -> Self {
        Self {
            width: 1,
            height: 1,
            rise: 2,
            span: 3,
        }
    }
}

impl HeroReach {
    /// Tries each hold in a bare room, without what the level must need.
    pub fn measure(
        demands: &Demands<'_>,
        course: &Course<'_>,
        state: &mut [u64],
        budget: &mut Budget,
    ) -> Self {
        let (info, size) = (demands.info(), course.start(state).body());
        let (second, tile) = (info.frame_rate, info.tile_units.unsigned_abs());
        let (mut rise, mut span) = (0, 0);
        let holds = info.holds.iter().filter(|_| demands.is_side_view());
        for hold in holds.filter(|hold| *hold & demands.requires == 0) {
            let mut runner = course.start(state);
            (0..second / 4).for_each(|_| _ = runner.step(0));
            let (ground, mut height) = (runner.body(), 0);
            budget.charge(second.into());
            for _ in 0..2 * second {
                if runner.step(*hold) != Status::Playing {
                    break;
                }
                let body = runner.body();
                if body.y < ground.y {
                    height = height.max(body.y.abs_diff(ground.y));
                    span = span.max(body.x.abs_diff(ground.x));
                } else if height > 0 {
                    break;
                }
            }
            rise = rise.max(height);
        }
        let tiles = |units: u32| (units / tile).min(64) as i32;
        Self {
            width: tiles(size.width.unsigned_abs() + tile - 1).max(1),
            height: tiles(size.height.unsigned_abs() + tile - 1).max(1),
            rise: tiles(rise),
            span: tiles(span),
        }
    }
}
