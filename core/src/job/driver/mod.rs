//! The one driver of every recipe that evolves species: attempts, phases and generations,
//! examining the best design, choosing among those that pass, and furnishing the choice.

mod designer;
mod plant;
mod taste;

use heapless::Vec;
use serde::{Deserialize, Serialize};

pub(crate) use self::designer::{
    Briefing, Candidate, DesignTarget, Designer, ExamFailure, Judgement, Next,
};
pub(crate) use self::plant::{AttemptPlan, bystanders};
pub(crate) use self::taste::Taste;
use super::{Flow, Phase, Progress, Tick};
use crate::evolve::{Coevolution, Context, Crew, Judge, Slots, Turn};
use crate::fail;
use crate::ground::{CRC, Parts, Reader, Result, Shown, Stream, Writer};
use crate::play::Library;

/// The generations for which a design is furnished: at least, and while it is unsound, at most.
const FURNISHING: (u32, u32) = (80, 800);

/// What the driver saves of the piece in hand, besides the populations. It changes only on the way
/// to a milestone. Released checkpoints hold it as it is.
#[derive(Default, Serialize, Deserialize)]
struct DriverState {
    attempt: u32,
    phase: u32,
    /// The generation in which the phase began, or in which the results last improved.
    since: u32,
    /// The best score of a design that has passed in this attempt.
    best: Option<f64>,
    /// The hash of the design that was last sent to be examined, and whether it still waits.
    candidate: u64,
    waiting: bool,
    /// How often each fault has turned a design down.
    faults: Vec<(ExamFailure, u32), 32>,
    /// How many attempts have ended with a design that passed.
    passes: u32,
    /// Whether the design in the results is of this attempt.
    is_fresh: bool,
    /// Whether that design is final, and is being furnished.
    is_furnishing: bool,
}

/// What a slice of evolving or examining came to.
enum DriverEvent {
    Turn(Turn),
    Examined(Judgement),
}

pub(crate) struct Driver<'m> {
    pub evolution: Coevolution<'m>,
    pub slots: Slots<'m>,
    judge: Option<&'m dyn Judge>,
    /// The species that the user's parts stand for, and those that furnish, a bit each.
    fixed: u32,
    furnishers: u32,
    stream: Stream,
    /// For each that is to pass.
    attempts: u32,
    patience: Option<u32>,
    review: Option<(u8, u8)>,
    phases: &'static [Phase],
    taste: Option<&'m mut Taste<'m>>,
    /// How many attempts at a piece are to pass.
    runs: u32,
    /// The examination's own.
    total: f64,
    now: DriverState,
}

impl<'m> Driver<'m> {
    /// The attempt in hand, from 0.
    pub fn attempt(&self) -> u32 {
        self.now.attempt
    }

    /// How many attempts at the piece in hand have failed.
    pub fn failures(&self) -> u32 {
        self.now.attempt.saturating_sub(self.now.passes)
    }

    /// The fault that examinations have found most often, and how often.
    pub fn commonest_fault(&self) -> Option<(ExamFailure, u32)> {
        let faults = self.now.faults.iter().copied();
        faults.max_by_key(|(_, count)| *count)
    }

