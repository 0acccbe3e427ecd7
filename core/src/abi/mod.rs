//! The `repr(C)` tables of plugins and hosts, and their adapters. It exports no symbol.
//!
//! Everything named `Ludo...` or `LUDO_...` here becomes `ludogen_plugin.h`, comments included.
//! Foreign pointers are checked, and turned into references, by [`raw`]. What cannot be checked
//! is the header's contract, and that is the safety condition of every `unsafe fn` on this floor.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

mod convert;
mod fault;
mod game;
mod host;
mod modifier;
mod params;
mod parts;
mod plugin;
#[doc(hidden)]
pub mod raw;
mod recipe;
mod scene;
mod solver;
mod species;
mod status;
mod tool;
mod tuning;
mod unwind;

pub use fault::*;
pub use game::*;
pub use host::*;
pub use modifier::*;
pub use params::*;
pub use parts::*;
pub use plugin::*;
pub use recipe::*;
pub use scene::*;
pub use solver::*;
pub use species::*;
pub use status::*;
pub use tool::*;
pub use tuning::*;
