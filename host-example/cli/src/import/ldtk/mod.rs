//! LDtk's projects. A layer's address is its world from 1 (0 for the project's own levels), its
//! level and its own index; in a level's own file, only the last.

mod file;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::rc::Rc;

use file::{
    Definitions, Entity, LayerDef, LayerInstance, LdtkLevel, LdtkProject, LdtkWorld, TilesetDef,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::LevelFilter;
use super::drawing::{
    Disk, Document, Drawing, DrawnObject, DrawnRoom, DrawnTile, Flips, Holds, Label, Layer,
    LayerTiles, Look, MOST_TILES,
};
use super::outline::{Bounds, ObjectOutline};
use crate::failure::{Failure, InFile, Result};

/// A tile's stamp is its number, with its flips from this bit up.
pub(crate) const FLIPS: u32 = 30;

/// Early versions saved projects as .json.
pub(crate) fn is_project(text: &str) -> bool {
    text.contains("\"jsonVersion\"") && text.contains("\"defs\"")
}

fn parse<T: DeserializeOwned>(document: &Document) -> Result<T> {
    let parsed = serde_json::from_str(&document.text).map_err(|error| {
        Failure::refused(format_args!(
            "this is not a file that LDtk 1.0 or later saved: {error}"
        ))
    });
    parsed.in_file(&document.path)
}

struct LdtkReader<'a> {
    disk: &'a Disk,
    project: Rc<Document>,
    defs: Definitions,
    /// By the uids of a layer and its tileset, and the side of a cell.
    palettes: HashMap<(i64, Option<i64>, u32), Rc<LayerTiles>>,
    /// How many tiles have been read.
    count: usize,
}

pub(super) fn read(disk: &Disk, path: &Path, choice: LevelFilter<'_>) -> Result<Vec<Drawing>> {
    let document = disk.read(path)?;
    let project: LdtkProject = parse(&document)?;
    let own = LdtkWorld {
        identifier: String::new(),
        levels: project.levels,
        world_layout: project.world_layout,
    };
    let worlds = [own].into_iter().chain(project.worlds).enumerate();
    let worlds: Vec<_> = worlds.filter(|(_, it)| !it.levels.is_empty()).collect();
    if worlds.is_empty() {
        return Err(Failure::refused("the project has no level")).in_file(path);
    }
    let mut reader = LdtkReader {
        disk,
        project: document,
        defs: project.defs,
        palettes: HashMap::new(),
        count: 0,
    };
    let (mut names, mut levels) = (Vec::new(), Vec::new());
    for (number, world) in &worlds {
        for (index, level) in world.levels.iter().enumerate() {
            names.push(match worlds.len() {
                1 => level.identifier.clone(),
                _ => format!("{}/{}", world.identifier, level.identifier),
            });
            levels.push((level, [*number, index]));
        }
    }
    let mut read = || {
        if choice.is_world {
            let name = |(_, world): &(_, LdtkWorld)| match world.identifier.as_str() {
                "" => "World".to_owned(),
                name => name.to_owned(),
            };
            let names: Vec<_> = worlds.iter().map(name).collect();
            let chosen = choice.among(&names)?.into_iter();
            return (chosen.map(|at| reader.world(&names[at], &worlds[at]))).collect();
        }
        let chosen = choice.among(&names)?.into_iter();
        (chosen.map(|at| reader.level(&names[at], levels[at]))).collect::<Result<_>>()
    };
    read().in_file(path)
}

