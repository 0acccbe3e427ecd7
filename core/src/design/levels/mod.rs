//! Level design for any game: Mechanic Miner's level species, and the check that its levels pass.

mod assembly;
mod brief;
mod canvas;
mod certify;
mod denial;
mod doorways;
mod drawing;
mod edits;
pub(crate) mod endless;
mod evaluation;
mod flaw;
mod furnish;
#[cfg_attr(not(feature = "check"), path = "no_gauge.rs")]
mod gauge;
mod genome;
mod grading;
mod grow;
mod level_test;
mod looks;
mod margin;
mod memory;
mod own_targets;
mod palette;
mod paper;
mod pickups;
#[cfg(feature = "check")]
mod scoring;
mod sections;
mod species;
mod targets;
mod traits;
mod trap_check;
mod variation;

pub(crate) use assembly::Assembly;
pub(crate) use brief::{Brief, LEVEL_PARAMS};
pub(crate) use certify::{Certify, Findings};
pub(crate) use flaw::{Checked, Flaw};
pub(crate) use gauge::Gauge;
pub(crate) use level_test::LevelTest;
pub(crate) use memory::{AssemblyInput, LevelMemory};
pub(crate) use own_targets::{Gauged, OwnTargets};
pub(crate) use sections::Section;
pub(crate) use species::LevelSpecies;
pub(crate) use targets::{MetricsRow, Target, Targets};
pub(crate) use trap_check::TrapFinding;
