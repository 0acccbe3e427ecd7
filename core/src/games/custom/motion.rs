//! Moving the hero's box through the tiles: sideways, then up or down.

use super::TILE;
use super::frame::Frame;
use super::legend::Kind;
use super::level::{
    DOOR, FLOOR, ICY, LEFTWARD, RIDING, RIGHTWARD, SERVED, SLOPE, SOLID, TileWord, UnitRect, tile,
};

/// The top of what is solid in a cell, across the part of it that a box spans.
fn surface(cell: TileWord, column: i32, row: i32, body: &UnitRect) -> i32 {
    let square = UnitRect::of_tile(column, row);
    match cell.kind() {
        Kind::SlopeUp => square.top + (square.right - body.right).max(0),
        Kind::SlopeDown => square.top + (body.left - square.left).max(0),
        _ => square.top,
    }
}

impl Frame<'_> {
    /// A cell as it is now: an open door is empty.
    #[inline(always)]
    fn cell(&self, column: i32, row: i32) -> TileWord {
        match self.level.cell(column, row) {
            door if door.is(DOOR) && self.hero.taken & door.bit() != 0 => TileWord(0),
            cell => cell,
        }
    }

    /// A cell that the hero pushes against, which spends a key on a door.
    #[inline(always)]
    fn push(&mut self, column: i32, row: i32) -> TileWord {
        let cell = self.cell(column, row);
        if cell.is(DOOR) && self.level.keys_held(self.hero) > 0 {
            self.hero.taken |= cell.bit();
            return TileWord(0);
        }
        cell
    }

    /// Whether there is a wall within `reach` on the left (-1) or the right (1).
    #[inline(always)]
    pub fn has_wall(&self, side: i32, reach: i32) -> bool {
        let body = self.body();
        let column = tile(if side < 0 {
            body.left - reach
        } else {
            body.right - 1 + reach
        });
        body.rows().any(|row| self.cell(column, row).is(SOLID))
    }

    /// The highest point of the walls and slopes that a box is in.
    pub fn obstacle(&self, body: &UnitRect) -> Option<i32> {
        let cells = body
            .rows()
            .flat_map(|row| body.columns().map(move |column| (column, row)));
        let tops = cells.filter_map(|(column, row)| {
            let cell = Some(self.cell(column, row)).filter(|cell| cell.is(SOLID | SLOPE))?;
            Some(surface(cell, column, row, body))
        });
        tops.filter(|top| *top < body.bottom).min()
    }

    #[inline(always)]
    pub fn travel(&mut self, dx: i32, dy: i32) {
        let (was_grounded, was_sloped) = (self.hero.ground != 0, self.stands_on(SLOPE));
        if !self.slide(dx) {
            self.hero.vx = 0;
        }
        self.hero.ground = 0;
        if dy < 0 {
            self.ascend(dy);
        } else {
            self.descend(dy, self.hero.climbing != 0 || self.rules.has_gravity == 0);
        }
        if self.rules.has_gravity == 0 {
            let body = self.body();
            let (x, y) = (
                body.left.midpoint(body.right),
                body.top.midpoint(body.bottom),
            );
            self.hero.ground = (self.cell(tile(x), tile(y)).0 & (ICY | LEFTWARD | RIGHTWARD)) as u8;
        } else if was_grounded && self.hero.ground == 0 && dy == 0 && self.hero.climbing == 0 {
            self.leave_ground(dx, was_sloped);
        }
    }

    /// Follows a slope down, or else starts coyote time.
    fn leave_ground(&mut self, dx: i32, was_sloped: bool) {
        if self.level.head.flags & SLOPE != 0 {
            let before = *self.hero;
            self.descend(dx.abs(), false);
            if self.stands_on(SLOPE) || (was_sloped && self.hero.ground != 0) {
                return;
            }
            *self.hero = before;
        }
        self.hero.coyote = self.rules.coyote as u8;
    }

    /// Moves sideways, and says whether nothing stopped the hero.
    #[inline(always)]
    fn slide(&mut self, dx: i32) -> bool {
        if dx == 0 {
            return true;
        } else if self.level.head.flags & SLOPE != 0 {
            return self.slide_over_slopes(dx);
        }
        self.slide_to_wall(dx)
    }

    #[inline(always)]
    fn slide_to_wall(&mut self, dx: i32) -> bool {
        let (body, way) = (self.body(), dx.signum());
        let front = if dx < 0 { body.left } else { body.right - 1 };
        let (mut column, last) = (tile(front), tile(front + dx));
        while column != last {
            column += way;
            if body.rows().any(|row| self.push(column, row).is(SOLID)) {
                self.hero.x = if dx < 0 {
                    (column + 1) * TILE
                } else {
                    column * TILE - self.width
                };
                return false;
            }
        }
        self.hero.x += dx;
        true
    }

    /// The box's lower corner rides on a slope. Each piece of the way ends where the front of the box
    /// meets a new column, so within one the ground rises no faster than the hero moves.
    fn slide_over_slopes(&mut self, dx: i32) -> bool {
        let mut left = dx.abs();
        while left > 0 {
            let body = self.body();
            let front = if dx < 0 { body.left - 1 } else { body.right };
            let into = front - tile(front) * TILE;
            let piece = left.min(if dx < 0 { into + 1 } else { TILE - into });
            let ahead = body.moved(piece * dx.signum(), 0);
            if body.rows().any(|row| self.push(tile(front), row).is(SOLID)) {
                return false;
            }
            // The tall side of a slope is a wall: it is too high even one unit in.
            let rise = |area: &UnitRect| self.obstacle(area).map_or(0, |top| area.bottom - top);
            let lift = rise(&ahead);
            if lift > 0
                && (rise(&body.moved(dx.signum(), 0)) > 1 || rise(&ahead.moved(0, -lift)) > 0)
            {
                return false;
            }
            (self.hero.x, self.hero.y) = (ahead.left, ahead.bottom - lift);
            left -= piece;
        }
        true
    }

    #[inline(always)]
    fn ascend(&mut self, dy: i32) {
        let body = self.body();
        let (mut row, last) = (tile(body.top), tile(body.top + dy));
        while row != last {
            row -= 1;
            if body
                .columns()
                .any(|column| self.push(column, row).is(SOLID | SLOPE))
            {
                let hero = &mut *self.hero;
                (hero.y, hero.vy, hero.jump, hero.sustain) =
                    ((row + 1) * TILE + self.height, 0, 0, 0);
                return;
            }
        }
        self.hero.y += dy;
    }

    /// Moves down by up to `dy`, and lands on what is met or touched. One-way floors stop no hero
    /// who `passes` them.
    #[inline(always)]
    pub fn descend(&mut self, dy: i32, passes: bool) {
        let (body, stops) = (self.body(), if passes { SOLID } else { FLOOR });
        let (mut feet, mut ground) = (body.bottom + dy, 0);
        for row in tile(body.bottom + TILE - 1)..tile(feet) + 1 {
            for column in body.columns() {
                let cell = self.push(column, row);
                ground |= if cell.is(stops) { cell.0 } else { 0 };
            }
            if ground != 0 {
                feet = row * TILE;
                break;
            }
        }
        if self.level.head.flags & (SLOPE | SERVED) != 0 {
            (feet, ground) = self.land_between_rows(&body, (feet, ground), passes);
        }
        let hero = &mut *self.hero;
        (hero.y, hero.ground) = (feet, ground as u8);
        if ground != 0 {
            (
                hero.vy,
                hero.jump,
                hero.sustain,
                hero.coyote,
                hero.wall_lock,
            ) = (0, 0, 0, 0, 0);
        }
    }

    /// Where the feet stop, and on what, once slopes and moving platforms are counted.
    fn land_between_rows(
        &self,
        body: &UnitRect,
        mut landing: (i32, u32),
        passes: bool,
    ) -> (i32, u32) {
        // A platform may have risen into the feet, so the row above them counts.
        let below = UnitRect {
            top: body.bottom - TILE,
            bottom: landing.0 + 1,
            ..*body
        };
        let flags = self.level.flags_in(&below);
        let mut meet = |top: i32, ground: u32| match top.cmp(&landing.0) {
            core::cmp::Ordering::Less => landing = (top, ground),
            core::cmp::Ordering::Equal => landing.1 |= ground,
            core::cmp::Ordering::Greater => {}
        };
        for row in below.rows().filter(|_| flags & SLOPE != 0) {
            for column in body.columns() {
                let cell = self.cell(column, row);
                let top = surface(cell, column, row, body);
                if cell.is(SLOPE) && top >= body.bottom {
                    meet(top, FLOOR | SLOPE);
                }
            }
        }
        if flags & SERVED != 0 && !passes {
            self.platforms_near(&below, |before, now| {
                let top = now.top;
                let is_over = body.left < now.right && now.left < body.right;
                if is_over
                    && body.bottom <= before.top.max(top)
                    && self.obstacle(&body.moved(0, top - body.bottom)).is_none()
                {
                    meet(top, FLOOR | RIDING);
                }
            });
        }
        landing
    }

    /// Visits where each platform near a box was when the frame began, and where it is.
    fn platforms_near(&self, area: &UnitRect, mut visit: impl FnMut(UnitRect, UnitRect)) {
        let kinds = ([Kind::Platform, Kind::Lift], self.rules.platform_tiles);
        self.level.movers_near(area, kinds, |column, row| {
            let at = |clock| self.level.mover(column, row, clock);
            visit(at(self.clock_before), at(self.hero.clock));
        });
    }

    /// Moves the hero with the platform underfoot.
    pub fn ride(&mut self) {
        let (body, mut carried) = (self.body(), None);
        self.platforms_near(&body.moved(0, 1), |before, now| {
            if before.top == body.bottom && body.left < before.right && before.left < body.right {
                carried.get_or_insert((now.left - before.left, now.top - before.top));
            }
        });
        let ((dx, dy), ground) = (carried.unwrap_or_default(), self.hero.ground);
        self.slide(dx);
        match dy {
            ..0 => self.ascend(dy),
            _ => self.descend(dy, true),
        }
        self.hero.ground = ground;
    }
}
