//! The tuned platformer and solver, held against the plain ones.

mod shortcuts;
mod waiting;

use ludogen_core::catalog;
use ludogen_core::games::Platformer;
use ludogen_core::ground::{Parts, Stream};
use ludogen_core::job::{Pack, Player, Request};
use ludogen_core::play::{Game, Query, Status, Tiles, Verdict};
use ludogen_tests::jobs::{make, parts};
use ludogen_tests::levels::{Solver, level_part, random_level};
use ludogen_tests::plain::{JUMP, Mechanic, Plain, Step};
use ludogen_tests::promises::assert_kept;

const MECHANICS: [Mechanic; 5] = [
    Mechanic::Invert,
    Mechanic::HighJump,
    Mechanic::Bounce,
    Mechanic::Sprint,
    Mechanic::Teleport,
];

/// A cliff that is too high to jump, and too thick to teleport through.
const CLIFF: &str = "\
################
#..............#
#............X.#
#.......########
#.......########
#.......########
#.......########
#.......########
#.S.....########
################
";

fn with_player<T>(rows: &str, mechanic: &str, play: impl FnOnce(&mut Player<'_>) -> T) -> T {
    let stage = parts(|out| {
        out.extend("", Parts::read(&level_part("rows", rows, Tiles::Whole))?)?;
        out.text("game", "platformer")?;
        out.text("mechanic", mechanic)
    });
    let (stage, registry) = (stage.unwrap(), catalog::registry());
    let stage = Parts::read(&stage).unwrap();
    let mut block = vec![0; Player::bytes_needed(registry.library(), stage).unwrap() / 8];
    play(&mut Player::new(registry.library(), stage, &mut block).unwrap())
}

/// The texts of the `solve` recipe's result, as `name=text`.
fn solve(rows: &str, settings: &str) -> Vec<String> {
    let given = level_part("rows", rows, Tiles::Whole);
    let request = Request::new("solve", 0, settings).given(Parts::read(&given).unwrap());
    let pack = make(&catalog::registry(), request).unwrap();
    let parts = Pack::read(&pack).unwrap().parts().iter();
    parts
        .filter_map(|part| Some(format!("{}={}", part.name, part.text()?)))
        .collect()
}

#[test]
fn the_sweep_reaches_what_the_exact_search_does() {
    let (mut solver, mut unsolvable) = (Solver::default(), 0);
    for seed in 0..400 {
        let bordered = random_level(seed, (8 + seed as i32 % 17, 6 + seed as i32 % 11));
        // Every other level has no top or left border.
        let rows = bordered.lines().skip(seed as usize % 2);
        let level: String = rows
            .map(|row| row[seed as usize % 2..].to_owned() + "\n")
            .collect();
        let exact = solver.search(&level, "", Query::exact(200_000), u64::MAX);
        let swept = solver.search(&level, "", Query::reach(200_000), 1 + seed * seed);
        assert_eq!((swept.verdict, swept.states), (exact.verdict, 0), "{level}");
        if exact.verdict == Verdict::Unsolvable {
            assert_eq!(swept.reached, exact.reached, "{level}");
            unsolvable += 1;
        }
    }
    assert!((100..350).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn random_play_goes_the_same_way_frame_by_frame() {
    let mut frames = 0;
    for seed in 0..1500 {
        let mechanic = MECHANICS[seed as usize % MECHANICS.len()];
        // With its border opened, a level also tries the edge of the map.
        let rows = random_level(seed, (14, 11));
        let rows = if seed % 2 == 0 {
            rows
        } else {
            rows.replace("#\n#", ".\n.")
        };
        let (plain, mut random) = (
            Plain::new(&rows, Some(mechanic)),
            Stream::new(seed).random(),
        );
        with_player(&rows, mechanic.text(), |player| {
            let (mut state, mut hold) = (plain.start(), 0);
            for _ in 0..300 {
                hold = if random.percent(15) {
                    random.below(8) as u16
                } else {
                    hold
                };
                let toggle = random.percent(6);
                match (plain.step(state, hold, toggle), player.step(hold, toggle)) {
                    (Step::Playing(next), Status::Playing) => state = next,
                    (Step::Won(_), Status::Won) | (Step::Lost, Status::Lost) => break,
                    ends => panic!("seed {seed}: {ends:?}"),
                }
                assert_eq!(
                    (player.body().x, player.body().y),
                    (state.x, state.y),
                    "seed {seed}"
                );
                frames += 1;
            }
        });
    }
    assert!(frames > 100_000, "only {frames} frames were compared");
}

#[test]
fn the_exact_search_agrees_in_verdict_and_in_the_states_that_it_counts() {
    let (mut solver, mut unsolvable) = (Solver::default(), 0);
    for seed in 0..160 {
        let (size, mechanic) = match seed % 4 {
            0 => ((8, 7), Some(MECHANICS[seed as usize / 4 % MECHANICS.len()])),
            _ => ((20, 15), None),
        };
        let rows = random_level(seed, size);
        let plain = Plain::new(&rows, mechanic);
        let found = solver.search(
            &rows,
            mechanic.map_or("", Mechanic::text),
            Query::exact(2_000_000),
            1 + seed * 50,
        );
        match plain.exhaust(0) {
            Some(states) => {
                assert_eq!(
                    (found.verdict, found.states as usize),
                    (Verdict::Unsolvable, states),
                    "seed {seed}"
                );
                unsolvable += 1;
            }
            None => assert!(plain.replay(&found.proofs[0]).1, "seed {seed}"),
        }
    }
    assert!(
        (40..120).contains(&unsolvable),
        "{unsolvable} of 160 were unsolvable"
    );
}

#[test]
fn coarse_proofs_win_are_playable_and_are_nearly_always_as_short_as_can_be() {
    let (mut solver, mut solvable, mut as_short) = (Solver::default(), 0, 0);
    for seed in 0..150 {
        let (rows, mechanic) = (
            random_level(seed, (12, 9)),
            MECHANICS[seed as usize % MECHANICS.len()],
        );
        let plain = Plain::new(&rows, Some(mechanic));
        let fewest = solver.search(&rows, mechanic.text(), Query::fewest(200_000, 6), u64::MAX);
        let any = solver.search(
            &rows,
            mechanic.text(),
            Query::best_first(200_000, 6),
            u64::MAX,
        );
        for proof in fewest.proofs.iter().chain(&any.proofs) {
            assert!(plain.replay(proof).1, "seed {seed}");
            assert!(
                proof.iter().rev().skip(1).all(|input| input.2 % 6 == 0),
                "seed {seed}"
            );
        }
        let actions = fewest.proofs.first().map(|proof| proof.len() as u32);
        match plain.fewest_actions(6, None) {
            Some(least) => {
                assert!(
                    actions.is_none_or(|actions| actions >= least),
                    "seed {seed}"
                );
                solvable += 1;
                as_short += u32::from(actions == Some(least) && any.verdict == Verdict::Solvable);
            }
            None => assert_eq!(
                [fewest.verdict, any.verdict],
                [Verdict::NotFound; 2],
                "seed {seed}"
            ),
        }
    }
    assert!(
        solvable > 60 && as_short * 100 >= solvable * 95,
        "{as_short} of {solvable}"
    );
}

#[test]
fn the_solver_finds_the_teleport_wall_climb() {
    let mut solver = Solver::default();
    assert_eq!(
        solver
            .search(CLIFF, "", Query::exact(100_000), u64::MAX)
            .verdict,
        Verdict::Unsolvable
    );
    let found = solver.search(CLIFF, "x:add:70", Query::fewest(100_000, 6), u64::MAX);
    let plain = Plain::new(CLIFF, Some(Mechanic::Teleport));
    let (states, won) = plain.replay(&found.proofs[0]);
    let heights = || {
        states
            .iter()
            .filter(|state| plain.is_in_wall(**state))
            .map(|state| state.y / 288)
    };
    assert!(won);
    assert!(
        heights().max().unwrap() - heights().min().unwrap() >= 3,
        "it climbs inside the wall"
    );
}

#[test]
fn the_field_wall_grip_switches_the_climb_off() {
    let field = |name| {
        Platformer
            .info()
            .fields
            .iter()
            .find(|field| field.name == name)
            .unwrap()
    };
    let given = level_part("rows", CLIFF, Tiles::Whole);
    let mut level = vec![0; Platformer.level_words(16, 10)];
    Platformer
        .load(&Parts::read(&given).unwrap().into(), &mut level)
        .unwrap();
    let rise = |grip: f64| {
        let mut state = vec![0; Platformer.info().state_words];
        Platformer.start(&level, &mut state);
        assert!(
            field("x").set(&mut state, 10.0 * 288.0) && field("wall_grip").set(&mut state, grip)
        );
        for _ in 0..12 {
            Platformer.step(&level, &mut state, JUMP);
        }
        8 * 288 - Platformer.body(&level, &state).y
    };
    assert!(rise(1.0) > 4 * 288);
    assert!(rise(0.0) <= 0);
}

#[test]
fn no_value_of_any_field_panics_or_hangs() {
    let (registry, mut solver, mut searched) = (catalog::registry(), Solver::default(), 0);
    for field in Platformer.info().fields {
        for modifier in registry.library().modifiers {
            for operand in [
                "", ":0", ":-1", ":0.001", ":1", ":53", ":-327", ":3400", ":54000", ":-1e6", ":1e8",
            ] {
                let mechanic = format!("{}:{}{operand}", field.name, modifier.info().about.id);
                if registry
                    .library()
                    .mechanic(&mechanic, Platformer.info())
                    .is_ok()
                {
                    let found =
                        solver.search(CLIFF, &mechanic, Query::best_first(300, 3), u64::MAX);
                    assert!(found.states > 0);
                    searched += 1;
                }
            }
        }
    }
    assert!(searched > 700, "only {searched} mechanics were tried");
}

#[test]
fn each_of_the_four_verdicts_is_given_for_its_own_reason() {
    assert_eq!(
        solve(CLIFF, "mechanic=gravity_y:negate"),
        ["without/verdict=unsolvable", "with/verdict=solvable"]
    );
    assert_eq!(
        solve(CLIFF, "mechanic=score:add:1")[1],
        "with/verdict=unsolvable"
    );
    assert_eq!(solve(CLIFF, "max_states=64")[0], "without/verdict=unknown");
    // It can be won, but not by someone who holds every input for four seconds.
    let alcove = "^^^^^^^^^\n.........\n.........\n.........\n..^^^^.X.\n..######.\n..######.\n..######.\nS.######.";
    let hurried = solve(alcove, "mechanic=gravity_y:negate\nreaction_frames=120");
    assert_eq!(hurried[1], "with/verdict=not_found");
    assert!(hurried[2].contains("quicker"));
}

#[test]
fn the_largest_level_is_solved() {
    let floor = format!("S{}X\n", ".".repeat(398));
    let rows = format!("{}\n", ".".repeat(400)).repeat(399) + &floor;
    assert_eq!(solve(&rows, ""), ["without/verdict=solvable"]);
}

#[test]
fn solving_keeps_the_promises() {
    let given = level_part("rows", CLIFF, Tiles::Whole);
    let request = Request::new("solve", 0, "mechanic=elasticity:add:1.2\nmax_states=50000");
    assert_kept(
        &catalog::registry(),
        request.given(Parts::read(&given).unwrap()),
        1000,
    );
}
