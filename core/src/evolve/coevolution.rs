//! Co-operative coevolution (Potter and De Jong): species take turns, and each candidate is
//! judged together with the best of the others.

use core::fmt::{Display, Write};

use super::bench::TurnEvaluator;
use super::nursery::Nursery;
use super::population::Population;
use super::{
    Context, Crew, Judge, MAX_FLAWS, Original, Rules, Score, Sizes, Slot, Slots, Species,
    named_species,
};
use crate::fail;
use crate::ground::{Arena, Budget, CRC, Parts, PartsBuf, Reader, Result, Stream, Writer};

/// The most species that can evolve together.
pub const MAX_SPECIES: usize = 20;

/// Fitness is recorded in steps of one over this.
const RECORD_SCALE: f64 = 10_000.0;

/// What a step of coevolution came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The budget ran out.
    Pending,
    /// One species has a new generation. [`Coevolution::save`] now includes it.
    Species,
    /// So has the last of them, which ends a generation.
    Generation,
}

/// The best member of each species, as parts.
struct Team<'m> {
    parts: PartsBuf<'m>,
    /// Where each species's parts start, and where the last one's end.
    marks: [u32; MAX_SPECIES + 1],
}

impl Team<'_> {
    /// The parts of the species before this one, and of those after.
    fn around(&self, species: usize) -> (Parts<'_>, Parts<'_>) {
        let before = self.parts.between(0, self.marks[species] as usize);
        (
            before,
            self.parts
                .between(self.marks[species + 1] as usize, self.parts.mark()),
        )
    }
}

/// Populations that evolve together. With one species, it is a plain genetic algorithm.
pub struct Coevolution<'m> {
    rules: Rules,
    populations: &'m mut [Population<'m>],
    /// Scores the whole design. A candidate's fitness is the mean of that and its own.
    judge: Option<&'m dyn Judge>,
    /// What one slot must hold.
    sizes: Sizes,
    team: Team<'m>,
    /// Each species's best fitness in each generation.
    history: &'m mut [u16],
    /// The species that the user's parts stand for, a bit each.
    fixed: u32,
    /// The species that keep their best member, and take no turn.
    resting: u32,
    stream: Stream,
    started: bool,
    generation: u32,
    /// The species whose turn it is.
    turn: usize,
    /// Once its next generation has been bred, the members that have been checked for repeats.
    weaned: Option<usize>,
    /// Whether the turn is not a new generation, but a second look at some of the last.
    reviewing: bool,
    evaluations: u64,
}

