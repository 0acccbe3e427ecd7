//! The platformer's shortcuts for the solver change nothing that it finds.

use ludogen_core::catalog;
use ludogen_core::games::Platformer;
use ludogen_core::ground::{Design, Parts, Result, Stream};
use ludogen_core::play::{
    Body, Buttons, Game, GameInfo, Held, Method, Query, Scene, Status, Tiles, Verdict, Watcher,
};
use ludogen_tests::levels::{Solver, level_part, random_level};

/// The platformer, with each leg of a wave played by itself.
struct OneByOne;

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $kind:ty),*) -> $result:ty;)*) => {$(
        fn $name(&self, $($argument: $kind),*) -> $result {
            Platformer.$name($($argument),*)
        }
    )*};
}

impl Game for OneByOne {
    forward! {
        fn info() -> &GameInfo;
        fn level_words(width: usize, height: usize) -> usize;
        fn load(design: &Design<'_>, level: &mut [u64]) -> Result<()>;
        fn start(level: &[u64], state: &mut [u64]) -> ();
        fn step(level: &[u64], state: &mut [u64], buttons: Buttons) -> Status;
        fn body(level: &[u64], state: &[u64]) -> Body;
        fn is_legal(level: &[u64], state: &[u64]) -> bool;
        fn pack(state: &[u64], key: &mut [u64]) -> ();
        fn unpack(key: &[u64], state: &mut [u64]) -> ();
        fn coarse_key(state: &[u64], grain: u32) -> u64;
        fn hopeful_holds(level: &[u64], state: &[u64]) -> u32;
        fn scene(level: &[u64], state: &[u64], scene: &mut dyn Scene) -> ();
        fn hold(level: &[u64], state: &mut [u64], buttons: Buttons, frames: u32, watcher: &mut impl Watcher) -> Held;
    }
}

/// Every other level is open at the sides, so that the edge of the map is met.
fn level(seed: u64, size: (i32, i32)) -> String {
    let rows = random_level(seed, size);
    match seed % 2 {
        0 => rows,
        _ => rows.replace("#\n#", ".\n."),
    }
}

#[test]
fn lanes_find_exactly_what_single_legs_do_under_every_field() {
    let (mut together, mut apart) = (Solver::default(), Solver::default());
    apart.game = &OneByOne;
    let (registry, mut seed, mut solvable) = (catalog::registry(), 0, 0);
    for field in Platformer.info().fields {
        let (low, high) = field.range;
        let values = [
            low,
            low + field.step,
            (low + high) / 2.0,
            high,
            -high,
            3.0 * high,
            9.0 * high,
        ];
        let changes = values
            .iter()
            .flat_map(|value| [format!("assign:{value}"), format!("add:{value}")]);
        for change in changes.chain(["flip".into(), "negate".into()]) {
            let mechanic = format!("{}:{change}", field.name);
            if registry
                .library()
                .mechanic(&mechanic, Platformer.info())
                .is_err()
            {
                continue;
            }
            for method in [Method::Fewest, Method::Survey] {
                seed += 1;
                let size = if seed % 23 == 0 { (100, 8) } else { (14, 12) };
                let rows = level(seed / 2 + seed % 3, size);
                let query = Query {
                    method,
                    grain: 1 + seed as u32 % 3,
                    ..Query::fewest(2500, 2 + seed as u32 % 7)
                };
                let found = together.search(&rows, &mechanic, query, 1 + 40 * seed);
                let expected = apart.search(&rows, &mechanic, query, u64::MAX);
                assert_eq!(found, expected, "{mechanic} on\n{rows}");
                solvable += u64::from(found.verdict == Verdict::Solvable);
            }
        }
    }
    assert!(seed > 500 && solvable > seed / 4, "{solvable} of {seed}");
}

#[test]
fn a_hold_that_is_called_hopeless_never_wins_and_an_ignored_setting_makes_no_difference() {
    struct Unwatched;
    impl Watcher for Unwatched {
        fn frame(&mut self, _: u32, _: ludogen_core::play::Span) {}
    }
    let (info, mut hopeless, mut wins, mut ignored) = (Platformer.info(), 0, 0, 0);
    for seed in 0..400 {
        let (rows, mut random) = (level(seed, (9, 7)), Stream::new(seed).random());
        let given = level_part("rows", &rows, Tiles::Whole);
        let mut level = vec![0; Platformer.level_words(9, 7)];
        let design = Parts::read(&given).unwrap().into();
        Platformer.load(&design, &mut level).unwrap();
        let mut state = vec![0; info.state_words];
        Platformer.start(&level, &mut state);
        let field = &info.fields[seed as usize % info.fields.len()];
        let value = (field.range.0 + random.unit() * field.range.1).round();
        field.set(
            &mut state,
            field.stored(if seed % 5 == 0 { -value } else { value }),
        );

        for _ in 0..20 {
            if Platformer.step(&level, &mut state, random.below(8) as u16) != Status::Playing {
                break;
            }
            let hopeful = Platformer.hopeful_holds(&level, &state);
            for (index, hold) in info.holds.iter().enumerate() {
                let won =
                    Platformer.advance(&level, &mut state.clone(), *hold, 90).0 == Status::Won;
                assert!(!won || hopeful >> index & 1 == 1, "seed {seed}");
                (wins, hopeless) = (wins + u32::from(won), hopeless + (!hopeful >> index & 1));

                let (mut played, mut changed) = (state.clone(), state.clone());
                let held = Platformer.hold(&level, &mut played, *hold, 6, &mut Unwatched);
                let idle = (0..)
                    .zip(info.fields)
                    .filter(|(bit, _)| held.ignored >> bit & 1 == 1);
                idle.clone()
                    .for_each(|(_, field)| assert!(field.set(&mut changed, 77.0)));
                Platformer.advance(&level, &mut changed, *hold, 6);
                idle.clone()
                    .for_each(|(_, field)| assert!(field.set(&mut played, 77.0)));
                assert_eq!(played, changed, "seed {seed}");
                ignored += idle.count();
            }
        }
    }
    assert!(
        hopeless > 5000 && wins > 500 && ignored > 5000,
        "{hopeless} {wins} {ignored}"
    );
}
