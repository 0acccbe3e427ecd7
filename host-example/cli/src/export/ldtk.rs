//! An LDtk project: an IntGrid layer that rules draw, and a layer of entities.

use ludogen_core::play::Role;
use serde_json::{Value, json};

use super::File;
use super::atlas::{Atlas, AtlasMap, AtlasObject, TILESET};
use crate::failure::Result;
use crate::world::RoomBounds;

/// For each kind of object in a project, the keys whose values never vary.
const CONSTANTS: &str = include_str!("ldtk.json");

/// The uids. A kind's rule or entity has one of its own, and its fields have those that follow.
const TILESET_UID: usize = 1;
const TILES_UID: usize = 2;
const ENTITIES_UID: usize = 3;
const RULES_UID: usize = 4;
const FIRST_PROPERTY_UID: usize = 10;
const UIDS_OF_A_KIND: usize = 100;

/// A type of field: as games read it, and as the editor has it and its values.
const TEXT: [&str; 3] = ["Multilines", "F_Text", "V_String"];
const NUMBER: [&str; 3] = ["Float", "F_Float", "V_Float"];

struct LdtkWriter<'a> {
    atlas: &'a Atlas<'a>,
    constants: Value,
    /// How many iids have been given out.
    iids: std::cell::Cell<u64>,
}

fn uid(kind: usize) -> usize {
    (kind + 1) * UIDS_OF_A_KIND
}

/// A name as LDtk allows it.
fn identifier(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    match name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        true => name,
        false => format!("_{name}"),
    }
}

fn field(name: &str, uid: usize, [kind, _, editor]: [&str; 3], value: Value) -> Value {
    let typed = match &value {
        Value::Null => json!([]),
        // The editor keeps its own copy with backslashes doubled.
        Value::String(text) => json!([{"id": editor, "params": [text.replace('\\', "\\\\")]}]),
        number => json!([{"id": editor, "params": [number]}]),
    };
    json!({
        "__identifier": identifier(name), "__type": kind, "__value": value, "__tile": null,
        "defUid": uid, "realEditorValues": typed,
    })
}

impl LdtkWriter<'_> {
    /// An object of some kind, with these keys besides its constant ones.
    fn object(&self, kind: &str, own: Value) -> Value {
        let mut object = self.constants[kind].clone();
        for (key, value) in own.as_object().into_iter().flatten() {
            object[key] = value.clone();
        }
        object
    }

    /// A UUID that follows from the pack, so that exporting again gives the same bytes.
    fn iid(&self) -> String {
        let hash = self.atlas.summary.pack.hash();
        let count = self.iids.replace(self.iids.get() + 1);
        let (high, middle, low) = (hash >> 32, hash >> 16 & 0xffff, hash & 0xfff);
        format!("{high:08x}-{middle:04x}-8{low:03x}-8000-{count:012x}")
    }

    fn tile(&self, kind: usize) -> Value {
        let side = self.atlas.side;
        json!({"tilesetUid": TILESET_UID, "x": kind * side, "y": 0, "w": side, "h": side})
    }

    fn field_definition(&self, name: &str, uid: usize, [kind, editor, _]: [&str; 3]) -> Value {
        self.object(
            "fieldDef",
            json!({"identifier": identifier(name), "__type": kind, "uid": uid, "type": editor}),
        )
    }

    fn definitions(&self) -> Value {
        let (atlas, side) = (self.atlas, self.atlas.side);
        let (mut values, mut rules, mut entities) = (Vec::new(), Vec::new(), Vec::new());
        for (index, kind) in atlas.kinds.iter().enumerate() {
            let (name, colour, tile) =
                (identifier(&kind.name), atlas.colour(kind), self.tile(index));
            if !kind.is_object() {
                values.push(json!({"value": index + 1, "identifier": name, "color": colour, "tile": tile, "groupUid": 0}));
                rules.push(self.object(
                    "rule",
                    json!({"uid": uid(index), "tileRectsIds": [[index]], "pattern": [index + 1]}),
                ));
                continue;
            }
            let fields = kind.fields.iter().zip(uid(index) + 1..);
            entities.push(self.object("entityDef", json!({
                "identifier": name, "uid": uid(index), "width": side, "height": side, "color": colour,
                "tilesetId": TILESET_UID, "tileRect": tile, "maxCount": u8::from(kind.role == Role::Start),
                "fieldDefs": Value::from_iter(fields.map(|(name, uid)| self.field_definition(name, uid, NUMBER))),
            })));
        }
        let layer = |name: &str, kind: &str, uid: usize| {
            self.object("layerDef", json!({"__type": kind, "identifier": name, "type": kind, "uid": uid, "gridSize": side}))
        };
        let mut tiles = layer("Tiles", "IntGrid", TILES_UID);
        tiles["tilesetDefUid"] = TILESET_UID.into();
        tiles["intGridValues"] = values.into();
        tiles["autoRuleGroups"] =
            json!([self.object("ruleGroup", json!({"uid": RULES_UID, "rules": rules}))]);
        let (count, properties) = (
            atlas.kinds.len(),
            atlas.maps[0].properties.iter().zip(FIRST_PROPERTY_UID..),
        );
        json!({
            "layers": [layer("Entities", "Entities", ENTITIES_UID), tiles],
            "entities": entities,
            "tilesets": [self.object("tilesetDef", json!({
                "__cWid": count, "uid": TILESET_UID, "relPath": TILESET,
                "pxWid": count * side, "pxHei": side, "tileGridSize": side,
            }))],
            "enums": [],
            "externalEnums": [],
            "levelFields": Value::from_iter(properties.map(|((name, _), uid)| self.field_definition(name, uid, TEXT))),
        })
    }

    fn entity(&self, object: &AtlasObject) -> Value {
        let (kind, side) = (&self.atlas.kinds[object.kind], self.atlas.side);
        let fields = kind
            .fields
            .iter()
            .zip(&object.values)
            .zip(uid(object.kind) + 1..);
        json!({
            "__identifier": identifier(&kind.name), "__grid": object.at, "__pivot": [0, 0], "__tags": [],
            "__tile": self.tile(object.kind), "__smartColor": self.atlas.colour(kind), "iid": self.iid(),
            "width": side, "height": side, "defUid": uid(object.kind), "px": object.at.map(|cells| cells * side),
            "fieldInstances": Value::from_iter(fields.map(|((name, value), uid)| field(name, uid, NUMBER, json!(value)))),
        })
    }

    fn level(&self, map: &AtlasMap<'_>, level_uid: usize) -> Value {
        let (side, [columns, rows]) = (self.atlas.side, map.size);
        let layer = |name: &str, kind: &str, uid: usize| {
            self.object("layer", json!({
            "__identifier": name, "__type": kind, "__cWid": columns, "__cHei": rows, "__gridSize": side,
            "iid": self.iid(), "levelId": level_uid, "layerDefUid": uid,
        }))
        };
        let (mut entities, mut tiles) = (
            layer("Entities", "Entities", ENTITIES_UID),
            layer("Tiles", "IntGrid", TILES_UID),
        );
        entities["entityInstances"] = map
            .objects
            .iter()
            .map(|object| self.entity(object))
            .collect();
        tiles["__tilesetDefUid"] = TILESET_UID.into();
        tiles["__tilesetRelPath"] = TILESET.into();
        tiles["intGridCsv"] = map
            .tiles
            .iter()
            .map(|kind| kind.map_or(0, |kind| kind + 1))
            .collect();
        let drawn = map
            .tiles
            .iter()
            .enumerate()
            .filter_map(|(index, kind)| Some((index, (*kind)?)));
        tiles["autoLayerTiles"] = drawn
            .map(|(index, kind)| {
                json!({
                    "px": [index % columns * side, index / columns * side], "src": [kind * side, 0],
                    "f": 0, "t": kind, "d": [uid(kind), index], "a": 1,
                })
            })
            .collect();
        let fields = map
            .properties
            .iter()
            .zip(FIRST_PROPERTY_UID..)
            .map(|((name, text), uid)| {
                field(name, uid, TEXT, json!((!text.is_empty()).then_some(text)))
            });
        self.object("level", json!({
            "identifier": format!("Level_{}", map.level.number), "iid": self.iid(), "uid": level_uid,
            "pxWid": columns * side, "pxHei": rows * side, "__bgColor": self.atlas.background(),
            "fieldInstances": Value::from_iter(fields), "layerInstances": [entities, tiles],
        }))
    }
}

