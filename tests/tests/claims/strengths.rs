//! What verifying says is proved, only searched for, and unproved.

use ludogen_core::job::{Job, Order, Pack, Request};

use crate::{REGISTRY, claims, released};

#[test]
fn each_released_pack_has_the_strengths_that_its_checks_give() {
    #[rustfmt::skip]
    let packs = [
        ("puzzle", "proved catalogue/opens, searched catalogue/needs, proved levels/0/wins, proved levels/0/metrics, proved levels/0/needs"),
        ("packs/puzzle-paper", "proved levels/0/wins, unproved levels/0/needs"),
        ("packs/puzzle-dasher-requires", "proved levels/0/wins, proved levels/0/metrics, searched levels/0/needs, searched levels/0/not_trivial"),
        ("mine", "proved mechanics/wins, proved mechanics/opens, searched mechanics/needs"),
        ("solve", "proved without/unsolvable, proved with/wins"),
        ("lander", "proved /wins, proved /not_trivial, searched /skill"),
        ("packs/lander-paper", "searched /score, unproved /wins"),
        ("arcade", "proved /wins, proved /rules, searched /skill"),
        ("packs/arcade-paper", "unproved /wins"),
        ("maze", "proved /wins, proved /metrics, proved /rules"),
        ("packs/maze-paper", "unproved /wins"),
        ("metroidvania", "proved /wins, proved /needs, proved /no_traps"),
        ("packs/metroidvania-paper", "unproved /wins"),
        ("dream", "proved /wins, proved /needs, proved /rules, searched /not_trivial"),
        ("packs/dungeon-default", "proved /wins"),
    ];
    for (name, expected) in packs {
        let shown = claims(&REGISTRY, &released(&format!("{name}.ludo"))).expect(name);
        assert_eq!(shown.join(", "), expected, "{name}");
    }
}

#[test]
fn a_released_paper_pack_with_capped_actions_verifies() {
    let shown = claims(&REGISTRY, include_bytes!("../../packs/paper-mined.ludo")).unwrap();
    assert_eq!(shown.last().unwrap(), "unproved levels/1/needs");
}

/// So firmware can verify in the block that it made the pack in.
#[test]
fn verifying_a_small_pack_needs_no_more_memory_than_making_it() {
    for recipe in "arcade dream lander maze metroidvania mine puzzle solve".split(' ') {
        let bytes = released(&format!("{recipe}.ludo"));
        let pack = Pack::read(&bytes).unwrap();
        let request = Request::new(recipe, 1, pack.settings()).given(pack.given());
        let [making, verifying] = [Order::Make(request), Order::Verify(pack)]
            .map(|order| Job::bytes_needed(&REGISTRY, &order, 1).unwrap());
        assert!(verifying <= making, "{recipe}: {verifying} and {making}");
    }
}
