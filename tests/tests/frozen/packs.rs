//! Stored packs verify, and their proofs win.

use std::collections::BTreeSet;

use ludogen_core::ground::{Arena, Budget, Parts};
use ludogen_core::job::{Pack, Player, Registry, stages};
use ludogen_core::play::{Inputs, Status};
use ludogen_tests::jobs::verify;

use crate::{RECIPES, registry_for, stored};

fn replay(registry: &Registry<'_>, stage: Parts<'_>) -> Status {
    let mut block = vec![0; Player::bytes_needed(registry.library(), stage).unwrap() / 8];
    let mut player = Player::new(registry.library(), stage, &mut block).unwrap();
    let mut words = vec![0; 4097];
    let mut inputs = Inputs::layout(&mut Arena::new(&mut words), 4096);
    inputs
        .read(&stage.get("inputs").unwrap(), player.game())
        .unwrap();
    let proof = inputs.get().iter().copied();
    let ending = player.drive(|runner| runner.play(proof, &mut Budget::unlimited(), |_, _| {}));
    ending.status
}

#[test]
fn every_stored_pack_verifies_and_its_proofs_win() {
    let packs = [
        stored("", "ludo", 8),
        stored("packs", "ludo", 24),
        stored("checkpoints", "ludo", 15),
    ];
    let mut proved = BTreeSet::new();
    for (path, bytes) in packs.iter().flatten() {
        let pack = Pack::read(bytes).unwrap();
        let registry = registry_for(&pack);
        assert_eq!(verify(&registry, bytes), Ok(()), "{path:?}");
        // The published methods prove nothing.
        if !pack.settings().contains("preset=paper") {
            for stage in stages(pack.parts()) {
                assert_eq!(replay(&registry, stage), Status::Won, "{path:?}");
                proved.insert(pack.recipe());
            }
        }
    }
    // These two make no level of their own.
    for recipe in RECIPES.iter().filter(|it| !["mine", "solve"].contains(it)) {
        assert!(proved.contains(recipe), "no proof of `{recipe}` was played");
    }
}
