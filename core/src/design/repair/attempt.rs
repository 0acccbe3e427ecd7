//! One try at a repair: it edits and inspects until nothing is wrong, then takes back each edit
//! that it can do without.

use super::RepairRequest;
use super::draft::{Draft, GOAL, REACHED, Spot, TOUCHED, TRAPPED};
use super::inspection::{Flaw, Inspection, InspectionFindings, Playtest, Scope};
use super::planner::{EditGoal, Planner};
use super::remedies::{Barrier, Remedies};
use crate::design::gait::Gait;
use crate::design::lack::Lack;
use crate::ground::{Budget, Random, Result};
use crate::play::{GameInfo, Role};

/// It gives up after so many steps in a row that do no good.
const MOST_STALLS: u32 = 10;
/// How often it may be sent back by the thorough searches.
const MOST_REFUTATIONS: u32 = 3;

/// What an attempt works in.
pub(super) struct Workshop<'m> {
    pub draft: Draft<'m>,
    pub test: Playtest<'m>,
    pub planner: Planner<'m>,
}

/// What came of a slice.
#[derive(Clone, Copy)]
pub(super) enum AttemptOutcome {
    Pending,
    /// An inspection has ended, so this is a place to stop that does not depend on the slices.
    Inspected,
    /// It has given up at this flaw, or with none because it cannot beat the best repair.
    Failed(Option<Flaw>),
    /// The draft is a repair of this cost, and the playtest has its proof.
    Mended(u32, InspectionFindings),
}

/// What the last edits were.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Remedy {
    Planned,
    /// A plan, a plug or a nudge for the trap on this tile.
    Cure(usize),
    Nudged,
    Obstructed,
    Provided,
    Tuned,
}

#[derive(Clone, Copy)]
enum AttemptStep {
    /// Inspecting the last edits.
    Trying,
    Choosing,
    Planning(EditGoal),
    /// Inspecting the draft without the edit with this index, which had this glyph.
    Pruning(usize, u8),
    Certifying,
}

pub(super) struct RepairAttempt {
    random: Random,
    gait: Gait,
    stage: AttemptStep,
    inspection: Inspection,
    /// Those of the last inspection that found no flaw, and the draft's cost then.
    passed: (u32, InspectionFindings),
    /// Whether it has come to `requires` and `difficulty`. They wait for a sound level.
    has_wishes: bool,
    /// What is wrong with the draft as far as its edits are kept, and how many those are.
    flaw: Flaw,
    kept: usize,
    remedy: Option<Remedy>,
    barrier: Option<Barrier>,
    /// How many edits there were when the barrier left no win, while pieces are tried for that.
    blocked: Option<usize>,
    /// Whether the pass of pruning that is under way has dropped an edit.
    has_pruned: bool,
    /// The first attempt leaves little to chance.
    is_first: bool,
    /// It must cost less than this.
    bound: u32,
    steps: u32,
    stalls: u32,
    refutations: u32,
}

/// Marks where plans lead: the exits, or else the pieces that are out of reach, or else an edge.
fn mark_goals(game: &GameInfo, remedies: &mut Remedies<'_, '_>) {
    let is_exit = |draft: &Draft<'_>, tile| draft.role(tile) == Some(Role::Exit);
    let is_stranded = |draft: &Draft<'_>, tile| {
        draft.role(tile) == Some(Role::Entity)
            && !draft.is_beside(tile, |it| draft.has(it, REACHED))
    };
    let (has_exit, stranded) = (remedies.any(is_exit).is_some(), remedies.any(is_stranded));
    let ends_at_an_edge = !has_exit && game.glyph(Role::Exit).is_some();
    let start = remedies.any(|draft, tile| draft.role(tile) == Some(Role::Start));
    let (draft, random) = (&mut *remedies.draft, &mut *remedies.random);
    if stranded.is_some() && (!(has_exit || ends_at_an_edge) || random.percent(25)) {
        return draft.mark(GOAL, is_stranded);
    } else if !ends_at_an_edge {
        return draft.mark(GOAL, is_exit);
    }
    // Which edge it is is not known, but it is seldom near the start.
    let ((x, y), grid) = (start.unwrap_or_default(), draft.grid());
    let (right, bottom) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
    let edges = [
        (0, 0, x),
        (0, right, right - x),
        (1, 0, y),
        (1, bottom, bottom - y),
    ];
    let drawn = edges.map(|(axis, line, far)| (random.below(far as u32 + 1), axis, line));
    let (_, axis, line) = drawn.into_iter().max().unwrap_or_default();
    draft.mark(GOAL, |draft, tile| {
        <[i32; 2]>::from(draft.spot(tile))[axis] == line
    });
}

