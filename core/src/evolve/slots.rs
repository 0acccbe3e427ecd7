//! Slots of scratch, and running a batch of evaluations over them on the host's workers.
#![allow(unsafe_code)]

use core::marker::PhantomData;
use core::sync::atomic::{AtomicU32, Ordering};

use crate::fail;
use crate::ground::{Arena, Budget, Error, PartsBuf, Result, Scratch};

/// Workers draw on a step's budget a ration at a time, so that the quicker ones do more and all stop
/// together. These are the rations for each, and the least that is worth resuming an item for.
const RATIONS: u64 = 32;
const LEAST_RATION: u64 = 1 << 14;

/// The host's parallel-for.
pub trait Workers {
    /// Calls `task` once with each index below `count`, on any threads, and returns when every
    /// call has.
    fn run(&self, count: usize, task: &(dyn Fn(usize) + Sync));
}

/// What one step has to work with.
pub struct Crew<'a> {
    /// The work that it may do, on all threads together.
    pub budget: Budget,
    /// Without these, everything runs on the calling thread.
    pub workers: Option<&'a dyn Workers>,
}

/// The memory of one evaluation in progress.
pub struct Slot<'m> {
    /// Starts each item with nothing in progress.
    pub scratch: Scratch<'m>,
    /// Starts each item empty.
    pub parts: PartsBuf<'m>,
    /// Starts each item at 0, for the evaluation to count its stages in.
    pub stage: u32,
}

impl Slot<'_> {
    fn reset(&mut self) {
        self.scratch.reset();
        self.parts.rewind(0);
        self.stage = 0;
    }
}

struct Lane<'m> {
    index: u32,
    slot: Slot<'m>,
    /// The item in progress. No two lanes hold the same one.
    item: Option<u32>,
    budget: Budget,
    failure: Option<(u32, Error)>,
}

/// A fixed number of slots. How many there are changes speed and memory, never results.
pub struct Slots<'m> {
    lanes: &'m mut [Lane<'m>],
    /// The first item of the batch that no lane has taken.
    next: u32,
}

/// Gives each caller a number that no other gets.
struct Tickets(AtomicU32);

impl Tickets {
    /// Without atomic addition there are no threads to share with, and workers go unused.
    const SHARED: bool = cfg!(target_has_atomic = "32");

    fn take(&self, below: u32) -> Option<u32> {
        // The count stops at the limit, so that no number of calls can wrap it round.
        let after = |ticket: u32| (ticket < below).then(|| ticket + 1);
        #[cfg(target_has_atomic = "32")]
        return (self
            .0
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, after))
        .ok();
        #[cfg(not(target_has_atomic = "32"))]
        {
            let ticket = self.0.load(Ordering::Relaxed);
            self.0.store(after(ticket)?, Ordering::Relaxed);
            Some(ticket)
        }
    }
}

/// A slice whose pieces are borrowed by several threads, one thread a piece.
struct SharedSlice<'a, T> {
    start: *mut T,
    stride: usize,
    count: u32,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: sharing it only lets threads reach disjoint pieces, which is sending them.
unsafe impl<T: Send> Sync for SharedSlice<'_, T> {}

impl<'a, T> SharedSlice<'a, T> {
    fn new(items: &'a mut [T], stride: usize) -> Self {
        Self {
            count: (items.len() / stride) as u32,
            start: items.as_mut_ptr(),
            stride,
            borrow: PhantomData,
        }
    }

    /// # Safety
    /// Nothing else may be using the piece with this index.
    #[allow(clippy::mut_from_ref)]
    unsafe fn get(&self, index: u32) -> &mut [T] {
        assert!(index < self.count);
        // SAFETY: the piece is inside the borrowed slice, and the caller has it alone.
        unsafe {
            core::slice::from_raw_parts_mut(
                self.start.add(index as usize * self.stride),
                self.stride,
            )
        }
    }
}

impl<'m> Slots<'m> {
    /// `count` slots, each with so much scratch and room for parts.
    pub fn layout(
        arena: &mut Arena<'m>,
        count: usize,
        scratch_words: usize,
        parts_bytes: usize,
    ) -> Self {
        Self::layout_apart(arena, count, (0, scratch_words), parts_bytes)
    }

    /// Likewise, where the work between batches needs `first_words` of [`Slots::first`].
    pub(crate) fn layout_apart(
        arena: &mut Arena<'m>,
        count: usize,
        (first_words, scratch_words): (usize, usize),
        parts_bytes: usize,
    ) -> Self {
        let words = |index: usize| scratch_words.max(if index == 0 { first_words } else { 0 });
        let lanes = arena.each(count, |arena, index| Lane {
            index: index as u32,
            slot: Slot {
                scratch: Scratch::new(arena.slice(words(index))),
                parts: PartsBuf::layout(arena, parts_bytes),
                stage: 0,
            },
            item: None,
            budget: Budget::new(0),
            failure: None,
        });
        Self { lanes, next: 0 }
    }

