//! What a level goes through once the rough searches have passed it.

use super::{
    Evaluation, EvaluationMemory, EvaluationSlice, EvaluationStep, ReviewDepth, Tidy, passed, rows,
    screened,
};
use crate::design::levels::genome::GenomeMut;
use crate::design::levels::level_test::{Grade, LevelTest};
use crate::design::levels::margin::{MarginCheck, proof_carries_over};
use crate::design::levels::trap_check::TrapCheck;
use crate::design::levels::{Flaw, Gauge, TrapFinding};
use crate::evolve::{Outcome, Score};
use crate::ground::Result;
use crate::play::Search;

/// A level with a trap, or with no margin, is as fit as one that is some way from its targets.
const TRAPPED: f64 = 0.6;
/// The fitness of one that is found at last to miss the user's own targets, by a hair.
const MISGAUGED: f64 = 0.8;

impl EvaluationSlice<'_, '_> {
    /// Loads the genome's level, exit and all, with its proof in hand.
    pub(super) fn reload(&mut self) -> Result<()> {
        self.draw(true)?;
        self.workspace
            .proof
            .set(GenomeMut::of(self.genome, self.brief).view().proof());
        self.load()
    }

    /// Whether the level is a lone route in a game that is dear to search. It has nothing to tidy and
    /// seldom a trap, so it goes straight to the fine searches, and only the last check seeks traps.
    fn is_dear_and_grown(&self) -> bool {
        let is_grown = self.surveys() && self.head().moves > 0;
        is_grown && self.brief.searches.is_novel() && self.brief.onward().is_none()
    }

    pub(super) fn begin_review(&mut self, evaluation: &mut Evaluation) -> Result<Outcome> {
        if self.is_dear_and_grown() && !self.brief.lenient {
            return self.judge_again(ReviewDepth::Refining, evaluation);
        } else if self.surveys() {
            return self.judge_again(ReviewDepth::Confirming, evaluation);
        }
        self.reload()?;
        (evaluation.phase, evaluation.stage) = (
            ReviewDepth::Confirming,
            EvaluationStep::Testing(LevelTest::confirming_briefly()),
        );
        Ok(Outcome::Pending)
    }

    /// Takes a level that has passed its phase on to the next.
    pub(super) fn pass_on(&mut self, appeal: f64, evaluation: &mut Evaluation) -> Result<Outcome> {
        match evaluation.phase {
            ReviewDepth::Screening if self.brief.screens() => {
                GenomeMut::of(self.genome, self.brief).head.screened = 1;
                Ok(Outcome::Scored(screened(appeal)))
            }
            ReviewDepth::Screening => self.begin_review(evaluation),
            ReviewDepth::Confirming => {
                evaluation.stage = EvaluationStep::Tidy(Tidy::new());
                Ok(Outcome::Pending)
            }
            ReviewDepth::Shortening | ReviewDepth::Refining => {
                let (proof, bench) = (self.workspace.proof.get(), &mut self.workspace.bench);
                if !proof_carries_over(self.brief, proof, bench, self.budget) {
                    return Ok(Outcome::Scored(Score::flawed(
                        TRAPPED,
                        Flaw::Marginal as u8,
                    )));
                }
                evaluation.stage = match Gauge::new(self.brief.targets.own.aimed()) {
                    Some(gauge) => EvaluationStep::Gauge(gauge, appeal),
                    None => self.margin_check(appeal),
                };
                Ok(Outcome::Pending)
            }
        }
    }

    /// Holds the level to the user's own targets. Gives nothing once it has passed.
    #[inline(never)]
    pub(super) fn gauge(&mut self, gauge: &mut Gauge) -> Result<Option<Outcome>> {
        let EvaluationMemory {
            bench,
            proof,
            trial,
            drawn,
            drawn_len,
            ..
        } = &mut self.workspace;
        let level = (self.brief, rows(drawn, drawn_len[0])?);
        Ok(match gauge.run(level, bench, (proof, trial), self.budget) {
            None => Some(Outcome::Pending),
            Some(Err(flaw)) => Some(Outcome::Invalid(flaw as u8)),
            Some(Ok(gauged)) => {
                let Grade { flaw, merit } = Grade::of_own(self.brief.targets.own.distance(&gauged));
                flaw.map(|flaw| Outcome::Scored(Score::flawed(MISGAUGED * merit, flaw as u8)))
            }
        })
    }