impl<'m> Coevolution<'m> {
    /// Carves the populations. [`Coevolution::restart`] comes next.
    pub fn layout(
        arena: &mut Arena<'m>,
        context: &Context<'_>,
        species: &[&'m dyn Species],
        judge: Option<&'m dyn Judge>,
        rules: Rules,
    ) -> Result<Self> {
        if !(1..=MAX_SPECIES).contains(&species.len()) {
            fail!(
                TooLarge,
                "from 1 to {MAX_SPECIES} species can evolve together, not {}",
                species.len()
            );
        }
        let mut each = [Sizes::default(); MAX_SPECIES];
        let mut sizes = judge.map_or(Ok(Sizes::default()), |judge| judge.sizes(context))?;
        sizes.parts_bytes = 0;
        for (own, species) in each.iter_mut().zip(species) {
            *own = species.sizes(context)?;
            sizes.scratch_words = sizes.scratch_words.max(own.scratch_words);
            sizes.parts_bytes = sizes.parts_bytes.saturating_add(own.parts_bytes);
        }
        Ok(Self {
            rules,
            populations: arena.each(species.len(), |arena, index| {
                Population::layout(arena, species[index], each[index], &rules)
            }),
            judge,
            sizes,
            team: Team {
                parts: PartsBuf::layout(arena, sizes.parts_bytes),
                marks: [0; MAX_SPECIES + 1],
            },
            history: arena.slice(rules.generations as usize * species.len()),
            fixed: 0,
            resting: 0,
            stream: Stream::new(0),
            started: false,
            generation: 0,
            turn: 0,
            weaned: None,
            reviewing: false,
            evaluations: 0,
        })
    }

    /// Fixes and seeds the `species`, as they were laid out, that the parameters `fixed` and
    /// `seeded` name.
    pub(crate) fn fix_and_seed(
        &mut self,
        context: &Context<'_>,
        species: &[&dyn Species],
    ) -> Result<()> {
        Original::validate(context)?;
        let seeded = named_species(context.params, "seeded", species)?;
        self.fixed = named_species(context.params, "fixed", species)?;
        for (index, population) in self.populations.iter_mut().enumerate() {
            population.seeded = seeded >> index & 1 == 1;
        }
        Ok(())
    }

    /// Before a restart, fixes more or other species, a bit each. The `judge` must be the one that
    /// it was laid out with, or none.
    pub(crate) fn recast(&mut self, fixed: u32, judge: Option<&'m dyn Judge>) {
        (self.fixed, self.judge) = (fixed, judge);
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn species_count(&self) -> usize {
        self.populations.len()
    }

    pub(crate) fn species(&self, index: usize) -> &'m dyn Species {
        self.populations[index].species
    }

    /// The scratch, and the room for a whole design's parts, that each slot needs.
    pub fn sizes(&self) -> Sizes {
        self.sizes
    }

    /// Starts afresh, drawing from `stream`. The count of flaws goes on.
    pub fn restart(&mut self, stream: Stream) {
        (self.stream, self.started, self.resting) = (stream, false, 0);
        (self.generation, self.turn, self.weaned) = (0, 0, None);
        self.reviewing = false;
    }

    /// Between generations, if the first species's best member has this flaw, says so, and has the
    /// next turn evaluate again up to `count` such members and breed none. That turn ends as a
    /// generation does, and takes the last one's place in the history.
    pub(crate) fn review(&mut self, flaw: u8, count: usize) -> bool {
        let waits = self.best(0).is_some_and(|best| best.flaw == Some(flaw));
        if waits && self.turn == 0 && self.weaned.is_none() && self.is_evolving(0) {
            self.populations[0].recall(flaw, count);
            (self.reviewing, self.weaned) = (true, Some(self.rules.population));
        }
        self.reviewing
    }

    /// Between generations, stops a species from evolving any further until the next restart.
    pub fn rest(&mut self, species: usize) {
        self.resting |= 1 << species;
    }

    /// Between generations, lets a resting species evolve again.
    pub fn wake(&mut self, species: usize) {
        self.resting &= !(1 << species);
    }

    /// Whether a species is neither fixed nor resting.
    pub(crate) fn is_evolving(&self, species: usize) -> bool {
        (self.fixed | self.resting) >> species & 1 == 0
    }

    /// The first species from this one on that takes turns.
    fn next_turn(&self, from: usize) -> Option<usize> {
        (from..self.populations.len()).find(|species| self.is_evolving(*species))
    }

    /// Works until a species ends its turn or the budget is spent. The slots are in use until then.
    pub fn step(
        &mut self,
        context: &Context<'_>,
        slots: &mut Slots<'_>,
        crew: &mut Crew<'_>,
    ) -> Result<Turn> {
        if !self.started {
            self.begin(context)?;
        }
        let Some(turn) = self.next_turn(self.turn) else {
            crew.budget.charge(1);
            return Ok(self.end_generation());
        };
        self.turn = turn;
        let stream = self.stream.child(self.generation.into()).child(turn as u64);
        let (before, after) = self.team.around(turn);
        let company = CRC.checksum(before.bytes()) ^ CRC.checksum(after.bytes()).rotate_left(1);
        let partly = context.with(after);
        let together = partly.with(before);
        let (earlier, rest) = self.populations.split_at_mut(turn);
        let Some((population, later)) = rest.split_first_mut() else {
            return Ok(Turn::Pending);
        };

        let (parents, next) = population.split();
        let stride = next.stride();
        let nursery = Nursery {
            parents,
            rules: &self.rules,
            alone: context,
            together: &together,
            company,
            stream,
            original: Original::read(context),
            is_lead: turn == 0,
        };
        let breed = |index, words: &mut [u64], slot: &mut Slot<'_>, budget: &mut Budget| {
            let bred = nursery.breed(index, words, &|_| false, &mut slot.parts, budget);
            bred.map(|()| true)
        };
        if self.weaned.is_none() && !slots.run(next.words, stride, crew, breed)? {
            return Ok(Turn::Pending);
        }
        let weaned = self.weaned.get_or_insert(0);
        while *weaned < self.rules.population {
            if crew.budget.is_spent() {
                return Ok(Turn::Pending);
            }
            nursery.wean(*weaned, next, &mut slots.first().parts, &mut crew.budget)?;
            *weaned += 1;
        }

        let bench = TurnEvaluator {
            species: population.species,
            genome_bytes: population.now.genome_bytes,
            judge: self.judge,
            alone: context,
            together: &together,
            others: [earlier, later],
            turn,
            fixed: self.fixed,
            resting: self.resting,
            partners: self.rules.partners,
            stream,
        };
        let evaluate = |index, words: &mut [u64], slot: &mut Slot<'_>, budget: &mut Budget| {
            bench.evaluate(index, words, slot, budget)
        };
        if !slots.run(population.next.words, stride, crew, evaluate)? {
            return Ok(Turn::Pending);
        }

