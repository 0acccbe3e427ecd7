//! Write a Ludogen plugin in safe Rust.
//!
//! Implement [`Named`] and one of [`Modifier`], [`Species`], [`Game`], [`Recipe`] or [`Tool`] for a
//! type, list the types in a [`Table`], and [`export!`] it from a `cdylib`. Nothing here allocates.
//!
//! `docs/plugins.md` is the guide, and `plugins/extras` a whole example.
//!
//! With the `std` feature a panic never crosses into the host. It ends the job with `LUDO_PANIC`
//! and the panic's message. Under a mined mechanic, it drops that mechanic instead.
#![no_std]
// This crate is the unsafe half of its users' plugins. Every pointer that it follows comes from
// the host, under the contract in `ludogen_plugin.h`.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

#[cfg(feature = "std")]
extern crate std;

mod fault;
mod game;
mod host;
mod level;
mod modifier;
mod row;
mod species;
mod table;

pub use bytemuck;
pub use game::Game;
pub use host::{Answer, Fineness, Host, Method, Question};
pub use level::{PerTile, Tiled};
pub use ludogen_core::abi;
pub use ludogen_core::evolve::{Outcome, Score};
pub use ludogen_core::ground::{Error, Grid, Part, PartKind, Random, Result, Stream};
pub use ludogen_core::play::{Body, Camera, Form, Scene, Shape, Status, Verdict, View};
pub use ludogen_core::{error, fail};
pub use modifier::Modifier;
pub use row::Row;
pub use species::{Judge, Recipe, Sizes, Species, Tool, Trial};
pub use table::{Entry, Named, Param, Table, Text};
