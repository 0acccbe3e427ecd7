//! Galleries, and variations of a design.

use std::collections::BTreeSet;

use ludogen_core::ground::{Code, Parts};
use ludogen_core::job::{Pack, Registry, Request, stages};
use ludogen_tests::jobs::verify;
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::{shared_library, with_plugins};
use ludogen_tests::promises::assert_kept;
use ludogen_tests::samples::REGISTRY;
use ludogen_tests::studio::run;

fn parts(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).unwrap().parts()
}

fn with_dungeon() -> Registry<'static> {
    with_plugins(&[shared_library("ludogen_dungeon")])
}

fn apart(one: &str, other: &str) -> f64 {
    one.bytes()
        .zip(other.bytes())
        .filter(|(a, b)| a != b)
        .count() as f64
        / one.replace('\n', "").len() as f64
}

#[test]
fn a_plugins_gallery_is_certified_in_cells_of_its_own_and_unlike_itself() {
    let registry = with_dungeon();
    let pack = run(
        &registry,
        ("gallery", 1),
        "recipe=example.dungeon levels=70",
        None,
    )
    .pack
    .unwrap();
    verify(&registry, &pack).unwrap();
    let levels = Vec::from_iter(stages(parts(&pack)));
    let cells = BTreeSet::from_iter(levels.iter().map(|it| it.get("cell").unwrap().data));
    let routes = BTreeSet::from_iter(levels.iter().map(|it| it.get("inputs").unwrap().data));
    assert_eq!([levels.len(), cells.len(), routes.len()], [70; 3]);
    for (index, level) in levels.iter().enumerate() {
        assert_eq!(
            level.get("measures").unwrap().cell(0, "x"),
            level.get("metrics").unwrap().cell(0, "steps")
        );
        assert!(
            levels[..index]
                .iter()
                .all(|other| apart(&rows_of(*other), &rows_of(*level)) >= 0.05)
        );
    }
}

#[test]
fn slices_workers_and_resuming_change_no_gallery() {
    let settings = "recipe=example.dungeon\nlevels=12\ny_metric=difficulty\ntries=25";
    assert_kept(
        &with_dungeon(),
        Request::new("gallery", 2, settings),
        40_000,
    );
}

#[test]
fn levels_are_aimed_across_a_range_of_difficulty() {
    let settings = "mechanic=none width=14 height=10 levels=10 x_metric=difficulty";
    let pack = run(&REGISTRY, ("gallery", 1), settings, None).pack.unwrap();
    let difficulty =
        |level: Parts<'_>| level.get("metrics").unwrap().cell(0, "difficulty").unwrap();
    let bins = BTreeSet::from_iter(stages(parts(&pack)).map(|it| (10.0 * difficulty(it)) as u8));
    assert!(bins.len() >= 3, "{bins:?}");
}

#[test]
fn what_makes_no_gallery_is_refused_by_name() {
    for (settings, says) in [
        ("recipe=gallery", "cannot be"),
        (
            "recipe=example.dungeon x_metric=stepz",
            "did you mean `steps`",
        ),
        (
            "recipe=example.dungeon x_metric=steps y_metric=steps",
            "_metric",
        ),
        (
            "recipe=example.dungeon distance=0.2",
            "nothing is given to vary",
        ),
    ] {
        let error = run(&with_dungeon(), ("gallery", 1), settings, None)
            .pack
            .unwrap_err();
        assert!(
            error.code() != Code::NothingFound && error.message().contains(says),
            "{error}"
        );
    }
}

#[test]
fn a_variation_keeps_its_distance_and_meets_a_new_target() {
    let registry = with_dungeon();
    let level = |settings: &str, from: Option<&str>| {
        let settings = format!("mechanic=none levels=1 {settings}");
        let pack = run(
            &registry,
            ("puzzle", 3),
            &settings,
            from.map(|it| ("from/0/rows", it)),
        )
        .pack
        .unwrap();
        verify(&registry, &pack).unwrap();
        let stage = stages(parts(&pack)).next().unwrap();
        (
            rows_of(stage),
            stage.get("metrics").unwrap().cell(0, "difficulty"),
        )
    };
    let (easy, _) = level("difficulty=0.05", None);
    for (distance, range) in [("0.06", 0.03..=0.06), ("0.2-0.3", 0.2..=0.3)] {
        assert!(range.contains(&apart(
            &easy,
            &level(&format!("distance={distance}"), Some(&easy)).0
        )));
    }
    let (hard, difficulty) = level("difficulty=0.4", Some(&easy));
    assert!(apart(&easy, &hard) <= 0.2 && difficulty >= Some(0.3));
}
