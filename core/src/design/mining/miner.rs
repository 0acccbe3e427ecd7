//! A whole mining run: screen the challenges, evolve mechanics, and write the catalogue.

mod dropped;

use core::fmt::Display;

use super::MechanicSpecies;
use super::course::{ChallengeSearch, Challenges};
use super::rank::MechanicResult;
use super::space::Space;
use super::species::{FAULTS, Genome};
use crate::design::ruleset::PlayRules;
use crate::evolve::{Coevolution, Context, Crew, Judge, Rules, Slots, Turn};
use crate::fail;
use crate::ground::{
    About, Arena, Listed, PartsBuf, Reader, Result, Scratch, Shown, Stream, Writer,
};
use crate::job::{Flow, Progress};
use crate::play::{Input, Mechanic};

/// The most entries in a catalogue.
pub(super) const MAX_ENTRIES: usize = 32;
/// The most bytes of an entry's texts, with their names.
const ENTRY_BYTES: usize = 1024;

pub(crate) struct Miner<'m> {
    engine: Coevolution<'m>,
    generations: u32,
    /// The challenges that have yet to be screened, and those that passed, a bit each.
    unscreened: u32,
    screened: u32,
    /// Whether each entry gets the first level that it opens, and inputs that win it.
    with_proofs: bool,
    /// The list of those that were [`dropped`], if any were, and then the entries.
    catalogue: PartsBuf<'m>,
    catalogue_bytes: usize,
    entries: usize,
}

impl<'m> Miner<'m> {
    pub fn layout(
        arena: &mut Arena<'m>,
        context: &Context<'_>,
        stream: Stream,
        with_proofs: bool,
    ) -> Result<Self> {
        let (challenges, params) = (Challenges::read(context)?, context.params);
        let usual = if challenges.paper {
            100
        } else {
            (4 * Space::read(context)?.fields().len()).max(16)
        };
        let population = params
            .int("mining_population")
            .map_or(usual, |size| size as usize);
        let generations = params.count("mining_generations");
        let archive = Rules {
            population,
            elites: population * 5 / 8,
            tournament: 4,
            newcomers: 10,
            crossover: 15,
            mutation: 100,
            partners: 0,
            novel: true,
            generations,
        };
        let published = Rules {
            elites: 1,
            tournament: 0,
            newcomers: 0,
            crossover: 100,
            mutation: 15,
            novel: false,
            ..archive
        };
        let rules = if challenges.paper { published } else { archive };
        let mut engine = Coevolution::layout(arena, context, &[&MechanicSpecies], None, rules)?;
        engine.restart(stream);
        let proof_bytes = challenges.grid_bytes() + Input::part_bytes(challenges.max_inputs());
        let catalogue_bytes = population.min(params.count("max_mechanics") as usize)
            * (ENTRY_BYTES + if with_proofs { proof_bytes } else { 0 });
        Ok(Self {
            engine,
            generations,
            unscreened: challenges.drawable(),
            screened: 0,
            with_proofs,
            catalogue: PartsBuf::layout(arena, catalogue_bytes),
            catalogue_bytes,
            entries: 0,
        })
    }

    /// Names the code that a catalogue depends on.
    pub fn uses(context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        name(MechanicSpecies.about());
        name(Challenges::read(context)?.game.info().about);
        for index in Space::read(context)?.modifiers() {
            name(context.library.modifiers[usize::from(index)].info().about);
        }
        Ok(())
    }

    /// The scratch and room for parts that each slot needs.
    pub fn slot_sizes(&self) -> (usize, usize) {
        let sizes = self.engine.sizes();
        (
            Scratch::words_for::<ChallengeSearch>(sizes.scratch_words),
            sizes.parts_bytes,
        )
    }

    pub fn catalogue_bytes(&self) -> usize {
        self.catalogue_bytes
    }

    /// Adds the finished catalogue, as `list/N/mechanic` and so on, best first.
    pub fn deliver(&self, list: &str, out: &mut PartsBuf<'_>) -> Result<()> {
        for part in self.catalogue.parts().iter() {
            match part.text().filter(|_| part.name == dropped::LIST) {
                Some(names) => dropped::write_note(names, out)?,
                None => out.copy(format_args!("{list}/{}", part.name), &part)?,
            }
        }
        Ok(())
    }

