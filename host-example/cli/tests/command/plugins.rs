//! `--plugin` and `check-plugin`, on a small plugin in C.

use std::process::Command;

use crate::desk::{Desk, SHAFT};

/// A desk with `plugin.so`, whose modifier first runs the C statement `fault`.
fn desk_with_plugin(fault: &str) -> Desk {
    let desk = Desk::new();
    let mut cc = Command::new(std::env::var("CC").unwrap_or("cc".into()));
    cc.current_dir(env!("CARGO_MANIFEST_DIR"))
        .args("-std=c99 -Wall -Wextra -Werror -shared -fPIC -I../../include".split(' '))
        .args([&format!("-DFAULT={fault}"), "tests/command/triple.c", "-o"])
        .arg(desk.path("plugin.so"));
    assert!(cc.status().unwrap().success());
    desk
}

#[test]
fn a_plugins_modifier_is_listed_used_and_passed() {
    let desk = desk_with_plugin("");
    let solve = "solve level.txt --mechanic jump_speed:test.triple";
    desk.write("level.txt", SHAFT)
        .refuses(solve, &["unknown modifier"]);
    let answer = desk.json(&format!("{solve} --plugin plugin.so"));
    assert_eq!(answer["with"]["verdict"], "solvable");
    assert!(
        desk.run("--plugin plugin.so list")
            .out
            .contains("test.triple")
    );
    let checked = desk.json("check-plugin plugin.so");
    assert!(checked["passed"] == true && checked["checks"].to_string().contains("test.triple"));
}

#[test]
fn markup_in_a_files_name_stays_text_on_the_page() {
    let desk = desk_with_plugin("");
    desk.write("<b>&.so", desk.read("plugin.so"))
        .write("a.ludo", crate::canned::corridors());
    desk.run("show a.ludo --plugin '<b>&.so' --out demo")
        .ends(0, &[]);
    let page = desk.text("demo/index.html");
    assert!(page.contains("--plugin '&lt;b&gt;&amp;.so'") && !page.contains("<b>&"));
}

#[test]
fn a_file_that_is_no_plugin_is_refused() {
    let desk = Desk::new();
    desk.write("level.txt", SHAFT);
    for command in ["list --plugin", "check-plugin"] {
        desk.refuses(
            &format!("{command} level.txt"),
            &["level.txt", "not a shared library"],
        );
        desk.refuses(&format!("{command} absent.so"), &["absent.so"]);
    }
}

#[test]
fn a_crash_an_exit_a_hang_and_a_drift_each_fail_the_check() {
    let faults = [
        ("abort()", "", "crashed"),
        ("exit(0)", "", "ended the process"),
        ("for (;;) {}", "--seconds 1", "hung"),
        ("static int calls; value += calls++", "", "test.triple"),
    ];
    for (fault, flags, finding) in faults {
        let ran = desk_with_plugin(fault).run(&format!("check-plugin plugin.so --json {flags}"));
        assert_eq!(
            ran.ends(1, &["plugin.so: ", finding]).json()["passed"],
            false
        );
    }
}

/// A desk with `game.so`, a game of `tests/games`.
fn desk_with_game(game: &str) -> Desk {
    let desk = Desk::new();
    let mut cc = Command::new(std::env::var("CC").unwrap_or("cc".into()));
    cc.current_dir(env!("CARGO_MANIFEST_DIR"))
        .args("-O2 -ffp-contract=off -shared -fPIC -I../../include".split(' '))
        .args([&format!("../../tests/games/{game}.c"), "-o"])
        .arg(desk.path("game.so"));
    assert!(cc.status().unwrap().success());
    desk
}

#[test]
fn a_games_step_is_timed_and_what_multiplies_its_states_is_named() {
    let desk = desk_with_game("summit");
    let summit = &desk.json("check-plugin game.so")["games"][0];
    assert!(summit["game"] == "studio.summit" && summit["step_ns"].as_f64() > Some(0.0));
    let multipliers = summit["multipliers"].as_array().unwrap();
    let factor = |name: &str| {
        let found = multipliers.iter().find(|it| it["field"] == name);
        found.map(|it| it["factor"].as_f64().unwrap())
    };
    // Its timers are in no field, its clock has four phases, and a setting never changes.
    assert!(multipliers[0]["field"].is_null() && multipliers[0]["offset"].as_u64() >= Some(44));
    assert!((2.0..=4.0).contains(&factor("clock").unwrap()) && factor("gravity").is_none());
    let text = desk.run("check-plugin game.so").ends(0, &[]).out;
    for words in ["ns for a step", ", in no field", "No field covers bytes"] {
        assert!(text.contains(words), "{text}");
    }

    let sokoban = &desk_with_game("sokoban").json("check-plugin game.so")["games"][0];
    assert!(sokoban["multipliers"][0]["offset"].as_u64() < Some(10));
    assert!(sokoban["advice"].as_str().unwrap().contains("discrete"));
}
