//! Checking a pack of `solve`. A proof is replayed, and any other verdict is searched for again.

use super::super::solve::{
    SIDES, SolveMemory, note, question, side_part, sides, usual_note, write_details,
};
use super::{check_outline, released};
use crate::design::solver::{Solver, SolverAnswer, SolverQuestion};
use crate::fail;
use crate::ground::{Arena, Part, PartsBuf, Result};
use crate::job::{CLAIM_BYTES, Flow, Plant, Progress, Run, Setup, Strength, Tick, is_proof, reads};
use crate::play::{Status, Verdict};

struct Audit<'m> {
    buffers: SolveMemory<'m>,
    max_states: u32,
    side: usize,
    /// The stored verdict, and the search that must bear it out.
    solver: Option<(Verdict, Solver)>,
}

pub(in crate::recipes::puzzle) fn plant<'m>(
    setup: &Setup<'_, 'm>,
    arena: &mut Arena<'m>,
) -> Result<Plant<'m>> {
    let audit = Audit {
        buffers: SolveMemory::layout(&setup.context, arena)?,
        max_states: question(&setup.context, 0)?.searches.asked().max_states,
        side: 0,
        solver: None,
    };
    Ok(Plant::new(arena, audit, SIDES.len() * CLAIM_BYTES))
}

/// How many sides the pack answers, once it is seen to hold nothing else.
fn answered(tick: &Tick<'_, '_, '_>) -> Result<usize> {
    let results = tick.results.parts();
    check_outline(results, [], |name| {
        let (side, name) = name.split_once('/').unwrap_or_default();
        SIDES.contains(&side) && ["verdict", "inputs", "note", "wall", "searched"].contains(&name)
    })?;
    let has = |side: &&str| {
        results
            .iter()
            .any(|it| it.name.split('/').next() == Some(side))
    };
    let answered = SIDES.iter().rposition(has).map_or(0, |last| last + 1);
    let asked = sides(&tick.context)?;
    if answered > asked {
        fail!(
            CheckFailed,
            "it has a verdict with a mechanic, but its settings name none"
        );
    }
    tick.check_finished(answered == asked)?;
    Ok(answered)
}

