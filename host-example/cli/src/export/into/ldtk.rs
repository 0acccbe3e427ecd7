//! Carrying out a plan on an LDtk project.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use serde_json::{Value, json};

use super::plan::{Addition, ObjectKind, WritePlan};
use super::splice::{Json, Splices, renumbered};
use crate::failure::{Failure, Result};
use crate::import::drawing::{Holds, Layer};
use crate::import::ldtk::FLIPS;
use crate::import::outline::Vertex;
use crate::import::translate::LayerItem;
use crate::import::{Document, Drawing};
use crate::json::number;

const AUTO_NOTE: &str = "LDtk's rules were not run. Each changed cell got the auto-layer tiles of a \
    like cell, and its neighbours keep theirs until LDtk draws them again";

pub(super) struct EditedProject {
    document: Rc<Document>,
    defs: Value,
    /// The names of the IntGrid values that are added, by their layer's uid.
    added: BTreeMap<i64, Vec<String>>,
}

/// A layer of a level: its keys, and the file that they are in.
struct Instance<'a> {
    layer: &'a Layer,
    document: &'a Rc<Document>,
    keys: BTreeMap<String, Json<'a>>,
}

impl<'a> Instance<'a> {
    fn get(&self, key: &str) -> Result<Json<'a>> {
        self.keys
            .get(key)
            .map_or_else(|| Json("{}").get(key), |value| Ok(*value))
    }

    fn whole(&self, key: &str) -> i64 {
        (self.keys.get(key))
            .and_then(|value| value.value().as_i64())
            .unwrap_or(0)
    }

    /// The index of a cell, if it is in the layer.
    fn index(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let (x, y, columns) = (i64::from(x), i64::from(y), self.whole("__cWid"));
        ((0..columns).contains(&x) && (0..self.whole("__cHei")).contains(&y))
            .then(|| (y * columns + x) as usize)
    }

    /// The cell under a point of the drawing.
    fn cell(&self, point: Vertex) -> [i32; 2] {
        [0, 1]
            .map(|axis| ((point[axis] - self.layer.offset[axis]) / self.layer.cell).floor() as i32)
    }
}

fn defined(list: &Value, uid: i64) -> &Value {
    (list.as_array().into_iter().flatten())
        .find(|def| def["uid"] == uid)
        .unwrap_or(&Value::Null)
}

fn pair(value: &Value) -> Vertex {
    [0, 1].map(|axis| value[axis].as_f64().unwrap_or(0.0))
}

/// Each layer of a drawing, where it is in its file.
fn instances(drawing: &Drawing) -> Result<Vec<Instance<'_>>> {
    let (mut worlds, mut rooms) = (HashMap::new(), HashMap::new());
    let mut all = Vec::new();
    for layer in &drawing.layers {
        let document = &drawing.rooms[layer.room].document;
        let root = Json(&document.text);
        if let Entry::Vacant(room) = rooms.entry(layer.room) {
            let mut level = root;
            if let [world, index, _] = layer.address[..] {
                if let Entry::Vacant(levels) = worlds.entry(world) {
                    let owner = if world == 0 {
                        root
                    } else {
                        root.get("worlds")?.items()[world - 1]
                    };
                    levels.insert(owner.get("levels")?.items());
                }
                level = worlds[&world][index];
            }
            room.insert(level.get("layerInstances")?.items());
        }
        let keys = rooms[&layer.room][layer.address[layer.address.len() - 1]].members();
        all.push(Instance {
            layer,
            document,
            keys,
        });
    }
    Ok(all)
}

/// Puts an entity at a place in its layer.
fn place(entity: &mut Value, at: Vertex, layer: &Layer) {
    let from = pair(&entity["px"]);
    for (axis, key) in ["__worldX", "__worldY"].into_iter().enumerate() {
        if let Some(old) = entity[key].as_f64() {
            entity[key] = number(old + at[axis] - from[axis]);
        }
    }
    // An entity that stands on a cell's far edge is in that cell.
    let pivot = pair(&entity["__pivot"]);
    let cell = |axis: usize| ((at[axis] - pivot[axis].floor()) / layer.cell).floor();
    entity["__grid"] = json!([0, 1].map(|axis| number(cell(axis))));
    entity["px"] = json!(at.map(|it| number(it.round())));
}

/// An id in the form of a UUID, which follows from some text.
fn iid(text: &str) -> String {
    let crc = crc::Crc::<u128>::new(&crc::CRC_82_DARC);
    let hex = format!(
        "{:016x}{:016x}",
        crc.checksum(text.as_bytes()) as u64,
        crc.checksum(text.repeat(2).as_bytes()) as u64
    );
    [0..8, 8..12, 12..16, 16..20, 20..32]
        .map(|span| &hex[span])
        .join("-")
}

impl EditedProject {
    pub fn new(document: Rc<Document>) -> Self {
        Self {
            defs: Json(&document.text)
                .get("defs")
                .map(Json::value)
                .unwrap_or_default(),
            document,
            added: BTreeMap::new(),
        }
    }

