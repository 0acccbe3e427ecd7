//! Parts as C sees them.

use core::ffi::{c_char, c_void};

use super::raw;
use crate::ground::{Arena, Part, PartKind, Parts, PartsBuf, Result};
use crate::play::{GameInfo, Input, Inputs};
use crate::{error, fail, table};

/// UTF-8 that does not end in a zero byte. It is only ever a field, and has no `size`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoText {
    /// Its first byte.
    pub bytes: *const c_char,
    /// How many there are.
    pub length: u64,
}

impl From<&str> for LudoText {
    fn from(text: &str) -> Self {
        Self {
            bytes: text.as_ptr().cast(),
            length: text.len() as u64,
        }
    }
}

impl LudoText {
    /// The text that it points to.
    #[doc(hidden)]
    pub unsafe fn get<'a>(self, name: &str) -> Result<&'a str> {
        let text = core::str::from_utf8(raw::slice(self.bytes.cast(), self.length, name)?);
        text.map_err(|_| error!(BadValue, "`{name}` is not UTF-8"))
    }
}

/// A kind of part: tiles, one printable ASCII character each, row by row from the top.
pub const LUDO_GRID: u32 = 0;
/// A kind of part: rows of finite numbers under named columns.
pub const LUDO_TABLE: u32 = 1;
/// A kind of part: a table of exactly one row.
pub const LUDO_RECORD: u32 = 2;
/// A kind of part: UTF-8.
pub const LUDO_TEXT: u32 = 3;
/// A kind of part: any bytes.
pub const LUDO_BLOB: u32 = 4;

const KINDS: [PartKind; 5] = [
    PartKind::Grid,
    PartKind::Table,
    PartKind::Record,
    PartKind::Text,
    PartKind::Blob,
];

/// A view of one named piece of content. It points into the list that it came from.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoPart {
    /// `sizeof(LudoPart)`.
    pub size: u32,
    /// `LUDO_GRID` or another kind.
    pub kind: u32,
    /// The tiles in a row of a grid, or the columns of a table or record; otherwise 0.
    pub width: u32,
    /// The rows of a grid, table or record; otherwise 0.
    pub height: u32,
    /// A path such as `levels/0/rows`.
    pub name: LudoText,
    /// The columns of a table or record, with commas between them.
    pub columns: LudoText,
    /// The content, with no zero after it. Numbers are little-endian doubles, and not aligned.
    pub data: *const c_char,
    /// Its length in bytes.
    pub length: u64,
}
table!(LudoPart);

impl From<Part<'_>> for LudoPart {
    fn from(part: Part<'_>) -> Self {
        let (width, height) = match part.grid() {
            Some(grid) => (grid.width(), grid.height()),
            None => (part.columns().count(), part.rows().len()),
        };
        Self {
            kind: KINDS.iter().take_while(|kind| **kind != part.kind).count() as u32,
            width: width as u32,
            height: height as u32,
            name: part.name.into(),
            columns: part.columns.into(),
            data: part.data.as_ptr().cast(),
            length: part.data.len() as u64,
            ..Self::EMPTY
        }
    }
}

fn kind(number: u32) -> Result<PartKind> {
    let kind = KINDS.get(number as usize).copied();
    kind.ok_or_else(|| error!(BadPart, "there is no kind of part numbered {number}"))
}

impl LudoPart {
    /// The part that it points to, whose content is not checked.
    #[doc(hidden)]
    pub unsafe fn get<'a>(&self) -> Result<Part<'a>> {
        Ok(Part {
            name: self.name.get("name")?,
            kind: kind(self.kind)?,
            width: if self.kind == LUDO_GRID {
                self.width
            } else {
                0
            },
            columns: self.columns.get("columns")?,
            data: raw::slice(self.data.cast(), self.length, "data")?,
        })
    }

    /// The number under a column, in a row.
    #[doc(hidden)]
    pub unsafe fn cell(part: *const Self, row: u32, column: *const c_char) -> Result<f64> {
        let (part, column) = (
            raw::read(part, "part")?.get()?,
            raw::text(column, "column")?,
        );
        let (name, names) = (part.name, part.columns().map(|column| column.name));
        match part.cell(row as usize, column) {
            Some(number) => Ok(number),
            None if part.columns.is_empty() => fail!(BadPart, "part `{name}` is not a table"),
            None if row as usize >= part.rows().len() => {
                fail!(End, "part `{name}` has no row {row}")
            }
            None => Err(crate::ground::unknown_name("column", column, names)),
        }
    }
}

