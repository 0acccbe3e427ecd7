//! The moves: from buttons to a velocity.
//!
//! While up or down acts, sideways buttons do not. So searches need not try them together.

use super::frame::Frame;
use super::keys::Move;
use super::level::{FLOOR, ICY, LADDER, LEFTWARD, RIGHTWARD, SLOPE, SOLID, tile};
use super::state::{DASH, DOWN, HELD, HeroSettings, JUMP, LEFT, RELEASED, RIGHT, RUN, UP};
use super::{MAX_SPEED, TILE, share};

/// The way that buttons point, as -1, 0 or 1 on each axis.
#[inline(always)]
pub(super) fn direction(buttons: u8) -> (i32, i32) {
    let axis = |less: u8, more: u8| i32::from(buttons & more != 0) - i32::from(buttons & less != 0);
    (axis(LEFT, RIGHT), axis(UP, DOWN))
}

/// A direction as [`Hero::aim`](super::state::Hero::aim) holds it: the right is 0.
#[inline(always)]
fn aim(x: i32, y: i32) -> u8 {
    let button = |sign: i32, less: u8, more: u8| [less, 0, more][(sign + 1) as usize];
    (button(x, LEFT, RIGHT) | button(y, UP, DOWN)) ^ RIGHT
}

#[inline(always)]
fn limited(speed: i32) -> i32 {
    speed.clamp(-MAX_SPEED, MAX_SPEED)
}

