//! Levels whose size follows their number of tiles.

use core::ffi::c_void;

use bytemuck::Pod;

/// The loaded level of a [`Game<[C]>`](crate::Game). It starts zeroed.
#[repr(C)]
pub struct Tiled<Level, Cells: ?Sized> {
    /// The first is the host's count of tiles, which it checks before every call.
    header: [u32; 2],
    /// The part whose size is fixed.
    pub level: Level,
    /// A `C` for each tile.
    pub cells: Cells,
}

/// What a [`Game`](crate::Game) keeps for each tile: `()` for nothing, or `[C]` for a `C`.
pub trait PerTile: sealed::Sealed {
    /// A whole loaded level: `L` itself, or a [`Tiled`].
    type Loaded<L: Pod>: ?Sized;

    /// The level at an address that the host gave.
    #[doc(hidden)]
    #[allow(clippy::missing_safety_doc)]
    unsafe fn at<L: Pod>(level: *const c_void) -> *mut Self::Loaded<L>;
}

pub(crate) mod sealed {
    pub trait Sealed {
        /// The size and alignment of what is kept for a tile, if anything is.
        const CELL: Option<(usize, usize)>;
    }
}

impl sealed::Sealed for () {
    const CELL: Option<(usize, usize)> = None;
}

impl PerTile for () {
    type Loaded<L: Pod> = L;

    #[inline(always)]
    unsafe fn at<L: Pod>(level: *const c_void) -> *mut L {
        level.cast_mut().cast()
    }
}

impl<C: Pod> sealed::Sealed for [C] {
    const CELL: Option<(usize, usize)> = Some((size_of::<C>(), align_of::<C>()));
}

impl<C: Pod> PerTile for [C] {
    type Loaded<L: Pod> = Tiled<L, [C]>;

    #[inline(always)]
    unsafe fn at<L: Pod>(level: *const c_void) -> *mut Tiled<L, [C]> {
        let tiles = level.cast::<u32>().read() as usize;
        core::ptr::slice_from_raw_parts_mut(level.cast_mut().cast::<C>(), tiles) as _
    }
}

/// A table's `level_size` and `level_size_per_tile`.
pub(crate) const fn sizes<L, T: PerTile + ?Sized>() -> (u32, u32) {
    let (fixed, cell) = match T::CELL {
        None => (size_of::<L>(), 0),
        Some((size, alignment)) => {
            assert!(alignment <= 8);
            let header = core::mem::offset_of!(Tiled<L, ()>, cells);
            (header.next_multiple_of(alignment), size)
        }
    };
    assert!(align_of::<L>() <= 8);
    (saturated(fixed), saturated(cell))
}

/// A size as a table holds it. The host refuses one that does not fit.
pub(crate) const fn saturated(bytes: usize) -> u32 {
    if bytes as u64 > u32::MAX as u64 {
        u32::MAX
    } else {
        bytes as u32
    }
}
