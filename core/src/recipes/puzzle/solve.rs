//! The `solve` recipe: the verdicts on one level, without a mechanic and with it.

use core::fmt::Display;

use super::audit;
use crate::design::ruleset::{PlayRules, buttons};
use crate::design::searches::{Fineness, Searches};
use crate::design::solver::{Solver, SolverAnswer, SolverQuestion};
use crate::design::workbench::{Capacity, PLAY_PARAMS, WALLS, Workbench, walls_hold};
use crate::evolve::Context;
use crate::ground::{
    About, Arena, Param, ParamKind, Part, Parts, PartsBuf, Preset, Reader, Result, Shown,
};
use crate::job::{Flow, Plant, Progress, Recipe, RecipeInfo, Run, Setup, Tick};
use crate::play::{Input, Inputs, Tiles, Verdict, check_level};

pub(super) struct SolveRecipe;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("mechanic", ParamKind::Text, "",
        "A mechanic to solve the level with too, as field:modifier[:operand]."),
    Param::new("requires", ParamKind::Text, "",
        "Buttons to solve the level both without and with, as for a mechanic."),
    WALLS,
    Param::new("max_inputs", ParamKind::Int(1, 1_000_000), "16384",
        "The most inputs in a proof."),
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "solve",
        revision: 2,
        help: "Says whether the given level, `rows`, can be won, and how.",
    },
    tables: &[PARAMS, PLAY_PARAMS],
    defaults: include_str!("stored/solve.ini"),
    presets: &[Preset {
        name: "small",
        help: "Low limits, for firmware.",
        settings: "max_states=1430\nmax_inputs=128",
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

pub(super) fn ruleset<'a>(context: &Context<'a>) -> Result<PlayRules<'a>> {
    let game = context.library.game(context.params.text("game"))?;
    let mechanic = context
        .library
        .mechanic(context.params.text("mechanic"), game.info())?;
    Ok(PlayRules { game, mechanic })
}

impl Recipe for SolveRecipe {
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

/// The memory in which the given level is solved.
pub(super) struct SolveMemory<'m> {
    pub bench: Workbench<'m>,
    pub trial: Inputs<'m>,
}

fn searches(context: &Context<'_>) -> Result<Searches> {
    let (game, grid) = (ruleset(context)?.game, context.design.grid("rows")?);
    let usual = (150 * grid.tiles().len()).max(3_000_000);
    Ok(Searches::read(context.params, game.info(), usual))
}

impl<'m> SolveMemory<'m> {
    pub fn layout(context: &Context<'_>, arena: &mut Arena<'m>) -> Result<Self> {
        let (game, grid) = (ruleset(context)?.game, context.design.grid("rows")?);
        check_level(grid, game.info(), Tiles::Whole)?;
        let capacity = Capacity {
            size: (grid.width(), grid.height()),
            states: question(context, 0)?.searches.asked().max_states,
            inputs: context.params.count("max_inputs") as usize,
        };
        Ok(Self {
            bench: Workbench::layout(arena, game, capacity),
            trial: Inputs::layout(arena, capacity.inputs),
        })
    }
}

/// How many of [`SIDES`] are asked.
pub(super) fn sides(context: &Context<'_>) -> Result<usize> {
    let has_two = ruleset(context)?.mechanic.is_some() || question(context, 0)?.banned != 0;
    Ok(1 + usize::from(has_two))
}

/// The question with this index in [`SIDES`].
pub(super) fn question<'a>(context: &Context<'a>, side: usize) -> Result<SolverQuestion<'a>> {
    let (all, params) = (ruleset(context)?, context.params);
    let required = buttons(params.list("requires"), all.game.info())?;
    let rules = if side == 0 {
        all.without_mechanic()
    } else {
        all
    };
    Ok(SolverQuestion {
        rules,
        grid: context.design.grid("rows")?,
        searches: searches(context)?,
        banned: if side == 0 { required } else { 0 },
        // Any inputs show that a mechanic is not needed, but a proof with it must be playable.
        may_be_hasty: side == 0,
        walls_hold: walls_hold(rules, params),
    })
}

