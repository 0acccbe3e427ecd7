//! `export --into`: only the changed cells change, and the original never does.

use serde_json::Value;

use crate::canned;
use crate::desk::{CORRIDOR, Desk};
use crate::maps::{self, layer, level, map};

const OLD: &str = "........ ........ ......## .S..#X## ########";
const NEW: &str = "........ ..S..... ..#...## ..#^.X## ########";

/// `OLD`, with grass on every top, a layer of art on the walls, and the start as an object.
fn meadow() -> String {
    let start = r#"<objectgroup id="3" name="things"><object id="7" name="Player" x="16" y="48" width="16" height="16">
<properties><property name="lives" type="int" value="3"/></properties></object></objectgroup>"#;
    let ground = layer(
        "id=\"1\" name=\"ground\"",
        "00000000 00000000 00000022 00002411 22221211",
    );
    let art = layer(
        "id=\"2\" name=\"moss\"",
        "00000000 00000000 00000066 00006066 66666666",
    );
    map(&(ground + &art + start))
}

fn desk() -> Desk {
    let desk = maps::desk();
    desk.write("maps/a.tmx", meadow())
        .write("m.toml", "layers.moss = 'ignore'");
    desk.write("old.txt", level(OLD))
        .write("new.txt", level(NEW));
    desk
}

/// Writes `NEW` into a map, and checks that the copy is read as that.
fn write_new(desk: &Desk, name: &str) {
    desk.json(&format!(
        "export new.txt --into maps/{name} --mapping m.toml --out new --force"
    ));
    let ran = desk.run(&format!("import new/maps/{name} --mapping m.toml"));
    assert_eq!(ran.ends(0, &[]).out, level(NEW), "{name}");
}

#[test]
fn a_new_cell_gets_the_tile_and_the_art_that_its_neighbours_call_for() {
    let desk = desk();
    desk.json("export old.txt --into maps/a.tmx --mapping m.toml --out same");
    assert_eq!(desk.text("same/maps/a.tmx"), meadow());
    assert_eq!(desk.read("same/art/t.png"), desk.read("art/t.png"));
    write_new(&desk, "a.tmx");
    let expected = (meadow().replace(
        "0,0,0,0,0,0,2,2,\n0,0,0,0,2,4",
        "0,0,2,0,0,0,2,2,\n0,0,1,3,0,4",
    ))
    .replace(
        "0,0,0,0,0,0,6,6,\n0,0,0,0,6,0",
        "0,0,6,0,0,0,6,6,\n0,0,6,0,0,0",
    )
    .replace(
        "x=\"16\" y=\"48\" width=\"16\" height=\"16\">\n",
        "x=\"32\" y=\"16\" width=\"16\" height=\"16\">",
    );
    assert_eq!(desk.text("new/maps/a.tmx"), expected);
}

#[test]
fn the_original_is_never_written_over_and_a_misfit_is_refused() {
    let desk = desk();
    desk.refuses(
        "export new.txt --into maps/a.tmx --mapping m.toml --out . --force",
        &["never written over"],
    );
    desk.write("a.txt", CORRIDOR);
    desk.refuses(
        "export a.txt --into maps/a.tmx --mapping m.toml --out new",
        &["8 x 5", "7 x 4"],
    );
    assert_eq!(desk.text("maps/a.tmx"), meadow());
}

#[test]
fn a_rectangle_is_cut_and_what_the_map_lacks_is_added_by_name() {
    let desk = desk();
    let boxes = r#"<objectgroup id="1" name="walls"><object id="1" x="0" y="48" width="128" height="32"/></objectgroup>"#;
    desk.write("maps/b.tmx", map(boxes).replace(" type=\"spike\"", ""));
    let rows = level("........ ........ ........ ###.^### ########");
    let ran = desk
        .write("cut.txt", &rows)
        .run("export cut.txt --into maps/b.tmx --out new");
    ran.ends(0, &["nothing for spike"]);
    assert_eq!(desk.run("import new/maps/b.tmx").out, rows);
    assert_eq!(
        desk.text("new/maps/b.tmx")
            .matches("width=\"48\" height=\"32\"")
            .count(),
        2
    );
}

