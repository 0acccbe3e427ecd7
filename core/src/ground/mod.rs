//! Memory, random streams, grids, parameters, parts and errors.

mod budget;
mod error;
mod grid;
mod memory;
mod names;
mod params;
mod parts;
mod parts_buf;
mod random;
mod vectors;
mod wire;

pub use budget::Budget;
pub use error::{Code, Error, Result};
pub(crate) use grid::TileSet;
pub use grid::{Grid, MAX_SIDE};
pub use memory::{Arena, Scratch};
pub use names::About;
#[doc(hidden)]
pub use names::{Listed, Shown, unknown_name};
pub use params::{Param, ParamKind, Params, Preset};
pub use parts::{Column, ColumnKind, Design, Part, PartKind, Parts};
pub use parts_buf::PartsBuf;
pub use random::{Random, Stream};
pub use wire::{Reader, Writer};

pub(crate) use error::{MESSAGE_BYTES, TERSE};
pub(crate) use random::mix;
#[cfg(all(target_arch = "x86_64", feature = "lander"))]
pub(crate) use vectors::has_avx2;
pub(crate) use vectors::{LANES, Lanes, each, gather, widest};

/// Whether a plugin may bring nothing but games and modifiers.
pub(crate) const GAMES_ONLY: bool = cfg!(feature = "games-only");
/// Whether no recipe can run but `tiny`, which has its own search and no real parameter.
pub(crate) const TINY_ALONE: bool = GAMES_ONLY
    && !cfg!(any(
        feature = "puzzle",
        feature = "lander",
        feature = "metroidvania",
        feature = "maze",
        feature = "arcade"
    ));

/// CRC-64/XZ: the checksum of stored data, and the hash of packs and fingerprints.
pub(crate) static CRC: Crc = Crc::new(&crc::CRC_64_XZ);
/// Its table takes 2 KiB of flash.
type Crc = crc::Crc<u64, crc::Table<{ !TERSE as usize }>>;
