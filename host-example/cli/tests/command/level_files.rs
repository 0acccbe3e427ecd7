//! Level files are read as their editors draw them, with as little typing as may be.

use serde_json::{Value, json};

use crate::canned;
use crate::desk::{CORRIDOR, Desk};
use crate::maps::{self, layer, level, map};

const FLOOR: &str = "00000000 00000000 00000000 00000000 11111111";

/// Layers, and the walls that they draw.
fn walls() -> Vec<(String, &'static str)> {
    let objects = |inner: &str| format!("<objectgroup name=\"walls\">{inner}</objectgroup>");
    let one = "00000000 01000000 00000000 00000000 00000000";
    vec![
        (
            layer("name=\"a\"", "00000000 00000000 00000000 00080000 00000000"),
            "........ ...#.... ...#.... ...#.... ........",
        ),
        (
            layer("name=\"a\" offsetx=\"29\"", one),
            "........ ...#.... ........ ........ ........",
        ),
        (
            format!(
                "<group offsety=\"16\">{}</group>",
                layer("name=\"a\" offsety=\"16\"", one)
            ),
            "........ ........ ........ .#...... ........",
        ),
        (
            objects(r#"<object id="1" gid="1" x="32" y="48" width="48" height="32"/>"#),
            "........ ..###... ..###... ........ ........",
        ),
        (
            objects(
                r#"<object id="1" gid="8" x="16" y="16" width="16" height="48" rotation="90"/>"#,
            ),
            "........ .###.... ........ ........ ........",
        ),
        (
            layer("name=\"a\"", "00000000 00000000 00000000 00900000 00000000")
                .replace('9', "536870920"),
            "........ ........ ........ ..###... ........",
        ),
    ]
}

#[test]
fn tiles_and_objects_are_where_and_as_large_as_they_are_drawn() {
    let desk = maps::desk();
    for (layers, rows) in walls() {
        let ran = desk
            .write("maps/a.tmx", map(&layers))
            .run("import maps/a.tmx");
        assert_eq!(ran.ends(0, &[]).out, level(rows), "{layers}");
    }
}

#[test]
#[ignore = "needs Tiled; .ci/checks/editors runs it"]
fn tiled_draws_those_walls_and_saves_them_as_json() {
    let desk = maps::desk();
    for (layers, rows) in walls() {
        // Tiled makes room for offsets, so a start at the top left marks where the map begins.
        let marker = layer("name=\"m\"", "50000000 00000000 00000000 00000000 00000000");
        let drawn = maps::drawn(
            desk.write("maps/a.tmx", map(&(marker + &layers))),
            "maps/a.tmx",
        );
        let is_marker = |pixel: &tiny_skia::PremultipliedColorU8| pixel.red() == 120;
        let origin = drawn.pixels().iter().position(is_marker).unwrap() as u32;
        for (tile, at) in rows.replace(' ', "").chars().zip(0..).skip(1) {
            let (x, y) = (
                origin % drawn.width() + at % 8 * 16,
                origin / drawn.width() + at / 8 * 16,
            );
            assert_eq!(
                drawn.pixel(x + 8, y + 8).unwrap().is_opaque(),
                tile == '#',
                "{at} of {layers}"
            );
        }
        maps::convert(&desk, "maps/a.tmx", ("json", "maps/a.tmj"));
        assert_eq!(
            desk.json("import maps/a.tmj"),
            desk.json("import maps/a.tmx")
        );
    }
    println!("read by other programs: walls");
}

#[test]
fn a_tile_says_more_than_its_layer_and_what_the_game_lacks_is_noted() {
    let desk = maps::desk();
    let start = r#"<objectgroup name="o"><object id="1" name="Player" x="24" y="64"><point/></object></objectgroup>"#;
    let walls = layer(
        "name=\"walls\"",
        "00000000 00000600 00000600 00070604 11111111",
    );
    desk.write("maps/a.tmx", map(&(walls + start)));
    let ran = desk.run("import maps/a.tmx --game custom").ends(0, &[]);
    assert_eq!(
        ran.out,
        level("........ .....H.. .....H.. .S./.H.X ########")
    );
    let ran = desk.run("import maps/a.tmx").ends(0, &["ladder", "slopes"]);
    assert_eq!(
        ran.out,
        level("........ ........ ........ .S.#...X ########")
    );
}

#[test]
fn what_decides_a_verdict_unseen_is_noted() {
    let desk = maps::desk();
    let hidden = layer(
        "name=\"old\" visible=\"0\"",
        "00010000 00010000 00010000 50010004 00000000",
    );
    desk.write("maps/a.tmx", map(&(layer("name=\"a\"", FLOOR) + &hidden)));
    let ran = desk.run("solve maps/a.tmx").ends(0, &["hidden layers"]);
    assert!(ran.out.contains("unsolvable") && ran.out.contains(": can be reached"));
    desk.write("sky.txt", "     \n     \nS.#.X\n#####\n")
        .write("air.toml", "tiles.' ' = 'empty'");
    assert!(
        desk.run("solve sky.txt")
            .ends(0, &["rows of spaces"])
            .out
            .contains("unsolvable")
    );
    assert_eq!(
        desk.json("solve sky.txt --mapping air.toml")["without"]["verdict"],
        "solvable"
    );
    desk.write(
        "pit.txt",
        level(".............. .............. S............X ##..........##"),
    );
    for command in ["solve", "check"] {
        desk.run(&format!("{command} pit.txt"))
            .ends(0, &["bottom edge"]);
    }
    assert_eq!(desk.write("a.txt", CORRIDOR).run("solve a.txt").err, "");
}

#[test]
fn a_proposed_mapping_reads_the_file_and_names_its_game() {
    let desk = maps::desk();
    desk.write("own.txt", level("-------- -------- S------E XXXXXXXX"));
    desk.refuses("solve own.txt", &["--write"]);
    desk.run("import own.txt --write legend.toml")
        .ends(0, &["CHECK"]);
    assert_eq!(
        desk.json("import own.txt --mapping legend.toml")["rows"][2],
        "S......X"
    );
    desk.refuses("import own.txt --write legend.toml", &["--force"]);
    desk.refuses(
        "import own.txt --write own.txt --force",
        &["this is the level"],
    );

    desk.write(
        "maps/a.tmx",
        map(&layer(
            "name=\"a\"",
            "00000004 00000611 00000600 50000600 11111111",
        )),
    );
    desk.run("import maps/a.tmx --write a.toml").ends(0, &[]);
    let checked = desk.json("check maps/a.tmx --mapping a.toml");
    assert_eq!(checked["levels"][0]["rows"][2], ".....H..");
    desk.write(
        "rules/hero.toml",
        "[tiles]\n_ = 'empty'\nW = 'solid'\nA = 'start'\nZ = 'exit'\nI = 'ladder'",
    );
    desk.write("rules/a.toml", "game = 'hero.toml'");
    assert_eq!(
        desk.json("import maps/a.tmx --mapping rules/a.toml")["rows"][3],
        "A____I__"
    );
}

#[test]
fn the_levels_of_a_world_are_read_as_one_or_told_apart() {
    let desk = Desk::new();
    desk.write("two.ludo", canned::corridors())
        .json("export two.ludo --format ldtk --out .");
    let mut project: Value = serde_json::from_slice(&desk.read("levels.ldtk")).unwrap();
    project["worldLayout"] = "GridVania".into();
    for (index, [x, y]) in [[0, 0], [112, 16]].into_iter().enumerate() {
        (
            project["levels"][index]["worldX"],
            project["levels"][index]["worldY"],
        ) = (x.into(), y.into());
    }
    let rows = desk
        .write("a.ldtk", project.to_string())
        .json("import a.ldtk --world")["rows"]
        .take();
    assert_eq!([&rows[2], &rows[3]], ["#S...X##.....#", "########S...X#"]);
    let levels = project["levels"].take();
    project["levels"] = json!([]);
    project["worlds"] =
        json!([{"identifier": "A", "levels": levels}, {"identifier": "B", "levels": [levels[0]]}]);
    desk.write("b.ldtk", project.to_string())
        .refuses("solve b.ldtk", &["A/Level_1, A/Level_2, B/Level_1"]);
    desk.json("solve b.ldtk --level B/Level_1");
}

#[test]
fn a_file_that_would_take_all_memory_is_refused_by_a_limit() {
    let desk = maps::desk();
    let many =
        "<layer width=\"400\" height=\"400\"><data encoding=\"csv\">1</data></layer>".repeat(300);
    for layers in [many, "<group>".repeat(6000) + &"</group>".repeat(6000)] {
        desk.write("maps/a.tmx", map(&layers))
            .refuses("solve maps/a.tmx", &["the limit is"]);
    }
}

#[test]
fn show_and_export_take_level_files() {
    let desk = Desk::new();
    desk.write("levels/a.txt", CORRIDOR)
        .write("levels/b.txt", "...\n###\n");
    let shown = desk.json("show levels --out shown");
    assert_eq!(shown["levels"][1]["rows"], json!(["...", "###"]));
    assert!(desk.read("shown/level-02.png").starts_with(b"\x89PNG"));
    desk.refuses("verify shown", &["claims nothing"]);
    desk.json("export levels/a.txt --format tiled --out maps");
    desk.json("export maps/level-01.tmx --format text --out back");
    assert_eq!(desk.text("back/level-01.txt"), CORRIDOR);
}
