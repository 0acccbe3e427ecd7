//! The code in the guides is quoted from files that the other tests compile and run.

use std::fs::read_to_string;

use ludogen_tests::native::root;

const SOURCES: [&str; 14] = [
    "ffi/csharp/Samples~/Tilemap/TilemapFiller.cs",
    "host-example/c/described.c",
    "host-example/c/first.c",
    "host-example/c/frame_loop.c",
    "host-example/csharp/First.cs",
    "host-example/csharp/Hills.cs",
    "host-example/csharp/Hopper.cs",
    "host-example/csharp/OwnGame.cs",
    "host-example/c/CMakeLists.txt",
    "plugins/dungeon/dungeon.c",
    "plugins/extras/src/lib.rs",
    "plugins/extras/src/modifiers.rs",
    "tests/c/jobs.c",
    "tests/csharp/DescribedGameTests.cs",
];

fn squeezed(code: &str) -> String {
    code.split_whitespace().collect()
}

#[test]
fn every_block_of_code_is_in_a_compiled_file() {
    let read = |path: &str| read_to_string(root().join(path)).unwrap();
    let compiled = squeezed(&SOURCES.map(read).concat());
    for page in [
        "embedding",
        "game-files",
        "installing",
        "plugins",
        "start-linking",
        "unity",
    ] {
        let guide = read(&format!("docs/{page}.md"));
        let blocks = guide.split("```").skip(1).step_by(2);
        let code = blocks.filter_map(|block| block.split_once('\n'));
        let code: Vec<_> = code
            .filter(|(language, _)| !["sh", "console", "text", "toml"].contains(&language.trim()))
            .collect();
        assert!(!code.is_empty());
        for (_, block) in code {
            assert!(
                compiled.contains(&squeezed(block)),
                "not compiled:\n{block}"
            );
        }
    }
}
