//! The variables that a mechanic may change, and names for the rest of a state.

use core::mem::offset_of;

use super::description::Description;
use super::keys::{Key, Move};
use super::legend::Kind;
use super::state::{Hero, HeroSettings, STATE_WORDS, State};
use super::{TILE, rules::Controller};
use crate::play::Effect::{self, Lower, Raise, Reverse, Zero};
use crate::play::{Field, FieldKind, Phrase};

/// A unit that users see, and the stored value of one.
type Unit = (&'static str, f64);
const PLACE: Unit = ("tiles", TILE as f64);
/// At 60 frames a second.
const VELOCITY: Unit = ("tiles/s", TILE as f64 / 60.0);
const SPEED: Unit = ("tiles/s", 100.0);
const LENGTH: Unit = ("tiles", 100.0);
const TIMES: Unit = ("times", HeroSettings::WHOLE as f64);
const COUNT: Unit = ("", 1.0);

const fn says(effect: Effect, name: &'static str, says: &'static str) -> Phrase {
    Phrase { effect, name, says }
}

/// A row: name, place, type, unit, useful range by step, usual value, noun and phrases.
macro_rules! field {
    ($name:literal $part:ident.$member:ident: $kind:ident $unit:ident, $low:literal..=$high:literal by $step:literal,
     $usual:literal, $noun:literal $(, $phrase:expr)*) => {
        Field {
            name: $name,
            kind: FieldKind::$kind,
            offset: offset_of!(State, $part.$member),
            setting: offset_of!(State, $part) >= size_of::<Hero>(),
            unit: $unit.0,
            scale: $unit.1,
            range: ($low as f64, $high as f64),
            step: $step as f64,
            usual: $usual as f64,
            noun: $noun,
            phrases: &[$($phrase),*],
        }
    };
}

/// What a game must have for a field to do anything.
#[derive(Clone, Copy)]
enum FieldCondition {
    Nothing,
    Gravity,
    Move(Move),
    Tile(Kind, Kind),
}

/// Every field, as the defaults have it. Those that the default game has come first.
#[rustfmt::skip]
const TABLE: [(FieldCondition, Field); 24] = [
    (FieldCondition::Nothing, field!("x" hero.x: I32 PLACE, 0..=20 by 1, 10, "your distance from the left edge",
        says(Raise, "Teleport", "You teleport to the right"),
        says(Lower, "Teleport", "You teleport to the left"))),
    (FieldCondition::Nothing, field!("y" hero.y: I32 PLACE, 0..=15 by 1, 8, "your distance from the top",
        says(Raise, "Blink", "You teleport downwards"),
        says(Lower, "Blink", "You teleport upwards"))),
    (FieldCondition::Nothing, field!("vx" hero.vx: I32 VELOCITY, -40..=40 by 10, 10, "your sideways speed",
        says(Raise, "Shove", "You are thrown to the right"),
        says(Lower, "Shove", "You are thrown to the left"))),
    (FieldCondition::Nothing, field!("vy" hero.vy: I32 VELOCITY, -40..=40 by 5, 10, "your downward speed",
        says(Raise, "Slam", "You are thrown downwards"),
        says(Lower, "Air boost", "You are thrown upwards"),
        says(Reverse, "Rebound", "A fall turns into a climb"))),
    (FieldCondition::Nothing, field!("run.speed" settings.run_speed: I16 SPEED, 0..=27 by 2, 9, "your running speed",
        says(Raise, "Haste", "You run faster"),
        says(Lower, "Tiptoe", "You run slower"),
        says(Reverse, "Mirror", "The directions change places"),
        says(Zero, "Rooted", "You cannot run"))),
    (FieldCondition::Nothing, field!("grip" settings.grip: I16 TIMES, 0..=3 by 0.25, 1, "your grip on the ground",
        says(Zero, "Skates", "You keep the speed that you have"))),
    (FieldCondition::Nothing, field!("width" settings.width: I16 TIMES, 0.25..=3 by 0.25, 1, "your width",
        says(Raise, "Stretch", "You grow wider"),
        says(Lower, "Slim", "You grow thinner"))),
    (FieldCondition::Nothing, field!("height" settings.height: I16 TIMES, 0.25..=3 by 0.25, 1, "your height",
        says(Raise, "Stilts", "You grow taller"),
        says(Lower, "Duck", "You grow shorter"))),
    (FieldCondition::Gravity, field!("gravity" settings.gravity: I16 TIMES, -1..=3 by 0.25, 1, "gravity",
        says(Raise, "Heavy", "You fall faster"),
        says(Lower, "Low gravity", "You float as if on the moon"),
        says(Reverse, "Updraught", "Once off the ground, you fall upwards"),
        says(Zero, "Weightless", "You keep drifting the way that you were going"))),
    (FieldCondition::Gravity, field!("air_control" settings.air_control: I16 TIMES, 0..=3 by 0.25, 1, "your steering in the air",
        says(Zero, "Ballistic", "You cannot steer in the air"))),
    (FieldCondition::Gravity, field!("jump.fall_speed" settings.fall_speed: I16 SPEED, 0..=90 by 5, 30, "your top falling speed",
        says(Lower, "Parachute", "You sink gently"),
        says(Zero, "Air walk", "You do not fall"))),
    (FieldCondition::Move(Move::Jump), field!("jump.height" settings.jump_height: I16 LENGTH, 0..=12.9 by 1, 4.3, "your jump height",
        says(Raise, "High jump", "You jump higher"),
        says(Lower, "Short hop", "You jump lower"),
        says(Zero, "Grounded", "You cannot jump"))),
    (FieldCondition::Move(Move::Jump), field!("air_jump.count" settings.air_jumps: I16 COUNT, 0..=3 by 1, 0, "your number of air jumps",
        says(Raise, "Air jump", "You can jump again in mid-air"))),
    (FieldCondition::Move(Move::Climb), field!("climb.speed" settings.climb_speed: I16 SPEED, 0..=15 by 1, 5, "your climbing speed")),
    (FieldCondition::Tile(Kind::Spring, Kind::Spring), field!("spring.height" settings.spring_height: I16 LENGTH, 0..=21 by 1, 7, "the throw of springs",
        says(Raise, "Big bounce", "Springs throw you higher"))),
    (FieldCondition::Tile(Kind::ConveyorLeft, Kind::ConveyorRight), field!("conveyor.speed" settings.conveyor_speed: I16 SPEED, 0..=12 by 1, 4, "the speed of conveyors")),
    (FieldCondition::Move(Move::Sprint), field!("sprint.speed" settings.sprint_speed: I16 SPEED, 0..=1 by 1, 0, "your sprinting speed",
        says(Raise, "Turbo", "You sprint faster"))),
    (FieldCondition::Move(Move::AirJump), field!("air_jump.height" settings.air_jump_height: I16 LENGTH, 0..=1 by 1, 0, "the height of your air jump")),
    (FieldCondition::Move(Move::WallSlide), field!("wall_slide.speed" settings.wall_slide_speed: I16 SPEED, 0..=1 by 1, 0, "your speed down a wall",
        says(Zero, "Cling", "You stick to walls"))),
    (FieldCondition::Move(Move::WallJump), field!("wall_jump.height" settings.wall_jump_height: I16 LENGTH, 0..=1 by 1, 0, "the height of your wall jump")),
    (FieldCondition::Move(Move::WallJump), field!("wall_jump.push" settings.wall_jump_push: I16 SPEED, 0..=1 by 1, 0, "your push off a wall")),
    (FieldCondition::Move(Move::Dash), field!("dash.distance" settings.dash_distance: I16 LENGTH, 0..=1 by 1, 0, "the length of your dash",
        says(Raise, "Long dash", "You dash further"))),
    (FieldCondition::Move(Move::Dash), field!("dash.count" settings.dashes: I16 COUNT, 0..=3 by 1, 1, "your number of dashes",
        says(Raise, "Extra dash", "You can dash again before you land"))),
    (FieldCondition::Move(Move::Glide), field!("glide.speed" settings.glide_speed: I16 SPEED, 0..=1 by 1, 0, "your sinking in a glide",
        says(Zero, "Hover", "You glide without sinking"))),
];

pub(super) const DEFAULT_FIELDS: [Field; 16] = {
    let (mut fields, mut index) = ([TABLE[0].1; 16], 0);
    while index < fields.len() {
        fields[index] = TABLE[index].1;
        index += 1;
    }
    fields
};

/// The fields of a game, with ranges around its own numbers.
pub(super) fn fields(
    game: &Description,
    rules: &Controller,
) -> impl Iterator<Item = Field> + Clone {
    let mut start = [0; STATE_WORDS];
    State::of_mut(&mut start).settings = rules.settings;
    let has = |(needs, _): &&(FieldCondition, Field)| match *needs {
        FieldCondition::Nothing => true,
        FieldCondition::Gravity => game.has_gravity(),
        FieldCondition::Move(Move::Climb) => game.has(Move::Climb) && game.legend.has(Kind::Ladder),
        FieldCondition::Move(wanted) => game.has(wanted),
        FieldCondition::Tile(one, other) => game.legend.has(one) || game.legend.has(other),
    };
    TABLE.iter().filter(has).map(move |&(_, mut field)| {
        if field.setting {
            field.usual = field.get(&start) / field.scale;
        } else if field.unit == VELOCITY.0 {
            field.scale = f64::from(TILE) / game.get(Key::FrameRate);
        }
        if field.scale == SPEED.1 {
            let most = (3.0 * field.get(&start)).clamp(100.0, i16::MAX.into()) / field.scale;
            let mut steps = [20.0, 10.0, 5.0, 2.0, 1.0, 0.5].into_iter();
            field.step = steps.find(|step| 12.0 * step <= most).unwrap_or(0.25);
            field.range = (0.0, most);
        } else if field.unit == COUNT.0 {
            field.range.1 = field.range.1.max(field.usual + 2.0);
        }
        field
    })
}

/// Makes a row for each member of [`Hero`] that is no field.
macro_rules! variables {
    ($($member:ident: $kind:ident,)*) => {
        &[$((stringify!($member), FieldKind::$kind, offset_of!(Hero, $member))),*]
    };
}

const VARIABLES: &[(&str, FieldKind, usize)] = variables! {
    taken: I32, unlocked: I16, clock: I16, ground: U8, jump: U8, sustain: U8, coyote: U8,
    buffer: U8, air_jumps: U8, wall_lock: U8, climbing: Bool, dashes: U8, dash_time: U8,
    dash_cooldown: U8, aim: U8, last: U8, delayed: I16,
};

/// The variable that holds a byte that none of the game's fields holds.
pub(super) fn variable_at(offset: usize) -> Option<Field> {
    let coins = (0..4).map(|word| ("coins", FieldKind::I32, offset_of!(State, coins) + 4 * word));
    let others = VARIABLES
        .iter()
        .copied()
        .chain(coins)
        .map(|(name, kind, offset)| Field {
            name,
            kind,
            offset,
            // To a search, the coins never change.
            setting: offset >= size_of::<Hero>(),
            unit: "",
            scale: 1.0,
            range: (0.0, 1.0),
            step: 1.0,
            usual: 0.0,
            noun: name,
            phrases: &[],
        });
    let mut all = TABLE.iter().map(|row| row.1).chain(others);
    all.find(|field| (field.offset..field.offset + field.kind.bytes()).contains(&offset))
}
