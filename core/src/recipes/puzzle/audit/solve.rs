//! Checking a pack of `solve`. A proof is replayed, and any other verdict is searched for again.

use super::super::solve::{FEWEST_STATES, NOTES, SIDES, ruleset, side_part, workbench};
use super::{check_outline, released};
use crate::design::workbench::{Ruleset, Workbench};
use crate::fail;
use crate::ground::{Arena, Part, Result};
use crate::job::{CLAIM_BYTES, Flow, Plant, Progress, Run, Setup, Strength, Tick, is_proof, reads};
use crate::play::{Method, Query, Search, Status, Verdict};

/// The notes that a side can have, in the order of [`NOTES`].
#[derive(Clone, Copy)]
enum Note {
    Hasty,
    OnlyHasty,
    NotFound,
    Unknown,
}

/// The search in hand.
#[derive(Clone, Copy)]
enum Stage {
    Load,
    /// It must give `unsolvable`.
    Denying,
    /// These two must give the stored verdict, which is `not_found` or `unknown`.
    Fewest(Verdict),
    BestFirst(Verdict),
    /// It must bear out the note on that verdict.
    Exact(Verdict),
}

struct Audit<'m> {
    bench: Workbench<'m>,
    coarse: Query,
    side: usize,
    stage: Stage,
    search: Search,
}

pub(in crate::recipes::puzzle) fn plant<'m>(
    setup: &Setup<'_, 'm>,
    arena: &mut Arena<'m>,
) -> Result<Plant<'m>> {
    let (bench, coarse) = workbench(&setup.context, arena)?;
    let audit = Audit {
        bench,
        coarse,
        side: 0,
        stage: Stage::Load,
        search: Search::new(coarse),
    };
    Ok(Plant::new(arena, audit, SIDES.len() * CLAIM_BYTES))
}