impl LdtkReader<'_> {
    fn world(&mut self, name: &str, (number, world): &(usize, LdtkWorld)) -> Result<Drawing> {
        let depths = world.levels.iter().map(|level| level.world_depth);
        let depth = depths.min_by_key(|depth| depth.unsigned_abs());
        let (mut levels, mut notes, mut next) = (Vec::new(), Vec::new(), [0.0; 2]);
        for (index, level) in world.levels.iter().enumerate() {
            if Some(level.world_depth) != depth {
                let name = &level.identifier;
                notes.push(format!(
                    "{name} is at another depth, and is left out of the world"
                ));
                continue;
            }
            let corner = match world.world_layout.as_deref() {
                Some("LinearHorizontal") => [next[0], 0.0],
                Some("LinearVertical") => [0.0, next[1]],
                _ => [level.world_x, level.world_y],
            };
            next = [corner[0] + level.px_wid, corner[1] + level.px_hei];
            levels.push((self.level("", (level, [*number, index]))?, corner));
        }
        let mut world = Drawing::world(name.into(), levels);
        world.notes.extend(notes);
        Ok(world)
    }

    fn level(&mut self, name: &str, (level, place): (&LdtkLevel, [usize; 2])) -> Result<Drawing> {
        let own: LdtkLevel;
        let (level, document, place) = match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(path)) => {
                let document = self.disk.read(&self.project.beside(path))?;
                own = parse(&document)?;
                (&own, document, &[][..])
            }
            _ => (level, self.project.clone(), &place[..]),
        };
        let texts = level.field_instances.iter();
        let texts = texts.filter_map(|it| Some((it.name.clone(), it.value.as_str()?.into())));
        let bounds = Some(Bounds {
            corner: [0.0; 2],
            size: [level.px_wid, level.px_hei],
        });
        let mut drawing = Drawing {
            name: name.into(),
            rooms: vec![DrawnRoom {
                bounds,
                document,
                properties: BTreeMap::new(),
            }],
            properties: texts.collect(),
            ..Drawing::default()
        };
        let instances = level.layer_instances.as_deref().unwrap_or_default();
        for (index, instance) in instances.iter().enumerate().rev() {
            let mut layer = self.layer(instance);
            layer.address = [place, &[index]].concat();
            self.count += layer.tiles.len();
            if self.count > MOST_TILES {
                return Err(Failure::refused(format_args!(
                    "it has too many tiles; the limit is {MOST_TILES}, so choose with --level"
                )));
            }
            let (cells, size) = (&instance.int_grid_csv, [instance.columns, instance.rows]);
            let is_whole = size[0].checked_mul(size[1]) == cells.as_ref().map(Vec::len);
            if layer.holds == Holds::Numbers && cells.is_none() {
                let message = "it has no `intGridCsv`; save it again with LDtk 1.0 or later";
                return Err(
                    Failure::refused(message).within(format_args!("layer `{}`", layer.name))
                );
            }
            if layer.holds == Holds::Numbers && !is_whole && !layer.tiles.is_empty() {
                drawing.notes.push(format!(
                    "layer `{}` does not have the size that it says; it is read row by row",
                    layer.name
                ));
            }
            drawing.layers.push(layer);
        }
        Ok(drawing)
    }

    fn layer(&mut self, instance: &LayerInstance) -> Layer {
        let (defs, plain) = (&self.defs, LayerDef::default());
        let own = (defs.layers.iter()).find(|def| def.uid == instance.layer_def_uid);
        let (own, cell) = (own.unwrap_or(&plain), f64::from(instance.cell.max(1)));
        let holds = match instance.kind.as_str() {
            "IntGrid" => Holds::Numbers,
            "Entities" => Holds::Objects,
            _ => Holds::Tiles,
        };
        let tileset = (defs.tilesets.iter()).find(|def| Some(def.uid) == instance.tileset);
        let tileset = tileset.filter(|_| holds == Holds::Tiles);
        let set = tileset.map_or(&instance.name, |def| &def.identifier);
        let side = tileset.and_then(|def| def.tile_grid_size).unwrap_or(cell);
        let picture = Bounds {
            corner: [own.tile_pivot_x, own.tile_pivot_y].map(|pivot| pivot * (cell - side)),
            size: [side; 2],
        };
        let palette =
            (self
                .palettes
                .entry((instance.layer_def_uid, instance.tileset, instance.cell)))
            .or_insert_with(|| {
                let looks = match holds {
                    Holds::Numbers => values(own, set, picture),
                    Holds::Tiles => tileset.map_or(Vec::new(), |def| tagged(def, picture)),
                    Holds::Objects => kinds(defs),
                };
                Rc::new(LayerTiles {
                    looks: looks.into_iter().map(Rc::new).collect(),
                    sets: Vec::from_iter(tileset.map(|_| (set.clone(), 0))),
                })
            })
            .clone();
        let mut looks: HashMap<_, _> = palette
            .looks
            .iter()
            .map(|it| (it.stamp, it.clone()))
            .collect();
        let mut look = |number: u32, flips: u32| {
            let stamp = number | flips << FLIPS;
            if let Some(look) = looks.get(&stamp) {
                return look.clone();
            }
            let upright = looks.get(&number).map(|look| look.label.clone());
            let look = Rc::new(Look {
                label: upright.unwrap_or_else(|| Label::new([], Some((set, number)))),
                stamp,
                flips: Flips {
                    diagonal: false,
                    across: flips & 1 != 0,
                    down: flips & 2 != 0,
                },
                picture,
                colliders: Vec::new(),
            });
            looks.insert(stamp, look.clone());
            look
        };

        let columns = instance.columns.max(1);
        let numbers = instance.int_grid_csv.iter().flatten().enumerate();
        let numbers = numbers.take(columns.saturating_mul(instance.rows));
        let mut tiles: Vec<_> = (numbers
            .filter(|(_, value)| **value != 0)
            .take(MOST_TILES + 1))
        .map(|(index, value)| DrawnTile {
            at: [index % columns, index / columns].map(|at| at as i32),
            look: look(*value, 0),
        })
        .collect();
        // The tiles that rules draw on an IntGrid layer are only the look of its values.
        let is_auto = instance.kind == "AutoLayer";
        let drawn = [&instance.grid_tiles, &instance.auto_layer_tiles][usize::from(is_auto)];
        tiles.extend(drawn.iter().flatten().map(|tile| DrawnTile {
            at: tile.px.map(|pixels| (pixels / cell).floor() as i32),
            look: look(tile.t, tile.f & 3),
        }));
        Layer {
            name: instance.name.clone(),
            label: Label::new([instance.name.as_str()], None),
            holds,
            decoration: is_auto.then_some("auto-layers, skipped"),
            is_hidden: instance.visible == Some(false),
            has_parallax: [own.parallax_factor_x, own.parallax_factor_y] != [0.0; 2],
            cell,
            offset: [instance.offset_x, instance.offset_y],
            tiles,
            objects: instance
                .entity_instances
                .iter()
                .flatten()
                .map(object)
                .collect(),
            palette,
            ..Layer::default()
        }
    }
}

