//! `check`: its document, its sentences, its picture and its status.

use serde_json::json;

use crate::desk::{CORRIDOR, Desk, SHAFT};

/// It is won by jumping the pit, which is too deep to jump out of.
const PIT: &str = "\
#########
#.......#
#.......#
#.......#
#S.....X#
###..####
###..####
###..####
###..####
#########
";

#[test]
fn a_frame_perfect_short_cut_does_not_make_an_easy_level_hard() {
    let desk = Desk::new();
    desk.write("hero.toml", include_str!("../../../tour/hero.toml"));
    desk.write("cave.txt", include_str!("../../../tour/levels/cave.txt"));
    let fewest = desk.json("solve cave.txt --game hero.toml");
    let ran = desk.run("check cave.txt --game hero.toml --json");
    let level = &serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["levels"][0];
    assert_ne!(level["inputs"], fewest["without"]["inputs"]);
    assert!(level["tightest"]["slack"].as_f64() >= Some(3.0), "{level}");
    assert!(level["difficulty"].as_f64().unwrap() < 0.4, "{level}");
}

#[test]
fn a_sound_level_passes_with_every_key() {
    let desk = Desk::new();
    let document = desk.write("a.txt", CORRIDOR).json("check a.txt");
    let level = &document["levels"][0];
    assert_eq!(level["name"], "a.txt");
    assert_eq!(level["rows"], json!(Vec::from_iter(CORRIDOR.lines())));
    assert_eq!(level["verdict"], "solvable");
    assert_eq!(level["inputs"][0]["hold"], "R");
    assert_eq!(level["reach"][2], ".+++++.");
    assert_eq!(level["needs"], json!(["right"]));
    assert_eq!([&level["traps"], &level["unused"]], [&json!([]); 2]);
    assert_eq!(level["difficulty"], 0);
    assert_eq!(level.get("tightest"), Some(&json!(null)));
}

#[test]
fn a_trap_or_no_win_fails_and_the_document_is_printed_all_the_same() {
    let desk = Desk::new();
    desk.write("a.txt", CORRIDOR)
        .write("pit.txt", PIT)
        .write("shaft.txt", SHAFT);
    let says = ["2 of 3", "pit.txt: it has a soft lock", "shaft.txt: no win"];
    let document = desk
        .run("check a.txt pit.txt shaft.txt --json")
        .ends(1, &says)
        .json();
    let [pit, shaft] = [1, 2].map(|index| &document["levels"][index]);
    assert_eq!(pit["traps"], json!([{"x": 3, "y": 8}, {"x": 4, "y": 8}]));
    assert_eq!(shaft["verdict"], "unsolvable");
    assert_eq!(
        [&shaft["needs"], &shaft["difficulty"]],
        [&json!([]), &json!(null)]
    );
}

#[test]
fn people_get_sentences_and_a_picture() {
    let desk = Desk::new();
    let ran = desk
        .write("pit.txt", PIT)
        .run("check pit.txt --out marked")
        .ends(1, &[]);
    for says in [
        "pit.txt: solvable",
        "Soft lock: from column 3, row 8 (2 tiles)",
        "Required (it cannot be won without each): the button `right`, the button `jump`.",
        "That is a model",
        "! a soft lock",
    ] {
        assert!(ran.out.contains(says), "no `{says}` in: {}", ran.out);
    }
    assert!(desk.read("marked/check-01.png").starts_with(b"\x89PNG"));
    desk.refuses("check pit.txt --out marked", &["--force"]);
}

#[test]
fn a_soft_lock_inside_a_wall_is_said_and_drawn_there() {
    let desk = Desk::new();
    let level = "############\n#....##....#\n#....##....#\n#S...##...X#\n############\n";
    let ran = desk
        .write("wall.txt", level)
        .run("check wall.txt --set mechanic=x:add:70")
        .ends(1, &[]);
    assert!(
        ran.out
            .contains("Soft lock: from inside the wall at column"),
        "{}",
        ran.out
    );
    let mut map = ran.out.lines().filter(|line| line.contains('│'));
    assert!(map.any(|line| line.contains('!')), "{}", ran.out);
}

#[test]
fn requires_and_the_ends_are_heeded_and_bad_input_stops_it_at_once() {
    let desk = Desk::new();
    desk.write("a.txt", CORRIDOR)
        .write("bare.txt", "#####\n#...#\n#####\n");
    let ran = desk
        .run("check a.txt --set requires=right,jump --json")
        .ends(1, &["`requires`"]);
    assert_eq!(ran.json()["levels"][0]["unneeded"], json!(["jump"]));
    desk.refuses("check a.txt --set requires=dash", &["requires", "dash"]);
    desk.refuses("check a.txt bare.txt", &["bare.txt", "--start"]);
    let placed = desk.json("check bare.txt --start 3,1 --exit left");
    assert_eq!(placed["levels"][0]["needs"], json!(["left"]));
}