impl RepairAttempt {
    /// One that starts from the draft as it is.
    pub fn new(random: Random, gait: Gait, (is_first, bound): (bool, u32)) -> Self {
        let inspection = Self::inspection(false);
        Self {
            random,
            gait,
            stage: AttemptStep::Trying,
            passed: (0, inspection.findings),
            inspection,
            has_wishes: false,
            flaw: Flaw::Unjudged,
            kept: 0,
            remedy: None,
            barrier: None,
            blocked: None,
            has_pruned: false,
            is_first,
            bound,
            steps: 0,
            stalls: 0,
            refutations: 0,
        }
    }

    fn inspection(wishes: bool) -> Inspection {
        Inspection::new(Scope {
            is_thorough: false,
            wishes,
            traps: true,
        })
    }

    fn inspect(&mut self, stage: AttemptStep) {
        (self.stage, self.inspection) = (stage, Self::inspection(self.has_wishes));
    }

    /// Does a slice, or less.
    pub fn run(
        &mut self,
        case: &RepairRequest<'_>,
        Workshop {
            draft,
            test,
            planner,
        }: &mut Workshop<'_>,
        budget: &mut Budget,
    ) -> Result<AttemptOutcome> {
        match self.stage {
            AttemptStep::Choosing => return Ok(self.choose(case, draft, planner, budget)),
            AttemptStep::Planning(plan) => {
                if planner.run(&plan, draft, budget).is_some() {
                    self.try_edits(draft);
                }
                return Ok(AttemptOutcome::Pending);
            }
            _ => {}
        }
        let Some(flaw) = self.inspection.run(case, (draft, test), budget)? else {
            return Ok(AttemptOutcome::Pending);
        };
        budget.charge(draft.all().len() as u64);
        if flaw.is_none() && !matches!(self.stage, AttemptStep::Certifying) {
            self.passed = (draft.cost(case.game()), self.inspection.findings);
        }
        Ok(match (self.stage, flaw) {
            (AttemptStep::Certifying, None) => {
                let (cost, InspectionFindings { is_mapped, .. }) = self.passed;
                let findings = self.inspection.findings;
                AttemptOutcome::Mended(
                    cost,
                    InspectionFindings {
                        is_mapped,
                        ..findings
                    },
                )
            }
            (AttemptStep::Certifying, Some(_)) if self.refutations == MOST_REFUTATIONS => {
                AttemptOutcome::Failed(flaw)
            }
            (AttemptStep::Certifying, Some(flaw)) => {
                (self.refutations, self.remedy) = (self.refutations + 1, None);
                self.judge(flaw, draft)
            }
            (AttemptStep::Pruning(edit, glyph), _) => {
                match flaw {
                    Some(_) => drop(draft.swap(edit, glyph)),
                    None => self.has_pruned = true,
                }
                self.prune(case, edit, draft)
            }
            (_, Some(flaw)) => self.judge(flaw, draft),
            (_, None) => {
                draft.mark(REACHED, |draft, tile| draft.marks[tile] & TOUCHED != 0);
                draft.compact();
                self.has_pruned = false;
                self.prune(case, draft.edits().len(), draft)
            }
        })
    }

    /// Leaves out the last edit before this one that may go, or moves on if there is none.
    fn prune(
        &mut self,
        case: &RepairRequest<'_>,
        before: usize,
        draft: &mut Draft<'_>,
    ) -> AttemptOutcome {
        // With a new hazard in the level, a cure that seems spare may only be hidden by that.
        let keeps_cures = draft.adds_a_hazard();
        let mut edits = draft.edits()[..before].iter();
        if let Some(edit) = edits.rposition(|edit| !(keeps_cures && edit.is_cure == 1)) {
            self.inspect(AttemptStep::Pruning(edit, draft.swap(edit, 0)));
            return AttemptOutcome::Inspected;
        }
        draft.compact();
        if core::mem::take(&mut self.has_pruned) && draft.edits().len() > 1 {
            return self.prune(case, draft.edits().len(), draft);
        } else if self.passed.0 >= self.bound || draft.edits().len() > case.max_changes {
            return AttemptOutcome::Failed(None);
        } else if case.has_wishes() && !self.has_wishes {
            (self.has_wishes, self.remedy) = (true, None);
            self.inspect(AttemptStep::Trying);
        } else {
            self.stage = AttemptStep::Certifying;
            self.inspection = Inspection::new(Scope {
                is_thorough: true,
                wishes: true,
                traps: false,
            });
        }
        AttemptOutcome::Inspected
    }

