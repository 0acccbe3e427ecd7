//! Carrying a panic round a plugin's frames.
//!
//! A plugin calls back into the host's Rust code, such as a `Scene` or a `Game`. A panic there
//! would abort the process at the `extern "C"` function in between.

#[cfg(feature = "unwind")]
extern crate std;

/// A panic that has been stopped on its way into foreign code.
#[derive(Default)]
pub(super) struct Carried {
    #[cfg(feature = "unwind")]
    panic: Option<std::boxed::Box<dyn core::any::Any + Send>>,
}

#[cfg(feature = "unwind")]
impl Carried {
    /// Runs `work`, unless there has been a panic, and keeps its own.
    pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        if self.panic.is_some() {
            return None;
        }
        let result = std::panic::catch_unwind(core::panic::AssertUnwindSafe(work));
        result.map_err(|panic| self.panic = Some(panic)).ok()
    }

    /// Lets the panic go on, once the foreign code has returned.
    pub fn resume(self) {
        if let Some(panic) = self.panic {
            std::panic::resume_unwind(panic);
        }
    }
}

#[cfg(not(feature = "unwind"))]
impl Carried {
    pub fn run<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        Some(work())
    }

    pub fn resume(self) {}
}
