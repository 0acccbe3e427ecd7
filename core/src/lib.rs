//! Ludogen's core: a game designer with no heap, clock, thread or global state.
//!
//! Each floor imports only those below it:
//!
//! | Floor | Holds |
//! |---|---|
//! | [`catalog`] | the one list of what is built in |
//! | [`abi`] | the `repr(C)` tables of plugins and hosts, and their adapters |
//! | `recipes` | what can be made, and the check that it must pass |
//! | [`games`] | rules only |
//! | [`design`] | mining, level design and tuning, over any game |
//! | [`job`] | recipes, the registry, stepping, checkpoints and packs |
//! | [`evolve`] | species, coevolution, CMA-ES and preferences; knows no game |
//! | [`play`] | games, fields, modifiers, the solver, replay and scenes; knows no genre |
//! | [`ground`] | memory, random streams, grids, parameters, parts and errors |
//!
//! A host needs [`catalog::registry`], [`job::Job`] and [`job::Pack`]. What is hidden from these
//! pages is for Ludogen's own crates, tests and benchmarks, and may change in any release.
#![cfg_attr(not(test), no_std)]
// The lower floors have parts that only the puzzle recipes use.
#![cfg_attr(not(feature = "puzzle"), allow(dead_code, unused_imports))]

pub mod abi;
pub mod catalog;
pub mod design;
pub mod evolve;
pub mod games;
pub mod ground;
pub mod job;
pub mod play;
mod recipes;
