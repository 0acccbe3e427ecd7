//! A game as its designer states it: the parameters, read as numbers.

use core::fmt::{self, Display};

use super::keys::{Key, Move};
use super::legend::Legend;
use crate::fail;
use crate::ground::{ParamKind, Params, Result};
use crate::play::Edge;

#[derive(Clone, Debug)]
pub(crate) struct Description {
    /// By [`Key`]. A choice is the index of its word, and what is unset is NaN.
    values: [f64; Key::ALL.len()],
    /// The hitbox in pixels, if it is set.
    pub body: Option<[f64; 2]>,
    pub legend: Legend,
}

/// Six decimals: few enough to write, and more than the physics can tell apart.
fn rounded(value: f64) -> f64 {
    libm::round(value * 1e6) / 1e6 + 0.0
}

/// The number that a valid value of a key stands for.
fn number(key: Key, text: &str) -> f64 {
    let number = match key.param().kind {
        ParamKind::Choice(words) => words.iter().position(|w| *w == text).map(|i| i as f64),
        ParamKind::Text => None,
        _ => text.parse().ok().map(rounded),
    };
    number.unwrap_or(f64::NAN)
}

fn body(text: &str) -> Result<Option<[f64; 2]>> {
    let side = |text: &str| text.trim().parse().ok().map(rounded);
    match text.split_once(',').map(|(a, b)| (side(a), side(b))) {
        _ if text.is_empty() => Ok(None),
        Some((Some(width), Some(height))) => Ok(Some([width, height])),
        _ => fail!(
            BadValue,
            "`body` cannot be `{text:.48}`; it is a width and a height in pixels, such as 12,14"
        ),
    }
}

impl Description {
    /// Reads the game's keys from `params`, whatever tables those have.
    pub fn read(params: &Params<'_>) -> Result<Self> {
        let mut values = [0.0; Key::ALL.len()];
        for (value, &key) in values.iter_mut().zip(Key::ALL) {
            *value = match params.text(key.name()) {
                "" => number(key, key.param().default),
                text => key.param().check(text).map(|()| number(key, text))?,
            };
        }
        let description = Self {
            values,
            body: body(params.text(Key::Body.name()))?,
            legend: Legend::read(params, values[Key::View as usize] == 0.0)?,
        };
        description.check_moves()?;
        Ok(description)
    }

    /// Refuses what is said of a move that the hero does not have.
    fn check_moves(&self) -> Result<()> {
        for owner in Move::ALL
            .into_iter()
            .filter(|m| m.key().param().default == "off")
        {
            let name = owner.key().name();
            let mut keys = Key::ALL.iter().filter(|key| key.belongs_to(owner));
            match keys.find(|key| !self.is_default(**key)) {
                _ if self.is(owner.key()) && !self.has(owner) => fail!(
                    BadValue,
                    "`{name}` is only for games seen from the side; take it out, or set view to side"
                ),
                Some(key) if !self.has(owner) => fail!(
                    BadValue,
                    "`{}` is set, but the move is off; set {name}=on",
                    key.name()
                ),
                _ => {}
            }
        }
        Ok(())
    }

    /// The value of a key that has a default.
    pub fn get(&self, key: Key) -> f64 {
        self.values[key as usize]
    }

    /// The value of a key, if it has one.
    pub fn stated(&self, key: Key) -> Option<f64> {
        Some(self.get(key)).filter(|value| !value.is_nan())
    }

    /// Whether a key with two words has the second.
    pub fn is(&self, key: Key) -> bool {
        self.get(key) == 1.0
    }

    /// Gives a key the nearest value that it can have, or for NaN its default.
    pub fn set(&mut self, key: Key, value: f64) {
        let whole = libm::round(value) + 0.0;
        self.values[key as usize] = match key.param().kind {
            ParamKind::Real(low, high) if !value.is_nan() => rounded(value).clamp(low, high),
            ParamKind::Int(low, high) if !value.is_nan() => whole.clamp(low as f64, high as f64),
            ParamKind::Choice(words) if !value.is_nan() => {
                whole.clamp(0.0, (words.len() - 1) as f64)
            }
            _ => number(key, key.param().default),
        };
    }

    /// Sets the hitbox, to a hundredth of a pixel.
    pub fn set_body(&mut self, pixels: [f64; 2]) {
        self.body = Some(pixels.map(|side| libm::round(side * 100.0) / 100.0));
    }