        let evaluated = u64::from(population.commit(company));
        self.evaluations += evaluated * u64::from(1 + self.rules.partners);
        crew.budget
            .charge(self.rules.population as u64 * (4 + stride as u64 / 8));
        self.assemble(context)?;
        (self.turn, self.weaned) = (turn + 1, None);
        if core::mem::take(&mut self.reviewing) {
            self.generation = self.generation.saturating_sub(1);
            return Ok(self.end_generation());
        }
        Ok(match self.next_turn(self.turn) {
            Some(_) => Turn::Species,
            None => self.end_generation(),
        })
    }

    fn begin(&mut self, context: &Context<'_>) -> Result<()> {
        self.team.parts.rewind(0);
        for (index, population) in self.populations.iter_mut().enumerate() {
            self.team.marks[index] = self.team.parts.mark() as u32;
            if self.fixed >> index & 1 == 0 {
                let mut random = self.stream.child(u64::MAX).child(index as u64).random();
                population.restart(
                    &context.with(self.team.parts.parts()),
                    index == 0,
                    &mut random,
                )?;
                population.species.express(
                    context,
                    population.now.genome(0),
                    &mut self.team.parts,
                )?;
            }
        }
        self.team.marks[self.populations.len()] = self.team.parts.mark() as u32;
        self.started = true;
        Ok(())
    }

    fn assemble(&mut self, context: &Context<'_>) -> Result<()> {
        self.team.parts.rewind(0);
        for (index, population) in self.populations.iter().enumerate() {
            if self.fixed >> index & 1 == 0 {
                population.species.express(
                    context,
                    population.now.genome(0),
                    &mut self.team.parts,
                )?;
            }
            self.team.marks[index + 1] = self.team.parts.mark() as u32;
        }
        Ok(())
    }

    fn end_generation(&mut self) -> Turn {
        let count = self.populations.len();
        for species in 0..count {
            let fitness = self.best(species).map_or(0.0, |score| score.fitness);
            if let Some(place) = self
                .history
                .get_mut(self.generation as usize * count + species)
            {
                *place = libm::round(fitness * RECORD_SCALE) as u16;
            }
        }
        (self.generation, self.turn) = (self.generation.saturating_add(1), 0);
        Turn::Generation
    }

    /// The generations finished since the last restart.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// The candidates evaluated in finished turns, through every restart.
    pub fn evaluations(&self) -> u64 {
        self.evaluations
    }

    /// The best member of each species that is not fixed, as parts.
    pub fn design(&self) -> Parts<'_> {
        self.team.parts.parts()
    }

    /// The valid members of a species's last generation, best first, with their genomes.
    pub fn members(&self, species: usize) -> impl Iterator<Item = (Score, &[u8])> + Clone {
        let population = &self.populations[species];
        let has_members = self.started && self.fixed >> species & 1 == 0;
        let count = if has_members { population.len() } else { 0 };
        (0..count).filter_map(|index| {
            Some((
                population.now.member(index).score()?,
                population.now.genome(index),
            ))
        })
    }

    /// The score of a species's best member, unless it has no valid one.
    pub fn best(&self, species: usize) -> Option<Score> {
        self.members(species).next().map(|(score, _)| score)
    }

    /// Whether the best member of every species that is not fixed may be delivered.
    pub fn is_sound(&self) -> bool {
        let mut free = (0..self.populations.len()).filter(|index| self.fixed >> index & 1 == 0);
        free.all(|index| self.best(index).is_some_and(|score| score.flaw.is_none()))
    }

    /// The generations since a species's best fitness last rose.
    pub(crate) fn stalled_for(&self, species: usize) -> u32 {
        let past = self
            .recorded()
            .iter()
            .skip(species)
            .step_by(self.populations.len());
        let latest = past.clone().next_back();
        past.rev()
            .skip(1)
            .take_while(|fitness| Some(*fitness) >= latest)
            .count() as u32
    }

    /// The words for a flaw in one of a species's scores.
    pub fn flaw(&self, species: usize, flaw: u8) -> Option<&'static str> {
        match usize::from(flaw).checked_sub(MAX_FLAWS) {
            None => self.populations[species]
                .species
                .flaws()
                .get(usize::from(flaw)),
            Some(flaw) => self.judge?.flaws().get(flaw),
        }
        .copied()
    }

    /// The flaw that has turned down the most candidates since [`Coevolution::forget_flaws`], and
    /// how many.
    pub(crate) fn commonest_flaw(&self) -> Option<(&'static str, u32)> {
        let tallies = self
            .populations
            .iter()
            .enumerate()
            .flat_map(|(species, population)| {
                (0..)
                    .zip(population.flaws)
                    .map(move |(flaw, count)| (species, flaw, count))
            });
        let (species, flaw, count) = tallies
            .max_by_key(|tally| tally.2)
            .filter(|tally| tally.2 > 0)?;
        Some((self.flaw(species, flaw)?, count))
    }

    /// Starts the count of flaws again.
    pub(crate) fn forget_flaws(&mut self) {
        for population in self.populations.iter_mut() {
            population.flaws.fill(0);
        }
    }

    fn recorded(&self) -> &[u16] {
        let cells = (self.generation as usize).saturating_mul(self.populations.len());
        &self.history[..cells.min(self.history.len())]
    }

    /// The most that [`Coevolution::write_history`] adds for so many species.
    pub fn history_bytes(rules: &Rules, species: usize) -> usize {
        // The columns are counted with the species, so some of the overhead's room for them is spare.
        PartsBuf::OVERHEAD - 32 + species * (64 + rules.generations as usize * size_of::<f64>())
    }

    /// Adds a table of each species's best fitness in each generation since the last restart.
    pub fn write_history(&self, name: impl Display, out: &mut PartsBuf<'_>) -> Result<()> {
        self.write_history_of(u32::MAX, name, out)
    }

    /// The same, for only some species, a bit each.
    pub(crate) fn write_history_of(
        &self,
        species: u32,
        name: impl Display,
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let is_shown = |index: usize| species >> (index % self.populations.len()) & 1 == 1;
        let mut columns = heapless::String::<{ MAX_SPECIES * 64 }>::new();
        for (_, population) in self
            .populations
            .iter()
            .enumerate()
            .filter(|(at, _)| is_shown(*at))
        {
            let _ = write!(columns, "{:.63},", population.species.about().id);
        }
        let cells = self
            .recorded()
            .iter()
            .enumerate()
            .filter(|(at, _)| is_shown(*at))
            .map(|(_, fitness)| f64::from(*fitness) / RECORD_SCALE);
        out.table(name, columns.trim_end_matches(','), cells)
    }

    /// Writes the populations as they stood after the last finished turn.
    pub fn save(&self, out: &mut Writer<'_>) {
        let begun =
            self.started && (self.generation > 0 || self.populations.iter().any(|p| p.scored));
        out.put(&(begun, self.evaluations));
        let tallies = self
            .populations
            .iter()
            .flat_map(|population| &population.flaws);
        tallies.for_each(|count| out.put(count));
        if !begun {
            return;
        }
        out.put(&(self.generation, self.turn as u32, self.resting));
        self.recorded().iter().for_each(|fitness| out.put(fitness));
        for (index, population) in self.populations.iter().enumerate() {
            if self.fixed >> index & 1 == 0 {
                population.save(out);
            }
        }
    }

    /// Reads what [`Coevolution::save`] wrote. Call it after restarting on the same stream.
    pub fn restore(&mut self, context: &Context<'_>, from: &mut Reader<'_>) -> Result<()> {
        (self.started, self.evaluations) = from.take()?;
        for count in self
            .populations
            .iter_mut()
            .flat_map(|population| &mut population.flaws)
        {
            *count = from.take()?;
        }
        if !self.started {
            return Ok(());
        }
        self.generation = from.take()?;
        self.turn = from.take_if(|turn: &u32| (*turn as usize) < self.populations.len())? as usize;
        self.resting = from.take()?;
        for index in 0..self.recorded().len() {
            self.history[index] = from.take()?;
        }
        for (index, population) in self.populations.iter_mut().enumerate() {
            if self.fixed >> index & 1 == 0 {
                population.restore(from)?;
            }
        }
        self.assemble(context)
    }
}