/// The values of an IntGrid layer. The name of a value's group is one of its tags.
fn values(layer: &LayerDef, name: &str, picture: Bounds) -> Vec<Look> {
    let look = |(def, order): (&file::IntGridValue, u32)| {
        let stamp = def.value.unwrap_or(order);
        let mut label = Label::new(def.identifier.as_deref(), Some((name, stamp)));
        let group = (layer.int_grid_values_groups.iter()).find(|it| it.uid == def.group_uid);
        (label.tags).extend(group.and_then(|group| group.identifier.clone()));
        Look {
            label,
            stamp,
            picture,
            ..Look::default()
        }
    };
    layer.int_grid_values.iter().zip(1..).map(look).collect()
}

fn tag(label: &mut Label, key: &str, value: &Value) {
    match value {
        Value::String(text) => label.tag(key, text),
        Value::Bool(_) | Value::Number(_) => label.tag(key, &value.to_string()),
        _ => {}
    }
}

/// The tiles of a tileset that have an enum's tag or custom data, which may be JSON or words.
fn tagged(tileset: &TilesetDef, picture: Bounds) -> Vec<Look> {
    let mut labels = BTreeMap::<u32, Label>::new();
    for tag in &tileset.enum_tags {
        for number in &tag.tile_ids {
            let label = labels.entry(*number).or_default();
            label.tags.push(tag.enum_value_id.clone());
        }
    }
    for custom in &tileset.custom_data {
        let label = labels.entry(custom.tile_id).or_default();
        if let Ok(Value::Object(keys)) = serde_json::from_str(&custom.data) {
            keys.iter().for_each(|(key, value)| tag(label, key, value));
            continue;
        }
        for words in custom.data.split([',', '\n']).map(str::trim) {
            match words.split_once(['=', ':']) {
                Some((key, value)) => label.tag(key.trim(), value.trim()),
                None => (label.tags).extend((!words.is_empty()).then(|| words.into())),
            }
        }
    }
    let look = |(stamp, mut label): (u32, Label)| {
        label.number = Some((tileset.identifier.clone(), stamp));
        Look {
            label,
            stamp,
            picture,
            ..Look::default()
        }
    };
    labels.into_iter().map(look).collect()
}

/// The kinds of entity, by their uids.
fn kinds(defs: &Definitions) -> Vec<Look> {
    let look = |def: &file::EntityDef| Look {
        label: Label {
            tags: def.tags.clone(),
            ..Label::new([def.identifier.as_str()], None)
        },
        stamp: def.uid,
        picture: Bounds {
            corner: [0.0; 2],
            size: [def.width, def.height],
        },
        ..Look::default()
    };
    defs.entities.iter().map(look).collect()
}

fn object(entity: &Entity) -> DrawnObject {
    let size = [entity.width, entity.height];
    let corner = [0, 1].map(|axis| entity.px[axis] - entity.pivot[axis] * size[axis]);
    let fields = (entity.field_instances.iter()).filter(|field| !field.value.is_null());
    let mut label = Label::new([entity.name.as_str()], None);
    label.tags.clone_from(&entity.tags);
    (fields.clone()).for_each(|field| tag(&mut label, &field.name, &field.value));
    DrawnObject {
        label,
        outline: ObjectOutline::Box(Bounds { corner, size }),
        colliders: Vec::new(),
        flips: Flips::default(),
        position: entity.px,
        pivot: Some(entity.pivot),
        is_caption: false,
        is_hidden: false,
        fields: (fields.map(|field| (field.name.clone(), field.value.as_f64()))).collect(),
    }
}
