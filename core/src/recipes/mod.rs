//! What can be made, and the check that it must pass. No recipe imports another.

#[cfg(feature = "arcade")]
pub(crate) mod arcade;
#[cfg(feature = "check")]
pub(crate) mod check;
#[cfg(feature = "custom")]
pub(crate) mod fit;
#[cfg(feature = "gallery")]
pub(crate) mod gallery;
#[cfg(feature = "lander")]
pub(crate) mod lander;
#[cfg(feature = "maze")]
pub(crate) mod maze;
#[cfg(feature = "metroidvania")]
pub(crate) mod metroidvania;
#[cfg(feature = "puzzle")]
pub(crate) mod puzzle;
#[cfg(feature = "repair")]
pub(crate) mod repair;
#[cfg(feature = "tiny")]
pub(crate) mod tiny;
#[cfg(feature = "world")]
pub(crate) mod world;
