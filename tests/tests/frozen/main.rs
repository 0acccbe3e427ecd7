//! What users built and stored with each release still works. See `tests/frozen/README.md`.

mod c_abi;
mod checkpoints;
mod freezing;
mod packs;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use ludogen_core::job::{Pack, Registry};
use ludogen_tests::native::{root, shared_library, with_plugins};

/// What is built in, with the plugins that made a pack. Other plugins would add modifiers to mine.
fn registry_for(pack: &Pack<'_>) -> Registry<'static> {
    let plugin = |id| match id {
        "dream" | "theme.media" => Some("ludogen_theme"),
        "example.dasher" => Some("ludogen_dasher"),
        "example.dungeon" => Some("ludogen_dungeon"),
        "example.pickups" => Some("ludogen_extras"),
        _ => None,
    };
    let plugins = pack.makers().filter_map(|maker| plugin(maker.id));
    // One plugin may have several of the makers.
    let plugins = BTreeSet::from_iter(plugins);
    with_plugins(&Vec::from_iter(plugins.into_iter().map(shared_library)))
}

/// The recipes of release 0.1.
const RECIPES: [&str; 9] = [
    "arcade",
    "dream",
    "example.dungeon",
    "lander",
    "maze",
    "metroidvania",
    "mine",
    "puzzle",
    "solve",
];

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn releases() -> Vec<PathBuf> {
    let mut releases = entries(&root().join("tests/frozen"));
    releases.retain(|path| path.is_dir());
    assert!(releases[0].ends_with("0.1"));
    releases
}

/// The files with this extension in one folder of every release. Release 0.1 has `count`.
fn stored(folder: &str, extension: &str, count: usize) -> Vec<(PathBuf, Vec<u8>)> {
    let of = |release: &PathBuf| {
        let mut paths = entries(&release.join(folder));
        paths.retain(|path| path.extension().is_some_and(|it| it == extension));
        assert!(!paths.is_empty(), "{release:?} has no {extension} files");
        paths
    };
    let paths: Vec<_> = releases().iter().map(of).collect();
    assert_eq!(paths[0].len(), count, "{extension} files in 0.1/{folder}");
    let read = |path: PathBuf| (path.clone(), fs::read(path).unwrap());
    paths.concat().into_iter().map(read).collect()
}
