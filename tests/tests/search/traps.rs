//! Traps, against the plain solver's search of every state.

use ludogen_tests::levels::rows_of;
use ludogen_tests::plain::{Mechanic, Plain};

use super::{level, puzzle};

/// A pit too deep to jump out of, beside the way to the exit.
const PIT: &str = "\
############
#??????????#
#??????????#
#S????????X#
#####..#####
#####..#####
#####..#####
#####..#####
############
";

fn has_trap(pack: &[u8], mechanic: Option<Mechanic>) -> bool {
    let traps = Plain::new(&rows_of(level(pack)), mechanic).traps(2_000_000);
    !traps.expect("it has few enough states").is_empty()
}

#[test]
fn no_level_has_a_trap() {
    for seed in 0..12 {
        let pack = puzzle(seed, "mechanic=none", None);
        assert!(!has_trap(&pack, None), "seed {seed}");
        assert_eq!(level(&pack).text("trap_search"), Some("not_found"));
    }
    for seed in 0..4 {
        let pack = puzzle(seed, "mechanic=jump_speed:add:100", None);
        assert!(!has_trap(&pack, Some(Mechanic::HighJump)), "seed {seed}");
    }
}

#[test]
fn a_level_in_sections_has_none_across_its_joins() {
    assert!(!has_trap(&puzzle(1, "mechanic=none width=60", None), None));
}

#[test]
fn a_teleport_that_can_wedge_the_player_in_any_level_gets_a_note() {
    for mechanic in ["x:add:70", "x:add:-70", "y:add:70", "x:multiply:2"] {
        let pack = puzzle(1, &format!("mechanic={mechanic}"), None);
        let note = level(&pack).text("note").unwrap_or_default();
        assert!(note.starts_with("The mechanic can wedge"), "{mechanic}");
        assert_eq!(level(&pack).text("trap_search"), Some("found"));
    }
}

#[test]
fn some_do_when_traps_are_allowed() {
    let allowed = |seed| puzzle(seed, "mechanic=none traps=allow", None);
    assert!((0..12).any(|seed| has_trap(&allowed(seed), None)));
    assert_eq!(level(&allowed(0)).text("trap_search"), None);
}

#[test]
fn a_trap_that_the_user_drew_gets_a_note() {
    let pack = puzzle(1, "mechanic=none", Some(PIT));
    assert!(has_trap(&pack, None));
    assert_eq!(level(&pack).text("trap_search"), Some("found"));
    let note = level(&pack).text("note").unwrap();
    assert!(
        ["column 5, row 7", "column 6, row 7"]
            .iter()
            .any(|at| note.contains(at)),
        "{note}"
    );
}

#[test]
fn a_pit_that_kills_is_no_trap() {
    let deadly = PIT.replace("#####..#####\n############", "#####^^#####\n############");
    let pack = puzzle(1, "mechanic=none", Some(&deadly));
    assert_eq!(level(&pack).text("trap_search"), Some("not_found"));
}
