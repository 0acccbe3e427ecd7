//! What stands in the way of a job that finds no level, in words that say what to change.

use core::fmt;

use crate::design::levels::{Brief, Flaw, LevelMemory, LevelSpecies};
use crate::design::walls::Seal;
use crate::design::workbench::walls_hold;
use crate::evolve::{Coevolution, Context};
use crate::fail;
use crate::ground::{Arena, Budget, Error, Result};

/// The wall that the user drew between the start and the exit, if the player has no mechanic that
/// might pass it. It is an error if walls are known to hold. `words` has room for a [`LevelMemory`].
pub(super) fn kept_seal(context: &Context<'_>, words: &mut [u64]) -> Result<Option<Seal>> {
    let brief = Brief::read(context)?;
    let Some(keep) = brief.keep.filter(|_| brief.rules.mechanic.is_none()) else {
        return Ok(None);
    };
    let mut buffers = LevelMemory::layout(&mut Arena::new(words), &brief);
    match buffers
        .bench
        .seal(brief.rules.game, keep, &mut Budget::unlimited())
    {
        Some(seal) if walls_hold(brief.rules, context.params) => {
            fail!(
                NothingFound,
                "in the kept level, {seal}; open it, or give a `mechanic`"
            )
        }
        seal => Ok(seal),
    }
}

/// The game's own reason for refusing the best design, if it does.
pub(super) fn refusal(context: &Context<'_>, words: &mut [u64]) -> Option<Error> {
    let brief = Brief::read(context).ok()?;
    context.design.grid("rows").ok()?;
    let mut buffers = LevelMemory::layout(&mut Arena::new(words), &brief);
    (buffers
        .bench
        .load(brief.rules.game, &context.design, &mut Budget::unlimited()))
    .err()
}

/// Says why candidates have failed. `refused` is how many failed the last check, and the flaw of
/// the last that did.
pub(super) fn explain(
    engine: &Coevolution<'_>,
    species: usize,
    refused: (u32, u8),
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let commonest = engine.commonest_flaw();
    let best = (0..species).find_map(|species| engine.flaw(species, engine.best(species)?.flaw?));
    let last = Flaw::WORDS
        .get(usize::from(refused.1))
        .filter(|_| refused.0 > 0);
    if let Some((flaw, count)) = commonest {
        write!(f, "; most candidates ({count}) failed because {flaw}")?;
        if let Some(best) = best.filter(|best| *best != flaw) {
            write!(f, ", and the best because {best}")?;
        }
        let is_ours = engine.best(0).is_some_and(|score| score.flaw.is_some());
        let place = engine
            .members(0)
            .next()
            .and_then(|(_, genome)| LevelSpecies::trouble(genome));
        if let Some((x, y)) = place.filter(|_| is_ours) {
            write!(f, " (the player gets as far as column {x}, row {y})")?;
        }
    }
    if let Some(words) = last {
        write!(f, "; {} failed the last check because {words}", refused.0)?;
    }
    let cause = best.or(last.copied()).or(commonest.map(|(flaw, _)| flaw));
    match Flaw::WORDS.iter().position(|words| Some(*words) == cause) {
        Some(flaw) => write!(f, "; {}", Flaw::ADVICE[flaw]),
        None => Ok(()),
    }
}
