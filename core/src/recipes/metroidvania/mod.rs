//! The `metroidvania` recipe, after ANGELINA 2 (Cook's thesis, chapter 6).
//!
//! Three species evolve a plan, going by a cheap guide to which ledge leads to which. The check
//! turns the plan into a world, and proves it with the real physics.

mod brief;
mod check;
mod claims;
mod enemies;
mod exact;
mod finish;
mod fitness;
mod flaw;
mod gifts;
mod guide;
mod layout;
mod level;
mod limits;
mod plan;
mod powerups;
mod routes;
mod screens;
mod tour;
mod walk;

use self::layout::LayoutSpecies;
use self::level::LevelSpecies;
use self::powerups::PowerupSpecies;
use crate::evolve::Rules;
use crate::games::metroidvania::{INFO, MAX_ENEMIES, MAX_POWERUPS, Metroidvania};
use crate::ground::{About, Param, ParamKind, Preset, Result};
use crate::job::{CoevolutionRecipe, Phase, RecipeInfo, Registry};
use crate::play::Query;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("game", ParamKind::Choice(&[INFO.about.id]), INFO.about.id,
        "The game whose rules are played."),
    Param::new("screens_across", ParamKind::Int(1, 20), "4",
        "The world's width, in screens of 20 tiles. With `--keep`, that file sets it."),
    Param::new("screens_down", ParamKind::Int(1, 20), "3",
        "The world's height, in screens of 15 tiles. With `--keep`, that file sets it."),
    Param::new("min_powerups", ParamKind::Int(1, MAX_POWERUPS as i64), "2",
        "The fewest powerups."),
    Param::new("max_powerups", ParamKind::Int(1, MAX_POWERUPS as i64), "4",
        "The most powerups."),
    Param::new("fields", ParamKind::Text, "jump_speed,gravity_y,keys",
        "The fields that powerups may change."),
    Param::new("modifiers", ParamKind::Text, "",
        "The modifiers that powerups may use. Unless set, all."),
    Param::new("enemies", ParamKind::Int(0, MAX_ENEMIES as i64), "",
        "The most enemies. Unless set, one for each screen."),
    Param::new("max_open", ParamKind::Int(5, 100), "33",
        "The greatest percentage of the reachable ground that is open at the start."),
    Param::new("min_ground", ParamKind::Int(1, 1000), "12",
        "The fewest tiles of ground that the start has, and that each powerup opens."),
    Param::new("reaction_frames", ParamKind::Int(1, 120), "6",
        "A proof holds each input but the last for at least this many frames."),
    Param::new("max_states", ParamKind::Int(64, Query::MAX_STATES as i64), "",
        "A world whose proof takes more states to find is dropped. Unless set, 50 for each tile."),
    Param::new("method", ParamKind::Choice(&["ludogen", "paper"]), "ludogen",
        "`paper` follows ANGELINA 2 as published, and proves nothing."),
];

#[rustfmt::skip]
const PRESETS: &[Preset] = &[
    Preset { name: "small", help: "Four screens and two powerups, within low limits.",
        settings: "screens_across=2\nscreens_down=2\nmax_powerups=2\nmin_ground=8\npopulation=10\n\
                   generations=24\npatience=4\nattempts=8\nmax_states=12000" },
    Preset { name: "paper", help: "ANGELINA 2 as published, for experiments. Its worlds are unproved.",
        settings: "method=paper\nphases=together\npopulation=50\ngenerations=50\npatience=50\nelites=1\n\
                   selection=roulette\nnewcomers=0\ncrossover=100\nmutation=10\nrepeats=evaluate" },
];

static RECIPE: CoevolutionRecipe = CoevolutionRecipe {
    info: RecipeInfo {
        about: About {
            id: "metroidvania",
            revision: 1,
            help: "A platform world that powerups open up, one after another, with no soft lock.",
        },
        tables: &[PARAMS, Rules::PARAMS, CoevolutionRecipe::PARAMS],
        defaults: concat!(
            "generations=100\npatience=12\nattempts=4\ncrossover=25\nmutation=90\n",
            include_str!("stored.ini")
        ),
        presets: PRESETS,
        species: &[LevelSpecies::ID, PowerupSpecies::ID, LayoutSpecies::ID],
    },
    game: INFO.about.id,
    // The check is dear, so it waits until the plan has stopped improving.
    phases: &[
        Phase {
            name: "planning",
            species: &[],
            percent: 90,
        },
        Phase {
            name: "proving",
            species: &[],
            percent: 100,
        },
    ],
    judge: None,
    check: &check::Check,
};

pub(crate) fn register(registry: &mut Registry<'_>) -> Result<()> {
    registry.add_game(&Metroidvania)?;
    registry.add_species(&LevelSpecies)?;
    registry.add_species(&PowerupSpecies)?;
    registry.add_species(&LayoutSpecies)?;
    registry.add_recipe(&RECIPE)
}
