//! From a game file to settings, each with the line that it came from.

use std::path::Path;

use ludogen_core::ground::{Listed, Param, unknown_name};
use serde::Deserialize;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Value};

use crate::failure::{Failure, InFile, Result};
use crate::files;

const FORM: &str = "Write `key = value` once for each key, with a point in a fraction, and with \
    quotes round a word or a tile's character: height = 4.3, view = \"side\", \"#\" = \"solid\"";

/// A parameter, as a file sets it.
pub(crate) struct FileSetting {
    pub key: String,
    pub value: String,
    /// From 1.
    pub line: usize,
}

struct GameFileReader<'a> {
    keys: &'a [Param],
    /// Where each line ends.
    breaks: Vec<usize>,
    entries: Vec<FileSetting>,
}

pub(crate) fn read(path: &Path, keys: &[Param]) -> Result<Vec<FileSetting>> {
    parse(&files::read_text(path)?, keys).in_file(path)
}

fn parse(text: &str, keys: &[Param]) -> Result<Vec<FileSetting>> {
    let table = DeTable::parse(text)
        .map_err(|error| Failure::refused(error.to_string().trim_end()).and(FORM))?;
    let mut reader = GameFileReader {
        keys,
        breaks: text.match_indices('\n').map(|(at, _)| at).collect(),
        entries: Vec::new(),
    };
    for (key, value) in table.get_ref() {
        let (name, line) = (key.get_ref().as_ref(), reader.line(key));
        match value.get_ref() {
            DeValue::Table(section) => reader.section((name, line), section)?,
            _ => reader.set(name, value, line).map_err(on(line))?,
        }
    }
    Ok(reader.entries)
}

fn on(line: usize) -> impl Fn(Failure) -> Failure {
    move |failure| failure.within(format_args!("line {line}"))
}

impl<'a> GameFileReader<'a> {
    fn line<T>(&self, item: &Spanned<T>) -> usize {
        1 + self.breaks.partition_point(|at| *at < item.span().start)
    }

    fn names(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.keys.iter().map(|key| key.name)
    }

    fn has(&self, key: &str) -> bool {
        self.names().any(|name| name == key)
    }

    /// The keys of a section, without its name.
    fn under(&self, section: &str) -> Vec<&'a str> {
        let inner = |name: &'a str| name.strip_prefix(section)?.strip_prefix('.');
        self.names().filter_map(inner).collect()
    }

    fn add(&mut self, key: &str, value: String, line: usize) {
        let key = key.to_owned();
        self.entries.push(FileSetting { key, value, line });
    }

    fn section(&mut self, (name, line): (&str, usize), table: &DeTable<'_>) -> Result<()> {
        if self.under(name).is_empty() {
            let mut sections: Vec<_> = (self.names())
                .filter_map(|name| Some(name.split_once('.')?.0))
                .collect();
            sections.dedup();
            let refusal = match self.has(name) {
                true => Failure::refused(format_args!(
                    "`{name}` is not a section; write `{name} = ...` above the first section"
                )),
                false => unknown_name("section", name, sections.iter().copied()).into(),
            };
            return Err(on(line)(refusal));
        }
        if self.has(name) {
            self.add(name, "on".into(), line);
        }
        for (key, value) in table {
            let (inner, line) = (key.get_ref().as_ref(), self.line(key));
            match name {
                "tiles" => self.tile(inner, value.get_ref(), line),
                _ => self.set(&format!("{name}.{inner}"), value, line),
            }
            .map_err(on(line))?;
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Spanned<DeValue<'_>>, line: usize) -> Result<()> {
        let is_section = !self.under(key).is_empty();
        let value = Value::deserialize(ValueDeserializer::from(value.clone()));
        let value = match (value, is_section) {
            (Ok(Value::Boolean(is_on)), true) if self.has(key) => {
                Some(if is_on { "on" } else { "off" }.into())
            }
            (_, true) => {
                let inner = self.under(key);
                return Err(Failure::refused(format_args!(
                    "`{key}` is a section; write [{key}] on a line of its own, and under it any of {}",
                    Listed(inner.iter())
                )));
            }
            _ if !self.has(key) => return Err(self.unknown(key)),
            (value, _) => value.ok().as_ref().and_then(spelt),
        };
        let Some(value) = value.filter(|value| !value.trim().is_empty()) else {
            return Err(Failure::refused(format_args!(
                "`{key}` needs a number or a word; leave it out for its default"
            )));
        };
        self.add(key, value, line);
        Ok(())
    }

    /// Says which key was meant, and where that goes.
    fn unknown(&self, key: &str) -> Failure {
        let (section, inner) = key.split_once('.').unwrap_or(("", key));
        let names = self.names().filter(|name| !name.starts_with("tiles."));
        let is_meant =
            |name: &&str| name.rsplit('.').next() == Some(inner) || name.replace('.', "_") == inner;
        let homes: Vec<_> = names.filter(is_meant).collect();
        let fix = match homes[..] {
            [home] => match home.split_once('.') {
                Some((section, inner)) => format!("write `{inner}` under [{section}]"),
                None => format!("move `{home}` above the first section"),
            },
            [_, _, ..] if section.is_empty() => {
                let section = |home: &&str| format!("[{}]", home.split('.').next().unwrap_or(""));
                let sections = Listed(homes.iter().map(section));
                format!("write it under one of {sections}")
            }
            _ if section.is_empty() => {
                let outer = self.names().filter(|name| !name.contains('.'));
                return unknown_name("key", key, outer).into();
            }
            _ => {
                let what = format!("[{section}] key");
                return unknown_name(&what, inner, self.under(section).into_iter()).into();
            }
        };
        Failure::refused(format_args!("unknown key `{key}`; {fix}"))
    }

    /// The file gives each character's kind, and the game takes each kind's characters.
    fn tile(&mut self, character: &str, kind: &DeValue<'_>, line: usize) -> Result<()> {
        let (kinds, kind) = (self.under("tiles"), kind.as_str().unwrap_or_default());
        let fault = match character.as_bytes() {
            [b'!'..=b'~'] if kind.is_empty() => {
                format!("needs a kind, in quotes: one of {}", Listed(kinds.iter()))
            }
            [b'!'..=b'~'] => String::new(),
            [b' '] => {
                "cannot be a tile, as spaces round a row are ignored; draw with . instead".into()
            }
            _ if kinds.contains(&character) => {
                format!("is a kind, and the character comes first: {kind:?} = \"{character}\"")
            }
            _ if self.has(character) => "is not a tile; move it above the first section".into(),
            _ => "is not one ASCII character; give each character a line of its own".into(),
        };
        if !fault.is_empty() {
            return Err(Failure::refused(format_args!(
                "under [tiles], `{character}` {fault}"
            )));
        }
        if !kinds.contains(&kind) {
            return Err(unknown_name("kind of tile", kind, kinds.into_iter()).into());
        }
        let key = format!("tiles.{kind}");
        match self.entries.iter_mut().find(|entry| entry.key == key) {
            Some(entry) => entry.value += character,
            None => self.add(&key, character.into(), line),
        }
        Ok(())
    }
}

/// A value as `--set` would give it.
pub(crate) fn spelt(value: &toml::Value) -> Option<String> {
    match value {
        toml::Value::String(text) => Some(text.clone()),
        toml::Value::Integer(number) => Some(number.to_string()),
        toml::Value::Float(number) => Some(number.to_string()),
        toml::Value::Boolean(flag) => Some(flag.to_string()),
        toml::Value::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(spelt).collect();
            Some(items?.join(","))
        }
        toml::Value::Datetime(_) | toml::Value::Table(_) => None,
    }
}
