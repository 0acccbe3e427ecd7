//! Repairing a level of any game: finding a small change after which it can be won, has no trap,
//! and meets `requires` and `difficulty`.
//!
//! The level is first surveyed. Then each [`RepairAttempt`] edits it where the last search says that the
//! fault is, and has the game judge the edits. The cheapest repair so far is kept among the results,
//! so a job can be resumed from those and a few counts.

mod attempt;
mod audit;
mod draft;
mod inspection;
mod locks;
mod planner;
mod remedies;
mod report;

use core::fmt;

use serde::{Deserialize, Serialize};

use super::assess::Subject;
use super::gait::Gait;
use super::lack::Lack;
use crate::fail;
use crate::ground::{Arena, Budget, Parts, PartsBuf, Reader, Result, Shown, Writer};
use crate::play::{GameInfo, Tiles, check_level};
use attempt::{AttemptOutcome, RepairAttempt, Workshop};
pub(crate) use audit::{Audit, Audited};
use draft::{CHANGE, Draft};
use inspection::{Flaw, Inspection, Playtest};
use planner::Planner;

/// It stops when so many attempts in a row have not bettered a repair, for each change in that.
const PATIENCE: u32 = 12;
/// With no repair yet, it goes on for so many times its effort.
const PERSISTENCE: u64 = 16;

/// The level, and what is asked of its repair.
#[derive(Clone, Copy)]
pub(crate) struct RepairRequest<'a> {
    pub subject: Subject<'a>,
    /// The name of the mechanic, or nothing.
    pub mechanic: &'a str,
    pub difficulty: Option<f64>,
    /// The parameter of that name.
    pub locked: &'a str,
    pub max_changes: usize,
    pub max_inputs: usize,
    pub attempts: u32,
    /// The work after which the best repair so far will do.
    pub effort: u64,
}

impl<'a> RepairRequest<'a> {
    fn game(&self) -> &'a GameInfo {
        self.subject.question.rules.game.info()
    }

    fn required(&self) -> impl Iterator<Item = Lack> + use<'a> {
        let game = self.game();
        (self.subject.required()).filter_map(move |name| Lack::named(game, name).ok())
    }

    fn has_wishes(&self) -> bool {
        self.difficulty.is_some() || self.required().next().is_some()
    }

    /// Refuses what cannot be repaired, and carves the memory for what can.
    fn layout<'m>(&self, arena: &mut Arena<'m>) -> Result<(Draft<'m>, Playtest<'m>)> {
        let (game, grid) = (self.game(), self.subject.question.grid);
        check_level(grid, game, Tiles::Whole)?;
        self.subject.check_required()?;
        locks::check(self.locked, game, &self.subject.design)?;
        let draft = Draft::layout(arena, game, grid, 2 * self.max_changes + 16);
        Ok((draft, Playtest::layout(arena, self)))
    }

    /// Makes the draft the level as it was given, with its locks.
    fn reset(
        &self,
        draft: &mut Draft<'_>,
        test: &mut Playtest<'_>,
        budget: &mut Budget,
    ) -> Result<Gait> {
        test.clear();
        let gait = test.gait(self, budget)?;
        let height = if gait.falls { gait.height } else { 1 };
        draft.reset(self.game(), self.subject.question.grid);
        budget.charge(2 * draft.all().len() as u64);
        locks::mark(
            draft,
            (self.locked, height),
            self.game(),
            &self.subject.design,
        )?;
        Ok(gait)
    }
}

/// How the attempts that have ended went.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct AttemptCounts {
    attempts: u32,
    /// Those since the best repair was found.
    fruitless: u32,
    work: u64,
    /// The cost of the best repair.
    best: Option<u32>,
    /// How many ended for each of [`REASONS`].
    failures: [u32; REASONS.len()],
}

const REASONS: [&str; 6] = [
    "found no way to a win",
    "left a trap",
    "left a win that does without something in `requires`",
    "missed `difficulty`",
    "needed more than `max_changes`",
    "could not be judged within `max_states`",
];

#[allow(clippy::large_enum_variant, reason = "there is no heap")]
enum RepairStep {
    /// At a milestone.
    Between,
    Surveying(Inspection),
    Attempting(RepairAttempt),
}

/// Where a slice stopped.
pub(crate) enum RepairPause {
    Pending,
    /// The results may have changed, and the repair can be saved.
    Milestone,
    Done,
}

/// A repair in progress, with its memory.
pub(crate) struct Repair<'m> {
    shop: Workshop<'m>,
    stage: RepairStep,
    tally: AttemptCounts,
    /// The work since the last milestone.
    work: u64,
}

impl<'m> Repair<'m> {
    /// It comes with the most bytes of parts that it writes.
    pub fn layout(arena: &mut Arena<'m>, case: &RepairRequest<'_>) -> Result<(Self, usize)> {
        let (draft, test) = case.layout(arena)?;
        let planner = Planner::layout(arena, case.subject.question.grid.tiles().len());
        let repair = Self {
            shop: Workshop {
                draft,
                test,
                planner,
            },
            stage: RepairStep::Between,
            tally: AttemptCounts::default(),
            work: 0,
        };
        Ok((repair, report::part_bytes(case)))
    }

    /// The attempt in hand, from 1, or 0 during the survey; and the work of those that have ended.
    pub fn progress(&self) -> (u32, u64) {
        let is_attempting = matches!(self.stage, RepairStep::Attempting(_));
        (
            self.tally.attempts + u32::from(is_attempting),
            self.tally.work + self.work,
        )
    }

    pub fn save(&self, out: &mut Writer<'_>) {
        out.put(&self.tally);
    }

