//! Requests that are odd, large or impossible.

use ludogen_core::catalog;
use ludogen_core::ground::Code;
use ludogen_tests::studio::{Done, run};

use super::{puzzle, results};

const GRAVITY: &str = "mechanic=gravity_y:negate";

fn attempt(seed: u64, settings: &str, keep: Option<&str>) -> Done {
    let settings = format!("levels=1 {settings}");
    run(
        &catalog::registry(),
        ("puzzle", seed),
        &settings,
        keep.map(|rows| ("keep", rows)),
    )
}

#[test]
fn a_quicker_player_finds_no_less() {
    let mined = |frames: u32| {
        let settings = format!("fields=gravity_y,jump_speed,x reaction_frames={frames}");
        let pack = run(&catalog::registry(), ("mine", 1), &settings, None)
            .pack
            .unwrap();
        results(&pack).groups("mechanics").count()
    };
    assert!(mined(6) >= 3);
    for frames in [1, 2] {
        assert!(mined(frames) >= mined(6), "{frames}");
        puzzle(1, &format!("{GRAVITY} reaction_frames={frames}"), None);
        puzzle(1, &format!("mechanic=none reaction_frames={frames}"), None);
    }
}

#[test]
fn a_kept_wall_round_the_exit_or_the_start_is_refused_at_once_by_place() {
    let exit = "##########\n#?????####\n#?????#.X#\n#?????####\n#S???????#\n##########\n";
    let start = exit.replace('S', "?").replace('X', "S");
    for (rows, what) in [(exit, "exit"), (&start, "start")] {
        let done = attempt(1, "mechanic=none", Some(rows));
        let error = done.pack.unwrap_err();
        assert_eq!((error.code(), done.work), (Code::NothingFound, 0));
        assert!(
            error
                .message()
                .contains(&format!("{what} at column 8, row 2 is walled in")),
            "{error}"
        );
    }
}

#[test]
fn a_kept_exit_out_of_reach_is_reported_with_how_near_the_player_gets() {
    let rows = "########\n#.....X#\n#.....##\n#.....##\n#.....##\n#.....##\n#S?...##\n########\n";
    let error = attempt(1, "mechanic=none attempts=2", Some(rows))
        .pack
        .unwrap_err();
    for words in [
        "no way to win",
        "as far as column 5, row",
        "keep fewer tiles",
    ] {
        assert!(error.message().contains(words), "{error}");
    }
}

#[test]
fn a_button_that_the_mechanic_makes_needless_is_given_as_the_reason() {
    let error = attempt(1, &format!("{GRAVITY} requires=jump attempts=2"), None)
        .pack
        .unwrap_err();
    assert!(
        error
            .message()
            .contains("the mechanic alone gets everywhere"),
        "{error}"
    );
    assert!(!error.message().contains("max_states"), "{error}");
}

#[test]
fn a_large_level_takes_work_and_memory_in_step_with_its_area() {
    let cost = |side: u32, seeds: u64| {
        let settings = format!("{GRAVITY} width={side} height={side}");
        let runs = Vec::from_iter((0..seeds).map(|seed| attempt(seed, &settings, None)));
        assert!(runs.iter().all(|done| done.pack.is_ok()));
        let work = runs.iter().map(|done| done.work).sum::<u64>() / seeds;
        [work, runs[0].bytes as u64]
    };
    // The large one has ten times the area.
    let (small, large) = (cost(32, 6), cost(100, 3));
    // And 33 times that of a level of the usual size.
    assert!(large[1] <= 50 * attempt(0, GRAVITY, None).bytes as u64);
    assert!(large[0] <= 15 * small[0], "{large:?} against {small:?}");
    assert!(large[1] <= 15 * small[1], "{large:?} against {small:?}");
}
