//! `--game`, `--start`, `--exit` and `replay`, and a game file in every command that plays one.

mod fitting;

use std::fs;

use serde_json::{Value, json};

use crate::desk::{CORRIDOR, Desk};

const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../games");
/// A wall of three tiles, with no start or exit, in characters of its own.
const WALL: &str = "--------\n--------\n--------\n----X---\n----?---\n----X---\nXXXXXXXX\n";
const TILES: &str = "[tiles]\n\"-\" = \"empty\"\nX = \"solid\"\n\"?\" = \"solid\"\n\"{\" = \"start\"\n\"}\" = \"exit\"\n\"!\" = \"hazard\"\n";
const SMALL: &str = "--seed 1 --set mechanic=none --set levels=1 --set width=14 --set height=10";

fn verdict(desk: &Desk, line: &str) -> Value {
    desk.json(line)["without"]["verdict"].clone()
}

#[test]
fn the_file_sets_the_rules_and_set_wins_over_it() {
    let desk = Desk::new();
    desk.write("wall.txt", WALL);
    desk.write("hero.toml", format!("[jump]\nheight = 3.3\n{TILES}"));
    let solve = "solve wall.txt --game hero.toml --start 1,5 --set max_states=20000";
    for exit in ["right", "7,5"] {
        let solve = format!("{solve} --exit {exit}");
        assert_eq!(verdict(&desk, &solve), "solvable");
        assert_ne!(
            verdict(&desk, &format!("{solve} --set jump.height=2.3")),
            "solvable"
        );
    }
}

#[test]
fn a_game_is_chosen_by_its_id_as_set_chooses_it() {
    let desk = Desk::new();
    desk.write("a.txt", CORRIDOR);
    assert_eq!(
        desk.json("solve a.txt --game custom"),
        desk.json("solve a.txt --set game=custom")
    );
    desk.refuses("solve a.txt --game platfromer", &["--game", "`platformer`"]);
    desk.refuses("solve a.txt --game absent.toml", &["absent.toml"]);
    desk.refuses(
        "solve a.txt --set jump_speed=280",
        &["`jump_speed`", "--game FILE.toml"],
    );
}

#[test]
fn start_and_exit_are_placed_in_any_game_or_refused_with_the_reason() {
    let desk = Desk::new();
    desk.write("bare.txt", CORRIDOR.replace(['S', 'X'], "."));
    desk.write("drawn.txt", CORRIDOR);
    for game in ["platformer", "custom"] {
        let solve = |rest: &str| format!("solve --game {game} {rest}");
        let drawn = desk.json(&solve("drawn.txt"));
        assert_eq!(desk.json(&solve("bare.txt --start 1,2 --exit 5,2")), drawn);
        assert_ne!(
            desk.json(&solve("drawn.txt --start 4,2"))["without"],
            drawn["without"]
        );
        // The side is walled off, so the exit is the last open column.
        assert_eq!(
            verdict(&desk, &solve("bare.txt --start 1,2 --exit right")),
            "solvable"
        );
        desk.refuses(&solve("bare.txt"), &["no start", "--start X,Y"]);
        desk.refuses(&solve("bare.txt --start 1,2"), &["no exit", "--exit right"]);
        desk.refuses(&solve("drawn.txt --start 0,0"), &["--start", "`solid`"]);
        desk.refuses(&solve("drawn.txt --exit 7,1"), &["--exit", "0,0 to 6,3"]);
    }
    desk.refuses("generate puzzle --start 1,1", &["--keep"]);
}

