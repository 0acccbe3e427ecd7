//! Checking foreign pointers. Each function takes the name to call the pointer by in an error.

use core::ffi::{CStr, c_char};
use core::fmt::Display;

use crate::ground::{Result, Writer};
use crate::{error, fail};

/// A struct that starts with its size, as a `u32`, and only grows at the end.
///
/// # Safety
/// It is `repr(C)`, and valid whatever its bytes. Use [`table!`](crate::table).
pub unsafe trait Table: Copy {
    /// Its name in errors.
    const NAME: &'static str;
    /// The size of the fields that cannot be left out.
    const LEAST: usize;
}

/// Makes a struct a [`Table`]. Given a field, that one and those after it may be left out.
/// A field that is added later must start at or after the struct's old size, not in its padding.
#[doc(hidden)]
#[macro_export]
macro_rules! table {
    ($name:ident) => {
        $crate::table!($name, = size_of::<$name>());
    };
    ($name:ident, $optional:ident) => {
        $crate::table!($name, = core::mem::offset_of!($name, $optional));
    };
    ($name:ident, = $least:expr) => {
        // SAFETY: following its pointers is unsafe in itself.
        unsafe impl Sync for $name {}
        // SAFETY: tables hold only numbers, raw pointers and optional functions.
        unsafe impl $crate::abi::raw::Table for $name {
            const NAME: &'static str = stringify!($name);
            const LEAST: usize = $least;
        }
        impl $name {
            /// The struct with its size set, and every other field zero. Later releases add fields,
            /// so end each literal with `..` and this.
            #[allow(dead_code)]
            pub const EMPTY: Self = Self {
                size: size_of::<Self>() as u32,
                // SAFETY: as above.
                ..unsafe { core::mem::zeroed() }
            };
        }
    };
}

/// No struct will grow past this, so a larger `size` was never set, and its tail is not read.
const LARGEST: usize = 4096;

/// Refuses a pointer that is null or misaligned.
pub fn check<T>(pointer: *const T, name: &str) -> Result<()> {
    if pointer.is_null() {
        fail!(NullPointer, "`{name}` is null");
    } else if !pointer.is_aligned() {
        let bytes = align_of::<T>();
        fail!(Misaligned, "`{name}` is not aligned to {bytes} bytes");
    }
    Ok(())
}

/// Checks a table's size and tail, and gives how many of its bytes both sides know.
unsafe fn shared_size<T: Table>(table: *const T, name: &str) -> Result<usize> {
    check(table, name)?;
    let (size, known, kind) = (table.cast::<u32>().read() as usize, size_of::<T>(), T::NAME);
    if size < T::LEAST {
        fail!(
            ShortStruct,
            "`{name}` has a size of {size}, and needs at least {}; set it to sizeof({kind})",
            T::LEAST
        );
    }
    // Half of a pointer would be read as a whole one. So a later release that adds a field to a
    // table must not raise its alignment.
    if size < known && !size.is_multiple_of(align_of::<T>()) {
        fail!(
            ShortStruct,
            "`{name}` has a size of {size}, which ends inside a field; set it to sizeof({kind})"
        );
    }
    if size > LARGEST || (known..size).any(|at| table.cast::<u8>().add(at).read() != 0) {
        fail!(
            UnknownTail,
            "`{name}` has a size of {size}, and sets fields past the {known} bytes of this \
             release's {kind}; zero them, or use a later release"
        );
    }
    Ok(size.min(known))
}

/// A copy of a table, with zeros for the fields that it is too old to have.
pub unsafe fn read<T: Table>(table: *const T, name: &str) -> Result<T> {
    let bytes = shared_size(table, name)?;
    let mut copy: T = core::mem::zeroed();
    table.cast::<u8>().copy_to((&raw mut copy).cast(), bytes);
    Ok(copy)
}

