//! The outer CMA-ES, which varies the game, and the hearing that picks its winner.

use core::fmt;

use super::jury::{Docket, Jury};
use super::measure::{Flaw, TuningScore};
use super::{MAX_DEMANDS, Measure, TuningSettings, history, report};
use crate::evolve::Context;
use crate::evolve::cmaes::{Cmaes, Dimension, Options};
use crate::fail;
use crate::ground::{Arena, Parts, Reader, Result, Shown, Stream, Writer};
use crate::job::{Flow, Plant, Progress, Run, Setup, Tick};

/// The best tunings of an attempt that get a hearing under `skill`.
const FINALISTS: usize = 4;

/// The best tunings so far that may be delivered, best first.
struct Finalists<'m> {
    count: usize,
    scores: &'m mut [f64],
    /// For each, its values and then its plan.
    entries: &'m mut [f64],
}

impl Finalists<'_> {
    fn entries(&self) -> &[f64] {
        &self.entries[..self.entries.len() / self.scores.len() * self.count]
    }

    fn offer(&mut self, score: f64, values: &[f64], plan: &[f64]) {
        let width = values.len() + plan.len();
        let place = self.scores[..self.count].partition_point(|other| *other >= score);
        let mut others = self.entries().chunks_exact(width);
        if place < self.scores.len() && !others.any(|other| other.starts_with(values)) {
            self.count = self.scores.len().min(self.count + 1);
            self.scores[place..].rotate_right(1);
            self.scores[place] = score;
            let entries = &mut self.entries[place * width..];
            entries.rotate_right(width);
            entries[..values.len()].copy_from_slice(values);
            entries[values.len()..width].copy_from_slice(plan);
        }
    }
}

/// Nothing but the jury changes between milestones.
struct TuningRun<'m> {
    jury: Jury<'m>,
    stream: Stream,
    knobs: &'m [Dimension],
    /// Over the knobs that vary. If none does, the one tuning is judged once.
    outer: Option<Cmaes<'m>>,
    /// The present generation's tunings.
    values: &'m mut [f64],
    /// Every fitness told in this attempt. Telling them again restores `outer`.
    told: &'m mut [f64],
    finalists: Finalists<'m>,
    population: usize,
    generation: usize,
    attempt: u32,
    attempts: u32,
    best_score: f64,
    /// How many tunings each flaw has turned down.
    flaws: [u32; Flaw::WORDS.len() + MAX_DEMANDS],
}

fn varying(knobs: &[Dimension]) -> impl Iterator<Item = &Dimension> {
    knobs.iter().filter(|knob| knob.low < knob.high)
}

pub(super) fn plant<'m>(
    settings: TuningSettings<'m>,
    setup: &Setup<'_, 'm>,
    arena: &mut Arena<'m>,
) -> Result<Plant<'m>> {
    let (params, count) = (setup.context.params, settings.traits.knobs.len());
    let mut varied = 0;
    let knobs = arena.each(count, |_, index| {
        // `Settings::read` has checked every knob.
        let knob = settings
            .knob(params, index)
            .unwrap_or(Dimension::new(0.0, 1.0));
        varied += varying(&[knob]).count();
        knob
    });
    let unless_fixed = |name| if varied == 0 { 1 } else { params.count(name) };
    let population = unless_fixed("population") as usize;
    let finalists = if settings.measure == Measure::Skill {
        FINALISTS
    } else {
        1
    };
    let jury = Jury::layout(arena, settings, setup, population.max(finalists));
    let mut search = TuningRun {
        stream: setup.stream.child(1),
        knobs,
        outer: (varied > 0).then(|| Cmaes::layout(arena, varied, population)),
        values: arena.slice(population * count),
        told: arena.slice(population * unless_fixed("generations") as usize),
        finalists: Finalists {
            count: 0,
            scores: arena.slice(finalists),
            entries: arena.slice(finalists * jury.entry_len()),
        },
        jury,
        population,
        generation: 0,
        attempt: 0,
        attempts: unless_fixed("attempts"),
        best_score: 0.0,
        flaws: Default::default(),
    };
    if arena.is_real() {
        search.begin_attempt(0);
    }
    let bytes = report::bytes(&settings, params) + history::bytes(&settings, params);
    Ok(Plant::new(arena, search, bytes))
}

