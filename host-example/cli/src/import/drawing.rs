//! A level as an editor has it, whichever editor that is. Lengths are in pixels.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::outline::{Bounds, ObjectOutline, Vertex};
use crate::failure::Result;
use crate::files;

/// The most tiles that are read from one map, project or world, in all of its layers.
pub(super) const MOST_TILES: usize = 8_000_000;

/// A file, as it was when it was read.
#[derive(Default)]
pub(crate) struct Document {
    pub path: PathBuf,
    pub text: String,
}

impl Document {
    /// A path that it names.
    pub fn beside(&self, relative: &str) -> PathBuf {
        self.path.with_file_name("").join(relative)
    }
}

/// Reads each file once. A file that has been edited here is read as edited.
#[derive(Default)]
pub(crate) struct Disk(RefCell<BTreeMap<PathBuf, Rc<Document>>>);

impl Disk {
    pub fn read(&self, path: &Path) -> Result<Rc<Document>> {
        if let Some(document) = self.0.borrow().get(path) {
            return Ok(document.clone());
        }
        Ok(self.put(path, files::read_verbatim(path)?))
    }

    /// Has a file read as `text` from now on.
    pub fn put(&self, path: &Path, text: String) -> Rc<Document> {
        let path = path.to_owned();
        let document = Rc::new(Document { path, text });
        (self.0.borrow_mut()).insert(document.path.clone(), document.clone());
        document
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.borrow().keys().cloned().collect()
    }
}

#[derive(Default)]
pub(crate) struct Drawing {
    /// Its name among the levels of its file, if a file can have several.
    pub name: String,
    /// The editor's levels that it is made of: one, unless it is a world.
    pub rooms: Vec<DrawnRoom>,
    /// From the bottom up, in each room.
    pub layers: Vec<Layer>,
    /// The properties that are text.
    pub properties: BTreeMap<String, String>,
    /// What its reader has to say.
    pub notes: Vec<String>,
}

pub(crate) struct DrawnRoom {
    /// An endless map has none, and ends where its tiles do.
    pub bounds: Option<Bounds>,
    /// The file that holds its layers.
    pub document: Rc<Document>,
    /// In a world, its level's.
    pub properties: BTreeMap<String, String>,
}

impl Drawing {
    pub fn property(&self, name: &str) -> Option<&str> {
        let text = self.properties.get(name).map(String::as_str);
        text.filter(|text| !text.is_empty())
    }

    /// Levels, each with the place of its top left, as one.
    pub(super) fn world(name: String, levels: Vec<(Self, Vertex)>) -> Self {
        let mut world = Self {
            name,
            ..Self::default()
        };
        for (level, corner) in levels {
            let moved = |point: Vertex| [0, 1].map(|axis| point[axis] + corner[axis]);
            for mut layer in level.layers {
                layer.offset = moved(layer.offset);
                layer.room += world.rooms.len();
                world.layers.push(layer);
            }
            for mut room in level.rooms {
                (room.bounds.iter_mut()).for_each(|it| it.corner = moved(it.corner));
                room.properties.clone_from(&level.properties);
                world.rooms.push(room);
            }
            if world.properties.is_empty() {
                world.properties = level.properties;
            }
            world.notes.extend(level.notes);
        }
        world
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Holds {
    #[default]
    Tiles,
    /// LDtk's IntGrid values.
    Numbers,
    Objects,
}

#[derive(Default)]
pub(crate) struct Layer {
    pub name: String,
    /// Its own names, then those of the groups that it is in.
    pub label: Label,
    pub holds: Holds,
    /// What it is, if that is something that is only ever seen.
    pub decoration: Option<&'static str>,
    pub is_hidden: bool,
    /// Whether it scrolls at another speed than the level.
    pub has_parallax: bool,
    /// The side of a cell.
    pub cell: f64,
    pub offset: Vertex,
    pub tiles: Vec<DrawnTile>,
    pub objects: Vec<DrawnObject>,
    pub palette: Rc<LayerTiles>,
    pub room: usize,
    /// The indices that lead to it in its room's file.
    pub address: Vec<usize>,
}

/// What a layer could be painted with.
#[derive(Default)]
pub(crate) struct LayerTiles {
    /// Those that have a name, a property or a collider.
    pub looks: Vec<Rc<Look>>,
    /// Each tileset's name, and the stamp of its first tile.
    pub sets: Vec<(String, u32)>,
}

/// What a mapping can call a layer, a tile or an object by.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Label {
    /// The most particular first.
    pub names: Vec<String>,
    /// Its properties as `KEY=VALUE`, those that are true as `KEY` too, and its tags.
    pub tags: Vec<String>,
    /// Its tileset, or its layer if that holds numbers, and its number there.
    pub number: Option<(String, u32)>,
    /// Why the tileset or template that would say more could not be read.
    pub missing: Option<String>,
}

impl Label {
    pub fn new<'n>(names: impl IntoIterator<Item = &'n str>, number: Option<(&str, u32)>) -> Self {
        let names = names.into_iter().filter(|name| !name.is_empty());
        Self {
            names: names.map(String::from).collect(),
            number: number.map(|(set, number)| (set.to_owned(), number)),
            ..Self::default()
        }
    }

    pub(super) fn tag(&mut self, key: &str, value: &str) {
        // Longer values are scripts and dialogue.
        if value.len() <= 64 {
            self.tags.extend((value == "true").then(|| key.to_owned()));
            self.tags.push(format!("{key}={value}"));
        }
    }

    /// The key that a mapping would best give it.
    pub fn key(&self) -> Option<String> {
        let numbered = (self.number.as_ref()).map(|(set, number)| format!("{set}:{number}"));
        self.names.last().cloned().or(numbered)
    }
}

/// How a tile is mirrored. The diagonal comes first.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Flips {
    pub diagonal: bool,
    pub across: bool,
    pub down: bool,
}

impl Flips {
    /// Where a direction points once it is mirrored.
    pub(super) fn turn(self, [x, y]: Vertex) -> Vertex {
        let [x, y] = if self.diagonal { [y, x] } else { [x, y] };
        [(x, self.across), (y, self.down)].map(|(at, is_flipped)| if is_flipped { -at } else { at })
    }
}

/// A tile of a tileset, mirrored in one way; an IntGrid value; or a kind of LDtk's entities.
#[derive(Default)]
pub(crate) struct Look {
    pub label: Label,
    /// The number by which its file knows it.
    pub stamp: u32,
    pub flips: Flips,
    /// Where it is drawn, from the top left of its cell.
    pub picture: Bounds,
    /// Its collision shapes, likewise.
    pub colliders: Vec<ObjectOutline>,
}

pub(crate) struct DrawnTile {
    /// Its column and row in its layer.
    pub at: [i32; 2],
    pub look: Rc<Look>,
}

pub(crate) struct DrawnObject {
    pub label: Label,
    /// Where it is drawn, in its layer.
    pub outline: ObjectOutline,
    /// The collision shapes of its tile, likewise.
    pub colliders: Vec<ObjectOutline>,
    pub flips: Flips,
    /// The place that its file gives it.
    pub position: Vertex,
    /// How far across and down it that place is, from 0 to 1. `None` unless it is an upright box.
    pub pivot: Option<Vertex>,
    /// Whether it is only a text.
    pub is_caption: bool,
    pub is_hidden: bool,
    /// Its properties, with the values of those that are numbers.
    pub fields: Vec<(String, Option<f64>)>,
}
