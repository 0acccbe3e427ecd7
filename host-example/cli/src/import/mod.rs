//! Levels from editors. Each reader gives a [`Drawing`], and one set of rules turns that into tiles.

mod folder;
mod kept;
mod ldtk;
mod mapping;
mod tiled;
mod translate;

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use ludogen_core::ground::MAX_SIDE;

pub(crate) use folder::level_paths;
pub(crate) use kept::rules;
pub(crate) use mapping::{Mapping, simplified, tile_names};
pub(crate) use translate::translate;

use crate::failure::{Failure, InFile, Result};

/// The properties in which an export names its game, and keeps what that needs besides tiles.
pub(crate) const GAME: &str = "ludogen_game";
pub(crate) const PARTS: &str = "ludogen_parts";

/// Among those parts, this comes before the name of a table whose rows stand in the map as objects.
pub(crate) const PLACED: &str = "placed/";

/// A level as an editor has it. Places and sizes are in cells.
#[derive(Default)]
pub(crate) struct Drawing {
    /// Its name among the levels of its file, if a file can have several.
    pub name: String,
    /// Its columns and rows. An endless map has none, and ends where its tiles do.
    size: Option<[i64; 2]>,
    /// From the bottom up.
    layers: Vec<Layer>,
    /// The properties that are text.
    properties: BTreeMap<String, String>,
    /// The level's size in pixels, if each layer has a grid of its own.
    pixels: Option<[f64; 2]>,
}

impl Drawing {
    pub fn property(&self, name: &str) -> Option<&str> {
        let text = self.properties.get(name).map(String::as_str);
        text.filter(|text| !text.is_empty())
    }
}

#[derive(Default)]
struct Layer {
    name: String,
    /// The groups that it is in.
    groups: Vec<String>,
    /// What it is, if that is something that is only ever seen.
    decoration: Option<&'static str>,
    /// The side of a cell, in pixels.
    cell: f64,
    /// In pixels.
    offset: [f64; 2],
    tiles: Vec<Tile>,
    /// Their places and sizes are in pixels.
    objects: Vec<Object>,
}

/// What a mapping can call a tile or an object by.
#[derive(Default, PartialEq, Eq, Hash)]
struct Label {
    /// The most particular first.
    names: Vec<String>,
    /// Its tileset, or its layer if that holds numbers, and its number there.
    number: Option<(String, u32)>,
}

impl Label {
    fn new<'n>(names: impl IntoIterator<Item = &'n str>, number: Option<(&str, u32)>) -> Self {
        let names = names.into_iter().filter(|name| !name.is_empty());
        Self {
            names: names.map(String::from).collect(),
            number: number.map(|(set, number)| (set.to_owned(), number)),
        }
    }

    /// The key that a mapping would best give it.
    fn key(&self) -> Option<String> {
        let numbered = self
            .number
            .as_ref()
            .map(|(set, number)| format!("{set}:{number}"));
        self.names.last().cloned().or(numbered)
    }
}

struct Tile {
    at: [i64; 2],
    label: Rc<Label>,
    is_flipped: bool,
}

struct Object {
    label: Label,
    corner: [f64; 2],
    size: [f64; 2],
    /// What it is, if not an upright box or a point.
    odd: Option<&'static str>,
    /// Its properties, with the values of those that are numbers.
    fields: Vec<(String, Option<f64>)>,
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

/// The levels of an editor's file, or the one that is `wanted`. `None` for any other file.
pub(crate) fn read(path: &Path, wanted: Option<&str>) -> Result<Option<Vec<Drawing>>> {
    let refusal = match folder::extension(path).as_str() {
        "tmx" => return Ok(Some(vec![tiled::read(path)?])),
        "ldtk" => return ldtk::read(path, wanted).map(Some),
        "tmj" | "json" => {
            "maps in JSON are not read; save it as .tmx from Tiled, or .ldtk from LDtk"
        }
        "ldtkl" => "this is one level of a project; give the .ldtk file, and choose with --level",
        "ludo" => "this is a pack; `ludogen export` writes its levels as files",
        "tsx" => "this is a tileset; give the .tmx map that uses it",
        _ => return Ok(None),
    };
    Err(Failure::refused(refusal)).in_file(path)
}
