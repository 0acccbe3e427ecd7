//! A recording of a real game: CSV, with the buttons held in each frame and the place after it.

use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, StringRecord, Trim};
use ludogen_core::ground::{Listed, PartsBuf};

use crate::failure::{Failure, InFile, Result};
use crate::{console, files, parts};

/// The columns that are read. Those from `FIRST_BUTTON` on are buttons.
const COLUMNS: [&str; 10] = [
    "x", "y", "frame", "left", "right", "up", "down", "jump", "dash", "run",
];
const FRAME: usize = 2;
const FIRST_BUTTON: usize = 3;
const HEADER: &str = "frame,left,right,jump,x,y";

/// The header is among this many first lines.
const HEADER_WITHIN: usize = 50;
const MAX_ROWS: usize = 100_000;

pub(crate) struct Recording {
    pub path: PathBuf,
    /// A value for each of [`COLUMNS`]. Each run's frames count from 0.
    rows: Vec<[f64; COLUMNS.len()]>,
    /// The line that each row is on.
    lines: Vec<u64>,
    header: RecordingHeader,
}

struct RecordingHeader {
    line: u64,
    delimiter: u8,
    /// In lower case, and without any empty ones at the end.
    names: Vec<String>,
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Result<(u64, StringRecord)>> {
    let reader = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    let numbered = move |record: StringRecord| {
        // A record's position is before any blank lines that come ahead of it.
        let line = record.position().map_or(0, |position| {
            let ahead = text.bytes().skip(position.byte() as usize);
            position.line() + ahead.take_while(|byte| *byte == b'\n').count() as u64
        });
        (line, record)
    };
    (reader.into_records()).map(move |record| record.map(numbered).map_err(Failure::refused))
}

fn on(line: u64) -> impl Fn(Failure) -> Failure {
    move |failure| failure.within(format_args!("line {line}"))
}

impl RecordingHeader {
    /// The line that names the most columns, with commas, semicolons or tabs between them.
    fn find(text: &str) -> Result<Self> {
        let headers = [b',', b';', b'\t'].into_iter().flat_map(|delimiter| {
            let first = records(text, delimiter).take(HEADER_WITHIN).flatten();
            first.map(move |(line, record)| {
                let mut names: Vec<_> = record.iter().map(str::to_lowercase).collect();
                names.truncate(
                    names
                        .iter()
                        .rposition(|name| !name.is_empty())
                        .map_or(0, |last| last + 1),
                );
                Self {
                    line,
                    delimiter,
                    names,
                }
            })
        });
        let known = |header: &Self| COLUMNS.iter().filter_map(|name| header.place(name)).count();
        let best = headers.min_by_key(|header| std::cmp::Reverse(known(header)));
        let header = best.filter(|header| known(header) > 0).ok_or_else(|| {
            Failure::refused(format_args!(
                "line 1: there is no header; begin with the columns' names, such as {HEADER}"
            ))
        })?;
        header.check().map_err(on(header.line))?;
        Ok(header)
    }

    fn place(&self, column: &str) -> Option<usize> {
        self.names.iter().position(|name| name == column)
    }

    fn unread(&self) -> impl Iterator<Item = &String> + Clone {
        let names = self.names.iter();
        names.filter(|name| !name.is_empty() && !COLUMNS.contains(&name.as_str()))
    }

    /// The refusal of a header that lacks a column. `what` is what goes under it.
    fn lacks(&self, column: &str, what: &str) -> Failure {
        let rename = match self.unread().next() {
            Some(_) => format!(", or give that name to one of: {}", Listed(self.unread())),
            None => String::new(),
        };
        Failure::refused(format_args!(
            "there is no column `{column}`; add it, with {what}{rename}"
        ))
    }

    fn check(&self) -> Result<()> {
        for column in COLUMNS {
            if self.names.iter().filter(|name| *name == column).count() > 1 {
                let message = format!("there are two columns `{column}`; rename or delete one");
                return Err(Failure::refused(message));
            }
        }
        match ["x", "y"].iter().find(|axis| self.place(axis).is_none()) {
            Some(axis) => Err(self.lacks(axis, "the player's place in pixels")),
            None => Ok(()),
        }
    }

    /// A row's values. A column that the file lacks is 0.
    fn row(&self, record: &StringRecord) -> Result<[f64; COLUMNS.len()]> {
        let (count, wanted) = (record.len(), self.names.len());
        if record.iter().skip(wanted).any(|cell| !cell.is_empty()) {
            return Err(Failure::refused(format_args!(
                "the row has {count} cells, and the header {wanted}; name every column, and write \
                 fractions with a point"
            )));
        }
        let mut row = [0.0; COLUMNS.len()];
        for (index, column) in COLUMNS.iter().enumerate() {
            let Some(place) = self.place(column) else {
                continue;
            };
            let Some(cell) = record.get(place) else {
                return Err(Failure::refused(format_args!(
                    "the row ends before `{column}`; complete it, or delete it if it is the last"
                )));
            };
            let (value, allowed) = match index {
                ..FRAME => (self.number(cell), "a number of pixels, such as 56.5"),
                FRAME => (
                    self.number(cell).filter(|n| *n >= 0.0 && n.fract() == 0.0),
                    "a whole number from 0 up",
                ),
                _ => (self.button(cell), "0 or 1"),
            };
            row[index] = value.ok_or_else(|| {
                Failure::refused(format_args!(
                    "`{column}` cannot be `{cell:.48}`; write {allowed}"
                ))
            })?;
        }
        Ok(row)
    }

