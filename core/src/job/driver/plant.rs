//! Laying out a driver, and joining it to its designer as a run.

use core::fmt;

use super::{Designer, Driver, DriverState, Taste};
use crate::evolve::{Coevolution, Context, Judge, Rules, Slots, named_species};
use crate::fail;
use crate::ground::{Arena, Parts, Reader, Result, Writer};
use crate::job::{Flow, Phase, Plant, Progress, Run, Setup, Tick};

const ONLY_PHASE: Phase = Phase {
    name: "evolving",
    species: &[],
    percent: 100,
};

/// How a recipe's attempts go, and the memory that its designer needs.
pub(crate) struct AttemptPlan<'m> {
    pub rules: Rules,
    /// Scores the whole design of every candidate.
    pub judge: Option<&'m dyn Judge>,
    /// With none, there is one in which every species evolves.
    pub phases: &'static [Phase],
    /// How many generations with no improvement end a phase. With none, an attempt ends with its
    /// first examination.
    pub patience: Option<u32>,
    /// The flaw with which a member of the first species asks to be evaluated again with more
    /// care, and how many are at once.
    pub review: Option<(u8, u8)>,
    /// The scratch of an examination, and of what the designer does on the workers.
    pub scratch_words: (usize, usize),
    /// The parts that either writes in a slot.
    pub parts_bytes: usize,
}

/// The species that the user's parts stand for, and the others that furnish, a bit each.
pub(crate) fn bystanders(setup: &Setup<'_, '_>) -> Result<(u32, u32)> {
    let fixed = named_species(setup.context.params, "fixed", setup.species)?;
    let furnishers = (0..)
        .zip(setup.species)
        .map(|(index, species)| u32::from(species.furnishes()) << index);
    Ok((fixed, furnishers.sum::<u32>() & !fixed))
}

impl<'m> Driver<'m> {
    pub fn layout(
        setup: &Setup<'_, 'm>,
        method: &AttemptPlan<'m>,
        arena: &mut Arena<'m>,
    ) -> Result<Self> {
        let Setup {
            context, species, ..
        } = setup;
        let (fixed, furnishers) = bystanders(setup)?;
        let mut evolution =
            Coevolution::layout(arena, context, species, method.judge, method.rules)?;
        evolution.fix_and_seed(context, species)?;
        evolution.recast(fixed | furnishers, method.judge);
        if furnishers.count_ones() as usize == species.len() {
            fail!(
                BadValue,
                "`species` names only those that furnish a design, and none to make one"
            );
        }
        let has_taste = Taste::is_asked(context.params);
        if has_taste && !cfg!(feature = "taste") {
            fail!(
                BadValue,
                "`taste` is not in this build; it is a Cargo feature"
            );
        }
        let (team, (exam_words, other_words)) = (evolution.sizes(), method.scratch_words);
        Ok(Self {
            evolution,
            slots: Slots::layout_apart(
                arena,
                setup.slots,
                (exam_words, team.scratch_words.max(other_words)),
                team.parts_bytes.max(method.parts_bytes),
            ),
            judge: method.judge,
            fixed,
            furnishers,
            stream: setup.stream,
            attempts: context.params.count("attempts"),
            patience: method.patience,
            review: method.review,
            phases: match method.phases {
                [] => &[ONLY_PHASE],
                phases => phases,
            },
            taste: has_taste
                .then(|| Taste::layout(arena, setup.stream.child(u64::MAX - 1)))
                .flatten(),
            runs: Taste::runs(context.params),
            total: 0.0,
            now: DriverState::default(),
        })
    }

    /// The most bytes that the driver adds to each piece.
    pub fn added_bytes(&self, setup: &Setup<'_, '_>) -> usize {
        let history = Coevolution::history_bytes(self.evolution.rules(), setup.species.len());
        history + usize::from(Taste::is_asked(setup.context.params)) * Taste::RESULT_BYTES
    }

    /// Makes the run.
    pub fn plant(
        mut self,
        mut designer: impl Designer + 'm,
        arena: &mut Arena<'m>,
        result_bytes: usize,
    ) -> Plant<'m> {
        self.begin_attempt(&mut designer);
        Plant::new(arena, Driven(self, designer), result_bytes)
    }
}

struct Driven<'m, D>(Driver<'m>, D);

impl<D: Designer> Run for Driven<'_, D> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        self.0.step(&mut self.1, tick)
    }

    fn progress(&self) -> Progress {
        self.0.progress(&self.1)
    }

    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.explain(&self.0, f)
    }

    fn save(&self, out: &mut Writer<'_>) {
        self.0.save(&self.1, out);
    }

    fn restore(
        &mut self,
        context: &Context<'_>,
        results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        self.0.restore(&mut self.1, context, results, state)
    }
}
