//! Judging a batch of tunings, with every run of each as one item for the slots.

use super::measure::{RunFindings, TuningScore};
use super::trial::{self, RunRequest};
use super::{Measure, TuningSettings};
use crate::evolve::{Crew, Slots};
use crate::ground::{Arena, Result, Stream};
use crate::job::Setup;

const FINDINGS_WORDS: usize = size_of::<RunFindings>() / size_of::<u64>();
/// A hearing under `skill` plays so many times the usual number of random plans.
const HEARING_PLANS: u32 = 4;

/// Tunings to judge.
#[derive(Clone, Copy)]
pub(super) enum Docket<'a> {
    /// Candidates of the search: their values, one after another.
    Candidates(&'a [f64]),
    /// Tunings that might be delivered, each as its values and then its plan. Under `skill` they
    /// get fresh random streams, so that the luck which picked them is not in their scores.
    Hearing(&'a [f64]),
}

pub(super) struct Jury<'m> {
    pub settings: TuningSettings<'m>,
    stream: Stream,
    slots: Slots<'m>,
    /// For each run of each tuning, its [`RunFindings`] and then its best plan.
    items: &'m mut [u64],
}

impl<'m> Jury<'m> {
    /// A jury for up to `capacity` tunings at once.
    pub fn layout(
        arena: &mut Arena<'m>,
        settings: TuningSettings<'m>,
        setup: &Setup<'_, 'm>,
        capacity: usize,
    ) -> Self {
        Self {
            settings,
            stream: setup.stream.child(0),
            slots: Slots::layout(arena, setup.slots, trial::scratch_words(&settings), 0),
            items: arena.slice(capacity * settings.runs * (FINDINGS_WORDS + settings.plan_len())),
        }
    }

    /// The numbers in an entry of a hearing.
    pub fn entry_len(&self) -> usize {
        self.settings.traits.knobs.len() + self.settings.plan_len()
    }

    fn stride(&self) -> usize {
        FINDINGS_WORDS + self.settings.plan_len()
    }

    /// Does a slice of the docket, and says whether it is finished. Every tuning meets the same
    /// random streams, so that a score depends on the tuning and the seed alone.
    pub fn sit(&mut self, docket: Docket<'_>, crew: &mut Crew<'_>) -> Result<bool> {
        let (settings, stride) = (&self.settings, self.stride());
        let knobs = settings.traits.knobs.len();
        let (entries, width, afresh) = match docket {
            Docket::Candidates(entries) => (entries, knobs, false),
            Docket::Hearing(entries) => (
                entries,
                self.entry_len(),
                settings.measure == Measure::Skill,
            ),
        };
        let items = &mut self.items[..entries.len() / width * settings.runs * stride];
        let stream = self.stream.child(afresh.into());
        self.slots
            .run(items, stride, crew, |item, words, slot, budget| {
                let (entry, run) = (item / settings.runs, item % settings.runs);
                let (values, plan) = entries[entry * width..][..width].split_at(knobs);
                let case = RunRequest {
                    settings,
                    values,
                    claim: Some(plan).filter(|_| afresh && run == 0),
                    random_plans: settings.random_plans * if afresh { HEARING_PLANS } else { 1 },
                    stream: stream.child(run as u64),
                };
                let (findings, best) = words.split_at_mut(FINDINGS_WORDS);
                let found = (
                    &mut bytemuck::cast_slice_mut(findings)[0],
                    bytemuck::cast_slice_mut(best),
                );
                trial::advance(&case, found, &mut slot.scratch, budget)
            })
    }

    fn runs(&self, index: usize) -> core::slice::ChunksExact<'_, u64> {
        let words = self.settings.runs * self.stride();
        self.items[index * words..][..words].chunks_exact(self.stride())
    }

    /// The verdict on one tuning of a finished docket, and the learner's best plan for it.
    pub fn verdict(&self, index: usize, heard: bool) -> (TuningScore, &[f64]) {
        let findings = self
            .runs(index)
            .map(|run| &bytemuck::cast_slice(&run[..FINDINGS_WORDS])[0]);
        let verdict = self.settings.measure.judge(findings, heard);
        let best = self.runs(index).nth(verdict.best_run).unwrap_or_default();
        (verdict, bytemuck::cast_slice(&best[FINDINGS_WORDS..]))
    }
}
