//! A mechanic: a field, a modifier and an operand, on a switch.

use core::fmt::{self, Display};

use super::{Effect, Field, FieldKind, GameInfo, Library, Modifier, Operand, Phrase};
use crate::fail;
use crate::ground::{Result, Shown, unknown_name};

/// A change to a field that the player switches on and off. It shows as `field:modifier:operand`.
#[derive(Clone, Copy)]
pub struct Mechanic<'a> {
    field: &'a Field,
    modifier: &'a dyn Modifier,
    /// In users' units.
    operand: f64,
    /// In the field's stored units.
    stored: f64,
}

/// The part of a state that belongs to the mechanic.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Switch {
    /// Whether the mechanic is on.
    pub on: bool,
    /// The value that switching off will restore; 0 if it will not.
    pub saved: f64,
}

impl<'a> Mechanic<'a> {
    /// Checks that the modifier suits the field, and that the operand suits both.
    pub fn new(field: &'a Field, modifier: &'a dyn Modifier, operand: Option<f64>) -> Result<Self> {
        let (info, name) = (modifier.info(), field.name);
        let id = info.about.id;
        match field.kind {
            FieldKind::Bool if !info.flags => {
                fail!(
                    BadValue,
                    "`{name}` is a flag, so `{id}` cannot change it; try `{name}:flip`"
                )
            }
            kind if kind != FieldKind::Bool && !info.numbers => {
                fail!(
                    BadValue,
                    "`{name}` is a number, and `{id}` only changes flags"
                )
            }
            _ => {}
        }
        let stored = match (info.operand, operand) {
            (Operand::None, None) => 0.0,
            (Operand::None, Some(_)) => {
                fail!(BadValue, "`{id}` takes no operand; write `{name}:{id}`")
            }
            (_, None) => fail!(BadValue, "`{id}` needs an operand: `{name}:{id}:NUMBER`"),
            (Operand::Factor, Some(operand)) => operand,
            (_, Some(operand)) => field.stored(operand),
        };
        let mechanic = Self {
            field,
            modifier,
            operand: operand.unwrap_or(0.0) + 0.0,
            stored,
        };
        if !stored.is_finite() || mechanic.applied_to_usual().is_none() {
            let ((low, high), unit) = (field.range, field.unit);
            fail!(
                BadValue,
                "that operand gives `{name}` a value that it cannot hold; \
                 its useful range is {low} to {high} {unit}"
            );
        }
        Ok(mechanic)
    }

    /// Reads `field:modifier[:operand]`.
    pub fn parse(text: &str, game: &'a GameInfo, library: Library<'a>) -> Result<Self> {
        let mut words = text.splitn(3, ':').map(str::trim);
        let name = words.next().unwrap_or_default();
        let Some(field) = game.fields.iter().find(|field| field.name == name) else {
            let names = game.fields.iter().map(|field| field.name);
            return Err(unknown_name("field", name, names));
        };
        let Some(modifier) = words.next() else {
            fail!(
                BadValue,
                "`{name}` has no modifier; write FIELD:MODIFIER[:OPERAND]"
            );
        };
        let modifier = library.modifier(modifier)?;
        let operand = match words.next() {
            None => None,
            Some("true") => Some(1.0),
            Some("false") => Some(0.0),
            Some(word) => match word.parse() {
                Ok(number) => Some(number),
                Err(_) => fail!(
                    BadValue,
                    "the operand `{word:.48}` is not a number such as 1.5"
                ),
            },
        };
        Self::new(field, modifier, operand)
    }

