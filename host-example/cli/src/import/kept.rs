//! What one of our exports holds besides tiles, such as rules and powerups.

use base64::prelude::{BASE64_STANDARD, Engine};
use ludogen_core::ground::{Part, PartKind, Parts, PartsBuf};

use super::drawing::{DrawnObject, Label};
use super::{Drawing, PARTS, PLACED, simplified};
use crate::failure::{Failure, Result};
use crate::game_file::RULES;
use crate::parts;

/// A table or record whose rows stand in the map as objects.
struct ObjectTable {
    name: String,
    columns: Vec<String>,
    /// What a field is if an object lacks it: as in the first row that was exported.
    usual: Vec<f64>,
    rows: Vec<Vec<f64>>,
}

pub(super) struct Kept {
    stored: Vec<u8>,
    placed: Vec<ObjectTable>,
}

/// The settings of the described game that a level was exported from.
pub(crate) fn rules(drawing: &Drawing) -> Result<String> {
    let stored = Kept::of(drawing)?.stored;
    Ok(Parts::read(&stored)?.text(RULES).unwrap_or_default().into())
}

impl Kept {
    pub fn of(drawing: &Drawing) -> Result<Self> {
        let damaged = || {
            Failure::refused(format_args!(
                "the property `{PARTS}` has been changed; export it again"
            ))
        };
        let stored = BASE64_STANDARD.decode(drawing.property(PARTS).unwrap_or_default());
        let stored = stored.map_err(|_| damaged())?;
        let placed = |part: Part<'_>| {
            Some(ObjectTable {
                name: part.name.strip_prefix(PLACED)?.into(),
                columns: part.columns().map(|column| column.name.into()).collect(),
                usual: part.rows().next()?.collect(),
                rows: Vec::new(),
            })
        };
        let placed = Parts::read(&stored)
            .map_err(|_| damaged())?
            .iter()
            .filter_map(placed)
            .collect();
        Ok(Self { stored, placed })
    }

    /// The table whose rows are called so.
    pub fn table(&self, label: &Label) -> Option<usize> {
        let is_called = |table: &ObjectTable| {
            (label.names.iter()).any(|name| simplified(name) == simplified(&table.name))
        };
        self.placed.iter().position(is_called)
    }

    /// If the object is a row of a table, adds it there, and gives the fields that were not read.
    pub fn place<'o>(&mut self, object: &'o DrawnObject, at: [i64; 2]) -> Option<Vec<&'o str>> {
        let index = self.table(&object.label)?;
        let table = &mut self.placed[index];
        let (mut row, mut unread) = (table.usual.clone(), Vec::new());
        let fields = object
            .fields
            .iter()
            .map(|(name, value)| (name.as_str(), *value));
        for (name, value) in fields.chain([("x", Some(at[0] as f64)), ("y", Some(at[1] as f64))]) {
            let column = table
                .columns
                .iter()
                .position(|column| simplified(column) == simplified(name));
            match column.zip(value) {
                Some((column, value)) => row[column] = value,
                None => unread.push(name),
            }
        }
        table.rows.push(row);
        Some(unread)
    }

    /// The stored form of the parts, with each table as the map now has it.
    pub fn parts(&self) -> Result<Vec<u8>> {
        let mut stored = Vec::new();
        // The game's rules are settings, which the user may replace.
        for part in Parts::read(&self.stored)?
            .iter()
            .filter(|part| part.name != RULES)
        {
            let table = self
                .placed
                .iter()
                .find(|table| part.name.strip_prefix(PLACED) == Some(&table.name));
            if let Some(ObjectTable { name, rows, .. }) =
                table.filter(|table| part.kind == PartKind::Record && table.rows.len() != 1)
            {
                let (name, count) = (name.trim_end_matches("/_").replace('/', "_"), rows.len());
                return Err(Failure::refused(format_args!(
                    "the level needs exactly one `{name}`, and has {count}"
                )));
            }
            let cells = table.map(|table| table.rows.concat()).unwrap_or_default();
            let room =
                PartsBuf::OVERHEAD + part.columns.len() + part.data.len() + size_of_val(&cells[..]);
            stored.extend(parts::stored(room, |out| match (table, part.kind) {
                (None, _) => out.copy(part.name, &part),
                (Some(table), PartKind::Record) => out.record(&table.name, part.columns, &cells),
                (Some(table), _) => out.table(&table.name, part.columns, cells.iter().copied()),
            })?);
        }
        Ok(stored)
    }
}