    /// Notes in a job's results that an entry has been dropped after all.
    pub fn note_dropped(mechanic: &str, results: &mut PartsBuf<'_>) -> Result<()> {
        dropped::write_note(format_args!("`{mechanic}`"), results)
    }

    fn dropped(&self) -> Option<&str> {
        self.catalogue.parts().text(dropped::LIST)
    }

    /// Says which mechanics were dropped, to follow a reason for giving up.
    fn explain_dropped(&self) -> impl Display {
        Shown(|f| match self.dropped() {
            Some(names) => write!(f, "; {}: {names}", dropped::REASON),
            None => Ok(()),
        })
    }

    pub fn step(
        &mut self,
        context: &Context<'_>,
        slots: &mut Slots<'_>,
        crew: &mut Crew<'_>,
    ) -> Result<Flow> {
        let challenges = Challenges::read(context)?;
        if self.unscreened != 0 {
            return self.screen(&challenges, slots, crew);
        } else if self.screened == 0 {
            let id = challenges.game.info().about.id;
            fail!(
                NothingFound,
                "no built-in challenge suits `{id}`; give a level that it cannot win to mine on"
            );
        } else if self.engine.generation() >= self.generations {
            return self.report(context, &challenges, slots, crew);
        }
        let mut bytes = [0; 48];
        let mut brief = PartsBuf::new(&mut bytes);
        brief.record("screened", "challenges", &[self.screened.into()])?;
        let context = context.with(brief.parts());
        // Each evaluation watches its own play. What fails here is a modifier, as it is bred.
        let (turn, fault) = context.library.watch(|library| {
            self.engine
                .step(&Context { library, ..context }, slots, crew)
        });
        if let Err(fault) = fault {
            dropped::add(fault, &mut self.catalogue)?;
        }
        if turn? == Turn::Pending {
            return Ok(Flow::Pending);
        }
        let members = self.engine.members(0);
        for (_, bytes) in members.filter(|(score, _)| score.flaw == Some(FAULTS)) {
            if let Some(mechanic) = Space::read(&context)?.mechanic(&Genome::of(bytes).gene) {
                dropped::add(format_args!("`{mechanic}`"), &mut self.catalogue)?;
            }
        }
        Ok(Flow::Milestone)
    }

    /// Tries the next challenge with no mechanic.
    fn screen(
        &mut self,
        challenges: &Challenges<'_>,
        slots: &mut Slots<'_>,
        crew: &mut Crew<'_>,
    ) -> Result<Flow> {
        let index = self.unscreened.trailing_zeros() as usize;
        let (attempt, words) = slots.first().scratch.resume(|| ChallengeSearch::new(index));
        let rules = PlayRules {
            game: challenges.game,
            mechanic: None,
        };
        let mut memory = challenges.layout(&mut Arena::new(words));
        match attempt.run(challenges, rules, &mut memory, &mut crew.budget)? {
            None => return Ok(Flow::Pending),
            Some(true) if index < challenges.given => {
                fail!(
                    NothingFound,
                    "{} can be won with no mechanic, so there is nothing to mine on it",
                    challenges.name(index)
                )
            }
            Some(won) => self.screened |= u32::from(!won) << index,
        }
        self.unscreened &= !(1 << index);
        slots.release();
        Ok(Flow::Milestone)
    }

