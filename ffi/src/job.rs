//! Making, stepping and saving a job.

use core::ffi::{c_char, c_void};

use ludogen_core::abi::raw::{self, Out};
use ludogen_core::abi::{LudoParts, LudoStatus, LudoText};
use ludogen_core::evolve::Workers;
use ludogen_core::ground::Result;
use ludogen_core::job::{Checkpoint, Job, Order, Pack, Request};
use ludogen_core::{fail, table};

use crate::call::{LudoError, call};
use crate::handle::{self, HandleTarget};
use crate::registry::{LudoRegistry, sealed};
use crate::workers::LudoWorkers;

/// An action: run a recipe. Solving a level and mining mechanics are the recipes `solve` and `mine`.
pub const LUDO_MAKE: u32 = 0;
/// An action: go on from the checkpoint in `stored`.
pub const LUDO_RESUME: u32 = 1;
/// An action: check every claim of the pack in `stored`. A false one ends the job with an error.
/// Otherwise its results end with the texts `verified/N/claim`, `about`, `says` and `strength`,
/// which is `proved`, `searched` or `unproved`.
pub const LUDO_VERIFY: u32 = 2;

/// What a job is to do. The job copies what it needs of it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoRequest {
    /// `sizeof(LudoRequest)`.
    pub size: u32,
    /// `LUDO_MAKE` or another action.
    pub action: u32,
    /// Any number; 0 is as good as another.
    pub seed: u64,
    /// The id of the recipe to make.
    pub recipe: *const c_char,
    /// Its parameters, as lines of `key=value`, or null.
    pub settings: *const c_char,
    /// Input parts, such as a level to solve, or null.
    pub given: *const LudoParts,
    /// A checkpoint or pack, which replaces `recipe`, `seed`, `settings` and `given`.
    pub stored: *const c_void,
    /// Its size in bytes.
    pub stored_size: u64,
    /// How many candidates can be evaluated at once: set it to your number of worker threads. 0
    /// means 1.
    pub slots: u32,
    /// For `LUDO_MAKE`: unless it is 0, a recipe of any other revision is refused.
    pub revision: u32,
}
table!(LudoRequest, settings);

/// A request's order and slots.
unsafe fn order<'a>(request: *const LudoRequest) -> Result<(Order<'a>, usize)> {
    let asked = raw::read(request, "request")?;
    let stored = || raw::slice(asked.stored.cast(), asked.stored_size, "stored");
    let order = match asked.action {
        LUDO_MAKE => {
            let settings = raw::text_or_empty(asked.settings, "settings")?;
            let mut request =
                Request::new(raw::text(asked.recipe, "recipe")?, asked.seed, settings);
            request.revision = Some(asked.revision).filter(|revision| *revision != 0);
            if !asked.given.is_null() {
                request.given = LudoParts::get(asked.given)?;
            }
            Order::Make(request)
        }
        LUDO_RESUME => Order::Resume(Checkpoint::read(stored()?)?),
        LUDO_VERIFY => Order::Verify(Pack::read(stored()?)?),
        other => fail!(
            BadValue,
            "`action` cannot be {other}; it is LUDO_MAKE, LUDO_RESUME or LUDO_VERIFY"
        ),
    };
    Ok((order, asked.slots.max(1) as usize))
}

/// A running job.
pub struct LudoJob {
    job: Job<'static>,
    workers: Option<LudoWorkers>,
}

impl HandleTarget for LudoJob {
    const NAME: &'static str = "job";
    const TAG: [u8; 4] = *b"Ljob";
}

/// Checks a request, and gives the size of the block that its job needs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_size(
    registry: *const LudoRegistry,
    request: *const LudoRequest,
    size: *mut u64,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (order, slots) = order(request)?;
        let bytes = Job::bytes_needed(sealed(registry)?, &order, slots)?;
        Out::new(size, "size")?.put(handle::block_size::<LudoJob>(bytes) as u64)
    })
}

/// Makes a job, which does nothing until it is stepped. The registry must outlive it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_create(
    registry: *const LudoRegistry,
    request: *const LudoRequest,
    block: *mut c_void,
    size: u64,
    job: *mut *mut LudoJob,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (registry, (order, slots)) = (sealed(registry)?, order(request)?);
        let bytes = Job::bytes_needed(registry, &order, slots)?;
        handle::create((block, size), bytes, job, |rest| {
            let job = Job::new(registry, &order, slots, rest)?;
            Ok(LudoJob { job, workers: None })
        })
    })
}

/// Ends a job, finished or not. Null is allowed. A job in your own block can instead just be
/// forgotten, since it holds nothing else.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_destroy(job: *mut LudoJob, error: *mut LudoError) -> LudoStatus {
    call(error, || handle::destroy(job))
}

