//! Figures for the solver, mining and puzzle levels. Name sections to run only those:
//! `solver`, `level`, `mining`, `worlds`, `shortest`, and the long one, `targets`.

mod published;

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::catalog;
use ludogen_core::job::{Pack, Request};
use ludogen_core::play::{Query, Verdict};
use ludogen_tests::jobs::make;
use ludogen_tests::levels::{Solver, audit, least_difference, metric, random_level, rows_of};
use ludogen_tests::plain::{Mechanic, Plain};

/// The path, actions and toggles that are asked of each reference mechanic.
const AIMS: [(Mechanic, [f64; 3]); 3] = [
    (Mechanic::Invert, [400.0, 6.0, 3.0]),
    (Mechanic::HighJump, [400.0, 6.0, 1.0]),
    (Mechanic::Bounce, [400.0, 6.0, 2.0]),
];

fn named([path, actions, toggles]: [f64; 3]) -> [(&'static str, f64); 3] {
    [
        ("path_px", path),
        ("actions", actions),
        ("toggles", toggles),
    ]
}

/// Both solvers take turns on each level, so that a busy machine slows them alike.
fn solver() {
    println!("Solver, on 200 random levels of 20 x 15 tiles");
    let levels: Vec<_> = (0..200).map(|seed| random_level(seed, (20, 15))).collect();
    let mut solver = Solver::default();
    let searches = [None].into_iter().chain(Mechanic::REFERENCE.map(Some));
    let (mut all_tuned, mut all_plain) = (0.0, 0.0);
    for mechanic in searches {
        let (mut tuned, mut plain, mut agreed) = (0.0, 0.0, 0);
        for rows in &levels {
            let oracle = Plain::new(rows, mechanic);
            let (query, text) = mechanic.map_or((Query::reach(200_000), ""), |m| {
                (Query::fewest(200_000, 6), m.text())
            });
            let (found, seconds) = timed(|| solver.search(rows, text, query, u64::MAX));
            let (agrees, plain_seconds) = timed(|| match mechanic {
                None => oracle.exhaust(0).is_none() == (found.verdict == Verdict::Solvable),
                Some(_) => {
                    oracle.fewest_actions(6, Some(2))
                        == found.proofs.first().map(|proof| proof.len() as u32)
                }
            });
            (tuned, plain, agreed) = (
                tuned + seconds,
                plain + plain_seconds,
                agreed + u32::from(agrees),
            );
        }
        let name = mechanic.map_or("exact, no mechanic".into(), |m| {
            format!("fewest actions, {}", m.text())
        });
        let [tuned_ms, plain_ms] =
            [tuned, plain].map(|seconds| 1e3 * seconds / levels.len() as f64);
        println!(
            "  {name:36} tuned {tuned_ms:5.2} ms, plain {plain_ms:6.2} ms: {:4.1} times; same answer on {agreed}",
            plain / tuned
        );
        (all_tuned, all_plain) = (all_tuned + tuned, all_plain + plain);
    }
    println!("  all together: {:.1} times", all_plain / all_tuned);
}

/// Makes one level for each seed, has the plain solver audit it, and prints the times. Gives
/// their median.
fn levels(mechanic: Mechanic, targets: &[(&str, f64)], seeds: u64) -> f64 {
    let registry = catalog::registry();
    let asked: String = targets
        .iter()
        .map(|(name, aim)| format!(" {name}={aim}"))
        .collect();
    let settings = format!("levels=1 mechanic={}{asked}", mechanic.text()).replace(' ', "\n");
    let (mut times, mut met, mut shortest) = (Vec::new(), 0, 0);
    for seed in 0..seeds {
        let (pack, seconds) = timed(|| make(&registry, Request::new("puzzle", seed, &settings)));
        times.push(seconds);
        let Ok(pack) = pack.inspect_err(|error| println!("    seed {seed}: {error}")) else {
            continue;
        };
        let level = Pack::read(&pack)
            .expect("it reads")
            .parts()
            .groups("levels")
            .next()
            .expect("it has a level");
        audit(level, Some(mechanic));
        met += u32::from(
            targets
                .iter()
                .all(|(name, aim)| (metric(level, name) - aim).abs() <= 0.2 * aim),
        );
        let fewest = Plain::new(&rows_of(level), Some(mechanic)).fewest_actions(6, Some(0));
        shortest +=
            u32::from(fewest.is_none_or(|actions| f64::from(actions) >= metric(level, "actions")));
    }
    let [median, slow] = [0.5, 0.95].map(|share| percentile(&mut times, share));
    println!(
        "  {:20}{asked:36} {met} of {seeds} delivered and audited, median {median:.2} s, 95th percentile {slow:.2} s; \
         merging within 1 px finds no shorter solution in {shortest}",
        mechanic.text()
    );
    median
}

/// Both methods, to the same targets. A run of the published method that gives up counts for the time that it took, so the ratio is
/// a lower bound.
fn targets() {
    const SEEDS: u64 = 9;
    const GENERATIONS: u32 = 30;
    println!(
        "A level within a fifth of set targets: ours, and up to {GENERATIONS} published generations"
    );
    for (mechanic, aims) in AIMS {
        let ours = levels(mechanic, &named(aims), 100);
        let runs =
            (0..SEEDS).map(|seed| timed(|| published::design(mechanic, aims, seed, GENERATIONS)));
        let (met, mut times): (Vec<bool>, Vec<f64>) = runs.unzip();
        let (met, theirs) = (
            met.iter().filter(|met| **met).count(),
            percentile(&mut times, 0.5),
        );
        println!(
            "    published: {met} of {SEEDS} met them, median {theirs:.1} s: {:.0} times",
            theirs / ours
        );
    }
}

fn mining() {
    let registry = catalog::registry();
    let (mut times, mut kinds, mut complete) = (Vec::new(), Vec::new(), 0);
    for seed in 0..10 {
        let (pack, seconds) =
            timed(|| make(&registry, Request::new("mine", seed, "")).expect("it mines"));
        let entries = Pack::read(&pack)
            .expect("it reads")
            .parts()
            .groups("mechanics");
        let opens = entries.clone().filter_map(|entry| entry.text("opens"));
        let behaviours = opens.collect::<std::collections::HashSet<_>>().len();
        let names: Vec<_> = entries.filter_map(|entry| entry.text("name")).collect();
        let published = ["Gravity inversion", "High jump", "Bounce", "Teleport"];
        complete += u32::from(published.iter().all(|name| names.contains(name)) && behaviours >= 8);
        times.push(seconds);
        kinds.push(behaviours);
    }
    println!(
        "Mining: the four published mechanics and at least eight kinds on {complete} of 10 seeds"
    );
    println!(
        "  kinds {kinds:?}, median {:.2} s",
        percentile(&mut times, 0.5)
    );
}

/// How alike the levels of the default job are.
fn worlds() {
    println!("Three mined worlds of ten levels");
    for seed in 0..3 {
        let pack =
            make(&catalog::registry(), Request::new("puzzle", seed, "")).expect("it succeeds");
        let parts = Pack::read(&pack).expect("it reads").parts();
        let levels: Vec<_> = parts.groups("levels").collect();
        let difference = levels.chunks(10).map(least_difference).fold(1.0, f64::min);
        println!(
            "  seed {seed}: levels of a world differ in at least {:.0}% of tiles",
            100.0 * difference
        );
    }
}

fn main() {
    if wanted("solver") {
        solver();
    }
    if wanted("level") {
        println!("A certified level at the default targets, on one core");
        Mechanic::REFERENCE
            .into_iter()
            .for_each(|mechanic| _ = levels(mechanic, &[], 25));
    }
    if wanted("mining") {
        mining();
    }
    if wanted("shortest") {
        println!("A level within a fifth of set targets");
        for (mechanic, aims) in AIMS {
            levels(mechanic, &named(aims), 100);
        }
    }
    if wanted("targets") {
        targets();
    }
    if wanted("worlds") {
        worlds();
    }
}
