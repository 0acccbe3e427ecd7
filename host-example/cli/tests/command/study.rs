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

/// A level's mechanic, preset, fitness, fun and difficulty.
type Rated = (&'static str, &'static str, f64, u8, u8);

/// A log in which each sitting rates some levels.
fn ratings(sittings: &[Vec<Rated>]) -> String {
    let mut text = String::new();
    for (sitting, rated) in sittings.iter().enumerate() {
        for (number, (mechanic, preset, fitness, fun, difficulty)) in rated.iter().enumerate() {
            let entry = json!({
                "version": 1, "sitting": format!("{sitting:016x}"), "number": number + 1,
                "pack": "0".repeat(16), "level": number + 1, "mechanic": mechanic, "preset": preset,
                "fitness": fitness, "event": "rating", "fun": fun, "difficulty": difficulty,
            });
            text += &format!("{entry}\n");
        }
    }
    text
}

#[test]
fn rankings_with_the_counts_of_the_thesis_give_its_statistics() {
    // The fun of the fittest, middle and least fit game, in orders that add up to its Figure 10.3.
    let orders = [
        ([3, 2, 1], 13),
        ([3, 1, 2], 6),
        ([2, 1, 3], 9),
        ([1, 3, 2], 9),
        ([1, 2, 3], 2),
    ];
    let sitting = |fun: [u8; 3]| {
        let games = [436.0, 310.0, 183.0].into_iter().zip(fun);
        Vec::from_iter(games.map(|(fitness, fun)| ("none", "default", fitness, fun, 1)))
    };
    let sittings = orders
        .map(|(fun, count)| vec![sitting(fun); count])
        .concat();
    let desk = Desk::new();
    let text = desk.write("log", ratings(&sittings)).run("study log").out;
    for said in [
        "Kendall's τ = 0.11, p = 0.17",
        "χ²(4) = 6.77, p = 0.149",
        "high fitness: ranked best 19, middle 9, worst 11",
        "low fitness: ranked best 11, middle 15, worst 13",
    ] {
        assert!(text.contains(said), "{text}");
    }
}

#[test]
fn a_factor_that_moves_the_ratings_is_told_from_one_that_does_not() {
    let sitting = |noise: u8| {
        let cells = [
            ("jump", "a", 1),
            ("jump", "b", 1),
            ("float", "a", 3),
            ("float", "b", 3),
        ];
        Vec::from(cells.map(|(mechanic, preset, fun)| (mechanic, preset, 0.5, fun + noise, 2)))
    };
    let desk = Desk::new();
    desk.write("log", ratings(&[sitting(0), sitting(1)]));
    let tests = &desk.json("study log")["tests"];
    let near = |value: &Value, wanted: f64| (value.as_f64().unwrap() - wanted).abs() < 1e-4;
    // The mechanics' sum of squares is 8, and the error's is 2 on 4 degrees of freedom.
    let fun = &tests["fun"];
    assert!(near(&fun["mechanic"]["statistic"], 16.0) && near(&fun["mechanic"]["p"], 0.01613));
    assert!(near(&fun["preset"]["p"], 1.0) && near(&fun["interaction"]["p"], 1.0));
    assert!(
        desk.run("study log")
            .out
            .contains("float is 2.00 above jump")
    );
    // Neither the difficulty nor the fitness varies.
    assert!(tests["difficulty"]["mechanic"].is_null() && tests["fun_and_difficulty"].is_null());
    assert!(tests["fitness_and_preference"]["kendall"].is_null());
}
