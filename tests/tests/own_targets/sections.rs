//! Levels that are made a screen at a time.

use ludogen_core::catalog;
use ludogen_tests::levels::{inputs_of, rows_of};
use ludogen_tests::native::with_studio_game;
use ludogen_tests::plain::Plain;
use ludogen_tests::studio::is_won_without_dash;

use crate::{levels, puzzles};

#[test]
fn a_tall_level_is_climbed_from_its_lowest_section_to_its_highest() {
    let settings = "levels=1 mechanic=gravity_y:negate height=61";
    let pack = puzzles(&catalog::registry(), 1, settings);
    let rows = rows_of(levels(&pack)[0]);
    let row_of = |tile| rows.lines().position(|row| row.contains(tile)).unwrap();
    assert!(row_of('S') > 45 && row_of('X') < 15, "{rows}");
    assert!(Plain::new(&rows, None).exhaust(0).is_some(), "{rows}");
}

#[test]
fn a_tall_level_is_made_for_a_hero_who_climbs_poorly() {
    let pack = puzzles(&catalog::registry(), 1, "levels=1 mechanic=none height=45");
    let level = levels(&pack)[0];
    assert!(
        Plain::new(&rows_of(level), None)
            .replay(&inputs_of(level))
            .1
    );
}

#[test]
fn a_long_level_needs_the_button_that_is_required() {
    let settings = "game=studio.summit levels=1 requires=dash width=41 height=12";
    let pack = puzzles(&with_studio_game("summit", &[]), 1, settings);
    let rows = rows_of(levels(&pack)[0]);
    assert_ne!(is_won_without_dash(&rows), Some(true), "{rows}");
}
