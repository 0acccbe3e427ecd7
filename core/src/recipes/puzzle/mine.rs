//! The `mine` recipe: a ranked catalogue of mechanics, each with a proof.

use crate::design::mining::{MINING_PARAMS, Miner};
use crate::design::workbench::{Capacity, Ruleset, Workbench};
use crate::evolve::{Context, Slots};
use crate::ground::{About, Arena, Design, Parts, Preset, Reader, Result, Writer};
use crate::job::{Flow, Plant, Progress, Recipe, RecipeInfo, Run, Setup, Tick};
use crate::play::Status;
use crate::{error, fail};

pub(super) struct Mine;

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "mine",
        revision: 1,
        help: "Finds mechanics that open the given levels, `levels/N/rows`, or the built-in challenges.",
    },
    tables: &[MINING_PARAMS],
    defaults: "",
    presets: &[
        Preset {
            name: "small",
            help: "Low limits, for firmware.",
            settings: "max_states=680\nmax_mechanics=6\nmining_population=24\nmining_generations=2",
        },
        Preset {
            name: "paper",
            help: "Mechanic Miner as published: one challenge and one winner.",
            settings: "method=paper\nmining_generations=15",
        },
    ],
    species: &[],
};

impl Recipe for Mine {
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
        let context = setup.context.with(results);
        let game = context.library.game(context.params.text("game"))?;
        let grids = context.design.iter().filter_map(|part| part.grid());
        let capacity = Capacity {
            size: grids.fold((1, 1), |(w, h), grid| {
                (w.max(grid.width()), h.max(grid.height()))
            }),
            states: 0,
            inputs: results
                .iter()
                .map(|part| part.rows().len())
                .max()
                .unwrap_or(0),
        };
        let bench = Workbench::layout(arena, game, capacity);
        Ok(Plant::new(arena, Replaying { bench, done: 0 }, 0))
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

/// Checks that each entry's inputs win its level with its mechanic.
struct Replaying<'m> {
    bench: Workbench<'m>,
    done: usize,
}

impl Run for Replaying<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let Some(entry) = tick.results.parts().groups("mechanics").nth(self.done) else {
            return Ok(Flow::Done);
        };
        let (context, budget) = (&tick.context, &mut tick.crew.budget);
        let game = context.library.game(context.params.text("game"))?;
        let text = entry.text("mechanic").unwrap_or_default();
        let rules = Ruleset {
            game,
            mechanic: context.library.mechanic(text, game.info())?,
        };
        let first_given = context.design.layers().find_map(|parts| {
            parts
                .groups("levels")
                .chain(parts.groups("challenges"))
                .next()
        });
        self.bench
            .load(game, &Design::from(first_given.unwrap_or(entry)), budget)?;
        let inputs = entry
            .get("inputs")
            .ok_or_else(|| error!(CheckFailed, "`{text:.64}` has no inputs"))?;
        self.bench.inputs.read(&inputs, game.info())?;
        if self.bench.measure(rules, 1, budget).ending.status != Status::Won {
            fail!(CheckFailed, "the inputs for `{text:.64}` do not win");
        }
        self.done += 1;
        Ok(Flow::Milestone)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            ..Progress::default()
        }
    }
}
