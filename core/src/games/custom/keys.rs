//! The parameters that describe a game, in a designer's units.

use super::legend::{Kind, TILE_PARAMS};
use crate::ground::Param;
use crate::ground::ParamKind::{self, Choice, Int, Real, Text};

const SWITCH: ParamKind = Choice(&["off", "on"]);
const FLAG: ParamKind = Choice(&["false", "true"]);
const EDGE: ParamKind = Choice(&["solid", "open", "deadly", "exit"]);
const SPEED: ParamKind = Real(0.0, 150.0);
const ACCELERATION: ParamKind = Real(0.0, 100_000.0);
const DRAG: ParamKind = Real(0.0, 1000.0);
const HEIGHT: ParamKind = Real(0.1, 30.0);
const GRAVITY: ParamKind = Real(0.1, 20.0);
const SHARE: ParamKind = Real(0.0, 1.0);
/// Short enough for its frames to fit a signed byte at any frame rate.
const MOMENT: ParamKind = Real(0.0, 0.5);
const LOCKED: &str = "Whether the move is locked until its pickup is taken.";

/// Makes [`Key`] and its table from one list.
macro_rules! keys {
    ($($key:ident $name:literal $kind:expr, $default:literal, $help:expr;)*) => {
        /// A row of [`PARAMS`] that comes before those of the tiles.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key { $($key),* }

        impl Key {
            pub const ALL: &[Self] = &[$(Self::$key),*];
        }

        const KEY_PARAMS: &[Param] = &[$(Param::new($name, $kind, $default, $help)),*];
    };
}