    /// With no `state`, the attempts start again.
    pub fn restore(&mut self, results: Parts<'_>, state: Option<&mut Reader<'_>>) -> Result<()> {
        let fits = |tally: &AttemptCounts| {
            let counts = [tally.attempts, tally.fruitless]
                .into_iter()
                .chain(tally.failures);
            counts.max() < Some(u32::MAX / 2)
                && tally.best.is_some() == results.get("rows").is_some()
        };
        self.tally = state.map_or(Ok(AttemptCounts::default()), |state| state.take_if(fits))?;
        Ok(())
    }

    /// Says what has stood in the way of most attempts.
    pub fn explain(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = self.tally.failures.iter().zip(REASONS).rev();
        match reasons.max_by_key(|(count, _)| **count) {
            Some((count @ 1.., reason)) => {
                write!(f, ": {count} of {} attempts {reason}", self.tally.attempts)
            }
            _ => Ok(()),
        }
    }

    /// Does a slice, or less.
    pub fn run(
        &mut self,
        case: &RepairRequest<'_>,
        out: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<RepairPause> {
        let is_over = matches!(self.stage, RepairStep::Between) && self.is_over(case, out.parts());
        let (before, shop) = (budget.used(), &mut self.shop);
        let outcome = match &mut self.stage {
            RepairStep::Between if out.mark() == 0 => {
                case.reset(&mut shop.draft, &mut shop.test, budget)?;
                self.stage = RepairStep::Surveying(Inspection::survey());
                return Ok(RepairPause::Pending);
            }
            RepairStep::Surveying(survey) => {
                if survey
                    .run(case, (&mut shop.draft, &mut shop.test), budget)?
                    .is_none()
                {
                    return Ok(RepairPause::Pending);
                }
                report::write_survey(case, (&shop.draft, &shop.test), &survey.findings, out)?;
                self.stage = RepairStep::Between;
                return Ok(RepairPause::Milestone);
            }
            RepairStep::Between if is_over => return self.conclude(case, out),
            RepairStep::Between => {
                self.stage =
                    RepairStep::Attempting(self.begin_attempt(case, out.parts(), budget)?);
                AttemptOutcome::Pending
            }
            RepairStep::Attempting(attempt) => attempt.run(case, shop, budget)?,
        };
        self.work += budget.used() - before;
        let (tally, work) = (&mut self.tally, self.work);
        match outcome {
            AttemptOutcome::Inspected if tally.has_spent(case, work) => {}
            AttemptOutcome::Pending | AttemptOutcome::Inspected => return Ok(RepairPause::Pending),
            AttemptOutcome::Failed(flaw) => {
                tally.fruitless += 1;
                tally.failures[match flaw {
                    Some(Flaw::NoWin) => 0,
                    Some(Flaw::Trap) => 1,
                    Some(Flaw::Unneeded(_)) => 2,
                    Some(Flaw::Difficulty(..)) => 3,
                    None => 4,
                    Some(Flaw::Unjudged) => 5,
                }] += 1;
            }
            AttemptOutcome::Mended(cost, findings) => {
                (tally.best, tally.fruitless) = (Some(cost), 0);
                out.rewind(report::survey_bytes(out.parts()));
                report::write_level(case, (&self.shop.draft, &self.shop.test), &findings, out)?;
            }
        }
        (tally.attempts, tally.work) = (tally.attempts + 1, tally.work.saturating_add(work));
        (self.stage, self.work) = (RepairStep::Between, 0);
        Ok(RepairPause::Milestone)
    }

    fn is_over(&self, case: &RepairRequest<'_>, results: Parts<'_>) -> bool {
        let changes = results.get("changes").map_or(0, |table| table.rows().len());
        let is_good_enough =
            |cost| cost <= CHANGE || self.tally.fruitless >= PATIENCE * changes as u32;
        self.tally.best.is_some_and(is_good_enough)
            || self.tally.attempts >= case.attempts
            || self.tally.has_spent(case, 0)
    }

    fn conclude(&self, case: &RepairRequest<'_>, out: &mut PartsBuf<'_>) -> Result<RepairPause> {
        if self.tally.best.is_none() {
            let advice = match self.tally.attempts >= case.attempts {
                true => "attempts",
                false => "effort",
            };
            fail!(
                NothingFound,
                "no repair was found{}; lock less, ask for less, or raise `{advice}`",
                Shown(|f| self.explain(f))
            );
        }
        report::write_conclusion(case, out).map(|()| RepairPause::Done)
    }

    /// Every other attempt starts from a part of the best repair.
    fn begin_attempt(
        &mut self,
        case: &RepairRequest<'_>,
        results: Parts<'_>,
        budget: &mut Budget,
    ) -> Result<RepairAttempt> {
        let (Workshop { draft, test, .. }, tally) = (&mut self.shop, &self.tally);
        let gait = case.reset(draft, test, budget)?;
        report::read_survey(case, results, (draft, test))?;
        let mut random = (case
            .subject
            .stream
            .child(u64::MAX)
            .child(tally.attempts.into()))
        .random();
        let best = results.get("rows").filter(|_| tally.best.is_some());
        if let Some(best) = best.filter(|_| tally.attempts % 2 == 1 && !case.has_wishes()) {
            let share = random.between(40, 85) as u32;
            draft.adopt(best.data, || random.percent(share));
        }
        let bound = tally.best.unwrap_or(u32::MAX);
        Ok(RepairAttempt::new(
            random,
            gait,
            (tally.attempts == 0, bound),
        ))
    }
}

impl AttemptCounts {
    /// Whether the work is used up, with `more` of it on top.
    fn has_spent(&self, case: &RepairRequest<'_>, more: u64) -> bool {
        let share = if self.best.is_some() { 1 } else { PERSISTENCE };
        self.work.saturating_add(more) >= case.effort.saturating_mul(share)
    }
}
