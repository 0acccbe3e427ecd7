//! The inner CMA-ES, which learns to play one tuning.

use super::measure::RunFindings;
use super::trial::{Rig, RunRequest};
use super::{Measure, Rollout, TuningSettings};
use crate::evolve::cmaes::{Cmaes, Options, order};
use crate::ground::{Arena, Budget, Result};

/// A generation of plans, and what is known of each.
pub(super) struct LearnerMemory<'s> {
    search: Cmaes<'s>,
    rollouts: &'s mut [Rollout],
    /// The rounds that it has won in a row: as it is, and then mistimed in each way.
    survived: &'s mut [u32],
    fitness: &'s mut [f64],
}

impl<'s> LearnerMemory<'s> {
    pub fn layout(arena: &mut Arena<'s>, settings: &TuningSettings<'_>) -> Self {
        let population = settings.plan_population;
        Self {
            search: Cmaes::layout(arena, settings.plan_len(), population),
            rollouts: arena.slice(population),
            survived: arena.slice(population),
            fitness: arena.slice(population),
        }
    }
}

/// Where a learner stands. A generation goes in rounds: the first plays every plan, and under
/// `skill` each later one plays those that have won every round, mistimed in one more way.
#[derive(Default)]
pub(super) struct Learner {
    /// The rollouts so far.
    spent: u32,
    round: u32,
    /// The first plan that this round has not reached.
    next: usize,
}

/// A fitness that ranks by `tier` first, then by the leading 42 bits of `cost`.
fn tiered(tier: u32, cost: f64) -> f64 {
    (u64::from(tier) << 42 | order(cost) >> 22) as f64
}

impl Learner {
    /// Plays one batch, and says whether the run is over.
    pub fn advance(
        &mut self,
        case: &RunRequest<'_, '_>,
        found: (&mut RunFindings, &mut [f64]),
        (rig, memory): (&mut Rig<'_>, &mut LearnerMemory<'_>),
        budget: &mut Budget,
    ) -> Result<bool> {
        let settings = case.settings;
        if (self.round, self.next) == (0, 0) {
            // A learner that has settled starts again, while it has rollouts left.
            if self.spent == 0 || memory.search.stop().is_some() {
                let seed = case
                    .stream
                    .child(1)
                    .child(self.spent.into())
                    .random()
                    .bits();
                let mut options = Options::new(seed.into());
                options.population = settings.plan_population as u32;
                memory.search.start(|index| case.dimension(index), &options);
            }
            memory.survived.fill(0);
        }
        self.play_batch(case, rig, memory, budget)?;
        if self.next < settings.plan_population {
            return Ok(false);
        }
        (self.round, self.next) = (self.round + 1, 0);
        let rounds = match settings.measure {
            Measure::Skill => 1 + case.mistimings() as u32,
            Measure::Paper => 1,
        };
        if self.round < rounds && memory.survived.contains(&self.round) {
            return Ok(false);
        }
        self.round = 0;
        let findings = self.rank(settings, rounds, found, memory);
        memory.search.tell(memory.fitness)?;
        Ok(findings.has(RunFindings::FORGIVING) || self.spent >= settings.evaluations)
    }

    fn play_batch(
        &mut self,
        case: &RunRequest<'_, '_>,
        rig: &mut Rig<'_>,
        memory: &mut LearnerMemory<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let (size, first, mut count) = (case.settings.plan_len(), self.next, 0);
        while self.next < memory.survived.len() && count < case.settings.traits.batch {
            if memory.survived[self.next] == self.round {
                let plan = &mut rig.plans[count * size..][..size];
                plan.copy_from_slice(&memory.search.ask()[self.next * size..][..size]);
                if let Some(way) = self.round.checked_sub(1) {
                    case.mistime(plan, way as usize);
                }
                count += 1;
            }
            self.next += 1;
        }
        let mut index = first;
        for rollout in rig.play(case.settings, count, budget)? {
            while memory.survived[index] != self.round {
                index += 1;
            }
            memory.survived[index] += u32::from(rollout.is_won());
            if self.round == 0 {
                memory.rollouts[index] = *rollout;
            }
            index += 1;
        }
        self.spent += count as u32;
        Ok(())
    }

    /// Gives each plan of a finished generation its fitness, and notes what the learner has reached.
    fn rank<'f>(
        &self,
        settings: &TuningSettings<'_>,
        rounds: u32,
        (findings, best): (&'f mut RunFindings, &mut [f64]),
        memory: &mut LearnerMemory<'_>,
    ) -> &'f RunFindings {
        let left = 1.0 - (f64::from(self.spent) / f64::from(settings.evaluations)).min(1.0);
        let plans = memory.search.ask().chunks_exact(best.len());
        for (index, (plan, rollout)) in plans.zip(&*memory.rollouts).enumerate() {
            let survived = memory.survived[index];
            if settings.measure == Measure::Paper {
                memory.fitness[index] = rollout.cost;
                if rollout.cost < findings.best_cost {
                    findings.best_cost = rollout.cost;
                    findings.flags = if rollout.is_won() {
                        RunFindings::WON
                    } else {
                        0
                    };
                    best.copy_from_slice(plan);
                }
                continue;
            }
            memory.fitness[index] = tiered(rounds - survived + rollout.finish, rollout.cost);
            if survived > 0 && !findings.has(RunFindings::WON) {
                findings.flags |= RunFindings::WON;
                findings.left_at_win = left;
            }
            if survived == rounds && !findings.has(RunFindings::FORGIVING) {
                findings.flags |= RunFindings::FORGIVING;
                findings.left_at_forgiving = left;
                best.copy_from_slice(plan);
            }
        }
        findings
    }
}