    /// Switches a move on or off. One that goes back to being off takes its numbers with it.
    pub fn switch(&mut self, wanted: Move, is_on: bool) {
        self.set(wanted.key(), u8::from(is_on).into());
        if !is_on && self.is_default(wanted.key()) {
            let keys = Key::ALL.iter().filter(|key| key.belongs_to(wanted));
            keys.for_each(|key| self.set(*key, f64::NAN));
        }
    }

    pub fn is_default(&self, key: Key) -> bool {
        self.get(key).to_bits() == number(key, key.param().default).to_bits()
    }

    pub fn has_gravity(&self) -> bool {
        !self.is(Key::View)
    }

    /// Whether the game has a move, locked or not.
    pub fn has(&self, wanted: Move) -> bool {
        self.is(wanted.key()) && (self.has_gravity() || !wanted.needs_gravity())
    }

    /// Whether the jump button does anything by itself.
    pub(super) fn uses_jump(&self) -> bool {
        let moves = [Move::Jump, Move::AirJump, Move::WallJump, Move::Glide];
        moves.into_iter().any(|each| self.has(each))
    }

    /// The hitbox in pixels.
    pub fn body_px(&self) -> [f64; 2] {
        (self.body).unwrap_or([0.75, 0.875].map(|share| share * self.get(Key::TilePx)))
    }

    /// Top, bottom, left and right.
    pub(super) fn edges(&self) -> [Edge; 4] {
        [Key::EdgeTop, Key::EdgeBottom, Key::EdgeLeft, Key::EdgeRight].map(|key| {
            match self.stated(key) {
                Some(word) => [Edge::Solid, Edge::Open, Edge::Deadly, Edge::Exit][word as usize],
                None if self.has_gravity() => Edge::Deadly,
                None => Edge::Solid,
            }
        })
    }

    /// The value that a key has in play: its own, or else that of the key that it follows.
    pub fn value(&self, key: Key) -> f64 {
        use Key::*;
        let of = |key| self.value(key);
        // A key of `air` keeps the proportion that the ground's has to what it follows.
        let in_air = |ground, air_parent, ground_parent| match of(ground_parent) {
            parent if parent > 0.0 => of(ground) * of(air_parent) / parent,
            _ => of(ground).max(of(air_parent)),
        };
        self.stated(key).unwrap_or_else(|| match key {
            RunAcceleration if of(RunDrag) > 0.0 => 0.0,
            RunAcceleration => 90.0,
            RunBraking => of(RunAcceleration),
            RunTurning => of(RunAcceleration).max(of(RunBraking)),
            RunOverspeed => of(RunBraking),
            RunBrakeDrag | AirDrag => of(RunDrag),
            AirSpeed | WallJumpPush | DashEndSpeed => of(RunSpeed),
            AirAcceleration => of(RunAcceleration),
            AirBraking => in_air(RunBraking, AirAcceleration, RunAcceleration),
            AirTurning => in_air(RunTurning, AirAcceleration, RunAcceleration),
            AirOverspeed => in_air(RunOverspeed, AirBraking, RunBraking),
            AirBrakeDrag => in_air(RunBrakeDrag, AirDrag, RunDrag),
            SprintSpeed => 1.5 * of(RunSpeed),
            AirJumpHeight | WallJumpHeight => of(JumpHeight),
            DashDirections => of(View),
            _ => f64::INFINITY,
        })
    }

    /// The same game with a hero who runs, jumps and dashes `strength` times as far.
    pub(super) fn with_strength(&self, strength: f64) -> Self {
        use Key::*;
        let mut scaled = self.clone();
        let keys = [
            RunSpeed,
            AirSpeed,
            SprintSpeed,
            JumpHeight,
            JumpRunBonus,
            JumpBoost,
            AirJumpHeight,
            WallJumpHeight,
            WallJumpPush,
            DashDistance,
            DashEndSpeed,
            SpringHeight,
        ];
        (keys.into_iter()).for_each(|key| scaled.values[key as usize] *= strength);
        scaled
    }
}

impl PartialEq for Description {
    fn eq(&self, other: &Self) -> bool {
        let bits = |game: &Self| game.values.map(f64::to_bits);
        (bits(self), self.body, self.legend.entries())
            == (bits(other), other.body, other.legend.entries())
    }
}

/// As settings, without those that are at their defaults.
impl Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &key in Key::ALL {
            let (name, value) = (key.name(), self.get(key));
            match (key.param().kind, self.body) {
                (ParamKind::Text, Some([width, height])) => writeln!(f, "{name}={width},{height}")?,
                _ if self.is_default(key) => {}
                (ParamKind::Choice(words), _) => writeln!(f, "{name}={}", words[value as usize])?,
                _ => writeln!(f, "{name}={value}")?,
            }
        }
        self.legend.fmt(f)
    }
}
