//! Errors that carry their own message.

use core::fmt::{self, Write};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Code {
    /// No recipe, parameter, field or the like has that name.
    UnknownName,
    /// A value is malformed or outside its range.
    BadValue,
    /// A level breaks its game's rules.
    BadLevel,
    /// A part is malformed, or one that is needed is absent.
    BadPart,
    /// Something passes a stated limit.
    TooLarge,
    /// The memory block or output buffer is too small. The message names the size needed.
    TooSmall,
    /// Stored bytes are cut short, changed, or not Ludogen's.
    Damaged,
    /// A format version or revision is not the one that is needed.
    WrongVersion,
    /// What made a pack or checkpoint is not registered.
    MakerAbsent,
    /// An id is registered already.
    Duplicate,
    /// A species gave a fitness that is NaN or outside 0 to 1.
    BadFitness,
    /// The call does not fit the state that the job is in.
    OutOfOrder,
    /// The job ran, and found nothing that meets the request.
    NothingFound,
    /// A claim turned out to be false.
    CheckFailed,
    /// A list has no item at that index.
    End,
    /// A pointer that is needed is null.
    NullPointer,
    /// A pointer is not aligned for what it points to.
    Misaligned,
    /// A struct's size leaves out fields that are needed.
    ShortStruct,
    /// A struct sets fields that this release does not know.
    UnknownTail,
    /// A handle is of another kind, or has been destroyed.
    BadHandle,
    /// The object is in the middle of another call.
    Busy,
    /// A file is missing or unreadable.
    NoFile,
    /// A file is not a library, or has no plugin in it.
    NotAPlugin,
    /// A plugin was built for another version of the ABI.
    WrongAbi,
    /// A plugin or callback failed for a reason of its own.
    PluginFailed,
    /// Rust code panicked.
    Panic,
    /// The heap has no room, or there is no heap.
    NoMemory,
}

/// Whether messages and help are left out, to save flash and stack. No result depends on it.
pub(crate) const TERSE: bool = cfg!(feature = "terse");

/// A message. One that is too long is cut short.
type Message = heapless::String<{ if TERSE { 0 } else { MESSAGE_BYTES } }, u16>;

pub(crate) const MESSAGE_BYTES: usize = 320;

/// A [`Code`] and a message that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    code: Code,
    message: Message,
}

/// The result of anything in Ludogen that can fail.
pub type Result<T> = core::result::Result<T, Error>;

/// Keeps as much of a message as fits.
struct Clipped<'a>(&'a mut Message);

impl Write for Clipped<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars()
            .try_for_each(|c| self.0.push(c).map_err(|_| fmt::Error))
    }
}

impl Error {
    /// An error with a formatted message.
    #[cfg_attr(feature = "terse", inline(always))]
    #[cfg_attr(not(feature = "terse"), cold)]
    pub fn new(code: Code, message: fmt::Arguments<'_>) -> Self {
        let mut text = Message::new();
        if !TERSE {
            let _ = Clipped(&mut text).write_fmt(message);
        }
        Self {
            code,
            message: text,
        }
    }

    /// The same error, saying where it happened.
    #[cfg_attr(feature = "terse", inline(always))]
    #[cfg_attr(not(feature = "terse"), cold)]
    pub fn within(&self, place: impl fmt::Display) -> Self {
        Self::new(self.code, format_args!("{place}: {}", self.message))
    }

    /// What kind of thing went wrong.
    pub fn code(&self) -> Code {
        self.code
    }

    /// The cause, in words.
    pub fn message(&self) -> &str {
        if TERSE {
            "a terse build has no messages; see the status"
        } else {
            &self.message
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl core::error::Error for Error {}

/// Makes an [`Error`] from the name of a [`Code`] and a format string.
#[macro_export]
macro_rules! error {
    ($code:ident, $($message:tt)+) => {
        $crate::ground::Error::new($crate::ground::Code::$code, format_args!($($message)+))
    };
}

/// Returns an [`error!`] from the enclosing function.
#[macro_export]
macro_rules! fail {
    ($($error:tt)+) => {
        return Err($crate::error!($($error)+))
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_message_is_cut_between_characters() {
        let error = error!(BadValue, "x{}", "é".repeat(400));
        assert_eq!(error.message().len(), MESSAGE_BYTES - 1);
    }
}
