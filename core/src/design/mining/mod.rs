//! Mining mechanics from any game's field table, after Mechanic Miner.

mod audit;
mod challenges;
mod course;
mod miner;
mod rank;
mod space;
mod species;

pub(crate) use audit::CatalogueAudit;
pub(crate) use miner::Miner;
pub(crate) use species::{MINING_PARAMS, MechanicSpecies};
