//! Checking a pack of `mine`: its catalogue is all that it holds.

use super::{DROPPED, check_outline, claim_dropped};
use crate::design::mining::CatalogueAudit;
use crate::ground::{Arena, Parts, Result, Scratch};
use crate::job::{CLAIM_BYTES, Flow, Plant, Progress, Run, Setup, Tick};

const LIST: &str = "mechanics";

struct Audit<'m> {
    catalogue: CatalogueAudit,
    scratch: Scratch<'m>,
}

pub(in crate::recipes::puzzle) fn plant<'m>(
    setup: &Setup<'_, 'm>,
    results: Parts<'_>,
    arena: &mut Arena<'m>,
) -> Result<Plant<'m>> {
    let catalogue = CatalogueAudit::new(LIST, true, results);
    let scratch = Scratch::new(arena.slice(CatalogueAudit::scratch_words(&setup.context)?));
    let claim_bytes = catalogue.claim_bytes() + CLAIM_BYTES;
    Ok(Plant::new(arena, Audit { catalogue, scratch }, claim_bytes))
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        if !self.catalogue.has_begun() {
            check_outline(tick.results.parts(), [LIST, DROPPED], |_| false)?;
            tick.check_finished(self.catalogue.entries() > 0)?;
            claim_dropped(tick)?;
        }
        self.catalogue.step(&mut self.scratch, tick)
    }

    fn progress(&self) -> Progress {
        self.catalogue.progress()
    }
}
