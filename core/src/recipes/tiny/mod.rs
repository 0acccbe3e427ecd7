//! The `tiny` recipe: one certified level for any game, in the least flash and RAM.
//!
//! Nothing evolves. It sketches a route, searches it, and sketches another until one passes.

mod audit;
mod certify;
mod demands;
mod hero;
mod level;
mod maker;
mod sketch;
mod tiers;

use self::demands::Demands;
use crate::design::ruleset::{GAME, REACTION_FRAMES};
use crate::evolve::Context;
use crate::ground::{About, Arena, Param, ParamKind, Parts, Preset, Result};
use crate::job::{Plant, Recipe, RecipeInfo, Setup};
use crate::play::MAX_SLACK;

pub(crate) struct Tiny;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    GAME,
    Param::new("mechanic", ParamKind::Text, "",
        "The mechanic that the level must need, as field:modifier[:operand]."),
    Param::new("requires", ParamKind::Text, "",
        "Or else one button that it must need."),
    Param::new("width", ParamKind::Int(12, 64), "20", "Tiles across."),
    Param::new("height", ParamKind::Int(8, 64), "15", "Tiles down."),
    Param::new("min_actions", ParamKind::Int(1, 32), "4",
        "The proof has at least this many inputs. The search finds one with about the fewest."),
    Param::new("min_slack", ParamKind::Int(1, MAX_SLACK as i64), "2",
        "The narrowest timing window that the proof may need, in frames."),
    REACTION_FRAMES,
    Param::new("max_states", ParamKind::Int(64, u16::MAX as i64), "",
        "A sketch is dropped if a search of it passes this many states. Each takes 7 bytes. Unless set: 16 for each tile."),
    Param::new("attempts", ParamKind::Int(1, 100_000), "200",
        "The job gives up after this many sketches."),
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "tiny",
        revision: 1,
        help: "One certified level of walls and hazards, for any game, in 64 KiB of RAM.",
    },
    tables: &[PARAMS],
    defaults: include_str!("stored.ini"),
    presets: &[Preset {
        name: "small",
        help: "For a 128 x 96 screen of 8-pixel tiles.",
        settings: "width=16\nheight=12",
    }],
    species: &[],
};

impl Recipe for Tiny {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        let rules = Demands::read(context)?.rules;
        name(rules.game.info().about);
        if let Some(mechanic) = rules.mechanic {
            name(mechanic.modifier().info().about);
        }
        Ok(())
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        maker::plant(setup, arena)
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        _: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        audit::plant(setup, arena)
    }
}
