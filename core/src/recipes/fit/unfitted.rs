//! A fit that is given nothing: the first guess, with every move unseen and no figure of error.

use super::report::RULES_BYTES;
use crate::evolve::Context;
use crate::fail;
use crate::games::custom::{Description, Move};
use crate::ground::{Arena, Listed, PartsBuf, Result};
use crate::job::{CLAIM_BYTES, Flow, GAME_RULES, Plant, Progress, Run, Strength, Tick};

const BYTES: usize = RULES_BYTES + 3 * PartsBuf::OVERHEAD;

pub(super) struct Unfitted<'m> {
    /// Where an audit writes what the results should be.
    again: Option<PartsBuf<'m>>,
}

impl<'m> Unfitted<'m> {
    pub fn suits(context: &Context<'_>) -> bool {
        context.design.iter().next().is_none()
    }

    pub fn plant(audits: bool, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        let again = audits.then(|| PartsBuf::layout(arena, BYTES));
        Ok(Plant::new(arena, Self { again }, BYTES + CLAIM_BYTES))
    }
}

fn write(game: &Description, out: &mut PartsBuf<'_>) -> Result<()> {
    let moves = Move::ALL
        .iter()
        .filter(|each| game.has_gravity() || !each.needs_gravity());
    out.text(GAME_RULES, game)?;
    out.text("unseen", Listed(moves.map(|each| each.key().name())))
}

impl Run for Unfitted<'_> {
    fn step(&mut self, tick: &mut Tick<'_, '_, '_>) -> Result<Flow> {
        let game = Description::read(tick.context.params)?;
        tick.crew.budget.charge(1);
        let Some(again) = &mut self.again else {
            return write(&game, tick.results).map(|()| Flow::Done);
        };
        write(&game, again)?;
        let stored = tick.results.parts().bytes();
        tick.check_finished(!stored.is_empty())?;
        if !stored.is_empty() && stored != again.parts().bytes() {
            fail!(
                CheckFailed,
                "with no recording, a fit is its first guess and no more"
            );
        }
        let says = "It was given no recording, so it is only the first guess.";
        tick.claim(&"", "errors", Strength::Unproved, says)?;
        Ok(Flow::Done)
    }

    fn progress(&self) -> Progress {
        Progress::default()
    }
}
