//! The `puzzle` recipe's parameters, and the requests that it refuses at once.

use super::audit;
use super::outline::WorldOutline;
use super::worlds::Worlds;
use crate::design::levels::{Brief, LEVEL_PARAMS, LevelSpecies, endless};
use crate::design::mining::{MINING_PARAMS, Miner};
use crate::evolve::{Context, Rules};
use crate::fail;
use crate::ground::{About, Arena, Param, ParamKind, Parts, Preset, Result};
use crate::job::{Plant, Recipe, RecipeInfo, Setup};

pub(super) struct Puzzle;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("levels", ParamKind::Int(1, 1000), "",
        "How many levels in all. Unless set: ten for each world, or one if a level is kept or varied."),
    Param::new("worlds", ParamKind::Int(1, 8), "3",
        "How many mined mechanics the levels are shared among."),
    Param::new("action_scale", ParamKind::Int(25, 400), "100",
        "Scales the number of inputs along the difficulty curve, in percent."),
    Param::new("path_scale", ParamKind::Int(25, 400), "100",
        "Scales the length of the solution along that curve, in percent."),
    Param::new("extra_toggles", ParamKind::Int(0, 50), "0",
        "Adds to the uses of the mechanic along that curve."),
    Param::new("population", ParamKind::Int(2, 2000), "",
        "The population of each species. Unless set: 10 for one level, or 20 for several; 6 and 10 if the game is not discrete."),
];

#[rustfmt::skip]
const PRESETS: &[Preset] = &[
    Preset { name: "baseline", help: "The defaults.", settings: "" },
    Preset { name: "faster_reaction", help: "Proofs may change input every 4 frames.",
        settings: "reaction_frames=4" },
    Preset { name: "longer_path", help: "Routes are half as long again.",
        settings: "path_scale=150" },
    Preset { name: "more_mechanic_use", help: "Two more toggles in each level.",
        settings: "extra_toggles=2" },
    Preset { name: "longer_solution", help: "A third more actions in each level.",
        settings: "action_scale=133" },
    Preset { name: "small", help: "One level within low limits, for firmware.",
        settings: "levels=1\nmax_states=650\nmax_mechanics=6\npopulation=6\nelites=2\n\
                   mining_population=24\nmining_generations=2\naction_scale=75" },
    Preset { name: "paper", help: "Mechanic Miner as published, for experiments. Its levels are unproved.",
        settings: "method=paper\nlevels=1\nworlds=1\npopulation=100\ngenerations=15\nelites=1\n\
                   selection=roulette\nnewcomers=0\ncrossover=100\nmutation=20\nrepeats=evaluate\n\
                   mining_generations=15" },
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "puzzle",
        revision: 2,
        help: "Levels for any game: plain ones, or ones that need a button, a tile, or a given or invented mechanic.",
    },
    tables: &[PARAMS, LEVEL_PARAMS, MINING_PARAMS, Rules::PARAMS],
    defaults: concat!(
        "preset=baseline\nattempts=16\ngenerations=48\nelites=2\ntournament=5\n\
               newcomers=5\ncrossover=10\nmutation=100\n",
        include_str!("stored/puzzle.ini")
    ),
    presets: PRESETS,
    species: &[LevelSpecies::ID],
};

impl Recipe for Puzzle {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        let rules = Brief::read(context)?.rules;
        name(rules.game.info().about);
        rules
            .mechanic
            .inspect(|mechanic| name(mechanic.modifier().info().about));
        if WorldOutline::read(context).mines {
            Miner::uses(context, name)?;
        }
        Ok(())
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        refuse_the_impossible(&setup.context)?;
        Worlds::plant(setup, arena)
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        audit::puzzle(setup, results, arena)
    }
}

/// Refuses parameters that disagree, and targets that no level could meet.
fn refuse_the_impossible(context: &Context<'_>) -> Result<()> {
    let (brief, params) = (Brief::read(context)?, context.params);
    let (targets, (width, height)) = (brief.targets, brief.size);
    for (name, side) in [("width", width), ("height", height)] {
        if let Some(asked) = params.int(name).filter(|asked| *asked as usize != side) {
            fail!(
                BadValue,
                "`{name}` is {asked}, but the kept level's is {side}; leave it unset"
            );
        }
    }
    endless::validate(&brief)?;
    let outline = WorldOutline::read(context);
    if !params.is_stored() && params.is_set("worlds") && params.count("worlds") > outline.worlds {
        let worlds = params.count("worlds");
        match outline.mines {
            true => fail!(
                BadValue,
                "`worlds` is {worlds}, but `levels` is {}, and each world takes a level",
                outline.levels
            ),
            false => fail!(
                BadValue,
                "`worlds` is {worlds}, but with `mechanic` or `requires` nothing is mined, so there is one; leave it unset"
            ),
        }
    }
    if width.min(height) < 3 {
        fail!(
            BadLevel,
            "a kept level is at least 3 x 3 tiles, not {width} x {height}"
        );
    }
    if let Some(mechanic) = brief.rules.mechanic.filter(|mechanic| mechanic.is_idle()) {
        fail!(
            NothingFound,
            "`{mechanic}` changes nothing, so no level can need it"
        );
    }
    let has_mechanic = brief.rules.mechanic.is_some() || WorldOutline::read(context).mines;
    match params.int("toggles") {
        Some(0) if has_mechanic => fail!(
            NothingFound,
            "the target `toggles`=0 cannot be met: a level that needs its mechanic toggles it"
        ),
        Some(toggles @ 1..) if !has_mechanic => fail!(
            NothingFound,
            "the target `toggles`={toggles} cannot be met: these levels have no mechanic to toggle"
        ),
        _ => {}
    }
    if targets.toggles.least > targets.actions.most {
        fail!(
            NothingFound,
            "the target `toggles`={} cannot be met with `actions`={}: an action toggles at most once",
            targets.toggles.aim,
            targets.actions.aim
        );
    }
    // Only new ground counts, and a route has to share the level with the walls that shape it.
    let tiles = ((width - 2) * (height - 2)) as u64;
    let tile_px = (brief.info().tile_units / brief.info().pixel_units) as u64;
    let limits = [
        (
            "actions",
            targets.actions,
            tiles.min(brief.max_inputs() as u64),
        ),
        (
            "toggles",
            targets.toggles,
            tiles.min(brief.max_inputs() as u64),
        ),
        ("path_px", targets.path_px, tiles * tile_px * 3 / 2),
    ];
    if let Some((name, target, most)) = limits
        .iter()
        .find(|(_, target, most)| u64::from(target.least) > *most)
    {
        fail!(
            NothingFound,
            "the target `{name}`={} cannot be met: a level of {width} x {height} tiles has room for {most} at the very most; \
             lower it, or raise `width` and `height`",
            target.aim
        );
    }
    Ok(())
}
