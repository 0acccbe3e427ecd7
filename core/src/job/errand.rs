//! A job within a job, in a block that is used again for the next.
#![allow(unsafe_code)]

use super::{Job, Order, Registry};
use crate::ground::{Arena, Budget, Result};

pub(crate) struct Errand<'m> {
    registry: &'m Registry<'m>,
    /// It is borrowed for `'m`, and lent to `job`.
    block: *mut [u64],
    job: Option<Job<'m>>,
}

// SAFETY: `block` stands for a `&'m mut [u64]`, and the other fields are `Send`.
unsafe impl<'m> Send for Errand<'m>
where
    Job<'m>: Send,
    Registry<'m>: Sync,
{
}

impl<'m> Errand<'m> {
    pub fn layout(arena: &mut Arena<'m>, registry: &'m Registry<'m>, bytes: usize) -> Self {
        Self {
            registry,
            block: arena.slice::<u64>(bytes.div_ceil(8)),
            job: None,
        }
    }

    /// Starts a job with one slot, in place of any other.
    pub fn start(&mut self, order: &Order<'_>) -> Result<()> {
        self.job = None;
        // SAFETY: only the job that was just dropped borrowed the block. Nothing that it lent can
        // have outlived it, as a job's methods lend nothing for longer than it is borrowed itself.
        let block = unsafe { &mut *self.block };
        self.job = Some(Job::new(self.registry, order, 1, block)?);
        Ok(())
    }

    /// Does a slice. Gives the job once it has ended, and whether it ended well.
    pub fn finish(&mut self, budget: &mut Budget) -> Option<(&Job<'m>, Result<()>)> {
        let job = self.job.as_mut()?;
        let (before, ending) = (job.work(), job.step(budget.left(), None));
        budget.charge(job.work() - before);
        (ending != Ok(false)).then_some((job, ending.map(drop)))
    }
}
