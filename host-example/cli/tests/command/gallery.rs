//! `gallery` and `--from`.

use serde_json::Value;

use crate::desk::Desk;
use crate::maps::level;

const SMALL: &str =
    "gallery puzzle --set mechanic=none --set width=14 --set height=10 --set levels=6";

fn all(document: &Value, key: &str) -> Vec<Value> {
    document["levels"]
        .as_array()
        .unwrap()
        .iter()
        .map(|level| level[key].clone())
        .collect()
}

fn changed(one: &Value, other: &Value) -> usize {
    one.to_string()
        .bytes()
        .zip(other.to_string().bytes())
        .filter(|(a, b)| a != b)
        .count()
}

#[test]
fn the_page_gives_a_command_that_varies_each_level() {
    let desk = Desk::new();
    let made = desk.json(&format!("{SMALL} --seed 1 --out ."));
    assert!(
        all(&made, "cell").iter().all(|cell| cell["x"].is_i64())
            && made["levels"][0]["plan"].is_null()
    );
    let page = desk.text("index.html");
    assert_eq!(page.matches("href=\"#pick-").count(), 6);
    let command = page
        .split("ludogen ")
        .find(|it| it.contains("--level 2 "))
        .unwrap();
    let more = desk.json(&format!("{} --seed 1", command.split('<').next().unwrap()));
    assert!((1..=28).contains(&changed(
        &more["levels"][0]["rows"],
        &made["levels"][1]["rows"]
    )));
    desk.json("verify more");
    desk.refuses("generate puzzle --from pack.ludo", &["6 levels", "--level"]);
    desk.refuses(
        "generate lander --from pack.ludo --level 1",
        &["no variations"],
    );
}

#[test]
fn galleries_merge_in_any_order_unless_they_differ() {
    let desk = Desk::new();
    let [a, b] = [1, 2].map(|seed| desk.json(&format!("{SMALL} --seed {seed} --out g{seed}")));
    let merged = desk.json("gallery --merge g1 g2 g1 --out all");
    assert_eq!(merged, desk.json("gallery --merge g2 g1"));
    assert!(
        [all(&a, "cell"), all(&b, "cell")]
            .concat()
            .iter()
            .all(|cell| all(&merged, "cell").contains(cell))
    );
    assert!(all(&merged, "cell").len() > 6);
    desk.json("verify all");
    desk.json(&format!("{SMALL} --set min_slack=1 --seed 1 --out other"));
    desk.refuses("gallery --merge g1 other", &["min_slack=1"]);
}

#[test]
fn a_level_file_and_each_genre_can_be_varied() {
    let desk = Desk::new();
    let rows = level(
        "############ #..........# #..........# #..........# #......##..# #S..^..##.X# ############",
    );
    let made = desk
        .write("a.txt", &rows)
        .json("generate puzzle --from a.txt --set seeded=puzzle.level --seed 1");
    assert!((1..=16).contains(&changed(
        &made["levels"][0]["rows"],
        &rows.lines().collect()
    )));
    for recipe in ["arcade", "maze", "metroidvania"] {
        let first = desk.json(&format!(
            "generate {recipe} --set preset=small --seed 1 --out {recipe}"
        ));
        let second = desk.json(&format!(
            "generate {recipe} --from {recipe} --seed 2 --out {recipe}2"
        ));
        let tiles = first["rows"].to_string().len();
        assert!(
            (1..=tiles / 5).contains(&changed(&first["rows"], &second["rows"])),
            "{recipe}"
        );
        desk.json(&format!("verify {recipe}2"));
    }
}
