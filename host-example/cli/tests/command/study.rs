//! Summing up a study's logs, and replaying them.

use serde_json::{Value, json};

use crate::canned;
use crate::desk::Desk;

/// One line for each event, all in one sitting and on one level.
fn log(pack: &Value, (sitting, mechanic): (&str, &str), events: &[Value]) -> String {
    let line = |(event, number): (&Value, u32)| {
        let mut entry = json!({
            "version": 1, "sitting": sitting.repeat(16), "number": number, "pack": pack,
            "level": 1, "mechanic": mechanic, "preset": "small",
        });
        entry
            .as_object_mut()
            .unwrap()
            .extend(event.as_object().unwrap().clone());
        format!("{entry}\r\n")
    };
    events.iter().zip(1..).map(line).collect()
}

fn attempt(ending: &str, frames: u32) -> Value {
    let inputs = json!([{"hold": "R", "frames": frames}]);
    json!({"event": "attempt", "ending": ending, "after_proof": false, "stepped": false, "inputs": inputs})
}

fn rating(fun: u8, difficulty: Option<u8>) -> Value {
    json!({"event": "rating", "fun": fun, "difficulty": difficulty})
}

#[test]
fn logs_are_summed_by_mechanic_and_by_preset_and_a_copy_counts_once() {
    let desk = Desk::new();
    let hash = &desk
        .write("two.ludo", canned::corridors())
        .json("show two.ludo")["hash"];
    desk.write(
        "a",
        log(
            hash,
            ("a", "jump"),
            &[attempt("left", 2), attempt("won", 30), rating(4, Some(2))],
        ),
    );
    desk.write(
        "b",
        log(hash, ("b", "float"), &[attempt("won", 30), rating(1, None)]),
    );
    desk.write("c", log(hash, ("c", "jump"), &[attempt("left", 1)]));
    let summary = desk.json("study a b c a");
    let jump = json!({
        "name": "jump", "sittings": 2, "levels_tried": 2, "levels_won": 1, "attempts": 3,
        "fun": {"count": 1, "mean": 4.0}, "difficulty": {"count": 1, "mean": 2.0},
    });
    assert_eq!(summary["mechanics"][1], jump);
    assert_eq!(summary["mechanics"][0]["difficulty"]["mean"], Value::Null);
    assert_eq!(
        summary["presets"][0]["fun"],
        json!({"count": 2, "mean": 2.5})
    );
    assert!(desk.run("study a b c").out.contains("2.50 (2)"));
    assert_eq!(desk.json("study a b c a --check two.ludo")["replayed"], 4);

    desk.write(
        "d",
        log(
            hash,
            ("d", "jump"),
            &[attempt("left", 2), attempt("won", 2)],
        ),
    );
    desk.run("study d --check two.ludo")
        .ends(1, &["d: line 2", "logged as won, but replays as left"]);
    desk.write(
        "d",
        log(&json!("0".repeat(16)), ("d", "jump"), &[attempt("won", 30)]),
    );
    desk.refuses(
        "study d --check two.ludo",
        &["d: line 1", "none of the packs"],
    );
    desk.write("d", log(hash, ("d", "jump"), &[rating(5, None)]))
        .refuses("study d", &["from 1 to 4"]);
    desk.write("d", &desk.read("b")[..200])
        .refuses("study d", &["d: line ", "cut short"]);
}

#[test]
fn a_line_of_a_later_version_is_told_from_a_damaged_one() {
    let desk = Desk::new();
    desk.write("log", r#"{"version": 2, "event": "pause"}"#)
        .refuses("study log", &["log: line 1: it has version 2"]);
}
