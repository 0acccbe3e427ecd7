//! The `solve` recipe: the verdicts on one level, without a mechanic and with it.

use super::audit;
use crate::design::workbench::{Capacity, PLAY_PARAMS, Ruleset, Workbench, coarse_query};
use crate::evolve::Context;
use crate::fail;
use crate::ground::{
    About, Arena, Param, ParamKind, Part, Parts, PartsBuf, Preset, Reader, Result,
};
use crate::job::{Flow, Plant, Progress, Recipe, RecipeInfo, Run, Setup, Tick};
use crate::play::{Input, Method, Query, Search, Tiles, Verdict, check_level};

pub(super) struct Solve;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("mechanic", ParamKind::Text, "",
        "A mechanic to solve the level with too, as field:modifier[:operand]."),
    Param::new("max_inputs", ParamKind::Int(1, 1_000_000), "16384",
        "The longest proof that there is room for."),
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "solve",
        revision: 1,
        help: "Says whether the given level, `rows`, can be won, and how.",
    },
    tables: &[PARAMS, PLAY_PARAMS],
    defaults: include_str!("stored/solve.ini"),
    presets: &[Preset {
        name: "small",
        help: "Low limits, for firmware.",
        settings: "max_states=1500\nmax_inputs=128",
    }],
    species: &[],
};

/// The names of the two questions, in the order in which they are answered.
pub(super) const SIDES: [&str; 2] = ["without", "with"];

/// The notes on a hasty proof, on a level that only hasty inputs win, on `not_found`, and on `unknown`.
pub(super) const NOTES: [&str; 4] = [
    "These inputs are quicker than `reaction_frames`; no slower ones were found.",
    "Inputs quicker than `reaction_frames` do win; set it to 1 to see them.",
    "The exact search passed `max_states`, so it may yet be solvable.",
    "The searches passed `max_states`; raise it to learn more.",
];

pub(super) fn ruleset<'a>(context: &Context<'a>) -> Result<Ruleset<'a>> {
    let game = context.library.game(context.params.text("game"))?;
    let mechanic = context
        .library
        .mechanic(context.params.text("mechanic"), game.info())?;
    Ok(Ruleset { game, mechanic })
}

impl Recipe for Solve {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        let rules = ruleset(context)?;
        name(rules.game.info().about);
        rules
            .mechanic
            .inspect(|mechanic| name(mechanic.modifier().info().about));
        Ok(())
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        Solving::plant(&setup.context, arena)
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        _: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        audit::solve(setup, arena)
    }
}

/// The searches that a question goes through, until one of them settles it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Load,
    Sweep,
    /// For the shortest proof that a person can perform, while that is cheap.
    Fewest,
    /// For any such proof.
    BestFirst,
    Exact,
    /// For such a proof again, merging less, when the exact search has not ruled one out.
    Finer,
}

/// The search for the fewest actions gives way to the best-first one at this many states.
pub(super) const FEWEST_STATES: u32 = 400_000;

struct Solving<'m> {
    bench: Workbench<'m>,
    coarse: Query,
    side: usize,
    stage: Stage,
    search: Search,
    coarse_verdict: Verdict,
    exact_verdict: Verdict,
}

/// Room to search the given level in, and the coarse search that the parameters ask for.
pub(super) fn workbench<'m>(
    context: &Context<'_>,
    arena: &mut Arena<'m>,
) -> Result<(Workbench<'m>, Query)> {
    let game = ruleset(context)?.game;
    let grid = context.design.grid("rows")?;
    check_level(grid, game.info(), Tiles::Whole)?;
    let coarse = coarse_query(context.params, (150 * grid.tiles().len()).max(3_000_000));
    let capacity = Capacity {
        size: (grid.width(), grid.height()),
        states: coarse.max_states,
        inputs: context.params.count("max_inputs") as usize,
    };
    Ok((Workbench::layout(arena, game, capacity), coarse))
}

impl<'m> Solving<'m> {
    fn plant(context: &Context<'_>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let (bench, coarse) = workbench(context, arena)?;
        let run = Self {
            bench,
            coarse,
            side: 0,
            stage: Stage::Load,
            search: Search::new(coarse),
            coarse_verdict: Verdict::Unknown,
            exact_verdict: Verdict::Unknown,
        };
        let inputs = context.params.count("max_inputs") as usize;
        let side_bytes = Input::part_bytes(inputs) + 3 * PartsBuf::OVERHEAD;
        Ok(Plant::new(arena, run, 2 * side_bytes))
    }