#[test]
fn text_keeps_its_own_characters_and_line_ends() {
    let desk = Desk::new();
    desk.write("own.txt", "-----\r\nP-W-G\r\nWWWWW\r\n");
    desk.write(
        "m.toml",
        "[tiles]\n- = 'empty'\nW = 'solid'\nP = 'start'\nG = 'exit'",
    );
    desk.write(
        "a.ludo",
        canned::pack(|out| {
            out.text("game", "platformer")?;
            canned::rows(out, "rows", &level("..#.. S...X #####"))
        }),
    );
    desk.json("export a.ludo --into own.txt --mapping m.toml --out new");
    assert_eq!(desk.text("new/own.txt"), "--W--\r\nP---G\r\nWWWWW\r\n");
}

#[test]
fn an_ldtk_project_changes_in_one_level_alone() {
    let desk = Desk::new();
    desk.write("two.ludo", canned::corridors())
        .json("export two.ludo --format ldtk --out .");
    desk.json("export two.ludo --into levels.ldtk --out same");
    assert_eq!(desk.read("same/levels.ldtk"), desk.read("levels.ldtk"));
    let rows = level("####### #S....# ###.^X# #######");
    desk.write("new.txt", &rows)
        .refuses("export new.txt --into levels.ldtk --out new", &["--level"]);
    desk.run("export new.txt --into levels.ldtk --level 2 --out new")
        .ends(0, &["rules were not run"]);
    assert_eq!(desk.run("import new/levels.ldtk --level 2").out, rows);
    let [mut old, mut new] = ["levels.ldtk", "new/levels.ldtk"]
        .map(|name| serde_json::from_slice::<Value>(&desk.read(name)).unwrap());
    let [before, after] =
        [&mut old, &mut new].map(|project| project["levels"][1]["layerInstances"].take());
    assert_eq!(old, new);
    assert_eq!(
        before[0]["entityInstances"][0]["iid"],
        after[0]["entityInstances"][0]["iid"]
    );
    let is_at = |tile: &&Value| tile["px"] == serde_json::json!([32, 32]);
    let drawn = |layers: &Value| {
        layers[1]["autoLayerTiles"]
            .as_array()
            .unwrap()
            .iter()
            .filter(is_at)
            .count()
    };
    assert_eq!([drawn(&before), drawn(&after)], [0, 1]);
}

#[test]
#[ignore = "needs Tiled; .ci/checks/editors runs it"]
fn tiled_draws_a_copy_differently_only_in_the_changed_cells() {
    let desk = desk();
    let endless = meadow().replace("infinite=\"0\"", "infinite=\"1\"");
    desk.write(
        "maps/chunks.tmx",
        endless
            .replace(
                "<data encoding=\"csv\">",
                "<data encoding=\"csv\"><chunk x=\"0\" y=\"0\" width=\"8\" height=\"5\">",
            )
            .replace("</data>", "</chunk></data>")
            .replacen("\n0,", "\n1,", 1),
    );
    maps::convert(&desk, "maps/a.tmx", ("json", "maps/a.json"));
    maps::convert(&desk, "maps/chunks.tmx", ("json", "maps/chunks.json"));
    for name in ["a.tmx", "a.json", "chunks.tmx", "chunks.json"] {
        // An endless map begins where its tiles do.
        let corner = if name.starts_with("chunks") { "#" } else { "." };
        let rows = level(NEW).replacen('.', corner, 1);
        desk.write("new.txt", &rows);
        desk.json(&format!(
            "export new.txt --into maps/{name} --mapping m.toml --out new --force"
        ));
        maps::convert(
            &desk,
            &format!("new/maps/{name}"),
            ("tmx", "new/maps/saved.tmx"),
        );
        assert_eq!(
            desk.run("import new/maps/saved.tmx --mapping m.toml").out,
            rows,
            "{name}"
        );
        let [old, new] = ["", "new/"].map(|dir| maps::drawn(&desk, &format!("{dir}maps/{name}")));
        for (pair, at) in OLD
            .replace(' ', "")
            .bytes()
            .zip(NEW.replace(' ', "").bytes())
            .zip(0..)
        {
            let (x, y) = (at % 8 * 16 + 8, at / 8 * 16 + 8);
            let is_object = pair.0 == b'S' || pair.1 == b'S';
            assert!(
                is_object || (old.pixel(x, y) == new.pixel(x, y)) == (pair.0 == pair.1),
                "{at} of {name}"
            );
        }
    }
    println!("read by other programs: copies");
}
