//! The one wrapper that turns errors and panics into statuses.

use core::ffi::c_char;

use ludogen_core::abi::raw::{self, Out};
use ludogen_core::abi::{LUDO_OK, LudoStatus};
use ludogen_core::ground::Result;
use ludogen_core::table;

/// Why a call failed.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoError {
    /// `sizeof(LudoError)`.
    pub size: u32,
    /// What the call returned.
    pub status: LudoStatus,
    /// The cause, in words that can be shown to a user, with a zero after them.
    pub message: [c_char; 328],
}
table!(LudoError);

/// Runs the body of an exported function.
pub(crate) unsafe fn call(error: *mut LudoError, body: impl FnOnce() -> Result<()>) -> LudoStatus {
    let place = (!error.is_null()).then(|| Out::table(error, "error"));
    match place.transpose() {
        Ok(place) => report(caught(body), place),
        Err(fault) => fault.code().status(),
    }
}

#[inline(never)]
fn report(result: Result<()>, place: Option<Out<LudoError>>) -> LudoStatus {
    let Err(failure) = result else {
        return LUDO_OK;
    };
    let status = failure.code().status();
    if let Some(place) = place {
        let _ = place.put(LudoError {
            status,
            message: raw::terminated(failure.message()),
            ..LudoError::EMPTY
        });
    }
    status
}

/// Runs `body`, and turns a panic into an error where it can be caught.
pub(crate) fn caught<T>(body: impl FnOnce() -> Result<T>) -> Result<T> {
    #[cfg(feature = "std")]
    return std::panic::catch_unwind(std::panic::AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let formatted = panic.downcast_ref::<std::string::String>();
        Err(raw::panicked(
            "Ludogen",
            &*panic,
            formatted.map(|text| &**text),
        ))
    });
    #[cfg(not(feature = "std"))]
    body()
}

/// The item at an index of a list, or the error that ends the list.
pub(crate) fn nth<T>(mut items: impl Iterator<Item = T>, index: u32, what: &str) -> Result<T> {
    let item = items.nth(index as usize);
    item.ok_or_else(|| ludogen_core::error!(End, "there is no {what} at index {index}"))
}
