//! The work that one step may do.

/// A count of work, in units of roughly one simulated frame.
///
/// Resumable code tests [`Budget::is_spent`] before each small piece of work and charges for it
/// afterwards. What it charges must not depend on where the slices fall, because a job's
/// `max_work` is judged by the total.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    limit: u64,
    used: u64,
}

impl Budget {
    /// A budget of `limit` units.
    pub const fn new(limit: u64) -> Self {
        Self { limit, used: 0 }
    }

    /// A budget that never runs out.
    pub const fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    /// Records work that was done. It may pass the limit.
    #[inline]
    pub fn charge(&mut self, work: u64) {
        self.used = self.used.saturating_add(work);
    }

    /// Does some work of which each unit counts `rate` times.
    pub(crate) fn at_rate<T>(&mut self, rate: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut inner = Self::new(self.left().div_ceil(rate));
        let outcome = work(&mut inner);
        self.charge(inner.used.saturating_mul(rate));
        outcome
    }

    /// Allows more work.
    pub(crate) fn raise(&mut self, work: u64) {
        self.limit = self.limit.saturating_add(work);
    }

    /// Whether it is time to hand control back.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.used >= self.limit
    }

    /// The work charged so far.
    pub fn used(&self) -> u64 {
        self.used
    }

    /// The work that may still be done.
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.used)
    }
}
