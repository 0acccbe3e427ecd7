//! Whole runs of `generate`.

use crate::desk::{Desk, QUICK};

#[test]
fn a_run_can_be_shown_verified_and_played() {
    let desk = Desk::new();
    let made = desk.json(&format!("{QUICK} --seed 1 --out demo"));
    assert_eq!(
        desk.names("demo"),
        ["index.html", "level-01.png", "pack.ludo"]
    );
    assert_eq!(desk.json("show demo/pack.ludo"), made);
    assert_eq!(desk.json("verify demo")["hash"], made["hash"]);

    assert!(made["recipe"] == "puzzle" && made["seed"] == 1 && made["title"].is_string());
    let level = &made["levels"][0];
    assert_eq!(level["mechanic"], "gravity_y:negate");
    for metric in ["path_px", "toggles", "actions", "slack_frames"] {
        assert!(level["metrics"][metric].is_number());
    }
    desk.write("proof.json", level["inputs"].to_string());
    desk.run("verify demo --inputs proof.json").ends(0, &[]);
}

#[test]
fn the_command_on_the_page_makes_the_same_pack_with_any_threads() {
    let desk = Desk::new();
    let free = format!("#{}#\n", "?".repeat(18));
    let wall = format!("{}\n", "#".repeat(20));
    desk.write(
        "my tiles.txt",
        [&wall, &free.repeat(13), &wall]
            .map(String::as_str)
            .concat(),
    );
    desk.write("my.toml", "seed = 3");
    let made = desk.json(&format!(
        "{QUICK} --config my.toml --keep 'my tiles.txt' --out ."
    ));
    assert_eq!(made["seed"], 3);
    let page = desk.text("index.html");
    let (_, command) = page.split_once("\">ludogen ").unwrap();
    let (command, _) = command.split_once('<').unwrap();
    assert_eq!(desk.json(&format!("{command} --threads 3")), made);
}

#[test]
fn a_chosen_seed_is_printed_and_a_run_that_gives_up_exits_1() {
    let ran = Desk::new().run(&format!("{QUICK} --set max_work=1000"));
    let ran = ran.ends(1, &["`max_work`"]);
    let seed = ran.err.lines().next().unwrap().strip_prefix("seed ");
    assert!(seed.unwrap().parse::<u32>().is_ok());
}

#[test]
fn a_target_that_cannot_be_met_is_named() {
    let ran = Desk::new().run(&format!(
        "{QUICK} --seed 1 --set toggles=50 --set actions=3"
    ));
    ran.ends(1, &["`toggles`=50 cannot be met"]);
}

#[test]
fn a_run_that_gives_up_keeps_the_levels_that_it_finished() {
    let desk = Desk::new();
    let run = |work: u64| {
        desk.run(&format!(
            "{QUICK} --set levels=10 --seed 1 --set max_work={work} --out demo --json"
        ))
    };
    let mut runs = (16..32).map(|power| run(1 << power));
    let ran = runs.find(|ran| !ran.out.is_empty()).unwrap();
    let made = ran.ends(1, &["`max_work`", "kept"]).json();
    assert_eq!(made["complete"], false);
    assert!(made["levels"][0]["rows"].is_array());
    assert_eq!(desk.json("show demo"), made);
    assert_eq!(desk.json("verify demo")["verified"], true);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_a_checkpoint_that_resumes_to_the_same_pack() {
    stop_and_resume("INT");
}

#[cfg(unix)]
#[test]
fn so_does_sigterm() {
    stop_and_resume("TERM");
}

#[cfg(unix)]
fn stop_and_resume(signal: &str) {
    use std::process::{Command, Stdio};

    let desk = Desk::new();
    let generate = format!("{QUICK} --set levels=6 --set max_states=4000 --seed 1");
    let mut command = desk.command(&format!("{generate} --out 'my demo' --json"));
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    // By the time that the directory is made, the signal is caught.
    while !desk.path("my demo").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    let other = "my demo/puzzle-1.checkpoint";
    desk.write(other, "another run's");
    // Twice, as `timeout` sends it.
    let interrupt = format!("kill -{signal} {0}; kill -{signal} {0}", child.id());
    Command::new("sh")
        .args(["-c", &interrupt])
        .status()
        .unwrap();
    let stopped = crate::desk::Ran::from(child.wait_with_output().unwrap());
    let said = stopped.ends(130, &["puzzle-1-2.checkpoint"]).err;
    assert_eq!(desk.text(other), "another run's");

    let (_, resume) = said.split_once("  ludogen ").unwrap();
    let resumed = desk.run(resume).ends(0, &[]).json();
    assert_eq!(resumed, desk.json(&generate));
    assert_eq!(resumed, desk.json("show 'my demo'"));
}
