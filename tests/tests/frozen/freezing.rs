//! Writing a new release's headers, packs and checkpoints.

use std::fs;

use ludogen_core::ground::Parts;
use ludogen_core::job::{Job, Order, Request};
use ludogen_tests::jobs::{block, written};
use ludogen_tests::native::{root, shared_library, with_plugins};
use ludogen_tests::samples::{self, SAMPLES};

use crate::c_abi::HEADERS;

/// A name, a recipe, its plugin, its settings, and how many checkpoints to keep.
#[rustfmt::skip]
const RUNS: [(&str, &str, &str, &str, usize); 20] = [
    ("arcade", "arcade", "", "preset=small", 2),
    ("arcade-taste", "arcade", "", "preset=small\ntaste=evolved", 2),
    ("check", "check", "", "preset=small\nmechanic=gravity_y:negate", 1),
    ("gallery", "gallery", "", "preset=small\nmechanic=gravity_y:negate", 2),
    ("repair", "repair", "", "preset=small", 1),
    ("tiny", "tiny", "", "mechanic=jump_speed:add:100", 1),
    ("world", "world", "", "preset=small", 2),
    ("dream", "dream", "theme", "preset=small", 2),
    ("dungeon", "example.dungeon", "dungeon", "preset=small", 2),
    ("lander", "lander", "", "preset=small", 2),
    ("maze", "maze", "", "preset=small", 2),
    ("metroidvania", "metroidvania", "", "preset=small", 2),
    ("mine", "mine", "", "preset=small", 2),
    ("puzzle", "puzzle", "", "preset=small", 3),
    ("puzzle-dasher", "puzzle", "dasher", "game=example.dasher\nrequires=dash\nlevels=2", 2),
    ("puzzle-extras", "puzzle", "extras", "preset=small\nmechanic=gravity_y:negate", 1),
    ("puzzle-plain", "puzzle", "", "mechanic=none\nlevels=3", 2),
    ("puzzle-wide", "puzzle", "", "mechanic=gravity_y:negate\nwidth=60\nlevels=1", 2),
    ("puzzle-worlds", "puzzle", "", "levels=4\nworlds=2", 4),
    ("solve", "solve", "", "preset=small\nmechanic=gravity_y:negate", 1),
];

/// A run's pack, and each different checkpoint on the way to it.
fn run(recipe: &str, plugin: &str, settings: &str) -> (Vec<u8>, Vec<Vec<u8>>) {
    let registry = match plugin {
        "" => with_plugins(&[]),
        _ => with_plugins(&[shared_library(&format!("ludogen_{plugin}"))]),
    };
    let given = samples::small(recipe).1;
    let order = Order::Make(Request::new(recipe, 3, settings).given(Parts::read(&given).unwrap()));
    let mut block = block(&registry, &order, 1).unwrap();
    let mut job = Job::new(&registry, &order, 1, &mut block).unwrap();
    let mut saved = Vec::new();
    while !job.step(job.work() / 500 + 100, None).unwrap() {
        saved.push(written(|out| job.write_checkpoint(out)).unwrap());
        saved.dedup();
    }
    (written(|out| job.write_pack(out)).unwrap(), saved)
}

#[test]
#[ignore = "it writes a new release's files"]
fn freeze() {
    let version = std::env::var("FREEZE").expect("FREEZE names the release");
    let folder = root().join("tests/frozen").join(version);
    fs::create_dir_all(folder.join("checkpoints")).unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.join(name), bytes).unwrap();
    for header in HEADERS {
        write(
            header,
            &fs::read(root().join("include").join(header)).unwrap(),
        );
    }
    for sample in SAMPLES.iter() {
        write(&format!("{}.ludo", sample.recipe), &sample.pack);
    }
    for (name, recipe, plugin, settings, count) in RUNS {
        let (pack, saved) = run(recipe, plugin, settings);
        write(&format!("checkpoints/{name}.ludo"), &pack);
        for number in 1..=count {
            let checkpoint = &saved[saved.len() * number / (count + 1)];
            write(
                &format!("checkpoints/{name}.{number}.checkpoint"),
                checkpoint,
            );
        }
        println!("{name}: {count} of {} checkpoints", saved.len());
    }
}
