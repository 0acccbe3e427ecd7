//! Text levels in their own characters. The legend is a mapping's `[tiles]` of one character each.

use std::collections::BTreeMap;
use std::ops::Range;

use ludogen_core::play::{GameInfo, Role, Tiles};

use super::{Mapping, Translation};
use crate::failure::Result;

pub(crate) struct TextLegend(BTreeMap<char, u8>);

impl TextLegend {
    pub fn of(mapping: &Mapping, game: &GameInfo, tiles: Tiles) -> Result<Self> {
        let mut legend = BTreeMap::new();
        for (key, value) in mapping.entities.iter().chain(&mapping.tiles) {
            if let Ok(typed) = key.parse::<char>() {
                let glyph = mapping.value(key, value, game, tiles)?.glyph();
                legend.extend(
                    glyph
                        .or(game.glyph(Role::Empty))
                        .map(|glyph| (typed, glyph)),
                );
            }
        }
        Ok(Self(legend))
    }

    /// Whether a space is a tile. Rows may then be of any length.
    fn has_spaces(&self) -> bool {
        self.0.contains_key(&' ')
    }

    /// What it does not list is the game's own.
    pub fn read(&self, typed: char) -> char {
        self.0.get(&typed).map_or(typed, |glyph| char::from(*glyph))
    }

    /// A character that is read as this tile.
    pub fn typed(&self, glyph: u8) -> Option<char> {
        let mut all = self.0.keys().copied().chain([char::from(glyph)]);
        all.find(|typed| self.read(*typed) == char::from(glyph))
    }

    /// Where each row of tiles is in a text.
    pub fn rows(&self, text: &str) -> Vec<Range<usize>> {
        let mut rows = Vec::new();
        let (mut start, mut rest) = (0, text);
        while !rest.is_empty() {
            let line = rest.split(['\r', '\n']).next().unwrap_or_default();
            let row = if self.has_spaces() { line } else { line.trim() };
            let indent = line.find(row).unwrap_or(0);
            rows.push(start + indent..start + indent + row.len());
            start += line.len()
                + if rest[line.len()..].starts_with("\r\n") {
                    2
                } else {
                    1
                };
            rest = text.get(start..).unwrap_or_default();
        }
        let drawn = |row: &Range<usize>| !row.is_empty();
        match (rows.iter().position(drawn), rows.iter().rposition(drawn)) {
            (Some(first), Some(last)) if self.has_spaces() => rows[first..=last].to_vec(),
            _ => rows.into_iter().filter(drawn).collect(),
        }
    }

    pub fn translate(&self, text: &str) -> Result<Translation> {
        Ok(Translation {
            text: self.in_own_characters(text)?,
            notes: Vec::from_iter(self.dropped(text)),
            ..Translation::default()
        })
    }

    /// Each row stays on the line that it was on, for the sake of messages.
    fn in_own_characters(&self, text: &str) -> Result<String> {
        if !self.has_spaces() {
            return Ok(text.chars().map(|typed| self.read(typed)).collect());
        }
        let drawn = text.trim_matches('\n');
        let width = drawn
            .lines()
            .map(|row| row.chars().count())
            .max()
            .unwrap_or(0);
        super::check_size([width, drawn.lines().count()].map(|side| side as i64))?;
        let mut rows = "\n".repeat(text.len() - text.trim_start_matches('\n').len());
        for row in drawn.lines() {
            let padded = row.chars().chain(std::iter::repeat(' ')).take(width);
            rows.extend(padded.map(|typed| self.read(typed)).chain(['\n']));
        }
        Ok(rows)
    }

    /// The note on lines of spaces that look like rows, and are not read as rows.
    fn dropped(&self, text: &str) -> Option<String> {
        let width = text.lines().map(|row| row.trim().chars().count()).max()?;
        let is_sky = |line: &&str| line.len() >= width.max(1) && line.bytes().all(|it| it == b' ');
        let count = text.lines().filter(is_sky).count();
        (count > 0 && !self.has_spaces()).then(|| {
            format!(
                "rows of spaces are not read ({count}); if they are open air, give --mapping a file \
                 with \" \" = \"empty\" under [tiles]"
            )
        })
    }
}
