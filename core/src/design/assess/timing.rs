//! The chapter of the tightest input and the difficulty.

use super::workspace::{Workspace, cells};
use super::{Patience, SimulatedPlayer, Subject};
use crate::ground::{Budget, PartsBuf, Result};

pub(super) struct Timing(SimulatedPlayer);

impl Timing {
    pub fn new(subject: &Subject<'_>, space: &mut Workspace<'_>, budget: &mut Budget) -> Self {
        space.bench.inputs.set(space.proof.get());
        let level = (subject.question.rules, &mut space.bench);
        Self(SimulatedPlayer::new(Patience::FULL, level, budget))
    }

    /// Says whether it has ended, and written its findings.
    pub fn run(
        &mut self,
        subject: &Subject<'_>,
        space: &mut Workspace<'_>,
        out: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<bool> {
        let level = (subject.question.rules, &mut space.bench);
        if self.0.run(subject.stream, level, budget).is_none() {
            return Ok(false);
        }
        if let Some(tightest) = self.0.tightest() {
            let [x, y] = cells(subject.question.grid, tightest.tile);
            let cells = [x, y, tightest.input as f64, tightest.slack.into()];
            out.record("tightest", "x,y,input,slack", &cells)?;
        }
        out.record("_", "difficulty", &[self.0.difficulty()])?;
        Ok(true)
    }
}
