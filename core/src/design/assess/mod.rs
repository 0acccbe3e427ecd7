//! The assessment of one level of any game: whether it can be won, where the player can get to and
//! get stuck, what a win needs, what is unused, and how hard it is.
//!
//! It comes in [`Chapter`]s. Each ends by writing its findings as parts, and takes nothing from
//! the earlier ones but the proof and the reach, so an assessment can be resumed from its parts.

mod map;
mod needs;
mod player;
mod routes;
mod stretch;
mod subject;
mod timing;
mod unused;
mod workspace;

use super::searches::Fineness;
use super::solver::{Solver, SolverAnswer};
use crate::fail;
use crate::ground::{Arena, Budget, Part, Parts, PartsBuf, Result};
use crate::play::{Input, Verdict};
use map::ReachSurvey;
use needs::{Finding, NeedSearches};
pub(crate) use player::{Patience, SimulatedPlayer};
pub(crate) use subject::{PARAMS, Subject};
use timing::Timing;
use unused::Unused;
use workspace::Workspace;

/// A group of findings. They are made in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chapter {
    /// `verdict` and `inputs`, and perhaps `note`, `wall` and `searched`.
    Verdict,
    /// `reach`, `traps`, `trap_search` and `places`.
    Map,
    /// `unused`.
    Unused,
    /// `needs`, `unneeded` and the list `without`. Only a level with a win has them.
    Needs,
    /// `difficulty`, and perhaps `tightest`. Likewise.
    Timing,
}

impl Chapter {
    const ALL: [Self; 5] = [
        Self::Verdict,
        Self::Map,
        Self::Unused,
        Self::Needs,
        Self::Timing,
    ];

    /// A part that it always writes.
    fn part(self) -> &'static str {
        ["verdict", "reach", "unused", "needs", "_"][self as usize]
    }

    /// What is being done, for a report of progress.
    pub fn phase(self) -> &'static str {
        [
            "solving",
            "mapping",
            "comparing routes",
            "finding needs",
            "timing",
        ][self as usize]
    }
}

/// The chapter in hand.
#[allow(clippy::large_enum_variant, reason = "there is no heap")]
enum ChapterState {
    Verdict(Solver),
    Map(ReachSurvey),
    Unused(Unused),
    Needs(NeedSearches),
    Timing(Timing),
}

/// An assessment in progress, with its memory.
pub(crate) struct Assessment<'m> {
    space: Workspace<'m>,
    findings: &'m mut [Finding],
    /// The chapters that are written.
    written: usize,
    is_won: bool,
    work: Option<ChapterState>,
}

impl<'m> Assessment<'m> {
    /// Room to assess this level, with a proof of up to so many `inputs`.
    pub fn layout(arena: &mut Arena<'m>, subject: &Subject<'_>, inputs: usize) -> Result<Self> {
        Ok(Self {
            space: Workspace::layout(arena, subject, inputs),
            findings: Finding::layout(arena, subject)?,
            written: 0,
            is_won: false,
            work: None,
        })
    }

    /// The most bytes of parts that each chapter writes.
    pub fn chapter_bytes(subject: &Subject<'_>, inputs: usize) -> [usize; 5] {
        let tiles = subject.question.grid.tiles().len();
        [
            Input::part_bytes(inputs) + 3 * PartsBuf::OVERHEAD,
            map::part_bytes(tiles),
            workspace::list_bytes(tiles),
            needs::part_bytes(subject),
            PartsBuf::OVERHEAD,
        ]
    }

    /// The chapter that is in hand or next, unless the assessment is whole.
    pub fn chapter(&self) -> Option<Chapter> {
        let chapter = Chapter::ALL.get(self.written).copied();
        chapter.filter(|it| self.is_won || !matches!(it, Chapter::Needs | Chapter::Timing))
    }