    /// Without the feature there is none, which lets the linker leave its code out.
    fn taste(&self) -> Option<&Taste<'m>> {
        self.taste.as_deref().filter(|_| cfg!(feature = "taste"))
    }

    fn is_last_phase(&self) -> bool {
        self.now.phase as usize + 1 == self.phases.len()
    }

    fn evolving(&self) -> impl Iterator<Item = usize> {
        (0..self.evolution.species_count()).filter(|index| self.evolution.is_evolving(*index))
    }

    /// Starts on the designer's piece in hand, with no attempts made.
    fn begin_piece(&mut self, designer: &mut dyn Designer) -> Flow {
        let faults = core::mem::take(&mut self.now.faults);
        self.now = DriverState {
            faults,
            ..DriverState::default()
        };
        if let Some(taste) = self.taste.as_mut() {
            taste.forget_designs();
        }
        self.slots.release();
        self.begin_attempt(designer);
        Flow::Milestone
    }

    fn begin_attempt(&mut self, designer: &mut dyn Designer) {
        designer.begin_attempt();
        self.restart(designer);
    }

    /// Starts the populations afresh, for the attempt in hand or for furnishing.
    fn restart(&mut self, designer: &dyn Designer) {
        if self.now.is_furnishing {
            self.evolution.recast(!self.furnishers, None);
            self.evolution.restart(self.stream.child(u64::MAX - 2));
        } else {
            (self.evolution).recast(self.fixed | self.furnishers, self.judge);
            self.evolution.restart(designer.stream(self.now.attempt));
            self.begin_phase();
        }
    }

    fn begin_phase(&mut self) {
        let phase = &self.phases[self.now.phase as usize];
        for index in 0..self.evolution.species_count() {
            let id = self.evolution.species(index).about().id;
            let names = |phase: &Phase| phase.species.contains(&id);
            let is_guest = self.is_last_phase() && !self.phases.iter().any(names);
            if phase.species.is_empty() || names(phase) || is_guest {
                self.evolution.wake(index);
            } else {
                self.evolution.rest(index);
            }
        }
    }

    fn step(&mut self, designer: &mut dyn Designer, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if let Some(flow) = designer.prepare(self, tick)? {
            return Ok(flow);
        }
        let (context, results) = (tick.context, tick.results.parts());
        let mut work = |library: Library<'_>| {
            self.work(
                designer,
                &Context { library, ..context },
                results,
                tick.crew,
            )
        };
        let (event, fault) = match designer.can_recover() {
            true => context.library.watch(work),
            false => (work(context.library), Ok(())),
        };
        if let Err(fault) = fault {
            designer.recover(fault, tick.results)?;
            self.now.faults.clear();
            return Ok(self.begin_piece(designer));
        }
        match event? {
            DriverEvent::Turn(Turn::Pending) => Ok(Flow::Pending),
            DriverEvent::Turn(Turn::Species) => Ok(Flow::Milestone),
            DriverEvent::Turn(_) if self.now.is_furnishing => self.after_furnishing(designer, tick),
            DriverEvent::Turn(_) => self.after_generation(designer, tick),
            DriverEvent::Examined(judgement) => self.after_examination(judgement, designer, tick),
        }
    }

    /// Does all that plays a game. What follows from it is kept out of line, so that the searches
    /// run under few frames of stack.
    fn work(
        &mut self,
        designer: &dyn Designer,
        context: &Context<'_>,
        results: Parts<'_>,
        crew: &mut Crew<'_>,
    ) -> Result<DriverEvent> {
        let mut briefing = designer.briefing(results);
        if self.now.waiting {
            let candidate = Candidate {
                context: *context,
                briefing,
                design: self.evolution.design(),
                stream: designer.stream(self.now.attempt).child(u64::MAX - 1),
                // A taste may prefer a design that scores less.
                to_beat: self.now.best.filter(|_| self.taste().is_none()),
            };
            let (total, slot) = (&mut self.total, self.slots.first());
            let judgement = designer.examine(&candidate, total, slot, &mut crew.budget)?;
            return Ok(judgement.map_or(DriverEvent::Turn(Turn::Pending), DriverEvent::Examined));
        } else if self.now.is_furnishing {
            briefing.draft = designer.piece().within(results);
        } else if let Some((flaw, count)) = self.review {
            self.evolution.review(flaw, count.into());
        }
        let evolve = |context: &Context<'_>| self.evolution.step(context, &mut self.slots, crew);
        briefing.over(context, evolve).map(DriverEvent::Turn)
    }

    #[inline(never)]
    fn after_generation(
        &mut self,
        designer: &mut dyn Designer,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Flow> {
        let best = self.evolution.best(0).and_then(|score| score.flaw);
        let awaits_review = self.review.is_some_and(|(flaw, _)| best == Some(flaw));
        if awaits_review && self.evolution.is_evolving(0) {
            return Ok(Flow::Milestone);
        }
        match designer.pace(self, &tick.context, tick.results.parts())? {
            Next::Evolve => return Ok(Flow::Milestone),
            Next::GiveUp => return self.end_attempt(designer, tick),
            Next::Examine => {}
        }
        // Never 0, which is the hash before any design, so that an empty one is examined too.
        let hash = CRC.checksum(self.evolution.design().bytes()) | 1;
        if self.is_last_phase() && (hash != self.now.candidate || self.patience.is_none()) {
            (self.now.candidate, self.now.waiting) = (hash, true);
            return Ok(Flow::Milestone);
        }
        self.go_on(designer, tick)
    }

    #[inline(never)]
    fn after_examination(
        &mut self,
        judgement: Judgement,
        designer: &mut dyn Designer,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Flow> {
        match judgement {
            Ok(score) => {
                let is_better = self.now.best.is_none_or(|best| score > best);
                let has_say = cfg!(feature = "taste") && designer.piece() != DesignTarget::Draft;
                let is_chosen = match self.taste.as_mut().filter(|_| has_say) {
                    Some(taste) => {
                        let design = tick.context.with(self.evolution.design());
                        let examined = design.with(self.slots.first().parts.parts());
                        let metrics = examined.design.get("metrics");
                        taste.prefers(metrics, score, &mut tick.crew.budget)?
                    }
                    None => Some(is_better),
                };
                let Some(is_chosen) = is_chosen else {
                    return Ok(Flow::Pending);
                };
                if is_chosen {
                    designer.deliver(self, &tick.context, tick.results)?;
                    self.now.is_fresh = true;
                }
                if is_better {
                    (self.now.best, self.now.since) = (Some(score), self.evolution.generation());
                }
            }
            Err(fault) => match self.now.faults.iter_mut().find(|seen| seen.0 == fault) {
                Some((_, count)) => *count = count.saturating_add(1),
                // A fault that first comes after so many others is not the commonest.
                None => _ = self.now.faults.push((fault, 1)),
            },
        }
        self.slots.release();
        self.now.waiting = false;
        self.go_on(designer, tick)
    }

    /// Ends the phase or the attempt if it is time to, once the generation's design has been
    /// examined if it is to be.
    fn go_on(&mut self, designer: &mut dyn Designer, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let Some(patience) = self.patience else {
            return self.end_attempt(designer, tick);
        };
        let (generation, generations) = (self.evolution.generation(), self.generations());
        let lasted = generation.saturating_sub(self.now.since);
        if !self.is_last_phase() {
            let is_settled = self.evolving().all(|species| {
                let best = self.evolution.best(species);
                best.is_some_and(|score| score.flaw.is_none())
                    && self.evolution.stalled_for(species).min(lasted) >= patience
            });
            let percent = self.phases[self.now.phase as usize].percent.min(100);
            if is_settled || lasted >= generations * percent / 100 {
                (self.now.phase, self.now.since) = (self.now.phase + 1, generation);
                self.begin_phase();
            }
            return Ok(Flow::Milestone);
        }
        let is_over = self.evolving().next().is_none() || generation >= generations;
        let is_settled = |best: f64| best >= 1.0 || lasted >= patience;
        match is_over || self.now.best.is_some_and(is_settled) {
            true => self.end_attempt(designer, tick),
            false => Ok(Flow::Milestone),
        }
    }

    fn generations(&self) -> u32 {
        self.evolution.rules().generations
    }

    /// How many attempts at the piece in hand are to pass.
    fn runs(&self, designer: &dyn Designer) -> u32 {
        match designer.piece() {
            DesignTarget::Draft => 1,
            _ => self.runs,
        }
    }

    fn end_attempt(
        &mut self,
        designer: &mut dyn Designer,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Flow> {
        let (piece, runs) = (designer.piece(), self.runs(designer));
        if self.now.is_fresh && piece != DesignTarget::Draft {
            let name = format_args!("{piece}fitness");
            (self.evolution).write_history_of(!self.furnishers, name, tick.results)?;
        }
        self.now.passes += u32::from(self.now.best.is_some());
        if self.now.passes < runs && self.now.attempt + 1 < self.attempts * runs {
            (self.now.attempt, self.now.phase, self.now.since) = (self.now.attempt + 1, 0, 0);
            (self.now.best, self.now.is_fresh) = (None, false);
            self.begin_attempt(designer);
            return Ok(Flow::Milestone);
        } else if self.now.passes == 0 {
            designer.retreat(self, tick)?;
            return Ok(self.begin_piece(designer));
        }
        if piece != DesignTarget::Draft {
            (self.taste()).map_or(Ok(()), |taste| taste.write(piece, tick.results))?;
            if self.furnishers != 0 {
                self.now.is_furnishing = true;
                self.forget_faults();
                self.restart(designer);
                return Ok(Flow::Milestone);
            }
        }
        self.end_piece(designer, tick)
    }

    fn forget_faults(&mut self) {
        self.now.faults.clear();
        self.evolution.forget_flaws();
    }

    /// Adds the furnishers' parts to the piece, once they are good enough.
    #[inline(never)]
    fn after_furnishing(
        &mut self,
        designer: &mut dyn Designer,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Flow> {
        let generation = self.evolution.generation();
        if generation >= FURNISHING.0 && self.evolution.is_sound() {
            (tick.results).extend(designer.piece(), self.evolution.design())?;
            return self.end_piece(designer, tick);
        } else if generation >= FURNISHING.1 {
            fail!(
                NothingFound,
                "the design passed, but could not be furnished{}",
                Shown(|f| designer.explain(self, f))
            );
        }
        Ok(Flow::Milestone)
    }

    fn end_piece(
        &mut self,
        designer: &mut dyn Designer,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Flow> {
        if designer.advance(&tick.context, tick.results)? {
            return Ok(Flow::Done);
        }
        self.forget_faults();
        Ok(self.begin_piece(designer))
    }

    fn progress(&self, designer: &dyn Designer) -> Progress {
        if let Some(progress) = designer.prelude() {
            return progress;
        }
        let generation = self.evolution.generation();
        let best = self.evolution.best(self.evolving().last().unwrap_or(0));
        let flaw = best.and_then(|score| score.flaw);
        let mut progress = Progress {
            phase: self.phases[self.now.phase as usize].name,
            done: generation.min(self.generations()),
            total: self.generations(),
            generation,
            fitness: best.map_or(0.0, |score| score.fitness),
            attempt: self.now.attempt + 1,
            activity: match self.review {
                _ if self.now.waiting => "checking",
                Some((awaits, _)) if flaw == Some(awaits) => "reviewing",
                _ => "evolving",
            },
            ..Progress::default()
        };
        if self.now.is_furnishing {
            progress.phase = "furnishing";
        }
        designer.describe(self, &mut progress);
        progress
    }

    fn save(&self, designer: &dyn Designer, out: &mut Writer<'_>) {
        out.put(&self.now);
        self.taste().inspect(|taste| taste.save(out));
        designer.save(out);
        if designer.prelude().is_none() {
            self.evolution.save(out);
        }
    }

    fn restore(
        &mut self,
        designer: &mut dyn Designer,
        context: &Context<'_>,
        results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        let Some(state) = state else {
            designer.restore(self, context, results, None)?;
            self.restart(designer);
            return Ok(());
        };
        self.now = state.take_if(|now: &DriverState| {
            now.attempt < self.attempts * self.runs
                && now.passes <= self.runs
                && (now.phase as usize) < self.phases.len()
        })?;
        if let Some(taste) = self.taste.as_mut().filter(|_| cfg!(feature = "taste")) {
            taste.restore(state)?;
        }
        designer.restore(self, context, results, Some(state))?;
        if designer.prelude().is_some() {
            return Ok(());
        }
        self.restart(designer);
        let restore = |context: &Context<'_>| self.evolution.restore(context, state);
        designer.briefing(results).over(context, restore)
    }
}
