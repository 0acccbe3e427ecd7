//! Failures of a game's or modifier's own code, such as a panic in `step`.
//!
//! Those functions give no error, and a search takes a failed step for a death. So work is done on
//! copies of the games and modifiers that report to a log, and is thrown away if any of them did.

use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU8, AtomicU32};

use heapless::Vec;

use super::{Game, Library, Modifier};
use crate::ground::{Code, Error, MESSAGE_BYTES, Result, TERSE};

/// The most games, and the most modifiers, that a registry holds.
pub(crate) const LIBRARY_SIZE: usize = 32;

const ROOM: usize = if TERSE { 0 } else { MESSAGE_BYTES };
const CLEAN: u32 = 0;
const PANICKED: u32 = 1;
const FAILED: u32 = 2;

/// Keeps the first failure that any thread reports.
pub struct FaultLog {
    state: AtomicU32,
    message: [AtomicU8; ROOM],
}

impl FaultLog {
    pub(crate) fn new() -> Self {
        Self {
            state: AtomicU32::new(CLEAN),
            message: [const { AtomicU8::new(0) }; ROOM],
        }
    }

    #[inline]
    pub(crate) fn is_clean(&self) -> bool {
        self.state.load(Relaxed) == CLEAN
    }

    pub(crate) fn report(&self, fault: &Error) {
        let state = match fault.code() {
            Code::Panic => PANICKED,
            _ => FAILED,
        };
        #[cfg(target_has_atomic = "32")]
        let is_first = (self.state.compare_exchange(CLEAN, state, Relaxed, Relaxed)).is_ok();
        // With no such instruction, workers go unused.
        #[cfg(not(target_has_atomic = "32"))]
        let is_first = self.is_clean() && {
            self.state.store(state, Relaxed);
            true
        };
        if is_first {
            for (place, byte) in self.message.iter().zip(fault.message().bytes()) {
                place.store(byte, Relaxed);
            }
        }
    }

    /// The failure, if there has been one. Call it only while no other thread can report.
    pub(crate) fn check(&self) -> Result<()> {
        let code = match self.state.load(Relaxed) {
            CLEAN => return Ok(()),
            PANICKED => Code::Panic,
            _ => Code::PluginFailed,
        };
        let bytes = self.message.each_ref().map(|byte| byte.load(Relaxed));
        let message = core::str::from_utf8(&bytes).unwrap_or_default();
        let message = message.trim_end_matches('\0');
        Err(Error::new(code, format_args!("{message}")))
    }
}

impl Library<'_> {
    /// Lends `work` the same games and modifiers, but reporting to `log` and to no other.
    pub(crate) fn reporting_to(&self, log: &FaultLog, work: &mut dyn FnMut(Library<'_>)) {
        self.replace_from(0, log, work);
    }

    /// Replaces the games and then the modifiers, from this index on. Each copy is on the stack.
    fn replace_from(&self, from: usize, log: &FaultLog, work: &mut dyn FnMut(Library<'_>)) {
        let count = self.games.len();
        for index in from..count + self.modifiers.len() {
            let is_replaced = match self.games.get(index) {
                Some(game) => game.reporting_to(log, &mut |game| {
                    let games = &with::<dyn Game>(self.games, index, game);
                    Library { games, ..*self }.replace_from(index + 1, log, work);
                }),
                None => self.modifiers[index - count].reporting_to(log, &mut |modifier| {
                    let modifiers = &with::<dyn Modifier>(self.modifiers, index - count, modifier);
                    Library { modifiers, ..*self }.replace_from(index + 1, log, work);
                }),
            };
            if is_replaced {
                return;
            }
        }
        work(*self);
    }

    /// Does `work` with these games and modifiers, and gives beside its result any failure of theirs.
    pub(crate) fn watch<T>(
        &self,
        work: impl FnOnce(Library<'_>) -> Result<T>,
    ) -> (Result<T>, Result<()>) {
        let (log, mut work, mut result) = (FaultLog::new(), Some(work), None);
        self.reporting_to(&log, &mut |library| {
            result = work.take().map(|work| work(library));
        });
        let unlent = || Err(crate::error!(PluginFailed, "a game did not lend itself"));
        (result.unwrap_or_else(unlent), log.check())
    }
}

fn with<'a, T: ?Sized>(list: &[&'a T], index: usize, item: &'a T) -> Vec<&'a T, LIBRARY_SIZE> {
    let items = list.iter().enumerate();
    (items.map(|(at, old)| if at == index { item } else { *old })).collect()
}
