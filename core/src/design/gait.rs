//! How large the hero is and how far it jumps, measured by playing the game in an empty room.

use crate::ground::Budget;
use crate::play::{Body, Course, GameInfo, Role, Status, View};

/// No plan counts on a jump of more tiles than these.
const MOST: (i32, i32) = (12, 16);

/// Lengths are tiles.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Gait {
    pub width: i32,
    pub height: i32,
    /// How far its feet are below the tile that has its centre.
    pub sag: i32,
    /// The highest ledge that it can jump onto, and the furthest that it can jump on the level.
    pub rise: i32,
    pub span: i32,
    pub falls: bool,
}

impl Gait {
    /// A guess for a body, with a modest jump.
    pub fn of(game: &GameInfo, body: Body) -> Self {
        let tiles = |units: i32| (units.max(1) - 1) / game.tile_units + 1;
        Self {
            width: tiles(body.width).min(MOST.0),
            height: tiles(body.height).min(MOST.0),
            sag: tiles(body.height - body.height / 2).min(MOST.0) - 1,
            rise: 2,
            span: 3,
            falls: game.view == View::Side,
        }
    }

    /// Draws the room in which [`Gait::measure`] plays: a floor, with the start at its left.
    pub fn draw_room(game: &GameInfo, width: usize, tiles: &mut [u8]) {
        let floor = tiles.len() - width;
        let places = [
            (Role::Empty, 0..floor),
            (Role::Solid, floor..tiles.len()),
            (Role::Exit, 0..1),
            (
                Role::Start,
                floor.saturating_sub(width) + 1..floor.saturating_sub(width) + 2,
            ),
        ];
        for (role, range) in places {
            if let (Some(glyph), Some(tiles)) = (game.glyph(role), tiles.get_mut(range)) {
                tiles.fill(glyph);
            }
        }
    }

    /// Holds each combination of buttons from rest, until the hero lands.
    pub fn measure(&mut self, course: &Course<'_>, state: &mut [u64], budget: &mut Budget) {
        let game = course.game.info();
        let (mut rise, mut span) = (0, 0);
        for hold in game.holds {
            let (mut runner, mut height) = (course.start(state), 0);
            for _ in 0..game.frame_rate.div_ceil(4) {
                runner.step(0);
            }
            let from = runner.body();
            for _ in 0..2 * game.frame_rate {
                budget.charge(1);
                let (status, body) = (runner.step(*hold), runner.body());
                height = height.max(from.y.saturating_sub(body.y));
                if height > 0 {
                    span = span.max(body.x.abs_diff(from.x));
                }
                if status != Status::Playing || (height > 0 && body.y >= from.y) {
                    break;
                }
            }
            rise = rise.max(height);
        }
        self.rise = (rise / game.tile_units).clamp(1, MOST.0);
        self.span = (span / game.tile_units as u32).clamp(1, MOST.1 as u32) as i32;
    }

    /// How many columns it can cross at the top of a jump of so many rows.
    pub fn across(&self, rows: i32) -> i32 {
        ((4 * self.span * rows + 3 * self.rise) / (6 * self.rise)).max(1)
    }

    /// The same with a jump that is no better, and perhaps much worse.
    pub fn doubted(self, rows: u32, columns: u32) -> Self {
        Self {
            rise: (self.rise - rows as i32).max(1),
            span: (self.span - columns as i32).max(1),
            ..self
        }
    }
}
