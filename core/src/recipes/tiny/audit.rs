//! Verifying a pack: the stored level is certified again, and must be written as it is stored.

use super::Demands;
use super::certify::{Certificate, Flaw};
use super::level::SketchedLevel;
use crate::design::naive::NaivePlayers;
use crate::design::ruleset::wins_claim;
use crate::fail;
use crate::ground::{Arena, PartsBuf, Result};
use crate::job::{CLAIM_BYTES, Flow, Plant, Progress, Run, Setup, Strength, Tick};
use crate::play::{Tiles, check_level};

struct Audit<'m> {
    level: SketchedLevel<'m>,
    /// `None` until the stored level has been read.
    certificate: Option<Certificate>,
    rewritten: PartsBuf<'m>,
}

pub(super) fn plant<'m>(setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
    let demands = Demands::read(&setup.context)?;
    let audit = Audit {
        level: SketchedLevel::layout(arena, &demands, &setup.context),
        certificate: None,
        rewritten: PartsBuf::layout(arena, SketchedLevel::bytes(&demands, &setup.context)),
    };
    Ok(Plant::new(arena, audit, 5 * CLAIM_BYTES))
}

impl Run for Audit<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let (demands, stored) = (Demands::read(&tick.context)?, tick.results.parts());
        let Some(certificate) = &mut self.certificate else {
            tick.check_finished(!stored.bytes().is_empty())?;
            let rows = stored.get("levels/0/rows").and_then(|part| part.grid());
            match (rows, stored.get("levels/0/inputs")) {
                _ if stored.bytes().is_empty() => return Ok(Flow::Done),
                (Some(rows), Some(inputs)) if (rows.width(), rows.height()) == demands.size => {
                    check_level(rows, demands.info(), Tiles::Whole)?;
                    self.level.tiles.copy_from_slice(rows.tiles());
                    self.level.proof.read(&inputs, demands.info())?;
                }
                _ => fail!(
                    CheckFailed,
                    "it has no `inputs`, or no `rows` of the size that its settings give"
                ),
            }
            self.certificate = Some(Certificate::new(None));
            return Ok(Flow::Pending);
        };
        match certificate.run(&demands, &mut self.level, &mut tick.crew.budget)? {
            None => return Ok(Flow::Pending),
            Some(Err(fault)) => fail!(CheckFailed, "level 1 {}", Flaw::WORDS[fault as usize]),
            Some(Ok(())) => {}
        }
        let out = &mut self.rewritten;
        (self.level).write((&demands, &tick.context), certificate.metrics, out)?;
        if out.parts().bytes() != stored.bytes() {
            fail!(
                CheckFailed,
                "level 1's parts are not those that its tiles and inputs give"
            );
        }
        let (about, says) = (&"levels/0", wins_claim(demands.reaction_frames));
        tick.claim(about, "wins", Strength::Proved, says)?;
        let says = "The inputs have the stored metrics.";
        tick.claim(about, "metrics", Strength::Proved, says)?;
        if demands.is_gated() {
            let says = "Without what it must need, a search in half tiles finds no way to win.";
            tick.claim(about, "needs", Strength::Searched, says)?;
        }
        if demands.rules.game.minds_traps() {
            tick.claim(about, "no_traps", Strength::Searched, demands.traps_claim())?;
        }
        if demands.rules.mechanic.is_none() {
            tick.claim(
                about,
                "not_trivial",
                Strength::Searched,
                NaivePlayers::claim(),
            )?;
        }
        Ok(Flow::Done)
    }

    fn progress(&self) -> Progress {
        Progress {
            phase: "verifying",
            total: 1,
            ..Progress::default()
        }
    }
}
