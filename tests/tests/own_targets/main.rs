//! Levels made to a user's own targets, and levels that go on from one another.

mod endless;
mod like;
mod sections;
mod targets;

use ludogen_core::ground::{Parts, Result};
use ludogen_core::job::{Pack, Registry};
use ludogen_tests::jobs::verify;
use ludogen_tests::studio::run;

/// A pack of puzzles, with a given level if there is one.
fn attempt(
    registry: &Registry<'_>,
    (seed, settings): (u64, &str),
    given: Option<(&str, &str)>,
) -> Result<Vec<u8>> {
    run(registry, ("puzzle", seed), settings, given).pack
}

/// A pack of puzzles that has been verified.
fn puzzles(registry: &Registry<'_>, seed: u64, settings: &str) -> Vec<u8> {
    let pack = attempt(registry, (seed, settings), None).unwrap();
    verify(registry, &pack).unwrap();
    pack
}

fn levels(pack: &[u8]) -> Vec<Parts<'_>> {
    Pack::read(pack).unwrap().parts().groups("levels").collect()
}

#[track_caller]
fn assert_refused(outcome: Result<Vec<u8>>, words: &str) {
    let error = outcome.expect_err("it is refused");
    assert!(error.message().contains(words), "{error}");
}
