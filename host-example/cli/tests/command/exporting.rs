//! Exports: read back by us here, and by other programs in `.ci/checks/editors`.

use ludogen_core::catalog;
use ludogen_core::play::{FieldKind, Mechanic, Switch};
use serde_json::Value;
use tiny_skia::Pixmap;

use crate::canned;
use crate::desk::{CORRIDOR, Desk, SHAFT};

const MARKUP: &str = "</map><b a=\"1\">Tom & Jo's */ #error ??/\u{2028}x\n#error \\";

/// Every modifier, on settings and on what changes, with results that round and that overflow.
const MECHANICS: [&str; 14] = [
    "jump_speed:add:100",
    "vy:subtract:250",
    "x:add:48",
    "vx:add:-100",
    "elasticity:add:1.2",
    "vy:multiply:0.29",
    "vx:multiply:0",
    "gravity_y:divide:3",
    "vx:double",
    "vy:halve",
    "y:assign:32",
    "gravity_y:negate",
    "on_floor:flip",
    "air_jump:assign:1",
];
/// The values that a field has before each toggle, in turn.
const VALUES: [f64; 6] = [100.0, -7.0, 32760.0, 32760.0, 0.0, 1.0];

/// A desk with `a.ludo`, which has two levels, those mechanics, and markup for a title.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "a.ludo",
        canned::pack(|out| {
            out.text("title", MARKUP)?;
            for (index, mechanic) in MECHANICS.iter().enumerate() {
                out.text(format_args!("catalogue/{index}/mechanic"), mechanic)?;
            }
            canned::stage(out, 0, CORRIDOR, &[])?;
            canned::stage(out, 1, SHAFT, &[])
        }),
    );
    desk
}

fn export(desk: &Desk, pack: &str, formats: &str) {
    for format in formats.split(' ') {
        desk.run(&format!("export {pack} --format {format} --out . --force"))
            .ends(0, &[]);
    }
}

/// A statement for each toggle of each mechanic, and what Ludogen's own toggles would print.
/// `statement` gets the function's index, the field's kind, and the value to give it first.
fn toggles(statement: impl Fn(usize, FieldKind, f64) -> String) -> (String, String) {
    let registry = catalog::registry();
    let game = registry.library().game("platformer").unwrap().info();
    let (mut source, mut printed) = (String::new(), String::new());
    for (index, text) in MECHANICS.iter().enumerate() {
        let mechanic = Mechanic::parse(text, game, registry.library()).unwrap();
        let (field, mut state, mut switch) = (
            mechanic.field(),
            vec![0; game.state_words],
            Switch::default(),
        );
        for value in VALUES {
            field.set(&mut state, value);
            source += &statement(index, field.kind, field.get(&state));
            let fits = mechanic.toggle(&mut state, &mut switch);
            printed += &format!("{} {}\n", u8::from(fits), field.get(&state));
        }
    }
    assert!(printed.contains("\n0 32760"), "some toggle must overflow");
    (source, printed)
}

/// The names in a source file that begin so, in order.
fn functions(source: &str, before: &str) -> Vec<String> {
    let names = source
        .split(before)
        .skip(1)
        .map(|rest| rest.split('(').next().unwrap().into());
    names.collect()
}

#[cfg(unix)]
#[test]
fn mechanics_in_c_act_as_ours_do() {
    let desk = desk();
    export(&desk, "a.ludo", "code");
    let names = functions(&desk.text("mechanics.h"), "static inline bool ");
    let (body, expected) = toggles(|index, kind, value| {
        let kind = match kind {
            FieldKind::Bool => "bool",
            FieldKind::I16 => "int16_t",
            _ => "int32_t",
        };
        format!(
            "{{ {kind} v = {value}; int fits = {}(&v, &s[{index}]); printf(\"%d %d\\n\", fits, (int)v); }}\n",
            names[index]
        )
    });
    desk.write("main.c", format!("#include <stdio.h>\n#include \"mechanics.h\"\nMechanicSwitch s[99];\nint main(void) {{\n{body}}}\n"));
    let cc = std::env::var("CC").unwrap_or("cc".into());
    desk.other(&format!(
        "{cc} -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror main.c -o main"
    ));
    assert_eq!(desk.other("env ./main"), expected);
}