/// How many sides the pack answers, once it is seen to hold nothing else.
fn answered(tick: &Tick<'_, '_, '_>) -> Result<usize> {
    let results = tick.results.parts();
    check_outline(results, [], |name| {
        let (side, name) = name.split_once('/').unwrap_or_default();
        SIDES.contains(&side) && ["verdict", "inputs", "note"].contains(&name)
    })?;
    let has = |side: &&str| {
        results
            .iter()
            .any(|it| it.name.split('/').next() == Some(side))
    };
    let answered = SIDES.iter().rposition(has).map_or(0, |last| last + 1);
    let asked = 1 + usize::from(ruleset(&tick.context)?.mechanic.is_some());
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
    fn begin(&mut self, stage: Stage, query: Query) -> Result<Option<(Verdict, Option<Note>)>> {
        (self.stage, self.search) = (stage, Search::new(query));
        Ok(None)
    }

    /// Reads the side's verdict, and replays its proof if it has one.
    fn load(
        &mut self,
        rules: Ruleset<'_>,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Option<(Verdict, Option<Note>)>> {
        let (side, coarse, budget) = (SIDES[self.side], self.coarse, &mut tick.crew.budget);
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
        self.bench.load(rules.game, &tick.context.design, budget)?;
        self.bench.inputs.read(&inputs, rules.game.info())?;
        let is_hasty = self.bench.inputs.is_hasty(coarse.reaction_frames);
        match verdict {
            Verdict::Solvable
                if self.bench.measure(rules, 1, budget).ending.status != Status::Won =>
            {
                fail!(CheckFailed, "the inputs {side} the mechanic do not win")
            }
            Verdict::Solvable if is_hasty && self.side == 1 => fail!(
                CheckFailed,
                "the inputs with the mechanic are quicker than `reaction_frames`"
            ),
            Verdict::Solvable => Ok(Some((verdict, is_hasty.then_some(Note::Hasty)))),
            _ if inputs.rows().len() > 0 => fail!(
                CheckFailed,
                "it has inputs {side} the mechanic, but its verdict is `{}`",
                verdict.name()
            ),
            Verdict::Unsolvable => self.begin(Stage::Denying, Query::reach(coarse.max_states)),
            _ => {
                let max_states = coarse.max_states.min(FEWEST_STATES);
                self.begin(
                    Stage::Fewest(verdict),
                    Query {
                        max_states,
                        ..coarse
                    },
                )
            }
        }
    }

    /// Does a slice of a side. In the end it gives the verdict, and the note that goes with it.
    fn check(
        &mut self,
        rules: Ruleset<'_>,
        tick: &mut Tick<'_, '_, '_>,
    ) -> Result<Option<(Verdict, Option<Note>)>> {
        let stored = match self.stage {
            Stage::Load => return self.load(rules, tick),
            Stage::Denying => Verdict::Unsolvable,
            Stage::Fewest(stored) | Stage::BestFirst(stored) | Stage::Exact(stored) => stored,
        };
        let Some(found) = self
            .bench
            .search(rules, &mut self.search, &mut tick.crew.budget)
        else {
            return Ok(None);
        };
        let (side, coarse) = (SIDES[self.side], self.coarse);
        let note = match (self.stage, found) {
            (Stage::Denying, Verdict::Unsolvable) => None,
            (Stage::Fewest(_), Verdict::Unknown) => {
                let method = Method::BestFirst;
                return self.begin(Stage::BestFirst(stored), Query { method, ..coarse });
            }
            (Stage::Fewest(_) | Stage::BestFirst(_), _) if found == stored => {
                return self.begin(Stage::Exact(stored), Query::exact(coarse.max_states));
            }
            // Quick inputs settle the question without the mechanic, but not the one with it.
            (Stage::Exact(_), Verdict::Solvable) if self.side == 1 => Some(Note::OnlyHasty),
            (Stage::Exact(Verdict::NotFound), Verdict::Unknown) => Some(Note::NotFound),
            (Stage::Exact(_), Verdict::Unknown) => Some(Note::Unknown),
            _ => fail!(
                CheckFailed,
                "{side} the mechanic the level is `{}`, not `{}`",
                found.name(),
                stored.name()
            ),
        };
        Ok(Some((stored, note)))
    }
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if matches!((self.side, self.stage), (0, Stage::Load)) && answered(tick)? == 0 {
            return Ok(Flow::Done);
        }
        let (context, side) = (tick.context, SIDES[self.side]);
        let rules = ruleset(&context)?;
        let played = if self.side == 0 {
            rules.without_mechanic()
        } else {
            rules
        };
        let Some((verdict, note)) = self.check(played, tick)? else {
            return Ok(Flow::Pending);
        };
        let stored = side_part(tick.results.parts(), side, "note");
        let is_noted = note.map_or(stored.is_none(), |note| {
            [NOTES, released::NOTES]
                .iter()
                .any(|notes| reads(stored, &notes[note as usize]))
        });
        if !is_noted {
            fail!(
                CheckFailed,
                "its note {side} the mechanic is not what the searches show"
            );
        }
        let (id, strength, says) = match (verdict, note) {
            (Verdict::Solvable, None) => ("wins", Strength::Proved, "The inputs win."),
            (Verdict::Solvable, _) => (
                "wins",
                Strength::Proved,
                "The inputs win, but are quicker than `reaction_frames`.",
            ),
            (Verdict::Unsolvable, _) => (
                "unsolvable",
                Strength::Proved,
                "It cannot be won: every reachable state was visited.",
            ),
            (Verdict::NotFound, Some(Note::OnlyHasty)) => (
                "unsolvable",
                Strength::Searched,
                "A coarse search finds no inputs that win at `reaction_frames`. Quicker ones do win.",
            ),
            (Verdict::NotFound, _) => (
                "unsolvable",
                Strength::Searched,
                "A coarse search finds no way to win. The exact search cannot finish.",
            ),
            _ => (
                "verdict",
                Strength::Unproved,
                "The searches pass `max_states` before they find inputs that win at `reaction_frames`.",
            ),
        };
        tick.claim(&side, id, strength, says)?;
        let is_with = |part: Part<'_>| part.name.starts_with("with/");
        let has_next = self.side == 0 && tick.results.parts().iter().any(is_with);
        (self.side, self.stage) = (1, Stage::Load);
        Ok(if has_next {
            Flow::Milestone
        } else {
            Flow::Done
        })
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            done: self.search.states(),
            total: self.coarse.max_states,
            ..Progress::default()
        }
    }
}
