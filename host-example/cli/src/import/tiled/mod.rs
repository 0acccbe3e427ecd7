//! Tiled's maps, in XML or JSON. What a level does not depend on is not looked at.

pub(crate) mod data;
pub(crate) mod json;
pub(crate) mod object;
mod tileset;
pub(super) mod world;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use object::Template;
use tileset::{NUMBER, Tileset};

use super::check_size;
use super::drawing::{
    Disk, Document, Drawing, DrawnObject, DrawnRoom, DrawnTile, Holds, Label, Layer, LayerTiles,
    Look, MOST_TILES,
};
use super::outline::Bounds;
use super::xml::Element;
use crate::failure::{Failure, InFile, Result};

/// The most cells in all of a map's layers, whether or not they hold a tile.
const MOST_CELLS: usize = 32_000_000;
/// The most tiles that differ, in number or in how they are mirrored.
const MOST_LOOKS: usize = 200_000;

/// The tree of any of Tiled's files.
pub(crate) fn tree(text: &str) -> Result<Element> {
    match json::is_json(text) {
        true => Ok(json::root(&json::value(text)?)),
        false => Element::parse(text),
    }
}

/// The tree of a file that should be a map, a tileset or a template.
fn root(document: &Document, kind: &str) -> Result<Element> {
    let refusal = |why: &dyn std::fmt::Display| {
        Failure::refused(format_args!(
            "this is not a {kind} of Tiled's that can be read: {why}"
        ))
    };
    let root = match tree(&document.text) {
        Ok(root) if root.name == kind => Ok(root),
        Ok(root) if root.name.is_empty() => Err(refusal(&"it has no layers or tiles")),
        Ok(root) => Err(refusal(&format_args!("it is a `{}`", root.name))),
        Err(failure) => Err(refusal(&failure)),
    };
    root.in_file(&document.path)
}

/// The layers of a map or a group, from the bottom up.
pub(crate) fn layers(parent: &Element) -> impl Iterator<Item = &Element> {
    let kinds = ["layer", "objectgroup", "imagelayer", "group"];
    (parent.children.iter()).filter(move |child| kinds.contains(&&*child.name))
}

/// Tiled 1.9 calls it `class`, and all other versions `type`.
fn class(element: &Element) -> &str {
    let mut names = element.attributes.iter();
    let found = names.find(|(key, value)| (key == "type" || key == "class") && !value.is_empty());
    found.map_or("", |(_, value)| value)
}

fn is_off(element: &Element, flag: &str) -> bool {
    ["0", "false"].contains(&element.word(flag))
}

/// The first of each name.
fn properties(element: &Element) -> impl Iterator<Item = &Element> {
    let mut seen = HashSet::new();
    let all = element.all("properties").flat_map(|it| it.all("property"));
    all.filter(move |property| seen.insert(property.word("name")))
}

fn value(property: &Element) -> &str {
    property.get("value").unwrap_or(&property.text)
}

fn label_properties(label: &mut Label, element: &Element) {
    for property in properties(element) {
        match property.child("properties") {
            Some(_) => label_properties(label, property),
            None => label.tag(property.word("name"), value(property)),
        }
    }
}

fn too_many_tiles() -> Failure {
    Failure::refused(format_args!(
        "it has too many tiles; the limit is {MOST_TILES} in all layers, of {MOST_LOOKS} kinds"
    ))
}

fn count_cells(parent: &Element) -> usize {
    let own = parent.all("data").flat_map(|it| data::blocks(parent, it));
    let all = own
        .map(|block| block.count())
        .chain(layers(parent).map(count_cells));
    all.fold(0, usize::saturating_add)
}

struct TiledReader<'a> {
    disk: &'a Disk,
    document: &'a Document,
    sets: Vec<Tileset>,
    looks: HashMap<u32, Rc<Look>>,
    templates: HashMap<String, Result<Template>>,
    palette: Rc<LayerTiles>,
    /// How many tiles have been read.
    count: usize,
    layers: Vec<Layer>,
}

pub(super) fn read(disk: &Disk, path: &Path) -> Result<Drawing> {
    let document = disk.read(path)?;
    drawing(disk, &document, &root(&document, "map")?).in_file(path)
}