/// Like [`read`], but null means that there is none.
pub unsafe fn optional<T: Table>(table: *const T, name: &str) -> Result<Option<T>> {
    (!table.is_null()).then(|| read(table, name)).transpose()
}

/// A place for an output. Check them all first, so that a call writes either all or none.
pub struct Out<T> {
    place: *mut T,
    /// The bytes to write. A table keeps its own size.
    bytes: core::ops::Range<usize>,
}

impl<T: Copy> Out<T> {
    /// A place for a number or pointer.
    pub unsafe fn new(place: *mut T, name: &str) -> Result<Self> {
        check(place, name)?;
        let bytes = 0..size_of::<T>();
        Ok(Self { place, bytes })
    }

    /// A place for as much of a table as the other side knows.
    pub unsafe fn table(place: *mut T, name: &str) -> Result<Self>
    where
        T: Table,
    {
        let bytes = size_of::<u32>()..shared_size(place, name)?;
        Ok(Self { place, bytes })
    }

    /// Writes the output. It cannot fail, and gives a result so that it can end a call.
    pub fn put(self, value: T) -> Result<()> {
        let Self { place, bytes } = self;
        // SAFETY: whoever made `self` vouched for these bytes of the place.
        unsafe {
            let from = (&raw const value).cast::<u8>().add(bytes.start);
            from.copy_to(place.cast::<u8>().add(bytes.start), bytes.len());
        }
        Ok(())
    }
}

fn length<T>(start: *const T, count: u64, name: &str) -> Result<usize> {
    check(start, name)?;
    let fits = |count: &usize| count.saturating_mul(size_of::<T>()) <= isize::MAX as usize;
    let length = usize::try_from(count).ok().filter(fits);
    length.ok_or_else(|| error!(TooLarge, "`{name}` cannot have a length of {count}"))
}

/// An array, which may be null if it is empty.
pub unsafe fn slice<'a, T>(start: *const T, count: u64, name: &str) -> Result<&'a [T]> {
    Ok(match count {
        0 => &[],
        _ => core::slice::from_raw_parts(start, length(start, count, name)?),
    })
}

/// An array to write to, which may be null if it is empty.
pub unsafe fn slice_mut<'a, T>(start: *mut T, count: u64, name: &str) -> Result<&'a mut [T]> {
    Ok(match count {
        0 => &mut [],
        _ => core::slice::from_raw_parts_mut(start, length(start, count, name)?),
    })
}

/// UTF-8 that ends in a zero byte.
pub unsafe fn text<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    check(start, name)?;
    let text = CStr::from_ptr(start).to_str();
    text.map_err(|_| error!(BadValue, "`{name}` is not UTF-8"))
}

/// Like [`text`], but null means empty.
pub unsafe fn text_or_empty<'a>(start: *const c_char, name: &str) -> Result<&'a str> {
    if start.is_null() {
        return Ok("");
    }
    text(start, name)
}

/// As much of `text` as fits in `N` bytes with a zero after it, cut between characters.
pub fn terminated<const N: usize>(text: impl Display) -> [c_char; N] {
    use core::fmt::Write;
    struct Clip<'a>(Writer<'a>);
    impl Write for Clip<'_> {
        fn write_str(&mut self, text: &str) -> core::fmt::Result {
            for c in text.chars() {
                self.0.append(c.encode_utf8(&mut [0; 4]).as_bytes());
            }
            Ok(())
        }
    }
    let mut bytes = [0; N];
    let room = bytemuck::cast_slice_mut(&mut bytes[..N - 1]);
    let _ = write!(Clip(Writer::new(room)), "{text}");
    bytes
}

/// The error for a caught panic, given its payload and, if that is a `String`, its text.
pub fn panicked(
    who: &str,
    payload: &dyn core::any::Any,
    formatted: Option<&str>,
) -> crate::ground::Error {
    let cause = formatted.or(payload.downcast_ref().copied());
    error!(Panic, "{who} panicked: {}", cause.unwrap_or("no message"))
}
