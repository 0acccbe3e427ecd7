//! Timing for the benchmarks.

use cpu_time::ThreadTime;
use ludogen_core::job::Registry;
use ludogen_tests::studio::{Done, run};

/// Runs `work`, and gives its result with the seconds of this thread's CPU time that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ThreadTime::now();
    let result = work();
    (result, start.elapsed().as_secs_f64())
}

/// The value that a `share` of `values` are at or below.
pub fn percentile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    let rank = (share * values.len() as f64).ceil() as usize;
    values[rank.clamp(1, values.len()) - 1]
}

/// Whether the command line names this section of a benchmark, or names none.
pub fn wanted(section: &str) -> bool {
    let named: Vec<_> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    named.is_empty() || named.iter().any(|name| name == section)
}

/// Makes a level for each seed, and prints the costs. Gives the packs, the median time and the block.
pub fn sweep(registry: &Registry<'_>, settings: &str, seeds: u64) -> (Vec<Vec<u8>>, f64, f64) {
    let runs = (1..=seeds).map(|seed| timed(|| run(registry, ("puzzle", seed), settings, None)));
    let (runs, mut times): (Vec<Done>, Vec<f64>) = runs.unzip();
    let mut work: Vec<_> = runs.iter().map(|done| done.work as f64 / 1e6).collect();
    let [median, slow] = [0.5, 0.95].map(|share| percentile(&mut times, share));
    let block = runs[0].bytes as f64 / f64::from(1 << 20);
    let packs: Vec<_> = runs.into_iter().filter_map(|done| done.pack.ok()).collect();
    println!(
        "  {settings}\n    {} of {seeds} delivered; median {median:.3} s and {:.1} million steps, 95th percentile {slow:.2} s; {block:.1} MiB",
        packs.len(),
        percentile(&mut work, 0.5),
    );
    (packs, median, block)
}
