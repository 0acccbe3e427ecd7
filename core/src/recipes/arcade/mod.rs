//! The `arcade` recipe, after ANGELINA 1 (Cook's thesis, chapter 5).

mod brief;
mod check;
mod claims;
mod flaw;
mod ladder;
mod layout;
mod level;
mod metrics;
mod pilot;
mod playout;
mod ruleset;
mod screen;
mod session;
mod shapes;
mod sort;
mod title;

use self::layout::LayoutSpecies;
use self::level::LevelSpecies;
use self::ruleset::RulesetSpecies;
use crate::evolve::Rules;
use crate::games::arcade::{Arcade, INFO};
use crate::ground::{About, Param, ParamKind, Preset, Result};
use crate::job::{CoevolutionRecipe, Phase, RecipeInfo, Registry};

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("game", ParamKind::Choice(&[INFO.about.id]), INFO.about.id,
        "The game whose rules are played."),
    Param::new("width", ParamKind::Int(8, 200), "22",
        "The level's width in tiles, with its outer wall. With `--keep`, that file sets it."),
    Param::new("height", ParamKind::Int(8, 200), "22",
        "Its height, likewise."),
    Param::new("style", ParamKind::Choice(&["any", "chase", "collecting", "steady-hand"]), "any",
        "The sort of game: points that move, points that keep still, or walls that hurt."),
    Param::new("scoring_effect", ParamKind::Choice(&["any", "vanish", "teleport", "change", "hide"]), "any",
        "What becomes of a dot that scores: it vanishes, teleports or has you teleported, changes colour, or hides for a while."),
    Param::new("danger_motion", ParamKind::Choice(&["any", "still", "moving"]), "any",
        "Whether the dots that hurt keep still or move."),
    Param::new("islands", ParamKind::Int(0, 100), "10",
        "The target for free-standing groups of walls, in each 400 tiles (fragmentation)."),
    Param::new("doorways", ParamKind::Int(0, 200), "4",
        "The target for tiles that cut the floor in two, in each 400 tiles (domination)."),
    Param::new("dots", ParamKind::Int(1, 45), "22",
        "The target for the number of dots (volume)."),
    Param::new("max_seconds", ParamKind::Int(20, 120), "60",
        "The longest time limit."),
    Param::new("reaction_frames", ParamKind::Int(0, 21), "8",
        "How late the player who must win sees the dots, in frames of a thirtieth of a second."),
    Param::new("turn_templates", ParamKind::Choice(&["yes", "no"]), "yes",
        "Whether given templates may be turned and mirrored."),
    Param::new("method", ParamKind::Choice(&["ludogen", "paper"]), "ludogen",
        "`paper` follows ANGELINA 1 as published, and proves nothing."),
];

#[rustfmt::skip]
const PRESETS: &[Preset] = &[
    Preset { name: "small", help: "A 16 x 14 level and a short game, for firmware.",
        settings: "width=16\nheight=14\ndots=14\nmax_seconds=30\npopulation=8\ngenerations=24\npatience=2\n\
                   attempts=12" },
    Preset { name: "paper", help: "ANGELINA 1 as published, for experiments. Its games are unproved.",
        settings: "method=paper\nphases=together\nwidth=20\nheight=20\nmax_seconds=100\npopulation=24\n\
                   generations=25\npatience=25\nnewcomers=5\ncrossover=100\nmutation=20\nrepeats=evaluate" },
];

#[rustfmt::skip]
static RECIPE: CoevolutionRecipe = CoevolutionRecipe {
    info: RecipeInfo {
        about: About {
            id: "arcade",
            revision: 2,
            help: "An arcade game with invented rules, which takes skill to win.",
        },
        tables: &[PARAMS, Rules::PARAMS, CoevolutionRecipe::PARAMS],
        defaults: concat!("generations=40\npatience=12\nattempts=6\nnewcomers=20\n", include_str!("stored.ini")),
        presets: PRESETS,
        species: &[LevelSpecies::ID, LayoutSpecies::ID, RulesetSpecies::ID],
    },
    game: INFO.about.id,
    phases: &[
        Phase { name: "building", species: &[LevelSpecies::ID], percent: 40 },
        Phase { name: "inventing", species: &[LayoutSpecies::ID, RulesetSpecies::ID], percent: 100 },
    ],
    judge: None,
    check: &check::Check,
};

pub(crate) fn register(registry: &mut Registry<'_>) -> Result<()> {
    registry.add_game(&Arcade)?;
    registry.add_species(&LevelSpecies)?;
    registry.add_species(&LayoutSpecies)?;
    registry.add_species(&RulesetSpecies)?;
    registry.add_recipe(&RECIPE)
}