keys! {
    TilePx "tile_px" Int(4, 256), "16", "The side of a tile, in pixels.";
    FrameRate "frame_rate" Int(10, 240), "60", "Physics steps in a second.";
    Body "body" Text, "", "The hitbox, as WIDTH,HEIGHT in pixels. Unless set: 3/4 by 7/8 of a tile.";
    View "view" Choice(&["side", "top"]), "side", "From the side there is gravity; from the top there is none.";
    InputDelay "input_delay" Int(0, 1), "0", "The frames that pass before a button acts.";
    Margin "margin" Real(0.0, 0.5), "0", "A designed level must also be winnable by a hero weaker by this share, and what it needs must be needed by one so much stronger.";
    Cycle "cycle" Real(0.5, 30.0), "4", "The seconds in which a platform or patrol goes there and back.";

    RunSpeed "run.speed" Real(0.1, 150.0), "9", "The top speed, in tiles a second.";
    RunAcceleration "run.acceleration" ACCELERATION, "", "In tiles a second squared. Unless set: 90, or 0 if there is drag.";
    RunBraking "run.braking" ACCELERATION, "", "With no direction held. Unless set: the acceleration.";
    RunTurning "run.turning" ACCELERATION, "", "With the opposite direction held. Unless set: the greater of acceleration and braking.";
    RunOverspeed "run.overspeed_braking" ACCELERATION, "", "Above the top speed, with its direction held. Unless set: the braking.";
    RunDrag "run.drag" DRAG, "0", "Closes the gap to the wanted speed as a lerp does: to 37% in 1/drag seconds.";
    RunBrakeDrag "run.brake_drag" DRAG, "", "The drag with no direction held. Unless set: the drag.";
    RunStopSpeed "run.stop_speed" SPEED, "0", "With no direction held, a speed under this becomes 0.";
    RunDiagonal "run.diagonal" Real(0.5, 1.0), "0.7071", "From the top: the share of the speed on each axis of a diagonal.";

    AirSpeed "air.speed" SPEED, "", "As run.speed, in the air. Each key of `air` that is unset follows `run`.";
    AirAcceleration "air.acceleration" ACCELERATION, "", "As run.acceleration, in the air. Braking and turning there change in proportion, unless they are set.";
    AirBraking "air.braking" ACCELERATION, "", "As run.braking, in the air.";
    AirTurning "air.turning" ACCELERATION, "", "As run.turning, in the air.";
    AirOverspeed "air.overspeed_braking" ACCELERATION, "", "As run.overspeed_braking, in the air.";
    AirDrag "air.drag" DRAG, "", "As run.drag, in the air.";
    AirBrakeDrag "air.brake_drag" DRAG, "", "As run.brake_drag, in the air.";

    Sprint "sprint" SWITCH, "off", "Holding the button `run` raises the top speed.";
    SprintLocked "sprint.locked" FLAG, "false", LOCKED;
    SprintSpeed "sprint.speed" Real(0.1, 150.0), "", "In tiles a second. Unless set: 1.5 times run.speed.";
    SprintAcceleration "sprint.acceleration" Real(0.1, 10.0), "1", "Multiplies the acceleration.";

    Jump "jump" SWITCH, "on", "The jump. Its numbers set gravity, even if it is off.";
    JumpLocked "jump.locked" FLAG, "false", LOCKED;
    JumpHeight "jump.height" HEIGHT, "4.3", "In tiles, with the button held.";
    JumpTime "jump.time_to_apex" Real(0.02, 3.0), "0.4", "The seconds from take-off to that height.";
    JumpHoldTime "jump.hold_time" Real(0.0, 1.0), "0", "Holding the button keeps the take-off speed for up to so many seconds.";
    JumpCut "jump.cut" SHARE, "0.5", "The share of the rising speed that is kept when the button is let go. 1 keeps all.";
    JumpCutSpeed "jump.cut_speed" SPEED, "", "Letting go also limits the rising speed to this, in tiles a second.";
    JumpCutBuffered "jump.cut_buffered" FLAG, "true", "Whether a buffered jump is cut short if its button was let go before it began.";
    JumpReleaseGravity "jump.release_gravity" GRAVITY, "1", "Multiplies gravity while rising with the button let go.";
    JumpApexGravity "jump.apex_gravity" GRAVITY, "1", "Multiplies gravity near the apex.";
    JumpApexBand "jump.apex_band" Real(0.0, 0.9), "0.2", "Near the apex means slower than this share of the take-off speed.";
    JumpApexHeld "jump.apex_held" FLAG, "false", "Whether apex gravity needs the button held.";
    JumpFallGravity "jump.fall_gravity" GRAVITY, "1", "Multiplies gravity while falling.";
    JumpFallSpeed "jump.fall_speed" Real(0.1, 300.0), "30", "The top falling speed, in tiles a second.";
    JumpFallDrag "jump.fall_drag" DRAG, "0", "Vertical drag, while falling or with the button let go.";
    JumpCoyoteTime "jump.coyote_time" MOMENT, "0", "A jump still works for so many seconds after leaving a ledge.";
    JumpBufferTime "jump.buffer_time" MOMENT, "0", "A press is remembered for so many seconds.";
    JumpRunBonus "jump.run_bonus" Real(0.0, 10.0), "0", "The tiles of height that top speed adds.";
    JumpBoost "jump.boost" SPEED, "0", "The speed that a jump adds in the direction held, in tiles a second.";
    JumpRepeat "jump.repeat" FLAG, "false", "Whether holding the button jumps again on landing.";
    JumpDelay "jump.delay" Int(0, 1), "0", "The frames by which the jump button acts later than the others.";

    AirJump "air_jump" SWITCH, "off", "Jumping again in the air.";
    AirJumpLocked "air_jump.locked" FLAG, "false", LOCKED;
    AirJumpCount "air_jump.count" Int(1, 9), "1", "How many, before landing. 1 is a double jump.";
    AirJumpHeight "air_jump.height" HEIGHT, "", "In tiles. Unless set: jump.height.";

    WallSlide "wall_slide" SWITCH, "off", "Pushing against a wall slows a fall.";
    WallSlideLocked "wall_slide.locked" FLAG, "false", LOCKED;
    WallSlideSpeed "wall_slide.speed" SPEED, "3", "In tiles a second.";
    WallSlideBraking "wall_slide.braking" ACCELERATION, "", "How quickly a faster fall slows to that, in tiles a second squared. Unless set: at once.";

    WallJump "wall_jump" SWITCH, "off", "Jumping off a wall.";
    WallJumpLocked "wall_jump.locked" FLAG, "false", LOCKED;
    WallJumpHeight "wall_jump.height" HEIGHT, "", "In tiles. Unless set: jump.height.";
    WallJumpPush "wall_jump.push" SPEED, "", "The speed away from the wall, in tiles a second. Unless set: run.speed.";
    WallJumpLockTime "wall_jump.lock_time" MOMENT, "0.15", "The seconds for which the player cannot steer after it.";
    WallJumpReach "wall_jump.reach" Real(0.0, 256.0), "1", "How far off the wall may be, in pixels.";

    Dash "dash" SWITCH, "off", "A burst of speed, with no gravity.";
    DashLocked "dash.locked" FLAG, "false", LOCKED;
    DashDistance "dash.distance" Real(0.1, 30.0), "4", "In tiles.";
    DashTime "dash.time" Real(0.005, 0.5), "0.2", "The seconds that it takes.";
    DashDirections "dash.directions" Choice(&["2", "8"]), "", "Unless set: 2 from the side, and 8 from the top.";
    DashCount "dash.count" Int(1, 9), "1", "How many, before landing.";
    DashCooldown "dash.cooldown" Real(0.0, 1.0), "0", "The seconds from the end of one to the next.";
    DashPause "dash.pause" MOMENT, "0", "The seconds for which the hero hangs still before it.";
    DashFade "dash.fade" SHARE, "1", "Its last speed, as a share of its first.";
    DashEndSpeed "dash.end_speed" SPEED, "", "The speed that it leaves, in tiles a second. Unless set: run.speed.";
    DashEndRise "dash.end_rise" SHARE, "1", "The share of that speed that is left upward.";
    DashDiagonal "dash.diagonal" Real(0.5, 1.0), "0.7071", "The share of its distance on each axis of a diagonal.";

    Glide "glide" SWITCH, "off", "Holding the jump button slows a fall.";
    GlideLocked "glide.locked" FLAG, "false", LOCKED;
    GlideSpeed "glide.speed" SPEED, "2", "In tiles a second.";

    Climb "climb" SWITCH, "on", "Up and down climb a ladder.";
    ClimbLocked "climb.locked" FLAG, "false", LOCKED;
    ClimbSpeed "climb.speed" Real(0.1, 150.0), "5", "In tiles a second.";

    Drop "drop" SWITCH, "off", "Dropping through a one-way or moving platform.";
    DropLocked "drop.locked" FLAG, "false", LOCKED;
    DropButtons "drop.buttons" Choice(&["down", "down_jump"]), "down", "What the player presses for it.";

    IceGrip "ice.grip" Real(0.01, 1.0), "0.15", "Multiplies acceleration, braking and drag on ice.";
    SpringHeight "spring.height" HEIGHT, "7", "How high a spring throws the hero, in tiles.";
    ConveyorSpeed "conveyor.speed" SPEED, "4", "In tiles a second.";
    PlatformDistance "platform.distance" Int(0, 30), "4", "How many tiles a platform or lift travels, if nothing is in its way.";
    PatrolDistance "patrol.distance" Int(0, 30), "4", "How many tiles a patrol walks, if no wall or ledge turns it.";
    HazardInset "hazard.inset" Real(0.0, 0.4), "0.125", "How far the hero may overlap a hazard or patrol and live, in tiles.";

    EdgeTop "edges.top" EDGE, "solid", "What lies above the level.";
    EdgeBottom "edges.bottom" EDGE, "", "What lies below it. Unless set: deadly from the side, and solid from the top.";
    EdgeLeft "edges.left" EDGE, "solid", "What lies to its left.";
    EdgeRight "edges.right" EDGE, "solid", "What lies to its right.";
}