/// A part to be added to a list, which copies it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoNewPart {
    /// `sizeof(LudoNewPart)`.
    pub size: u32,
    /// `LUDO_GRID` or another kind.
    pub kind: u32,
    /// A path of ASCII letters, digits and `_ . -`, up to 96 bytes long.
    pub name: *const c_char,
    /// The columns of a table or record, as in `x,y,lit:bool`; otherwise null.
    pub columns: *const c_char,
    /// The doubles of a table or record, row by row; otherwise bytes.
    pub data: *const c_void,
    /// How many doubles or bytes there are.
    pub count: u32,
    /// The tiles in a row of a grid; otherwise 0.
    pub width: u32,
}
table!(LudoNewPart);

impl LudoNewPart {
    /// Checks the part, and adds it to `out`.
    #[doc(hidden)]
    pub unsafe fn add(part: *const Self, out: &mut PartsBuf<'_>) -> Result<()> {
        let new = raw::read(part, "part")?;
        let name = raw::text(new.name, "name")?;
        let columns = raw::text_or_empty(new.columns, "columns")?;
        let cells = || raw::slice(new.data.cast::<f64>(), new.count.into(), "data");
        match kind(new.kind)? {
            PartKind::Table => out.table(name, columns, cells()?.iter().copied()),
            PartKind::Record => out.record(name, columns, cells()?),
            kind => {
                let part = Part {
                    name,
                    kind,
                    width: if kind == PartKind::Grid { new.width } else { 0 },
                    columns,
                    data: raw::slice(new.data.cast(), new.count.into(), "data")?,
                };
                out.copy(name, &part)
            }
        }
    }
}

/// A list of parts. To build one, point `bytes` at a buffer of yours and set `capacity`.
/// One that Ludogen fills in is a view, has no capacity, and must not be written to.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoParts {
    /// `sizeof(LudoParts)`.
    pub size: u32,
    /// The parts in their stored form.
    pub bytes: *mut c_void,
    /// How many bytes they take.
    pub length: u64,
    /// How many bytes there is room for. A part takes its content and up to 208 more.
    pub capacity: u64,
}
table!(LudoParts);

impl From<Parts<'_>> for LudoParts {
    fn from(parts: Parts<'_>) -> Self {
        Self {
            bytes: parts.bytes().as_ptr().cast_mut().cast(),
            length: parts.bytes().len() as u64,
            ..Self::EMPTY
        }
    }
}

impl LudoParts {
    unsafe fn stored<'a>(parts: *const Self) -> Result<&'a [u8]> {
        let parts = raw::read(parts, "parts")?;
        raw::slice(parts.bytes.cast(), parts.length, "bytes")
    }

    /// The list, checked whole.
    #[doc(hidden)]
    pub unsafe fn get<'a>(parts: *const Self) -> Result<Parts<'a>> {
        Parts::read(Self::stored(parts)?)
    }

    /// The part that `pick` picks. Only that one is checked, so a lookup does not read them all.
    #[doc(hidden)]
    pub unsafe fn pick<'a>(
        parts: *const Self,
        pick: impl FnOnce(Parts<'a>) -> Result<Part<'a>>,
    ) -> Result<LudoPart> {
        let part = pick(Parts::trusted(Self::stored(parts)?))?;
        part.validate().map(|()| part.into())
    }

    /// Adds what `add` writes, or nothing if it fails.
    #[doc(hidden)]
    pub unsafe fn append(
        parts: *mut Self,
        add: impl FnOnce(&mut PartsBuf<'_>) -> Result<()>,
    ) -> Result<()> {
        let list = raw::read(parts, "parts")?;
        if list.capacity == 0 || list.length > list.capacity {
            fail!(
                TooSmall,
                "`parts` has no capacity; point it at a buffer of your own"
            );
        }
        raw::check(list.bytes, "bytes")?;
        let end = list.bytes.cast::<u8>().add(list.length as usize);
        let mut rest = PartsBuf::new(raw::slice_mut(end, list.capacity - list.length, "bytes")?);
        add(&mut rest)?;
        (*parts).length += rest.mark() as u64;
        Ok(())
    }
}

/// Reads one row of a table of inputs, so that a long list needs no memory.
#[doc(hidden)]
pub fn input_at(table: &Part<'_>, row: usize, game: &GameInfo) -> Result<Option<Input>> {
    let bytes = table.columns().count() * size_of::<f64>();
    let data = table.data.get(row * bytes..(row + 1) * bytes);
    let one = Part {
        data: data.unwrap_or_default(),
        ..*table
    };
    let mut memory = [0; 2];
    let mut inputs = Inputs::layout(&mut Arena::new(&mut memory), 1);
    inputs.read(&one, game).map_err(|error| {
        let cause = error.message().trim_start_matches("input 1: ");
        crate::ground::Error::new(error.code(), format_args!("input {}: {cause}", row + 1))
    })?;
    Ok(inputs.get().first().copied())
}
