//! Checking every claim of a pack of `puzzle`, `mine` or `solve` again.

mod level;
mod mine;
mod puzzle;
mod released;
mod solve;

pub(super) use mine::plant as mine;
pub(super) use puzzle::plant as puzzle;
pub(super) use solve::plant as solve;

use crate::fail;
use crate::ground::{Parts, Result};
use crate::job::{Strength, Tick};

/// The list of notes on mined mechanics under which a game's own code failed.
const DROPPED: &str = "dropped";

/// Those mechanics are not tried again.
fn claim_dropped(tick: &mut Tick<'_, '_, '_>) -> Result<()> {
    if tick.results.parts().groups(DROPPED).next().is_none() {
        return Ok(());
    }
    let says = "The mechanics that mining dropped were not tried again.";
    tick.claim(&DROPPED, "dropped", Strength::Unproved, says)
}

/// Refuses any part but those that `is_single` names, once each, and the groups of `lists`,
/// numbered from 0 with no gaps.
fn check_outline<const N: usize>(
    results: Parts<'_>,
    lists: [&str; N],
    is_single: fn(&str) -> bool,
) -> Result<()> {
    let (mut counts, mut before) = ([0; N], "");
    for part in results.iter() {
        let mut path = part.name.splitn(3, '/');
        let (first, number, rest) = (path.next(), path.next(), path.next());
        let fits = match (
            lists.iter().position(|list| first == Some(list)),
            number,
            rest,
        ) {
            (Some(list), Some(number), Some(rest)) => {
                let group = &part.name[..part.name.len() - rest.len()];
                counts[list] += usize::from(core::mem::replace(&mut before, group) != group);
                let is_plain = number == "0" || !number.starts_with('0');
                is_plain && number.parse() == Ok(counts[list] - 1)
            }
            _ => {
                before = "";
                is_single(part.name) && results.get(part.name) == Some(part)
            }
        };
        if !fits {
            fail!(CheckFailed, "the part `{}` has no place in it", part.name);
        }
    }
    Ok(())
}
