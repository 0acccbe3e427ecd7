//! Attempts, phases, and keeping the best design that has passed.

use core::fmt;

use heapless::Vec;
use serde::{Deserialize, Serialize};

use super::exam::{Exam, Fault};
use super::taste::Taste;
use super::{CoevolutionRecipe, Phase};
use crate::evolve::{Coevolution, Context, Rules, Slots, Turn};
use crate::fail;
use crate::ground::{Arena, CRC, Parts, PartsBuf, Reader, Result, Shown, Stream, Writer};
use crate::job::{Flow, Plant, Progress, Run, Setup, Tick};

const ONLY_PHASE: Phase = Phase {
    name: "evolving",
    species: &[],
    percent: 100,
};

/// The generations for which a design is furnished: at least, and while it is unsound, at most.
const FURNISHING: (u32, u32) = (80, 800);

/// All that is saved, besides the populations. It changes only on the way to a milestone.
#[derive(Default, Serialize, Deserialize)]
struct Standing {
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
    faults: Vec<(Fault, u32), 32>,
    /// How many attempts have ended with a design that passed.
    passes: u32,
    /// Whether the design in the results is of this attempt.
    is_fresh: bool,
    /// Whether that design is final, and is being furnished.
    is_furnishing: bool,
}

pub(super) struct Search<'m> {
    evolution: Coevolution<'m>,
    exam: Exam<'m>,
    slots: Slots<'m>,
    stream: Stream,
    attempts: u32,
    generations: u32,
    patience: u32,
    phases: &'static [Phase],
    taste: Option<&'m mut Taste<'m>>,
    /// How many attempts are to pass.
    runs: u32,
    now: Standing,
}

impl<'m> Search<'m> {
    pub fn plant(
        recipe: &'m CoevolutionRecipe,
        setup: &Setup<'_, 'm>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        let Setup {
            context, species, ..
        } = setup;
        let (rules, exam) = (
            Rules::from_params(context.params)?,
            Exam::new(recipe, setup)?,
        );
        let mut evolution = Coevolution::layout(arena, context, species, recipe.judge, rules)?;
        evolution.fix_and_seed(context, species)?;
        evolution.recast(exam.fixed | exam.furnishers, recipe.judge);
        if exam.furnishers.count_ones() as usize == species.len() {
            fail!(
                BadValue,
                "`species` names only those that furnish a design, and none to make one"
            );
        }
        let has_taste = context.params.text("taste") == "evolved";
        if has_taste && !cfg!(feature = "taste") {
            fail!(
                BadValue,
                "`taste` is not in this build; it is a Cargo feature"
            );
        }
        let runs = if has_taste {
            context.params.count("taste_runs").max(1)
        } else {
            1
        };
        let (team, check) = (evolution.sizes(), exam.sizes(context)?);
        let scratch_words = (check.scratch_words, team.scratch_words);
        let parts_bytes = team.parts_bytes.max(check.parts_bytes);
        let given = context
            .design
            .iter()
            .map(|part| PartsBuf::OVERHEAD + part.columns.len() + part.data.len());
        let result_bytes = [
            team.parts_bytes,
            check.parts_bytes,
            given.sum(),
            PartsBuf::OVERHEAD,
            Coevolution::history_bytes(&rules, species.len()),
            if has_taste { Taste::RESULT_BYTES } else { 0 },
        ];
        let mut search = Self {
            evolution,
            exam,
            slots: Slots::layout_apart(arena, setup.slots, scratch_words, parts_bytes),
            stream: setup.stream,
            attempts: context.params.count("attempts") * runs,
            taste: has_taste
                .then(|| Taste::layout(arena, setup.stream.child(u64::MAX - 1)))
                .flatten(),
            runs,
            generations: rules.generations,
            patience: context.params.count("patience"),
            phases: match (recipe.phases, context.params.text("phases")) {
                ([], _) | (_, "together") => &[ONLY_PHASE],
                (phases, _) => phases,
            },
            now: Standing::default(),
        };
        search.begin_attempt();
        let result_bytes = result_bytes.into_iter().fold(0, usize::saturating_add);
        Ok(Plant::new(arena, search, result_bytes))
    }

