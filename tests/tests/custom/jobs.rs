//! The described game in the recipes.

use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Request};
use ludogen_tests::custom::{REGISTRY, lines, stage};
use ludogen_tests::jobs::{make, verify};

fn verdict(settings: &str, rows: &str, side: &str) -> String {
    let (given, settings) = (
        stage(settings, rows).unwrap(),
        lines(&format!("game=custom {settings}")),
    );
    let request = Request::new("solve", 0, &settings).given(Parts::read(&given).unwrap());
    let pack = make(&REGISTRY, request).unwrap();
    verify(&REGISTRY, &pack).unwrap();
    let verdict = Pack::read(&pack)
        .unwrap()
        .parts()
        .text(&format!("{side}/verdict"));
    verdict.unwrap().to_owned()
}

#[test]
fn a_verdict_follows_the_description() {
    let wall = ".... ...X ..## ..## ..## S.## ####";
    let wins = |settings: &str, side| {
        verdict(&format!("max_states=20000 {settings}"), wall, side) == "solvable"
    };
    assert!(wins("", "without"));
    assert!(!wins("jump.height=3.5", "without"));
    assert!(wins("jump.height=3.5 air_jump=on", "without"));
    assert!(wins("jump.height=3.5 mechanic=jump.height:add:1", "with"));
}

#[test]
fn a_level_that_is_won_by_leaving_it_needs_no_exit() {
    let settings = "tiles.empty=- tiles.solid=X? tiles.start={ edges.right=exit";
    assert_eq!(
        verdict(settings, "------ ------ {--?-- XX-XXX", "without"),
        "solvable"
    );
}
