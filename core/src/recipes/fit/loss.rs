//! A description's loss, worked out a stretch of the recordings at a time, so that steps stay short.

use super::bench::FitMemory;
use super::follow::LossTerms;
use crate::games::custom::{Controller, Description, Key};
use crate::ground::Budget;

/// The most losses that one decision takes.
const MOST_LOSSES: usize = 6;

/// A loss that is under way.
#[derive(Clone, Copy, Default)]
pub(super) struct PartialLoss {
    /// The stretches that are in the sum.
    pub stretches: u32,
    pub sum: f64,
}

impl PartialLoss {
    /// Adds stretches until the budget is spent. After the last, gives the loss in tiles times
    /// seconds, or NaN if the description's numbers cannot all hold.
    pub fn run(
        &mut self,
        bench: &FitMemory<'_>,
        (game, terms): (&Description, LossTerms),
        budget: &mut Budget,
    ) -> Option<f64> {
        let Ok(rules) = Controller::of(game) else {
            budget.charge(100);
            return Some(f64::NAN);
        };
        let comparison = bench.compare(&rules);
        for rows in bench.split.fitted().skip(self.stretches as usize) {
            if budget.is_spent() {
                return None;
            }
            self.sum += f64::from(comparison.cost_of(rows, terms, budget));
            self.stretches += 1;
        }
        budget.charge(100);
        // Where the recordings allow several lengths of grace, the shortest keeps a proof true.
        let grace = game.get(Key::JumpCoyoteTime) + game.get(Key::JumpBufferTime);
        Some(self.sum / bench.split.rate as f64 + grace / 50.0)
    }
}

/// The losses behind one decision. The decision is begun again at each step, and must ask for the
/// same losses in the same order, until it has them all.
#[derive(Default)]
pub(super) struct Decision {
    known: heapless::Vec<f64, MOST_LOSSES>,
    partial: PartialLoss,
}

/// Gives a description's loss, or nothing if the budget ran out first.
pub(super) type AskLoss<'a> = dyn FnMut(&Description) -> Option<f64> + 'a;

impl Decision {
    /// Gives what `decide` gives. After an answer, it is ready for another decision.
    pub fn run<T>(
        &mut self,
        (bench, terms): (&FitMemory<'_>, LossTerms),
        budget: &mut Budget,
        decide: impl FnOnce(&mut AskLoss<'_>) -> Option<T>,
    ) -> Option<T> {
        let mut asked = 0;
        let answer = decide(&mut |game| {
            if asked == self.known.len() {
                let loss = self.partial.run(bench, (game, terms), budget)?;
                self.known.push(loss).expect("no decision takes more");
                self.partial = PartialLoss::default();
            }
            asked += 1;
            Some(self.known[asked - 1])
        })?;
        self.known.clear();
        Some(answer)
    }
}

/// Whether a loss is less than another by more than chance would make it.
pub(super) fn is_evidently_less(loss: f64, other: f64) -> bool {
    /// In tiles times seconds: about what a short slide down a wall is worth.
    const LEAST_GAIN: f64 = 0.03;
    other - loss > LEAST_GAIN + other / 100.0
}
