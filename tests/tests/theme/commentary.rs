//! The commentary's count of frames, against playing the inputs.

use ludogen_core::ground::{Arena, Budget, Parts};
use ludogen_core::job::{Pack, Player, Registry, Request, stages};
use ludogen_core::play::Inputs;
use ludogen_tests::jobs::{make, parts};

use crate::desk::registry;

/// The frames that the inputs of some results take to end their games.
fn frames_played(registry: &Registry<'_>, results: Parts<'_>) -> u32 {
    let mut frames = 0;
    for stage in stages(results) {
        let mut block = vec![0; Player::bytes_needed(registry.library(), stage).unwrap() / 8];
        let mut player = Player::new(registry.library(), stage, &mut block).unwrap();
        let mut room = vec![0; 1 << 14];
        let mut inputs = Inputs::layout(&mut Arena::new(&mut room), 1 << 12);
        let table = stage.get("inputs").unwrap();
        inputs.read(&table, player.game()).unwrap();
        let (inputs, budget) = (inputs.get().iter().copied(), &mut Budget::unlimited());
        player.drive(|runner| runner.play(inputs, budget, |_, _| frames += 1));
    }
    frames
}

#[test]
fn it_counts_only_frames_that_are_played() {
    let registry = registry();
    for recipe in [
        "arcade",
        "dream",
        "lander",
        "maze",
        "metroidvania",
        "puzzle",
    ] {
        let pack = make(&registry, Request::new(recipe, 10, "preset=small")).unwrap();
        let results = Pack::read(&pack).unwrap().parts();
        let said = parts(|out| registry.run_tool("theme.commentary", "", results, out)).unwrap();
        let said = Parts::read(&said).unwrap().text("commentary").unwrap();
        let truth = format!("which last {} frames", frames_played(&registry, results));
        // The lander's inputs go on past the touchdown.
        assert!(
            said.contains(&truth) || (recipe == "lander" && !said.contains("frames")),
            "{said}"
        );
    }
}
