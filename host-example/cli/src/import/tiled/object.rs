//! Tiled's objects, and the templates that they are made from.

use super::tileset::{self, Tileset};
use super::{class, is_off, label_properties, properties, root};
use crate::failure::Result;
use crate::import::drawing::{Disk, Document, DrawnObject, Label};
use crate::import::outline::{Bounds, ObjectOutline, Vertex};
use crate::import::xml::Element;

/// The elements that make an object something other than a rectangle.
pub(crate) const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

#[derive(Default)]
pub(super) struct Template {
    object: Element,
    sets: Vec<Tileset>,
}

impl Template {
    pub fn read(disk: &Disk, map: &Document, path: &str) -> Result<Self> {
        let document = disk.read(&map.beside(path))?;
        let root = root(&document, "template")?;
        Ok(Self {
            object: root.child("object").cloned().unwrap_or_default(),
            sets: Tileset::all(disk, (&document, &root)),
        })
    }
}

/// From a place in an object to one in its layer.
fn placed(object: &Element) -> impl Fn(Vertex) -> Vertex + Copy {
    let (sin, cos) = (object.number("rotation").unwrap_or(0.0).to_radians()).sin_cos();
    let [left, top] = object.pair(["x", "y"]);
    // Without the rounding, a quarter turn would leave a box a hair off the grid.
    let [sin, cos] = [sin, cos].map(|it| (it * 1e12).round() / 1e12);
    move |[x, y]| [left + x * cos - y * sin, top + x * sin + y * cos]
}

fn shape(object: &Element) -> Option<&Element> {
    (object.children.iter()).find(|child| SHAPES.contains(&&*child.name))
}

/// The outline of an object that is not a tile.
pub(super) fn outline(object: &Element) -> ObjectOutline {
    let rect = Bounds {
        corner: [0.0; 2],
        size: object.pair(["width", "height"]),
    };
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?]).filter(|it: &Vertex| (it[0] + it[1]).is_finite())
    };
    let points = shape(object).map_or("", |shape| shape.word("points"));
    let points: Vec<_> = points.split_whitespace().filter_map(point).collect();
    let outline = match shape(object).map_or("", |shape| &shape.name) {
        "point" => ObjectOutline::Box(Bounds::default()),
        "ellipse" | "capsule" if rect.size != [0.0; 2] => ObjectOutline::ellipse(rect),
        "polyline" if points.first() != points.last() => ObjectOutline::Line(points),
        "polygon" | "polyline" if !points.is_empty() => ObjectOutline::Polygon(points),
        _ => ObjectOutline::Box(rect),
    };
    outline.mapped(placed(object))
}

/// How far across and down a tile object its position is.
fn pivot(set: &Tileset) -> Vertex {
    match set.head.word("objectalignment") {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => [0.0, 1.0],
    }
}

pub(super) fn read(own: &Element, template: &Template, sets: &[Tileset]) -> DrawnObject {
    // The first attribute or shape of a name is the one that is found.
    let mut whole = own.clone();
    (whole.attributes).extend(template.object.attributes.iter().cloned());
    (whole.children).extend(template.object.children.iter().cloned());
    let sets = own.get("gid").map_or(&template.sets[..], |_| sets);
    let gid = whole.number("gid").map(|gid| gid as i64 as u32);
    let tile = gid.and_then(|gid| Tileset::of(sets, gid).map(|set| (set, set.look(gid))));

    let mut label = Label::new([whole.word("name"), class(&whole)], None);
    label_properties(&mut label, &whole);
    let number = |property: &Element| {
        let is_number = ["int", "float"].contains(&property.word("type"));
        property.number("value").filter(|_| is_number)
    };
    let fields = properties(&whole).map(|it| (it.word("name").to_owned(), number(it)));
    let is_upright = whole.number("rotation").unwrap_or(0.0) == 0.0;
    let mut object = DrawnObject {
        label,
        outline: outline(&whole),
        colliders: Vec::new(),
        flips: Default::default(),
        position: whole.pair(["x", "y"]),
        pivot: (is_upright && shape(&whole).is_none()).then_some([0.0; 2]),
        is_caption: whole.child("text").is_some(),
        is_hidden: is_off(&whole, "visible"),
        fields: fields.collect(),
    };
    if let Some((set, look)) = tile {
        let (pivot, offset, natural) = (pivot(set), set.offset(), look.picture.size);
        let stated = whole.pair(["width", "height"]);
        let size = if stated.contains(&0.0) {
            natural
        } else {
            stated
        };
        let corner =
            [0, 1].map(|axis| size[axis] * (offset[axis] / natural[axis].max(1.0) - pivot[axis]));
        let drawn = Bounds { corner, size };
        let colliders = tileset::stretched(&look, drawn).into_iter();
        object.colliders = colliders.map(|it| it.mapped(placed(&whole))).collect();
        object.outline = ObjectOutline::Box(drawn).mapped(placed(&whole));
        object.flips = look.flips;
        object.pivot = is_upright.then_some(pivot);
        let label = &mut object.label;
        (label.names).extend(
            look.label
                .names
                .into_iter()
                .filter(|_| class(&whole).is_empty()),
        );
        inherit(label, look.label.tags);
        (label.number, label.missing) = (look.label.number, look.label.missing);
    }
    object
}

/// Adds the tags whose properties the label does not have itself.
fn inherit(label: &mut Label, mut tags: Vec<String>) {
    let key = |tag: &String| tag.split('=').next().map(String::from);
    let own: std::collections::HashSet<_> = label.tags.iter().map(key).collect();
    tags.retain(|tag| !own.contains(&key(tag)));
    label.tags.extend(tags);
}
