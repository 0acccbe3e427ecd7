//! Level design for any game: Mechanic Miner's level species, and the check that its levels pass.

mod assay;
mod assembly;
mod brief;
mod canvas;
mod certify;
mod denial;
mod desk;
mod drawing;
mod evaluation;
mod flaw;
mod genome;
mod looks;
mod margin;
mod naive;
mod paper;
mod pickups;
mod sections;
mod species;
mod targets;
mod trap_check;
mod variation;

pub(crate) use assay::Assay;
pub(crate) use assembly::Assembly;
pub(crate) use brief::{Brief, LEVEL_PARAMS};
pub(crate) use certify::{Certify, Findings};
pub(crate) use desk::{Desk, Pieces};
pub(crate) use flaw::{Checked, Flaw};
pub(crate) use sections::Section;
pub(crate) use species::LevelSpecies;
pub(crate) use targets::{Target, Targets};
pub(crate) use trap_check::TrapFinding;
