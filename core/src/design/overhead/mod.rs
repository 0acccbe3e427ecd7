//! What the genres that are laid out from above have in common: the arcade game and the maze.
#![cfg_attr(
    not(all(feature = "arcade", feature = "maze")),
    allow(dead_code, unused_imports)
)]

mod floor;
mod motion;
mod pieces;
mod site;
mod spots;
mod tape;
mod targets;

use crate::evolve::{Outcome, Score};

pub(crate) use floor::{FAR, Walk, is_floor};
pub(crate) use motion::{Dice, Mover, WAYS};
pub(crate) use pieces::{PlacedTemplate, Templates};
pub(crate) use site::{LevelFrame, check_cast, tile};
pub(crate) use spots::{MOST_OF_A_KIND, Placements, StoredSpot, cast_of};
pub(crate) use tape::{Cursor, record, stored};
pub(crate) use targets::{is_wished, note_bytes, write_note};

/// A score in which any sound design beats every flawed one.
pub(crate) fn graded(merit: f64, flaw: Option<u8>) -> Outcome {
    let half = merit.clamp(0.0, 1.0) / 2.0;
    Outcome::Scored(flaw.map_or(Score::sound(0.5 + half), |flaw| Score::flawed(half, flaw)))
}

/// 1 at the target, falling to 0 at the target's own size from it.
pub(crate) fn closeness(value: f64, target: f64) -> f64 {
    let scale = if target > 0.0 { target } else { 1.0 };
    (1.0 - (value - target).abs() / scale).max(0.0)
}

/// `part` over `whole`, up to 1. All of nothing is 1.
pub(crate) fn share(part: u32, whole: u32) -> f64 {
    match part >= whole {
        true => 1.0,
        false => f64::from(part) / f64::from(whole),
    }
}