    fn first_free_value(&self, layer: i64) -> u32 {
        let values = defined(&self.defs["layers"], layer)["intGridValues"].as_array();
        let values = values
            .into_iter()
            .flatten()
            .filter_map(|it| it["value"].as_u64());
        values.max().unwrap_or(0) as u32 + 1
    }

    /// The IntGrid value that is added to a layer for a name.
    fn value(&mut self, layer: i64, name: &str) -> u32 {
        let names = self.added.entry(layer).or_default();
        let index = names.iter().position(|it| it == name).unwrap_or_else(|| {
            names.push(name.into());
            names.len() - 1
        });
        index as u32 + self.first_free_value(layer)
    }

    fn paint(
        &self,
        instance: &Instance<'_>,
        tiles: &BTreeMap<[i32; 2], Option<u32>>,
        splices: &mut Splices,
    ) -> Result<()> {
        if instance.layer.holds == Holds::Numbers {
            let changes = tiles
                .iter()
                .filter_map(|(at, value)| Some((instance.index(*at)?, value.unwrap_or(0))));
            let old = instance.get("intGridCsv")?;
            splices.set(
                instance.document,
                old,
                renumbered(old.0, &changes.collect()),
            );
            return Ok(());
        }
        let (old, side) = (instance.get("gridTiles")?, instance.layer.cell);
        let cell = |tile: &Json<'_>| pair(&tile.value()["px"]).map(|at| (at / side).floor() as i32);
        let kept = old
            .items()
            .into_iter()
            .filter(|tile| !tiles.contains_key(&cell(tile)));
        let set = defined(&self.defs["tilesets"], instance.whole("__tilesetDefUid"));
        let [columns, size, spacing, padding] = ["__cWid", "tileGridSize", "spacing", "padding"]
            .map(|key| set[key].as_u64().unwrap_or(0) as u32);
        let new = tiles.iter().filter_map(|(at, stamp)| {
            let (tile, flips) = stamp.map(|it| (it & ((1 << FLIPS) - 1), it >> FLIPS))?;
            let source = [tile % columns.max(1), tile / columns.max(1)].map(|it| padding + it * (size + spacing));
            let pixels = at.map(|it| number(f64::from(it) * side));
            Some(json!({"px": pixels, "src": source, "f": flips, "t": tile, "d": [instance.index(*at)?], "a": 1}).to_string())
        });
        let all = Vec::from_iter(kept.map(|tile| tile.0.to_owned()).chain(new));
        splices.set(instance.document, old, old.with_items(&all));
        Ok(())
    }

