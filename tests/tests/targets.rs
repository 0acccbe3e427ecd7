//! The table of scenarios, on this machine. `tests/targets/run` runs it on the others.

use ludogen_tests::native;

const TABLE: &str = "tests/targets/scenarios.inc";

fn table() -> String {
    std::fs::read_to_string(native::root().join(TABLE)).unwrap()
}

#[test]
fn every_scenario_gives_the_hash_in_the_table() {
    let sources = [
        "-DLUDO_STATIC",
        "-Ihost-example/firmware",
        "tests/targets/runner.c",
        "host-example/firmware/pc.c",
        "host-example/firmware/console.c",
        "plugins/dungeon/dungeon.c",
    ];
    let ran = native::program("scenarios", &sources).output().unwrap();
    let said = String::from_utf8_lossy(&ran.stdout);
    let mut hashes = said
        .lines()
        .filter(|line| line.contains(" (block "))
        .map(|line| &line[..16]);
    let with_its_hash = |line: &str| match line.strip_prefix("{0x") {
        Some(row) => match hashes.next() {
            Some(hash) => format!("{{0x{hash}{}\n", &row[16..]),
            None => panic!("the runner stopped ({}) at {line}\n{said}", ran.status),
        },
        None => format!("{line}\n"),
    };
    let fresh: String = table().lines().map(with_its_hash).collect();
    if std::env::var_os("UPDATE_HASHES").is_some() {
        print!("{said}");
        return std::fs::write(native::root().join(TABLE), fresh).unwrap();
    }
    assert!(
        ran.status.success(),
        "{said}A recipe's output has changed. If that is meant, see the top of {TABLE}"
    );
}

#[test]
fn every_built_in_recipe_has_a_row_with_its_small_preset() {
    let table = table();
    for recipe in ludogen_core::catalog::registry().recipes() {
        let id = format!("\"{}\",", recipe.info().about.id);
        let mut rows = table.lines().filter(|row| row.contains(&id));
        assert!(rows.any(|row| row.contains("preset=small")), "{id}");
    }
}