#[test]
fn replay_gives_the_outcome_and_a_point_for_each_frame() {
    let desk = Desk::new();
    desk.write(
        "hero.toml",
        "frame_rate = 30\nbody = [8, 10]\n[run]\nspeed = 7.5\nacceleration = 900\n",
    );
    desk.write("keys.json", r#"[{"hold": "R", "frames": 5}]"#);
    desk.write("long.json", r#"[{"hold": "R", "frames": 500}]"#);
    let replay = |level: &str, inputs: &str| {
        desk.write("a.txt", level);
        desk.json(&format!("replay a.txt --game hero.toml --inputs {inputs}"))
    };
    let path = Value::from_iter((0..=5).map(|frame| json!({"x": 20 + 4 * frame, "y": 38})));
    let walked = json!({"outcome": "playing", "path": path});
    assert_eq!(replay(CORRIDOR, "keys.json"), walked);
    assert_eq!(replay(&CORRIDOR.replace('X', "."), "keys.json"), walked);
    assert_eq!(
        replay(&CORRIDOR.replace(".X", "^X"), "long.json")["outcome"],
        "lost"
    );
    let won = replay(CORRIDOR, "long.json");
    assert_eq!(won["outcome"], "won");
    assert!(won["path"].as_array().unwrap().len() < 20);

    let line = "replay a.txt --inputs long.json --out seen";
    assert!(
        desk.run(line)
            .ends(0, &["replay.png"])
            .out
            .starts_with("won after")
    );
    desk.refuses(line, &["--force"]);
    desk.write("keys.json", r#"[{"toggle": true, "frames": 5}]"#);
    desk.refuses("replay a.txt --inputs keys.json", &["--mechanic"]);
}

#[test]
fn a_pack_holds_the_rules_and_its_exports_are_read_back_with_them() {
    let desk = Desk::new();
    desk.write(
        "hero.toml",
        format!("tile_px = 8\n[jump]\nheight = 2.4\n[dash]\n{TILES}"),
    );
    let made = desk.json(&format!(
        "generate puzzle --game hero.toml {SMALL} --out run"
    ));
    fs::remove_file(desk.path("hero.toml")).unwrap();
    desk.run("verify run").ends(0, &[]);
    assert_eq!(desk.json("show run"), made);
    let level = &made["levels"][0];
    desk.write("proof.json", level["inputs"].to_string());
    desk.run("verify run --inputs proof.json").ends(0, &[]);

    for format in ["text", "tiled", "ldtk", "png", "gltf"] {
        desk.run(&format!("export run --format {format} --out out"))
            .ends(0, &[]);
    }
    let played = desk.json("replay out/level-01.txt --game out/game.toml --inputs proof.json");
    assert_eq!(played["outcome"], "won");
    let names = desk.names("out");
    let project = names.iter().find(|name| name.ends_with(".ldtk")).unwrap();
    for map in ["level-01.tmx", project] {
        assert_eq!(
            desk.json(&format!("import out/{map}"))["rows"],
            level["rows"]
        );
        let replay = format!("replay out/{map} --inputs proof.json");
        assert_eq!(desk.json(&replay), played);
        assert_ne!(desk.json(&format!("{replay} --set run.speed=3")), played);
    }
}

#[test]
fn a_wrong_file_is_refused_with_the_line_the_key_and_the_fix() {
    let desk = Desk::new();
    desk.write("a.txt", CORRIDOR);
    let cases: [(&str, &[&str]); 16] = [
        ("[jump]\nhieght = 4", &["line 3", "`hieght`", "`height`"]),
        ("[jmup]\nheight = 4", &["line 2", "`jmup`", "`jump`"]),
        ("jump_height = 4", &["line 2", "`height` under [jump]"]),
        (
            "[run]\ntile_px = 8",
            &["line 3", "`tile_px` above the first section"],
        ),
        ("speed = 8", &["line 2", "[run]"]),
        ("dash = 4", &["line 2", "[dash]", "distance"]),
        ("[jump]\nheight = -1", &["line 3", "`jump.height`", "from"]),
        ("[jump]\nheight = 4,3", &["line 3", "a point"]),
        (
            "[jump]\nheight = \"\"",
            &["line 3", "`jump.height`", "default"],
        ),
        (
            "[jump]\n\nheight = 20\ntime_to_apex = 0.05",
            &["line ", "`jump.", "time_to_apex"],
        ),
        ("view = \"top\"\n[glide]", &["line 3", "`glide`"]),
        (
            "[edges]\nbottom = \"lava\"",
            &["line 3", "`edges.bottom`", "deadly"],
        ),
        ("[tiles]\nT = \"oneway\"", &["line 3", "`one_way`"]),
        ("[tiles]\nsolid = \"#\"", &["line 3", "\"#\" = \"solid\""]),
        (
            "[tiles]\n\"ab\" = \"solid\"",
            &["line 3", "one ASCII character"],
        ),
        ("[tiles]\n\" \" = \"empty\"", &["line 3", "spaces"]),
    ];
    for (text, says) in cases {
        desk.write("bad.toml", format!("# A hero.\n{text}\n"));
        desk.refuses(
            "solve a.txt --game bad.toml",
            &[&["bad.toml"], says].concat(),
        );
    }
}

#[test]
fn a_file_means_the_same_however_it_is_saved_or_spelt() {
    let desk = Desk::new();
    desk.write("a.txt", CORRIDOR);
    let plain = "frame_rate = 30\n[run]\nspeed = 6\n[dash]\ndistance = 3\n";
    let solved = |text: &str| {
        desk.write("hero.toml", text)
            .json("solve a.txt --game hero.toml")
    };
    let expected = solved(plain);
    assert_ne!(solved(""), expected);
    for text in [
        &format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        "dash = { distance = 3.0 }\nrun.speed = '6'\nframe_rate = 30.0 # fps",
    ] {
        assert_eq!(solved(text), expected, "{text}");
    }
}

#[test]
fn every_starter_file_gets_a_level_that_verifies() {
    let desk = Desk::new();
    let files: Vec<_> = fs::read_dir(GAMES).unwrap().flatten().collect();
    assert!(files.len() > 5);
    for file in files {
        fs::copy(file.path(), desk.path("hero.toml")).unwrap();
        let ran = desk.run(&format!(
            "generate puzzle --game hero.toml {SMALL} --out run --force"
        ));
        assert_eq!(ran.status, Some(0), "{:?}: {}", file.file_name(), ran.err);
        desk.run("verify run").ends(0, &[]);
    }
}
