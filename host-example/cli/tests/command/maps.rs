//! Small maps as Tiled saves them, for the tests of reading and of writing back.

use tiny_skia::{Color, Pixmap};

use crate::desk::Desk;

/// Its tiles are, from 1: a wall, grass, spikes, an exit, a start, a ladder, a slope, and a wall of
/// three tiles' height from a second set.
const TILESETS: &str = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="7" columns="7">
<image source="../art/t.png" width="112" height="16"/>
<tile id="0" type="solid"/><tile id="1" type="solid"/><tile id="2" type="spike"/><tile id="3" type="exit"/>
<tile id="4" type="start"/><tile id="5" type="ladder"/>
<tile id="6" type="solid"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16"/></object></objectgroup></tile>
</tileset>
<tileset firstgid="8" name="tall" tilewidth="16" tileheight="48" tilecount="1" columns="0">
<tile id="0" type="solid"><image source="../art/tall.png" width="16" height="48"/></tile></tileset>"#;

/// A desk with the tilesets' pictures, in which each tile has a colour of its own.
pub fn desk() -> Desk {
    let (desk, mut strip) = (Desk::new(), Pixmap::new(112, 16).unwrap());
    for (index, pixel) in strip.pixels_mut().iter_mut().enumerate() {
        let red = (index % 112 / 16 * 30) as u8;
        *pixel = Color::from_rgba8(red, 99, 99, 255)
            .premultiply()
            .to_color_u8();
    }
    let mut tall = Pixmap::new(16, 48).unwrap();
    tall.fill(Color::WHITE);
    desk.write("art/t.png", strip.encode_png().unwrap());
    desk.write("art/tall.png", tall.encode_png().unwrap());
    desk
}

/// A map of 8 x 5 tiles, to be saved in `maps`.
pub fn map(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="8" height="5" tilewidth="16" tileheight="16" infinite="0" nextlayerid="20" nextobjectid="20">
<properties><property name="tint" type="color" value=""/></properties>
{TILESETS}
{layers}
</map>
"#
    )
}

/// A layer whose rows have spaces between them, and a digit for each tile.
pub fn layer(attributes: &str, rows: &str) -> String {
    let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(",");
    let cells = Vec::from_iter(rows.split(' ').map(row)).join(",\n");
    format!(
        "<layer {attributes} width=\"8\" height=\"5\"><data encoding=\"csv\">\n{cells}\n</data></layer>\n"
    )
}

/// What Tiled draws of a map.
pub fn drawn(desk: &Desk, map: &str) -> Pixmap {
    desk.other(&format!(
        "env QT_QPA_PLATFORM=offscreen tmxrasterizer {map} drawn.png"
    ));
    Pixmap::decode_png(&desk.read("drawn.png")).unwrap()
}

/// Has Tiled save a map again, in the format that the new name has.
pub fn convert(desk: &Desk, from: &str, (format, to): (&str, &str)) {
    desk.other(&format!(
        "env QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=. tiled --export-map {format} {from} {to}"
    ));
}

/// Rows that have spaces between them, as a level file.
pub fn level(rows: &str) -> String {
    rows.replace(' ', "\n") + "\n"
}
