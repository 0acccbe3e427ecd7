//! Checking a fit: its description is played along the recordings again, and must give its figures.

use super::bench::FitMemory;
use super::report::FitReport;
use super::trials::fitted_keys;
use crate::evolve::Context;
use crate::fail;
use crate::games::custom::Description;
use crate::ground::{Arena, Params, PartsBuf, Result};
use crate::job::{CLAIM_BYTES, Flow, GAME_RULES, Plant, Progress, Run, Strength, Tick};

pub(super) struct Audit<'m> {
    bench: FitMemory<'m>,
    report: FitReport,
    /// The results that the stored description gives.
    again: PartsBuf<'m>,
}

impl<'m> Audit<'m> {
    pub fn plant(context: &Context<'_>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let bench = FitMemory::layout(context, arena)?;
        let audit = Self {
            again: PartsBuf::layout(arena, FitReport::bytes(bench.split)),
            bench,
            report: FitReport::default(),
        };
        Ok(Plant::new(arena, audit, CLAIM_BYTES))
    }

    /// The first guess, with what a fit may change taken from stored settings.
    fn fitted(&self, settings: &str) -> Result<Description> {
        let (stored, mut game) = (
            Description::read(&Params::bare(settings))?,
            self.bench.guess.clone(),
        );
        fitted_keys().for_each(|key| game.set(key, stored.get(key)));
        game.set_body([game.body_px()[0], stored.body_px()[1]]);
        Ok(game)
    }
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let stored = tick.results.parts();
        tick.check_finished(!stored.bytes().is_empty())?;
        if stored.bytes().is_empty() {
            return Ok(Flow::Done);
        }
        let budget = &mut tick.crew.budget;
        let Some(hitbox) = self.bench.prepare(&tick.context, budget)? else {
            return Ok(Flow::Pending);
        };
        let game = self.fitted(stored.text(GAME_RULES).unwrap_or_default())?;
        if !self.report.advance(&self.bench, &game, budget) {
            return Ok(Flow::Pending);
        }
        self.report
            .write((&self.bench, &hitbox), &game, &mut self.again, budget)?;
        let again = self.again.parts();
        if again.bytes() != stored.bytes() {
            let differs = again
                .iter()
                .chain(stored.iter())
                .find(|part| again.get(part.name) != stored.get(part.name));
            let name = differs.map_or("fit", |part| part.name);
            fail!(
                CheckFailed,
                "`{name}` is not what its game gives along its recordings"
            );
        }
        let says = "Its game, played along its recordings, has these errors and paths.";
        tick.claim(&"", "errors", Strength::Proved, says)?;
        Ok(Flow::Done)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            ..Progress::default()
        }
    }
}