/// The index in [`NOTES`] of the note on an answer, unless a wall makes a better one.
pub(super) fn usual_note(answer: &SolverAnswer, is_hasty: bool) -> Option<usize> {
    match answer.verdict {
        Verdict::Solvable => is_hasty.then_some(0),
        _ if answer.is_only_hasty => Some(1),
        Verdict::Unsolvable => None,
        Verdict::NotFound => Some(2),
        Verdict::Unknown => Some(3),
    }
}

/// The note on an answer, if it has one.
pub(super) fn note(answer: &SolverAnswer, is_hasty: bool) -> Option<impl Display> {
    let (answer, usual) = (*answer, usual_note(answer, is_hasty));
    let says = Shown(move |f| match (answer.seal, usual) {
        (Some(seal), None) => write!(f, "No way leads there: {seal}."),
        (Some(seal), Some(2)) => write!(
            f,
            "No way was found: {seal}. With no mechanic, `walls=hold` makes that a proof."
        ),
        (_, note) => f.write_str(note.map_or("", |note| NOTES[note])),
    });
    (usual.is_some() || answer.seal.is_some()).then_some(says)
}

/// Adds the records that say where a wall is in the way, and how fine a search was.
pub(super) fn write_details(
    question: &SolverQuestion<'_>,
    answer: &SolverAnswer,
    side: &str,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    if let Some(seal) = answer.seal {
        out.record(
            format_args!("{side}/wall"),
            "x,y",
            &[seal.wall.0, seal.wall.1].map(f64::from),
        )?;
    }
    match answer.fineness.filter(|_| !question.searches.is_plain()) {
        Some(fineness) => out.record(
            format_args!("{side}/searched"),
            Fineness::COLUMNS,
            &fineness.cells(),
        ),
        None => Ok(()),
    }
}

struct Solving<'m> {
    buffers: SolveMemory<'m>,
    max_states: u32,
    side: usize,
    /// `None` until the level has been loaded for the side.
    solver: Option<Solver>,
}

impl<'m> Solving<'m> {
    fn plant(context: &Context<'_>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let run = Self {
            buffers: SolveMemory::layout(context, arena)?,
            max_states: searches(context)?.asked().max_states,
            side: 0,
            solver: None,
        };
        let inputs = context.params.count("max_inputs") as usize;
        let side_bytes = Input::part_bytes(inputs) + 4 * PartsBuf::OVERHEAD;
        Ok(Plant::new(arena, run, 2 * side_bytes))
    }
}

pub(super) fn side_part<'a>(results: Parts<'a>, side: &str, name: &str) -> Option<Part<'a>> {
    results
        .iter()
        .find(|part| part.name.split_once('/') == Some((side, name)))
}

impl Run for Solving<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (question, side) = (question(&tick.context, self.side)?, SIDES[self.side]);
        let (SolveMemory { bench, trial }, budget) = (&mut self.buffers, &mut tick.crew.budget);
        let game = question.rules.game;
        if self.solver.is_none() {
            bench.load(game, &tick.context.design, budget)?;
        }
        let solver = self.solver.get_or_insert_with(Solver::new);
        let Some(answer) = solver.run(&question, (bench, trial), budget)? else {
            return Ok(Flow::Pending);
        };
        let out = &mut *tick.results;
        out.text(format_args!("{side}/verdict"), answer.verdict.name())?;
        Input::write(
            bench.inputs.get(),
            game.info(),
            format_args!("{side}/inputs"),
            out,
        )?;
        if let Some(note) = note(
            &answer,
            bench
                .inputs
                .is_hasty(question.searches.asked().reaction_frames),
        ) {
            out.text(format_args!("{side}/note"), note)?;
        }
        write_details(&question, &answer, side, out)?;
        (self.side, self.solver) = (self.side + 1, None);
        Ok(match self.side < sides(&tick.context)? {
            true => Flow::Milestone,
            false => Flow::Done,
        })
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "solving",
            done: self
                .solver
                .as_ref()
                .map_or(0, |solver| solver.search().states()),
            total: self.max_states,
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
