//! What `verify` says of a pack, in text and in JSON.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::desk::Desk;

/// A desk with this pack of the repository's `tests` as `a.ludo`.
fn desk_with(path: &str) -> Desk {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests");
    let desk = Desk::new();
    desk.write("a.ludo", fs::read(tests.join(path)).unwrap());
    desk
}

/// The ids of the claims that are proved, searched for and unproved.
fn ids(document: &Value) -> Value {
    let of = |strength: &str| {
        let claims = document[strength].as_array().unwrap().iter();
        Value::from_iter(claims.map(|claim| claim["claim"].clone()))
    };
    ["proved", "searched", "unproved"].map(of).into()
}

#[test]
fn every_claim_holds_only_if_each_is_proved() {
    let desk = desk_with("frozen/0.1/maze.ludo");
    let text = desk.run("verify a.ludo").ends(0, &[]).out;
    assert!(text.starts_with("Every claim holds: recipe maze") && text.contains("\nProved:\n"));

    let others = [
        (
            "puzzle-paper",
            "\nUnproved:\n  Level 1: ",
            json!([["wins"], [], ["needs"]]),
        ),
        (
            "arcade-default",
            "\nOnly searched for, so not proved:\n",
            json!([["wins", "rules"], ["skill"], []]),
        ),
    ];
    for (name, heading, expected) in others {
        let desk = desk_with(&format!("frozen/0.1/packs/{name}.ludo"));
        let text = desk.run("verify a.ludo").ends(0, &[]).out;
        assert!(
            text.contains(heading) && !text.contains("Every claim"),
            "{text}"
        );
        let document = desk.json("verify a.ludo");
        assert_eq!(
            (&document["verified"], ids(&document)),
            (&json!(true), expected)
        );
    }
}

#[test]
fn levels_share_a_line_in_text_and_have_a_claim_each_in_json() {
    let desk = desk_with("frozen/0.1/packs/puzzle-worlds.ludo");
    let text = desk.run("verify a.ludo").ends(0, &[]).out;
    assert_eq!(
        text.matches("  Levels 1-4: The inputs win").count(),
        1,
        "{text}"
    );
    let document = desk.json("verify a.ludo");
    let proved = document["proved"].as_array().unwrap().iter();
    let won = proved.filter(|claim| claim["claim"] == "wins");
    assert_eq!(
        Value::from_iter(won.map(|claim| claim["about"].clone())),
        json!(["levels/0", "levels/1", "levels/2", "levels/3"])
    );
}

#[test]
fn a_false_claim_or_a_missing_level_fails_with_no_claim_listed() {
    for (name, cause) in [
        ("false-proved", "level 1: its `proved`"),
        ("one-of-three", "ask for 3 levels, but it holds 1"),
    ] {
        let desk = desk_with(&format!("packs/{name}.ludo"));
        assert_eq!(desk.run("verify a.ludo").ends(1, &[cause]).out, "");
        let document = desk.run("verify a.ludo --json").ends(1, &[cause]).json();
        assert_eq!(
            (&document["verified"], ids(&document)),
            (&json!(false), json!([[], [], []]))
        );
    }
}