impl Frame<'_> {
    /// Acts on the buttons, and says how far the hero tries to move.
    #[inline(always)]
    pub fn control(&mut self, held: u8) -> (i32, i32) {
        let (x, y) = direction(held);
        let pressed = held & !self.hero.last;
        self.hero.last = held & (JUMP | DASH);
        if pressed & JUMP != 0 {
            self.hero.buffer = self.rules.buffer as u8 + 1;
        }
        let is_supported =
            self.hero.ground | self.hero.climbing != 0 || self.rules.has_gravity == 0;
        if is_supported && self.hero.dash_time == 0 {
            (self.hero.dashes, self.hero.air_jumps) = (0, 0);
        }
        if self.can(Move::Dash) && self.hero.dash_time == 0 {
            self.ready_dash(pressed, x, y);
        }
        let motion = if self.hero.dash_time != 0 {
            self.dash()
        } else if self.rules.has_gravity == 0 {
            self.walk(held, x, y)
        } else {
            self.run_and_jump(held, pressed, x, y)
        };
        self.hero.buffer = self.hero.buffer.saturating_sub(1);
        self.hero.coyote = self.hero.coyote.saturating_sub(1);
        (limited(motion.0), limited(motion.1))
    }

    /// Turns the hero, and begins a dash if one is asked for and allowed.
    #[inline(always)]
    fn ready_dash(&mut self, pressed: u8, x: i32, y: i32) {
        let (hero, dash) = (&mut *self.hero, &self.rules.dash);
        let y = if dash.aims != 0 { y } else { 0 };
        let begins = pressed & DASH != 0
            && hero.dash_cooldown == 0
            && i16::from(hero.dashes) < self.settings.dashes;
        hero.dash_cooldown = hero.dash_cooldown.saturating_sub(1);
        // From the side, the hero only faces left or right.
        let y = if begins || self.rules.has_gravity == 0 {
            y
        } else {
            0
        };
        if x | y != 0 {
            hero.aim = aim(x, y);
        }
        if begins {
            hero.dashes = hero.dashes.saturating_add(1);
            hero.dash_time = (dash.pause + dash.frames) as u8;
            (hero.jump, hero.sustain, hero.wall_lock, hero.climbing) = (0, 0, 0, 0);
        }
    }

    /// A frame of a dash. Meanwhile the velocity is the one that the dash will leave.
    fn dash(&mut self) -> (i32, i32) {
        let (hero, dash) = (&mut *self.hero, &self.rules.dash);
        let (x, y) = direction(hero.aim ^ RIGHT);
        let along = |speed| {
            if x != 0 && y != 0 {
                share(speed, dash.diagonal)
            } else {
                speed
            }
        };
        let speed = match dash.frames - i32::from(hero.dash_time) {
            ..0 => 0,
            done => share(
                self.settings.dash_distance.into(),
                dash.first - done * dash.fade,
            ),
        };
        let end = along(dash.end_speed);
        (hero.vx, hero.vy) = (
            x * end,
            y * if y < 0 {
                share(end, dash.end_rise)
            } else {
                end
            },
        );
        hero.dash_time -= 1;
        if hero.dash_time == 0 {
            self.end_dash();
        }
        (x * along(speed), y * along(speed))
    }

    pub fn end_dash(&mut self) {
        self.hero.dash_cooldown = self.rules.dash.cooldown as u8;
        if self.rules.has_gravity != 0 {
            self.hero.aim = aim(if self.hero.aim & LEFT != 0 { -1 } else { 1 }, 0);
        }
    }

    /// The top speed that the buttons ask for, and whether it is a sprint.
    #[inline(always)]
    fn top_speed(&self, held: u8) -> (i32, bool) {
        let sprints = held & RUN != 0 && self.can(Move::Sprint);
        let speed = if sprints {
            self.settings.sprint_speed
        } else {
            self.settings.run_speed
        };
        (limited(self.rules.speed(speed)), sprints)
    }

    /// One frame's change of `speed` toward `wanted`.
    #[inline(always)]
    fn steer(&self, speed: i32, wanted: i32, sprints: bool, is_grounded: bool) -> i32 {
        let grip = &self.rules.grip[usize::from(is_grounded)];
        let (push, drag) = match wanted {
            0 => (grip.braking, grip.brake_drag),
            _ if speed != 0 && (speed < 0) != (wanted < 0) => (grip.turning, grip.drag),
            _ if speed.abs() > wanted.abs() => (grip.overspeed_braking, grip.drag),
            _ if sprints => (grip.sprint_acceleration, grip.drag),
            _ => (grip.acceleration, grip.drag),
        };
        let gap = (wanted - speed).abs();
        let mut change = push + share(gap, drag);
        if self.stands_on(ICY) {
            change = share(change, self.rules.ice_grip);
        }
        // Drag alone would never quite arrive.
        change += i32::from(drag != 0);
        let setting = if is_grounded {
            self.settings.grip
        } else {
            self.settings.air_control
        };
        let change = HeroSettings::times(change, setting).max(0).min(gap);
        match if wanted < speed {
            speed - change
        } else {
            speed + change
        } {
            speed if wanted == 0 && speed.abs() < self.rules.stop_speed => 0,
            speed => speed,
        }
    }

    /// How far a conveyor carries the hero.
    #[inline(always)]
    fn carried(&self) -> i32 {
        match i32::from(self.stands_on(RIGHTWARD)) - i32::from(self.stands_on(LEFTWARD)) {
            0 => 0,
            way => way * self.rules.speed(self.settings.conveyor_speed),
        }
    }

    /// A frame seen from above.
    fn walk(&mut self, held: u8, x: i32, y: i32) -> (i32, i32) {
        let (top, sprints) = self.top_speed(held);
        let top = if x != 0 && y != 0 {
            share(top, self.rules.diagonal)
        } else {
            top
        };
        self.hero.vx = self.steer(self.hero.vx, x * top, sprints, true);
        self.hero.vy = self.steer(self.hero.vy, y * top, sprints, true);
        (self.hero.vx + self.carried(), self.hero.vy)
    }

    /// A frame seen from the side.
    #[inline(always)]
    fn run_and_jump(&mut self, held: u8, pressed: u8, mut x: i32, y: i32) -> (i32, i32) {
        let wants_jump = self.hero.buffer != 0 || (held & JUMP != 0 && self.rules.repeats != 0);
        let has_footing = self.hero.ground | self.hero.coyote | self.hero.climbing != 0;
        let mut jumps = wants_jump && has_footing && self.can(Move::Jump);
        if y > 0 && self.drops(wants_jump) {
            (self.hero.y, self.hero.ground, self.hero.buffer) = (self.hero.y + 1, 0, 0);
            (x, jumps) = (0, false);
        } else if (y != 0 || self.hero.climbing != 0)
            && !jumps
            && let Some(motion) = self.climb(x, y)
        {
            return motion;
        }

        let is_grounded = self.hero.ground != 0;
        if self.hero.wall_lock == 0 {
            let (top, sprints) = self.top_speed(held);
            let top = if is_grounded {
                top
            } else {
                limited(share(top, self.rules.air_speed))
            };
            self.hero.vx = self.steer(self.hero.vx, x * top, sprints, is_grounded);
        } else {
            self.hero.wall_lock -= 1;
        }
        if jumps {
            self.jump(x);
        } else if !is_grounded && (self.hero.buffer == 0 || !self.jump_in_air(pressed)) {
            self.fall(held, x);
        }
        (self.hero.vx + self.carried(), self.hero.vy)
    }

    fn drops(&self, wants_jump: bool) -> bool {
        self.can(Move::Drop)
            && self.hero.ground != 0
            && !self.stands_on(SOLID | SLOPE | LADDER)
            && wants_jump == (self.rules.drop_needs_jump != 0)
    }

    /// A frame on a ladder, if the hero is on one or takes hold of one.
    fn climb(&mut self, x: i32, y: i32) -> Option<(i32, i32)> {
        let (body, was_climbing) = (self.body(), core::mem::take(&mut self.hero.climbing) != 0);
        let (middle, is_down) = (body.left.midpoint(body.right), y > 0);
        // Going down, the ladder that the hero stands on counts too.
        let mut rows = tile(body.top)..=tile(body.bottom - i32::from(!is_down));
        let holds = self.can(Move::Climb)
            && self.hero.jump == 0
            && !(y >= 0
                && self.stands_on(SOLID | SLOPE)
                && !self.level.cell(tile(middle), tile(body.bottom)).is(LADDER))
            && !(y == 0 && self.stands_on(FLOOR))
            && rows.any(|row| self.level.cell(tile(middle), row).is(LADDER));
        if was_climbing || holds {
            (self.hero.vx, self.hero.vy) = (0, 0);
        }
        if !holds {
            return None;
        }
        (self.hero.climbing, self.hero.wall_lock, self.hero.coyote) = (1, 0, 0);
        let speed = self.rules.speed(self.settings.climb_speed).abs();
        let to_middle = (tile(middle) * TILE + TILE / 2 - middle).clamp(-speed, speed);
        Some(if y == 0 {
            (x * speed, 0)
        } else {
            (to_middle, y * speed)
        })
    }

    fn take_off(&mut self, speed: i32) {
        let hero = &mut *self.hero;
        (hero.vy, hero.jump, hero.sustain) = (-speed, HELD, self.rules.rise.sustain as u8);
        (hero.buffer, hero.coyote, hero.climbing) = (0, 0, 0);
        if hero.last & JUMP == 0 && self.rules.cuts_buffered == 0 {
            (hero.jump, hero.sustain) = (0, 0);
        }
    }

    fn jump(&mut self, x: i32) {
        let rules = self.rules;
        let pace = self.hero.vx.abs().min(rules.top_speed);
        let bonus = match rules.run_bonus {
            0 => 0,
            bonus => bonus * pace / rules.top_speed,
        };
        self.take_off(
            rules
                .jump
                .speed(i32::from(self.settings.jump_height) + bonus),
        );
        self.hero.vx += x * rules.boost;
    }

    /// Jumps off a wall or off nothing, and says whether the hero could.
    fn jump_in_air(&mut self, pressed: u8) -> bool {
        let (rules, settings) = (self.rules, self.settings);
        let near = |side: &i32| self.can(Move::WallJump) && self.has_wall(*side, rules.wall_reach);
        if let Some(side) = [-1, 1].into_iter().find(near) {
            self.take_off(rules.wall_jump.speed(settings.wall_jump_height.into()));
            self.hero.vx = -side * limited(rules.speed(settings.wall_jump_push));
            self.hero.wall_lock = rules.wall_lock as u8;
        } else if pressed & JUMP != 0
            && self.can(Move::AirJump)
            && i16::from(self.hero.air_jumps) < settings.air_jumps
        {
            self.take_off(rules.air_jump.speed(settings.air_jump_height.into()));
            self.hero.air_jumps = self.hero.air_jumps.saturating_add(1);
        } else {
            return false;
        }
        true
    }

    /// Gravity, and all that changes it.
    #[inline(always)]
    fn fall(&mut self, held: u8, x: i32) {
        let (hero, rules, holds_jump) = (&mut *self.hero, self.rules, held & JUMP != 0);
        if hero.jump == HELD && !holds_jump {
            (hero.jump, hero.sustain) = (RELEASED, 0);
            hero.vy = -share(-hero.vy, rules.cut).min(rules.cut_speed);
        } else if hero.sustain != 0 {
            hero.sustain -= 1;
            return;
        }
        let before = hero.vy;
        let gravity = match before {
            _ if before.abs() < rules.rise.apex_speed && (holds_jump || rules.apex_held == 0) => {
                rules.rise.apex_gravity
            }
            0.. => rules.fall_gravity,
            _ if hero.jump == RELEASED => rules.release_gravity,
            _ => rules.rise.gravity,
        };
        let mut speed = before + HeroSettings::times(gravity, self.settings.gravity);
        if before >= 0 || hero.jump == RELEASED {
            speed -= share(before, rules.fall_drag);
        }
        if speed >= 0 {
            hero.jump = 0;
            speed = speed.min(rules.speed(self.settings.fall_speed));
            if holds_jump && self.can(Move::Glide) {
                speed = speed.min(rules.speed(self.settings.glide_speed));
            }
            if x != 0 && self.can(Move::WallSlide) && self.has_wall(x, 1) {
                let slide = rules.speed(self.settings.wall_slide_speed);
                speed = speed.min(slide.max(before - rules.slide_braking));
            }
        }
        self.hero.vy = limited(speed);
    }
}
