//! The rules and levels of *A Rogue Dream*, for the theme plugin.
//!
//! They are the only part of that plugin that runs for long. As a crate of their own, they are
//! optimised in builds where the rest is not.
#![forbid(unsafe_code)]

mod game;
mod ladder;
mod level;

pub use game::{ABILITY, Dream, Power};
pub use level::{Levels, search_sizes};