    fn entity(&self, all: &[Instance<'_>], addition: &Addition) -> Result<Option<String>> {
        let home = &all[addition.layer];
        let mut entity = match addition.sort {
            ObjectKind::Like(LayerItem { layer, item }) => {
                all[layer as usize].get("entityInstances")?.items()[item as usize].value()
            }
            ObjectKind::Defined(uid) => {
                let def = defined(&self.defs["entities"], uid.into());
                json!({
                    "__identifier": def["identifier"], "__grid": [0, 0], "__pivot": [def["pivotX"], def["pivotY"]],
                    "__tags": def["tags"], "__tile": def["tileRect"], "__smartColor": def["color"], "iid": "",
                    "width": def["width"], "height": def["height"], "defUid": uid, "px": [0, 0], "fieldInstances": [],
                })
            }
            ObjectKind::Missing(_) => return Ok(None),
        };
        let (from, cells) = (pair(&entity["px"]), addition.cells);
        let at = match addition.shift {
            Some(shift) => [0, 1].map(|axis| from[axis] + shift[axis]),
            None => cells.at(pair(&entity["__pivot"])),
        };
        if addition.shift.is_none() && matches!(addition.sort, ObjectKind::Like(_)) {
            (entity["width"], entity["height"]) = (number(cells.size[0]), number(cells.size[1]));
        }
        // A copy from another level of a world moves with that level's origin too.
        if let ObjectKind::Like(piece) = addition.sort {
            for (axis, key) in ["__worldX", "__worldY"].into_iter().enumerate() {
                if let Some(old) = entity[key].as_f64() {
                    entity[key] = number(
                        old + home.layer.offset[axis]
                            - all[piece.layer as usize].layer.offset[axis],
                    );
                }
            }
        }
        place(&mut entity, at, home.layer);
        entity["iid"] = iid(&format!("{}{entity}", home.get("entityInstances")?.0)).into();
        Ok(Some(entity.to_string()))
    }

    fn arrange(
        &self,
        all: &[Instance<'_>],
        (plan, index): (&WritePlan, usize),
        splices: &mut Splices,
    ) -> Result<()> {
        let (instance, mut entities, mut is_changed) = (&all[index], Vec::new(), false);
        let old = instance.get("entityInstances")?;
        for (entity, item) in old.items().into_iter().zip(0..) {
            let fate = plan.objects.get(&LayerItem {
                layer: index as u32,
                item,
            });
            is_changed |= fate.is_some();
            entities.extend(fate.map_or(Some(entity.0.to_owned()), |shift| {
                let (mut entity, shift) = (entity.value(), (*shift)?);
                let from = pair(&entity["px"]);
                place(
                    &mut entity,
                    [0, 1].map(|axis| from[axis] + shift[axis]),
                    instance.layer,
                );
                Some(entity.to_string())
            }));
        }
        for addition in plan.additions.iter().filter(|it| it.layer == index) {
            let new = self.entity(all, addition)?;
            is_changed |= new.is_some();
            entities.extend(new);
        }
        if is_changed {
            splices.set(instance.document, old, old.with_items(&entities));
        }
        Ok(())
    }

    /// Gives each changed cell the tiles that rules drew on its model. Says whether any did.
    fn redraw(all: &[Instance<'_>], plan: &WritePlan, splices: &mut Splices) -> bool {
        let cell = plan.cell;
        // By room and layer, each tile with the index of the cell that its rule matched.
        let mut drawn = BTreeMap::new();
        for instance in all.iter().filter(|it| it.layer.cell == cell) {
            let Ok(list) = instance.get("autoLayerTiles") else {
                continue;
            };
            let tiles = list
                .items()
                .into_iter()
                .map(|tile| (tile.value()["d"][1].as_u64().map(|it| it as usize), tile));
            drawn.insert(
                (instance.layer.room, instance.whole("layerDefUid")),
                (instance, list, Vec::from_iter(tiles)),
            );
        }
        let mut has_any = false;
        for ((room, uid), (instance, list, tiles)) in &drawn {
            let (mut changed, mut new) = (std::collections::BTreeSet::new(), Vec::new());
            for [(_, point), (other, model)] in plan.models.iter().filter(|it| it[0].0 == *room) {
                let (at, Some((source, _, theirs))) =
                    (instance.cell(*point), drawn.get(&(*other, *uid)))
                else {
                    continue;
                };
                let (index, from) = (instance.index(at), source.cell(*model));
                let model = source.index(from).filter(|_| index.is_some());
                for (_, tile) in theirs.iter().filter(|it| it.0.is_some() && it.0 == model) {
                    let mut tile = tile.value();
                    let old = pair(&tile["px"]);
                    tile["px"] =
                        json!([0, 1].map(|axis| number(
                            old[axis] + f64::from(at[axis] - from[axis]) * cell
                        )));
                    tile["d"][1] = index.into();
                    new.push(tile.to_string());
                }
                changed.extend(index.map(Some));
            }
            let kept = tiles.iter().filter(|it| !changed.contains(&it.0));
            let kept = Vec::from_iter(kept.map(|it| it.1.0.to_owned()));
            if kept.len() < tiles.len() || !new.is_empty() {
                splices.set(
                    instance.document,
                    *list,
                    list.with_items(&[kept, new].concat()),
                );
                has_any = true;
            }
        }
        has_any
    }

    /// Gives what there is to say of it.
    pub fn write(
        &mut self,
        drawing: &Drawing,
        plan: &WritePlan,
        splices: &mut Splices,
    ) -> Result<Option<String>> {
        let (all, mut tiles) = (instances(drawing)?, plan.tiles.clone());
        for Addition {
            sort, layer, cells, ..
        } in &plan.additions
        {
            let (ObjectKind::Missing(name), own) = (sort, &all[*layer]) else {
                continue;
            };
            if own.layer.holds != Holds::Numbers {
                return Err(Failure::refused(format_args!(
                    "nothing in it is read as `{name}`; add an entity of that name in LDtk, or map a tile to it"
                )));
            }
            let (at, value) = (
                cells
                    .at([0.5; 2])
                    .map(|it| (it / own.layer.cell).floor() as i32),
                self.value(own.whole("layerDefUid"), name),
            );
            tiles.entry(*layer).or_default().insert(at, Some(value));
        }
        for (index, instance) in all.iter().enumerate() {
            match (instance.layer.holds, tiles.get(&index)) {
                (Holds::Objects, _) => self.arrange(&all, (plan, index), splices)?,
                (_, Some(tiles)) => self.paint(instance, tiles, splices)?,
                _ => {}
            }
        }
        Ok(Self::redraw(&all, plan, splices).then(|| AUTO_NOTE.into()))
    }

    /// Defines the values that were added.
    pub fn finish(self, splices: &mut Splices) -> Result<()> {
        for layer in Json(&self.document.text)
            .get("defs")?
            .get("layers")?
            .items()
        {
            let uid = layer.get("uid")?.value().as_i64().unwrap_or_default();
            let Some(names) = self.added.get(&uid) else {
                continue;
            };
            let values = names.iter().zip(self.first_free_value(uid)..).map(|(name, value)| {
                let colour = format!("#{}", &iid(name)[..6].to_uppercase());
                json!({"value": value, "identifier": name, "color": colour, "tile": null, "groupUid": 0}).to_string()
            });
            let old = layer.get("intGridValues")?;
            splices.set(&self.document, old, old.appended(values));
        }
        Ok(())
    }
}
