//! The shared coevolution recipe, which makes a recipe of a description: species, phases, check.

mod audit;
mod designer;
mod exam;

use self::audit::Audit;
use self::designer::Described;
use self::exam::Exam;
use super::driver::Taste;
use super::{Plant, Recipe, RecipeInfo, Setup};
use crate::evolve::{Context, Judge};
use crate::ground::{About, Arena, Param, ParamKind, Parts, PartsBuf, Result};

/// A stretch of an attempt in which only some species evolve.
#[derive(Clone, Copy, Debug)]
pub struct Phase {
    /// What progress calls it.
    pub name: &'static str,
    /// The species that evolve in it, or none for all. Those that no phase names join the last.
    pub species: &'static [&'static str],
    /// The most of an attempt's generations that it takes. The last phase takes all that are left.
    pub percent: u32,
}

/// A recipe that coevolves its species, and delivers the best complete design that passed.
///
/// A design passes when no species that is not fixed finds a flaw in it, nor `judge`, nor `check`.
/// The result holds its parts, what `check` wrote, a `title`, and the table `fitness`.
#[derive(Clone, Copy)]
pub struct CoevolutionRecipe {
    /// Its tables must include [`Rules::PARAMS`](crate::evolve::Rules::PARAMS) and
    /// [`CoevolutionRecipe::PARAMS`].
    pub info: RecipeInfo,
    /// The game that plays the result, which every design has as the text `game`; or empty.
    pub game: &'static str,
    /// With none, there is one in which every species evolves. Designs are checked in the last.
    pub phases: &'static [Phase],
    /// Scores the whole design of every candidate, so it should be cheap.
    pub judge: Option<&'static dyn Judge>,
    /// Examines each new best design, and adds its proof to [`Trial::out`](crate::evolve::Trial).
    ///
    /// Verifying runs it again on the stored parts, and all that it writes must be stored already.
    /// If it finds its proof by searching, it should replay a stored one instead. It then
    /// finds a text `verifying` in the design, and may state its claims as texts named
    /// `verified/proved/ID`, `verified/searched/ID` or `verified/unproved/ID`.
    pub check: &'static dyn Judge,
}

impl CoevolutionRecipe {
    /// The parameters of this recipe itself.
    #[rustfmt::skip]
    pub const PARAMS: &'static [Param] = &[
        Param::new("patience", ParamKind::Int(0, 10_000), "10",
            "How many generations with no improvement end a phase, once a design passes its checks."),
        Param::new("phases", ParamKind::Choice(&["staged", "together"]), "staged",
            "Whether species join in the recipe's phases, or all evolve from the start."),
        Taste::PARAM,
        Taste::RUNS,
    ];

    /// Runs `work` with the brief in its context.
    fn briefed<T>(
        &self,
        context: &Context<'_>,
        work: impl FnOnce(&Context<'_>, Parts<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut bytes = [0; 80];
        let mut brief = PartsBuf::new(&mut bytes);
        if !self.game.is_empty() {
            brief.text("game", self.game)?;
        }
        work(&context.with(brief.parts()), brief.parts())
    }
}

impl Recipe for CoevolutionRecipe {
    fn info(&self) -> &RecipeInfo {
        &self.info
    }

    fn shared(&self) -> Option<&CoevolutionRecipe> {
        Some(self)
    }

    fn stored_defaults(&self) -> &'static str {
        include_str!("stored.ini")
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        if !self.game.is_empty() {
            name(context.library.game(self.game)?.info().about);
        }
        self.check.uses(context, name);
        Ok(())
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        self.briefed(&setup.context, |context, brief| {
            let context = *context;
            Described::plant(self, &Setup { context, ..*setup }, brief, arena)
        })
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        _results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        let exam = Exam::layout(self, setup, arena)?.with_furnishers();
        let sizes = self.briefed(&setup.context, |context, _| {
            exam.sizes(context, setup.species)
        })?;
        Ok(Audit::plant(exam, sizes, arena))
    }
}
