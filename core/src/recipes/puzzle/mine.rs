//! The `mine` recipe: a ranked catalogue of mechanics, each with a proof.

use super::audit;
use crate::design::mining::{MINING_PARAMS, Miner};
use crate::evolve::{Context, Slots};
use crate::ground::{About, Arena, Parts, Preset, Reader, Result, Writer};
use crate::job::{Flow, Plant, Progress, Recipe, RecipeInfo, Run, Setup, Tick};

pub(super) struct MineRecipe;

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "mine",
        revision: 2,
        help: "Invents mechanics that make the levels `levels/N/rows`, or the built-in challenges, winnable.",
    },
    tables: &[MINING_PARAMS],
    defaults: include_str!("stored/mine.ini"),
    presets: &[
        Preset {
            name: "small",
            help: "Low limits, for firmware.",
            settings: "max_states=650\nmax_mechanics=6\nmining_population=24\nmining_generations=2",
        },
        Preset {
            name: "paper",
            help: "Mechanic Miner as published: one challenge and one winner.",
            settings: "method=paper\nmining_generations=15",
        },
    ],
    species: &[],
};

impl Recipe for MineRecipe {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        Miner::uses(context, name)
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let miner = Miner::layout(arena, &setup.context, setup.stream, true)?;
        let (scratch_words, parts_bytes) = miner.slot_sizes();
        let slots = Slots::layout(arena, setup.slots, scratch_words, parts_bytes);
        let result_bytes = miner.catalogue_bytes();
        Ok(Plant::new(arena, Mining { miner, slots }, result_bytes))
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        audit::mine(setup, results, arena)
    }
}

struct Mining<'m> {
    miner: Miner<'m>,
    slots: Slots<'m>,
}

impl Run for Mining<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let flow = self.miner.step(&tick.context, &mut self.slots, tick.crew)?;
        if flow == Flow::Done {
            self.miner.deliver("mechanics", tick.results)?;
        }
        Ok(flow)
    }

    fn progress(&self) -> Progress {
        self.miner.progress()
    }

    fn save(&self, out: &mut Writer<'_>) {
        self.miner.save(out);
    }

    fn restore(
        &mut self,
        context: &Context<'_>,
        _: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        state.map_or(Ok(()), |state| self.miner.restore(context, state))
    }
}
