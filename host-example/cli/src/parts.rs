//! Parts on the heap.

use ludogen_core::ground::{self, Grid, PartsBuf};

/// The stored form of the parts that `fill` adds, which take up to `room` bytes.
pub(crate) fn stored(
    room: usize,
    fill: impl FnOnce(&mut PartsBuf<'_>) -> ground::Result<()>,
) -> ground::Result<Vec<u8>> {
    let mut bytes = vec![0; room];
    let mut parts = PartsBuf::new(&mut bytes);
    fill(&mut parts)?;
    let length = parts.mark();
    bytes.truncate(length);
    Ok(bytes)
}

/// A grid as a level file.
pub(crate) fn level_file(grid: Grid<'_>) -> Vec<u8> {
    grid.rows()
        .flat_map(|row| [row, b"\n"])
        .collect::<Vec<_>>()
        .concat()
}
