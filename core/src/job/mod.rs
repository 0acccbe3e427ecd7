//! Recipes, the registry, stepping, checkpoints and packs.

mod claims;
mod described;
pub(crate) mod driver;
#[cfg(feature = "gallery")]
mod errand;
mod metrics;
mod pack;
mod plan;
mod player;
mod recipe;
mod registry;
mod running;
mod shared;
mod tool;

#[cfg(any(feature = "arcade", feature = "maze", feature = "metroidvania"))]
pub(crate) use claims::Claims;
pub(crate) use claims::{CLAIM_BYTES, Strength, is_proof, reads};
#[cfg(any(feature = "puzzle", feature = "tiny"))]
pub(crate) use described::GAME_RULES;
#[cfg(feature = "gallery")]
pub(crate) use errand::Errand;
pub use metrics::metrics;
pub use pack::{Checkpoint, Maker, Pack, stages};
pub use plan::{Order, Request};
pub use player::Player;
pub use recipe::{Flow, Plant, Progress, Recipe, RecipeInfo, Run, Setup, Tick};
pub use registry::Registry;
pub use running::Job;
pub use shared::{CoevolutionRecipe, Phase};
pub use tool::Tool;