    /// The field that it changes.
    pub fn field(&self) -> &'a Field {
        self.field
    }

    /// How it changes it.
    pub fn modifier(&self) -> &'a dyn Modifier {
        self.modifier
    }

    /// The same mechanic, through a copy of its modifier.
    pub(crate) fn through(self, modifier: &'a dyn Modifier) -> Self {
        Self { modifier, ..self }
    }

    /// Whether the value that switching off restores can differ from one state to another.
    pub(super) fn saves(&self) -> bool {
        !self.field.setting && self.modifier.invert(self.field, 1.0, self.stored).is_none()
    }

    /// Switches it on or off, and says whether the field could hold the result.
    ///
    /// A setting goes back to its saved value. That is what an exact inverse would give, and
    /// halving 5 and doubling the result would not.
    pub fn toggle(&self, state: &mut [u64], switch: &mut Switch) -> bool {
        let (field, value) = (self.field, self.field.get(state));
        let restores = field.setting || self.saves();
        let (next, saved) = match (switch.on, restores) {
            (false, _) => (self.modifier.apply(field, value, self.stored), value),
            (true, true) => (switch.saved, 0.0),
            (true, false) => {
                let inverse = self.modifier.invert(field, value, self.stored);
                (inverse.unwrap_or(f64::NAN), 0.0)
            }
        };
        *switch = Switch {
            on: !switch.on,
            saved: if restores { saved } else { 0.0 },
        };
        field.set(state, next)
    }

    fn applied_to_usual(&self) -> Option<f64> {
        let usual = self.field.stored(self.field.usual);
        let applied = self.modifier.apply(self.field, usual, self.stored);
        self.field.kind.fit(applied)
    }

    /// What it adds to its field's usual value, in stored units.
    #[cfg(any(feature = "puzzle", feature = "metroidvania"))]
    pub(crate) fn change(&self) -> f64 {
        self.applied_to_usual().unwrap_or(0.0) - self.field.stored(self.field.usual)
    }

    /// Whether it leaves a setting as it was.
    pub(crate) fn is_idle(&self) -> bool {
        self.field.setting && self.applied_to_usual() == Some(self.field.stored(self.field.usual))
    }

    /// Whether it keeps a setting within its useful range.
    #[cfg(feature = "puzzle")]
    pub(crate) fn stays_in_range(&self) -> bool {
        let (field, (low, high)) = (self.field, self.field.range);
        let range = field.stored(low)..=field.stored(high);
        !field.setting
            || self
                .applied_to_usual()
                .is_some_and(|after| range.contains(&after))
    }

    /// How much of its field's useful range it moves the field by, from 0 to 1.
    #[cfg(feature = "puzzle")]
    pub(crate) fn boldness(&self) -> f64 {
        let (field, (low, high)) = (self.field, self.field.range);
        (self.change() / field.stored(high - low)).abs().min(1.0)
    }

    /// The broad way in which it changes its field, if that is the same in every state.
    pub fn effect(&self) -> Option<Effect> {
        let before = self.field.stored(self.field.usual);
        let after = self.applied_to_usual().filter(|after| *after != before)?;
        let shift = if after > before {
            Effect::Raise
        } else {
            Effect::Lower
        };
        if !self.field.setting {
            let other = self.modifier.apply(self.field, before + 1.0, self.stored);
            return match other - after {
                _ if self.field.kind == FieldKind::Bool => Some(shift),
                1.0 => Some(shift),
                -1.0 if after == -before => Some(Effect::Reverse),
                _ => None,
            };
        }
        Some(match after * before {
            _ if after == 0.0 => Effect::Zero,
            product if product < 0.0 => Effect::Reverse,
            _ => shift,
        })
    }

    /// The field's own words for it, if it has any.
    pub fn phrase(&self) -> Option<&'static Phrase> {
        let effect = self.effect()?;
        self.field.phrases.iter().find(|p| p.effect == effect)
    }

    /// A short name for a player, such as "High jump".
    pub fn name(&self) -> impl Display {
        Shown(move |f| match self.phrase() {
            Some(phrase) => f.write_str(phrase.name),
            None => self.write_change(f, true),
        })
    }

    /// What it does, in a player's words.
    pub fn description(&self) -> impl Display {
        Shown(move |f| {
            if let Some(phrase) = self.phrase() {
                write!(f, "{}: ", phrase.says)?;
            }
            self.write_change(f, self.phrase().is_none())?;
            f.write_str(match (self.field.setting, self.saves()) {
                (true, _) => " until you press again.",
                (false, true) => "; the next press brings back what it was.",
                (false, false) => "; the next press does the opposite.",
            })
        })
    }

    fn write_change(&self, f: &mut fmt::Formatter<'_>, capital: bool) -> fmt::Result {
        let (info, mut noun) = (self.modifier.info(), self.field.noun.chars());
        if capital && let Some(first) = noun.next() {
            write!(f, "{}", first.to_ascii_uppercase())?;
        }
        write!(f, "{} {}", noun.as_str(), info.phrase)?;
        match (info.operand, self.field.unit) {
            (operand, _)
                if self.field.kind == FieldKind::Bool
                    && (self.field.setting || operand != Operand::None) =>
            {
                f.write_str(if self.applied_to_usual() == Some(0.0) {
                    " off"
                } else {
                    " on"
                })
            }
            (Operand::None, _) => Ok(()),
            (Operand::Factor, _) | (_, "") => write!(f, " {}", self.operand),
            (_, unit) => write!(f, " {} {unit}", self.operand),
        }
    }
}

impl PartialEq for Mechanic<'_> {
    fn eq(&self, other: &Self) -> bool {
        let identity = |m: &Self| (m.field.name, m.modifier.info().about.id, m.stored);
        identity(self) == identity(other)
    }
}

impl Display for Mechanic<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let info = self.modifier.info();
        write!(f, "{}:{}", self.field.name, info.about.id)?;
        match info.operand {
            Operand::None => Ok(()),
            _ => write!(f, ":{}", self.operand),
        }
    }
}
