//! A description in the units of the step: whole numbers, for one frame.

use bytemuck::{Pod, Zeroable};

use super::arc::{Launch, Rise};
use super::description::Description;
use super::keys::{Key, Move};
use super::state::{DASH, DOWN, HeroSettings, JUMP, LEFT, RIGHT, RUN, UP};
use super::{MAX_BODY, MAX_SPEED, ONE, TILE};
use crate::fail;
use crate::ground::Result;

/// How speed changes, on the ground or in the air. Drags are shares of [`ONE`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Grip {
    pub acceleration: i32,
    pub sprint_acceleration: i32,
    pub braking: i32,
    pub turning: i32,
    pub overspeed_braking: i32,
    pub drag: i32,
    pub brake_drag: i32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Dash {
    /// Its first frame's move, and how much less each later one's is, out of [`ONE`] units for each
    /// hundredth of a tile of its distance.
    pub first: i32,
    pub fade: i32,
    pub frames: i32,
    pub pause: i32,
    pub cooldown: i32,
    pub end_speed: i32,
    pub end_rise: i32,
    pub diagonal: i32,
    pub aims: i32,
}

/// Lengths are units, times are frames, shares are out of [`ONE`], and flags are 0 or 1.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Controller {
    /// What a mechanic may change, as it starts.
    pub(super) settings: HeroSettings,
    /// The moves that the hero starts with, and those that a pickup adds.
    pub(super) moves: u16,
    pub(super) locked: u16,
    /// The buttons that act, besides those for ladders and for aiming a dash.
    pub(super) buttons: i32,
    pub(super) has_gravity: i32,
    pub(super) tile_px: i32,
    pub size: [i32; 2],
    /// The units a frame, out of [`ONE`], in a hundredth of a tile a second.
    pub(super) per_speed: i32,
    pub(super) input_delay: i32,
    pub(super) jump_delay: i32,
    pub(super) cycle: i32,
    /// In the air, then on the ground.
    pub(super) grip: [Grip; 2],
    /// The top speed in the air, as a share of that on the ground.
    pub(super) air_speed: i32,
    pub(super) stop_speed: i32,
    pub(super) diagonal: i32,
    pub(super) ice_grip: i32,
    pub(super) rise: Rise,
    pub(super) release_gravity: i32,
    pub(super) fall_gravity: i32,
    pub(super) fall_drag: i32,
    pub(super) apex_held: i32,
    pub(super) cut: i32,
    pub(super) cut_speed: i32,
    pub(super) cuts_buffered: i32,
    pub(super) coyote: i32,
    pub(super) buffer: i32,
    /// In hundredths of a tile, at `top_speed`.
    pub(super) run_bonus: i32,
    pub(super) top_speed: i32,
    pub(super) boost: i32,
    pub(super) repeats: i32,
    pub(super) jump: Launch,
    pub(super) air_jump: Launch,
    pub(super) wall_jump: Launch,
    pub(super) spring: Launch,
    pub(super) slide_braking: i32,
    pub(super) wall_lock: i32,
    pub(super) wall_reach: i32,
    pub(super) dash: Dash,
    pub(super) drop_needs_jump: i32,
    pub(super) platform_tiles: i32,
    pub(super) patrol_tiles: i32,
    pub(super) inset: i32,
}

fn whole(value: f64) -> i32 {
    libm::round(value) as i32
}

fn buttons(game: &Description) -> u8 {
    let uses = [
        (LEFT | RIGHT, true),
        (UP | DOWN, !game.has_gravity()),
        (DOWN, game.has(Move::Drop)),
        (JUMP, game.uses_jump() || game.has(Move::Drop)),
        (DASH, game.has(Move::Dash)),
        (RUN, game.has(Move::Sprint)),
    ];
    (uses.iter().filter(|(_, is_used)| *is_used)).fold(0, |all, (buttons, _)| all | buttons)
}

/// Converts the values of a description.
#[derive(Clone, Copy)]
struct Units<'a>(&'a Description);

