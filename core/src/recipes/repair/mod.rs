//! The `repair` recipe: a small change that mends a level that the user gives.

use core::fmt;

use crate::design::assess::{self, Subject};
use crate::design::repair::{Audit, Audited, Repair, RepairPause, RepairRequest};
use crate::design::workbench::PLAY_PARAMS;
use crate::evolve::Context;
use crate::ground::{
    About, Arena, Param, ParamKind, Parts, Preset, Reader, Result, Stream, Writer,
};
use crate::job::{
    CLAIM_BYTES, Flow, Plant, Progress, Recipe, RecipeInfo, Run, Setup, Strength, Tick,
};

pub(crate) struct RepairRecipe;

#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("requires", ParamKind::Text, "",
        "Buttons and kinds of tile that the repaired level must need."),
    Param::new("difficulty", ParamKind::Real(0.0, 1.0), "",
        "The difficulty that `check` must give the repaired level, to within 0.1."),
    Param::new("locked", ParamKind::Text, "",
        "What may not change: kinds of tile by name, tiles as X,Y and rectangles as X,Y..X,Y."),
    Param::new("max_changes", ParamKind::Int(1, 1000), "48",
        "The most tiles that may change."),
    Param::new("attempts", ParamKind::Int(1, 1_000_000), "400",
        "The most tries at a repair, or at a smaller one."),
    Param::new("effort", ParamKind::Int(1, 1_000_000_000_000), "20000000",
        "After this much work, the smallest repair so far is returned. If there is none, it goes on for 16 times as long."),
];

const INFO: RecipeInfo = RecipeInfo {
    about: About {
        id: "repair",
        revision: 1,
        help: "Finds a small edit that makes the level `rows` winnable, with no soft lock.",
    },
    tables: &[PARAMS, assess::PARAMS, PLAY_PARAMS],
    defaults: include_str!("stored.ini"),
    presets: &[Preset {
        name: "small",
        help: "Low limits, for firmware.",
        settings: "max_states=1440\nmax_inputs=128\nmax_changes=12\neffort=1000000",
    }],
    species: &[],
};

/// The most claims that a pack makes.
const CLAIMS: usize = 7;
/// The whole of the bar of progress.
const TOTAL: u32 = 1000;

fn case<'a>(context: &Context<'a>, stream: Stream) -> Result<RepairRequest<'a>> {
    let params = context.params;
    Ok(RepairRequest {
        subject: Subject::read(context, stream)?,
        mechanic: params.text("mechanic"),
        difficulty: params.real("difficulty"),
        locked: params.text("locked"),
        max_changes: params.count("max_changes") as usize,
        max_inputs: params.count("max_inputs") as usize,
        attempts: params.count("attempts"),
        effort: params.int("effort").unwrap_or(1) as u64,
    })
}

impl Recipe for RepairRecipe {
    fn info(&self) -> &RecipeInfo {
        &INFO
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        Subject::uses(context, name)
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let case = case(&setup.context, setup.stream)?;
        let (repair, result_bytes) = Repair::layout(arena, &case)?;
        let repairing = Repairing {
            repair,
            stream: setup.stream,
            effort: case.effort,
        };
        Ok(Plant::new(arena, repairing, result_bytes))
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        _: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        let auditing = Auditing {
            audit: Audit::layout(arena, &case(&setup.context, setup.stream)?)?,
            stream: setup.stream,
        };
        Ok(Plant::new(arena, auditing, CLAIMS * CLAIM_BYTES))
    }
}

struct Repairing<'m> {
    repair: Repair<'m>,
    stream: Stream,
    effort: u64,
}

impl Run for Repairing<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (case, budget) = (case(&tick.context, self.stream)?, &mut tick.crew.budget);
        while !budget.is_spent() {
            match self.repair.run(&case, tick.results, budget)? {
                RepairPause::Pending => {}
                RepairPause::Milestone => return Ok(Flow::Milestone),
                RepairPause::Done => return Ok(Flow::Done),
            }
        }
        Ok(Flow::Pending)
    }

    /// It may end well before its effort is spent, or long after. So the bar is half full then.
    fn progress(&self) -> Progress {
        let (attempt, work) = self.repair.progress();
        let share = work as f64 / (work as f64 + self.effort as f64);
        Progress {
            phase: if attempt == 0 {
                "checking"
            } else {
                "repairing"
            },
            done: (share * f64::from(TOTAL)) as u32,
            total: TOTAL,
            attempt,
            activity: if attempt == 0 { "" } else { "checking" },
            ..Progress::default()
        }
    }

    fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.repair.explain(f)
    }

    fn save(&self, out: &mut Writer<'_>) {
        self.repair.save(out);
    }

    fn restore(
        &mut self,
        _: &Context<'_>,
        results: Parts<'_>,
        state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        self.repair.restore(results, state)
    }
}

struct Auditing<'m> {
    audit: Audit<'m>,
    stream: Stream,
}

/// Says what the parts of a repair have shown.
fn claim(audited: Audited, tick: &mut Tick<'_, '_, '_>) -> Result<()> {
    use Strength::{Proved, Searched, Unproved};
    let (parts, is_repaired) = (tick.results.parts(), audited >= Audited::Level);
    let is = |name: &str, text: &str| parts.text(name) == Some(text);
    #[rustfmt::skip]
    let claims = [
        (audited >= Audited::Survey, "before", Searched,
            "The findings under `before` are those of the original level."),
        (is_repaired, "wins", Proved, "The inputs win."),
        (is_repaired, "changes", Proved,
            "Only the tiles of `changes` differ, and none of them is the start, an exit or locked."),
        (is("trap_search", "not_found"), "no_traps", Searched,
            "From each place to stand that was found, the player can win or die; from a former soft lock, win."),
        (is("trap_search", "unknown"), "no_traps", Unproved, "The search for traps passes `max_states`."),
        (is("needs/without", "unsolvable"), "needs", Proved,
            "It cannot be won without any one of `requires`: every reachable state was visited."),
        (is("needs/without", "not_found"), "needs", Searched,
            "The searches find no win without any one of `requires`."),
        (parts.get("_").is_some(), "difficulty", Searched,
            "The simulated player, who is only a model of a person, fails as often as `difficulty` says."),
    ];
    let mut made = claims.into_iter().filter(|claim| claim.0);
    made.try_for_each(|(_, id, strength, says)| tick.claim(&"", id, strength, says))
}

impl Run for Auditing<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (case, stored) = (case(&tick.context, self.stream)?, tick.results.parts());
        let Some(audited) = self.audit.run(&case, stored, &mut tick.crew.budget)? else {
            return Ok(Flow::Pending);
        };
        tick.check_finished(audited == Audited::Whole)?;
        claim(audited, tick).map(|()| Flow::Done)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            total: 1,
            ..Progress::default()
        }
    }
}
