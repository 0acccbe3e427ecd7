//! Checking a repair's parts: both levels are inspected again, and must give the same parts.

use super::draft::Draft;
use super::inspection::{Flaw, Inspection, Playtest, Scope};
use super::{RepairRequest, report};
use crate::design::assess::next_after;
use crate::fail;
use crate::ground::{Arena, Budget, Design, Parts, PartsBuf, Result};
use crate::play::{Role, Tiles, check_level};

/// How much of a repair its parts hold. All of that is true.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Audited {
    Nothing,
    Survey,
    Level,
    Whole,
}

pub(crate) struct Audit<'m> {
    draft: Draft<'m>,
    test: Playtest<'m>,
    /// The parts that have been made again.
    found: PartsBuf<'m>,
    reached: Audited,
    inspection: Option<Inspection>,
}

impl<'m> Audit<'m> {
    pub fn layout(arena: &mut Arena<'m>, case: &RepairRequest<'_>) -> Result<Self> {
        let (draft, test) = case.layout(arena)?;
        Ok(Self {
            draft,
            test,
            found: PartsBuf::layout(arena, report::part_bytes(case)),
            reached: Audited::Nothing,
            inspection: None,
        })
    }

    /// Does a slice, or less. Says at last how much `stored` holds, unless some of it is false.
    pub fn run(
        &mut self,
        case: &RepairRequest<'_>,
        stored: Parts<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Audited>> {
        let level = (&mut self.draft, &mut self.test);
        let Some(inspection) = &mut self.inspection else {
            return self.begin(case, stored, budget);
        };
        let Some(flaw) = inspection.run(case, level, budget)? else {
            return Ok(None);
        };
        let (level, findings) = ((&self.draft, &self.test), &inspection.findings);
        self.reached = match (self.reached, flaw) {
            (Audited::Nothing, _) => {
                report::write_survey(case, level, findings, &mut self.found)?;
                Audited::Survey
            }
            (_, None) => {
                report::write_level(case, level, findings, &mut self.found)?;
                Audited::Level
            }
            (_, Some(flaw)) => fail!(
                CheckFailed,
                "the repaired level {}",
                match flaw {
                    Flaw::Unjudged | Flaw::NoWin => "is not found to be won as it is asked to be",
                    Flaw::Unneeded(_) => "can be won without something in `requires`",
                    Flaw::Difficulty(..) => "misses `difficulty`",
                    Flaw::Trap => "has a soft lock, or a former one that can only be left by dying",
                }
            ),
        };
        self.inspection = None;
        Ok(None)
    }

    /// Compares the parts so far, and starts on the next group.
    fn begin(
        &mut self,
        case: &RepairRequest<'_>,
        stored: Parts<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Audited>> {
        let Some(next) = next_after(self.found.parts(), stored)? else {
            return Ok(Some(self.reached));
        };
        match self.reached {
            Audited::Nothing => {
                case.reset(&mut self.draft, &mut self.test, budget)?;
                self.inspection = Some(Inspection::survey());
            }
            Audited::Survey => {
                self.adopt(case, stored)?;
                self.inspection = Some(Inspection::new(Scope {
                    is_thorough: true,
                    wishes: true,
                    traps: true,
                }));
            }
            Audited::Level => {
                report::write_conclusion(case, &mut self.found)?;
                self.reached = Audited::Whole;
            }
            Audited::Whole => fail!(CheckFailed, "the part `{}` has no place in it", next.name),
        }
        Ok(None)
    }

    /// Makes the draft the repaired level, unless that has changes that it may not.
    fn adopt(&mut self, case: &RepairRequest<'_>, stored: Parts<'_>) -> Result<()> {
        let (rows, draft) = (Design::from(stored).grid("rows")?, &mut self.draft);
        check_level(rows, case.game(), Tiles::Whole)?;
        draft.adopt(rows.tiles(), || true);
        let is_end = |tile| matches!(draft.role(tile), Some(Role::Start | Role::Exit));
        if draft.grid() != rows || draft.changes().any(is_end) {
            fail!(
                CheckFailed,
                "it changes the level's size, its start, its exits or a locked tile"
            );
        } else if draft.changes().count() > case.max_changes {
            fail!(CheckFailed, "it has more changes than `max_changes`");
        } else if draft.adds_a_hazard() && !case.has_wishes() {
            fail!(CheckFailed, "it adds a hazard, which nothing asked for");
        }
        Ok(())
    }
}
