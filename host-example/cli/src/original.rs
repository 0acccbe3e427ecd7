//! `--from`: the design that variations are made of, and the settings that it was made with.

use std::path::Path;

use ludogen_core::ground::{Parts, PartsBuf};
use ludogen_core::job::{Pack, Registry};
use ludogen_core::play::{GameInfo, Tiles};

use crate::failure::{Failure, InFile, Result};
use crate::level_file::{Editor, LevelFile, is_pack};
use crate::{files, game_file, parts, summary};

/// What comes before the names of its parts, among a job's given ones.
pub(crate) const PREFIX: &str = "from/0/";
/// The parts of a result that are no part of its design.
const FINDINGS: [&str; 6] = [
    "inputs",
    "proved",
    "fitness",
    "cell",
    "measures",
    "plan/pack",
];
/// The settings that say how much was made and what it aimed at, which a variation does not inherit.
#[rustfmt::skip]
const NOT_INHERITED: [&str; 16] = [
    "levels", "worlds", "difficulty", "moves", "score", "actions", "path_px", "toggles", "distance",
    "max_work", "seeded", "endless", "recipe", "x_metric", "y_metric", "tries",
];

pub(crate) enum OriginalFile {
    File(Box<LevelFile>),
    /// Its parts, and its pack's recipe and settings.
    Stage(Vec<u8>, String, String),
}

impl OriginalFile {
    pub fn read(path: &Path, editor: &Editor) -> Result<Self> {
        if !is_pack(path) {
            return Ok(Self::File(Box::new(LevelFile::one(path, editor)?)));
        }
        let (path, stored) = files::read_pack(path)?;
        let pack = Pack::read(&stored).in_file(&path)?;
        let levels = summary::levels(pack.parts());
        let number =
            (editor.level.as_ref()).map_or((levels.len() == 1).then_some(1), |it| it.parse().ok());
        let Some(level) = levels.iter().find(|level| Some(level.number) == number) else {
            let message = format!(
                "it has {} levels; choose one with --level, counting from 1",
                levels.len()
            );
            return Err(Failure::refused(message)).in_file(&path);
        };
        let room = level.parts.bytes().len() + level.parts.iter().count() * PartsBuf::OVERHEAD;
        let design = parts::stored(room, |out| {
            let mut design = level
                .parts
                .iter()
                .filter(|part| !FINDINGS.contains(&part.name));
            design.try_for_each(|part| out.copy(part.name, &part))
        })?;
        Ok(Self::Stage(
            design,
            summary::made_by(&pack).into(),
            pack.settings().into(),
        ))
    }

    pub fn file(&self) -> Option<&LevelFile> {
        match self {
            Self::File(file) => Some(file),
            Self::Stage(..) => None,
        }
    }

    /// The lines that hold for a recipe unless the user sets their keys.
    pub fn settings(&self, registry: &Registry<'_>, recipe: &str) -> Result<Vec<String>> {
        let line = |key: &str, value: Option<&str>| {
            Some(format!("{key}={}", value.filter(|it| *it != "none")?))
        };
        let mut lines = Vec::new();
        match self {
            Self::File(file) => lines.extend(line("mechanic", file.mechanic())),
            Self::Stage(design, maker, settings) => {
                let (stage, own) = (
                    Parts::read(design)?,
                    settings.lines().filter(|_| maker == recipe),
                );
                let is_kept = |line: &&str| {
                    line.split_once('=')
                        .is_some_and(|it| !NOT_INHERITED.contains(&it.0))
                };
                lines.extend(own.filter(is_kept).map(String::from));
                lines.extend(
                    ["game", "mechanic"]
                        .into_iter()
                        .filter_map(|key| line(key, stage.text(key))),
                );
                lines.extend(
                    stage
                        .text(game_file::RULES)
                        .unwrap_or_default()
                        .lines()
                        .map(String::from),
                );
            }
        }
        let params = registry.params(recipe, "")?;
        let has = |key: &str| params.all().any(|param| param.name == key);
        if !has("distance") {
            return Err(Failure::refused(format_args!(
                "`{recipe}` makes no variations; leave out --from"
            )));
        }
        lines.retain(|line| {
            ["game", "mechanic"]
                .iter()
                .all(|key| has(key) || !line.starts_with(&format!("{key}=")))
        });
        Ok(lines)
    }

    /// The stored form of its parts, as a job is given them.
    pub fn parts(&self, game: &GameInfo) -> Result<Vec<u8>> {
        match self {
            Self::File(file) => file.parts(game, Tiles::Whole, (PREFIX, "rows")),
            Self::Stage(design, ..) => {
                let design = Parts::read(design)?;
                let room = design.bytes().len() + design.iter().count() * PartsBuf::OVERHEAD;
                Ok(parts::stored(room, |out| out.extend(PREFIX, design))?)
            }
        }
    }
}