#[test]
fn levels_come_back_unchanged_and_markup_stays_text() {
    let desk = desk();
    export(&desk, "a.ludo", "text json png tiled ldtk gltf");
    for (number, level) in [(1, CORRIDOR), (2, SHAFT)] {
        assert_eq!(desk.text(&format!("level-0{number}.txt")), level);
        for file in [
            format!("level-0{number}.tmx"),
            format!("levels.ldtk --level {number}"),
        ] {
            let ran = desk.run(&format!("import {file}")).ends(0, &[]);
            assert_eq!([ran.out, ran.err], [level, ""]);
        }
    }
    let line = MARKUP.replace(['\n', '\u{2028}'], " ");
    let map = tiled::Loader::new()
        .load_tmx_map(desk.path("level-01.tmx"))
        .unwrap();
    assert_eq!(
        map.properties["title"],
        tiled::PropertyValue::StringValue(line.clone())
    );
    let json = |name| serde_json::from_slice::<Value>(&desk.read(name)).unwrap();
    assert_eq!(
        json("levels.ldtk")["levels"][0]["fieldInstances"][0]["__value"],
        line
    );
    assert_eq!(json("level-01.gltf")["scenes"][0]["name"], MARKUP);
    assert_eq!(json("pack.json"), desk.json("show a.ludo"));
}

#[test]
fn an_edited_export_is_not_written_over() {
    let desk = desk();
    let export = "export a.ludo --format tiled --out maps";
    desk.run(export).ends(0, &[]);
    desk.run("export a.ludo --format ldtk --out maps")
        .ends(0, &[]);
    desk.write("maps/level-02.tmx", "edited")
        .refuses(export, &["level-02.tmx", "--force"]);
    assert_eq!(desk.text("maps/level-02.tmx"), "edited");
    desk.write(
        "plain.ludo",
        canned::pack(|out| canned::rows(out, "rows", CORRIDOR)),
    );
    desk.refuses(
        "export plain.ludo --format code --out code",
        &["no mechanic"],
    );
}

#[test]
fn a_powerup_moved_in_the_editor_comes_back_moved() {
    let desk = Desk::new();
    let made = desk.json("generate metroidvania --seed 1 --set preset=small --out made");
    export(&desk, "made", "tiled");
    let (map, first) = (desk.text("level-01.tmx"), &made["powerups"][0]);
    let [x, y] = ["x", "y"].map(|axis| first[axis].as_u64().unwrap());
    let place = |x| format!("x=\"{}\" y=\"{}\"", 16 * x, 16 * (y + 1));
    desk.write("moved.tmx", map.replace(&place(x), &place(x + 1)));
    let moved = desk.json("import moved.tmx");
    assert_eq!(moved["powerups"][0]["x"], x + 1);
    assert_eq!(
        [&moved["rows"], &moved["enemies"]],
        [&made["rows"], &made["enemies"]]
    );
}

#[test]
#[ignore = "needs Mono; .ci/checks/editors runs it"]
fn mechanics_in_c_sharp_act_as_ours_do() {
    let desk = desk();
    export(&desk, "a.ludo", "code");
    let names = functions(&desk.text("Mechanics.cs"), "public static bool ");
    let (body, expected) = toggles(|index, kind, value| {
        let declared = match kind {
            FieldKind::Bool => format!("bool v = {}", value != 0.0),
            FieldKind::I16 => format!("short v = {value}"),
            _ => format!("int v = {value}"),
        };
        format!(
            "{{ {declared}; Say(Mechanics.{}(ref v, ref s[{index}]), v); }}\n",
            names[index]
        )
    });
    desk.write(
        "Main.cs",
        format!(
            "using System;\nstatic class Program {{\nstatic void Say(bool fits, object v) {{ \
         Console.WriteLine(Convert.ToInt32(fits) + \" \" + Convert.ToInt32(v)); }}\n\
         static void Main() {{ var s = new MechanicSwitch[99];\n{body}}} }}\n"
        ),
    );
    desk.other("mcs -warnaserror -checked Main.cs Mechanics.cs");
    assert_eq!(desk.other("mono Main.exe"), expected);
}

