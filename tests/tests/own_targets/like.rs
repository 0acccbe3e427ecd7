//! Levels in the style of examples, held to a measure that shares no code with the designer's.

use ludogen_core::catalog;
use ludogen_core::ground::{Parts, Result};
use ludogen_core::job::{Registry, Request};
use ludogen_tests::jobs::{make, verify};
use ludogen_tests::levels::rows_of;
use ludogen_tests::native::{studio_room, with_studio_game};
use ludogen_tests::promises::assert_kept;
use ludogen_tests::style::{Examples, HALLS, MEADOW, TOWER, given};

use crate::{assert_refused, levels};

fn like(registry: &Registry<'_>, examples: &[&str], seed: u64, settings: &str) -> Result<Vec<u8>> {
    let (given, settings) = (given(examples), settings.replace(' ', "\n"));
    make(
        registry,
        Request::new("puzzle", seed, &settings).given(Parts::read(&given).unwrap()),
    )
}

#[test]
fn one_example_gives_levels_like_it_that_are_no_copies() {
    let (halls, summit) = (HALLS.replace('*', "^"), studio_room("summit-drawn"));
    for (registry, example, settings) in [
        (catalog::registry(), MEADOW, "game=custom width=32"),
        (catalog::registry(), TOWER, "game=custom height=32"),
        (
            with_studio_game("crypt", &[]),
            &halls,
            "game=studio.crypt counts=key:0,door:0",
        ),
        (
            with_studio_game("summit", &[]),
            &summit,
            "game=studio.summit",
        ),
    ] {
        let pack = like(&registry, &[example], 1, &format!("{settings} levels=2")).unwrap();
        verify(&registry, &pack).unwrap();
        for rows in levels(&pack).into_iter().map(rows_of) {
            let likeness = Examples::new(&[example], ".#SX").compare(&rows);
            assert!(likeness.passes(), "{likeness:?}\n{rows}");
        }
    }
}

#[test]
fn a_level_like_a_tower_is_climbed() {
    let pack = like(&catalog::registry(), &[TOWER], 2, "game=custom levels=1").unwrap();
    let rows = rows_of(levels(&pack)[0]);
    let [start, exit] =
        ['S', 'X'].map(|tile| rows.lines().position(|row| row.contains(tile)).unwrap());
    assert!(start > exit + 30, "{rows}");
}

#[test]
fn a_job_with_examples_keeps_every_promise() {
    let given = given(&[MEADOW]);
    let request = Request::new("puzzle", 1, "game=custom\nlevels=1\nwidth=24");
    assert_kept(
        &catalog::registry(),
        request.given(Parts::read(&given).unwrap()),
        20_000,
    );
}

#[test]
fn examples_that_cannot_be_used_are_refused_with_the_reason() {
    for (example, settings, words) in [
        ("....\n....\n....\n", "", "only one kind of tile"),
        ("#.#\n###\n", "", "at least 3 x 3"),
        ("#.#\n#%#\n###\n", "", "example 1, row 2"),
        (
            "#.#\n#.#\n###\n",
            "preset=paper",
            "cannot design from examples",
        ),
    ] {
        assert_refused(like(&catalog::registry(), &[example], 1, settings), words);
    }
}
