//! The run that fits: each trial in turn, then tidying, then the report.

use super::bench::FitMemory;
use super::follow::LossTerms;
use super::hitbox::Hitbox;
use super::knobs::Knobs;
use super::loss::{AskLoss, Decision, PartialLoss, is_evidently_less};
use super::report::FitReport;
use super::trials::{Bar, FitTrial, MAX_KNOBS, TRIALS, fitted_keys};
use crate::evolve::cmaes::{Cmaes, Options};
use crate::evolve::{Context, Slots};
use crate::games::custom::{Controller, Description, Key, Move};
use crate::ground::{Arena, Budget, Parts, Reader, Result, Stream, Writer};
use crate::job::{Flow, Plant, Progress, Run, Setup, Tick};

const MAX_POPULATION: usize = 24;
/// Tidying may raise the loss by this share for each key.
const TIDYING: f64 = 0.002;

/// A trial whose search is under way.
struct Underway {
    start: Description,
    keys: heapless::Vec<Key, MAX_KNOBS>,
    population: usize,
}

pub(super) struct Fitting<'m> {
    bench: FitMemory<'m>,
    stream: Stream,
    effort: f64,
    slots: Slots<'m>,
    /// Room for a search over any number of keys.
    memory: &'m mut [u64],
    /// The losses of a generation, as bits.
    losses: &'m mut [u64],
    /// The index of a trial, or past those of a key to tidy.
    step: usize,
    /// The best description so far, from the first step on.
    best: Option<Description>,
    underway: Option<Underway>,
    /// What the trial found, until it has been compared with the best.
    found: Option<Description>,
    decision: Decision,
    report: FitReport,
}

fn steps() -> usize {
    TRIALS.len() + fitted_keys().count()
}

impl<'m> Fitting<'m> {
    pub fn plant(setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let bench = FitMemory::layout(&setup.context, arena)?;
        let result_bytes = FitReport::bytes(bench.split);
        let run = Self {
            bench,
            stream: setup.stream,
            effort: setup.context.params.real("effort").unwrap_or(1.0),
            slots: Slots::layout(arena, setup.slots, 0, 0),
            memory: arena.slice(Arena::words_of(|it| {
                Cmaes::layout(it, MAX_KNOBS, MAX_POPULATION)
            })),
            losses: arena.slice(MAX_POPULATION),
            step: 0,
            best: None,
            underway: None,
            found: None,
            decision: Decision::default(),
            report: FitReport::default(),
        };
        Ok(Plant::new(arena, run, result_bytes))
    }

