//! From `--config` and `--set` to the core's lines of `key=value`.

use std::collections::BTreeMap;
use std::path::Path;

use ludogen_core::job::Registry;
use toml::{Spanned, Value};

use crate::args::Parameters;
use crate::failure::{Failure, InFile, Result};
use crate::files;

struct Setting {
    line: String,
    /// Where the user wrote it, for messages.
    origin: String,
}

/// What the user set, weakest first.
#[derive(Default)]
pub(crate) struct Settings {
    list: Vec<Setting>,
    /// The config file's `seed`.
    pub seed: Option<u64>,
}

impl Settings {
    pub fn read(parameters: &Parameters) -> Result<Self> {
        Self::for_game(parameters, None)
    }

    /// `game` is the one that a level file names, and holds unless the user sets another.
    pub fn for_game(parameters: &Parameters, game: Option<&str>) -> Result<Self> {
        let mut settings = Self::default();
        if let Some(game) = game {
            settings.push(format!("game={game}"), "the level's `game`")?;
        }
        if let Some(path) = &parameters.config {
            settings.read_config(path)?;
        }
        for line in &parameters.set {
            if key(line) == "seed" {
                return Err(
                    Failure::refused("the seed is not a parameter; give it with --seed")
                        .within("--set"),
                );
            }
            settings.push(line.clone(), "--set")?;
        }
        Ok(settings)
    }

    pub fn push(&mut self, line: String, origin: &str) -> Result<()> {
        if line.trim().contains('\n') {
            return Err(Failure::refused("a value must be on one line").within(origin));
        }
        let origin = origin.to_owned();
        self.list.push(Setting { line, origin });
        Ok(())
    }

    fn read_config(&mut self, path: &Path) -> Result<()> {
        let text = files::read_text(path)?;
        let table: BTreeMap<Spanned<String>, Value> = toml::from_str(&text)
            .map_err(|error| Failure::refused(error.to_string().trim_end()))
            .in_file(path)?;
        let breaks: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        for (key, value) in &table {
            let line = 1 + breaks.partition_point(|at| *at < key.span().start);
            let origin = format!("{}: line {line}", path.display());
            if key.as_ref() == "seed" {
                let seed = spelt(value).and_then(|seed| seed.parse().ok());
                let refusal = || Failure::refused("`seed` is a whole number from 0 up");
                self.seed = Some(seed.ok_or_else(|| refusal().within(&origin))?);
            } else {
                self.push_value(key.as_ref(), value, &origin)?;
            }
        }
        Ok(())
    }

    /// To TOML a key with dots, as a plugin's may be, is a table within a table.
    fn push_value(&mut self, key: &str, value: &Value, origin: &str) -> Result<()> {
        match (value, spelt(value)) {
            (Value::Table(table), _) => table.iter().try_for_each(|(inner, value)| {
                self.push_value(&format!("{key}.{inner}"), value, origin)
            }),
            (_, Some(value)) => self.push(format!("{key}={value}"), origin),
            (_, None) => {
                let message = format!("`{key}` must be a number, a string or a list of them");
                Err(Failure::refused(message).within(origin))
            }
        }
    }

    /// The lines, once the recipe has accepted them.
    pub fn checked(&self, registry: &Registry<'_>, recipe: &str) -> Result<String> {
        registry.recipe(recipe)?;
        let lines = |wanted: &dyn Fn(&str) -> bool| {
            let lines = self.list.iter().map(|setting| setting.line.as_str());
            lines
                .filter(|line| wanted(line))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let all = lines(&|_| true);
        let Err(error) = registry.params(recipe, &all) else {
            return Ok(all);
        };
        // The line at fault gives the same error alone, or among the species that own its key.
        let species = lines(&|line| key(line) == "species");
        let gives_it = |lines: &str| registry.params(recipe, lines).err().as_ref() == Some(&error);
        let alone = self.list.iter().find(|setting| gives_it(&setting.line));
        let culprit = alone.or_else(|| {
            let mut list = self.list.iter();
            list.find(|setting| gives_it(&format!("{species}\n{}", setting.line)))
        });
        Err(match culprit {
            Some(setting) => Failure::from(error).within(&setting.origin),
            None => error.into(),
        })
    }
}

fn key(line: &str) -> &str {
    line.split_once('=').map_or(line, |(key, _)| key).trim()
}

/// A value as `--set` would give it.
fn spelt(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Float(number) => Some(number.to_string()),
        Value::Boolean(flag) => Some(flag.to_string()),
        Value::Array(items) => {
            let items: Option<Vec<_>> = items.iter().map(spelt).collect();
            Some(items?.join(","))
        }
        Value::Datetime(_) | Value::Table(_) => None,
    }
}
