//! Running a job on this machine: its memory, its threads, and Ctrl-C.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use ludogen_core::evolve::Workers;
use ludogen_core::ground;
use ludogen_core::job::{Job, Order, Registry};
use rayon::prelude::*;

use crate::failure::{Failure, Result};
use crate::progress::Meter;

/// Long enough that workers seldom wait for each other; short enough for the bar and Ctrl-C.
const SLICE: Duration = Duration::from_millis(60);
/// The budgets that a slice may have, in units of work.
const BUDGETS: (u64, u64) = (1 << 14, 1 << 28);

/// When Ctrl-C or SIGTERM first came.
static INTERRUPTED: OnceLock<Instant> = OnceLock::new();

/// From now on Ctrl-C or SIGTERM stops a job at the end of its slice. A later one ends the process.
pub(crate) fn catch_interrupts() -> Result<()> {
    let handler = || {
        // Wrappers such as `timeout` deliver one signal twice, which must not cost the checkpoint.
        if INTERRUPTED.get_or_init(Instant::now).elapsed() > Duration::from_secs(1) {
            std::process::exit(130);
        }
    };
    // `ctrlc` can catch SIGTERM only together with SIGHUP, which would undo `nohup`.
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGTERM};
        let signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]);
        let mut signals = signals.map_err(Failure::refused)?;
        let listen = move || signals.forever().for_each(|_| handler());
        let listener = std::thread::Builder::new().spawn(listen);
        listener.map(drop).map_err(Failure::refused)
    }
    #[cfg(not(unix))]
    ctrlc::set_handler(handler).map_err(Failure::refused)
}

pub(crate) fn is_interrupted() -> bool {
    INTERRUPTED.get().is_some()
}

/// Makes the calling thread one of so many workers, or of one for each core.
pub(crate) fn start_workers(threads: Option<usize>) -> Result<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = threads.unwrap_or(cores.min(Job::MAX_SLOTS));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.use_current_thread().build_global().map_err(|error| {
        Failure::refused(format_args!(
            "cannot start {threads} threads ({error}); use fewer --threads"
        ))
    })
}

struct Pool;

impl Workers for Pool {
    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..count).into_par_iter().with_max_len(1).for_each(task);
    }
}

/// Zeroed memory, of which the system supplies only the pages that get used.
pub(crate) fn block(bytes: usize) -> Result<Box<[u64]>> {
    bytemuck::try_zeroed_slice_box(bytes.div_ceil(8)).map_err(|()| {
        Failure::refused(format_args!(
            "the job needs {} MiB of memory, which this machine will not give; use fewer \
             --threads or smaller parameters",
            bytes.div_ceil(1 << 20)
        ))
    })
}

/// An order that the core has accepted, and the means to carry it out.
pub(crate) struct JobRunner<'a> {
    registry: &'a Registry<'a>,
    order: Order<'a>,
    threads: usize,
    block: Box<[u64]>,
}

impl<'a> JobRunner<'a> {
    pub fn new(registry: &'a Registry<'a>, order: Order<'a>) -> Result<Self> {
        let threads = rayon::current_num_threads();
        Ok(Self {
            registry,
            order,
            threads,
            block: block(Job::bytes_needed(registry, &order, threads)?)?,
        })
    }

    /// Gives the job as it stopped, and whether it finished: if not, Ctrl-C stopped it.
    pub fn run(&mut self) -> Result<(Job<'_>, ground::Result<bool>)> {
        let mut job = Job::new(self.registry, &self.order, self.threads, &mut self.block)?;
        let workers = (self.threads > 1).then_some(&Pool as &dyn Workers);
        let mut meter = Meter::new();
        let mut budget = BUDGETS.0;
        loop {
            let began = Instant::now();
            let ending = job.step(budget, workers);
            if ending != Ok(false) || is_interrupted() {
                return Ok((job, ending));
            }
            let change = SLICE.div_duration_f64(began.elapsed()).min(2.0);
            budget = ((budget as f64 * change) as u64).clamp(BUDGETS.0, BUDGETS.1);
            meter.show(job.progress());
        }
    }
}

/// The bytes that `write` writes, once it has been asked how many.
pub(crate) fn written(write: impl Fn(&mut [u8]) -> ground::Result<usize>) -> Result<Vec<u8>> {
    let mut bytes = vec![0; write(&mut [])?];
    write(&mut bytes)?;
    Ok(bytes)
}

/// The pack of a job that is run to its end.
pub(crate) fn pack(registry: &Registry<'_>, order: Order<'_>) -> Result<Vec<u8>> {
    let mut runner = JobRunner::new(registry, order)?;
    let (job, ending) = runner.run()?;
    ending?;
    written(|out| job.write_pack(out))
}
