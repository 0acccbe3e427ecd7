//! The `fit` recipe: the description of a game, found from recordings of it by CMA-ES.

mod audit;
mod bench;
mod follow;
mod hitbox;
mod knobs;
mod loss;
mod recording;
mod report;
mod search;
mod trials;
mod unfitted;

use crate::evolve::Context;
use crate::games::custom::CUSTOM;
use crate::ground::{About, Arena, Param, ParamKind, Parts, Preset, Result};
use crate::job::{Plant, Recipe, RecipeInfo, Registry, Setup};
use crate::play::Game;
use unfitted::Unfitted;

struct FitRecipe;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("game", ParamKind::Choice(&["custom"]), "custom",
        "The game whose parameters are the first guess."),
    Param::new("effort", ParamKind::Real(0.01, 100.0), "1",
        "Multiplies the length of each search."),
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "fit",
        revision: 1,
        help: "Finds the parameters of the game `custom` that follow recordings of a real game.",
    },
    tables: &[PARAMS],
    defaults: include_str!("stored.ini"),
    presets: &[Preset {
        name: "small",
        help: "A rough fit, at once.",
        settings: "effort=0.02",
    }],
    species: &[],
};

impl Recipe for FitRecipe {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn uses(&self, _: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        name(CUSTOM.info().about);
        Ok(())
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        match Unfitted::suits(&setup.context) {
            true => Unfitted::plant(false, arena),
            false => search::Fitting::plant(setup, arena),
        }
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        _: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        match Unfitted::suits(&setup.context) {
            true => Unfitted::plant(true, arena),
            false => audit::Audit::plant(&setup.context, arena),
        }
    }
}

pub(crate) fn register(registry: &mut Registry<'_>) -> Result<()> {
    registry.add_game(&CUSTOM)?;
    registry.add_recipe(&FitRecipe)
}
