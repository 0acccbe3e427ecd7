//! Writing parts into borrowed memory.

use core::fmt::{Display, Write};

use super::parts::{CELL, MAX_NAME};
use super::{Arena, Grid, Part, PartKind, Parts, Result, Writer};
use crate::error;

/// A list of parts that can grow, up to the size of its memory. A write that fails adds nothing.
pub struct PartsBuf<'m> {
    bytes: &'m mut [u8],
    len: usize,
}

impl<'m> PartsBuf<'m> {
    /// Room enough for a part's name, columns and lengths, when its columns take up to 96 bytes.
    pub const OVERHEAD: usize = 2 * MAX_NAME + 16;

    /// An empty list.
    pub fn new(bytes: &'m mut [u8]) -> Self {
        Self { bytes, len: 0 }
    }

    /// An empty list with room for `bytes`.
    pub fn layout(arena: &mut Arena<'m>, bytes: usize) -> Self {
        Self::new(arena.slice(bytes))
    }

    /// What has been written.
    pub fn parts(&self) -> Parts<'_> {
        Parts::trusted(&self.bytes[..self.len])
    }

    /// What has been written, for as long as the memory is borrowed.
    pub(crate) fn into_parts(self) -> Parts<'m> {
        Parts::trusted(&self.bytes[..self.len])
    }

    /// The present end of the list, for [`PartsBuf::rewind`] and [`PartsBuf::between`].
    pub fn mark(&self) -> usize {
        self.len
    }

    /// Drops what was written after a mark. 0 drops everything.
    pub fn rewind(&mut self, mark: usize) {
        self.len = self.len.min(mark);
    }

    /// What was written between two marks.
    pub fn between(&self, from: usize, to: usize) -> Parts<'_> {
        Parts::trusted(&self.bytes[..self.len][from..to])
    }

    /// Puts what was written after `mark` in place of the parts between two earlier marks.
    #[cfg(feature = "gallery")]
    pub(crate) fn replace(&mut self, old: core::ops::Range<usize>, mark: usize) {
        let new = self.len - mark;
        self.bytes[old.start..self.len].rotate_right(new);
        (self.bytes).copy_within(old.end + new..self.len, old.start + new);
        self.len -= old.len();
    }

    /// Adds a part whose `bytes` of data are written by `fill`.
    fn add(
        &mut self,
        name: &dyn Display,
        (kind, width, columns): (PartKind, usize, &str),
        bytes: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<()> {
        let mut path = heapless::String::<MAX_NAME>::new();
        write!(path, "{name}")
            .map_err(|_| error!(BadPart, "the part name `{name}` is over {MAX_NAME} bytes"))?;
        let capacity = self.bytes.len();
        let full = || error!(TooSmall, "part `{path}` does not fit in {capacity} bytes");
        let width = u32::try_from(width).unwrap_or(u32::MAX);
        // The wire form of `Part`, up to and including the length of its data.
        let head = (path.as_str(), kind, width, columns, bytes as u64);
        let room = &mut self.bytes[self.len..];
        let head = postcard::to_slice(&head, room).map_err(|_| full())?.len();
        let data = room[head..].get_mut(..bytes).ok_or_else(full)?;
        fill(data);
        let part = Part {
            name: &path,
            kind,
            width,
            columns,
            data,
        };
        part.validate()?;
        self.len += head + bytes;
        Ok(())
    }

    /// Adds a copy of `part` under another name.
    pub fn copy(&mut self, name: impl Display, part: &Part<'_>) -> Result<()> {
        let form = (part.kind, part.width as usize, part.columns);
        self.add(&name, form, part.data.len(), |data| {
            data.copy_from_slice(part.data);
        })
    }

    /// Adds a copy of every part, with `prefix` before its name.
    pub fn extend(&mut self, prefix: impl Display, parts: Parts<'_>) -> Result<()> {
        parts
            .iter()
            .try_for_each(|part| self.copy(format_args!("{prefix}{}", part.name), &part))
    }

    /// Adds a grid.
    pub fn grid(&mut self, name: impl Display, grid: Grid<'_>) -> Result<()> {
        self.draw(name, grid.width(), grid.height(), |tiles| {
            tiles.copy_from_slice(grid.tiles());
        })
    }

    /// Adds a grid, every tile of which is written by `draw`.
    pub fn draw(
        &mut self,
        name: impl Display,
        width: usize,
        height: usize,
        draw: impl FnOnce(&mut [u8]),
    ) -> Result<()> {
        let tiles = width.saturating_mul(height);
        self.add(&name, (PartKind::Grid, width, ""), tiles, draw)
    }

    /// Adds a text.
    pub fn text(&mut self, name: impl Display, text: impl Display) -> Result<()> {
        let bytes = Writer::text(&mut [], &text);
        self.add(&name, (PartKind::Text, 0, ""), bytes, |data| {
            Writer::text(data, &text);
        })
    }

    /// Adds a blob.
    pub fn blob(&mut self, name: impl Display, bytes: &[u8]) -> Result<()> {
        self.add(&name, (PartKind::Blob, 0, ""), bytes.len(), |data| {
            data.copy_from_slice(bytes);
        })
    }

    /// Adds a table from its numbers, row by row. See [`Part::columns`] for `columns`.
    pub fn table(
        &mut self,
        name: impl Display,
        columns: &str,
        cells: impl Iterator<Item = f64> + Clone,
    ) -> Result<()> {
        self.numbers(&name, PartKind::Table, columns, cells)
    }

    /// Adds a table of so many rows, each of which `fill` gives in turn to the function that it gets.
    #[cfg(feature = "custom")]
    pub(crate) fn fill_table(
        &mut self,
        name: impl Display,
        columns: &str,
        rows: usize,
        fill: impl FnOnce(&mut dyn FnMut(&[f64])),
    ) -> Result<()> {
        let bytes = rows * columns.split(',').count() * CELL;
        self.add(&name, (PartKind::Table, 0, columns), bytes, |data| {
            let mut places = data.chunks_exact_mut(CELL);
            fill(&mut |row| {
                for (cell, place) in row.iter().zip(&mut places) {
                    place.copy_from_slice(&cell.to_le_bytes());
                }
            });
        })
    }

    /// Adds a record.
    pub fn record(&mut self, name: impl Display, columns: &str, values: &[f64]) -> Result<()> {
        self.numbers(&name, PartKind::Record, columns, values.iter().copied())
    }

    fn numbers(
        &mut self,
        name: &dyn Display,
        kind: PartKind,
        columns: &str,
        cells: impl Iterator<Item = f64> + Clone,
    ) -> Result<()> {
        let bytes = cells.clone().count() * CELL;
        self.add(name, (kind, 0, columns), bytes, |data| {
            for (place, cell) in data.chunks_exact_mut(CELL).zip(cells) {
                place.copy_from_slice(&cell.to_le_bytes());
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::{Code, ColumnKind, Design};

    #[test]
    fn every_kind_reads_back_from_its_stored_bytes() {
        let mut memory = [0; 300];
        let mut buf = PartsBuf::new(&mut memory);
        buf.grid("rows", Grid::new(2, b"S.#X")).unwrap();
        buf.text("title", format_args!("Zoë {}", 2)).unwrap();
        buf.blob("raw", &[0, 255]).unwrap();
        buf.table("t", "hold:[LR],n", [1.0, 2.0, 3.0, 4.5].into_iter())
            .unwrap();
        let parts = Parts::read(buf.parts().bytes()).unwrap();
        assert_eq!(parts.get("rows").unwrap().grid().unwrap().height(), 2);
        assert_eq!(parts.text("title"), Some("Zoë 2"));
        assert_eq!(parts.get("raw").unwrap().data, [0, 255]);
        let table = parts.get("t").unwrap();
        assert_eq!(table.cell(1, "n"), Some(4.5));
        assert_eq!(
            table.columns().next().unwrap().kind,
            ColumnKind::Letters("LR")
        );
    }

    #[test]
    fn a_malformed_or_oversized_part_adds_nothing() {
        let mut memory = [0; 64];
        let mut buf = PartsBuf::new(&mut memory);
        let refusals = [
            (buf.record("r", "a", &[f64::NAN]), Code::BadPart),
            (buf.record("r", "a,b", &[1.0]), Code::BadPart),
            (buf.text("a b", ""), Code::BadPart),
            (buf.grid("g", Grid::new(1, b"\n")), Code::BadPart),
            (buf.blob("b", &[0; 64]), Code::TooSmall),
        ];
        for (refusal, code) in refusals {
            assert_eq!(refusal.unwrap_err().code(), code);
        }
        assert_eq!(buf.mark(), 0);
    }

    #[test]
    fn groups_lose_their_prefix_and_the_front_of_a_design_wins() {
        let mut memory = [0; 200];
        let mut buf = PartsBuf::new(&mut memory);
        for name in ["a", "list/1/a", "list/1/b", "lists/0/a", "list/10/a"] {
            buf.text(name, name).unwrap();
        }
        let groups: Vec<_> = buf.parts().groups("list").collect();
        assert_eq!(groups.len(), 2);
        assert_eq!(groups[0].iter().count(), 2);
        let whole = Design::from(buf.parts());
        assert_eq!(whole.with(groups[1]).text("a"), Some("list/10/a"));
        assert_eq!(whole.text("a"), Some("a"));
    }
}
