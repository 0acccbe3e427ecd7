//! What evolves, and what judges it.

use crate::fail;
use crate::ground::{
    About, Budget, CRC, Design, Param, Params, Parts, PartsBuf, Random, Result, Scratch, Stream,
};
use crate::play::Library;

/// What a species or judge can see.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The job's parameters.
    pub params: &'a Params<'a>,
    /// The registered games and modifiers.
    pub library: Library<'a>,
    /// The candidate's parts, if there is a candidate; then its collaborators'; then the recipe's
    /// brief; then the parts that the user gave.
    pub design: Design<'a>,
}

impl Context<'_> {
    /// This context with `parts` in front of its design.
    pub fn with<'b>(&'b self, parts: Parts<'b>) -> Context<'b> {
        Context {
            design: self.design.with(parts),
            ..*self
        }
    }
}

/// The memory that a species or judge needs, given a job's parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sizes {
    /// A genome. It is aligned to 8 bytes.
    pub genome_bytes: usize,
    /// The parts that it writes.
    pub parts_bytes: usize,
    /// The scratch of one evaluation.
    pub scratch_words: usize,
}

/// The most flaws that a species or judge may name.
pub const MAX_FLAWS: usize = 24;

/// A judgement of a design.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// From 0 to 1; more is better.
    pub fitness: f64,
    /// Why the design may not be delivered, as an index into [`Judge::flaws`].
    pub flaw: Option<u8>,
    /// Of the members that share a niche other than 0, only the best can be an elite. That turns
    /// a population into an archive.
    pub niche: u32,
}

impl Score {
    /// A design that may be delivered.
    pub const fn sound(fitness: f64) -> Self {
        Self {
            fitness,
            flaw: None,
            niche: 0,
        }
    }

    /// A design that may not.
    pub const fn flawed(fitness: f64, flaw: u8) -> Self {
        Self {
            flaw: Some(flaw),
            ..Self::sound(fitness)
        }
    }
}

/// How an evaluation stands. The work that it did is charged to [`Trial::budget`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The budget ran out. Call again with the same scratch.
    Pending,
    /// It is done.
    Scored(Score),
    /// The design cannot be scored, for the flaw with this index. It ranks below all others.
    Invalid(u8),
}

/// One slice of one evaluation.
pub struct Trial<'a, 'm> {
    /// The design, and all else that can be seen.
    pub context: Context<'a>,
    /// The genome that was expressed, when a species evaluates a candidate of its own. It may
    /// repair it or leave notes in it; the score is then that of what it leaves. `None` when the
    /// design is to be judged as it is.
    pub genome: Option<&'a mut [u8]>,
    /// Where a recipe's check adds its proof and whatever else it has to say.
    pub out: Option<&'a mut PartsBuf<'m>>,
    /// The evaluation's own random stream.
    pub stream: Stream,
    /// Memory that lasts until the evaluation is done. It starts with nothing in progress.
    pub scratch: &'a mut Scratch<'m>,
    /// The work that this slice may do.
    pub budget: &'a mut Budget,
}

/// Something that scores designs. It keeps no state, and may be called from several threads.
pub trait Judge: Sync {
    /// Its id and revision.
    fn about(&self) -> About;

    /// For a recipe's check: names any other code that a result depends on.
    #[doc(hidden)]
    fn uses(&self, _context: &Context<'_>, _name: &mut dyn FnMut(About)) {}

    /// Its own parameters.
    fn params(&self) -> &[Param] {
        &[]
    }

    /// Up to [`MAX_FLAWS`] reasons to turn a design down, such as "the exit cannot be reached".
    fn flaws(&self) -> &[&'static str];

    /// The memory that it needs. This is also the place to refuse parameters that do not agree.
    fn sizes(&self, context: &Context<'_>) -> Result<Sizes>;

    /// Does a slice of an evaluation.
    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome>;
}

impl dyn Judge + '_ {
    /// Evaluates until there is a result or the budget is spent, and checks what comes back.
    pub fn work_on(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        while !trial.budget.is_spent() {
            let before = trial.budget.used();
            let outcome = self.evaluate(trial)?;
            let (id, flaws) = (self.about().id, self.flaws().len().min(MAX_FLAWS));
            match outcome {
                // Even one that never ends must come up against `max_work`.
                Outcome::Pending if trial.budget.used() == before => trial.budget.charge(1024),
                Outcome::Pending => {}
                Outcome::Scored(Score { fitness, .. }) if !(0.0..=1.0).contains(&fitness) => {
                    fail!(
                        BadFitness,
                        "`{id}` gave a fitness of {fitness}; it must be from 0 to 1"
                    )
                }
                Outcome::Scored(Score {
                    flaw: Some(flaw), ..
                })
                | Outcome::Invalid(flaw)
                    if usize::from(flaw) >= flaws =>
                {
                    fail!(
                        BadFitness,
                        "`{id}` gave flaw {flaw}, but names only {flaws} flaws"
                    )
                }
                _ => return Ok(outcome),
            }
        }
        Ok(Outcome::Pending)
    }
}

/// A kind of thing that evolves.
///
/// A genome comes zeroed to `generate` and `adopt`. One from a checkpoint may hold any bytes.
pub trait Species: Judge {
    /// The recipe that it joins when the user does not list the species, if any.
    fn joins(&self) -> Option<&str> {
        None
    }

    /// Whether it evolves only once a design has passed its recipe's check, and so sees what the
    /// check wrote. The check never sees its parts, which must not change how the design plays.
    fn furnishes(&self) -> bool {
        false
    }

    /// The work that breeding a child counts for, besides a share for the size of its parts.
    #[doc(hidden)]
    fn breeding_work(&self) -> u64 {
        32
    }

    /// Makes a new genome. `index` is its place in the first generation, or `None` later on.
    fn generate(
        &self,
        context: &Context<'_>,
        index: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()>;

    /// Mixes a second parent into `genome`, which is a copy of the first.
    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()>;

    /// Changes a genome a little.
    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()>;

    /// Writes a genome's parts. Its collaborators are not in the context.
    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()>;

    /// Makes a genome from the parts that the user gave, to start a population from.
    fn adopt(&self, _context: &Context<'_>, _genome: &mut [u8]) -> Result<()> {
        fail!(
            BadValue,
            "`{}` cannot be started from given parts",
            self.about().id
        )
    }

    /// A number that is equal for expressions that would score the same, so that only one of
    /// them is evaluated.
    fn signature(&self, _context: &Context<'_>, expression: Parts<'_>) -> u64 {
        CRC.checksum(expression.bytes())
    }
}