    /// Spreadsheets that put semicolons between cells write a comma for the point.
    fn number(&self, cell: &str) -> Option<f64> {
        let number = match self.delimiter {
            b';' => cell.replace(',', ".").parse::<f64>(),
            _ => cell.parse(),
        };
        number.ok().filter(|number| number.is_finite())
    }

    fn button(&self, cell: &str) -> Option<f64> {
        let word = cell.to_ascii_lowercase().parse::<bool>().ok();
        let number = self.number(cell).filter(|n| [0.0, 1.0].contains(n));
        number.or(word.map(f64::from))
    }
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_large_text(path)?;
        let mut recording = Self {
            path: path.into(),
            rows: Vec::new(),
            lines: Vec::new(),
            header: RecordingHeader::find(&text).in_file(path)?,
        };
        recording.read_rows(&text).in_file(path)?;
        if recording.header.unread().next().is_some() {
            console::note(format_args!(
                "{}: columns not read: {}. The buttons are {}",
                path.display(),
                Listed(recording.header.unread()),
                Listed(COLUMNS[FIRST_BUTTON..].iter())
            ));
        }
        Ok(recording)
    }

    fn read_rows(&mut self, text: &str) -> Result<()> {
        let header = &self.header;
        let (mut last, mut frame) = (None, 0.0);
        for record in records(text, header.delimiter) {
            let (line, record) = record?;
            // Files that were joined have the header again.
            let is_header = || {
                record
                    .iter()
                    .map(str::to_lowercase)
                    .eq(header.names.iter().cloned())
            };
            if line <= header.line || record.iter().all(str::is_empty) || is_header() {
                continue;
            }
            let mut row = header.row(&record).map_err(on(line))?;
            let stated = header.place("frame").map(|_| row[FRAME]);
            frame = match (last.replace(stated), stated) {
                (None, _) | (_, Some(0.0)) => 0.0,
                (Some(Some(last)), Some(stated)) if stated != last + 1.0 => {
                    return Err(on(line)(Failure::refused(format_args!(
                        "`frame` is {stated} after {last}; write one row for each step of the \
                         physics, in order, or 0 to start a new run from rest"
                    ))));
                }
                _ => frame + 1.0,
            };
            if self.rows.len() == MAX_ROWS {
                let message = format!("the limit is {MAX_ROWS} rows; a minute of play is enough");
                return Err(on(line)(Failure::refused(message)));
            }
            row[FRAME] = frame;
            self.rows.push(row);
            self.lines.push(line);
        }
        match self.rows.is_empty() {
            true => Err(on(header.line)(Failure::refused(
                "there are no rows under the header; record a minute of play",
            ))),
            false => Ok(()),
        }
    }

    /// Refuses a recording that has no column for `button`, and yet goes far the way that only it
    /// leads: along an axis, with a sign.
    pub fn check_column(&self, button: &str, (axis, sign): (usize, f64), far: f64) -> Result<()> {
        if self.header.place(button).is_some() {
            return Ok(());
        }
        let mut travelled = 0.0;
        let is_far = |pair: &[[f64; COLUMNS.len()]]| {
            if pair[1][FRAME] > 0.0 {
                travelled += ((pair[1][axis] - pair[0][axis]) * sign).max(0.0);
            }
            travelled > far
        };
        let Some(row) = self.rows.windows(2).position(is_far) else {
            return Ok(());
        };
        let what = format!(
            "1 while the button is held, as it seems to be by line {}",
            self.lines[row + 1]
        );
        Err(on(self.header.line)(self.header.lacks(button, &what))).in_file(&self.path)
    }

    /// The stored form of its table.
    pub fn parts(&self, name: &str) -> Result<Vec<u8>> {
        let (cells, columns) = (self.rows.as_flattened(), COLUMNS.join(","));
        let room = PartsBuf::OVERHEAD + columns.len() + size_of_val(cells);
        Ok(parts::stored(room, |out| {
            out.table(name, &columns, cells.iter().copied())
        })?)
    }

    /// Where the player was after a row's frame, in pixels.
    pub fn place(&self, row: usize) -> Option<[f64; 2]> {
        self.rows.get(row).map(|row| [row[0], row[1]])
    }

    pub fn line(&self, row: usize) -> Option<u64> {
        self.lines.get(row).copied()
    }
}
