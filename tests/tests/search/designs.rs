//! What the designer makes of a studio's tiles.

use ludogen_core::job::{Pack, Registry};
use ludogen_tests::jobs::verify;
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::with_studio_game;
use ludogen_tests::studio::{is_open_without_keys, is_won_with_any_button, run, unused};

fn designed(registry: &Registry<'_>, seed: u64, settings: &str) -> String {
    let done = run(
        registry,
        ("puzzle", seed),
        &format!("levels=1 {settings}"),
        None,
    );
    let pack = done.pack.unwrap();
    verify(registry, &pack).unwrap();
    rows_of(
        Pack::read(&pack)
            .unwrap()
            .parts()
            .groups("levels")
            .next()
            .unwrap(),
    )
}

#[test]
fn every_door_of_a_dungeon_stands_in_a_doorway_and_every_key_is_used() {
    let crypt = with_studio_game("crypt", &[]);
    for seed in 1..=3 {
        let rows = designed(
            &crypt,
            seed,
            "game=studio.crypt requires=key width=24 counts=key:2,door:2",
        );
        let (tiles, width) = (rows.as_bytes(), 25);
        for (at, _) in rows.match_indices('D') {
            let is_walled = |step: &usize| [at - step, at + step].map(|it| tiles[it]) == *b"##";
            assert!([1, width].iter().any(is_walled), "{rows}");
        }
        assert_eq!(['K', 'D'].map(|it| rows.matches(it).count()), [2, 2]);
        assert!(
            !is_open_without_keys(&rows) && is_open_without_keys(&rows.replace('D', ".")),
            "{rows}"
        );
        assert!(
            !unused(&crypt, "studio.crypt", &rows).contains(['K', 'D']),
            "{rows}"
        );
    }
}

#[test]
fn a_room_that_requires_a_spring_is_won_only_with_it() {
    let settings = "game=studio.summit requires=spring width=24 height=23 counts=walker:0";
    let rows = designed(&with_studio_game("summit", &[]), 1, settings);
    let verdicts = [&rows, &rows.replace('B', ".")].map(|rows| is_won_with_any_button(rows));
    assert_eq!(verdicts, [Some(true), Some(false)], "{rows}");
}

#[test]
fn planks_come_in_runs_and_a_walker_has_ground_to_patrol() {
    let summit = with_studio_game("summit", &[]);
    for seed in 1..=3 {
        let settings =
            "game=studio.summit mechanic=none width=32 height=14 counts=plank:4,walker:1";
        let rows = designed(&summit, seed, settings);
        let (tiles, at) = (rows.as_bytes(), rows.find('E').unwrap());
        assert!(tiles[at + 33..][..4].iter().all(|it| *it == b'#'), "{rows}");
        assert!(
            rows.contains("==") && rows.matches('=').count() == 4,
            "{rows}"
        );
    }
}

#[test]
fn a_trait_or_an_edge_that_means_nothing_is_refused_by_name() {
    let summit = with_studio_game("summit", &[]);
    for (settings, words) in [
        ("traits=plnk:platform", "plank"),
        ("traits=plank:platfrom", "platform"),
        ("traits=rock:ladder", "plain terrain"),
        ("edges=under:deadly", "top, bottom, left or right"),
        ("requires=sprng", "spring"),
    ] {
        let done = run(
            &summit,
            ("puzzle", 1),
            &format!("game=studio.summit levels=1 {settings}"),
            None,
        );
        let error = done.pack.unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}
