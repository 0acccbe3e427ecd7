//! The host's parallel-for.

use core::ffi::c_void;

use ludogen_core::evolve::Workers;
use ludogen_core::table;

/// One piece of a parallel-for.
pub type LudoTask = Option<unsafe extern "C" fn(data: *mut c_void, index: u32)>;

/// The host's task system. It changes how fast a job runs, never what it makes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoWorkers {
    /// `sizeof(LudoWorkers)`.
    pub size: u32,
    /// The first argument of `run`.
    pub user: *mut c_void,
    /// Calls `task(data, index)` for each index below `count`, on any threads, and returns when
    /// every call has. It is called from the thread that is stepping the job.
    pub run: Option<
        unsafe extern "C" fn(user: *mut c_void, count: u32, task: LudoTask, data: *mut c_void),
    >,
}
table!(LudoWorkers);

type WorkerTask<'a> = &'a (dyn Fn(usize) + Sync);

unsafe extern "C" fn run_task(data: *mut c_void, index: u32) {
    (*data.cast::<WorkerTask<'_>>())(index as usize);
}

impl LudoWorkers {
    fn hand_over(&self, count: usize, task: WorkerTask<'_>) {
        let data = (&raw const task).cast_mut().cast();
        if let Some(run) = self.run {
            // SAFETY: the host vouched for `run`, which is done with `data` when it returns.
            unsafe { run(self.user, count as u32, Some(run_task), data) };
        }
    }
}

impl Workers for LudoWorkers {
    #[cfg(not(feature = "std"))]
    fn run(&self, count: usize, task: WorkerTask<'_>) {
        self.hand_over(count, task);
    }

    /// A panic must not unwind through the host's frames, so it is carried round them.
    #[cfg(feature = "std")]
    fn run(&self, count: usize, task: WorkerTask<'_>) {
        use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
        let carried = std::sync::Mutex::new(None);
        self.hand_over(count, &|index| {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| task(index)))
                && let Ok(mut place) = carried.lock()
            {
                *place = Some(panic);
            }
        });
        if let Ok(Some(panic)) = carried.into_inner() {
            resume_unwind(panic);
        }
    }
}
