//! The C ABI and the C examples, run from C.

use ludogen_core::job::{Pack, Request};
use ludogen_tests::jobs::make;
use ludogen_tests::native::{library, output, program, root, shared_library, with_plugins};

#[test]
fn a_c_host_with_the_plugin_linked_in_gets_the_hash_of_the_loaded_plugin() {
    let sources = [
        "tests/c/jobs.c",
        "-DLUDO_STATIC",
        "plugins/dungeon/dungeon.c",
    ];
    let linked = output(&mut program("jobs", &sources));
    let built_by_cc = library("plain_dungeon", &["plugins/dungeon/dungeon.c"]);
    for path in [shared_library("ludogen_dungeon"), built_by_cc] {
        let pack = make(
            &with_plugins(&[path]),
            Request::new("example.dungeon", 1, ""),
        )
        .unwrap();
        assert_eq!(
            linked,
            format!("{:016x}\n", Pack::read(&pack).unwrap().hash())
        );
    }
}

#[test]
fn each_misuse_gets_its_own_status_and_message() {
    let files = [
        shared_library("ludogen_dungeon"),
        shared_library("ludogen"),
        root().join("Cargo.toml"),
    ];
    output(program("misuse", &["tests/c/misuse.c"]).args(files));
}

#[test]
fn a_level_made_in_a_frame_loop_is_the_one_made_in_a_single_call() {
    let whole = output(&mut program("first", &["host-example/c/first.c"]));
    let sliced = output(&mut program("frame_loop", &["host-example/c/frame_loop.c"]));
    assert!(whole.contains('S') && whole.contains('X'), "{whole}");
    assert!(sliced.starts_with(&whole), "{whole}{sliced}");
}

#[test]
fn a_c_host_describes_its_hero_and_wins_by_stepping_it() {
    let said = output(&mut program("described", &["host-example/c/described.c"]));
    let lines = Vec::from_iter(said.lines());
    assert_eq!(lines[15..], ["won, with a body of 10 x 14"]);
    assert!(lines[..15].iter().all(|row| row.len() == 20) && said.contains('S'));
}
