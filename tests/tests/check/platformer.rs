//! The built-in platformer, whose every state can be searched.

use std::sync::LazyLock;

use ludogen_core::catalog;
use ludogen_tests::samples::SHAFT;

use crate::{Checker, NONE};

static GAME: LazyLock<Checker> = LazyLock::new(|| Checker(catalog::registry(), "platformer"));

/// A gap from column 8 on that is so many tiles wide, with spikes in it.
fn gap(width: usize) -> String {
    let row = |inside: &str| format!("#{inside:.<22}#\n");
    let floor = |gap: &str| format!("########{:#<16}\n", gap.repeat(width));
    let start = row("S...................X.");
    [
        floor("#"),
        row("").repeat(4),
        start,
        floor("."),
        floor("^"),
        floor("#"),
    ]
    .concat()
}

const PITS: &str = "
    ################
    #..............#
    #..............#
    #..............#
    #S............X#
    ###..####..#####
    ###..###########
    ###..#####...###
    ###..#####...###
    ################";

#[test]
fn a_wider_gap_is_harder_and_its_jump_is_the_tightest_input() {
    let [flat, narrow, wide] = [0, 2, 5].map(|width| GAME.check(&gap(width), ""));
    assert_eq!((flat.difficulty(), flat.text("needs")), (0.0, "right"));
    assert!(flat.parts().get("tightest").is_none());
    let [easy, hard] = [&narrow, &wide].map(|level| level.difficulty());
    assert!(easy < 0.02 && (0.05..0.8).contains(&hard), "{easy}, {hard}");
    let [loose, tight] = [&narrow, &wide].map(|level| level.number("tightest", "slack"));
    assert!(tight < loose && tight <= 5.0, "{loose}, {tight}");
    assert!((7.0..=8.0).contains(&wide.number("tightest", "x")));
    let input = wide.number("tightest", "input") as usize;
    assert_eq!(wide.table("inputs")[input][0], 0b110, "right and jump");
    assert_eq!(wide.text("needs"), "right,jump");
    assert_eq!(
        [wide.without("jump"), wide.without("spike")],
        ["unsolvable", "solvable"]
    );
    assert_eq!(wide.table("unused"), NONE);
}

#[test]
fn a_gap_that_is_too_wide_leaves_the_far_side_out_of_reach() {
    let level = GAME.check(&gap(9), "");
    assert_eq!(level.text("verdict"), "unsolvable");
    assert!(level.reaches(10, 4) && !level.reaches(19, 5));
    assert_eq!(level.table("traps"), NONE, "the player can die");
    assert!(level.parts().get("needs").is_none());
}

#[test]
fn only_the_deep_pit_is_a_trap() {
    let level = GAME.check(PITS, "");
    assert_eq!(level.table("traps"), [[3, 8], [4, 8]]);
    assert!(level.reaches(9, 5) && !level.reaches(11, 8));
    let places = level.table("places");
    let row = |x, y| places.iter().find(|row| row[..2] == [x, y]).unwrap();
    assert_eq!(row(3, 8)[2..], [3, 8, 0, 0]);
    let mut place = row(1, 4);
    for _ in &places {
        place = row(place[2], place[3]);
    }
    assert_eq!(place[4], 1, "the start's edges lead to a win");

    let with_a_spike = PITS.replace("###..#####...###\n    ####", "###.^#####...###\n    ####");
    assert_eq!(
        GAME.check(&with_a_spike, "").text("trap_search"),
        "not_found"
    );
}

#[test]
fn spikes_behind_the_start_are_unused_and_those_that_force_a_long_way_round_are_not() {
    let rows = "
        ####################
        #..................#
        #..................#
        #..................#
        #^^.....S....^....X#
        ####################";
    assert_eq!(GAME.check(rows, "").table("unused"), [[1, 4], [2, 4]]);
    let rows = "
        ##################
        #................#
        #...S............#
        #.#########..#####
        #.#########..#####
        #^#########..#####
        #.#########..#####
        #.#########..#####
        #X...............#
        ##################";
    assert_eq!(GAME.check(rows, "").table("unused"), NONE);
}

#[test]
fn the_mechanic_is_needed_only_where_jumping_will_not_do() {
    let settings = "mechanic=gravity_y:negate";
    assert_eq!(
        GAME.check(SHAFT, settings).without("mechanic"),
        "unsolvable"
    );
    assert_eq!(
        GAME.check(&gap(2), settings).without("mechanic"),
        "solvable"
    );
}

#[test]
fn slices_and_resuming_change_nothing() {
    GAME.assert_kept(PITS, "max_states=50000");
    GAME.assert_kept(SHAFT, "preset=small\nmechanic=gravity_y:negate");
}
