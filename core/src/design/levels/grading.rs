//! Grading a candidate's proof: it is polished, and then held to the targets.

#[cfg(feature = "check")]
use super::gauge::Estimate;
use super::level_test::Grade;
use super::{Brief, Flaw};
use crate::design::workbench::Workbench;
use crate::ground::Budget;
use crate::play::{Inputs, Polish, Status};

/// The proof of a level that is to be less difficult than this is centred.
const EASY: f64 = 0.45;

#[derive(Clone, Copy)]
#[allow(clippy::large_enum_variant, reason = "it lives in scratch")]
pub(super) enum Grading {
    Polishing(Polish),
    #[cfg(feature = "check")]
    Estimating(Estimate),
}

impl Grading {
    pub fn new(brief: &Brief<'_>) -> Self {
        Self::sparing(brief, 0)
    }

    /// One that changes no input before the one with this index.
    pub fn sparing(brief: &Brief<'_>, from: usize) -> Self {
        let reaction = brief.coarse.reaction_frames;
        let polish = match brief.difficulty().filter(|aim| *aim < EASY) {
            // An easy level's proof is not to look hard.
            Some(_) => Polish::centring(reaction),
            None => Polish::towards(brief.slack, reaction),
        };
        Self::Polishing(polish.sparing(from))
    }

    /// Polishes the workbench's inputs into `proof`, and grades that. It spoils no search.
    pub fn run(
        &mut self,
        brief: &Brief<'_>,
        bench: &mut Workbench<'_>,
        proof: &mut Inputs<'_>,
        budget: &mut Budget,
    ) -> Option<Grade> {
        match self {
            Self::Polishing(polish) => {
                let grade = polished(polish, brief, bench, proof, budget)?;
                #[cfg(feature = "check")]
                if grade.flaw.is_none() && brief.targets.own.has_aim() {
                    *self = Self::Estimating(Estimate::new(brief, bench, budget));
                    return self.run(brief, bench, proof, budget);
                }
                Some(grade)
            }
            #[cfg(feature = "check")]
            Self::Estimating(estimate) => estimate.run(brief, bench, budget),
        }
    }
}

fn polished(
    polish: &mut Polish,
    brief: &Brief<'_>,
    bench: &mut Workbench<'_>,
    proof: &mut Inputs<'_>,
    budget: &mut Budget,
) -> Option<Grade> {
    let (course, state, inputs) = bench.course(brief.rules);
    let slack = polish.run(&course, inputs, state, budget)?;
    proof.set(bench.inputs.get());
    let measures = bench.measure(brief.rules, brief.coarse.reaction_frames, budget);
    Some(
        match Grade::of_effort(brief, measures.earned, measures.total) {
            _ if measures.ending.status != Status::Won => Grade::failed(Flaw::Unwinnable),
            // A trick that cannot be made forgiving is a dead end, so it ranks with much easier levels.
            grade if slack < brief.slack => Grade {
                flaw: grade.flaw.or(Some(Flaw::Slack)),
                merit: grade.merit * (0.65 + 0.1 / f64::from(1 + polish.shortfall())),
            },
            Grade { flaw: None, .. } if !brief.lenient && bench.idles(brief.rules, budget) => {
                Grade::idling(brief)
            }
            grade => grade,
        },
    )
}