    /// The best mechanic of each niche and each behaviour, best first. Two that the game has
    /// different names for are both kept, though they open the same challenges.
    fn entries<'a>(
        &self,
        space: Space<'a>,
        most: usize,
    ) -> heapless::Vec<(Mechanic<'a>, MechanicResult, u32), MAX_ENTRIES> {
        let mut entries = heapless::Vec::<(Mechanic<'a>, MechanicResult, u32), MAX_ENTRIES>::new();
        for (score, bytes) in self
            .engine
            .members(0)
            .filter(|(score, _)| score.flaw.is_none())
        {
            let Genome { gene, record } = Genome::of(bytes);
            let Some(mechanic) = space.mechanic(&gene) else {
                continue;
            };
            let name = |mechanic: &Mechanic<'_>| mechanic.phrase().map(|phrase| phrase.name);
            let is_new = entries.iter().all(|(other, theirs, niche)| {
                let is_named_apart = name(&mechanic).is_some() && name(&mechanic) != name(other);
                *niche != score.niche
                    && (is_named_apart || theirs.behaviour() != record.behaviour())
            });
            if is_new && entries.len() < most && record.opens & self.screened != 0 {
                // Those that were crowded out of the elite come last among the members.
                let place = entries.iter().position(|(other, theirs, _)| {
                    theirs.fitness(other) < record.fitness(&mechanic)
                });
                let _ = entries.insert(
                    place.unwrap_or(entries.len()),
                    (mechanic, record, score.niche),
                );
            }
        }
        entries
    }

    /// Adds the next entry to the catalogue.
    fn report(
        &mut self,
        context: &Context<'_>,
        challenges: &Challenges<'_>,
        slots: &mut Slots<'_>,
        crew: &mut Crew<'_>,
    ) -> Result<Flow> {
        let entries = self.entries(
            Space::read(context)?,
            if challenges.paper { 1 } else { MAX_ENTRIES },
        );
        let entries =
            &entries[..(entries.len()).min(context.params.count("max_mechanics") as usize)];
        let number = self.entries;
        let Some((mechanic, record, _)) = entries.get(number) else {
            if number == 0 {
                let what = if challenges.given > 0 {
                    "the first level"
                } else {
                    "any challenge"
                };
                fail!(
                    NothingFound,
                    "none of the {} mechanics that were tried opens {what}{}",
                    self.engine.evaluations(),
                    self.explain_dropped()
                );
            }
            return Ok(Flow::Done);
        };
        let out = &mut self.catalogue;
        let opens = (0..32).filter(|index| (record.opens & self.screened) >> index & 1 == 1);
        if let Some(first) = opens.clone().next().filter(|_| self.with_proofs) {
            let (attempt, words) = slots.first().scratch.resume(|| ChallengeSearch::new(first));
            let rules = PlayRules {
                game: challenges.game,
                mechanic: Some(*mechanic),
            };
            let mut memory = challenges.layout(&mut Arena::new(words));
            match attempt.run(challenges, rules, &mut memory, &mut crew.budget)? {
                None => return Ok(Flow::Pending),
                Some(false) => fail!(
                    CheckFailed,
                    "`{mechanic}` no longer opens {}",
                    challenges.name(first)
                ),
                Some(true) => {}
            }
            out.text(format_args!("{number}/level"), challenges.name(first))?;
            if challenges.given == 0 {
                challenges.draw(first, format_args!("{number}/rows"), out)?;
            }
            Input::write(
                memory.0.inputs.get(),
                challenges.game.info(),
                format_args!("{number}/inputs"),
                out,
            )?;
            slots.release();
        }
        out.text(format_args!("{number}/mechanic"), mechanic)?;
        out.text(format_args!("{number}/name"), mechanic.name())?;
        out.text(format_args!("{number}/description"), mechanic.description())?;
        out.text(
            format_args!("{number}/opens"),
            Listed(opens.map(|index| challenges.name(index))),
        )?;
        let values = [
            libm::round(record.fitness(mechanic) * 1e3) / 1e3,
            u8::from(record.is_win_button()).into(),
        ];
        out.record(
            format_args!("{number}/_"),
            "fitness,win_button:bool",
            &values,
        )?;
        crew.budget.charge(2048);
        self.entries += 1;
        Ok(Flow::Pending)
    }

    pub fn progress(&self) -> Progress {
        Progress {
            phase: "mining",
            done: self.engine.generation(),
            total: self.generations,
            generation: self.engine.generation(),
            fitness: self.engine.best(0).map_or(0.0, |score| score.fitness),
            ..Progress::default()
        }
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.put(&(self.unscreened, self.screened));
        self.engine.save(out);
        if let Some(names) = self.dropped() {
            out.put(&names);
        }
    }

    pub fn restore(&mut self, context: &Context<'_>, from: &mut Reader<'_>) -> Result<()> {
        let drawable = self.unscreened;
        (self.unscreened, self.screened) =
            from.take_if(|(left, kept): &(u32, u32)| (left | kept) & !drawable == 0)?;
        self.engine.restore(context, from)?;
        if from.rest().is_empty() {
            return Ok(());
        }
        self.catalogue.text(dropped::LIST, from.take::<&str>()?)
    }
}
