//! Modifiers.

use core::ffi::{CStr, c_void};

use ludogen_core::abi::{self, LudoChange, LudoModifier};

use crate::fault::{self, guarded};
use crate::table::{Entry, Named};

/// An operation on a field, in the units that the field is stored in.
pub trait Modifier: Named {
    /// What it does, to follow a field's noun and precede the operand: "is raised by".
    const PHRASE: &'static CStr;
    /// [`abi::LUDO_NO_OPERAND`] or another operand.
    const OPERAND: u32 = abi::LUDO_NO_OPERAND;
    /// Whether it changes `bool` fields rather than numbers.
    const FOR_BOOLS: bool = false;
    /// Switches it off. With none, the value from before is restored.
    const INVERT: Option<fn(&LudoChange) -> f64> = None;

    /// The field's new value. One that the field cannot hold, such as NaN, ends that line of play.
    fn apply(change: &LudoChange) -> f64;
}

unsafe extern "C" fn apply<M: Modifier>(_: *mut c_void, change: *const LudoChange) -> f64 {
    guarded("`apply`", || M::apply(&*change)).unwrap_or(f64::NAN)
}

unsafe extern "C" fn invert<M: Modifier>(_: *mut c_void, change: *const LudoChange) -> f64 {
    let inverse = guarded("`INVERT`", || M::INVERT.map(|invert| invert(&*change)));
    inverse.flatten().unwrap_or(f64::NAN)
}

impl Entry<LudoModifier> {
    /// A modifier.
    pub const fn modifier<M: Modifier>() -> Self {
        Self(
            const {
                &LudoModifier {
                    id: M::ID.as_ptr(),
                    help: M::HELP.as_ptr(),
                    revision: M::REVISION,
                    phrase: M::PHRASE.as_ptr(),
                    operand: M::OPERAND,
                    for_bools: M::FOR_BOOLS as u32,
                    apply: Some(apply::<M>),
                    invert: if M::INVERT.is_some() {
                        Some(invert::<M>)
                    } else {
                        None
                    },
                    fault: fault::TAKE,
                    ..LudoModifier::EMPTY
                }
            },
        )
    }
}
