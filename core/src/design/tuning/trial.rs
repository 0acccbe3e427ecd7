//! One run on one tuning: doing nothing, random plans, then the learner. It goes a batch of
//! rollouts at a time, and keeps all of its state in a slot's scratch.

use super::learner::{Learner, LearnerMemory};
use super::measure::{MAX_RANDOM_WINS, RunFindings};
use super::{Appraisal, Measure, Rollout, TuningSettings};
use crate::evolve::cmaes::{Dimension, normal};
use crate::ground::{Arena, Budget, Result, Scratch, Stream};

/// What a game's appraisal of a tuning counts for.
const APPRAISAL_WORK: u64 = 1000;

/// What a run is asked.
#[derive(Clone, Copy)]
pub(super) struct RunRequest<'a, 'm> {
    pub settings: &'a TuningSettings<'m>,
    pub values: &'a [f64],
    /// A plan that is said to be forgiving, to be checked.
    pub claim: Option<&'a [f64]>,
    pub random_plans: u32,
    pub stream: Stream,
}

impl RunRequest<'_, '_> {
    /// One coordinate of a plan, as the learner searches it.
    pub fn dimension(&self, index: usize) -> Dimension {
        let controls = self.settings.traits.controls;
        let mut range = controls[index % controls.len()].range;
        let spread = range.spread * self.settings.game.boldness(self.values);
        range.spread = if spread > 1e-100 {
            spread.min(1e100)
        } else {
            1e-100
        };
        range
    }

    /// The ways in which a plan can be mistimed.
    pub fn mistimings(&self) -> usize {
        2 * self.settings.actions * self.settings.timing_error
    }

    /// Ends one action early or late, and leaves the later ones on time. Small errors come first.
    pub fn mistime(&self, plan: &mut [f64], way: usize) {
        let (actions, width) = (self.settings.actions, self.settings.traits.controls.len());
        let frames = (way / 2 % actions + 1) * width - 1;
        let error = (way / (2 * actions) + 1) as f64;
        let shift = match way % 2 {
            0 => -error.min(plan[frames]),
            _ => plan
                .get(frames + width)
                .map_or(error, |next| error.min(*next)),
        };
        plan[frames] += shift;
        if let Some(next) = plan.get_mut(frames + width) {
            *next -= shift;
        }
    }

    /// Under `paper`, random plans come from the learner's first distribution, as published. Under
    /// `skill` they cover the controls' ranges evenly, so no tuning can narrow them.
    fn draw(&self, plans: &mut [f64], stream: Stream) {
        let (mut random, width) = (stream.random(), self.settings.traits.controls.len());
        for control in 0..width {
            let range = self.dimension(control);
            let (low, high) = range.ends();
            for cell in plans[control..].iter_mut().step_by(width) {
                *cell = match self.settings.measure {
                    Measure::Paper => {
                        range.nearest(range.start + range.spread * normal(&mut random))
                    }
                    Measure::Skill if range.integer => {
                        low + (random.unit() * (high - low + 1.0)) as i64 as f64
                    }
                    Measure::Skill => low + random.unit() * (high - low),
                };
            }
        }
    }
}

/// A prepared level, and room for a batch of plans and their rollouts.
pub(super) struct Rig<'s> {
    level: &'s mut [u64],
    pub plans: &'s mut [f64],
    rollouts: &'s mut [Rollout],
}

impl Rig<'_> {
    /// Plays the first `count` plans. Each costs its frames, and a unit a number for choosing it.
    pub fn play(
        &mut self,
        settings: &TuningSettings<'_>,
        count: usize,
        budget: &mut Budget,
    ) -> Result<&[Rollout]> {
        let (plans, rollouts) = (
            &self.plans[..count * settings.plan_len()],
            &mut self.rollouts[..count],
        );
        if count > 0 {
            settings.game.play(self.level, plans, rollouts)?;
        }
        let frames: u64 = rollouts
            .iter()
            .map(|rollout| u64::from(rollout.frames))
            .sum();
        budget.charge(frames + plans.len() as u64);
        Ok(rollouts)
    }
}

