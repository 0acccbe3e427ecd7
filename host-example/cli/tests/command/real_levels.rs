//! `solve` on levels of *A Puzzling Present*, against verdicts and proofs from another solver.

use std::path::PathBuf;
use std::{env, fs};

use ludogen_core::games::Platformer;
use ludogen_core::play::{Game, Tiles, read_level};
use serde_json::{Map, Value};

use crate::canned;
use crate::desk::Desk;

#[test]
#[ignore = "needs the levels; .ci/checks/real-levels runs it"]
fn every_verdict_agrees_and_every_proof_replays() {
    let dir = PathBuf::from(env::var_os("REAL_LEVELS").expect("REAL_LEVELS names the directory"));
    let expected = fs::read(dir.join("expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_slice(&expected).unwrap();
    assert_eq!(expected.len(), 15);
    let desk = Desk::new();
    let mut replays = 0;
    for (name, theirs) in &expected {
        let level = fs::read_to_string(dir.join(name)).unwrap();
        let mechanic = theirs["mechanic"].as_str().unwrap();
        let ours = desk
            .write(name, &level)
            .json(&format!("solve {name} --mechanic {mechanic}"));
        for (side, proof, mechanic) in [
            ("without", "inputs_without", "none"),
            ("with", "inputs", mechanic),
        ] {
            assert_eq!(ours[side]["verdict"], theirs[side], "{name}, {side}");
            if theirs[side] != "solvable" {
                continue;
            }
            let stage = canned::pack(|out| {
                out.text("game", "platformer")?;
                out.text("mechanic", mechanic)?;
                read_level(&level, Platformer.info(), Tiles::Whole, "rows", out)
            });
            desk.write("stage.ludo", stage);
            for inputs in [&theirs[proof], &ours[side]["inputs"]] {
                desk.write("proof.json", inputs.to_string());
                let ran = desk.run("verify stage.ludo --inputs proof.json");
                assert_eq!(ran.status, Some(0), "{name}, {side}: {inputs}: {}", ran.err);
                replays += 1;
            }
        }
    }
    assert!(replays >= 2 * expected.len(), "{replays}");
    println!(
        "{} verdicts agree, and {replays} proofs replay",
        2 * expected.len()
    );
}
