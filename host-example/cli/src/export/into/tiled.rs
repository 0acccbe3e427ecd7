//! Carrying out a plan on Tiled's maps, in XML or JSON.

use std::collections::BTreeMap;
use std::rc::Rc;

use quick_xml::escape::escape;
use serde_json::{Value, json};

use super::plan::{Addition, ObjectKind, WritePlan};
use super::splice::{Json, Splices, renumbered};
use crate::failure::{Failure, Result};
use crate::import::outline::Vertex;
use crate::import::tiled::{self, data, object::SHAPES};
use crate::import::translate::LayerItem;
use crate::import::xml::Element;
use crate::import::{Document, Drawing};
use crate::json::number;

/// The layer that is added for what a map has no tile for.
const ADDED: &str = "ludogen";
/// The side of a chunk that is added to an endless map.
const CHUNK: i32 = 16;

/// An element of a map, in whichever form the map has.
#[derive(Clone, Copy)]
struct MapElement<'a> {
    element: &'a Element,
    json: Option<Json<'a>>,
}

/// Numbers for an object, and whether it becomes a plain rectangle.
struct Pose(Vec<(&'static str, f64)>, bool);

struct TiledMap<'a> {
    document: &'a Rc<Document>,
    root: MapElement<'a>,
    splices: &'a mut Splices,
    /// The root's attributes that count ids, as they are to be.
    counters: BTreeMap<&'static str, f64>,
}

fn opening(element: &Element, is_empty: bool) -> String {
    let attributes = element.attributes.iter();
    let attributes: String = attributes
        .map(|(key, value)| format!(" {key}=\"{}\"", escape(value)))
        .collect();
    format!(
        "<{}{attributes}{}>",
        element.name,
        if is_empty { "/" } else { "" }
    )
}

fn highest_id(element: &Element, names: &[&str]) -> f64 {
    let own = element
        .number("id")
        .filter(|_| names.contains(&element.name.as_str()));
    (element
        .children
        .iter()
        .map(|child| highest_id(child, names)))
    .fold(own.unwrap_or(0.0), f64::max)
}

impl<'a> TiledMap<'a> {
    fn layer(&self, address: &[usize]) -> Result<MapElement<'a>> {
        address
            .iter()
            .try_fold(self.root, |MapElement { element, json }, index| {
                let json = json.map(|json| json.get("layers")).transpose()?;
                let element = tiled::layers(element).nth(*index);
                Ok(MapElement {
                    element: element
                        .ok_or_else(|| Failure::refused("it changed while it was read"))?,
                    json: json.and_then(|layers| layers.items().get(*index).copied()),
                })
            })
    }

    fn next_id(&mut self, counter: &'static str, names: &[&str]) -> f64 {
        let root = self.root.element;
        let first = || {
            root.number(counter)
                .unwrap_or(0.0)
                .max(highest_id(root, names) + 1.0)
        };
        let next = self.counters.entry(counter).or_insert_with(first);
        std::mem::replace(next, *next + 1.0)
    }

    /// Adds XML at the end of an element.
    fn append(&mut self, element: &Element, xml: String) {
        let (span, xml) = match element.inner.end == element.outer.end {
            true => (
                element.outer.clone(),
                format!("{}\n{xml}</{}>", opening(element, false), element.name),
            ),
            false => (element.inner.end..element.inner.end, xml),
        };
        self.splices.replace(self.document, span, xml);
    }

    /// Cells in a layer's format, laid out as `old` is if there is any.
    fn cells(
        &self,
        gids: &[u32],
        data: &Element,
        old: Option<(&str, &BTreeMap<usize, u32>)>,
    ) -> Result<String> {
        let is_json = self.root.json.is_some();
        let listed = || Vec::from_iter(gids.iter().map(u32::to_string)).join(",");
        Ok(match (data.word("encoding"), old) {
            ("base64", _) if is_json => json!(data::packed(gids, data)?).to_string(),
            ("base64", Some((old, _))) => old.replacen(old.trim(), &data::packed(gids, data)?, 1),
            ("base64", None) => data::packed(gids, data)?,
            ("csv", Some((old, changes))) => renumbered(old, changes),
            ("csv", None) if is_json => format!("[{}]", listed()),
            ("csv", None) => listed(),
            _ => gids
                .iter()
                .map(|gid| format!("\n<tile gid=\"{gid}\"/>"))
                .collect(),
        })
    }

    fn paint(
        &mut self,
        layer: MapElement<'a>,
        tiles: &BTreeMap<[i32; 2], Option<u32>>,
    ) -> Result<()> {
        let Some(data) = layer.element.child("data") else {
            return Ok(());
        };
        let chunks = layer.json.and_then(|json| json.get("chunks").ok());
        let (mut left, holders) = (tiles.clone(), chunks.map(Json::items));
        for (index, block) in data::blocks(layer.element, data).iter().enumerate() {
            let inside = |at: &[i32; 2]| {
                let [x, y] = [0, 1].map(|axis| {
                    usize::try_from(at[axis] - block.corner[axis])
                        .ok()
                        .filter(|it| *it < block.size[axis])
                });
                Some(y? * block.size[0] + x?)
            };
            let changes = left
                .iter()
                .filter_map(|(at, gid)| Some((inside(at)?, gid.unwrap_or(0))));
            let changes = BTreeMap::from_iter(changes);
            if changes.is_empty() {
                continue;
            }
            left.retain(|at, _| inside(at).is_none());
            let mut gids = block.decode(data)?;
            changes.iter().for_each(|(index, gid)| gids[*index] = *gid);
            if let Some(holder) = holders.as_ref().map(|all| all[index]).or(layer.json) {
                let old = holder.get("data")?;
                let new = self.cells(&gids, data, Some((old.0, &changes)))?;
                self.splices.set(self.document, old, new);
            } else {
                let span = block.element.inner.clone();
                let new = self.cells(
                    &gids,
                    data,
                    Some((&self.document.text[span.clone()], &changes)),
                )?;
                self.splices.replace(self.document, span, new);
            }
        }
        let mut fresh = BTreeMap::new();
        for (at, gid) in left.into_iter().filter_map(|(at, gid)| Some((at, gid?))) {
            let gids = (fresh.entry(at.map(|it| it - it.rem_euclid(CHUNK))))
                .or_insert_with(|| vec![0; (CHUNK * CHUNK) as usize]);
            gids[(at[1].rem_euclid(CHUNK) * CHUNK + at[0].rem_euclid(CHUNK)) as usize] = gid;
        }
        let is_endless = ["1", "true"].contains(&self.root.element.word("infinite"));
        for ([x, y], gids) in fresh.iter().filter(|_| is_endless) {
            let cells = self.cells(gids, data, None)?;
            let Some(Json(list)) = chunks else {
                self.append(data, format!("<chunk x=\"{x}\" y=\"{y}\" width=\"{CHUNK}\" height=\"{CHUNK}\">{cells}</chunk>\n"));
                continue;
            };
            let chunk = format!(
                ",{{\"data\":{cells},\"height\":{CHUNK},\"width\":{CHUNK},\"x\":{x},\"y\":{y}}}"
            );
            self.extend(Json(list), chunk);
        }
        Ok(())
    }

    /// Adds text before the end of a JSON array that has items.
    fn extend(&mut self, Json(list): Json<'_>, text: String) {
        self.splices.set(
            self.document,
            Json(&list[list.len() - 1..list.len() - 1]),
            text,
        );
    }

    /// An object's text, in another pose.
    fn posed(&self, object: MapElement<'_>, Pose(numbers, is_plain): &Pose) -> String {
        let is_dropped = |name: &str| *is_plain && (SHAPES.contains(&name) || name == "rotation");
        if let Some(Value::Object(mut keys)) = object.json.map(Json::value) {
            keys.retain(|key, _| !is_dropped(key));
            keys.extend(
                numbers
                    .iter()
                    .map(|(key, value)| ((*key).to_owned(), number(*value))),
            );
            return Value::from(keys).to_string();
        }
        let mut element = object.element.clone();
        element.attributes.retain(|(key, _)| !is_dropped(key));
        numbers
            .iter()
            .for_each(|(key, value)| element.set(key, value));
        let kept = element
            .children
            .iter()
            .filter(|child| !is_dropped(&child.name));
        match String::from_iter(kept.map(|child| &self.document.text[child.outer.clone()])) {
            inner if inner.is_empty() => opening(&element, true),
            inner => format!("{}{inner}</object>", opening(&element, false)),
        }
    }

    fn objects(layer: MapElement<'a>) -> Result<Vec<MapElement<'a>>> {
        let listed = layer
            .json
            .map(|json| json.get("objects"))
            .transpose()?
            .map(Json::items);
        let all = layer.element.all("object").enumerate();
        Ok(all
            .map(|(index, element)| MapElement {
                element,
                json: listed.as_ref().map(|it| it[index]),
            })
            .collect())
    }

    fn copy(&mut self, drawing: &Drawing, of: LayerItem, addition: &Addition) -> Result<String> {
        let layer = &drawing.layers[of.layer as usize];
        let (object, cells) = (&layer.objects[of.item as usize], addition.cells);
        let id = ("id", self.next_id("nextobjectid", &["object"]));
        let mut pose = match addition.shift {
            Some(shift) => moved(object.position, shift),
            None => {
                let ([x, y], [width, height]) =
                    (cells.at(object.pivot.unwrap_or_default()), cells.size);
                Pose(
                    vec![("x", x), ("y", y), ("width", width), ("height", height)],
                    true,
                )
            }
        };
        pose.0.push(id);
        Ok(self.posed(
            Self::objects(self.layer(&layer.address)?)?[of.item as usize],
            &pose,
        ))
    }

    fn arrange(&mut self, drawing: &Drawing, plan: &WritePlan, index: usize) -> Result<()> {
        let mut added = Vec::new();
        for addition in plan.additions.iter().filter(|it| it.layer == index) {
            if let ObjectKind::Like(piece) = addition.sort {
                added.push(self.copy(drawing, piece, addition)?);
            }
        }
        let own = &drawing.layers[index];
        let fate = |item: usize| {
            plan.objects.get(&LayerItem {
                layer: index as u32,
                item: item as u32,
            })
        };
        if added.is_empty() && (0..own.objects.len()).all(|item| fate(item).is_none()) {
            return Ok(());
        }
        let (layer, mut all) = (self.layer(&own.address)?, Vec::new());
        for (item, object) in Self::objects(layer)?.into_iter().enumerate() {
            let new = fate(item).map(|shift| {
                shift.map(|it| self.posed(object, &moved(own.objects[item].position, it)))
            });
            match (object.json, new) {
                (Some(Json(old)), new) => all.extend(new.unwrap_or(Some(old.into()))),
                (None, Some(new)) => self.splices.replace(
                    self.document,
                    object.element.outer.clone(),
                    new.unwrap_or_default(),
                ),
                (None, None) => {}
            }
        }
        match layer.json.map(|json| json.get("objects")).transpose()? {
            Some(list) => {
                self.splices
                    .set(self.document, list, list.with_items(&[all, added].concat()))
            }
            None => self.append(
                layer.element,
                added.iter().map(|it| format!(" {it}\n ")).collect(),
            ),
        }
        Ok(())
    }

    /// Adds a layer of objects that have the names of the game's tiles. `origin` is the map's own.
    fn add_missing(
        &mut self,
        drawing: &Drawing,
        missing: &[(&str, &Addition)],
        origin: Vertex,
    ) -> Result<()> {
        let layer_id = self.next_id(
            "nextlayerid",
            &["layer", "objectgroup", "imagelayer", "group"],
        );
        let (mut xml, mut listed) = (String::new(), Vec::new());
        for (name, Addition { cells, layer, .. }) in missing {
            let (id, side) = (self.next_id("nextobjectid", &["object"]), cells.size[0]);
            let [x, y] = [0, 1].map(|axis| {
                cells.corner[axis] + drawing.layers[*layer].offset[axis] - origin[axis]
            });
            xml += &format!(
                "  <object id=\"{id}\" type=\"{}\" x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\"/>\n",
                escape(name)
            );
            let [id, x, y, side] = [id, x, y, side].map(number);
            listed.push(json!({"id": id, "name": "", "type": name, "x": x, "y": y, "width": side, "height": side, "rotation": 0, "visible": true}));
        }
        match self.root.json.map(|json| json.get("layers")).transpose()? {
            Some(layers) => {
                let layer = json!({"id": number(layer_id), "name": ADDED, "type": "objectgroup", "objects": listed, "opacity": 1, "visible": true, "x": 0, "y": 0});
                self.extend(layers, format!(",{layer}"));
            }
            None => self.append(
                self.root.element,
                format!(
                    " <objectgroup id=\"{layer_id}\" name=\"{ADDED}\">\n{xml} </objectgroup>\n"
                ),
            ),
        }
        Ok(())
    }

    fn write_counters(self) {
        let (mut root, members) = (Element::default(), self.root.json.map(Json::members));
        (root.name, root.attributes) = (
            self.root.element.name.clone(),
            self.root.element.attributes.clone(),
        );
        for (key, value) in &self.counters {
            root.set(key, value);
            if let Some(old) = members.as_ref().and_then(|members| members.get(*key)) {
                self.splices.set(self.document, *old, value.to_string());
            }
        }
        if members.is_none() && !self.counters.is_empty() {
            let span = self.root.element.outer.start..self.root.element.inner.start;
            self.splices
                .replace(self.document, span, opening(&root, false));
        }
    }
}

fn moved(position: Vertex, shift: Vertex) -> Pose {
    Pose(
        vec![("x", position[0] + shift[0]), ("y", position[1] + shift[1])],
        false,
    )
}

pub(super) fn write(drawing: &Drawing, plan: &WritePlan, splices: &mut Splices) -> Result<()> {
    for (number, room) in drawing.rooms.iter().enumerate() {
        let (document, text) = (&room.document, room.document.text.as_str());
        let mut map = TiledMap {
            document,
            root: MapElement {
                element: &tiled::tree(text)?,
                json: tiled::json::is_json(text).then_some(Json(text)),
            },
            splices,
            counters: BTreeMap::new(),
        };
        let is_here = |layer: usize| drawing.layers[layer].room == number;
        for index in (0..drawing.layers.len()).filter(|index| is_here(*index)) {
            if let Some(tiles) = plan.tiles.get(&index) {
                map.paint(map.layer(&drawing.layers[index].address)?, tiles)?;
            }
            map.arrange(drawing, plan, index)?;
        }
        let missing = plan.additions.iter().filter_map(|it| match &it.sort {
            ObjectKind::Missing(name) if is_here(it.layer) => Some((name.as_str(), it)),
            _ => None,
        });
        let (missing, origin) = (
            Vec::from_iter(missing),
            room.bounds.unwrap_or_default().corner,
        );
        if !missing.is_empty() {
            map.add_missing(drawing, &missing, origin)?;
        }
        map.write_counters();
    }
    Ok(())
}
