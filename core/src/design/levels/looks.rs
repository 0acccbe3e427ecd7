//! How much a level looks as if someone had designed it.

use super::Brief;
use crate::ground::{Grid, TileSet};

/// Open space within this many tiles of the route is part of the level's play.
const NEAR: i32 = 3;

/// 1 from `low` to `high`, falling to 0 at `margin` outside them.
fn within(value: f64, (low, high): (f64, f64), margin: f64) -> f64 {
    (1.0 - (low - value).max(value - high).max(0.0) / margin).max(0.0)
}

/// From 0 to 1. `route` holds the tiles that the proof goes through, and `near` is for working in.
///
/// It likes few, clean edges; a fair share of solid; hazards that threaten the route, and none
/// that do not; and little open space that the route has no use for.
pub(super) fn looks(
    brief: &Brief<'_>,
    grid: Grid<'_>,
    route: &TileSet<'_>,
    near: &mut TileSet<'_>,
) -> f64 {
    let (width, height) = (grid.width() as i32, grid.height() as i32);
    let tiles = grid.tiles();
    near.clear();
    for (x, y) in route.iter().map(|index| grid.place(index)) {
        for row in (y - NEAR).max(0)..(y + NEAR + 1).min(height) {
            for column in (x - NEAR).max(0)..(x + NEAR + 1).min(width) {
                near.insert((row * width + column) as usize);
            }
        }
    }

    let (mut solids, mut corners, mut specks) = (0u32, 0u32, 0u32);
    let (mut idle, mut threats, mut strays) = (0u32, 0u32, 0u32);
    let row = width as usize;
    for at in (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (y * width + x) as usize)) {
        let solid = |index: usize| u32::from(brief.is_solid(tiles[index]));
        let sides = [at - 1, at + 1, at - row, at + row];
        corners += (solid(at) + solid(at + 1) + solid(at + row) + solid(at + row + 1)) % 2;
        solids += solid(at);
        if solid(at) == 1 {
            // A lone block, or a bump of one tile on a flat face.
            let mut joined = sides.iter().filter(|side| solid(**side) == 1);
            specks += match (joined.next(), joined.next()) {
                (None, _) => 2,
                (Some(side), None) => {
                    let along = if side.abs_diff(at) == 1 { row } else { 1 };
                    solid(side - along) & solid(side + along)
                }
                _ => 0,
            };
        } else if brief.palette.hazards.contains(tiles[at]) {
            specks += u32::from(sides.iter().all(|side| tiles[*side] != tiles[at]));
            *if near.contains(at) {
                &mut threats
            } else {
                &mut strays
            } += 1;
        } else {
            idle += u32::from(!near.contains(at));
        }
    }

    let area = f64::from(((width - 2) * (height - 2)).max(1));
    let share = |count: u32| f64::from(count) / area;
    let danger = match brief.palette.hazard {
        Some(_) => within(share(threats), (0.03, 0.12), 0.04) - 4.0 * share(strays).min(0.1),
        None => 1.0,
    };
    let terms = [
        (0.25, within(share(corners), (0.0, 0.03), 0.25)),
        (
            0.15,
            within(f64::from(specks), (0.0, 0.0), 4.0 + area / 100.0),
        ),
        (0.25, within(share(solids), (0.22, 0.42), 0.2)),
        (0.15, danger.max(0.0)),
        (0.20, within(share(idle), (0.0, 0.12), 0.5)),
    ];
    terms
        .iter()
        .map(|(weight, term)| weight * term)
        .sum::<f64>()
        .min(1.0)
}