    /// Does a slice of a trial. Once it is over, gives what it found.
    fn attempt(
        &mut self,
        trial: &FitTrial,
        (best, hitbox): (&Description, &Hitbox),
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Option<Description>> {
        let is_new = self.underway.is_none();
        let underway = match &mut self.underway {
            Some(underway) => underway,
            empty => match trial.begin(best, self.bench.evidence) {
                None => return Ok(Some(best.clone())),
                Some((start, keys)) if keys.is_empty() => return Ok(Some(start)),
                Some((start, keys)) => empty.insert(Underway {
                    population: if keys.len() == 1 {
                        16
                    } else {
                        (8 + keys.len()).min(MAX_POPULATION)
                    },
                    start,
                    keys,
                }),
            },
        };
        let (knobs, count) = (
            Knobs {
                keys: &underway.keys,
                hitbox,
                evidence: self.bench.evidence,
            },
            underway.keys.len(),
        );
        let mut search = Cmaes::layout(&mut Arena::new(self.memory), count, underway.population);
        if is_new {
            let options = Options {
                population: underway.population as u32,
                max_evaluations: ((trial.patience * count as u64) as f64 * self.effort) as u64,
                fitness_tolerance: 1e-4,
                step_tolerance: 1e-4,
                ..Options::new(self.stream.child(self.step as u64).random().bits().into())
            };
            search.start(
                |index| knobs.dimension(index, &underway.start, trial.spread),
                &options,
            );
        }
        let at = |point: &[f64]| {
            let mut game = underway.start.clone();
            knobs.turn(&mut game, point);
            game
        };
        let (bench, points, losses) = (
            &self.bench,
            search.ask(),
            &mut self.losses[..underway.population],
        );
        let is_told = self
            .slots
            .run(losses, 1, tick.crew, |index, word, slot, budget| {
                let mut partial = PartialLoss {
                    stretches: slot.stage,
                    sum: if slot.stage == 0 {
                        0.0
                    } else {
                        f64::from_bits(word[0])
                    },
                };
                let game = at(&points[index * count..][..count]);
                let loss = partial.run(bench, (&game, trial.measure), budget);
                (slot.stage, word[0]) = (partial.stretches, loss.unwrap_or(partial.sum).to_bits());
                Ok(loss.is_some())
            })?;
        if !is_told || search.tell(bytemuck::cast_slice(losses))?.is_none() {
            return Ok(None);
        }
        Ok(Some(
            search
                .best()
                .map_or_else(|| best.clone(), |(point, _)| at(point)),
        ))
    }
}

/// Whether what a trial found should replace the best so far.
fn is_better(
    bar: Bar,
    [found, best, guess]: [&Description; 3],
    loss_of: &mut AskLoss<'_>,
) -> Option<bool> {
    if found == best {
        return Some(false);
    }
    let (loss, before) = (loss_of(found)?, loss_of(best)?);
    Some(match bar {
        Bar::Anything | Bar::Refinement => loss < before,
        Bar::Evidence => is_evidently_less(loss, before),
        Bar::Refutation if is_evidently_less(before, loss) => false,
        Bar::Refutation => {
            // The recordings do not need the move. It stays if it was guessed, and does no harm so.
            let is_dropped = |each: &Move| guess.has(*each) && best.has(*each) && !found.has(*each);
            let Some(dropped) = Move::ALL.into_iter().find(is_dropped) else {
                return Some(true);
            };
            let mut guessed = found.clone();
            guessed.switch(dropped, true);
            let keys = Key::ALL.iter().filter(|key| key.belongs_to(dropped));
            keys.for_each(|key| guessed.set(*key, guess.get(*key)));
            is_evidently_less(loss, loss_of(&guessed)?)
        }
    })
}

/// Gives a key back its first guess, or else as few digits as will do, if that costs next to nothing.
fn tidied(
    key: Key,
    [best, guess]: [&Description; 2],
    loss_of: &mut AskLoss<'_>,
) -> Option<Description> {
    let (value, guess) = (best.get(key), guess.get(key));
    let is_switch = Move::ALL.iter().any(|each| each.key() == key);
    let is_idle = Move::ALL
        .iter()
        .any(|each| *each != Move::Jump && key.belongs_to(*each) && !best.has(*each));
    if value.to_bits() == guess.to_bits() || is_switch || is_idle {
        return Some(best.clone());
    }
    let most = loss_of(best)? * (1.0 + TIDYING) + 1e-3;
    let digits = |count: f64| {
        let unit = libm::pow(
            10.0,
            libm::floor(libm::log10(value.max(1e-3))) + 1.0 - count,
        );
        libm::round(value / unit) * unit
    };
    for simpler in [guess, 0.0, digits(2.0), digits(3.0), digits(4.0)] {
        let mut tidied = best.clone();
        tidied.set(key, simpler);
        if loss_of(&tidied)? <= most {
            return Some(tidied);
        }
    }
    Some(best.clone())
}

impl Run for Fitting<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let Some(hitbox) = self.bench.prepare(&tick.context, &mut tick.crew.budget)? else {
            return Ok(Flow::Pending);
        };
        let best = self.best.as_ref().unwrap_or(&self.bench.guess).clone();
        let next = if let Some(trial) = TRIALS.get(self.step) {
            if self.found.is_none() {
                self.found = self.attempt(trial, (&best, &hitbox), tick)?;
            }
            let Some(found) = &self.found else {
                return Ok(Flow::Pending);
            };
            let (bench, budget) = (&self.bench, &mut tick.crew.budget);
            self.decision.run((bench, trial.measure), budget, |loss| {
                let is_better = is_better(trial.bar, [found, &best, &bench.guess], loss)?;
                Some(if is_better { found } else { &best }.clone())
            })
        } else if let Some(key) = fitted_keys().nth(self.step - TRIALS.len()) {
            let (bench, budget) = (&self.bench, &mut tick.crew.budget);
            self.decision.run((bench, LossTerms::Free), budget, |loss| {
                tidied(key, [&best, &bench.guess], loss)
            })
        } else {
            if !self
                .report
                .advance(&self.bench, &best, &mut tick.crew.budget)
            {
                return Ok(Flow::Pending);
            }
            self.report.write(
                (&self.bench, &hitbox),
                &best,
                tick.results,
                &mut tick.crew.budget,
            )?;
            return Ok(Flow::Done);
        };
        if next.is_none() {
            return Ok(Flow::Pending);
        }
        (self.step, self.best) = (self.step + 1, next);
        (self.underway, self.found) = (None, None);
        Ok(Flow::Milestone)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "fitting",
            done: self.step as u32,
            total: steps() as u32,
            ..Progress::default()
        }
    }

    fn save(&self, out: &mut Writer<'_>) {
        out.put(&(self.step as u32));
        if let Some(best) = &self.best {
            out.put(&best.body_px()[1]);
            fitted_keys().for_each(|key| out.put(&best.stated(key)));
        }
    }

    fn restore(
        &mut self,
        context: &Context<'_>,
        _: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        let Some(state) = state else {
            return Ok(());
        };
        self.step = state.take_if(|step: &u32| *step as usize <= steps())? as usize;
        if self.step > 0 {
            self.bench.prepare(context, &mut Budget::unlimited())?;
            let mut best = self.bench.guess.clone();
            best.set_body([best.body_px()[0], state.take()?]);
            for key in fitted_keys() {
                best.set(key, state.take::<Option<f64>>()?.unwrap_or(f64::NAN));
            }
            Controller::of(&best)?;
            self.best = Some(best);
        }
        Ok(())
    }
}
