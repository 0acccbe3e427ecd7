//! Tiled's maps, and the tileset that they share.

use quick_xml::escape::escape;
use serde_json::json;

use super::atlas::{Atlas, AtlasMap, TILESET};
use super::{File, json_file};
use crate::failure::Result;

const HEAD: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const SHARED: &str = "ludogen-tiles.tsx";

fn tileset(atlas: &Atlas<'_>) -> String {
    let (side, count) = (atlas.side, atlas.kinds.len());
    let mut xml = format!(
        "{HEAD}<tileset version=\"1.8\" name=\"ludogen\" tilewidth=\"{side}\" tileheight=\"{side}\" \
         tilecount=\"{count}\" columns=\"{count}\">\n \
         <image source=\"{TILESET}\" width=\"{}\" height=\"{side}\"/>\n",
        side * count
    );
    for (id, kind) in atlas.kinds.iter().enumerate() {
        xml += &format!(" <tile id=\"{id}\" type=\"{}\"/>\n", escape(&kind.name));
    }
    xml + "</tileset>\n"
}

fn map(atlas: &Atlas<'_>, map: &AtlasMap<'_>) -> String {
    let (side, [width, height]) = (atlas.side, map.size);
    let size = format!("width=\"{width}\" height=\"{height}\"");
    let mut xml = format!(
        "{HEAD}<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" {size} \
         tilewidth=\"{side}\" tileheight=\"{side}\" infinite=\"0\" backgroundcolor=\"{}\" \
         nextlayerid=\"3\" nextobjectid=\"{}\">\n <properties>\n",
        atlas.background(),
        map.objects.len() + 1
    );
    for (name, value) in map.properties.iter().filter(|(_, value)| !value.is_empty()) {
        xml += &format!(
            "  <property name=\"{name}\" value=\"{}\"/>\n",
            escape(value)
        );
    }
    let row = |row: &[Option<usize>]| {
        let ids = row
            .iter()
            .map(|kind| kind.map_or(0, |kind| kind + 1).to_string());
        ids.collect::<Vec<_>>().join(",")
    };
    xml += &format!(
        " </properties>\n <tileset firstgid=\"1\" source=\"{SHARED}\"/>\n \
         <layer id=\"1\" name=\"tiles\" {size}>\n  <data encoding=\"csv\">\n{}\n</data>\n </layer>\n \
         <objectgroup id=\"2\" name=\"entities\">\n",
        map.tiles
            .chunks(width)
            .map(row)
            .collect::<Vec<_>>()
            .join(",\n")
    );
    for (object, id) in map.objects.iter().zip(1..) {
        // A tile object stands on its position.
        let (gid, x, y) = (
            object.kind + 1,
            object.at[0] * side,
            (object.at[1] + 1) * side,
        );
        xml += &format!(
            "  <object id=\"{id}\" gid=\"{gid}\" x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\""
        );
        let fields = atlas.kinds[object.kind].fields.iter().zip(&object.values);
        let field = |(name, value): (&String, _)| {
            format!(
                "    <property name=\"{}\" type=\"float\" value=\"{value}\"/>\n",
                escape(name)
            )
        };
        xml += &match fields.map(field).collect::<String>() {
            none if none.is_empty() => "/>\n".into(),
            fields => format!(">\n   <properties>\n{fields}   </properties>\n  </object>\n"),
        };
    }
    xml + " </objectgroup>\n</map>\n"
}

fn file_name(map: &AtlasMap<'_>) -> String {
    match &map.room {
        Some((index, _)) => format!("room-{index:02}.tmx"),
        None => map.level.file_name("tmx"),
    }
}

/// Where a world's maps lie, if these are a world's.
fn world(atlas: &Atlas<'_>) -> Option<File> {
    let placed = |map: &AtlasMap<'_>| {
        let [[x, y], [width, height]] =
            [map.room.as_ref()?.1.corner, map.size].map(|it| it.map(|tiles| tiles * atlas.side));
        Some(json!({"fileName": file_name(map), "x": x, "y": y, "width": width, "height": height}))
    };
    let maps = atlas.maps.iter().map(placed).collect::<Option<Vec<_>>>()?;
    Some(json_file(
        "rooms.world".into(),
        &json!({"maps": maps, "onlyShowAdjacentMaps": false, "type": "world"}),
    ))
}

pub(super) fn files(atlas: &Atlas<'_>) -> Result<Vec<File>> {
    let maps = (atlas.maps.iter()).map(|one| (file_name(one), map(atlas, one).into_bytes()));
    let shared = [
        (SHARED.into(), tileset(atlas).into_bytes()),
        atlas.tileset()?,
    ];
    Ok(maps.chain(shared).chain(world(atlas)).collect())
}
