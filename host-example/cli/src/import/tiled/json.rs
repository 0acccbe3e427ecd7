//! Tiled's JSON files, as the tree that the same file has in XML.

use serde_json::Value;

use crate::failure::{Failure, Result};
use crate::import::xml::Element;

/// The most numbers and other values in a file.
const MOST_VALUES: usize = 4_000_000;

pub(crate) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

pub(crate) fn value(text: &str) -> Result<Value> {
    if text.matches(',').count() > MOST_VALUES {
        return Err(Failure::refused(format_args!(
            "it has too many values; the limit in JSON is {MOST_VALUES}, so save its layers as Base64"
        )));
    }
    serde_json::from_str(text).map_err(Failure::refused)
}

pub(crate) fn root(file: &Value) -> Element {
    let kinds = [
        ("layers", "map"),
        ("object", "template"),
        ("tilewidth", "tileset"),
    ];
    let kind = kinds.iter().find(|(key, _)| file.get(key).is_some());
    let mut root = element(kind.map_or("", |(_, name)| name), file);
    root.attributes.retain(|(key, _)| key != "type");
    root
}

fn spelt(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

fn named(name: &str, children: Vec<Element>) -> Element {
    Element {
        name: name.into(),
        children,
        ..Element::default()
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn cells(data: &Value) -> String {
    let numbers = items(data).iter().map(|gid| format!("{gid},"));
    spelt(data).unwrap_or_else(|| numbers.collect())
}

fn data(layer: &Value) -> Element {
    let chunk = |chunk: &Value| Element {
        text: cells(&chunk["data"]),
        ..element("chunk", chunk)
    };
    let mut data = named("data", items(&layer["chunks"]).iter().map(chunk).collect());
    data.text = cells(&layer["data"]);
    data.set("encoding", layer["encoding"].as_str().unwrap_or("csv"));
    data.set("compression", layer["compression"].as_str().unwrap_or(""));
    data
}

/// Before Tiled 1.2 these were an object, and since then a list.
fn properties(all: &Value) -> Element {
    let old = all.as_object().into_iter().flatten();
    let old = old.map(|(name, value)| serde_json::json!({"name": name, "value": value}));
    let property = |property: Value| {
        let mut made = element("property", &property);
        if property["value"].is_number() && made.get("type").is_none() {
            made.set("type", "float");
        }
        (made.children).extend(
            property["value"]
                .is_object()
                .then(|| properties(&property["value"])),
        );
        made
    };
    let all = items(all).iter().cloned().chain(old);
    named("properties", all.map(property).collect())
}

fn element(name: &str, from: &Value) -> Element {
    let mut made = named(name, Vec::new());
    for (key, value) in from.as_object().into_iter().flatten() {
        let list = |name| items(value).iter().map(move |item| element(name, item));
        match (key.as_str(), value) {
            ("data" | "chunks", _) => {}
            ("layers", _) => made.children.extend(items(value).iter().map(layer)),
            ("tilesets", _) => made.children.extend(list("tileset")),
            ("objects", _) => made.children.extend(list("object")),
            ("tiles", Value::Array(_)) => made.children.extend(list("tile")),
            ("properties", _) => made.children.push(properties(value)),
            ("objectgroup" | "tileoffset" | "object" | "tileset" | "text", Value::Object(_)) => {
                made.children.push(element(key, value));
            }
            ("point" | "ellipse" | "capsule", Value::Bool(true)) => {
                made.children.push(named(key, Vec::new()));
            }
            ("polygon" | "polyline", _) => {
                let points = items(value).iter();
                let points = points.map(|point| format!("{},{} ", point["x"], point["y"]));
                let mut shape = named(key, Vec::new());
                shape.set("points", points.collect::<String>());
                made.children.push(shape);
            }
            ("image", Value::String(source)) => {
                let mut image = named(key, Vec::new());
                image.set("source", source);
                image.set("width", &from["imagewidth"]);
                image.set("height", &from["imageheight"]);
                made.children.push(image);
            }
            _ => (made.attributes).extend(spelt(value).map(|value| (key.clone(), value))),
        }
    }
    // Before Tiled 1.2, tiles and their properties were in objects, by number.
    let old = ["tiles", "tileproperties"].map(|key| from[key].as_object());
    let numbers = old.iter().flatten().flat_map(|tiles| tiles.keys());
    for number in numbers.collect::<std::collections::BTreeSet<_>>() {
        let mut tile = element("tile", &from["tiles"][number]);
        tile.set("id", number);
        (tile.children).push(properties(&from["tileproperties"][number]));
        made.children.push(tile);
    }
    made
}

fn layer(from: &Value) -> Element {
    let mut layer = match from["type"].as_str() {
        Some(kind @ ("objectgroup" | "imagelayer" | "group")) => element(kind, from),
        _ => element("layer", from),
    };
    layer.attributes.retain(|(key, _)| key != "type");
    (layer.children).extend((layer.name == "layer").then(|| data(from)));
    layer
}
