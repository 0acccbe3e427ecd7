//! The `world` recipe: rooms, doorways and gates for any game, as one grid with one proof.

mod audit;
mod making;
mod report;

use self::audit::{Audit, Of};
use crate::design::workbench::PLAY_PARAMS;
use crate::design::world::wishes::{MAX_ROOMS, Wishes};
use crate::evolve::Context;
use crate::ground::{About, Arena, MAX_SIDE, Param, ParamKind, Parts, Preset, Result};
use crate::job::{Plant, Recipe, RecipeInfo, Setup};

pub(crate) struct WorldRecipe;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("rooms", ParamKind::Int(2, MAX_ROOMS as i64), "12",
        "How many rooms there are."),
    Param::new("gates", ParamKind::Text, "",
        "Pickups and what each opens, a kind of tile or a move, as in `key:door,orb:dash`; or `none`. Unless set: `key:door`, if the game has those."),
    Param::new("counts", ParamKind::Text, "",
        "How many keys, each with its door, and how many of any other entity, as in `key:3,walker:4`."),
    Param::new("order", ParamKind::Choice(&["given", "any"]), "given",
        "Whether the pickups are found in the order of `gates`, or in any that gives each of them a gate."),
    Param::new("roles", ParamKind::Text, "",
        "Rooms by name and count, as in `boss,save,shop:2`. `boss` is the last, with a `save` before it. Others are dead ends."),
    Param::new("loops", ParamKind::Int(0, 60), "",
        "How many more doorways join rooms that have no gate between them. Unless set, up to one for six rooms."),
    Param::new("shortcuts", ParamKind::Int(0, 12), "0",
        "How many one-way drops lead back to an earlier stage."),
    Param::new("reward", ParamKind::Text, "",
        "The entity that lies in each dead end, or `none` for no spare dead ends. Unless set: the game's coin."),
    Param::new("generated", ParamKind::Choice(&["no", "yes"]), "no",
        "Whether generated rooms are mixed with those that you give. The gates of abilities always are."),
    Param::new("width", ParamKind::Int(16, MAX_SIDE as i64), "",
        "The most tiles across. Unless set: 160, and 6 for each room."),
    Param::new("height", ParamKind::Int(16, MAX_SIDE as i64), "",
        "The most tiles down, likewise."),
    Param::new("attempts", ParamKind::Int(1, 1000), "12",
        "How many layouts may fail when they are played before it gives up."),
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "world",
        revision: 1,
        help: "A world of rooms for any game, whose keys and abilities open its gates in order.",
    },
    tables: &[PARAMS, PLAY_PARAMS],
    defaults: concat!("game=custom\n", include_str!("stored.ini")),
    presets: &[Preset {
        name: "small",
        help: "Three rooms, within low limits.",
        settings: "rooms=3\nwidth=64\nheight=40\nmax_states=6000\nmerge_px=8",
    }],
    species: &[],
};

impl Recipe for WorldRecipe {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        name(Wishes::read(context)?.game().about);
        Ok(())
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let wishes = Wishes::read(&setup.context)?;
        if setup.context.design.get("rows").is_some() {
            return Ok(Audit::plant(Of::Given, &wishes, setup.slots, arena));
        }
        wishes.validate(&setup.context.design)?;
        Ok(making::Making::plant(&wishes, setup, arena))
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        _: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        Ok(Audit::plant(
            Of::Pack,
            &Wishes::read(&setup.context)?,
            setup.slots,
            arena,
        ))
    }
}
