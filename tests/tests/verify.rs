//! A pack whose claims are false is refused, even though its checksum is right.

use ludogen_core::catalog;
use ludogen_core::ground::{Code, Parts};
use ludogen_core::job::{Pack, Request};
use ludogen_tests::jobs::{make, resealed, verify};
use ludogen_tests::levels::rows_of;
use ludogen_tests::samples::{REGISTRY, SAMPLES};

/// The pack with the start of one part of one level overwritten.
fn forged(
    pack: &[u8],
    (level, name): (usize, &str),
    content: impl FnOnce(Parts<'_>) -> Vec<u8>,
) -> Vec<u8> {
    let level = Pack::read(pack)
        .unwrap()
        .parts()
        .groups("levels")
        .nth(level)
        .unwrap();
    let start = level.get(name).unwrap().data.as_ptr().addr() - pack.as_ptr().addr();
    (start..)
        .zip(content(level))
        .fold(pack.to_vec(), |pack, (at, byte)| resealed(&pack, at, byte))
}

fn numbers(values: &[f64]) -> Vec<u8> {
    values
        .iter()
        .flat_map(|value| value.to_le_bytes())
        .collect()
}

fn refusal(pack: &[u8]) -> String {
    let error = verify(&catalog::registry(), pack).unwrap_err();
    assert_eq!(error.code(), Code::CheckFailed, "{error}");
    error.to_string()
}

#[test]
fn each_false_claim_is_named() {
    let settings = "mechanic=jump_speed:add:100\nlevels=2\nactions=4";
    let pack = make(&catalog::registry(), Request::new("puzzle", 1, settings)).unwrap();
    let tiles = |level: Parts<'_>| rows_of(level).replace('\n', "");
    let first = Pack::read(&pack)
        .unwrap()
        .parts()
        .groups("levels")
        .next()
        .unwrap();
    let second = |name, content: Vec<u8>| refusal(&forged(&pack, (1, name), |_| content));

    assert_eq!(
        second(
            "inputs",
            numbers(&[0.0, 0.0, 90_000.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0])
        ),
        "level 2: its inputs do not win"
    );
    assert!(second("metrics", numbers(&[1.0])).contains("`metrics` are not those of its inputs"));
    assert!(second("without", b"UN".to_vec()).contains("its verdict `without`"));
    let far = |pack: Vec<u8>, name| forged(&pack, (1, name), |_| numbers(&[90_000.0]));
    assert!(
        refusal(&["targets", "at_least"].into_iter().fold(pack.clone(), far))
            .contains("misses the target `path_px`")
    );
    assert!(
        second("at_least", numbers(&[0.0, 0.0, 0.0]))
            .contains("not what the pack's settings ask for")
    );
    assert!(second("demands", numbers(&[1.0])).contains("not what the pack's settings ask for"));
    assert!(
        second("mechanic", b"jump_speed:add:900".to_vec())
            .contains("not what the pack's settings ask for")
    );

    // A second exit in the ground beside the start, which the proof never touches.
    let shortcut = forged(&pack, (0, "rows"), |level| {
        let mut tiles = tiles(level).into_bytes();
        let start = tiles.iter().position(|tile| *tile == b'S').unwrap();
        let spoilt = |at: &usize| {
            let mut tiles = tiles.clone();
            tiles[*at] = b'X';
            verify(&catalog::registry(), &forged(&pack, (0, "rows"), |_| tiles))
                .is_err_and(|error| error.message().contains("without the mechanic"))
        };
        let at = [start - 1, start + 1, start + 19, start + 21]
            .into_iter()
            .find(spoilt);
        tiles[at.expect("an exit beside the start makes the mechanic needless")] = b'X';
        tiles
    });
    assert_eq!(
        refusal(&shortcut),
        "level 1: it can be won without the mechanic"
    );

    // The first level over again, with a proof that is sound.
    let copy =
        |pack: Vec<u8>, name| forged(&pack, (1, name), |_| first.get(name).unwrap().data.to_vec());
    assert!(
        refusal(&["rows", "inputs"].into_iter().fold(pack.clone(), copy))
            .contains("too like an earlier level")
    );
}

/// The refusal of a recipe's pack in which the player of the last proof lets go of every button.
fn idle_proof(recipe: &str) -> String {
    let pack = &SAMPLES.iter().find(|it| it.recipe == recipe).unwrap().pack;
    let parts = Pack::read(pack).unwrap().parts().iter();
    let proofs = parts.filter(|part| part.name.rsplit('/').next() == Some("inputs"));
    let proof = proofs.last().unwrap().data;
    let start = proof.as_ptr().addr() - pack.as_ptr().addr();
    // The hold and the toggle are the first two of a row's three numbers.
    let held = (0..proof.len()).filter(|at| at % 24 < 16 && proof[*at] != 0);
    let forged = held.fold(pack.clone(), |pack, at| resealed(&pack, start + at, 0));
    verify(&REGISTRY, &forged).unwrap_err().to_string()
}

#[test]
fn a_mined_mechanic_whose_proof_loses_is_refused() {
    assert!(idle_proof("mine").contains("do not win"));
}

#[test]
fn a_solution_that_loses_is_refused() {
    assert!(idle_proof("solve").contains("do not win"));
}

#[test]
fn a_dream_whose_proof_loses_is_refused() {
    assert!(idle_proof("dream").contains("do not win"));
}