impl Audit<'_> {
    /// Reads the side's verdict, and replays its proof if it has one.
    fn load(
        &mut self,
        question: &SolverQuestion<'_>,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Option<SolverAnswer>> {
        let (side, rules, budget) = (SIDES[self.side], question.rules, &mut tick.crew.budget);
        let part = |name| side_part(tick.results.parts(), side, name);
        let verdicts = [
            Verdict::Solvable,
            Verdict::Unsolvable,
            Verdict::NotFound,
            Verdict::Unknown,
        ];
        let verdict = verdicts
            .into_iter()
            .find(|it| reads(part("verdict"), &it.name()));
        let inputs = part("inputs").filter(|it| is_proof(it, rules.game.info()));
        let (Some(verdict), Some(inputs)) = (verdict, inputs) else {
            fail!(
                CheckFailed,
                "it has no verdict and table of inputs {side} the mechanic"
            );
        };
        let bench = &mut self.buffers.bench;
        bench.load(rules.game, &tick.context.design, budget)?;
        bench.inputs.read(&inputs, rules.game.info())?;
        let is_hasty = bench
            .inputs
            .is_hasty(question.searches.asked().reaction_frames);
        let cheats = bench
            .inputs
            .get()
            .iter()
            .any(|input| input.hold & question.banned != 0);
        match verdict {
            Verdict::Solvable
                if cheats || bench.measure(rules, 1, budget).ending.status != Status::Won =>
            {
                fail!(CheckFailed, "the inputs {side} the mechanic do not win")
            }
            Verdict::Solvable if is_hasty && !question.may_be_hasty => fail!(
                CheckFailed,
                "the inputs with the mechanic are quicker than `reaction_frames`"
            ),
            Verdict::Solvable => return Ok(Some(SolverAnswer::of(verdict))),
            _ if inputs.rows().len() > 0 => fail!(
                CheckFailed,
                "it has inputs {side} the mechanic, but its verdict is `{}`",
                verdict.name()
            ),
            _ => self.solver = Some((verdict, Solver::new())),
        }
        Ok(None)
    }

    /// Does a slice of a side. In the end it gives the answer, whose verdict is the stored one.
    fn check(
        &mut self,
        question: &SolverQuestion<'_>,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Option<SolverAnswer>> {
        let (Some((stored, solver)), SolveMemory { bench, trial }) =
            (&mut self.solver, &mut self.buffers)
        else {
            return self.load(question, tick);
        };
        match solver.run(question, (bench, trial), &mut tick.crew.budget)? {
            Some(found) if found.verdict != *stored => fail!(
                CheckFailed,
                "{} the mechanic the level is `{}`, not `{}`",
                SIDES[self.side],
                found.verdict.name(),
                stored.name()
            ),
            answer => Ok(answer),
        }
    }
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if self.side == 0 && self.solver.is_none() && answered(tick)? == 0 {
            return Ok(Flow::Done);
        }
        let (context, side) = (tick.context, SIDES[self.side]);
        let question = question(&context, self.side)?;
        let Some(answer) = self.check(&question, tick)? else {
            return Ok(Flow::Pending);
        };
        let is_hasty =
            (self.buffers.bench.inputs).is_hasty(question.searches.asked().reaction_frames);
        let (results, mut bytes) = (tick.results.parts(), [0; 128]);
        let stored = side_part(results, side, "note");
        let is_noted = note(&answer, is_hasty)
            .map_or(stored.is_none(), |note| reads(stored, &note))
            || usual_note(&answer, is_hasty)
                .is_some_and(|note| answer.seal.is_none() && reads(stored, &released::NOTES[note]));
        let mut details = PartsBuf::new(&mut bytes);
        write_details(&question, &answer, side, &mut details)?;
        let is_stored =
            |name| side_part(results, side, name) == side_part(details.parts(), side, name);
        if !is_noted || !["wall", "searched"].into_iter().all(is_stored) {
            fail!(
                CheckFailed,
                "its note {side} the mechanic is not what the searches show"
            );
        }
        let (id, strength, says) = match answer.verdict {
            Verdict::Solvable if !is_hasty => ("wins", Strength::Proved, "The inputs win."),
            Verdict::Solvable => (
                "wins",
                Strength::Proved,
                "The inputs win, but are quicker than `reaction_frames`.",
            ),
            Verdict::Unsolvable if answer.seal.is_some() && question.walls_hold => (
                "unsolvable",
                Strength::Proved,
                "It cannot be won if the game's walls hold: one lies between the start and the exit.",
            ),
            Verdict::Unsolvable => (
                "unsolvable",
                Strength::Proved,
                "It cannot be won: every reachable state was visited.",
            ),
            Verdict::NotFound if answer.is_only_hasty => (
                "unsolvable",
                Strength::Searched,
                "A coarse search finds no inputs that win at `reaction_frames`. Quicker ones do win.",
            ),
            Verdict::NotFound => (
                "unsolvable",
                Strength::Searched,
                "Coarse searches find no way to win. There are too many states for the exact search.",
            ),
            Verdict::Unknown => (
                "verdict",
                Strength::Unproved,
                "The searches pass `max_states` before they find inputs that win at `reaction_frames`.",
            ),
        };
        tick.claim(&side, id, strength, says)?;
        let is_with = |part: Part<'_>| part.name.starts_with("with/");
        let has_next = self.side == 0 && tick.results.parts().iter().any(is_with);
        (self.side, self.solver) = (1, None);
        Ok(if has_next {
            Flow::Milestone
        } else {
            Flow::Done
        })
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            done: self
                .solver
                .as_ref()
                .map_or(0, |(_, solver)| solver.search().states()),
            total: self.max_states,
            ..Progress::default()
        }
    }
}