    /// Goes on from the chapters that are in `written`.
    pub fn restore(&mut self, subject: &Subject<'_>, written: Parts<'_>) -> Result<()> {
        let is_written = |chapter: &&Chapter| written.get(chapter.part()).is_some();
        self.written = Chapter::ALL.iter().take_while(is_written).count();
        self.is_won = written.text("verdict") == Some(Verdict::Solvable.name());
        self.space.proof.clear();
        self.space.bench.inputs.clear();
        if let Some(inputs) = written.get("inputs") {
            (self.space.proof).read(&inputs, subject.question.rules.game.info())?;
        }
        match written.get("reach") {
            Some(reach) => map::restore(&mut self.space, &reach),
            None => Ok(()),
        }
    }

    /// Works until the budget is spent or a chapter ends. It then adds that chapter to `out`, and
    /// says so.
    pub fn run(
        &mut self,
        subject: &Subject<'_>,
        out: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let Some(chapter) = self.chapter() else {
            return Ok(true);
        };
        let space = &mut self.space;
        let Some(work) = &mut self.work else {
            space.load(subject, budget)?;
            self.work = Some(match chapter {
                Chapter::Verdict => ChapterState::Verdict(Solver::forgiving()),
                Chapter::Map => ChapterState::Map(ReachSurvey::new(subject)),
                Chapter::Unused => ChapterState::Unused(Unused::new(self.is_won)),
                Chapter::Needs => {
                    ChapterState::Needs(NeedSearches::new(self.findings, space.proof.get()))
                }
                Chapter::Timing => ChapterState::Timing(Timing::new(subject, space, budget)),
            });
            return Ok(false);
        };
        let is_written = match work {
            ChapterState::Verdict(solver) => {
                let memory = (&mut space.bench, &mut space.trial);
                let answer = solver.run(&subject.question, memory, budget)?;
                if let Some(answer) = &answer {
                    space.proof.set(space.bench.inputs.get());
                    self.is_won = answer.verdict == Verdict::Solvable;
                    write_verdict(subject, answer, space, out)?;
                }
                answer.is_some()
            }
            ChapterState::Map(mapping) => mapping.run(subject, space, out, budget)?,
            ChapterState::Unused(unused) => unused.run(subject, space, out, budget)?,
            ChapterState::Needs(needs) => {
                needs.run(subject, (space, self.findings), out, budget)?
            }
            ChapterState::Timing(timing) => timing.run(subject, space, out, budget)?,
        };
        if is_written {
            (self.written, self.work) = (self.written + 1, None);
        }
        Ok(is_written)
    }
}

fn write_verdict(
    subject: &Subject<'_>,
    answer: &SolverAnswer,
    space: &Workspace<'_>,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let (question, proof) = (&subject.question, &space.proof);
    out.text("verdict", answer.verdict.name())?;
    Input::write(proof.get(), question.rules.game.info(), "inputs", out)?;
    if let Some(seal) = answer.seal {
        out.text("note", format_args!("A wall is in the way: {seal}."))?;
        out.record("wall", "x,y", &[seal.wall.0, seal.wall.1].map(f64::from))?;
    } else if proof.is_hasty(question.searches.asked().reaction_frames) {
        let note =
            "The win takes inputs quicker than `reaction_frames`; no slower ones were found.";
        out.text("note", note)?;
    }
    match answer.fineness {
        Some(fineness) => out.record("searched", Fineness::COLUMNS, &fineness.cells()),
        None => Ok(()),
    }
}

/// Refuses stored parts that do not begin with those that were found. Gives the one after them.
pub(crate) fn next_after<'a>(found: Parts<'_>, stored: Parts<'a>) -> Result<Option<Part<'a>>> {
    let mut stored = stored.iter();
    match found.iter().find(|part| stored.next() != Some(*part)) {
        Some(part) => fail!(
            CheckFailed,
            "its `{}` is not what assessing the level gives",
            part.name
        ),
        None => Ok(stored.next()),
    }
}
