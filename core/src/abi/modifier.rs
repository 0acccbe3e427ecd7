//! A plugin's modifiers.

use core::ffi::{c_char, c_void};

use super::convert::{self, needed, numbered};
use super::{LudoFault, fault, raw};
use crate::ground::Result;
use crate::play::{FaultLog, Field, Modifier, ModifierInfo, Operand};
use crate::table;

/// An operand: the modifier takes none.
pub const LUDO_NO_OPERAND: u32 = 0;
/// An operand: a difference, in the field's unit.
pub const LUDO_AMOUNT: u32 = 1;
/// An operand: a value of the field.
pub const LUDO_VALUE: u32 = 2;
/// An operand: a plain number to scale by.
pub const LUDO_FACTOR: u32 = 3;

/// A field that is being changed. Every number is in the units that the field is stored in.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoChange {
    /// `sizeof(LudoChange)` in the host's release.
    pub size: u32,
    /// 1 if the field holds only whole numbers.
    pub whole: u32,
    /// Its value now.
    pub value: f64,
    /// The mechanic's operand, or 0.
    pub operand: f64,
    /// Its least useful value.
    pub low: f64,
    /// Its greatest.
    pub high: f64,
}
table!(LudoChange);

/// Gives a field's new value. One that the field cannot hold, such as NaN, counts as a loss.
pub type LudoOperation =
    Option<unsafe extern "C" fn(user: *mut c_void, change: *const LudoChange) -> f64>;

/// An operation on a field, which mining tries beside the built-in ones.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoModifier {
    /// `sizeof(LudoModifier)`.
    pub size: u32,
    /// Raise it whenever its results change.
    pub revision: u32,
    /// Its stable name, with a vendor prefix.
    pub id: *const c_char,
    /// One sentence for a listing.
    pub help: *const c_char,
    /// What it does, to follow a field's noun and precede the operand: "is raised by".
    pub phrase: *const c_char,
    /// `LUDO_NO_OPERAND` or another operand.
    pub operand: u32,
    /// 1 if it changes fields of the type `LUDO_BOOL`, and 0 if it changes numbers.
    pub for_bools: u32,
    /// Switches it on.
    pub apply: LudoOperation,
    /// Switches it off. If it is null, the value from before is restored.
    pub invert: LudoOperation,
    /// The first argument of each function.
    pub user: *mut c_void,
    /// Says whether a NaN was a failure. May be null.
    pub fault: LudoFault,
}
table!(LudoModifier, invert);

pub(super) struct ForeignModifier<'l> {
    info: ModifierInfo,
    table: LudoModifier,
    log: Option<&'l FaultLog>,
}

impl ForeignModifier<'_> {
    pub unsafe fn new(table: LudoModifier) -> Result<Self> {
        needed(table.apply, "apply")?;
        let operands = [
            Operand::None,
            Operand::Amount,
            Operand::Value,
            Operand::Factor,
        ];
        let info = ModifierInfo {
            about: convert::about(table.id, table.revision, table.help)?,
            operand: numbered(&operands, table.operand, "operand")?,
            numbers: table.for_bools == 0,
            flags: table.for_bools != 0,
            phrase: raw::text(table.phrase, "phrase")?,
        };
        Ok(Self {
            info,
            table,
            log: None,
        })
    }

    fn operate(
        &self,
        operation: LudoOperation,
        field: &Field,
        value: f64,
        operand: f64,
    ) -> Option<f64> {
        let change = LudoChange {
            whole: field.kind.is_whole().into(),
            value,
            operand,
            low: field.stored(field.range.0),
            high: field.stored(field.range.1),
            ..LudoChange::EMPTY
        };
        // SAFETY: whoever registered the table vouched for its functions.
        unsafe {
            let value = operation?(self.table.user, &change);
            if value.is_nan() {
                fault::collect(
                    (self.table.fault, self.table.user),
                    self.info.about.id,
                    self.log,
                );
            }
            Some(value)
        }
    }
}

impl Modifier for ForeignModifier<'_> {
    fn info(&self) -> &ModifierInfo {
        &self.info
    }

    fn apply(&self, field: &Field, value: f64, operand: f64) -> f64 {
        (self.operate(self.table.apply, field, value, operand)).unwrap_or(f64::NAN)
    }

    fn invert(&self, field: &Field, value: f64, operand: f64) -> Option<f64> {
        self.operate(self.table.invert, field, value, operand)
    }

    fn reporting_to(&self, log: &FaultLog, play: &mut dyn FnMut(&dyn Modifier)) -> bool {
        let log = Some(log);
        (self.table.fault)
            .map(|_| play(&ForeignModifier { log, ..*self }))
            .is_some()
    }
}