    pub(super) fn margin_check(&self, appeal: f64) -> EvaluationStep {
        let search = Search::new(self.brief.coarse);
        EvaluationStep::Margin(MarginCheck::new(self.brief), search, appeal)
    }

    /// Goes on from tidying.
    #[inline(never)]
    pub(super) fn search_finely(&mut self, evaluation: &mut Evaluation) -> Result<Outcome> {
        self.reload()?;
        if self.brief.searches.is_novel() && !self.brief.lenient {
            // A finer search by novelty nearly always finds a shorter way.
            return self.judge_again(ReviewDepth::Refining, evaluation);
        }
        (evaluation.phase, evaluation.stage) = (
            ReviewDepth::Shortening,
            EvaluationStep::Testing(LevelTest::shortening(self.brief)),
        );
        Ok(Outcome::Pending)
    }

    /// Judges the terrain again, by the searches of a later phase. The exit may move.
    pub(super) fn judge_again(
        &mut self,
        phase: ReviewDepth,
        evaluation: &mut Evaluation,
    ) -> Result<Outcome> {
        (evaluation.phase, evaluation.stage) = (
            phase,
            EvaluationStep::Testing(LevelTest::fresh(phase.care())),
        );
        if self.surveys() {
            self.draw(false)?;
            self.load()?;
            self.workspace.free_ground.clear();
            evaluation.stage = self.survey_after(None, phase.care())?;
        }
        Ok(Outcome::Pending)
    }

    /// Gives nothing once the level has passed.
    pub(super) fn check_margin(
        &mut self,
        check: &mut MarginCheck,
        search: &mut Search,
    ) -> Option<Outcome> {
        match check.run(self.brief, search, &mut self.workspace.bench, self.budget) {
            None => Some(Outcome::Pending),
            Some(Err(flaw)) => Some(Outcome::Scored(Score::flawed(TRAPPED, flaw as u8))),
            Some(Ok(())) => None,
        }
    }

    pub(super) fn begin_traps(
        &mut self,
        appeal: f64,
        evaluation: &mut Evaluation,
    ) -> Result<Outcome> {
        let grid = rows(self.workspace.drawn, self.workspace.drawn_len[0])?;
        if self.is_dear_and_grown() {
            return Ok(Outcome::Scored(passed(appeal)));
        }
        let Some(check) = TrapCheck::new(self.brief, grid, &mut self.workspace.bench) else {
            return Ok(Outcome::Scored(passed(appeal)));
        };
        // The exit of a section becomes a doorway, so what lies past it can be reached too.
        let leads_on = self.brief.onward().is_some();
        if leads_on {
            self.draw(false)?;
            self.load()?;
        }
        evaluation.stage = EvaluationStep::Traps(check, appeal, leads_on);
        Ok(Outcome::Pending)
    }

    #[inline(never)]
    pub(super) fn look_for_traps(
        &mut self,
        check: &mut TrapCheck,
        appeal: f64,
        lacks_exit: &mut bool,
    ) -> Result<Outcome> {
        let (brief, bench) = (self.brief, &mut self.workspace.bench);
        if *lacks_exit {
            if check.map(brief, bench, self.budget) {
                *lacks_exit = false;
                self.reload()?;
            }
            return Ok(Outcome::Pending);
        }
        Ok(match check.run(brief, bench, self.budget) {
            None => Outcome::Pending,
            Some(TrapFinding::Ours(tile)) => {
                self.note_trouble(tile as usize);
                Outcome::Scored(Score::flawed(TRAPPED, Flaw::Trap as u8))
            }
            Some(TrapFinding::Unknown) if !brief.lenient => {
                Outcome::Invalid(Flaw::TooManyStates as u8)
            }
            Some(_) => Outcome::Scored(passed(appeal)),
        })
    }
}