/// Every parameter: a row for each [`Key`], then one for each [`Kind`] of tile.
pub(super) static PARAMS: [Param; KEY_PARAMS.len() + Kind::ALL.len()] = {
    let mut table = [KEY_PARAMS[0]; KEY_PARAMS.len() + Kind::ALL.len()];
    let (keys, tiles) = table.split_at_mut(KEY_PARAMS.len());
    keys.copy_from_slice(KEY_PARAMS);
    tiles.copy_from_slice(TILE_PARAMS);
    table
};

impl Key {
    pub fn param(self) -> &'static Param {
        &PARAMS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.param().name
    }

    /// Whether it is one of the numbers of a move.
    pub fn belongs_to(self, owner: Move) -> bool {
        (self.name().split_once('.')).is_some_and(|(section, _)| section == owner.key().name())
    }
}

/// Something that the hero can do, and that a pickup can unlock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    Sprint,
    Jump,
    AirJump,
    WallSlide,
    WallJump,
    Dash,
    Glide,
    Climb,
    Drop,
}

impl Move {
    pub const ALL: [Self; 9] = [
        Self::Sprint,
        Self::Jump,
        Self::AirJump,
        Self::WallSlide,
        Self::WallJump,
        Self::Dash,
        Self::Glide,
        Self::Climb,
        Self::Drop,
    ];

    /// Its place in a set of moves.
    pub const fn bit(self) -> u16 {
        1 << self as u16
    }

    /// The key that switches it on.
    pub fn key(self) -> Key {
        self.keys().0
    }

    pub fn locked_key(self) -> Key {
        self.keys().1
    }

    fn keys(self) -> (Key, Key) {
        match self {
            Self::Sprint => (Key::Sprint, Key::SprintLocked),
            Self::Jump => (Key::Jump, Key::JumpLocked),
            Self::AirJump => (Key::AirJump, Key::AirJumpLocked),
            Self::WallSlide => (Key::WallSlide, Key::WallSlideLocked),
            Self::WallJump => (Key::WallJump, Key::WallJumpLocked),
            Self::Dash => (Key::Dash, Key::DashLocked),
            Self::Glide => (Key::Glide, Key::GlideLocked),
            Self::Climb => (Key::Climb, Key::ClimbLocked),
            Self::Drop => (Key::Drop, Key::DropLocked),
        }
    }

    pub fn needs_gravity(self) -> bool {
        !matches!(self, Self::Sprint | Self::Dash)
    }
}
