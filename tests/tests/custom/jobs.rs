//! The described game in the recipes.

use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Request, stages};
use ludogen_core::play::Status;
use ludogen_tests::custom::{Play, REGISTRY, lines, stage};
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

/// The pack of one small level.
fn designed(settings: &str, seed: u64) -> Vec<u8> {
    let settings = lines(&format!("game=custom levels=1 {settings}"));
    let pack = make(&REGISTRY, Request::new("puzzle", seed, &settings)).unwrap();
    verify(&REGISTRY, &pack).unwrap();
    pack
}

fn level_of(pack: &[u8]) -> Parts<'_> {
    stages(Pack::read(pack).unwrap().parts()).next().unwrap()
}

fn rows_of(level: Parts<'_>) -> String {
    let grid = level.get("rows").unwrap().grid().unwrap();
    let rows = grid
        .tiles()
        .chunks(grid.width())
        .map(String::from_utf8_lossy);
    Vec::from_iter(rows).join(" ")
}

#[test]
fn a_level_is_in_the_games_own_characters_and_plays_from_its_pack_alone() {
    let tiles = "tiles.empty=- tiles.solid=?X tiles.start={ tiles.exit=}";
    let pack = designed(
        &format!("mechanic=none jump.height=2.5 run.speed=6 {tiles}"),
        1,
    );
    let level = level_of(&pack);
    assert!(rows_of(level).chars().all(|tile| "-?X{} ".contains(tile)));
    let (mut play, proof) = (Play::of(level).unwrap(), level.get("inputs").unwrap());
    for row in 0..proof.rows().len() {
        let [hold, frames] = ["hold", "frames"].map(|column| proof.cell(row, column).unwrap());
        (0..frames as u32).for_each(|_| _ = play.player.step(hold as u16, false));
    }
    assert_eq!(play.player.status(), Status::Won);
}

#[test]
fn with_a_margin_a_weaker_hero_wins_and_a_stronger_one_still_needs_the_move() {
    // The hero of this strength, whose jump just clears two tiles at 1, and three at 1.3.
    let hero = |strength: f64| {
        let [height, speed] = [2.4, 6.0].map(|number| number * strength);
        format!(
            "jump.height={height} run.speed={speed} dash.distance={}",
            4.0 * strength
        )
    };
    for seed in 1..=2 {
        let pack = designed(
            &format!("margin=0.3 requires=dash dash=on {}", hero(1.0)),
            seed,
        );
        let (rows, usual) = (rows_of(level_of(&pack)), "max_states=100000");
        assert_eq!(
            verdict(&format!("{usual} dash=on {}", hero(0.7)), &rows, "without"),
            "solvable"
        );
        let stronger = hero(1.3);
        let (undashing, _) = stronger.rsplit_once(' ').unwrap();
        assert_ne!(
            verdict(&format!("{usual} {undashing}"), &rows, "without"),
            "solvable"
        );
    }
}

#[test]
fn the_numbers_of_a_description_are_mined() {
    let settings = lines(
        "game=custom preset=small frame_rate=30 jump.height=2.2 fields=jump.height,air_jump.count",
    );
    let pack = make(&REGISTRY, Request::new("mine", 1, &settings)).unwrap();
    verify(&REGISTRY, &pack).unwrap();
    let mut texts = Pack::read(&pack)
        .unwrap()
        .parts()
        .iter()
        .filter_map(|part| part.text());
    assert!(
        texts.any(|text| text.starts_with("jump.height:") || text.starts_with("air_jump.count:"))
    );
}
