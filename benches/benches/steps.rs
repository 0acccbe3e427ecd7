//! How long a step takes, with a budget that is sized for 1 ms.
//!
//! Making the job counts as a step, and so does everything up to the certified result. Each job is
//! run twice. Its steps do the same work both times, so the quicker of the two leaves out most of
//! what other programs cost it.

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::ground::Parts;
use ludogen_core::job::{Job, Order, Registry, Request};
use ludogen_core::play::{Tiles, read_level};
use ludogen_tests::recordings::{COURSE, Recording};
use ludogen_tests::{jobs, native, scribbles};

/// A section's name, its recipe and its settings.
#[rustfmt::skip]
const CASES: &[(&str, &str, &str)] = &[
    ("puzzle", "puzzle", "levels=3\nworlds=1"),
    ("small", "puzzle", "preset=small"),
    ("dungeon", "example.dungeon", ""),
    ("own-game", "puzzle", "game=example.dasher\nrequires=dash\nlevels=2"),
    ("metroidvania", "metroidvania", ""),
    ("tiny", "tiny", "game=example.dasher\nrequires=dash"),
    ("world", "world", "rooms=6"),
    ("gallery", "gallery", "mechanic=gravity_y:negate\nlevels=12"),
    ("arcade", "arcade", ""),
    ("maze", "maze", ""),
    ("lander", "lander", "preset=small"),
    ("solve", "solve", "game=studio.summit"),
    ("check", "check", "game=studio.summit"),
    ("repair", "repair", "game=studio.summit"),
    ("fit", "fit", ""),
];

/// Seeds are added until there are this many steps, so that several lie past the 99.9th percentile.
const STEPS: usize = 4000;

struct Step {
    ms: f64,
    phase: &'static str,
}

/// What a recipe works on: a scribbled Summit room for each seed, or a minute of play.
fn given(registry: &Registry<'_>, recipe: &str, seed: u64) -> Vec<u8> {
    let parts = match recipe {
        "solve" | "check" | "repair" => {
            let summit = registry.library().game("studio.summit");
            let (info, rows) = (
                summit.expect("it is loaded").info(),
                scribbles::hills(seed, (40, 23), "B=E"),
            );
            jobs::parts(|out| read_level(&rows, info, Tiles::Whole, "rows", out))
        }
        "fit" => Recording::of_play("run.speed=9 jump.height=4", COURSE, 60.0, [0.0; 2])
            .given("", COURSE),
        _ => Ok(Vec::new()),
    };
    parts.expect("it is valid")
}

/// Runs a job, and gives its steps and its work. One that finds nothing still counts.
fn run(
    registry: &Registry<'_>,
    (recipe, seed, settings): (&str, u64, &str),
    budget: u64,
) -> (Vec<Step>, u64) {
    let given = given(registry, recipe, seed);
    let given = Parts::read(&given).expect("they were just written");
    let order = Order::Make(Request::new(recipe, seed, settings).given(given));
    let mut block = jobs::block(registry, &order, 1).expect("the request is valid");
    // A game's memory is resident already, so page faults are not Ludogen's time.
    block.fill(u64::MAX);
    let (job, seconds) = timed(|| Job::new(registry, &order, 1, &mut block));
    let mut job = job.expect("the block is large enough");
    let step = |seconds, phase| Step {
        ms: seconds * 1e3,
        phase,
    };
    let mut steps = vec![step(seconds, "creation")];
    loop {
        let phase = job.progress().phase;
        let (finished, seconds) = timed(|| job.step(budget, None));
        steps.push(step(seconds, phase));
        if finished != Ok(false) {
            return (steps, job.work());
        }
    }
}

fn print_row(name: &str, steps: &[Step]) {
    let mut times: Vec<_> = steps.iter().map(|step| step.ms).collect();
    print!("  {name:<22}{:>7}", times.len());
    for share in [0.5, 0.9, 0.99, 0.999, 1.0] {
        print!("{:>8.2}", percentile(&mut times, share));
    }
    println!();
}

fn measure(registry: &Registry<'_>, recipe: &str, settings: &str) {
    let request = |seed| (recipe, seed, settings);
    // As a host would size it: from the mean rate of a job with another seed.
    let (trial, work) = run(registry, request(0), 20_000);
    let budget = (work as f64 / trial.iter().map(|step| step.ms).sum::<f64>()) as u64;

    let (mut first, mut quicker, mut seeds) = (Vec::new(), Vec::new(), 0);
    while first.len() < STEPS {
        seeds += 1;
        let [once, again] = [(); 2].map(|()| run(registry, request(seeds), budget).0);
        let pairs = once.iter().zip(again);
        quicker.extend(pairs.map(|(once, again)| Step {
            ms: once.ms.min(again.ms),
            ..again
        }));
        first.extend(once);
    }
    let settings = settings.replace('\n', " ");
    println!("{recipe} {settings}: budget {budget}, {seeds} seeds");
    println!("  ms of CPU time          steps     50%     90%     99%   99.9%    most");
    print_row("one run", &first);
    print_row("quicker of two", &quicker);
    quicker.sort_by_key(|step| step.phase);
    for steps in quicker.chunk_by(|a, b| a.phase == b.phase) {
        print_row(&format!("  {}", steps[0].phase), steps);
    }
}

fn main() {
    let [dungeon, dasher] = ["ludogen_dungeon", "ludogen_dasher"].map(native::shared_library);
    let registry = native::with_plugins(&[dungeon, dasher, native::studio_plugin("summit", &[])]);
    for (_, recipe, settings) in CASES.iter().filter(|case| wanted(case.0)) {
        measure(&registry, recipe, settings);
    }
}