/// `value` to four significant digits, so that what is judged is what a person would copy.
fn tidy(value: f64) -> f64 {
    let digits = 3.0 - libm::floor(libm::log10(value.abs()));
    if digits > 22.0 {
        return value;
    }
    // Powers of ten are exact this far, so the result is the double nearest to its decimal.
    let unit = (0..digits.abs() as u32).fold(1.0, |unit, _| unit * 10.0);
    if digits < 0.0 {
        libm::round(value / unit) * unit
    } else {
        libm::round(value * unit) / unit
    }
}

impl TuningRun<'_> {
    fn begin_attempt(&mut self, attempt: u32) {
        (self.attempt, self.generation, self.finalists.count) = (attempt, 0, 0);
        if let Some(outer) = &mut self.outer {
            let mut options =
                Options::new(self.stream.child(attempt.into()).random().bits().into());
            options.population = self.population as u32;
            let knob = |index| *varying(self.knobs).nth(index).unwrap_or(&self.knobs[0]);
            outer.start(knob, &options);
        }
        self.fill_values();
    }

    fn fill_values(&mut self) {
        let mut asked = self.outer.iter().flat_map(Cmaes::ask);
        for (value, knob) in self.values.iter_mut().zip(self.knobs.iter().cycle()) {
            let sample = (knob.low < knob.high).then(|| asked.next()).flatten();
            let sample = sample.map(|sample| if knob.integer { *sample } else { tidy(*sample) });
            *value = knob.nearest(sample.unwrap_or(knob.low));
        }
    }

    fn is_searching(&self) -> bool {
        self.generation * self.population < self.told.len()
            && self.outer.iter().all(|outer| outer.stop().is_none())
    }

    /// Moves on from a generation whose fitness is in `told`.
    fn end_generation(&mut self) -> Result<()> {
        if let Some(outer) = &mut self.outer {
            outer.tell(&self.told[self.generation * self.population..][..self.population])?;
        }
        self.generation += 1;
        self.fill_values();
        Ok(())
    }

    fn count_flaw(flaws: &mut [u32], verdict: &TuningScore) {
        if let Some(count) = verdict.flaw.and_then(|flaw| flaws.get_mut(flaw.index())) {
            *count = count.saturating_add(1);
        }
    }

    fn take_verdicts(&mut self) {
        for (index, values) in self.values.chunks_exact(self.knobs.len()).enumerate() {
            let (verdict, plan) = self.jury.verdict(index, false);
            self.told[self.generation * self.population + index] = verdict.fitness();
            self.best_score = self.best_score.max(verdict.score);
            Self::count_flaw(&mut self.flaws, &verdict);
            if verdict.flaw.is_none() {
                self.finalists.offer(verdict.score, values, plan);
            }
        }
    }

    /// The finalist that passed its hearing with the highest score.
    fn winner(&mut self) -> Option<(usize, TuningScore)> {
        let mut winner: Option<(usize, TuningScore)> = None;
        for index in 0..self.finalists.count {
            let (verdict, _) = self.jury.verdict(index, true);
            Self::count_flaw(&mut self.flaws, &verdict);
            if verdict.flaw.is_none() && winner.is_none_or(|(_, best)| verdict.score > best.score) {
                winner = Some((index, verdict));
            }
        }
        winner
    }

    fn report(
        &self,
        finalist: usize,
        verdict: &TuningScore,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<()> {
        let (settings, params, width) = (
            &self.jury.settings,
            tick.context.params,
            self.jury.entry_len(),
        );
        let entry = &self.finalists.entries[finalist * width..][..width];
        report::write(settings, params, entry, verdict, tick.results)?;
        if !history::is_kept(settings, params) {
            return Ok(());
        }
        let told = &self.told[..self.generation * self.population];
        history::write(settings.measure, told, self.population, tick.results)
    }
}

