//! Mining, level design and tuning, each over any game.

#[cfg(feature = "check")]
pub(crate) mod assess;
#[cfg(feature = "repair")]
pub(crate) mod gait;
#[cfg(feature = "puzzle")]
pub(crate) mod lack;
#[cfg(feature = "puzzle")]
pub(crate) mod levels;
#[cfg(feature = "puzzle")]
pub(crate) mod mining;
#[cfg(any(feature = "puzzle", feature = "tiny"))]
pub(crate) mod naive;
#[cfg(any(feature = "arcade", feature = "maze"))]
pub(crate) mod overhead;
#[cfg(feature = "puzzle")]
pub(crate) mod refutation;
#[cfg(feature = "repair")]
pub(crate) mod repair;
#[cfg(any(feature = "puzzle", feature = "tiny"))]
pub(crate) mod ruleset;
#[cfg(feature = "puzzle")]
pub(crate) mod searches;
#[cfg(feature = "puzzle")]
pub(crate) mod solver;
#[cfg(feature = "like")]
pub(crate) mod style;
pub mod tuning;
#[cfg(feature = "puzzle")]
pub(crate) mod walls;
#[cfg(feature = "puzzle")]
pub(crate) mod workbench;
#[cfg(feature = "world")]
pub(crate) mod world;
