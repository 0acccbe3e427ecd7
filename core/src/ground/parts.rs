//! Parts: the named pieces of content that species, users and packs exchange.

use serde::{Deserialize, Serialize};

use super::{Grid, MAX_SIDE, Result};
use crate::{error, fail};

/// What a part's bytes mean. The order is part of the stored format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PartKind {
    /// Tiles, one printable ASCII character each.
    Grid,
    /// Rows of numbers under named columns, each a finite little-endian `f64`.
    Table,
    /// A table of exactly one row, read as named values.
    Record,
    /// UTF-8.
    Text,
    /// Any bytes.
    Blob,
}

/// One named piece of content. This is also its wire type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part<'a> {
    /// A path such as `levels/0/rows`, of ASCII letters, digits and `_ . -`.
    pub name: &'a str,
    /// What `data` means.
    pub kind: PartKind,
    /// The tiles in a row of a grid; 0 for other kinds.
    pub width: u32,
    /// The columns of a table or record, with commas between them. `won:bool` holds 0 or 1, and
    /// `hold:[LRJ]` holds a bit for each letter. Empty for other kinds.
    pub columns: &'a str,
    /// The content.
    pub data: &'a [u8],
}

/// How to show the numbers in a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnKind<'a> {
    /// As they are.
    Number,
    /// As false or true.
    Bool,
    /// As those of these letters whose bits are set, from the lowest bit.
    Letters(&'a str),
}

/// A column of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column<'a> {
    /// Its name.
    pub name: &'a str,
    /// How to show it.
    pub kind: ColumnKind<'a>,
}

/// The longest name of a part, in bytes.
pub(super) const MAX_NAME: usize = 96;
pub(super) const CELL: usize = size_of::<f64>();

impl<'a> Part<'a> {
    /// The content of a grid.
    pub fn grid(&self) -> Option<Grid<'a>> {
        (self.kind == PartKind::Grid).then(|| Grid::new(self.width as usize, self.data))
    }

    /// The content of a text.
    pub fn text(&self) -> Option<&'a str> {
        (self.kind == PartKind::Text).then(|| core::str::from_utf8(self.data).ok())?
    }

    /// The columns of a table or record.
    pub fn columns(&self) -> impl Iterator<Item = Column<'a>> + Clone + use<'a> {
        self.columns.split_terminator(',').map(|column| {
            let (name, kind) = column.split_once(':').unwrap_or((column, ""));
            let letters = kind.strip_prefix('[').and_then(|k| k.strip_suffix(']'));
            let kind = match letters {
                Some(letters) => ColumnKind::Letters(letters),
                None if kind == "bool" => ColumnKind::Bool,
                None => ColumnKind::Number,
            };
            Column { name, kind }
        })
    }

    /// The rows of a table or record, each as its numbers.
    pub fn rows(
        &self,
    ) -> impl ExactSizeIterator<Item = impl Iterator<Item = f64> + Clone + use<'a>> + Clone + use<'a>
    {
        let columns = self.columns().count();
        let data = if columns == 0 { &[] } else { self.data };
        data.chunks_exact(columns.max(1) * CELL).map(numbers)
    }

    /// The number under `column` in `row`.
    pub fn cell(&self, row: usize, column: &str) -> Option<f64> {
        let index = self.columns().position(|other| other.name == column)?;
        self.rows().nth(row)?.nth(index)
    }

    /// Refuses a part whose name or content does not fit its kind.
    pub fn validate(&self) -> Result<()> {
        let in_name = |b: u8| b.is_ascii_alphanumeric() || b"_.-".contains(&b);
        let is_word = |word: &str| !word.is_empty() && word.bytes().all(in_name);
        let (width, bytes) = (self.width as usize, self.data.len());
        let row = self.columns().count() * CELL;
        let is_table = matches!(self.kind, PartKind::Table | PartKind::Record);
        let fault = match self.kind {
            _ if self.name.len() > MAX_NAME || !self.name.split('/').all(is_word) => {
                "a name is a short path of ASCII letters, digits and `_ . -`"
            }
            _ if is_table != (row > 0) => "a table or record has columns, and nothing else does",
            PartKind::Grid if width == 0 || bytes == 0 || bytes % width != 0 => {
                "its tiles do not fill whole rows"
            }
            PartKind::Grid if width.max(bytes / width) > MAX_SIDE => fail!(
                TooLarge,
                "part `{}` is {width} x {} tiles; the limit is {MAX_SIDE} x {MAX_SIDE}",
                self.name,
                bytes / width
            ),
            PartKind::Grid if !is_printable(self.data) => {
                "a tile is not a printable ASCII character"
            }
            PartKind::Text if self.text().is_none() => "its text is not UTF-8",
            PartKind::Record if bytes != row => "a record has exactly one row",
            PartKind::Table if bytes % row != 0 => "its numbers do not fill whole rows",
            _ if !self.columns().all(|column| is_word(column.name)) => "a column has a bad name",
            _ if is_table && !numbers(self.data).all(f64::is_finite) => "a number is not finite",
            _ => return Ok(()),
        };
        fail!(BadPart, "part `{:.48}` is malformed: {fault}", self.name)
    }
}

/// It does not stop at the first fault, so that it can be vectorised.
fn is_printable(tiles: &[u8]) -> bool {
    tiles
        .iter()
        .fold(true, |all, tile| all & tile.is_ascii_graphic())
}