    fn begin(&mut self, stage: Stage) -> Result<Flow> {
        let coarse = self.coarse;
        let best_first = Query {
            method: Method::BestFirst,
            ..coarse
        };
        self.stage = stage;
        self.search = Search::new(match stage {
            Stage::Load | Stage::Fewest => Query {
                max_states: coarse.max_states.min(FEWEST_STATES),
                ..coarse
            },
            Stage::BestFirst => best_first,
            // So few states make it brief for a game that has no sweep of its own.
            Stage::Sweep => Query::reach(64),
            Stage::Exact => Query::exact(coarse.max_states),
            Stage::Finer => Query {
                grain: coarse.grain.saturating_sub(2),
                ..best_first
            },
        });
        Ok(Flow::Pending)
    }

    fn conclude(
        &mut self,
        rules: Ruleset<'_>,
        verdict: Verdict,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Flow> {
        let side = SIDES[self.side];
        self.bench.inputs.clear();
        if let Some(route) = self
            .search
            .winners()
            .next()
            .filter(|_| verdict == Verdict::Solvable)
            && !self.bench.trace(rules, &self.search, route)
        {
            fail!(
                TooLarge,
                "the level can be won, but the proof is longer than `max_inputs`"
            );
        }
        let out = &mut *tick.results;
        out.text(format_args!("{side}/verdict"), verdict.name())?;
        Input::write(
            self.bench.inputs.get(),
            rules.game.info(),
            format_args!("{side}/inputs"),
            out,
        )?;
        let note = match (verdict, self.exact_verdict) {
            (Verdict::Solvable, _) if self.bench.inputs.is_hasty(self.coarse.reaction_frames) => {
                NOTES[0]
            }
            (Verdict::NotFound | Verdict::Unknown, Verdict::Solvable) => NOTES[1],
            (Verdict::NotFound, _) => NOTES[2],
            (Verdict::Unknown, _) => NOTES[3],
            _ => "",
        };
        if !note.is_empty() {
            out.text(format_args!("{side}/note"), note)?;
        }
        self.next_side(tick)
    }

    fn next_side(&mut self, tick: &Tick<'_, '_, '_>) -> Result<Flow> {
        (self.side, self.stage) = (self.side + 1, Stage::Load);
        let sides = 1 + usize::from(ruleset(&tick.context)?.mechanic.is_some());
        Ok(if self.side < sides {
            Flow::Milestone
        } else {
            Flow::Done
        })
    }
}

pub(super) fn side_part<'a>(results: Parts<'a>, side: &str, name: &str) -> Option<Part<'a>> {
    results
        .iter()
        .find(|part| part.name.split_once('/') == Some((side, name)))
}

impl Run for Solving<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let context = tick.context;
        let rules = ruleset(&context)?;
        let rules = if self.side == 0 {
            rules.without_mechanic()
        } else {
            rules
        };
        if self.stage == Stage::Load {
            self.bench
                .load(rules.game, &context.design, &mut tick.crew.budget)?;
            self.exact_verdict = Verdict::Unknown;
            return self.begin(Stage::Sweep);
        }
        let Some(verdict) = self
            .bench
            .search(rules, &mut self.search, &mut tick.crew.budget)
        else {
            return Ok(Flow::Pending);
        };
        match self.stage {
            Stage::Sweep if verdict != Verdict::Unsolvable => return self.begin(Stage::Fewest),
            Stage::Exact => self.exact_verdict = verdict,
            Stage::Finer => {}
            _ => self.coarse_verdict = verdict,
        }
        // Any inputs show that a mechanic is not needed, but a proof with it must be playable.
        let quick_inputs_count = self.side == 0 || self.coarse.reaction_frames == 1;
        match (self.stage, verdict) {
            (Stage::Exact, Verdict::Solvable) if !quick_inputs_count => self.begin(Stage::Finer),
            (_, Verdict::Solvable | Verdict::Unsolvable) => self.conclude(rules, verdict, tick),
            (Stage::Fewest, Verdict::Unknown) => self.begin(Stage::BestFirst),
            (Stage::Fewest | Stage::BestFirst, _) => self.begin(Stage::Exact),
            (Stage::Exact, _) if self.coarse_verdict == Verdict::NotFound => {
                self.begin(Stage::Finer)
            }
            _ => self.conclude(rules, self.coarse_verdict, tick),
        }
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "solving",
            done: self.search.states(),
            total: self.coarse.max_states,
            ..Progress::default()
        }
    }

    fn restore(
        &mut self,
        _: &Context<'_>,
        results: Parts<'_>,
        _: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        self.side = usize::from(side_part(results, SIDES[0], "verdict").is_some());
        Ok(())
    }
}
