//! Examining a complete design. Delivering and verifying run the very same examination.

use super::CoevolutionRecipe;
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Slot, Species, Trial};
use crate::ground::{Arena, Budget, Result, Stream};
use crate::job::Setup;
use crate::job::driver::{ExamFailure, Judgement, bystanders};

pub(super) struct Exam<'m> {
    pub recipe: &'m CoevolutionRecipe,
    species: &'m [&'m dyn Species],
    /// The species that the user's parts stand for, a bit each. Their criteria do not bind.
    pub fixed: u32,
    /// The species that furnish a finished design, likewise, and whether they examine it.
    pub furnishers: u32,
    is_furnished: bool,
    stream: Stream,
}

impl<'m> Exam<'m> {
    pub fn layout(
        recipe: &'m CoevolutionRecipe,
        setup: &Setup<'_, 'm>,
        arena: &mut Arena<'m>,
    ) -> Result<Self> {
        let (fixed, furnishers) = bystanders(setup)?;
        Ok(Self {
            furnishers,
            is_furnished: false,
            recipe,
            species: arena.each(setup.species.len(), |_, index| setup.species[index]),
            fixed,
            stream: setup.stream.child(u64::MAX),
        })
    }

    /// The examination of a result, which has been furnished.
    pub fn with_furnishers(mut self) -> Self {
        self.is_furnished = true;
        self
    }

    fn among(&self, set: u32) -> impl Iterator<Item = &'m dyn Judge> {
        let species = self.species.iter().enumerate();
        let named = species.filter(move |(index, _)| set >> index & 1 == 1);
        named.map(|(_, species)| *species as &dyn Judge)
    }

    fn before_check(&self) -> impl Iterator<Item = &'m dyn Judge> {
        self.among(!(self.fixed | self.furnishers))
            .chain(self.recipe.judge)
    }

    /// The check is the dearest, so only those who need its parts come after it.
    fn examiners(&self) -> impl Iterator<Item = &'m dyn Judge> {
        let after = self.among(if self.is_furnished {
            self.furnishers
        } else {
            0
        });
        self.before_check().chain([self.recipe.check]).chain(after)
    }

    /// The scratch of the most demanding examiner, and the parts that the check writes. An arena
    /// that only measures has kept no `species`, so they are given again.
    pub fn sizes(&self, context: &Context<'_>, species: &[&dyn Species]) -> Result<Sizes> {
        let mut scratch_words = 0;
        for judge in (Exam { species, ..*self }).examiners() {
            scratch_words = judge.sizes(context)?.scratch_words.max(scratch_words);
        }
        Ok(Sizes {
            scratch_words,
            ..self.recipe.check.sizes(context)?
        })
    }

    pub fn words(&self, (examiner, flaw): ExamFailure) -> &'static str {
        let judge = self.examiners().nth(examiner.into());
        let words = judge.and_then(|judge| judge.flaws().get(usize::from(flaw)));
        words.copied().unwrap_or_default()
    }

    /// Does a slice. In the end it gives the mean score, with the check's parts in the slot, or
    /// the first fault. It gives 0 as soon as the score cannot pass `to_beat`. The slot must be
    /// released before the next examination. `total` is the sum of the scores so far, which the
    /// slot's stage counts.
    pub fn step(
        &self,
        context: &Context<'_>,
        (total, to_beat): (&mut f64, Option<f64>),
        slot: &mut Slot<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Judgement>> {
        let count = self.examiners().count() as u32;
        let check = self.before_check().count() as u32;
        loop {
            let Some(judge) = self.examiners().nth(slot.stage as usize) else {
                return Ok(Some(Ok(*total / f64::from(count))));
            };
            let outcome = judge.work_on(&mut Trial {
                context: *context,
                genome: None,
                out: (slot.stage == check).then_some(&mut slot.parts),
                stream: self.stream.child(slot.stage.into()),
                scratch: &mut slot.scratch,
                budget,
            })?;
            let fitness = match outcome {
                Outcome::Pending => return Ok(None),
                Outcome::Scored(Score {
                    flaw: Some(flaw), ..
                })
                | Outcome::Invalid(flaw) => return Ok(Some(Err((slot.stage as u8, flaw)))),
                Outcome::Scored(score) => score.fitness,
            };
            *total = fitness + if slot.stage == 0 { 0.0 } else { *total };
            slot.stage += 1;
            slot.scratch.reset();
            budget.charge(16);
            let at_most = (*total + f64::from(count - slot.stage)) / f64::from(count);
            if to_beat.is_some_and(|best| at_most <= best) {
                return Ok(Some(Ok(0.0)));
            }
        }
    }
}
