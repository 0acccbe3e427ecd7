//! `repair`, and `check --watch`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::desk::{CORRIDOR, Desk};
use crate::maps::level;

const WALL: &str = "####### #.....# #.....# #..#..# #..#..# #S.#.X# #######";

#[test]
fn a_repair_is_shown_before_and_after_and_goes_back_into_the_file() {
    let desk = Desk::new();
    let repair = "repair a.txt --set effort=1000000";
    let ran = desk
        .write("a.txt", level(WALL))
        .run(&format!("{repair} --out fixed"));
    let ran = ran.ends(0, &["export fixed --into a.txt"]);
    for says in [
        "Before  unsolvable",
        "After",
        "Column 3, row 3 becomes `empty`.",
    ] {
        assert!(ran.out.contains(says), "no `{says}` in: {}", ran.out);
    }
    assert_ne!(
        desk.read("fixed/before.png"),
        desk.read("fixed/level-01.png")
    );
    assert_eq!(
        desk.json("show fixed")["changes"],
        json!([{"x": 3, "y": 3}])
    );
    desk.json("verify fixed");
    desk.json("export fixed --into a.txt --out copy");
    desk.json("check copy/a.txt");
    desk.write("keep.txt", level(&WALL.replace('.', "?")));
    let kept = desk.json(&format!("{repair} --keep keep.txt"));
    assert!(
        kept["changes"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["x"] != 3)
    );
}

#[test]
fn watching_checks_each_save_and_outlasts_a_broken_one() {
    let desk = Desk::new();
    let mut command = desk
        .write("levels/a.txt", CORRIDOR)
        .command("check levels --watch --out page");
    let mut child = command
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    let mut round = || {
        lines
            .find(|line| line.as_ref().unwrap().starts_with("Watching"))
            .unwrap()
            .unwrap();
        (desk.text("page/index.html"), desk.text("page/stamp.js"))
    };
    let first = round();
    desk.write("levels/a.txt", "#<b>#");
    let broken = round();
    desk.write("levels/a.txt", level(WALL));
    let last = round();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(first.0.contains("a.txt: it passes") && last.0.contains("a.txt: no win was found"));
    assert!(broken.0.contains("'&lt;' is not a tile"));
    assert!(first.1 != last.1 && last.0.contains(last.1.split('"').nth(1).unwrap()));
}