fn drawing(disk: &Disk, document: &Rc<Document>, map: &Element) -> Result<Drawing> {
    if let Some(kind) = map.get("orientation").filter(|kind| *kind != "orthogonal") {
        return Err(Failure::refused(format_args!(
            "the map is {kind}; only orthogonal maps can be read"
        )));
    }
    let [cell, height] = map.pair(["tilewidth", "tileheight"]);
    if cell != height || cell < 1.0 {
        return Err(Failure::refused(format_args!(
            "its tile size is {cell} x {height} px; only square tiles can be read"
        )));
    }
    let size = map.pair(["width", "height"]);
    let is_finite = map.get("infinite").is_none() || is_off(map, "infinite");
    if is_finite {
        check_size(size.map(|side| side as i64))?;
    }
    if count_cells(map) > MOST_CELLS {
        return Err(Failure::refused(format_args!(
            "its layers are too many or too large; the limit is {MOST_CELLS} cells in all"
        )));
    }
    let sets = Tileset::all(disk, (document, map));
    let described = sets.iter().flat_map(|set| {
        let gids = set.tiles.keys().filter_map(|it| it.checked_add(set.first));
        (gids.filter(|gid| *gid <= NUMBER)).map(|gid| Rc::new(set.in_cell(gid, cell)))
    });
    let palette = LayerTiles {
        looks: described.collect(),
        sets: (sets
            .iter()
            .map(|set| (set.head.word("name").into(), set.first)))
        .collect(),
    };
    let mut reader = TiledReader {
        disk,
        document,
        sets,
        looks: HashMap::new(),
        templates: HashMap::new(),
        palette: palette.into(),
        count: 0,
        layers: Vec::new(),
    };
    let top = Layer {
        cell,
        ..Layer::default()
    };
    reader.add_layers(map, &top)?;
    let bounds = Bounds {
        corner: [0.0; 2],
        size: size.map(|side| side * cell),
    };
    Ok(Drawing {
        rooms: vec![DrawnRoom {
            bounds: is_finite.then_some(bounds),
            document: document.clone(),
            properties: Default::default(),
        }],
        layers: reader.layers,
        properties: (properties(map).map(|it| (it.word("name").into(), value(it).into())))
            .collect(),
        ..Drawing::default()
    })
}

impl TiledReader<'_> {
    fn add_layers(&mut self, group: &Element, parent: &Layer) -> Result<()> {
        for (index, element) in layers(group).enumerate() {
            let (name, own) = (element.word("name"), element.pair(["offsetx", "offsety"]));
            // Layers may share a name, but not an id.
            let unique = element.get("id").map(|id| format!("{name}#{id}"));
            let mut label = Label::new(unique.as_deref().into_iter().chain([name]), None);
            label.names.extend_from_slice(&parent.label.names);
            label_properties(&mut label, element);
            (label.tags).extend(element.get("class").map(|class| format!("class={class}")));
            let speeds = ["parallaxx", "parallaxy"].map(|key| element.number(key).unwrap_or(1.0));
            let mut layer = Layer {
                name: name.into(),
                label,
                is_hidden: parent.is_hidden || is_off(element, "visible"),
                has_parallax: parent.has_parallax || speeds != [1.0; 2],
                cell: parent.cell,
                offset: [0, 1].map(|axis| parent.offset[axis] + own[axis]),
                address: [&parent.address[..], &[index]].concat(),
                ..Layer::default()
            };
            match element.name.as_str() {
                "group" => {
                    self.add_layers(element, &layer)?;
                    continue;
                }
                "imagelayer" => layer.decoration = Some("image layers, skipped"),
                "objectgroup" => {
                    layer.holds = Holds::Objects;
                    layer.objects = element.all("object").map(|it| self.object(it)).collect();
                }
                _ => {
                    layer.palette = self.palette.clone();
                    layer.tiles = (self.tiles(element, layer.cell))
                        .map_err(|failure| failure.within(format_args!("layer `{name}`")))?;
                }
            }
            self.layers.push(layer);
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &Element, cell: f64) -> Result<Vec<DrawnTile>> {
        let mut tiles = Vec::new();
        let Some(data) = layer.child("data") else {
            return Ok(tiles);
        };
        for block in data::blocks(layer, data) {
            let gids = block.decode(data)?.into_iter().enumerate();
            for (index, gid) in gids.filter(|(_, gid)| gid & NUMBER != 0) {
                self.count += 1;
                if self.count > MOST_TILES || self.looks.len() > MOST_LOOKS {
                    return Err(too_many_tiles());
                }
                let Some(set) = Tileset::of(&self.sets, gid) else {
                    let number = gid & NUMBER;
                    return Err(Failure::refused(format_args!(
                        "no tileset has its tile {number}"
                    )));
                };
                let look = (self.looks.entry(gid)).or_insert_with(|| set.in_cell(gid, cell).into());
                let inside = [index % block.size[0], index / block.size[0]];
                tiles.push(DrawnTile {
                    at: [0, 1].map(|axis| block.corner[axis] + inside[axis] as i32),
                    look: look.clone(),
                });
            }
        }
        Ok(tiles)
    }

    fn object(&mut self, element: &Element) -> DrawnObject {
        let template = element.get("template").map(|path| {
            let read = || Template::read(self.disk, self.document, path);
            &*self.templates.entry(path.into()).or_insert_with(read)
        });
        if let Some(Ok(template)) = template {
            return object::read(element, template, &self.sets);
        }
        let mut object = object::read(element, &Template::default(), &self.sets);
        if let Some(Err(failure)) = template {
            object.label.missing = Some(failure.to_string());
        }
        object
    }
}
