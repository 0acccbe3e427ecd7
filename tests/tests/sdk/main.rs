//! Games written with the SDK, in safe Rust alone.

mod misuse;
mod panics;
mod table;
mod walker;
