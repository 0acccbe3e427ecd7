//! Games that stand for a studio's, with floats, timers and tiles of their own.

use std::sync::LazyLock;

use ludogen_tests::native::with_studio_game;

use crate::{Checker, NONE};

static SUMMIT: LazyLock<Checker> =
    LazyLock::new(|| Checker(with_studio_game("summit", &[]), "studio.summit"));
static CRYPT: LazyLock<Checker> =
    LazyLock::new(|| Checker(with_studio_game("crypt", &[]), "studio.crypt"));
static SOKOBAN: LazyLock<Checker> =
    LazyLock::new(|| Checker(with_studio_game("sokoban", &[]), "studio.sokoban"));

/// A low hall with so many spikes in its floor. An orb that is walled in keeps the dash locked.
fn hall(spikes: usize) -> String {
    let air = "#.......................#\n".repeat(5);
    let floor = format!("#######{:#<18}\n", "^".repeat(spikes));
    let rock = "#########################\n";
    [
        "O########################\n",
        rock,
        &air,
        "#.S...................X.#\n",
        &floor,
        rock,
    ]
    .concat()
}

#[test]
fn a_spring_in_a_corner_is_unused() {
    let rows = "
        ####################
        #..................#
        #..................#
        #..................#
        #B......S....B...X.#
        ####################";
    let level = SUMMIT.check(rows, "");
    assert!(level.reaches(1, 4));
    assert_eq!(level.table("unused"), [[1, 4]]);
    assert_eq!(level.without("spring"), "solvable");
}

#[test]
fn a_spring_to_an_exit_in_the_air_is_needed_and_a_walled_in_orb_is_unused() {
    let air = "#...............#\n";
    let rows = [
        "O################\n#################\n",
        air,
        "#.......X.......#\n",
        &air.repeat(9),
        "#....S..B.......#\n#################\n",
    ];
    let wide = rows
        .concat()
        .replace("#.", "#.........")
        .replace(".#", ".........#");
    let rows = String::from_iter(wide.lines().map(|row| format!("{row:#<33}\n")));
    let level = SUMMIT.check(&rows, "requires=spring,dash");
    assert_eq!(level.without("spring"), "not_found");
    assert_eq!(level.text("unneeded"), "dash");
    assert_eq!(level.table("unused"), [[0, 0]]);
}

#[test]
fn a_wider_gap_is_harder_for_a_real_controller() {
    let [narrow, wide, widest] = [2, 8, 9].map(|spikes| SUMMIT.check(&hall(spikes), ""));
    assert!(narrow.difficulty() < wide.difficulty());
    assert!(wide.difficulty() + 0.05 < widest.difficulty());
    assert!(narrow.number("tightest", "slack") > wide.number("tightest", "slack"));
}

/// Summit gives the dash to a player whose room has no orb, so erasing the orb would not do.
#[test]
fn the_orb_that_gives_a_needed_dash_is_needed() {
    let rows = hall(11).replacen('O', "#", 1).replace(".S..", ".S.O");
    let level = SUMMIT.check(&rows, "");
    assert_eq!(
        [level.without("dash"), level.without("orb")],
        ["not_found"; 2]
    );
    assert_eq!(level.table("unused"), NONE);
}

const VAULT: &str = "
    ##########
    #K...#...#
    #....D...#
    #S...#..X#
    ##########";

#[test]
fn a_key_is_needed_only_while_a_door_is_in_the_way() {
    let level = CRYPT.check(VAULT, "");
    assert!(level.text("needs").split(',').any(|name| name == "key"));
    assert_eq!(level.without("door"), "solvable");
    assert_eq!([level.table("traps"), level.table("unused")], [NONE; 2]);
    let open = CRYPT.check(&VAULT.replace("S...#", "S...."), "");
    assert_eq!(open.without("key"), "solvable");
}

#[test]
fn a_key_that_can_be_spent_on_the_wrong_door_makes_a_trap() {
    let rows = "
        ###########
        #.D.SK.D.X#
        ###########";
    let level = CRYPT.check(rows, "");
    assert_eq!(
        (level.text("verdict"), level.text("trap_search")),
        ("solvable", "found")
    );
    assert!(level.table("traps").contains(&vec![1, 1]));
    assert_eq!(level.table("unused"), [[2, 1]]);
}

#[test]
fn dead_ends_of_a_box_puzzle_are_not_traps() {
    let level = SOKOBAN.check("#######\n#.....#\n#S.$.o#\n#.....#\n#######", "");
    assert_eq!(
        (level.text("verdict"), level.text("trap_search")),
        ("solvable", "skipped")
    );
    assert_eq!(level.table("traps"), NONE);
}

#[test]
fn slices_and_resuming_change_nothing() {
    CRYPT.assert_kept(&VAULT.replace("#...#", "#^..#"), "max_states=20000");
}
