//! The `maze` recipe, after ANGELINA 5 (Cook's thesis, chapter 9).

mod brief;
mod check;
mod claims;
mod layout;
mod level;
mod ruleset;
mod templates;
mod visit;
mod walker;
mod zones;

use self::layout::LayoutSpecies;
use self::level::LevelSpecies;
use self::ruleset::RulesetSpecies;
use self::zones::ZoneSpecies;
use crate::evolve::Rules;
use crate::games::maze::{INFO, KINDS, Maze};
use crate::ground::{About, Param, ParamKind, Preset, Result};
use crate::job::{CoevolutionRecipe, Phase, RecipeInfo, Registry};

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("game", ParamKind::Choice(&[INFO.about.id]), INFO.about.id,
        "The game whose rules are played."),
    Param::new("across", ParamKind::Int(1, 40), "5",
        "The maze's width, in templates. With `--keep`, that file sets it."),
    Param::new("down", ParamKind::Int(1, 40), "4",
        "The maze's height, in templates. With `--keep`, that file sets it."),
    Param::new("turn_templates", ParamKind::Choice(&["yes", "no"]), "yes",
        "Whether templates may be turned and mirrored."),
    Param::new("floor", ParamKind::Int(1, 100), "42",
        "The percentage of the tiles that should be floor."),
    Param::new("zones", ParamKind::Int(1, 10), "4",
        "How many zones the maze is divided into."),
    Param::new("kinds", ParamKind::Int(1, KINDS as i64), "3",
        "How many kinds of thing there are."),
    Param::new("danger_motion", ParamKind::Choice(&["any", "still", "wandering", "chasing"]), "any",
        "Whether the things that kill keep still, go their own way, or chase the player."),
    Param::new("far", ParamKind::Int(0, 1000), "75",
        "The shortest walk to the exit, as a percentage of the maze's width plus its height."),
    Param::new("method", ParamKind::Choice(&["ludogen", "paper"]), "ludogen",
        "`paper` follows ANGELINA 5 as published, and proves nothing."),
];

#[rustfmt::skip]
const PRESETS: &[Preset] = &[
    Preset { name: "small", help: "Six templates and two kinds of thing, for firmware.",
        settings: "across=3\ndown=2\nzones=2\nkinds=2\npopulation=8\ngenerations=30\npatience=2\nattempts=8" },
    Preset { name: "paper", help: "ANGELINA 5 as published, for experiments. Its mazes are unproved.",
        settings: "method=paper\nphases=together\ndown=5\nturn_templates=no\nfloor=30\nkinds=2\n\
                   population=30\ngenerations=40\npatience=40\nnewcomers=0\ncrossover=100\nmutation=50\n\
                   repeats=evaluate" },
];

#[rustfmt::skip]
static RECIPE: CoevolutionRecipe = CoevolutionRecipe {
    info: RecipeInfo {
        about: About {
            id: "maze",
            revision: 2,
            help: "A first-person maze with zones, things to collect, and things to fear.",
        },
        tables: &[PARAMS, Rules::PARAMS, CoevolutionRecipe::PARAMS],
        defaults: concat!("generations=70\npatience=6\nattempts=4\n", include_str!("stored.ini")),
        presets: PRESETS,
        species: &[LevelSpecies::ID, ZoneSpecies::ID, LayoutSpecies::ID, RulesetSpecies::ID],
    },
    game: INFO.about.id,
    phases: &[
        Phase { name: "building", species: &[LevelSpecies::ID, ZoneSpecies::ID], percent: 60 },
        Phase { name: "populating", species: &[LayoutSpecies::ID, RulesetSpecies::ID], percent: 100 },
    ],
    judge: None,
    check: &check::Check,
};

pub(crate) fn register(registry: &mut Registry<'_>) -> Result<()> {
    registry.add_game(&Maze)?;
    registry.add_species(&LevelSpecies)?;
    registry.add_species(&ZoneSpecies)?;
    registry.add_species(&LayoutSpecies)?;
    registry.add_species(&RulesetSpecies)?;
    registry.add_recipe(&RECIPE)
}
