//! The built-in games: rules only.

#[cfg(feature = "arcade")]
pub(crate) mod arcade;
#[cfg(feature = "custom")]
pub(crate) mod custom;
#[cfg(feature = "lander")]
#[doc(hidden)]
pub mod lander;
#[cfg(feature = "maze")]
pub(crate) mod maze;
#[cfg(feature = "metroidvania")]
pub(crate) mod metroidvania;
#[cfg(any(feature = "puzzle", feature = "metroidvania"))]
pub(crate) mod platformer;

#[cfg(any(feature = "puzzle", feature = "metroidvania"))]
pub use platformer::Platformer;
