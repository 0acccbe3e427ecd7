//! The `gallery` recipe: MAP-Elites (Mouret and Clune) over the results of any other recipe.
//!
//! As in pyribs, *emitters* propose and an *archive* keeps the best in each cell. Each proposal is a
//! small job of that recipe, so whatever is in a cell has passed the recipe's own check, and its pack
//! is kept with it.

mod archive;
mod audit;
mod axes;
mod curator;
mod emitters;
mod runner;

use crate::evolve::Context;
use crate::fail;
use crate::ground::{About, Arena, Param, ParamKind, Params, Parts, Result};
use crate::job::{Plant, Recipe, RecipeInfo, Setup};

pub(crate) struct GalleryRecipe;

const ID: &str = "gallery";
const USUAL_RECIPE: &str = "puzzle";

/// They have no `[stored]` section, so their defaults never change.
#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("recipe", ParamKind::Text, USUAL_RECIPE,
        "The recipe whose results fill the cells. All of its parameters can be set too."),
    Param::new("x_metric", ParamKind::Text, "",
        "The metric that runs across. Unless set: `actions`, or the results' first."),
    Param::new("y_metric", ParamKind::Text, "",
        "The metric that runs upwards. Unless set: `path_px`, or the next."),
    Param::new("levels", ParamKind::Int(1, 1000), "",
        "It ends when so many cells are filled. Unless set: 60, or 4 with `preset=small`."),
    Param::new("tries", ParamKind::Int(0, 1_000_000), "",
        "Or after so many proposals. Unless set: 12 for each cell."),
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: ID,
        revision: 1,
        help: "Many results of another recipe to choose from, on a grid of two metrics.",
    },
    tables: &[PARAMS],
    defaults: "",
    presets: &[],
    species: &[],
};

/// How many cells are wanted, and how many proposals may be made.
fn limits(params: &Params<'_>) -> (usize, u32) {
    let usual = if params.text("preset") == "small" {
        4
    } else {
        60
    };
    let cells = params
        .int("levels")
        .filter(|_| params.is_set("levels"))
        .unwrap_or(usual);
    (
        cells as usize,
        params.int("tries").unwrap_or(12 * cells) as u32,
    )
}

impl Recipe for GalleryRecipe {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn inner<'s>(&self, settings: &'s str) -> Option<&'s str> {
        let id = Params::bare(settings).text("recipe");
        Some(if id.is_empty() { USUAL_RECIPE } else { id })
    }

    fn uses(&self, _: &Context<'_>, _: &mut dyn FnMut(About)) -> Result<()> {
        fail!(BadValue, "`recipe` cannot be `{ID}`")
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        curator::Curator::plant(setup, arena)
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        audit::Audit::plant(setup, results, arena)
    }
}