    /// The first slot, for work of one piece between batches. It keeps its contents until a batch
    /// or [`Slots::release`].
    pub fn first(&mut self) -> &mut Slot<'m> {
        &mut self.lanes[0].slot
    }

    /// Drops all work in progress.
    pub fn release(&mut self) {
        self.next = 0;
        for lane in self.lanes.iter_mut() {
            lane.slot.reset();
            (lane.item, lane.failure) = (None, None);
        }
    }

    /// Does a slice of a batch, and says whether it is finished. Until then, every call must
    /// pass the same items, of `stride` words each.
    ///
    /// `work` gets an item's index, its words, and the slot that it has until `work` says that it
    /// is done. It may say otherwise only when the budget is spent.
    pub fn run(
        &mut self,
        items: &mut [u64],
        stride: usize,
        crew: &mut Crew<'_>,
        work: impl Fn(usize, &mut [u64], &mut Slot<'m>, &mut Budget) -> Result<bool> + Sync,
    ) -> Result<bool> {
        let nothing = &mut [(); u32::MAX as usize][..];
        self.run_with(
            (items, stride),
            nothing,
            crew,
            |item, words, (slot, ()), budget| work(item, words, slot, budget),
        )
    }

    /// Likewise, where each slot comes with one of `tools`.
    pub(crate) fn run_with<T: Send>(
        &mut self,
        (items, stride): (&mut [u64], usize),
        tools: &mut [T],
        crew: &mut Crew<'_>,
        work: impl Fn(usize, &mut [u64], (&mut Slot<'m>, &mut T), &mut Budget) -> Result<bool> + Sync,
    ) -> Result<bool> {
        let (items, tools) = (SharedSlice::new(items, stride), SharedSlice::new(tools, 1));
        // After a panic in `work`, a lane may hold an item that `next` has not passed.
        let held = self.lanes.iter().filter_map(|lane| Some(lane.item? + 1));
        let next = held.fold(self.next, u32::max);
        if items.count < next {
            fail!(
                OutOfOrder,
                "a batch of at least {next} items is in progress, and this call has {}",
                items.count
            );
        }
        let tickets = Tickets(AtomicU32::new(next));
        let drive = |lane: &mut Lane<'m>| {
            while !lane.budget.is_spent() && lane.failure.is_none() {
                let Some(item) = lane.item.or_else(|| {
                    lane.slot.reset();
                    tickets.take(items.count)
                }) else {
                    return;
                };
                // SAFETY: `tickets` gives each item to one lane once a batch, and a lane is
                // driven by one thread at a time.
                let words = unsafe { items.get(item) };
                // SAFETY: no two lanes have the same index.
                let tool = &mut unsafe { tools.get(lane.index) }[0];
                match work(
                    item as usize,
                    words,
                    (&mut lane.slot, tool),
                    &mut lane.budget,
                ) {
                    Ok(done) => lane.item = (!done).then_some(item),
                    Err(error) => lane.failure = Some((item, error)),
                }
            }
        };

        match crew
            .workers
            .filter(|_| Tickets::SHARED && self.lanes.len() > 1)
        {
            Some(workers) => {
                let share = crew.budget.left().div_ceil(self.lanes.len() as u64);
                let each = (share / LEAST_RATION).clamp(1, RATIONS);
                let (ration, spare) = (share / each, self.lanes.len() as u32 * (each as u32 - 1));
                let rations = Tickets(AtomicU32::new(0));
                for lane in self.lanes.iter_mut() {
                    lane.budget = Budget::new(ration);
                }
                let lanes = SharedSlice::new(self.lanes, 1);
                let turns = Tickets(AtomicU32::new(0));
                // The index is ignored, so a faulty parallel-for cannot make two threads meet.
                let task = |_| {
                    if let Some(index) = turns.take(lanes.count) {
                        // SAFETY: `turns` gives each lane to one caller.
                        let lane = &mut unsafe { lanes.get(index) }[0];
                        drive(lane);
                        while lane.budget.is_spent() && rations.take(spare).is_some() {
                            lane.budget.raise(ration);
                            drive(lane);
                        }
                    }
                };
                workers.run(lanes.count as usize, &task);
                (0..lanes.count as usize).for_each(task);
                crew.budget
                    .charge(self.lanes.iter().map(|lane| lane.budget.used()).sum());
            }
            None => {
                for lane in self.lanes.iter_mut() {
                    lane.budget = crew.budget;
                    drive(lane);
                    crew.budget = lane.budget;
                }
            }
        }

        self.next = tickets.0.into_inner();
        let failures = self.lanes.iter().filter_map(|lane| lane.failure.as_ref());
        if let Some((_, error)) = failures.min_by_key(|(item, _)| *item) {
            return Err(error.clone());
        }
        let done = self.next == items.count && self.lanes.iter().all(|lane| lane.item.is_none());
        if done {
            self.release();
        }
        Ok(done)
    }
}