impl Units<'_> {
    fn rate(self) -> f64 {
        self.0.get(Key::FrameRate)
    }

    fn count(self, key: Key) -> i32 {
        self.0.value(key) as i32
    }

    fn frames(self, key: Key) -> i32 {
        whole(self.0.value(key) * self.rate())
    }

    fn share(self, key: Key) -> i32 {
        whole(self.0.value(key) * f64::from(ONE))
    }

    fn hundredths(self, key: Key) -> i16 {
        whole(self.0.value(key) * 100.0).min(i16::MAX.into()) as i16
    }

    fn pixels(self, pixels: f64) -> i32 {
        whole(pixels * f64::from(TILE) / self.0.get(Key::TilePx))
    }

    fn speed(self, key: Key) -> i32 {
        whole(self.0.value(key) * f64::from(TILE) / self.rate()).min(MAX_SPEED)
    }

    fn acceleration(self, key: Key, times: f64) -> i32 {
        let units = self.0.value(key) * times * f64::from(TILE) / (self.rate() * self.rate());
        whole(units).min(2 * MAX_SPEED)
    }

    fn drag(self, key: Key) -> i32 {
        whole(-libm::expm1(-self.0.value(key) / self.rate()) * f64::from(ONE))
    }

    fn grip(self, [acceleration, braking, turning, overspeed, drag, brake_drag]: [Key; 6]) -> Grip {
        let sprint = self.0.get(Key::SprintAcceleration);
        Grip {
            acceleration: self.acceleration(acceleration, 1.0),
            sprint_acceleration: self.acceleration(acceleration, sprint),
            braking: self.acceleration(braking, 1.0),
            turning: self.acceleration(turning, 1.0),
            overspeed_braking: self.acceleration(overspeed, 1.0),
            drag: self.drag(drag),
            brake_drag: self.drag(brake_drag),
        }
    }

    fn dash(self) -> Dash {
        let frames = self.frames(Key::DashTime).max(1);
        let last = if frames == 1 {
            1.0
        } else {
            self.0.get(Key::DashFade)
        };
        let mean = f64::from(TILE) * f64::from(ONE) / 100.0 / f64::from(frames);
        let first = 2.0 * mean / (1.0 + last);
        Dash {
            first: whole(first),
            fade: whole(first * (1.0 - last) / f64::from((frames - 1).max(1))),
            frames,
            pause: self.frames(Key::DashPause),
            cooldown: self.frames(Key::DashCooldown),
            end_speed: self.speed(Key::DashEndSpeed),
            end_rise: self.share(Key::DashEndRise),
            diagonal: self.share(Key::DashDiagonal),
            aims: self.count(Key::DashDirections),
        }
    }

    fn settings(self) -> HeroSettings {
        let air_jumps = self.count(Key::AirJumpCount) * i32::from(self.0.has(Move::AirJump));
        HeroSettings {
            run_speed: self.hundredths(Key::RunSpeed),
            sprint_speed: self.hundredths(Key::SprintSpeed),
            jump_height: self.hundredths(Key::JumpHeight),
            fall_speed: self.hundredths(Key::JumpFallSpeed),
            air_jumps: air_jumps as i16,
            air_jump_height: self.hundredths(Key::AirJumpHeight),
            wall_slide_speed: self.hundredths(Key::WallSlideSpeed),
            wall_jump_height: self.hundredths(Key::WallJumpHeight),
            wall_jump_push: self.hundredths(Key::WallJumpPush),
            dash_distance: self.hundredths(Key::DashDistance),
            dashes: self.count(Key::DashCount) as i16,
            glide_speed: self.hundredths(Key::GlideSpeed),
            climb_speed: self.hundredths(Key::ClimbSpeed),
            spring_height: self.hundredths(Key::SpringHeight),
            conveyor_speed: self.hundredths(Key::ConveyorSpeed),
            grip: HeroSettings::WHOLE,
            air_control: HeroSettings::WHOLE,
            gravity: HeroSettings::WHOLE,
            width: HeroSettings::WHOLE,
            height: HeroSettings::WHOLE,
        }
    }
}

