//! A proof is the shortest win, and looks like a person's.

use ludogen_core::catalog;
use ludogen_tests::levels::{inputs_of, rows_of};
use ludogen_tests::plain::{Input, Mechanic, Plain};
use ludogen_tests::studio::run;

use super::{level, puzzle, results};

/// How often inputs jump, and land at the same height with nothing in the way of a walk.
fn flat_hops(rows: &str, mechanic: Option<Mechanic>, inputs: &[Input]) -> usize {
    let (states, _) = Plain::new(rows, mechanic).replay(inputs);
    let grounded = states
        .iter()
        .enumerate()
        .filter(|(_, state)| state.on_floor);
    let grounded: Vec<_> = grounded.collect();
    let tile =
        |column: i32, row: i32| rows.lines().nth(row as usize).unwrap().as_bytes()[column as usize];
    let is_flat_hop = |pair: &&[(usize, &ludogen_tests::plain::State)]| {
        let [(left, from), (landed, to)] = [pair[0], pair[1]];
        let (row, columns) = (
            from.y / 288,
            from.x.min(to.x) / 288..=(from.x.max(to.x) + 215) / 288,
        );
        let is_floor = |column| b".S".contains(&tile(column, row)) && tile(column, row + 1) == b'#';
        let is_untoggled = states[left..=landed]
            .iter()
            .all(|it| it.switched == from.switched);
        landed > left + 1 && from.y == to.y && is_untoggled && columns.into_iter().all(is_floor)
    };
    grounded.windows(2).filter(is_flat_hop).count()
}

#[test]
fn a_finer_search_seldom_finds_fewer_actions_and_the_proof_does_not_hop() {
    let mechanics = [
        None,
        Some(Mechanic::HighJump),
        Some(Mechanic::Invert),
        Some(Mechanic::Bounce),
    ];
    let mut shortened = Vec::new();
    for (seed, mechanic) in (0..24).zip(mechanics.into_iter().cycle()) {
        let settings = format!("mechanic={}", mechanic.map_or("none", Mechanic::text));
        let pack = puzzle(seed, &settings, None);
        let (rows, inputs) = (rows_of(level(&pack)), inputs_of(level(&pack)));
        let fewest = Plain::new(&rows, mechanic).fewest_actions(6, Some(0));
        if fewest.is_some_and(|actions| (actions as usize) < inputs.len()) {
            assert!(mechanic == Some(Mechanic::Bounce), "seed {seed}\n{rows}");
            shortened.push(seed);
        }
        // With the bounce on, a hop is how height is gained.
        if mechanic != Some(Mechanic::Bounce) {
            assert_eq!(
                flat_hops(&rows, mechanic, &inputs),
                0,
                "seed {seed}\n{rows}{inputs:?}"
            );
        }
    }
    assert!(shortened.len() <= 1, "seeds {shortened:?}");
}

#[test]
fn solve_walks_where_holding_jump_would_be_an_action_fewer() {
    let rows = "########################\n#......................#\n#......................#\n#.....................X#\n#S..................####\n########################\n";
    let hops = |settings| {
        let pack = run(
            &catalog::registry(),
            ("solve", 0),
            settings,
            Some(("rows", rows)),
        )
        .pack
        .unwrap();
        let table = results(&pack)
            .get("without/inputs")
            .unwrap()
            .rows()
            .map(Vec::from_iter);
        let inputs: Vec<Input> = table
            .map(|row| (row[0] as u16, false, row[2] as u32))
            .collect();
        assert!(Plain::new(rows, None).replay(&inputs).1);
        flat_hops(rows, None, &inputs)
    };
    assert!(hops("solver_revision=1") > 0);
    assert_eq!(hops(""), 0);
}