fn numbers(bytes: &[u8]) -> impl Iterator<Item = f64> + Clone {
    let (cells, _) = bytes.as_chunks::<CELL>();
    cells.iter().map(|cell| f64::from_le_bytes(*cell))
}

/// A list of valid parts, stored one after another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parts<'a> {
    bytes: &'a [u8],
    /// The length of the group's prefix, which is taken off every name.
    prefix: usize,
}

impl<'a> Parts<'a> {
    /// Checks stored bytes, and gives a view of them.
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut rest = bytes;
        while !rest.is_empty() {
            let (part, after) = postcard::take_from_bytes::<Part<'_>>(rest)
                .map_err(|_| error!(BadPart, "a part is cut short or of an unknown kind"))?;
            part.validate()?;
            rest = after;
        }
        Ok(Self::trusted(bytes))
    }

    pub(crate) fn trusted(bytes: &'a [u8]) -> Self {
        Self { bytes, prefix: 0 }
    }

    /// The stored form.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    fn pop(&mut self) -> Option<Part<'a>> {
        let (mut part, rest) = postcard::take_from_bytes::<Part<'a>>(self.bytes).ok()?;
        part.name = part.name.get(self.prefix..)?;
        self.bytes = rest;
        Some(part)
    }

    /// Every part, in order.
    pub fn iter(&self) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        let mut rest = *self;
        core::iter::from_fn(move || rest.pop())
    }

    /// The first part with this name.
    pub fn get(&self, name: &str) -> Option<Part<'a>> {
        // Most parts are passed over, so their names are not checked to be text.
        type Unread<'a> = (&'a [u8], PartKind, u32, &'a [u8], &'a [u8]);
        let mut rest = *self;
        loop {
            let (part, after) = postcard::take_from_bytes::<Unread<'a>>(rest.bytes).ok()?;
            if part.0.get(self.prefix..) == Some(name.as_bytes()) {
                return rest.pop();
            }
            rest.bytes = after;
        }
    }

    /// The content of the text with this name.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.get(name)?.text()
    }

    /// The parts under `list/0/`, then those under `list/1/` and so on, without that prefix.
    pub fn groups<'l>(
        &self,
        list: &'l str,
    ) -> impl Iterator<Item = Parts<'a>> + Clone + use<'a, 'l> {
        let prefix_of = move |part: Part<'a>| {
            let below = part.name.strip_prefix(list)?.strip_prefix('/')?;
            Some(&part.name[..list.len() + below.find('/')? + 2])
        };
        let mut rest = *self;
        core::iter::from_fn(move || {
            let (start, prefix) = loop {
                let start = rest.bytes;
                if let Some(prefix) = prefix_of(rest.pop()?) {
                    break (start, prefix);
                }
            };
            let mut ahead = rest;
            while ahead.pop().is_some_and(|p| p.name.starts_with(prefix)) {
                rest = ahead;
            }
            Some(Parts {
                bytes: &start[..start.len() - rest.bytes.len()],
                prefix: rest.prefix + prefix.len(),
            })
        })
    }

    /// The parts from group `from` of `list` up to, but not including, group `to`, with their
    /// whole names. If there is no such group, they end where the list of all parts does.
    pub(crate) fn groups_between(&self, list: &str, from: usize, to: usize) -> Self {
        let offset = |index: usize| match self.groups(list).nth(index) {
            Some(group) => group.bytes.as_ptr().addr() - self.bytes.as_ptr().addr(),
            None => self.bytes.len(),
        };
        Self {
            bytes: &self.bytes[offset(from.min(to))..offset(to)],
            prefix: self.prefix,
        }
    }
}

/// Lists of parts read as one, an earlier list hiding a later one's part of the same name: say a
/// candidate, then its collaborators, then what the user gave.
#[derive(Clone, Copy, Debug, Default)]
pub struct Design<'a> {
    parts: Parts<'a>,
    under: Option<&'a Design<'a>>,
}

impl<'a> From<Parts<'a>> for Design<'a> {
    fn from(parts: Parts<'a>) -> Self {
        Self { parts, under: None }
    }
}

impl<'a> Design<'a> {
    /// This design with `parts` in front of it.
    pub fn with<'b>(&'b self, parts: Parts<'b>) -> Design<'b> {
        Design {
            parts,
            under: Some(self),
        }
    }

    /// Its lists, from the front.
    pub(crate) fn layers(&self) -> impl Iterator<Item = Parts<'a>> + Clone + use<'a> {
        core::iter::successors(Some(*self), |design| design.under.copied())
            .map(|design| design.parts)
    }

    /// Takes the first part off the front.
    pub(crate) fn pop(&mut self) -> Option<Part<'a>> {
        loop {
            match self.parts.pop() {
                None => *self = *self.under?,
                part => return part,
            }
        }
    }

    /// Every part, hidden ones too, from the front.
    pub fn iter(&self) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
        let mut rest = *self;
        core::iter::from_fn(move || rest.pop())
    }

    /// The part with this name.
    pub fn get(&self, name: &str) -> Option<Part<'a>> {
        self.layers().find_map(|parts| parts.get(name))
    }

    /// The content of the text with this name.
    pub fn text(&self, name: &str) -> Option<&'a str> {
        self.get(name)?.text()
    }

    /// The content of a grid that must be there.
    pub fn grid(&self, name: &str) -> Result<Grid<'a>> {
        let grid = self.get(name).and_then(|part| part.grid());
        grid.ok_or_else(|| error!(BadPart, "a grid named `{name}` is needed"))
    }
}
