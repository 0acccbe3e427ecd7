//! Other people's Tiled and LDtk files.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};

use crate::canned;
use crate::desk::{CORRIDOR, Desk, QUICK};

const FLIPPED: u32 = 0xa000_0000;
const LEVEL: &str = "####\n#SX#\n#^.#\n";
const MAPPING: &str = "[tiles]\n\"cave:0-3\" = \"solid\"\n\"cave:2\" = \"spike\"\n\
    [entities]\nHero = \"start\"\nportal = \"exit\"\n";
const TILESET: &str = r#"<tileset name="cave" tilewidth="32" tileheight="32" tilecount="4" columns="4">
    <image source="absent.png" width="128" height="32"/></tileset>"#;

/// `LEVEL` as a map with a tileset of its own, in one of Tiled's formats of layer.
fn map(format: &str) -> String {
    let gids = [1, 1, 2, 4 | FLIPPED, 1, 0, 0, 1, 1, 3 | FLIPPED, 0, 1];
    let (mut bytes, level) = (
        gids.map(u32::to_le_bytes).concat(),
        flate2::Compression::default(),
    );
    let mut packed = Vec::new();
    match format {
        "zlib" => ZlibEncoder::new(&mut packed, level)
            .write_all(&bytes)
            .unwrap(),
        "gzip" => GzEncoder::new(&mut packed, level)
            .write_all(&bytes)
            .unwrap(),
        "zstd" => packed = zstd::encode_all(&bytes[..], 1).unwrap(),
        _ => packed.append(&mut bytes),
    }
    let (encoding, data) = match format {
        "csv" => ("\"csv\"".into(), gids.map(|gid| gid.to_string()).join(",")),
        "base64" => ("\"base64\"".into(), BASE64_STANDARD.encode(packed)),
        _ => (
            format!("\"base64\" compression=\"{format}\""),
            BASE64_STANDARD.encode(packed),
        ),
    };
    format!(
        r#"<map version="1.8" orientation="orthogonal" width="4" height="3" tilewidth="32" tileheight="32">
        <tileset firstgid="1" source="sets/cave.tsx"/>
        <layer name="ground" width="4" height="3"><data encoding={encoding}>{data}</data></layer>
        <objectgroup name="things"><object id="1" name="Hero" x="40" y="20" width="20" height="44"/>
        <object id="2" type="portal" x="70" y="50"><point/></object></objectgroup></map>"#
    )
}

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("sets/cave.tsx", TILESET)
        .write("map.toml", MAPPING);
    desk
}

#[test]
fn every_format_of_layer_gives_the_same_level_and_says_what_changed() {
    let desk = desk();
    for format in ["csv", "base64", "zlib", "gzip", "zstd"] {
        let ran = desk
            .write("a.tmx", map(format))
            .run("import a.tmx --mapping map.toml");
        assert_eq!(
            ran.ends(0, &["tile size is 32 px", "flipped", "spike"]).out,
            LEVEL,
            "{format}"
        );
    }
    desk.write("a.txt", LEVEL);
    assert_eq!(
        desk.json("solve a.tmx --mapping map.toml"),
        desk.json("solve a.txt")
    );
}

#[test]
fn an_endless_map_ends_where_its_tiles_do_with_its_groups_and_templates() {
    let desk = desk();
    desk.write(
        "hero.tx",
        r#"<template><object name="Hero" width="32" height="32"/></template>"#,
    );
    desk.write("a.tmx", r#"<map version="1.8" orientation="orthogonal" width="30" height="20"
        tilewidth="32" tileheight="32" infinite="1"><tileset firstgid="1" source="sets/cave.tsx"/>
        <group name="world" offsetx="32"><layer name="ground" width="30" height="20"><data encoding="csv">
        <chunk x="-4" y="-2" width="4" height="2">0,0,0,3,1,1,1,1</chunk></data></layer></group>
        <objectgroup name="things"><object id="1" template="hero.tx" x="-96" y="-64"/></objectgroup></map>"#);
    assert_eq!(
        desk.run("import a.tmx --mapping map.toml").ends(0, &[]).out,
        "S..^\n####\n"
    );
}

#[test]
fn what_cannot_be_represented_is_refused_by_name() {
    let desk = desk();
    let faults = [
        ("orthogonal", "isometric", "the map is isometric"),
        ("tileheight=\"32\"", "tileheight=\"16\"", "32 x 16 px"),
        ("portal", "ladder", "[entities]\n\"ladder\" = \"?\""),
        ("x=\"70\"", "x=\"700\"", "outside the level"),
        ("width=\"4\"", "width=\"4000\"", "too large"),
        ("sets/cave", "gone", "gone.tsx"),
        (",0,1</data>", "</data>", "fewer tiles"),
        ("</map>", "", "not a map"),
    ];
    for (from, to, cause) in faults {
        desk.write("a.tmx", map("csv").replacen(from, to, 1));
        desk.refuses("solve a.tmx --mapping map.toml", &["a.tmx: ", cause]);
    }
    desk.write("a.tmx", map("csv"))
        .write("map.toml", MAPPING.replace("spike", "lava"));
    desk.refuses(
        "solve a.tmx --mapping map.toml",
        &["map.toml: ", "lava", "solid, spike"],
    );
}

#[test]
fn an_ldtk_project_needs_a_level_chosen_and_its_ladders_mapped() {
    let desk = Desk::new();
    desk.write("two.ludo", canned::corridors())
        .run("export two.ludo --format ldtk --out .")
        .ends(0, &[]);
    desk.refuses("solve levels.ldtk", &["--level", "Level_1, Level_2"]);
    let mut project: Value = serde_json::from_slice(&desk.read("levels.ldtk")).unwrap();
    let values = project["defs"]["layers"][1]["intGridValues"]
        .as_array_mut()
        .unwrap();
    values.push(json!({"value": 9, "identifier": "ladder"}));
    // The second level moves to a file of its own, as LDtk can save them.
    let level = &mut project["levels"][1];
    level["layerInstances"][1]["intGridCsv"][8] = 9.into();
    desk.write("own.ldtkl", level.to_string());
    (level["layerInstances"], level["externalRelPath"]) = (Value::Null, "own.ldtkl".into());
    desk.write("levels.ldtk", project.to_string());
    desk.refuses("solve levels.ldtk --level Level_2", &["\"ladder\" = \"?\""]);
    desk.write("map.toml", "tiles.ladder = 'ignore'");
    let ran = desk.run("import levels.ldtk --level 2 --mapping map.toml");
    assert_eq!(ran.ends(0, &["tiles ignored: ladder"]).out, CORRIDOR);
}

#[test]
fn mine_and_keep_take_an_editors_file_as_they_take_text() {
    let desk = Desk::new();
    let sketch = format!(
        "{0}\n{1}#S.^{2}#\n{0}\n",
        "#".repeat(16),
        format!("#{}#\n", "?".repeat(14)).repeat(9),
        "?".repeat(11)
    );
    let keep = format!("{QUICK} --seed 1 --keep LEVEL");
    for (level, command) in [
        (&*sketch, &*keep),
        (crate::desk::SHAFT, "mine LEVEL --set preset=small"),
    ] {
        desk.write(
            "a.ludo",
            canned::pack(|out| canned::rows(out, "rows", level)),
        );
        desk.write("a.txt", level)
            .run("export a.ludo --format tiled --out . --force")
            .ends(0, &[]);
        let [drawn, typed] =
            ["level-01.tmx", "a.txt"].map(|file| desk.json(&command.replace("LEVEL", file)));
        assert_eq!(drawn, typed);
    }
}
