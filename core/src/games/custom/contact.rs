//! What touching a tile or a patrol does.

use super::TILE;
use super::frame::Frame;
use super::legend::Kind;
use super::level::{ACTIVE, BORDER, Level, PATROLLED, TileWord, UnitRect};
use super::state::{Hero, State};
use crate::play::Status;

/// The way that spikes point.
pub(super) fn points(kind: Kind) -> Option<(i32, i32)> {
    match kind {
        Kind::HazardUp => Some((0, -1)),
        Kind::HazardDown => Some((0, 1)),
        Kind::HazardLeft => Some((-1, 0)),
        Kind::HazardRight => Some((1, 0)),
        _ => None,
    }
}

/// The part of its tile that a thing fills.
pub(super) fn extent(kind: Kind, column: i32, row: i32) -> UnitRect {
    let mut area = UnitRect::of_tile(column, row);
    match kind {
        Kind::HazardUp | Kind::Spring => area.top += TILE / 2,
        Kind::HazardDown => area.bottom -= TILE / 2,
        Kind::HazardLeft => area.left += TILE / 2,
        Kind::HazardRight => area.right -= TILE / 2,
        _ => {}
    }
    area
}

impl Level<'_> {
    #[inline]
    pub(super) fn keys_held(&self, hero: &Hero) -> u32 {
        let count = |bits: u32| (hero.taken & bits).count_ones();
        count(self.head.keys).saturating_sub(count(self.head.doors))
    }

    /// Takes the coins that a hero who is still in the level touches.
    #[inline]
    pub(super) fn take_coins(&self, state: &mut State) {
        let body = self.body(state);
        for row in body.rows() {
            for cell in body.columns().map(|column| self.cell(column, row)) {
                if cell.kind() == Kind::Coin {
                    state.take_coin(cell.number());
                }
            }
        }
    }
}

impl Frame<'_> {
    /// Acts on all that the hero touches after trying to move by `dx` and `dy`. Death beats the exit.
    #[inline(always)]
    pub fn touch(&mut self, dx: i32, dy: i32) -> Status {
        let body = self.body();
        match self.level.flags_in(&body) {
            flags if flags & (ACTIVE | PATROLLED) == 0 => Status::Playing,
            flags if flags & PATROLLED != 0 && self.meets_patrol(&body) => Status::Lost,
            _ => self.touch_cells(&body, (dx, dy)),
        }
    }

    fn meets_patrol(&self, body: &UnitRect) -> bool {
        let kinds = (
            [Kind::Patrol, Kind::PatrolVertical],
            self.rules.patrol_tiles,
        );
        let mut meets = false;
        self.level.movers_near(body, kinds, |column, row| {
            meets |= body.meets(
                &self.level.mover(column, row, self.hero.clock),
                self.rules.inset,
            );
        });
        meets
    }

    fn touch_cells(&mut self, body: &UnitRect, motion: (i32, i32)) -> Status {
        let mut status = Status::Playing;
        for row in body.rows() {
            for column in body.columns() {
                let cell = self.level.cell(column, row);
                if cell.is(ACTIVE) {
                    match self.touch_cell(cell, &extent(cell.kind(), column, row), body, motion) {
                        Status::Lost => return Status::Lost,
                        Status::Won => status = Status::Won,
                        Status::Playing => {}
                    }
                }
            }
        }
        status
    }

    fn touch_cell(
        &mut self,
        cell: TileWord,
        area: &UnitRect,
        body: &UnitRect,
        (dx, dy): (i32, i32),
    ) -> Status {
        let (hero, kind) = (&mut *self.hero, cell.kind());
        let is_pierced = body.meets(area, self.rules.inset);
        match (kind, points(kind)) {
            (Kind::Exit, _) => return Status::Won,
            (Kind::Hazard, _) if is_pierced || cell.is(BORDER) => return Status::Lost,
            (_, Some((x, y))) if is_pierced && x * dx + y * dy <= 0 => return Status::Lost,
            (Kind::Spring, _) if dy >= 0 && body.meets(area, 0) => {
                // Its height counts from its base, wherever the hero met it.
                let above = (area.bottom - body.bottom) * 100 / TILE;
                let height = i32::from(self.settings.spring_height) - above;
                hero.vy = -self.rules.spring.speed(height);
                (hero.ground, hero.jump, hero.coyote, hero.climbing) = (0, 0, 0, 0);
                // As in a jump, the first frame has the whole speed.
                hero.sustain = 1;
                (hero.dashes, hero.air_jumps) = (0, 0);
                if core::mem::take(&mut hero.dash_time) != 0 {
                    self.end_dash();
                }
            }
            (Kind::DashRefill, _) => hero.dashes = 0,
            (Kind::Key, _) => hero.taken |= cell.bit(),
            _ => hero.unlocked |= kind.unlocks().map_or(0, |each| each.bit()) & self.rules.locked,
        }
        Status::Playing
    }
}
