//! Figures for the targets `difficulty` and `moves`. Name sections to run only those: `rising`,
//! `rising_summit`, `measuring` and `sokoban`.

mod players;

use ludogen_benches::{percentile, timed, wanted};
use ludogen_core::catalog;
use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Registry};
use ludogen_tests::levels::{metric, rows_of};
use ludogen_tests::native::with_studio_game;
use ludogen_tests::sokoban::shortest_win;
use ludogen_tests::studio::run;
use players::Player;

fn levels(pack: &[u8]) -> Vec<Parts<'_>> {
    let parts = Pack::read(pack).expect("it reads").parts();
    parts.groups("levels").collect()
}

/// Spearman's correlation of the values with their order. Ties share their ranks.
fn rank_correlation(values: &[f64]) -> f64 {
    let middle = (values.len() - 1) as f64 / 2.0;
    let (mut product, mut places, mut ranks) = (0.0, 0.0, 0.0);
    for (place, value) in values.iter().enumerate() {
        let order = values.iter().map(|other| value.total_cmp(other) as i32);
        let (place, rank) = (place as f64 - middle, f64::from(order.sum::<i32>()) / 2.0);
        product += place * rank;
        (places, ranks) = (places + place * place, ranks + rank * rank);
    }
    product / f64::sqrt(places * ranks).max(1.0)
}

fn rising(registry: &Registry<'_>, settings: &str, seeds: u64) {
    let settings = format!("{settings} levels=10 difficulty=0.05-0.85");
    println!("{settings}: rank correlations with the order of the levels");
    for seed in 1..=seeds {
        let (done, seconds) = timed(|| run(registry, ("puzzle", seed), &settings, None));
        let Ok(pack) = (done.pack).inspect_err(|error| println!("  seed {seed}: {error}")) else {
            continue;
        };
        let by = |measure: &dyn Fn(Parts<'_>) -> f64| {
            rank_correlation(&Vec::from_iter(levels(&pack).into_iter().map(measure)))
        };
        println!(
            "  seed {seed}: `difficulty` {:.2}, the watching player {:.2}, the blind one {:.2}; {seconds:.1} s",
            by(&|level| metric(level, "difficulty")),
            by(&|level| Player::Watching.failures(registry, level)),
            by(&|level| Player::Blind.failures(registry, level)),
        );
    }
}

/// What it costs to have the difficulty reported.
fn measuring() {
    let work = |settings| run(&catalog::registry(), ("puzzle", 1), settings, None).work as f64;
    let ratio = work("difficulty=any") / work("");
    println!("The default job with difficulty=any takes {ratio:.2} times the work");
}

fn sokoban(settings: &str, moves: usize, seeds: u64) {
    let registry = with_studio_game("sokoban", &[]);
    let settings = format!("game=studio.sokoban mechanic=none levels=1 {settings} moves={moves}");
    let runs = (1..=seeds).map(|seed| timed(|| run(&registry, ("puzzle", seed), &settings, None)));
    let (runs, mut times): (Vec<_>, Vec<f64>) = runs.unzip();
    let packs = runs.iter().filter_map(|done| done.pack.as_ref().ok());
    let wins = packs.map(|pack| {
        shortest_win(&rows_of(levels(pack)[0]))
            .expect("it can be won")
            .0
    });
    let wins: Vec<_> = wins.collect();
    let [median, slow] = [0.5, 0.95].map(|share| percentile(&mut times, share));
    println!(
        "{settings}\n  {} of {seeds} delivered; a plain search finds a shorter win in {}; median {median:.2} s, 95th percentile {slow:.2} s",
        wins.len(),
        wins.iter().filter(|win| **win < moves).count(),
    );
}

fn main() {
    if wanted("rising") {
        for mechanic in ["none", "gravity_y:negate"] {
            rising(&catalog::registry(), &format!("mechanic={mechanic}"), 5);
        }
    }
    if wanted("rising_summit") {
        let summit = with_studio_game("summit", &[]);
        rising(&summit, "game=studio.summit requires=dash", 3);
    }
    if wanted("measuring") {
        measuring();
    }
    if wanted("sokoban") {
        sokoban("width=9 height=8", 30, 30);
        sokoban("width=10 height=10 counts=box:4,goal:4", 40, 20);
    }
}