/// Runs a job's later steps on your task system, or with null on the calling thread. The struct is
/// copied, and its `user` must stay valid while it is set. Only a job with several slots uses it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_set_workers(
    job: *mut LudoJob,
    workers: *const LudoWorkers,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let workers = raw::optional(workers, "workers")?;
        if workers.is_some_and(|workers| workers.run.is_none()) {
            fail!(NullPointer, "`run` is null");
        }
        handle::with(job, |job| {
            job.workers = workers;
            Ok(())
        })
    })
}

/// Does about `budget` units of work, each roughly one simulated frame, and sets `finished` to 1
/// or 0. If the job fails, this and every later step say why; its results so far can still be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_step(
    job: *mut LudoJob,
    budget: u64,
    finished: *mut u32,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let out = Out::new(finished, "finished")?;
        handle::with(job, |LudoJob { job, workers }| {
            let workers = workers.as_ref().map(|workers| workers as &dyn Workers);
            out.put(job.step(budget, workers)?.into())
        })
    })
}

/// How far a job has come.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoProgress {
    /// `sizeof(LudoProgress)`.
    pub size: u32,
    /// Generations so far in the current attempt.
    pub generation: u32,
    /// How much of the phase is done.
    pub done: u32,
    /// Out of how much.
    pub total: u32,
    /// The best fitness in the last generation, from 0 to 1.
    pub fitness: f64,
    /// Total work done, including before a checkpoint. It grows with every step.
    pub work: u64,
    /// What it is doing, such as "mining". It lasts as long as the registry.
    pub phase: LudoText,
    /// What the attempt is doing: "evolving", "reviewing" its best, or "checking" one that passed.
    /// It is empty if there is no attempt, and lasts as long as the registry.
    pub activity: LudoText,
    /// The current attempt, from 1. It is 0 in a phase that makes no attempts.
    pub attempt: u32,
    /// The current section of a long level, from 1. It is 0 if there are no sections.
    pub section: u32,
    /// Out of how many.
    pub sections: u32,
}
table!(LudoProgress, activity);

/// Says how far a job has come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_progress(
    job: *const LudoJob,
    progress: *mut LudoProgress,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (now, work) = handle::with(job, |it| Ok((it.job.progress(), it.job.work())))?;
        Out::table(progress, "progress")?.put(LudoProgress {
            generation: now.generation,
            done: now.done,
            total: now.total,
            fitness: now.fitness,
            work,
            phase: now.phase.into(),
            activity: now.activity.into(),
            attempt: now.attempt,
            section: now.section,
            sections: now.sections,
            ..LudoProgress::EMPTY
        })
    })
}

/// Gives a hash of a job's revisions, parameters and given parts. Jobs that agree in this and in
/// the seed make the same pack on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_fingerprint(
    job: *const LudoJob,
    fingerprint: *mut u64,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let out = Out::new(fingerprint, "fingerprint")?;
        handle::with(job, |it| out.put(it.job.fingerprint()))
    })
}

/// Gives a view of the best results that are certified so far. It points into the job, and lasts
/// until the job is next stepped or destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_results(
    job: *const LudoJob,
    parts: *mut LudoParts,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let out = Out::table(parts, "parts")?;
        handle::with(job, |it| out.put(it.job.results().into()))
    })
}

unsafe fn store(
    job: *const LudoJob,
    (buffer, capacity, size): (*mut c_void, u64, *mut u64),
    write: fn(&Job<'static>, &mut [u8]) -> Result<usize>,
) -> Result<()> {
    let out = Out::new(size, "size")?;
    let bytes = raw::slice_mut(buffer.cast(), capacity, "buffer")?;
    let needed = handle::with(job, |it| write(&it.job, bytes))? as u64;
    if needed > capacity && !buffer.is_null() {
        fail!(TooSmall, "`buffer` needs {needed} bytes, not {capacity}");
    }
    out.put(needed)
}

/// Writes a pack of the results so far, and gives its size. With a null buffer and a capacity of
/// 0, only gives the size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_write_pack(
    job: *const LudoJob,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        store(job, (buffer, capacity, size), Job::write_pack)
    })
}

/// Writes a checkpoint, in the same way. Resuming it gives the same result as a run that never
/// stopped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_job_write_checkpoint(
    job: *const LudoJob,
    buffer: *mut c_void,
    capacity: u64,
    size: *mut u64,
    error: *mut LudoError,
) -> LudoStatus {
    let place = (buffer, capacity, size);
    call(error, || store(job, place, Job::write_checkpoint))
}
