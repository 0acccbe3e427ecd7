//! The search that level design stands on: on a studio's games, for traps, and for its proofs.

mod designs;
mod failures;
mod proofs;
mod studio;
mod traps;

use ludogen_core::catalog;
use ludogen_core::ground::Parts;
use ludogen_core::job::Pack;
use ludogen_tests::jobs::verify;
use ludogen_tests::studio::run;

/// A verified pack of one level of the platformer.
fn puzzle(seed: u64, settings: &str, keep: Option<&str>) -> Vec<u8> {
    let (registry, settings) = (catalog::registry(), format!("levels=1 {settings}"));
    let done = run(
        &registry,
        ("puzzle", seed),
        &settings,
        keep.map(|rows| ("keep", rows)),
    );
    let pack = done.pack.unwrap();
    verify(&registry, &pack).unwrap();
    pack
}

fn results(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).unwrap().parts()
}

fn level(pack: &[u8]) -> Parts<'_> {
    results(pack).groups("levels").next().unwrap()
}