    fn phase(&self) -> &'static Phase {
        &self.phases[self.now.phase as usize]
    }

    fn is_last_phase(&self) -> bool {
        self.now.phase as usize + 1 == self.phases.len()
    }

    fn evolving(&self) -> impl Iterator<Item = usize> {
        (0..self.exam.species.len()).filter(|species| self.evolution.is_evolving(*species))
    }

    fn begin_attempt(&mut self) {
        self.evolution
            .restart(self.stream.child(self.now.attempt.into()));
        self.begin_phase();
    }

    fn begin_furnishing(&mut self) {
        self.evolution.recast(!self.exam.furnishers, None);
        self.evolution.restart(self.stream.child(u64::MAX - 2));
    }

    /// Without the feature there is none, which lets the linker leave its code out.
    fn taste(&self) -> Option<&Taste<'m>> {
        self.taste.as_deref().filter(|_| cfg!(feature = "taste"))
    }

    fn begin_phase(&mut self) {
        for (index, species) in self.exam.species.iter().enumerate() {
            let names = |phase: &Phase| phase.species.contains(&species.about().id);
            let is_guest = self.is_last_phase() && !self.phases.iter().any(names);
            if self.phase().species.is_empty() || names(self.phase()) || is_guest {
                self.evolution.wake(index);
            } else {
                self.evolution.rest(index);
            }
        }
    }

    /// Decides what follows a generation, once its design has been examined if it is to be.
    fn go_on(&mut self, results: &mut PartsBuf<'_>) -> Result<Flow> {
        let generation = self.evolution.generation();
        let lasted = generation.saturating_sub(self.now.since);
        let is_static = self.evolving().next().is_none();
        if !self.is_last_phase() {
            let is_settled = self.evolving().all(|species| {
                let best = self.evolution.best(species);
                best.is_some_and(|score| score.flaw.is_none())
                    && self.evolution.stalled_for(species).min(lasted) >= self.patience
            });
            let share = self.generations * self.phase().percent.min(100) / 100;
            if is_settled || lasted >= share {
                (self.now.phase, self.now.since) = (self.now.phase + 1, generation);
                self.begin_phase();
            }
            return Ok(Flow::Milestone);
        }
        let is_over = is_static || generation >= self.generations;
        match self.now.best {
            Some(best) if is_over || best >= 1.0 || lasted >= self.patience => {
                if self.now.is_fresh {
                    self.evolution
                        .write_history_of(!self.exam.furnishers, "fitness", results)?;
                }
                self.now.passes += 1;
            }
            None if is_over => {}
            _ => return Ok(Flow::Milestone),
        }
        if self.now.passes < self.runs && self.now.attempt + 1 < self.attempts {
            (self.now.attempt, self.now.phase, self.now.since) = (self.now.attempt + 1, 0, 0);
            (self.now.best, self.now.is_fresh) = (None, false);
            self.begin_attempt();
            return Ok(Flow::Milestone);
        } else if self.now.passes == 0 {
            fail!(
                NothingFound,
                "no design passed with `attempts`={} and `generations`={}{}",
                self.attempts / self.runs,
                self.generations,
                Shown(|f| self.explain(f))
            );
        }
        self.taste().map_or(Ok(()), |taste| taste.write(results))?;
        if self.exam.furnishers == 0 {
            return Ok(Flow::Done);
        }
        self.now.is_furnishing = true;
        self.now.faults.clear();
        self.evolution.forget_flaws();
        self.begin_furnishing();
        Ok(Flow::Milestone)
    }

    /// Evolves the species that furnish the results, and in the end adds their parts.
    fn furnish(&mut self, context: &Context<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let finished = context.with(tick.results.parts());
        let turn = self.evolution.step(&finished, &mut self.slots, tick.crew)?;
        match (turn, self.evolution.generation()) {
            (Turn::Pending, _) => Ok(Flow::Pending),
            (Turn::Generation, done) if done >= FURNISHING.0 && self.evolution.is_sound() => {
                tick.results.extend("", self.evolution.design())?;
                Ok(Flow::Done)
            }
            (Turn::Generation, done) if done >= FURNISHING.1 => fail!(
                NothingFound,
                "the design passed, but could not be furnished{}",
                Shown(|f| self.explain(f))
            ),
            _ => Ok(Flow::Milestone),
        }
    }

    /// Replaces the results with the design that has just passed.
    fn deliver(&mut self, context: &Context<'_>, results: &mut PartsBuf<'_>) -> Result<()> {
        let (design, proof) = (self.evolution.design(), self.slots.first().parts.parts());
        let recipe = self.exam.recipe;
        if let Some(part) = proof.iter().find(|part| design.get(part.name).is_some()) {
            let (id, name) = (recipe.info.about.id, part.name);
            fail!(
                BadPart,
                "the check of `{id}` wrote `{name}`, which is a species's part"
            );
        }
        // What the user gave belongs to the design only when it stands for a species.
        let stands =
            |name: &str| self.exam.fixed != 0 || (name == "game" && !recipe.game.is_empty());
        // A list that the check writes replaces the whole of a given one.
        let list = |name| str::split_once(name, '/').map(|(list, _)| list);
        let is_replaced =
            |name| list(name).is_some() && proof.iter().any(|part| list(part.name) == list(name));
        let given = context
            .design
            .iter()
            .filter(|part| stands(part.name) && !is_replaced(part.name));
        results.rewind(0);
        for part in proof.iter().chain(design.iter()).chain(given) {
            if part.name != "fitness" && results.parts().get(part.name).is_none() {
                results.copy(part.name, &part)?;
            }
        }
        if results.parts().get("title").is_none() {
            results.text("title", recipe.info.about.id)?;
        }
        Ok(())
    }

    fn examine(&mut self, context: &Context<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        // A taste may prefer a design that scores less.
        let to_beat = self.now.best.filter(|_| self.taste().is_none());
        let (design, slot) = (context.with(self.evolution.design()), self.slots.first());
        match self
            .exam
            .step(&design, to_beat, slot, &mut tick.crew.budget)?
        {
            None => return Ok(Flow::Pending),
            Some(Ok(score)) => {
                let is_better = self.now.best.is_none_or(|best| score > best);
                let is_chosen = match self.taste.as_mut().filter(|_| cfg!(feature = "taste")) {
                    Some(taste) => {
                        let metrics = slot
                            .parts
                            .parts()
                            .get("metrics")
                            .or(design.design.get("metrics"));
                        taste.prefers(metrics, score, &mut tick.crew.budget)?
                    }
                    None => Some(is_better),
                };
                let Some(is_chosen) = is_chosen else {
                    return Ok(Flow::Pending);
                };
                if is_chosen {
                    self.deliver(context, tick.results)?;
                    self.now.is_fresh = true;
                }
                if is_better {
                    (self.now.best, self.now.since) = (Some(score), self.evolution.generation());
                }
            }
            Some(Err(fault)) => match self.now.faults.iter_mut().find(|seen| seen.0 == fault) {
                Some((_, count)) => *count = count.saturating_add(1),
                // A fault that first comes after so many others is not the commonest.
                None => _ = self.now.faults.push((fault, 1)),
            },
        }
        self.slots.release();
        self.now.waiting = false;
        self.go_on(tick.results)
    }

    fn evolve(&mut self, context: &Context<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        match self.evolution.step(context, &mut self.slots, tick.crew)? {
            Turn::Pending => return Ok(Flow::Pending),
            Turn::Species => return Ok(Flow::Milestone),
            Turn::Generation => {}
        }
        // Never 0, which is the hash before any design, so that an empty one is examined too.
        let hash = CRC.checksum(self.evolution.design().bytes()) | 1;
        if self.is_last_phase() && hash != self.now.candidate {
            (self.now.candidate, self.now.waiting) = (hash, true);
            return Ok(Flow::Milestone);
        }
        self.go_on(tick.results)
    }
}