/// Which side of one room another touches, as LDtk writes it.
fn touching(ours: &RoomBounds, theirs: &RoomBounds) -> Option<&'static str> {
    let ends =
        |room: &RoomBounds, axis: usize| (room.corner[axis], room.corner[axis] + room.size[axis]);
    [(0, "w", "e"), (1, "n", "s")]
        .into_iter()
        .find_map(|(axis, before, after)| {
            let [(near, far), (first, last)] = [ours, theirs].map(|room| ends(room, axis));
            let [(top, bottom), (from, to)] = [ours, theirs].map(|room| ends(room, 1 - axis));
            let side = (last == near)
                .then_some(before)
                .or((first == far).then_some(after));
            side.filter(|_| top < to && from < bottom)
        })
}

/// Puts the levels where they lie, if they are the rooms of a world.
fn lay_out(project: &mut Value, atlas: &Atlas<'_>) {
    let rooms = Vec::from_iter(atlas.maps.iter().filter_map(|map| map.room.as_ref()));
    for (index, room) in &rooms {
        let neighbour = |(other, theirs): &&(usize, RoomBounds)| {
            Some(
                json!({"levelIid": project["levels"][other]["iid"], "dir": touching(room, theirs)?}),
            )
        };
        let neighbours = rooms.iter().filter_map(neighbour).collect();
        project["worldLayout"] = "Free".into();
        let level = &mut project["levels"][index];
        level["identifier"] = identifier(&format!("Room_{index}_{}", room.role)).into();
        level["worldX"] = (room.corner[0] * atlas.side).into();
        level["worldY"] = (room.corner[1] * atlas.side).into();
        level["__neighbours"] = neighbours;
    }
}

pub(super) fn files(atlas: &Atlas<'_>) -> Result<Vec<File>> {
    let writer = LdtkWriter {
        atlas,
        constants: serde_json::from_str(CONSTANTS).expect("ldtk.json is JSON"),
        iids: 0.into(),
    };
    let (side, first_level) = (atlas.side, uid(atlas.kinds.len()));
    let levels = atlas
        .maps
        .iter()
        .zip(first_level..)
        .map(|(map, uid)| writer.level(map, uid));
    let mut project = writer.object("project", json!({
        "iid": writer.iid(), "dummyWorldIid": writer.iid(), "nextUid": first_level + atlas.maps.len(),
        "defaultLevelWidth": atlas.maps[0].size[0] * side, "defaultLevelHeight": atlas.maps[0].size[1] * side,
        "defaultGridSize": side, "defaultEntityWidth": side, "defaultEntityHeight": side,
        "defaultLevelBgColor": atlas.background(),
        "defs": writer.definitions(), "levels": Value::from_iter(levels),
    }));
    lay_out(&mut project, atlas);
    Ok(vec![
        ("levels.ldtk".into(), format!("{project}\n").into_bytes()),
        atlas.tileset()?,
    ])
}
