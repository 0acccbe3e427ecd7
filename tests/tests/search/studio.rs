//! Games that were written for a studio's engine, and not to please the solver.

use ludogen_core::job::{Job, Order, Request};
use ludogen_tests::jobs::verify;
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::{studio_room, with_studio_game};
use ludogen_tests::promises::assert_kept;
use ludogen_tests::studio::{is_won_without_dash, run};

use super::{level, results};

const DASH: u16 = 32;

/// A verified pack of `solve`, and its work.
fn solve(game: &str, rows: &str, settings: &str) -> (Vec<u8>, u64) {
    let (registry, settings) = (
        with_studio_game(game, &[]),
        format!("game=studio.{game} {settings}"),
    );
    let done = run(&registry, ("solve", 0), &settings, Some(("rows", rows)));
    let pack = done.pack.unwrap();
    verify(&registry, &pack).unwrap();
    (pack, done.work)
}

#[test]
fn the_win_without_the_dash_is_found() {
    let rows = studio_room("summit-no-dash-needed");
    assert_eq!(is_won_without_dash(&rows), Some(true));
    let (pack, _) = solve("summit", &rows, "requires=dash");
    for side in ["without", "with"] {
        assert_eq!(
            results(&pack).text(&format!("{side}/verdict")),
            Some("solvable")
        );
    }
    let mut inputs = results(&pack).get("without/inputs").unwrap().rows();
    assert!(inputs.all(|mut input| input.next().unwrap() as u16 & DASH == 0));
}

#[test]
fn a_walled_in_exit_is_named_and_is_unsolvable_only_if_walls_hold() {
    for (settings, verdict) in [("", "not_found"), ("walls=hold", "unsolvable")] {
        let (pack, work) = solve("summit", &studio_room("summit-sealed"), settings);
        let parts = results(&pack);
        assert_eq!(parts.text("without/verdict"), Some(verdict));
        assert!(
            parts
                .text("without/note")
                .unwrap()
                .contains("exit at column 36, row 4 is walled in")
        );
        let wall = ["x", "y"].map(|axis| parts.get("without/wall").unwrap().cell(0, axis));
        assert_eq!(wall, [Some(34.0), Some(5.0)]);
        assert_eq!(
            parts.get("without/searched").is_some(),
            verdict == "not_found"
        );
        assert!(work < 3_000_000, "{work}");
    }
}

#[test]
fn ground_is_searched_again_with_each_key_though_no_field_names_keys() {
    let rows = "#############\n#K.....S.D..#\n##########.##\n#K.........##\n#D###########\n#X###########\n#############";
    let verdict = |rows: &str| {
        let (pack, _) = solve("crypt", rows, "");
        results(&pack).text("without/verdict").unwrap().to_owned()
    };
    assert_eq!(verdict(rows), "solvable");
    assert_ne!(verdict(&rows.replacen('K', ".", 1)), "solvable");
}

#[test]
fn a_room_that_requires_the_dash_is_not_won_without_it_by_a_plain_search() {
    let registry = with_studio_game("summit", &[]);
    let settings = "game=studio.summit levels=1 requires=dash width=24 height=18";
    for seed in 1..=2 {
        let pack = run(&registry, ("puzzle", seed), settings, None)
            .pack
            .unwrap();
        verify(&registry, &pack).unwrap();
        assert_eq!(is_won_without_dash(&rows_of(level(&pack))), Some(false));
        assert_eq!(level(&pack).text("without"), Some("not_found"));
        assert_eq!(level(&pack).text("trap_search"), Some("not_found"));
        assert_eq!(
            level(&pack).get("searched").unwrap().cell(0, "cell_px"),
            Some(2.0)
        );
    }
}

#[test]
fn a_full_sized_room_fits_a_block_of_32_mib() {
    let settings = "game=studio.summit\nlevels=1\nrequires=dash\nwidth=40\nheight=23";
    let order = Order::Make(Request::new("puzzle", 1, settings));
    assert!(Job::bytes_needed(&with_studio_game("summit", &[]), &order, 1).unwrap() <= 32 << 20);
}

#[test]
fn the_search_by_novelty_keeps_the_promises() {
    let settings = "game=studio.summit\nlevels=1\nrequires=dash\nwidth=12\nheight=12\naction_scale=60\ncounts=walker:0";
    assert_kept(
        &with_studio_game("summit", &[]),
        Request::new("puzzle", 3, settings),
        6500,
    );
}

#[test]
fn a_candidate_that_the_game_refuses_is_dropped() {
    // Its rooms bring more doors than the eight that it can load.
    let registry = with_studio_game("crypt", &["ROOMS"]);
    let settings = "game=studio.crypt levels=1 mechanic=none counts=key:1,door:7 traps=allow";
    let pack = run(&registry, ("puzzle", 1), settings, None).pack.unwrap();
    verify(&registry, &pack).unwrap();
}

#[test]
fn a_game_that_refuses_every_candidate_is_quoted() {
    let settings = "game=studio.sokoban levels=1 mechanic=none counts=box:9,goal:9 attempts=1";
    let done = run(
        &with_studio_game("sokoban", &[]),
        ("puzzle", 1),
        settings,
        None,
    );
    let error = done.pack.unwrap_err();
    assert!(error.message().contains("too many boxes"), "{error}");
}
