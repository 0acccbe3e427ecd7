//! Operations on a field.

use super::{FaultLog, Field};
use crate::ground::About;

/// What a modifier's operand is, which decides its unit and where mining looks for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operand {
    /// It takes none.
    None,
    /// A difference, in the field's unit.
    Amount,
    /// A value of the field, in its unit.
    Value,
    /// A plain number to scale by.
    Factor,
}

/// A modifier's description of itself.
#[derive(Clone, Copy, Debug)]
pub struct ModifierInfo {
    /// Its id and revision.
    pub about: About,
    /// What its operand is.
    pub operand: Operand,
    /// Whether it applies to numbers.
    pub numbers: bool,
    /// Whether it applies to flags.
    pub flags: bool,
    /// What it does, to follow a field's noun and precede the operand: "is raised by".
    pub phrase: &'static str,
}

/// An operation on a field. Values and operands are in the field's stored units.
pub trait Modifier: Sync {
    /// Its description.
    fn info(&self) -> &ModifierInfo;

    /// The field's new value. One that does not fit the field ends that line of play.
    fn apply(&self, field: &Field, value: f64, operand: f64) -> f64;

    /// Undoes [`Modifier::apply`], or gives `None`, whatever the value, if nothing does.
    fn invert(&self, field: &Field, value: f64, operand: f64) -> Option<f64>;

    /// If its code can fail, lends `play` a copy that reports to `log`, and says that it did.
    #[doc(hidden)]
    fn reporting_to(&self, _log: &FaultLog, _play: &mut dyn FnMut(&dyn Modifier)) -> bool {
        false
    }
}

/// The nine modifiers of Mechanic Miner.
#[derive(Clone, Copy, Debug)]
pub struct Arithmetic {
    info: ModifierInfo,
    apply: fn(f64, f64) -> f64,
    invert: fn(f64, f64) -> Option<f64>,
}

impl Arithmetic {
    const fn new(
        (id, operand): (&'static str, Operand),
        (phrase, help): (&'static str, &'static str),
        apply: fn(f64, f64) -> f64,
        invert: fn(f64, f64) -> Option<f64>,
    ) -> Self {
        let about = About {
            id,
            revision: 1,
            help,
        };
        let info = ModifierInfo {
            about,
            operand,
            numbers: true,
            flags: false,
            phrase,
        };
        Self {
            info,
            apply,
            invert,
        }
    }

    const fn on_flags(mut self, numbers_too: bool) -> Self {
        (self.info.flags, self.info.numbers) = (true, numbers_too);
        self
    }

    /// All nine.
    pub const ALL: &'static [Self] = &[
        Self::new(
            ("add", Operand::Amount),
            ("is raised by", "Adds the operand."),
            |value, operand| value + operand,
            |value, operand| Some(value - operand),
        ),
        Self::new(
            ("subtract", Operand::Amount),
            ("is lowered by", "Subtracts the operand."),
            |value, operand| value - operand,
            |value, operand| Some(value + operand),
        ),
        Self::new(
            ("multiply", Operand::Factor),
            ("is multiplied by", "Multiplies by the operand."),
            |value, operand| value * operand,
            |value, operand| (operand != 0.0).then(|| value / operand),
        ),
        Self::new(
            ("divide", Operand::Factor),
            ("is divided by", "Divides by the operand."),
            |value, operand| value / operand,
            |value, operand| Some(value * operand),
        ),
        Self::new(
            ("double", Operand::None),
            ("is doubled", "Multiplies by two."),
            |value, _| value * 2.0,
            |value, _| Some(value / 2.0),
        ),
        Self::new(
            ("halve", Operand::None),
            ("is halved", "Divides by two."),
            |value, _| value / 2.0,
            |value, _| Some(value * 2.0),
        ),
        Self::new(
            ("assign", Operand::Value),
            ("becomes", "Sets the field to the operand."),
            |_, operand| operand,
            |_, _| None,
        )
        .on_flags(true),
        Self::new(
            ("negate", Operand::None),
            ("is reversed", "Changes the sign."),
            |value, _| -value,
            |value, _| Some(-value),
        ),
        Self::new(
            ("flip", Operand::None),
            ("is switched", "Switches a flag on or off."),
            |value, _| 1.0 - value,
            |value, _| Some(1.0 - value),
        )
        .on_flags(false),
    ];
}

impl Modifier for Arithmetic {
    fn info(&self) -> &ModifierInfo {
        &self.info
    }

    fn apply(&self, _: &Field, value: f64, operand: f64) -> f64 {
        (self.apply)(value, operand)
    }

    fn invert(&self, _: &Field, value: f64, operand: f64) -> Option<f64> {
        (self.invert)(value, operand)
    }
}
