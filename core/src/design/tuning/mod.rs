//! Tuning a game for interestingness, after Samuel Roberts and Simon Lucas.
//!
//! An outer CMA-ES varies the game's parameters. For each candidate an inner one learns to play,
//! and is set against random play. A game takes part by implementing [`Tunable`]; a [`Tuner`]
//! makes a recipe of it.

mod audit;
mod history;
mod jury;
mod learner;
mod measure;
mod report;
mod search;
mod settings;
mod trial;

use bytemuck::{Pod, Zeroable};

use crate::evolve::Context;
use crate::evolve::cmaes::Dimension;
use crate::ground::{About, Arena, Param, Params, Parts, PartsBuf, Result};
use crate::job::{Plant, Recipe, RecipeInfo, Setup};
use settings::TuningSettings;

pub use measure::Measure;
pub use settings::{MAX_ACTIONS, PAPER, PARAMS, SMALL};

/// One number of a macro action.
#[derive(Clone, Copy, Debug)]
pub struct Control<'a> {
    /// Its column in the table `plan`.
    pub name: &'a str,
    /// Its values, and where the learner starts. [`Measure::Skill`] needs finite bounds.
    pub range: Dimension,
    /// Its value while the player does nothing.
    pub idle: f64,
}

/// A tunable game's description of itself.
#[derive(Clone, Copy, Debug)]
pub struct Traits<'a> {
    /// What can be tuned: up to 32 whole or real numbers with defaults, from the recipe's tables.
    pub knobs: &'a [Param],
    /// The numbers of a macro action. The last is the frames that it lasts, from 0 up.
    pub controls: &'a [Control<'a>],
    /// The macro actions in a plan, unless the parameter `actions` is set.
    pub actions: usize,
    /// The size of what [`Tunable::prepare`] writes.
    pub level_words: usize,
    /// The most plans that it wants at once. A step overshoots its budget by so many rollouts.
    pub batch: usize,
    /// Its word for winning, which names that value in the result.
    pub won: &'a str,
    /// The most bytes of parts that [`Tunable::present`] adds.
    pub present_bytes: usize,
    /// The game that a result is played in, if there is one.
    pub game: Option<About>,
}

/// How a rollout ended, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    /// The player won.
    Won,
    /// The player got as far as an attempt at the goal, and lost.
    Lost,
    /// The player did not get that far.
    Unfinished,
}

/// What came of playing one plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Rollout {
    cost: f64,
    frames: u32,
    finish: u32,
}

impl Rollout {
    /// `cost` says how far the plan was from perfect, and guides the learner. NaN ranks last.
    pub const fn new(finish: Finish, cost: f64, frames: u32) -> Self {
        Self {
            cost,
            frames,
            finish: finish as u32,
        }
    }

    /// How it ended.
    pub fn finish(&self) -> Finish {
        match self.finish {
            0 => Finish::Won,
            1 => Finish::Lost,
            _ => Finish::Unfinished,
        }
    }

    /// How far it was from perfect.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The frames that it took.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    fn is_won(&self) -> bool {
        self.finish() == Finish::Won
    }
}

/// The most demands that a game may make.
const MAX_DEMANDS: usize = 3;

/// What a game thinks of a tuning that has not been played.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Appraisal {
    /// Its score is multiplied by this, from 0 to 1.
    Fit(f32),
    /// It misses the demand with this index, by so much from 0 to 1.
    Unfit(u8, f32),
}

/// A game whose parameters can be tuned. `values` has a number for each of its knobs.
pub trait Tunable: Sync {
    /// Its description.
    fn traits(&self, measure: Measure) -> Traits<'_>;

    /// The first generation's standard deviation for a knob, if not a quarter of its range.
    fn spread(&self, _measure: Measure, _knob: usize) -> Option<f64> {
        None
    }

    /// If a knob steers only the learner and leaves the game as it is, the value at which
    /// [`Measure::Skill`] holds it. Tuning it would raise the score of the same game. `revision` is
    /// the recipe's, or that of the pack that is being verified.
    fn learner_setting(&self, _revision: u32, _knob: usize) -> Option<f64> {
        None
    }

    /// The revision in which the words of [`Tunable::present`] last changed, if not today's. The
    /// texts of a pack from then on must be the same.
    #[doc(hidden)]
    fn worded_in(&self) -> Option<u32> {
        None
    }

    /// Up to three reasons for which [`Tunable::appraise`] turns a tuning down under
    /// [`Measure::Skill`], and what verifying claims of one that it does not. With none, it is not asked.
    #[doc(hidden)]
    fn demands(&self, _params: &Params<'_>) -> (&'static [&'static str], &'static str) {
        (&[], "")
    }

    /// Judges a level that has been prepared.
    #[doc(hidden)]
    fn appraise(&self, _level: &[u64]) -> Appraisal {
        Appraisal::Fit(1.0)
    }

    /// Whether a result of this revision has the table `fitness`.
    #[doc(hidden)]
    fn has_history(&self, _revision: u32) -> bool {
        false
    }

    /// What the spread of each control is multiplied by.
    fn boldness(&self, _values: &[f64]) -> f64 {
        1.0
    }

    /// Writes what the rollouts of one candidate share.
    fn prepare(&self, measure: Measure, values: &[f64], level: &mut [u64]) -> Result<()>;

    /// Plays one plan for each rollout, from the start. There is at least one, and they lie one after
    /// another, action by action. The same level and plan must give the same rollout.
    fn play(&self, level: &mut [u64], plans: &[f64], rollouts: &mut [Rollout]) -> Result<()>;

    /// Adds the text `title`, and any other parts of its own, to a result.
    fn present(
        &self,
        measure: Measure,
        values: &[f64],
        plan: &[f64],
        out: &mut PartsBuf<'_>,
    ) -> Result<()>;
}

/// The recipe that tunes a game. Its tables must include the game's knobs and [`PARAMS`].
pub struct Tuner<T> {
    info: RecipeInfo,
    game: T,
}

impl<T: Tunable> Tuner<T> {
    /// A recipe for `game`.
    pub const fn new(info: RecipeInfo, game: T) -> Self {
        Self { info, game }
    }
}

impl<T: Tunable> Recipe for Tuner<T> {
    fn info(&self) -> &RecipeInfo {
        &self.info
    }

    fn stored_defaults(&self) -> &'static str {
        include_str!("stored.ini")
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        let game = self.game.traits(Measure::of(context.params)).game;
        game.into_iter().for_each(name);
        Ok(())
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let settings = TuningSettings::read(&self.game, setup.context.params)?;
        search::plant(settings, setup, arena)
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        _results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        let settings = TuningSettings::read(&self.game, setup.context.params)?;
        Ok(audit::plant(
            settings,
            self.game.worded_in().unwrap_or(self.info.about.revision),
            setup,
            arena,
        ))
    }
}
