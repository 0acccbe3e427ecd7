//! A level's scene as one glTF 2.0 file, which needs no other but a theme's textures.

use std::collections::BTreeMap;
use std::f32::consts::{FRAC_1_SQRT_2, PI};

use base64::prelude::{BASE64_STANDARD, Engine};
use ludogen_core::play::{Form, View};
use serde_json::{Value, json};

use super::mesh::{Mesh, linear, outline};
use crate::figure::{CELL, Point, Thing};
use crate::picture::{Painter, corners, mix, rgb};

/// The specification's numbers for types of component, and for what a buffer view holds.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// How far a zone's paint, and a thing with no height, stand above the floor.
const PAINT: f32 = 0.005 * CELL;
const MARK: f32 = 0.05 * CELL;

#[derive(Default)]
struct GltfDocument {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    /// The paths of a theme's pictures, each of which is one texture.
    images: Vec<Value>,
    /// The mesh that all the scenery of one name shares.
    shared: BTreeMap<String, Value>,
}

fn push(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

impl GltfDocument {
    fn accessor(
        &mut self,
        words: impl Iterator<Item = u32>,
        (kind, width): (&str, usize),
    ) -> usize {
        let offset = self.bytes.len();
        self.bytes.extend(words.flat_map(u32::to_le_bytes));
        let length = self.bytes.len() - offset;
        let (component, target) = if width == 1 {
            (UNSIGNED_INT, INDICES)
        } else {
            (FLOAT, VERTICES)
        };
        let view = push(
            &mut self.views,
            json!({"buffer": 0, "byteOffset": offset, "byteLength": length, "target": target}),
        );
        push(
            &mut self.accessors,
            json!({"bufferView": view, "componentType": component, "count": length / 4 / width, "type": kind}),
        )
    }

    fn material(&mut self, name: &str, colour: [u8; 3]) -> usize {
        let known = self
            .materials
            .iter()
            .position(|material| material["name"] == name);
        known.unwrap_or_else(|| {
            let [red, green, blue] = linear(colour);
            push(&mut self.materials, json!({
                "name": name,
                "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1], "metallicFactor": 0},
            }))
        })
    }

    /// Gives the material of this name a theme's picture, which lies beside the model.
    fn texture(&mut self, painter: &Painter, name: &str, role: &str) {
        let picture = painter.dress.as_ref().and_then(|dress| dress.picture(role));
        let material = self
            .materials
            .iter_mut()
            .find(|material| material["name"] == name);
        if let Some((picture, material)) = picture.zip(material) {
            let index = push(&mut self.images, json!({"uri": picture.path}));
            material["pbrMetallicRoughness"] =
                json!({"baseColorTexture": {"index": index}, "metallicFactor": 0});
        }
    }

    /// Adds a node, with the mesh unless that is empty, and gives it.
    fn node(&mut self, name: &str, mesh: &Mesh, colour: [u8; 3]) -> &mut Value {
        let mut node = json!({"name": name});
        if !mesh.indices.is_empty() {
            let mut floats = |floats: &[f32], kind| {
                self.accessor(floats.iter().map(|float| float.to_bits()), kind)
            };
            let position = floats(mesh.positions.as_flattened(), ("VEC3", 3));
            let normal = floats(mesh.normals.as_flattened(), ("VEC3", 3));
            let (key, paint) = match mesh.colours.is_empty() {
                true => (
                    "TEXCOORD_0",
                    floats(mesh.texels.as_flattened(), ("VEC2", 2)),
                ),
                false => ("COLOR_0", floats(mesh.colours.as_flattened(), ("VEC3", 3))),
            };
            for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
                let extreme = |axis: usize| mesh.positions.iter().map(|at| at[axis]).reduce(pick);
                self.accessors[position][key] = json!([0, 1, 2].map(extreme));
            }
            let primitive = json!({
                "attributes": {"POSITION": position, "NORMAL": normal, key: paint},
                "indices": self.accessor(mesh.indices.iter().copied(), ("SCALAR", 1)),
                "material": self.material(name, colour),
            });
            node["mesh"] = push(
                &mut self.meshes,
                json!({"name": name, "primitives": [primitive]}),
            )
            .into();
        }
        let index = push(&mut self.nodes, node);
        &mut self.nodes[index]
    }

    /// The floor, the walls, and each zone's paint.
    fn terrain(&mut self, painter: &Painter) {
        let (figure, palette) = (&painter.figure, painter.palette);
        let (mut floor, mut walls, mut zones) =
            (Mesh::default(), Mesh::default(), BTreeMap::<_, Mesh>::new());
        let mut themed = BTreeMap::<_, Mesh>::new();
        floor.lid(&corners([0.0; 2], figure.size), 0.0);
        self.node("floor", &floor, rgb(palette.sky[1]));
        for thing in &figure.things {
            let height = if thing.height > 0.0 {
                thing.height
            } else {
                CELL
            };
            match (thing.tag.as_str(), thing.form) {
                ("solid", Form::Rect { .. }) => {
                    let zone = painter
                        .dress
                        .as_ref()
                        .and_then(|dress| dress.zone(thing.centre()));
                    let walls = zone.map_or(&mut walls, |zone| themed.entry(zone).or_default());
                    walls.lid(&outline(thing), height);
                    let sides = painter.masses.open_sides(thing).into_iter();
                    // To a picture, what touches the border runs on beyond it.
                    let around = outline(thing);
                    let is_outer = |[from, to]: &[Point; 2]| {
                        (0..2).any(|axis| {
                            from[axis] == to[axis] && [0.0, figure.size[axis]].contains(&from[axis])
                        })
                    };
                    let outer = (0..4)
                        .map(|side| [around[side], around[(side + 1) % 4]])
                        .filter(is_outer);
                    sides.chain(outer).for_each(|side| walls.wall(side, height));
                }
                ("solid", _) => walls.prism(&outline(thing), height),
                (tag, _) if thing.is_zone() => {
                    zones.entry(tag).or_default().lid(&outline(thing), PAINT)
                }
                _ => {}
            }
        }
        self.node("solid", &walls, rgb(palette.rock));
        for (zone, walls) in themed {
            let name = format!("wall{zone}");
            self.node(&name, &walls, rgb(palette.rock));
            self.texture(painter, &name, &name);
        }
        for (tag, paint) in zones {
            self.node(
                tag,
                &paint,
                mix(rgb(palette.sky[1]), rgb(palette.colour(tag)), 90),
            );
            self.texture(painter, tag, &tag.replace("zone", "floor"));
        }
    }

    /// The index of a model's mesh, unless that is empty.
    fn scenery(&mut self, painter: &Painter, name: String, thing: &Thing) -> Value {
        if !self.shared.contains_key(&name) {
            let mesh = Mesh::of_model(&painter.model(&name, thing));
            let index = self.node(&name, &mesh, [u8::MAX; 3])["mesh"].take();
            self.nodes.pop();
            self.shared.insert(name.clone(), index);
        }
        self.shared[&name].clone()
    }

    /// A node of its own, so that an engine can put a model or a script in its place.
    fn thing(&mut self, painter: &Painter, thing: &Thing) {
        let ([x, y], mut mesh) = (thing.centre(), Mesh::default());
        let corners: Vec<_> = outline(thing)
            .iter()
            .map(|at| [at[0] - x, at[1] - y])
            .collect();
        let is_eye = thing.tag == "player" && painter.figure.is_first_person();
        let height = match (thing.height, painter.figure.view) {
            (height, _) if height > 0.0 => height,
            (_, View::Side) if thing.tag != "start" => CELL / 2.0,
            _ => MARK,
        };
        let name = painter.model_name(thing);
        if !is_eye && name.is_none() {
            mesh.prism(&corners, height);
        }
        let shared = name.map(|name| self.scenery(painter, name, thing));
        let node = self.node(&thing.tag, &mesh, rgb(painter.palette.colour(&thing.tag)));
        if let Some(mesh) = shared.filter(Value::is_number) {
            node["mesh"] = mesh;
        }
        node["translation"] = json!([x / CELL, if is_eye { 0.5 } else { 0.0 }, y / CELL]);
        if let Some((sprite, _)) = painter.dress.as_ref().and_then(|dress| dress.sprite(thing)) {
            node["extras"] = json!({"picture": sprite.path});
        }
        if is_eye {
            // A camera looks along -z, which is up the plan.
            let (sine, cosine) = (-thing.facing * PI).sin_cos();
            (node["camera"], node["rotation"]) = (0.into(), json!([0, sine, 0, cosine]));
        }
    }
}

