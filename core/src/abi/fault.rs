//! Asking a game or modifier whether its code has failed.

use core::ffi::{c_char, c_void};

use super::{LUDO_OK, LudoStatus, raw};
use crate::ground::{Code, Error};
use crate::play::FaultLog;

/// Lets a callback that has no `call` fail. Keep the failure for your thread, and give `LUDO_LOST`,
/// 0, NaN or nothing. Ludogen then calls this: forget the failure, point `message` at text that
/// lasts until the thread's next callback, and give `LUDO_PANIC` or `LUDO_PLUGIN_FAILED`. With no
/// failure, give `LUDO_OK`.
///
/// A failure is never taken for a loss. It drops the mined mechanic that is being tried, or else
/// ends the job.
pub type LudoFault =
    Option<unsafe extern "C" fn(user: *mut c_void, message: *mut *const c_char) -> LudoStatus>;

/// Takes this thread's failure from the table with this id, and puts it in the log if there is one.
#[inline(never)]
pub(super) unsafe fn collect(
    (fault, user): (LudoFault, *mut c_void),
    id: &str,
    log: Option<&FaultLog>,
) {
    let mut message = core::ptr::null();
    let status = fault.map_or(LUDO_OK, |fault| fault(user, &mut message));
    if let Some(log) = log.filter(|_| status != LUDO_OK) {
        let code = Code::from_status(status).unwrap_or(Code::PluginFailed);
        let message = raw::text(message, "message").unwrap_or("it failed");
        log.report(&Error::new(code, format_args!("`{id}`: {message}")));
    }
}
