//! Finding which of a theme's media apply to one level.

use std::collections::HashMap;

use ludogen_core::ground::Parts;
use serde_json::Value;
use tiny_skia::Pixmap;

use super::Media;
pub(crate) use crate::picture::dress::{Dress, Earshot};
use crate::picture::dress::{Mural, Picture, SoundFile};
use crate::picture::figure::CELL;
use crate::picture::{Colours, Triangle};

/// The numbers of the maze's behaviours that say what a thing is to the player.
const COLLECTIBLE: u64 = 2;
const KILL: u64 = 4;

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn palette(colours: &Value) -> Option<&'static Colours> {
    let colour = |name: &str| u32::from_str_radix(colours[name].as_str()?.get(1..7)?, 16).ok();
    // Palettes are static, and a command sees only a few.
    Some(Box::leak(Box::new(Colours {
        sky: [colour("sky")?, colour("horizon")?],
        core: colour("core")?,
        rock: colour("rock")?,
        lit: colour("light")?,
    })))
}

fn roles(behaviours: &Value) -> HashMap<&'static str, &'static str> {
    let role = |colour: &'static str| {
        let own = || items(behaviours).filter(|row| row["kind"] == colour[..1]);
        let kills = own().any(|row| row["behaviour"] == KILL && row["target"] == "S");
        let is_prize = own().any(|row| row["behaviour"] == COLLECTIBLE);
        (kills || is_prize).then_some((colour, if kills { "enemy" } else { "pickup" }))
    };
    ["purple", "orange", "blue", "yellow"]
        .into_iter()
        .filter_map(role)
        .collect()
}

/// The triangles of an OBJ file with a colour at each vertex.
fn model(mut bytes: &[u8]) -> Option<Vec<Triangle>> {
    let no_materials = |_: &std::path::Path| Err(tobj::LoadError::OpenFileFailed);
    let (objects, _) =
        tobj::load_obj_buf(&mut bytes, &tobj::GPU_LOAD_OPTIONS, no_materials).ok()?;
    let mesh = &objects.first()?.mesh;
    let at = |numbers: &[f32], index: u32| numbers.as_chunks::<3>().0.get(index as usize).copied();
    let triangle = |[a, b, c]: &[u32; 3]| {
        Some(Triangle {
            corners: [
                at(&mesh.positions, *a)?,
                at(&mesh.positions, *b)?,
                at(&mesh.positions, *c)?,
            ],
            colour: at(&mesh.vertex_color, *a)?.map(|share| (share * 255.0).round() as u8),
        })
    };
    mesh.indices.as_chunks().0.iter().map(triangle).collect()
}

/// `entry` is the level's `parts` as JSON.
pub(crate) fn dress(theme: &Value, media: &Media, (parts, entry): (Parts<'_>, &Value)) -> Dress {
    let path = |item: &Value| {
        item["path"]
            .as_str()
            .filter(|path| media.get(path).is_some())
            .map(String::from)
    };
    let picture = |item: &Value| {
        let path = path(item)?;
        Some(Picture {
            pixmap: Pixmap::decode_png(media.get(&path)?).ok()?,
            path,
        })
    };
    let recording = |item: &Value| {
        path(item).map(|path| SoundFile {
            file: media.on_disk(&path),
            path,
        })
    };
    let zones = parts.get("zones").and_then(|zones| zones.grid());
    let mut dress = Dress {
        palette: palette(&theme["palette"]),
        roles: roles(&entry["behaviours"]),
        zones: zones
            .iter()
            .flat_map(|zones| zones.rows())
            .map(Vec::from)
            .collect(),
        ..Dress::default()
    };
    for item in items(&theme["media"]) {
        match (
            item["role"].as_str().unwrap_or_default(),
            item["zone"].as_u64(),
        ) {
            ("music", _) => dress.music = recording(item),
            ("ambience", Some(zone)) => dress
                .sounds
                .extend(recording(item).map(|sound| (sound, Earshot::Zone(zone as usize)))),
            ("model", Some(zone)) => {
                let model = path(item).and_then(|path| model(media.get(&path)?));
                (dress.models).extend(model.map(|model| (format!("scenery{zone}"), model)));
            }
            ("picture" | "sound" | "font", _) => {}
            (role, zone) => {
                let key = zone.map_or(role.to_owned(), |zone| format!("{role}{zone}"));
                dress
                    .pictures
                    .extend(picture(item).map(|picture| (key, picture)));
            }
        }
    }
    let texture = |role, zone| {
        dress
            .picture(&format!("{role}{zone}"))
            .map(|picture| picture.pixmap.clone())
    };
    dress.textures = (0..10)
        .map(|zone| [texture("wall", zone), texture("floor", zone)])
        .collect();

    let item = |row: &Value| {
        &theme["media"][row["media"]
            .as_u64()
            .map_or(usize::MAX, |index| index as usize)]
    };
    let length = |row: &Value, key: &str| row[key].as_f64().unwrap_or(0.0) as f32 * CELL;
    for row in items(&entry["arrangement"]["pictures"]) {
        let [corner, size] =
            [["x", "y"], ["width", "height"]].map(|keys| keys.map(|key| length(row, key)));
        dress.murals.extend(picture(item(row)).map(|picture| Mural {
            picture,
            corner,
            size,
        }));
    }
    for row in items(&entry["arrangement"]["sounds"]) {
        let earshot = Earshot::Circle(
            ["x", "y"].map(|key| length(row, key) + CELL / 2.0),
            length(row, "radius"),
        );
        dress
            .sounds
            .extend(recording(item(row)).map(|sound| (sound, earshot)));
    }
    dress
}