impl Run for TuningRun<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if self.is_searching() {
            if !self.jury.sit(Docket::Candidates(self.values), tick.crew)? {
                return Ok(Flow::Pending);
            }
            self.take_verdicts();
            self.end_generation()?;
            return Ok(Flow::Milestone);
        }
        if !self
            .jury
            .sit(Docket::Hearing(self.finalists.entries()), tick.crew)?
        {
            return Ok(Flow::Pending);
        }
        if let Some((index, verdict)) = self.winner() {
            return self
                .report(index, &verdict, tick)
                .map(|()| Flow::Done)
                .inspect_err(|_| tick.results.rewind(0));
        } else if self.attempt + 1 == self.attempts {
            fail!(
                NothingFound,
                "no tuning passed{}",
                Shown(|f| self.explain(f))
            );
        }
        self.begin_attempt(self.attempt + 1);
        Ok(Flow::Milestone)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: if self.is_searching() {
                "tuning"
            } else {
                "checking"
            },
            done: self.generation as u32,
            total: (self.told.len() / self.population) as u32,
            generation: self.generation as u32,
            fitness: self.best_score,
            ..Progress::default()
        }
    }

    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "; the best score was {:.3}", self.best_score)?;
        match self
            .flaws
            .iter()
            .zip(self.jury.settings.flaws())
            .max_by_key(|(count, _)| **count)
        {
            Some((0, _)) | None => Ok(()),
            Some((1, words)) => write!(f, "; one was turned down because {words}"),
            Some((count, words)) => write!(f, "; {count} were turned down because {words}"),
        }
    }

    fn save(&self, out: &mut Writer<'_>) {
        let Finalists { count, scores, .. } = &self.finalists;
        out.put(&(
            self.attempt,
            self.generation as u32,
            *count as u32,
            self.best_score,
        ));
        let counted = self.flaws.iter().zip(self.jury.settings.flaws());
        counted.for_each(|(count, _)| out.put(count));
        let told = &self.told[..self.generation * self.population];
        let numbers = [told, &scores[..*count], self.finalists.entries()];
        numbers
            .into_iter()
            .flatten()
            .for_each(|number| out.put(number));
    }

    fn restore(
        &mut self,
        context: &Context<'_>,
        _results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        let Some(state) = state else { return Ok(()) };
        let attempt = state.take_if(|attempt| *attempt < self.attempts)?;
        self.begin_attempt(attempt);
        let generations: u32 = state.take()?;
        let count =
            state.take_if(|count: &u32| *count as usize <= self.finalists.scores.len())? as usize;
        self.best_score = state.take()?;
        for (count, _) in self.flaws.iter_mut().zip(self.jury.settings.flaws()) {
            *count = state.take()?;
        }
        let mut fill = |numbers: &mut [f64]| {
            let mut numbers = numbers.iter_mut();
            numbers.try_for_each(|place| state.take_if(|n: &f64| !n.is_nan()).map(|n| *place = n))
        };
        for _ in 0..generations {
            if !self.is_searching() {
                return Err(Reader::malformed());
            }
            fill(&mut self.told[self.generation * self.population..][..self.population])?;
            self.end_generation()?;
        }
        self.finalists.count = count;
        fill(&mut self.finalists.scores[..count])?;
        for entry in self
            .finalists
            .entries
            .chunks_exact_mut(self.jury.entry_len())
            .take(count)
        {
            fill(entry)?;
            if self.jury.settings.stray(context.params, entry)?.is_some() {
                return Err(Reader::malformed());
            }
        }
        Ok(())
    }
}