impl Run for Search<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (recipe, context) = (self.exam.recipe, tick.context);
        recipe.briefed(&context, |context| match self.now.waiting {
            _ if self.now.is_furnishing => self.furnish(context, tick),
            true => self.examine(context, tick),
            false => self.evolve(context, tick),
        })
    }

    fn progress(&self) -> Progress {
        let last = self
            .evolving()
            .last()
            .and_then(|species| self.evolution.best(species));
        Progress {
            phase: if self.now.is_furnishing {
                "furnishing"
            } else {
                self.phase().name
            },
            done: self.evolution.generation().min(self.generations),
            total: self.generations,
            generation: self.evolution.generation(),
            fitness: last.map_or(0.0, |score| score.fitness),
            attempt: self.now.attempt + 1,
            activity: if self.now.waiting {
                "checking"
            } else {
                "evolving"
            },
            ..Progress::default()
        }
    }

    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let commonest = self.now.faults.iter().max_by_key(|(_, count)| *count);
        let examined = commonest.map(|(fault, count)| (self.exam.words(*fault), *count));
        match examined.or_else(|| self.evolution.commonest_flaw()) {
            Some((words, count)) => write!(f, "; the check that failed most ({count}x): {words}"),
            None => Ok(()),
        }
    }

    fn save(&self, out: &mut Writer<'_>) {
        out.put(&self.now);
        self.taste().inspect(|taste| taste.save(out));
        self.evolution.save(out);
    }

    fn restore(
        &mut self,
        context: &Context<'_>,
        _results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        // Another revision's design stays in the results until one passes this revision's check.
        let Some(state) = state else {
            return Ok(());
        };
        self.now = state.take_if(|now: &Standing| {
            now.attempt < self.attempts
                && now.passes <= self.runs
                && (now.phase as usize) < self.phases.len()
        })?;
        if let Some(taste) = self.taste.as_mut().filter(|_| cfg!(feature = "taste")) {
            taste.restore(state)?;
        }
        match self.now.is_furnishing {
            true => self.begin_furnishing(),
            false => self.begin_attempt(),
        }
        let recipe = self.exam.recipe;
        recipe.briefed(context, |context| self.evolution.restore(context, state))
    }
}
