//! Catching a plugin's panics, and telling the host of them.

use ludogen_core::abi::LudoFault;
use ludogen_core::ground::Result;

/// Runs `body`, and gives a panic as an error where it can be caught.
#[inline(always)]
pub(crate) fn caught<T>(_who: &str, body: impl FnOnce() -> T) -> Result<T> {
    #[cfg(feature = "std")]
    return std::panic::catch_unwind(core::panic::AssertUnwindSafe(body))
        .map_err(|panic| kept::describe(_who, panic));
    #[cfg(not(feature = "std"))]
    Ok(body())
}

/// Runs the body of a callback that has no `call` to fail, and keeps its panic for [`TAKE`].
#[inline(always)]
pub(crate) fn guarded<T>(who: &str, body: impl FnOnce() -> T) -> Option<T> {
    let result = caught(who, body);
    #[cfg(feature = "std")]
    let result = result.inspect_err(kept::keep);
    result.ok()
}

/// The `fault` of a game's or modifier's table.
#[cfg(feature = "std")]
pub(crate) const TAKE: LudoFault = Some(kept::take);
#[cfg(not(feature = "std"))]
pub(crate) const TAKE: LudoFault = None;

#[cfg(feature = "std")]
mod kept {
    use core::any::Any;
    use core::cell::Cell;
    use core::ffi::{c_char, c_void};
    use std::boxed::Box;
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::string::String;

    use ludogen_core::abi::{LUDO_OK, LudoStatus, raw};
    use ludogen_core::ground::Error;

    std::thread_local! {
        static STATUS: Cell<LudoStatus> = const { Cell::new(LUDO_OK) };
        static MESSAGE: Cell<[c_char; 328]> = const { Cell::new([0; 328]) };
    }

    #[cold]
    pub(super) fn describe(who: &str, panic: Box<dyn Any + Send>) -> Error {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let error = raw::panicked(who, &*panic, formatted);
        // Dropping what was thrown runs the plugin's code too.
        core::mem::forget(catch_unwind(AssertUnwindSafe(|| drop(panic))));
        error
    }

    #[cold]
    pub(super) fn keep(error: &Error) {
        STATUS.set(error.code().status());
        MESSAGE.set(raw::terminated(error.message()));
    }

    pub(super) unsafe extern "C" fn take(
        _: *mut c_void,
        message: *mut *const c_char,
    ) -> LudoStatus {
        *message = MESSAGE.with(Cell::as_ptr).cast();
        STATUS.replace(LUDO_OK)
    }
}
