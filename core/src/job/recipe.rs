//! A named, resumable way to make something, and to check it.

use core::fmt;

use super::CoevolutionRecipe;
use super::claims::Verifying;
use crate::evolve::{Context, Crew, Species};
use crate::ground::{About, Arena, Param, Parts, PartsBuf, Preset, Reader, Result, Stream, Writer};

/// A recipe's description of itself.
#[derive(Clone, Copy, Debug)]
pub struct RecipeInfo {
    /// Its id and revision.
    pub about: About,
    /// Its parameters, besides those of every job and those of its species.
    pub tables: &'static [&'static [Param]],
    /// Lines of `key=value` that replace the tables' defaults.
    ///
    /// They may be followed by a section `[stored]`, and one `[stored NAME]` for each preset, which
    /// never change: they say what a pack means by the settings that it leaves out. A recipe that
    /// has them can change its defaults and presets, and still read its earlier packs.
    pub defaults: &'static str,
    /// The values of `preset`.
    pub presets: &'static [Preset],
    /// The ids of the species that it evolves unless told otherwise.
    pub species: &'static [&'static str],
}

/// What a run is built from.
#[non_exhaustive]
pub struct Setup<'a, 'm> {
    /// The parameters, and the parts that the user gave.
    pub context: Context<'a>,
    /// The species to evolve, in order.
    pub species: &'a [&'m dyn Species],
    /// The root of the run's random streams.
    pub stream: Stream,
    /// How many evaluations can be in progress at once.
    pub slots: usize,
    /// For a recipe that runs jobs of its own.
    #[cfg(feature = "gallery")]
    pub(crate) registry: &'m super::Registry<'m>,
}

/// A run in its memory, and the room that its results need.
#[non_exhaustive]
pub struct Plant<'m> {
    /// `None` when the arena only measures.
    pub run: Option<&'m mut dyn Run>,
    /// The most bytes of parts that it will add to [`Tick::results`].
    pub result_bytes: usize,
}

impl<'m> Plant<'m> {
    /// Moves a run into the arena.
    pub fn new(arena: &mut Arena<'m>, run: impl Run + 'm, result_bytes: usize) -> Self {
        let run = arena.place(run).map(|run| run as &mut dyn Run);
        Self { run, result_bytes }
    }
}

/// Something that Ludogen can make. Both of its builders are layout functions: see [`Arena`].
pub trait Recipe: Sync {
    /// Its description.
    fn info(&self) -> &RecipeInfo;

    /// Its species' phases, judge and check, if it is a description for the shared recipe.
    fn shared(&self) -> Option<&CoevolutionRecipe> {
        None
    }

    /// The recipe that it runs jobs of under these settings, if any. It then has that one's
    /// parameters and species too.
    #[doc(hidden)]
    fn inner<'s>(&self, _settings: &'s str) -> Option<&'s str> {
        None
    }

    /// The `[stored]` section of the tables that it shares with other recipes.
    #[doc(hidden)]
    fn stored_defaults(&self) -> &'static str {
        ""
    }

    /// Names the games and modifiers that a result depends on, and any other code besides the
    /// recipe and its species.
    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()>;

    /// Builds a run that makes a result, or refuses parameters and parts that do not agree.
    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>>;

    /// Builds a run that checks every claim of `results` again, and fails if one is false. It
    /// finds the same parts in [`Tick::results`].
    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>>;
}

/// What one slice of a run has to work with.
#[non_exhaustive]
pub struct Tick<'a, 'c, 'm> {
    /// The parameters, and the parts that the user gave.
    pub context: Context<'a>,
    /// The finished results. They may change only on the way to a [`Flow::Milestone`] or
    /// [`Flow::Done`].
    pub results: &'a mut PartsBuf<'m>,
    /// The budget and the workers.
    pub crew: &'a mut Crew<'c>,
    pub(crate) verifying: &'a mut Verifying,
}

/// Where a slice of a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// In the middle of something.
    Pending,
    /// At a point that it can be saved at and resumed from.
    Milestone,
    /// At the end.
    Done,
}

/// How far a job has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// What it is doing, such as "mining".
    pub phase: &'static str,
    /// How much of that phase is done.
    pub done: u32,
    /// Out of how much.
    pub total: u32,
    /// Generations so far in the current attempt.
    pub generation: u32,
    /// The best fitness in the last of them.
    pub fitness: f64,
    /// The current attempt, from 1. It is 0 in a phase that makes no attempts.
    pub attempt: u32,
    /// The current section of a long level, from 1. It is 0 if there are no sections.
    pub section: u32,
    /// Out of how many.
    pub sections: u32,
    /// What the attempt is doing: "evolving", "reviewing" its best, or "checking" one that passed.
    /// It is empty if there is no attempt.
    pub activity: &'static str,
    /// Total work done, including before a checkpoint. It grows with every step. The job fills it
    /// in.
    pub work: u64,
}

/// A running job.
pub trait Run: Send {
    /// Works until a milestone, the end, or the end of the budget, which is not spent on entry.
    /// It may also stop early with [`Flow::Pending`], and is then called again.
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow>;

    /// How far it has come.
    fn progress(&self) -> Progress;

    /// Says what has stood in its way, for when the job runs out of `max_work`.
    fn explain(&self, _f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }

    /// Writes its state as it stood at the last milestone.
    fn save(&self, _out: &mut Writer<'_>) {}

    /// Takes a new run to a saved milestone, at which `results` were finished. If another
    /// revision saved it there is no `state`, and the unfinished phase starts again.
    fn restore(
        &mut self,
        _context: &Context<'_>,
        _results: Parts<'_>,
        _state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        Ok(())
    }
}
