//! Where pickups go in finished terrain.

use super::{AssemblyInput, Brief, LevelMemory};
use crate::ground::{Budget, Grid, Random, Result};
use crate::play::EntityKind;

/// A pickup off the route is more than this many tiles from it.
const DETOUR: i32 = 2;

pub(super) fn kinds<'a>(
    whole: &Brief<'a>,
) -> impl Iterator<Item = &'a EntityKind> + Clone + use<'a> {
    whole
        .info()
        .entities
        .iter()
        .filter(|kind| kind.placement.is_pickup())
}

/// How many more pickups of a kind the level should have.
pub(super) fn lacking(pieces: &AssemblyInput<'_>, kind: &EntityKind, tiles: &[u8]) -> usize {
    let (low, high) = pieces.whole.count(kind).unwrap_or(kind.count);
    // A style has placed as many as its examples have.
    let high = if pieces.whole.is_styled { low } else { high };
    let count = pieces
        .stream
        .child(u64::MAX)
        .child(kind.glyph.into())
        .random()
        .between(low as i32, high as i32);
    match tiles.iter().filter(|tile| **tile == kind.glyph).count() {
        0 => count as usize,
        // Those that the route was built around, such as keys, need no company.
        placed
            if pieces
                .piece
                .grid("rows")
                .is_ok_and(|own| own.find(kind.glyph).is_some())
                && !pieces.whole.keeps(kind.glyph) =>
        {
            (low as usize).saturating_sub(placed)
        }
        placed => (count as usize).saturating_sub(placed),
    }
}

/// A tile on the ground in the last section, away from the proof of the loaded level.
pub(super) fn off_route(
    pieces: &AssemblyInput<'_>,
    buffers: &mut LevelMemory<'_>,
    random: &mut Random,
    budget: &mut Budget,
) -> Option<usize> {
    let whole = pieces.whole;
    buffers.bench.inputs.set(buffers.proof.get());
    buffers.bench.measure(whole.rules, 0, budget);
    let (grid, route) = (
        Grid::new(whole.size.0, buffers.tiles),
        &buffers.bench.visited,
    );
    let ((left, top), (width, height)) = pieces.section.bounds(whole);
    let mut places = (0..grid.tiles().len()).filter(|tile| {
        let (x, y) = grid.place(*tile);
        let mut around = (-DETOUR..=DETOUR)
            .flat_map(|dy| (-DETOUR..=DETOUR).filter_map(move |dx| grid.index(x + dx, y + dy)));
        (left + 1..left + width - 1).contains(&(x as usize))
            && (top..top + height).contains(&(y as usize))
            && whole.is_vacant(grid, *tile)
            && (!whole.is_side_view()
                || grid.get(x, y + 1).is_some_and(|tile| whole.is_solid(tile)))
            && !around.any(|tile| route.contains(tile))
    });
    budget.charge(whole.tiles() as u64);
    places.nth(random.index(places.clone().count()))
}

/// Spreads the lacking pickups along the proof of the loaded level, on tiles that the player
/// passes through the middle of. Leaves that level loaded, with the proof as the workbench's
/// inputs, and says whether there was room for them all.
pub(super) fn lay(
    pieces: &AssemblyInput<'_>,
    buffers: &mut LevelMemory<'_>,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<bool> {
    let whole = pieces.whole;
    let (grid, side) = (
        Grid::new(whole.size.0, buffers.tiles),
        whole.info().tile_units,
    );
    buffers.bench.inputs.set(buffers.proof.get());
    let (course, state, inputs) = buffers.bench.course(whole.rules);
    let mut spots = 0;
    course
        .start(state)
        .play(inputs.iter().copied(), budget, |runner, _| {
            let body = runner.body();
            let centre = [
                body.x.saturating_add(body.width / 2),
                body.y.saturating_add(body.height / 2),
            ];
            let is_central = centre
                .iter()
                .all(|at| (at.rem_euclid(side) - side / 2).abs() <= side * 3 / 8);
            let tile = grid.index(centre[0].div_euclid(side), centre[1].div_euclid(side));
            if let Some(tile) = tile.filter(|tile| is_central && whole.is_vacant(grid, *tile))
                && !buffers.spots[..spots]
                    .iter()
                    .rev()
                    .any(|spot| *spot as usize == tile)
            {
                (buffers.spots[spots], spots) = (tile as u32, spots + 1);
            }
        });
    let count: usize = kinds(whole)
        .map(|kind| lacking(pieces, kind, buffers.tiles))
        .sum();
    if spots < count {
        return Ok(false);
    }
    buffers.compose(pieces, budget, |tiles, route| {
        for index in 0..count {
            // Each kind is drawn by how many of it are left, so the kinds come out mixed.
            let mut left = kinds(whole)
                .flat_map(|kind| core::iter::repeat_n(kind, lacking(pieces, kind, tiles)));
            let kind = left.nth(random.index(count - index));
            let stretch = &route[index * spots / count..(index + 1) * spots / count];
            if let (Some(kind), Some(tile)) = (kind, random.pick(stretch)) {
                tiles[*tile as usize] = kind.glyph;
            }
        }
    })?;
    Ok(true)
}
