//! What docs/contributing.md promises of the source: imports that go one way, and one meaning for
//! each type's name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use ludogen_tests::native::root;

/// Each Rust file under a folder, by its path from there, without its unit tests.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() && name != "tests" {
            let inner = sources(&path).into_iter();
            found.extend(inner.map(|(path, text)| (format!("{name}/{path}"), text)));
        } else if let Some(name) = name.strip_suffix(".rs").filter(|name| *name != "tests") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]").next().unwrap();
            found.push((name.to_owned(), code.to_owned()));
        }
    }
    found
}

fn word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_');
    &text[..end.unwrap_or(text.len())]
}

#[test]
fn the_commands_modules_import_one_way() {
    let mut imports = BTreeMap::<String, BTreeSet<String>>::new();
    for (path, code) in sources(&root().join("host-example/cli/src")) {
        let module = word(&path);
        let named = code.split("crate::").skip(1).flat_map(|rest| {
            let list = rest.strip_prefix('{').and_then(|it| it.split_once(';'));
            let items = list.map_or(word(rest), |(list, _)| list).split(',');
            items.map(|item| word(item.trim()).to_owned())
        });
        let others = named.filter(|name| name != module);
        imports.entry(module.into()).or_default().extend(others);
    }
    assert!(imports["commands"].contains("runner"));
    // Take away those that import none that is left. What remains is in a cycle, or above one.
    loop {
        let left = BTreeSet::from_iter(imports.keys().cloned());
        imports.retain(|_, imported| !imported.is_disjoint(&left));
        if imports.len() == left.len() {
            break;
        }
    }
    assert_eq!(imports, BTreeMap::new());
}

/// Names that stand for one thing in each game, recipe, format or crate that has it.
const SHARED: &str = "Audit Brief Check Checked EvaluatedPart Flaw Gauge Gene Genome Ladder \
    LayoutSpecies Level LevelHeader LevelSpecies Result RulesetSpecies SavedState Spot State \
    StoredSpot StyleMemory Mimicry Triangle Unit Unwatched Vector World";

#[test]
fn no_two_types_share_a_name_unless_they_stand_for_the_same_thing() {
    let mut homes = BTreeMap::<String, Vec<String>>::new();
    for folder in ["core", "ffi", "host-example", "plugins"] {
        // The SDK's types mirror the core's, and their names are released.
        let all = sources(&root().join(folder)).into_iter();
        for (path, code) in all.filter(|(path, _)| !path.starts_with("sdk/")) {
            for line in code.lines().filter(|line| !line.starts_with([' ', '/'])) {
                let kinds = ["struct ", "enum ", "trait ", "type "];
                if let Some((_, rest)) = kinds.iter().find_map(|kind| line.split_once(kind)) {
                    let home = format!("{folder}/{path}");
                    homes.entry(word(rest).into()).or_default().push(home);
                }
            }
        }
    }
    assert!(homes["State"].len() > 1);
    homes.retain(|name, homes| homes.len() > 1 && SHARED.split(' ').all(|it| it != name));
    assert_eq!(homes, BTreeMap::new());
}
