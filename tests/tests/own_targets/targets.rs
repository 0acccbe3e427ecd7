//! `difficulty`, `moves` and `score`.

use ludogen_core::catalog;
use ludogen_core::job::{Pack, Request};
use ludogen_tests::levels::{inputs_of, metric, rows_of};
use ludogen_tests::native::with_studio_game;
use ludogen_tests::promises::assert_kept;
use ludogen_tests::sokoban::shortest_win;
use ludogen_tests::studio::run;

use crate::{assert_refused, attempt, levels, puzzles};

const SOKOBAN: &str = "game=studio.sokoban mechanic=none width=9 height=8";

#[test]
fn difficulty_rises_through_a_range_and_is_what_check_reports() {
    let registry = catalog::registry();
    let pack = puzzles(&registry, 1, "mechanic=none levels=3 difficulty=0.1-0.7");
    for (level, aim) in levels(&pack).into_iter().zip([0.1, 0.4, 0.7]) {
        let (difficulty, rows) = (metric(level, "difficulty"), rows_of(level));
        assert!((difficulty - aim).abs() < 0.101, "{difficulty} for {aim}");
        let checked = run(&registry, ("check", 0), "", Some(("rows", &rows)));
        let checked = checked.pack.unwrap();
        let mut parts = Pack::read(&checked).unwrap().parts().iter();
        let reported = parts.find_map(|part| part.cell(0, "difficulty"));
        assert_eq!(reported, Some(difficulty), "{rows}");
    }
}

#[test]
fn a_level_in_sections_has_its_own_place_in_the_range() {
    let settings = "mechanic=none levels=2 width=41 score_by=right score=1-3";
    let pack = puzzles(&catalog::registry(), 1, settings);
    let scores = Vec::from_iter(levels(&pack).into_iter().map(|it| metric(it, "score")));
    assert!(scores[0] < scores[1], "{scores:?}");
}

#[test]
fn no_win_of_a_sokoban_level_is_shorter_than_its_moves() {
    let registry = with_studio_game("sokoban", &[]);
    let settings = format!("{SOKOBAN} counts=box:2,goal:2 levels=3 moves=20-30");
    let pack = puzzles(&registry, 8, &settings);
    for (level, least) in levels(&pack).into_iter().zip([20, 25, 30]) {
        let (moves, _) = shortest_win(&rows_of(level)).unwrap();
        assert!(moves >= least, "{moves} moves win\n{}", rows_of(level));
        assert_eq!(metric(level, "moves"), moves as f64);
    }
}

#[test]
fn things_that_move_score_a_sokoban_level_s_pushes() {
    let registry = with_studio_game("sokoban", &[]);
    let settings =
        format!("{SOKOBAN} counts=box:2,goal:2 levels=1 moves=any score_by=things score=8");
    let pack = puzzles(&registry, 1, &settings);
    let level = levels(&pack)[0];
    let (_, pushes) = shortest_win(&rows_of(level)).unwrap();
    assert_eq!(metric(level, "score"), pushes as f64);
    assert!((6..=10).contains(&pushes), "{pushes} pushes");
}

#[test]
fn a_button_scores_once_for_each_press() {
    let settings = "mechanic=none levels=1 score_by=left score=2";
    let pack = puzzles(&catalog::registry(), 1, settings);
    let level = levels(&pack)[0];
    let holds = Vec::from_iter(inputs_of(level).iter().map(|input| input.0 & 1));
    let presses = holds.chunk_by(|a, b| a == b).filter(|run| run[0] == 1);
    assert_eq!(metric(level, "score"), presses.count() as f64);
    assert!((1.0..=3.0).contains(&metric(level, "score")));
}

#[test]
fn a_job_with_targets_of_its_own_keeps_every_promise() {
    let settings =
        "preset=small\nmechanic=none\nmax_states=4000\ndifficulty=any\nscore=2\nscore_by=jump";
    let request = Request::new("puzzle", 1, settings);
    assert_kept(&catalog::registry(), request, 20_000);
}

#[test]
fn a_target_that_means_nothing_is_refused_by_name() {
    let registry = with_studio_game("sokoban", &[]);
    for (settings, words) in [
        ("difficulty=70", "`difficulty` cannot be `70`"),
        ("difficulty=0.2-", "a range FIRST-LAST"),
        ("difficulty=NaN", "from 0 to 1"),
        ("moves=2.5", "whole number"),
        ("score=3", "gives no score"),
        ("score=3 score_by=jumps", "jump"),
        ("game=studio.sokoban difficulty=0.5", "turn-based"),
        ("game=custom moves=30", "is for a discrete game"),
        ("preset=paper difficulty=0.5", "cannot aim"),
    ] {
        let settings = format!("mechanic=none {settings}");
        assert_refused(attempt(&registry, (1, &settings), None), words);
    }
}
