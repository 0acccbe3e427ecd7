//! `check` and `repair`, against an exact oracle.

use ludogen_core::catalog;
use ludogen_core::ground::{Code, Parts};
use ludogen_core::job::{Pack, Registry, Request};
use ludogen_core::play::Tiles;
use ludogen_tests::levels::{level_part, random_level, rows_of};
use ludogen_tests::native::with_studio_game;
use ludogen_tests::oracle::{Stepped, Truth, findings, spots};
use ludogen_tests::plain::Plain;
use ludogen_tests::promises::assert_kept;
use ludogen_tests::scribbles::hills;
use ludogen_tests::studio::run;

const WALL: &str = "##########\n#........#\n#........#\n#........#\n#....#...#\n#....#...#\n#S...#..X#\n##########\n";
const PIT: &str = "#########\n#.......#\n#.......#\n#S.....X#\n###..####\n###..####\n###..####\n###..####\n#########\n";

fn truth(rows: &str) -> Truth {
    Truth::of(&Plain::new(rows, None), 2_000_000).unwrap()
}

fn parts(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).unwrap().parts()
}

fn pack(registry: &Registry<'_>, recipe: &str, settings: &str, rows: &str) -> Vec<u8> {
    run(registry, (recipe, 0), settings, Some(("rows", rows)))
        .pack
        .unwrap()
}

#[test]
fn scribbles_are_judged_and_mended_as_the_oracle_has_it() {
    let (registry, mut mended) = (catalog::registry(), 0);
    for seed in 1..=12 {
        let rows =
            [random_level(seed, (16, 10)), hills(seed, (24, 14), "")][seed as usize % 2].clone();
        let (found, before) = (
            findings(parts(&pack(&registry, "check", "", &rows))),
            truth(&rows),
        );
        assert_eq!(
            (found.is_won, &found.reach, &found.traps),
            (before.is_won, &before.reach, &before.traps),
            "{rows}"
        );
        let repaired = pack(&registry, "repair", "effort=2000000", &rows);
        let (new, changes) = (
            rows_of(parts(&repaired)),
            spots(parts(&repaired), "changes"),
        );
        assert!(truth(&new).is_sound(), "{new}");
        let pairs = rows.bytes().zip(new.bytes()).filter(|(a, b)| a != b);
        assert_eq!(pairs.clone().count(), changes.len());
        assert!(
            pairs
                .clone()
                .all(|(old, new)| !b"SX".contains(&old) && b".#".contains(&new)),
            "{new}"
        );
        assert_eq!(changes.is_empty(), before.is_sound());
        mended += usize::from(!changes.is_empty());
    }
    assert!(mended >= 6);
}

#[test]
fn a_wall_loses_a_tile_or_gains_a_step_as_the_locks_allow() {
    let registry = catalog::registry();
    let changes = |settings| {
        Vec::from_iter(spots(
            parts(&pack(&registry, "repair", settings, WALL)),
            "changes",
        ))
    };
    assert!(matches!(
        changes("effort=1000000 locked=empty")[..],
        [(5, _)]
    ));
    assert!(
        changes("effort=1000000 locked=solid")
            .iter()
            .all(|(x, _)| *x < 5)
    );
    let fault = |settings| {
        run(&registry, ("repair", 0), settings, Some(("rows", WALL)))
            .pack
            .unwrap_err()
            .code()
    };
    assert_eq!(fault("effort=100000 locked=0,0..9,7"), Code::NothingFound);
    assert_eq!(fault("locked=0,0..10,7"), Code::BadValue);
}

#[test]
fn a_trap_is_cured_with_a_way_out_and_slices_change_nothing() {
    let (registry, given) = (catalog::registry(), level_part("rows", PIT, Tiles::Whole));
    let after = truth(&rows_of(parts(&pack(
        &registry,
        "repair",
        "effort=500000",
        PIT,
    ))));
    assert!(after.is_sound() && after.dooms.is_empty());
    let request = Request::new("repair", 0, "effort=500000").given(Parts::read(&given).unwrap());
    assert_kept(&registry, request, 20_000);
}

#[test]
fn a_studio_level_is_made_to_need_its_key() {
    let rows = "##########\n#S...#...#\n#.K......#\n#....#..X#\n##########\n";
    let registry = with_studio_game("crypt", &[]);
    let repaired = pack(
        &registry,
        "repair",
        "game=studio.crypt requires=key effort=3000000",
        rows,
    );
    let game = registry.library().game("studio.crypt").unwrap();
    let is_won_without_keys = |rows: &str| {
        Truth::of(&Stepped::new(game, &rows.replace('K', ".")), 2_000_000)
            .unwrap()
            .is_won
    };
    assert!(is_won_without_keys(rows) && !is_won_without_keys(&rows_of(parts(&repaired))));
}
