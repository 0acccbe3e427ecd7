//! Two workers against one, in every recipe at its defaults, by the wall clock. Name recipes to run
//! only those.
//!
//! A shared machine's speed drifts from second to second, so the jobs take turns, a slice each.

use std::sync::Mutex;
use std::time::Instant;

use ludogen_benches::wanted;
use ludogen_core::evolve::Workers;
use ludogen_core::job::{Job, Order, Request};
use ludogen_tests::jobs::block;
use ludogen_tests::samples::{self, REGISTRY};
use rayon::prelude::*;

/// Seeds are added until one worker has taken this long.
const SECONDS: f64 = 15.0;
/// About as long as the command's slices.
const SLICE: u64 = 1 << 23;

fn seconds<T>(total: &mut f64, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed().as_secs_f64();
    result
}

/// The command's thread pool. It counts the seconds by which its tasks outlast its calls.
#[derive(Default)]
struct Pool(Mutex<f64>);

impl Workers for Pool {
    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        let timed = |index| {
            let mut busy = 0.0;
            seconds(&mut busy, || task(index));
            busy
        };
        let (mut call, tasks) = (0.0, (0..count).into_par_iter().with_max_len(1));
        let busy: f64 = seconds(&mut call, || tasks.map(timed).sum());
        *self.0.lock().expect("no task panics") += busy - call;
    }
}

fn measure(recipe: &str) {
    let (mut seeds, [mut one, mut two, mut left, mut right]) = (0, [0.0; 4]);
    let pool = Pool::default();
    let slice = |job: &mut Job<'_>, total: &mut f64| {
        seconds(total, || job.step(SLICE, Some(&pool)) == Ok(false))
    };
    while one < SECONDS {
        let order = Order::Make(Request::new(recipe, seeds, ""));
        let mut blocks = [1, 2, 1, 1].map(|slots| (slots, block(&REGISTRY, &order, slots)));
        let [mut alone, mut shared, mut first, mut second] =
            blocks.each_mut().map(|(slots, block)| {
                let block = block.as_mut().expect("it has a size");
                Job::new(&REGISTRY, &order, *slots, block).expect("it fits")
            });
        let mut goes_on = true;
        while goes_on {
            goes_on = slice(&mut alone, &mut one) | slice(&mut shared, &mut two);
            // The most that this machine gives two threads that never wait for each other.
            rayon::join(
                || slice(&mut first, &mut left),
                || slice(&mut second, &mut right),
            );
        }
        seeds += 1;
    }
    let busy = 1.0 + pool.0.into_inner().expect("no task panics") / two;
    let (times, most) = (one / two, one / left + one / right);
    let [one, two] = [one, two].map(|sum| sum / seeds as f64);
    println!("{recipe:14} {seeds:6} {one:8.3} {two:8.3} {times:7.2} {most:10.2} {busy:14.2}");
}

fn main() {
    println!("recipe          seeds   one, s   two, s   times   two jobs   workers busy");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build();
    let pool = pool.expect("two threads start");
    let needs_input = |recipe: &&str| ["check", "fit", "repair", "solve"].contains(recipe);
    for recipe in samples::recipes().filter(|it| wanted(it) && !needs_input(it)) {
        pool.install(|| measure(recipe));
    }
}
