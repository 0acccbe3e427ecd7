//! A world's rooms: in a result, and as the levels of an editor's file.

use ludogen_core::ground::{Parts, PartsBuf};

use crate::failure::{Failure, Result};
use crate::import::{Drawing, Translation};
use crate::parts;

pub(crate) const RECIPE: &str = "world";
/// The properties of an exported room: its world's settings, its role and its stage.
pub(crate) const PROPERTIES: [&str; 3] = ["ludogen_world", "role", "stage"];
/// The settings that say what a world's gates are.
pub(crate) const GATES: [&str; 3] = ["gates", "counts", "order"];

/// In tiles.
#[derive(Clone)]
pub(crate) struct RoomBounds {
    pub corner: [usize; 2],
    pub size: [usize; 2],
    pub role: String,
    pub stage: usize,
    /// When the proof first enters it, from 1, or 0.
    pub order: usize,
}

/// Those of a result of `world`. Any other has none.
pub(crate) fn rooms(level: Parts<'_>) -> Vec<RoomBounds> {
    let room = |room: Parts<'_>| {
        let cell = |name| {
            Some(
                room.get("_")?
                    .cell(0, name)
                    .filter(|it| (0.0..1e4).contains(it))? as usize,
            )
        };
        Some(RoomBounds {
            corner: [cell("x")?, cell("y")?],
            size: [cell("width")?, cell("height")?],
            role: room.text("role")?.into(),
            stage: cell("stage")?,
            order: cell("order").unwrap_or(0),
        })
    };
    level.groups("rooms").filter_map(room).collect()
}

/// The settings that an exported world was made with, if a drawing is one.
pub(crate) fn settings(drawing: &Drawing) -> Option<impl Iterator<Item = &str>> {
    Some(drawing.property(PROPERTIES[0])?.split(';').map(str::trim))
}

/// The stored form of the rooms of an exported world, wherever they now are.
pub(crate) fn drawn_rooms(drawing: &Drawing, level: &Translation) -> Result<Vec<u8>> {
    let (frame, mut stored) = (level.frame, Vec::new());
    for (index, room) in drawing.rooms.iter().enumerate() {
        let [_, role, stage] =
            PROPERTIES.map(|name| room.properties.get(name).map_or("", |it| it.trim()));
        let (Some(bounds), Ok(stage)) = (room.bounds, stage.parse::<u8>()) else {
            return Err(Failure::refused(format_args!(
                "room {index} needs a fixed size, and the property `stage`: how many pickups it takes to get into it"
            )));
        };
        let [x, y] = [0, 1]
            .map(|axis| (bounds.corner[axis] / frame.cell).round() - frame.first[axis] as f64);
        let [width, height] = bounds.size.map(|side| (side / frame.cell).round());
        stored.extend(parts::stored(3 * PartsBuf::OVERHEAD + role.len(), |out| {
            out.record(
                format_args!("rooms/{index}/_"),
                "x,y,width,height,stage",
                &[x, y, width, height, stage.into()],
            )?;
            out.text(format_args!("rooms/{index}/role"), role)
        })?);
    }
    Ok(stored)
}
