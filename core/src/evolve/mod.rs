//! Species, populations and coevolution. Nothing here knows a game.

mod bench;
pub mod cmaes;
mod coevolution;
mod nursery;
mod original;
mod population;
pub mod preference;
mod rules;
mod slots;
mod species;

pub use coevolution::{Coevolution, MAX_SPECIES, Turn};
pub(crate) use original::Original;
pub use rules::Rules;
pub(crate) use rules::named_species;
pub use slots::{Crew, Slot, Slots, Workers};
pub use species::{Context, Judge, MAX_FLAWS, Outcome, Score, Sizes, Species, Trial};