/// Has Tiled draw the first map, and checks that it shows walls where the rows have them.
fn check_rendering(desk: &Desk, rows: &[Value]) {
    desk.other("env QT_QPA_PLATFORM=offscreen tmxrasterizer --tilesize 16 --hide-layer entities level-01.tmx drawn.png",
    );
    let drawn = Pixmap::decode_png(&desk.read("drawn.png")).unwrap();
    assert_eq!(drawn.height() as usize, 16 * rows.len());
    for (row, y) in rows.iter().zip(0..) {
        for (tile, x) in row
            .as_str()
            .unwrap()
            .chars()
            .zip(0..)
            .filter(|(tile, _)| "#.".contains(*tile))
        {
            assert_eq!(
                drawn.pixel(16 * x + 8, 16 * y + 8).unwrap().is_opaque(),
                tile == '#',
                "{x}, {y}"
            );
        }
    }
}

/// Checks that the first level of a pack passes through each editor and reader whole.
fn check_with_others(desk: &Desk, pack: &str) {
    let made = desk.json(&format!("show {pack}"));
    let level = made["levels"].get(0).unwrap_or(&made);
    export(desk, pack, "gltf");
    let meshes =
        serde_json::from_slice::<Value>(&desk.read("level-01.gltf")).unwrap()["meshes"].take();
    let info = desk
        .other("assimp info level-01.gltf --raw")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(
        info.contains(&format!("Meshes: {} ", meshes.as_array().unwrap().len())),
        "{info}"
    );
    let Some(rows) = level["rows"].as_array() else {
        return desk.refuses(
            &format!("export {pack} --format tiled --out ."),
            &["no tiles"],
        );
    };
    export(desk, pack, "tiled ldtk");
    let save = |from: &str, to: &str| {
        desk.other(&format!(
            "env QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=. tiled --export-map tmx {from} {to}"
        ))
    };
    if let Some(rooms) = level["rooms"].as_array() {
        for room in (0..rooms.len()).map(|index| format!("room-{index:02}.tmx")) {
            save(&room, &room);
        }
        assert_eq!(
            desk.json("check rooms.world")["levels"][0]["rows"],
            level["rows"]
        );
    } else {
        check_rendering(desk, rows);
        save("level-01.tmx", "saved.tmx");
        let read = desk.json("import saved.tmx");
        assert_eq!(read["rows"], level["rows"]);
        assert_eq!(read, desk.json("import level-01.tmx"));
        assert_eq!(read, desk.json("import levels.ldtk --level 1"));
    }
    if let Ok(schema) = std::env::var("LDTK_SCHEMA") {
        std::fs::copy(schema, desk.path("schema.json")).unwrap();
        desk.other("/usr/bin/python3 -m jsonschema -V Draft7Validator -i levels.ldtk schema.json");
    }
}

#[test]
#[ignore = "needs Tiled, Assimp and jsonschema; .ci/checks/editors runs it"]
fn other_programs_read_every_recipes_exports() {
    let desk = desk();
    check_with_others(&desk, "a.ludo");
    for recipe in desk.recipes() {
        desk.json(&format!(
            "generate {recipe} --seed 1 --set preset=small --out {recipe}"
        ));
        check_with_others(&desk, &recipe);
        println!("read by other programs: {recipe}");
    }
}
