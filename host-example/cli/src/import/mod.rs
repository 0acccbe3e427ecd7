//! Levels from editors. Each reader gives a [`Drawing`], and one set of rules turns that into tiles.

pub(crate) mod drawing;
mod folder;
mod frame;
mod guess;
mod kept;
pub(crate) mod ldtk;
mod mapping;
mod meaning;
pub(crate) mod outline;
mod proposal;
mod remarks;
pub(crate) mod text;
pub(crate) mod tiled;
pub(crate) mod translate;
mod vocabulary;
pub(crate) mod xml;

use std::path::Path;

use ludogen_core::ground::{Listed, MAX_SIDE};

pub(crate) use drawing::{Disk, Document, Drawing};
pub(crate) use folder::{extension, is_level_name, level_paths};
pub(crate) use kept::rules;
pub(crate) use mapping::{Mapping, simplified, tile_names};
pub(crate) use meaning::Interpreter;
pub(crate) use proposal::ProposedMapping;
use remarks::Remarks;
pub(crate) use translate::{Translation, translate};
pub(crate) use vocabulary::is_actor;

use crate::failure::{Failure, InFile, Result};

/// The properties in which an export names its game, and keeps what that needs besides tiles.
pub(crate) const GAME: &str = "ludogen_game";
pub(crate) const PARTS: &str = "ludogen_parts";

/// Among those parts, this comes before the name of a table whose rows stand in the map as objects.
pub(crate) const PLACED: &str = "placed/";

/// Which levels of a project to read.
#[derive(Clone, Copy)]
pub(crate) struct LevelFilter<'a> {
    /// A name, or a number from 1.
    pub level: Option<&'a str>,
    /// Whether each world is read as one level.
    pub is_world: bool,
}

impl LevelFilter<'_> {
    /// The indices of the chosen among these names. A level of a world is `WORLD/LEVEL`, or just
    /// `LEVEL`, which means the first of that name.
    fn among(&self, names: &[String]) -> Result<Vec<usize>> {
        let Some(wanted) = self.level else {
            return Ok((0..names.len()).collect());
        };
        let is_short = |name: &String| name.split_once('/').is_some_and(|(_, own)| own == wanted);
        let number = wanted
            .parse::<usize>()
            .ok()
            .and_then(|it| it.checked_sub(1));
        let index = (names.iter().position(|name| name == wanted))
            .or_else(|| names.iter().position(is_short))
            .or(number.filter(|index| *index < names.len()));
        let Some(index) = index else {
            let what = if self.is_world { "world" } else { "level" };
            return Err(Failure::refused(format_args!(
                "it has no {what} `{wanted}`, only {}",
                Listed(names.iter())
            )));
        };
        let namesakes = names.iter().filter(|name| is_short(name));
        if namesakes.clone().count() > 1 {
            let (all, first) = (Listed(namesakes), &names[index]);
            crate::console::note(format_args!(
                "`{wanted}` may be any of {all}; {first} is read"
            ));
        }
        Ok(vec![index])
    }
}

fn check_size([columns, rows]: [i64; 2]) -> Result<()> {
    match (columns.min(rows), columns.max(rows)) {
        (..=0, _) => Err(Failure::refused("the level has no tiles")),
        (_, side) if side > MAX_SIDE as i64 => Err(Failure::refused(format_args!(
            "the level is too large: {columns} x {rows} tiles, and the limit is {MAX_SIDE} x {MAX_SIDE}"
        ))),
        _ => Ok(()),
    }
}

/// The chosen levels of an editor's file. `None` for any other file.
pub(crate) fn read(
    disk: &Disk,
    path: &Path,
    choice: LevelFilter<'_>,
) -> Result<Option<Vec<Drawing>>> {
    let refusal = match extension(path).as_str() {
        "json" if ldtk::is_project(&disk.read(path)?.text) => {
            return ldtk::read(disk, path, choice).map(Some);
        }
        "ldtk" => return ldtk::read(disk, path, choice).map(Some),
        "tmx" | "tmj" | "json" | "xml" => return Ok(Some(vec![tiled::read(disk, path)?])),
        "world" => return tiled::world::read(disk, path, choice).map(Some),
        "ldtkl" => "this is one level of a project; give the .ldtk file, and choose with --level",
        "ludo" => "this is a pack; `ludogen export` writes its levels as files",
        "tsx" | "tsj" => "this is a tileset; give the map that uses it",
        _ => return Ok(None),
    };
    Err(Failure::refused(refusal)).in_file(path)
}