    /// Keeps the last edits or undoes them, by the flaw that they leave.
    fn judge(&mut self, flaw: Flaw, draft: &mut Draft<'_>) -> AttemptOutcome {
        let has_grown = (draft.marks.iter()).any(|marks| marks & (REACHED | TOUCHED) == TOUCHED);
        let (helps, keeps) = match (self.remedy, self.flaw, flaw) {
            (None, _, Flaw::Unjudged) => return AttemptOutcome::Failed(Some(flaw)),
            (None, ..) => (true, true),
            (_, _, Flaw::Unjudged) => (false, false),
            // A stuck box may take two changes, of which the first shows nothing.
            (Some(Remedy::Nudged), _, Flaw::NoWin) => (has_grown, self.random.percent(25)),
            (_, Flaw::NoWin, Flaw::NoWin) => (has_grown, has_grown),
            (Some(Remedy::Obstructed), Flaw::Unneeded(Lack::Kind(_)), Flaw::NoWin) => {
                self.blocked = Some(draft.edits().len());
                draft.mark(REACHED, |draft, tile| draft.marks[tile] & TOUCHED != 0);
                (false, false)
            }
            (_, _, Flaw::NoWin) => (false, false),
            (Some(Remedy::Cure(tile)), _, Flaw::Trap) if draft.marks[tile] & TRAPPED != 0 => {
                (false, self.random.percent(30))
            }
            (Some(Remedy::Provided), _, Flaw::Unneeded(_)) => (false, self.random.percent(30)),
            (_, Flaw::Difficulty(..), Flaw::Unneeded(_)) => (false, false),
            (_, Flaw::Difficulty(before, _), Flaw::Difficulty(miss, _)) => {
                // Nobody fails at a gap of one tile or two, but that is the way to a wider one.
                let is_nearer = libm::fabs(miss) <= libm::fabs(before);
                (is_nearer, is_nearer)
            }
            _ => (true, true),
        };
        self.stalls = if helps { 0 } else { self.stalls + 1 };
        if keeps {
            (self.flaw, self.kept, self.blocked) = (flaw, draft.edits().len(), None);
            if matches!(flaw, Flaw::NoWin | Flaw::Trap) {
                draft.mark(REACHED, |draft, tile| draft.marks[tile] & TOUCHED != 0);
            }
        } else if matches!(self.flaw, Flaw::Difficulty(..)) {
            self.barrier = None;
        }
        self.stage = AttemptStep::Choosing;
        AttemptOutcome::Inspected
    }

    /// Has the new edits inspected, if there are any.
    fn try_edits(&mut self, draft: &mut Draft<'_>) {
        if let Some(Remedy::Cure(_)) = self.remedy {
            draft.call_cures(self.kept);
        }
        match draft.edits().len() > self.blocked.unwrap_or(self.kept) {
            true => self.inspect(AttemptStep::Trying),
            false => (self.stage, self.stalls) = (AttemptStep::Choosing, self.stalls + 1),
        }
    }

    /// Makes the next edits, or starts the plan for them.
    fn choose(
        &mut self,
        case: &RepairRequest<'_>,
        draft: &mut Draft<'_>,
        planner: &mut Planner<'_>,
        budget: &mut Budget,
    ) -> AttemptOutcome {
        draft.truncate(self.blocked.unwrap_or(self.kept));
        budget.charge(4 * draft.all().len() as u64);
        self.steps += 1;
        // Pruning seldom halves a draft.
        let is_too_long = self.kept as u32 > 2 + self.bound / 2;
        if self.stalls > MOST_STALLS || self.steps as usize > 16 + 2 * case.max_changes {
            return AttemptOutcome::Failed(Some(self.flaw));
        } else if is_too_long {
            return AttemptOutcome::Failed(None);
        }
        let (game, mut random) = (case.game(), self.random.clone());
        let remedies = &mut Remedies {
            draft,
            gait: self.gait,
            random: &mut random,
        };
        let (remedy, plan) = match self.flaw {
            Flaw::Trap => self.cure(case, remedies),
            Flaw::Unneeded(lack) => (self.bar(game, lack, remedies), None),
            Flaw::Difficulty(miss, tightest) => (self.tune(miss, tightest, remedies), None),
            Flaw::NoWin | Flaw::Unjudged => {
                mark_goals(game, remedies);
                let has_goal = remedies
                    .any(|draft, tile| draft.marks[tile] & GOAL != 0)
                    .is_some();
                if has_goal && remedies.random.below(2 * MOST_STALLS) >= self.stalls {
                    (
                        Remedy::Planned,
                        Some(self.plan(case, None, remedies.random)),
                    )
                } else {
                    remedies.nudge();
                    (Remedy::Nudged, None)
                }
            }
        };
        (self.remedy, self.random) = (Some(remedy), random);
        match plan {
            Some(plan) => {
                planner.begin(&plan, draft, budget);
                self.stage = AttemptStep::Planning(plan);
            }
            None => self.try_edits(draft),
        }
        AttemptOutcome::Pending
    }