impl Controller {
    /// Refuses a description whose numbers cannot all hold.
    pub fn of(game: &Description) -> Result<Self> {
        use Key::*;
        let units = Units(game);
        let rise = if game.has_gravity() {
            Rise::of(game)?
        } else {
            Rise::zeroed()
        };
        let launch = |rise: Rise, key| match game.has_gravity() {
            true => rise.launch(game, key),
            false => Launch::zeroed(),
        };
        // A spring throws a hero who holds nothing.
        let thrown = Rise {
            sustain: 0,
            apex_speed: if game.is(JumpApexHeld) {
                0
            } else {
                rise.apex_speed
            },
            ..rise
        };
        let gravity = |key| whole(f64::from(rise.gravity) * game.get(key)).min(MAX_SPEED);
        let set = |wanted: &dyn Fn(Move) -> bool| {
            let moves = Move::ALL.into_iter().filter(|each| wanted(*each));
            moves.fold(0, |set, each| set | each.bit())
        };
        let locked = set(&|each| game.has(each) && game.is(each.locked_key()));
        let top_speed = if game.has(Move::Sprint) {
            SprintSpeed
        } else {
            RunSpeed
        };
        let rules = Self {
            settings: units.settings(),
            // A hero with no air jump has a count of 0, which a mechanic can raise.
            moves: set(&|each| game.has(each) || each == Move::AirJump) & !locked,
            locked,
            buttons: buttons(game).into(),
            has_gravity: game.has_gravity().into(),
            tile_px: units.count(TilePx),
            size: game.body_px().map(|side| units.pixels(side)),
            per_speed: whole(f64::from(TILE) * f64::from(ONE) / 100.0 / units.rate()),
            input_delay: units.count(InputDelay),
            jump_delay: units.count(InputDelay) + units.count(JumpDelay),
            cycle: 2 * whole(game.get(Cycle) * units.rate() / 2.0),
            grip: [
                [
                    AirAcceleration,
                    AirBraking,
                    AirTurning,
                    AirOverspeed,
                    AirDrag,
                    AirBrakeDrag,
                ],
                [
                    RunAcceleration,
                    RunBraking,
                    RunTurning,
                    RunOverspeed,
                    RunDrag,
                    RunBrakeDrag,
                ],
            ]
            .map(|keys| units.grip(keys)),
            air_speed: whole(game.value(AirSpeed) / game.get(RunSpeed) * f64::from(ONE)),
            stop_speed: units.speed(RunStopSpeed),
            diagonal: units.share(RunDiagonal),
            ice_grip: units.share(IceGrip),
            rise,
            release_gravity: gravity(JumpReleaseGravity),
            fall_gravity: gravity(JumpFallGravity),
            fall_drag: units.drag(JumpFallDrag),
            apex_held: units.count(JumpApexHeld),
            cuts_buffered: units.count(JumpCutBuffered),
            cut: units.share(JumpCut),
            cut_speed: units.speed(JumpCutSpeed),
            coyote: units.frames(JumpCoyoteTime),
            buffer: units.frames(JumpBufferTime),
            run_bonus: units.hundredths(JumpRunBonus).into(),
            top_speed: units.speed(top_speed).max(1),
            boost: units.speed(JumpBoost),
            repeats: units.count(JumpRepeat),
            jump: launch(rise, JumpHeight),
            air_jump: launch(rise, AirJumpHeight),
            wall_jump: launch(rise, WallJumpHeight),
            spring: launch(thrown, SpringHeight),
            slide_braking: units.acceleration(WallSlideBraking, 1.0),
            wall_lock: units.frames(WallJumpLockTime),
            wall_reach: units.pixels(game.get(WallJumpReach)).clamp(1, TILE),
            dash: units.dash(),
            drop_needs_jump: units.count(DropButtons),
            platform_tiles: units.count(PlatformDistance),
            patrol_tiles: units.count(PatrolDistance),
            inset: units.share(HazardInset),
        };
        rules.check(game)?;
        Ok(rules)
    }

    fn check(&self, game: &Description) -> Result<()> {
        let (rate, tile_px) = (game.get(Key::FrameRate), self.tile_px);
        let most = f64::from(MAX_SPEED / TILE);
        if (self.size.iter()).any(|side| !(TILE / 16..=MAX_BODY).contains(side)) {
            let [width, height] = game.body_px();
            fail!(
                BadValue,
                "`body` is {width} by {height} pixels; with tiles of {tile_px}, each side is from {} to {}",
                f64::from(tile_px) / 16.0,
                tile_px * (MAX_BODY / TILE)
            );
        } else if self.grip[1].acceleration == 0 && self.grip[1].drag == 0 {
            fail!(
                BadValue,
                "`run.acceleration` is too small to move the hero; raise it, or set run.drag"
            );
        }
        let sprint = game.has(Move::Sprint).then_some(Key::SprintSpeed);
        if let Some(key) =
            ([Key::RunSpeed].into_iter().chain(sprint)).find(|k| game.value(*k) > most * rate)
        {
            fail!(
                BadValue,
                "`{}` is over {most} tiles a frame; it is in tiles a second, so make it at most {}",
                key.name(),
                most * rate
            );
        }
        let first = i64::from(self.dash.first) * i64::from(self.settings.dash_distance);
        if game.has(Move::Dash) && first > i64::from(MAX_SPEED) * i64::from(ONE) {
            fail!(
                BadValue,
                "`dash.distance` of {} tiles in {} s is over {most} tiles a frame; lower it, or raise dash.time",
                game.get(Key::DashDistance),
                game.get(Key::DashTime)
            );
        }
        Ok(())
    }

    /// A setting's speed in units a frame.
    #[inline(always)]
    pub(super) fn speed(&self, hundredths: i16) -> i32 {
        super::share(hundredths.into(), self.per_speed)
    }
}
