//! Endless play.

use ludogen_core::catalog;
use ludogen_core::job::{Pack, Request};
use ludogen_tests::jobs::verify;
use ludogen_tests::levels::{inputs_of, rows_of};
use ludogen_tests::native::{output, program, studio_plugin, with_studio_game};
use ludogen_tests::plain::Plain;
use ludogen_tests::promises::assert_kept;
use ludogen_tests::studio::run;

use crate::{assert_refused, attempt, levels, puzzles};

const DRAWN: &str = "\
########
#......#
#......#
#.......
#.......
#......X
#....###
#S..####
########
########
";

/// Two neighbours as one level, from the start of the first to the exit of the second.
#[track_caller]
fn joined(first: &str, second: &str) -> String {
    assert_eq!(first.lines().count(), second.lines().count());
    let join = |(left, right): (&str, &str)| {
        let (left, wall) = left.split_at(left.len() - 1);
        assert_eq!(wall.replace('X', "S"), right[..1], "\n{first}\n{second}");
        format!("{left}{}\n", right.replace('S', "."))
    };
    first.lines().zip(second.lines()).map(join).collect()
}

#[test]
fn each_level_starts_in_the_doorway_of_the_last_and_they_can_be_run_as_one() {
    let pack = puzzles(&catalog::registry(), 1, "endless=yes levels=4");
    let mut whole = String::new();
    for level in levels(&pack) {
        let rows = rows_of(level);
        assert!(Plain::new(&rows, None).replay(&inputs_of(level)).1);
        whole = match whole.is_empty() {
            true => rows,
            false => joined(&whole, &rows),
        };
    }
    assert_eq!(Plain::new(&whole, None).exhaust(0), None, "{whole}");
}

#[test]
fn a_wide_level_goes_on_from_a_drawn_one() {
    let (registry, after) = (catalog::registry(), Some(("after", DRAWN)));
    let settings = "endless=yes levels=1 width=41 mechanic=gravity_y:negate";
    let pack = attempt(&registry, (1, settings), after).unwrap();
    verify(&registry, &pack).unwrap();
    let rows = rows_of(levels(&pack)[0]);
    assert!(joined(DRAWN, &rows).contains("X\n"), "{rows}");
}

#[test]
fn an_endless_job_keeps_every_promise() {
    let settings = "preset=small\nendless=yes\nlevels=2\nmax_states=4000";
    let request = Request::new("puzzle", 1, settings);
    assert_kept(&catalog::registry(), request, 20_000);
}

#[test]
fn levels_that_could_not_be_joined_are_refused_at_once() {
    let registry = with_studio_game("sokoban", &[]);
    let walled = DRAWN.replace(".X", "X#");
    for (settings, given, words) in [
        ("", Some(("after", &*walled)), "has no doorway"),
        ("height=15", Some(("after", DRAWN)), "10 tiles high"),
        ("", Some(("keep", DRAWN)), "a kept level"),
        ("game=studio.sokoban", None, "touching its exit"),
    ] {
        let settings = format!("endless=yes {settings}");
        assert_refused(attempt(&registry, (1, &settings), given), words);
    }
}

#[test]
fn the_example_runs_summit_through_its_doorways() {
    let mut example = program("endless", &["host-example/c/endless.c"]);
    example.arg("--plugin").arg(studio_plugin("summit", &[]));
    let said = output(example.args("--sections 2 --show game=studio.summit height=12".split(' ')));
    let [first, second, report] = Vec::from_iter(said.split("\n\n"))[..] else {
        panic!("{said}");
    };
    assert!(report.contains("of 1 doorways"), "{report}");
    let (registry, whole) = (with_studio_game("summit", &[]), joined(first, second));
    let solved = run(
        &registry,
        ("solve", 0),
        "game=studio.summit",
        Some(("rows", &whole)),
    );
    let solved = solved.pack.unwrap();
    let verdict = Pack::read(&solved).unwrap().parts().text("without/verdict");
    assert_eq!(verdict, Some("solvable"), "{whole}");
}