fn layout<'s>(
    arena: &mut Arena<'s>,
    settings: &TuningSettings<'_>,
) -> (Rig<'s>, LearnerMemory<'s>) {
    let rig = Rig {
        level: arena.slice(settings.traits.level_words),
        plans: arena.slice(settings.traits.batch * settings.plan_len()),
        rollouts: arena.slice(settings.traits.batch),
    };
    (rig, LearnerMemory::layout(arena, settings))
}

enum TuningStep {
    Idle,
    /// So many versions of the claim have been played: itself, then each mistiming.
    Claim(usize),
    Random,
    Learn(Learner),
}

pub(super) fn scratch_words(settings: &TuningSettings<'_>) -> usize {
    Scratch::words_for::<TuningStep>(Arena::words_of(|arena| layout(arena, settings)))
}

/// Does a slice of a run, and says whether it is finished. `best` gets the learner's best plan.
pub(super) fn advance(
    case: &RunRequest<'_, '_>,
    (findings, best): (&mut RunFindings, &mut [f64]),
    scratch: &mut Scratch<'_>,
    budget: &mut Budget,
) -> Result<bool> {
    let settings = case.settings;
    let (size, batch) = (settings.plan_len(), settings.traits.batch);
    let (stage, words) = scratch.resume(|| TuningStep::Idle);
    let (mut rig, mut memory) = layout(&mut Arena::new(words), settings);
    while !budget.is_spent() {
        match stage {
            TuningStep::Idle => {
                settings
                    .game
                    .prepare(settings.measure, case.values, rig.level)?;
                let idle = settings.traits.controls.iter().cycle();
                for (cell, control) in best.iter_mut().zip(idle) {
                    *cell = control.idle;
                }
                rig.plans[..size].copy_from_slice(best);
                let wins = rig.play(settings, 1, budget)?[0].is_won();
                *findings = RunFindings {
                    best_cost: f64::INFINITY,
                    flags: if wins { RunFindings::IDLE_WINS } else { 0 },
                    appraisal: 1.0,
                    ..bytemuck::Zeroable::zeroed()
                };
                if !settings.demands.is_empty() {
                    budget.charge(APPRAISAL_WORK);
                    match settings.game.appraise(rig.level) {
                        Appraisal::Fit(factor) => findings.appraisal = factor,
                        Appraisal::Unfit(demand, shortfall) => {
                            findings.flags |= RunFindings::UNFIT;
                            (findings.demand, findings.appraisal) = (demand.into(), shortfall);
                            return Ok(true);
                        }
                    }
                }
                *stage = TuningStep::Claim(0);
            }
            TuningStep::Claim(done) => {
                let Some(claim) = case.claim.filter(|_| *done <= case.mistimings()) else {
                    *stage = TuningStep::Random;
                    continue;
                };
                let count = batch.min(case.mistimings() + 1 - *done);
                for plan in rig.plans.chunks_exact_mut(size).take(count) {
                    plan.copy_from_slice(claim);
                    if let Some(way) = done.checked_sub(1) {
                        case.mistime(plan, way);
                    }
                    *done += 1;
                }
                if !rig
                    .play(settings, count, budget)?
                    .iter()
                    .all(Rollout::is_won)
                {
                    findings.flags |= RunFindings::REFUTED;
                }
            }
            TuningStep::Random => {
                let count = batch.min((case.random_plans - findings.random_plans) as usize);
                let stream = case.stream.child(0).child(findings.random_plans.into());
                case.draw(&mut rig.plans[..count * size], stream);
                for rollout in rig.play(settings, count, budget)? {
                    findings.add_random(rollout.cost, rollout.is_won());
                }
                if findings.random_plans == case.random_plans {
                    if settings.measure == Measure::Skill && is_trivial(findings) {
                        return Ok(true);
                    }
                    *stage = TuningStep::Learn(Learner::default());
                }
            }
            TuningStep::Learn(learner) => {
                if learner.advance(case, (findings, best), (&mut rig, &mut memory), budget)? {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

/// Whether the tuning is so easy that no learner could lift its `skill` score off zero.
fn is_trivial(findings: &RunFindings) -> bool {
    let rate = f64::from(findings.random_wins) / f64::from(findings.random_plans);
    findings.has(RunFindings::IDLE_WINS) || rate >= 5.0 * MAX_RANDOM_WINS
}