pub(super) fn model(painter: &Painter, title: &str) -> Vec<u8> {
    let (figure, mut model) = (&painter.figure, GltfDocument::default());
    model.terrain(painter);
    let is_placed = |thing: &Thing| {
        thing
            .centre()
            .iter()
            .chain([&thing.facing])
            .all(|number| number.is_finite())
    };
    for thing in figure
        .things
        .iter()
        .filter(|thing| !thing.is_terrain() && thing.tag != "solid" && is_placed(thing))
    {
        model.thing(painter, thing);
    }
    let mut root = json!({"name": title, "children": Vec::from_iter(0..model.nodes.len())});
    if figure.view == View::Side {
        // It is stood upright, on its lower edge.
        root["rotation"] = json!([FRAC_1_SQRT_2, 0, 0, FRAC_1_SQRT_2]);
        root["translation"] = json!([0, figure.size[1] / CELL, 0]);
    }
    let root = push(&mut model.nodes, root);
    let address = format!(
        "data:application/octet-stream;base64,{}",
        BASE64_STANDARD.encode(&model.bytes)
    );
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "Ludogen"},
        "scene": 0,
        "scenes": [{"name": title, "nodes": [root]}],
        "nodes": model.nodes,
        "meshes": model.meshes,
        "materials": model.materials,
        "accessors": model.accessors,
        "bufferViews": model.views,
        "buffers": [{"byteLength": model.bytes.len(), "uri": address}],
    });
    if !model.images.is_empty() {
        document["textures"] = (0..model.images.len())
            .map(|source| json!({"source": source}))
            .collect();
        document["images"] = model.images.into();
    }
    if figure.is_first_person() {
        document["cameras"] = json!([{"type": "perspective", "perspective": {"yfov": 0.9, "znear": 0.05, "zfar": 600}}]);
    }
    format!("{document}\n").into_bytes()
}
