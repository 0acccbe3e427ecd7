//! *A Rogue Dream*, after section 12.3.1: a turn-based game whose cast comes from a noun.

mod recipe;

pub use ludogen_dream::{Dream, Levels, Power};
pub use recipe::Dreamer;