    /// Each plan that fails makes the next one doubt the jump more, and stray further.
    fn plan(&self, case: &RepairRequest<'_>, trap: Option<usize>, random: &mut Random) -> EditGoal {
        let doubt = self.stalls + u32::from(!self.is_first);
        let mut gait = (self.gait).doubted(
            random.below(1 + doubt * self.gait.rise as u32 / 3),
            random.below(1 + doubt * self.gait.span as u32 / 3),
        );
        // A mechanic may let the hero fly.
        gait.falls &= case.subject.question.rules.mechanic.is_none() || random.percent(50);
        EditGoal {
            trap,
            gait,
            noise: 2 + 6 * doubt,
            seed: u64::from(random.bits()),
            is_bold: doubt > 0 && random.percent(40),
            legs: if doubt > 0 && random.percent(50) {
                1
            } else {
                u32::MAX
            },
        }
    }

    fn cure(
        &self,
        case: &RepairRequest<'_>,
        remedies: &mut Remedies<'_, '_>,
    ) -> (Remedy, Option<EditGoal>) {
        let trap = remedies.any(|draft, tile| draft.marks[tile] & TRAPPED != 0);
        let (trap, draft) = (trap.unwrap_or_default(), &mut *remedies.draft);
        let tile = draft.index(trap).unwrap_or_default();
        draft.mark(GOAL, |draft, tile| draft.role(tile) == Some(Role::Exit));
        // A trap that a win passes through is made by what the player holds, and not by the ground.
        let mut is_on_the_way = false;
        for index in 0..draft.route().len() {
            let marks = &mut draft.marks[draft.route()[index] as usize];
            is_on_the_way |= *marks & TRAPPED != 0;
            *marks |= GOAL;
        }
        let nudges = match (is_on_the_way, self.gait.falls) {
            (true, false) => 90,
            (true, true) => 50,
            (false, _) => 4 * self.stalls,
        };
        let is_edited = match remedies.random.percent(nudges) {
            true => remedies.nudge().is_some(),
            false => {
                self.gait.falls && remedies.random.percent(35) && remedies.plug(trap).is_some()
            }
        };
        let plan = (!is_edited).then(|| self.plan(case, Some(tile), remedies.random));
        (Remedy::Cure(tile), plan)
    }

    /// Stands in the way of a win that does without something.
    fn bar(&mut self, game: &GameInfo, lack: Lack, remedies: &mut Remedies<'_, '_>) -> Remedy {
        let glyph = match lack {
            Lack::Kind(kind) => Some(game.tiles[usize::from(kind)].glyph),
            _ => None,
        };
        if let (Some(_), Some(glyph), Some(barrier)) = (self.blocked, glyph, self.barrier) {
            remedies.provide(game, glyph, barrier);
            return Remedy::Provided;
        }
        if self.barrier.is_none() || self.stalls % 3 == 2 {
            let lure = remedies.any(|draft, tile| Some(draft.glyph(tile)) == glyph);
            self.barrier = remedies.site_barrier(lure);
        }
        let tiles = 1 + remedies.random.below(if self.stalls == 0 { 3 } else { 1 });
        self.barrier
            .and_then(|barrier| remedies.obstruct(barrier, tiles));
        Remedy::Obstructed
    }

    fn tune(
        &mut self,
        miss: f64,
        tightest: Option<usize>,
        remedies: &mut Remedies<'_, '_>,
    ) -> Remedy {
        let tightest: Option<Spot> = tightest.map(|tile| remedies.draft.spot(tile));
        // Most places offer nothing to change, and looking costs far less than an inspection.
        for _ in 0..8 {
            self.barrier = self.barrier.or_else(|| remedies.site_barrier(tightest));
            let is_edited = self
                .barrier
                .and_then(|Barrier { anchor, .. }| match miss > 0.0 {
                    true => remedies.ease(tightest.filter(|_| self.stalls < 4).unwrap_or(anchor)),
                    false => remedies.harden(anchor),
                });
            match is_edited {
                Some(()) => break,
                None => self.barrier = None,
            }
        }
        Remedy::Tuned
    }
}
