//! Endless play: each level starts, at rest, in the doorway where the one before it ends.
//!
//! The two share a column: the last of the one is the first of the next. The level before is the
//! job's last, or else the given part `after`.

use super::doorways::{draw_porch, has_ground};
use super::{Brief, Flaw};
use crate::design::workbench::Workbench;
use crate::fail;
use crate::ground::{Budget, Grid, Result};
use crate::play::{Input, Role, Status, Tiles, check_level};

/// The given part that holds the level to go on from.
pub(crate) const AFTER: &str = "after";
/// A player who does nothing in a doorway is safe for at least this long.
const REST_SECONDS: u32 = 10;

/// The row of the exit that stands in a level's right wall, on the ground and with room above it.
fn doorway(brief: &Brief<'_>, grid: Grid<'_>) -> Option<usize> {
    let x = grid.width() as i32 - 1;
    let is_it = |y: &i32| {
        grid.get(x, *y) == brief.palette.exit
            && has_ground(brief, grid, (x, *y))
            && grid.get(x, y - 1).is_some_and(|tile| !brief.is_solid(tile))
    };
    (2..grid.height() as i32 - 1)
        .rfind(is_it)
        .map(|y| y as usize)
}

/// The level before and its doorway's row, if this one is to join it.
fn previous<'a>(brief: &Brief<'a>) -> Option<(Grid<'a>, usize)> {
    if !brief.is_endless() {
        return None;
    }
    let given = brief.given(AFTER).and_then(|part| part.grid());
    let grid = brief.earlier().last().or(given)?;
    Some((grid, doorway(brief, grid)?))
}

/// The first column of a level that follows this one.
fn shared_wall<'a>(
    brief: &'a Brief<'_>,
    (grid, doorway): (Grid<'a>, usize),
) -> impl Iterator<Item = u8> + 'a {
    let is_terrain = |tile: u8| {
        let kind = brief.info().tiles.iter().find(|kind| kind.glyph == tile);
        kind.is_some_and(|kind| matches!(kind.role, Role::Solid | Role::Hazard))
    };
    (grid.rows().enumerate()).map(move |(y, row)| match row[row.len() - 1] {
        _ if y == doorway => brief.palette.start,
        tile if y + 1 != doorway && is_terrain(tile) => tile,
        _ => brief.palette.empty,
    })
}

/// Draws what joins a section's frame to the level before, if there is one.
pub(super) fn draw_entrance(whole: &Brief<'_>, tiles: &mut [u8], width: usize) {
    if let Some(previous) = previous(whole) {
        draw_porch(whole, tiles, (width, previous.1));
        for (row, tile) in (tiles.chunks_exact_mut(width)).zip(shared_wall(whole, previous)) {
            row[0] = tile;
        }
    }
}

/// Refuses a request whose levels could not be joined.
pub(crate) fn validate(whole: &Brief<'_>) -> Result<()> {
    let (id, after) = (whole.info().about.id, whole.given(AFTER));
    if !cfg!(feature = "endless") && whole.ours("endless") == "yes" {
        fail!(BadValue, "`endless` needs the Cargo feature `endless`");
    } else if !whole.is_endless() {
        return Ok(());
    } else if whole.keep.is_some() || whole.paper {
        fail!(
            BadValue,
            "`endless` cannot be used with a kept level, or with `method=paper`"
        );
    } else if !whole.exit_floats() {
        fail!(
            BadValue,
            "`endless` needs a game that is won by touching its exit, and `{id}` does not say `touch_to_win`"
        );
    } else if after.is_none() {
        return Ok(());
    }
    let Some(grid) = after.and_then(|part| part.grid()) else {
        fail!(BadPart, "`{AFTER}` must be a grid: the `rows` of a level");
    };
    check_level(grid, whole.info(), Tiles::Partial).map_err(|error| error.within(AFTER))?;
    if grid.height() != whole.size.1 {
        let (height, asked) = (grid.height(), whole.size.1);
        fail!(
            BadValue,
            "`height` is {asked}, but the level to go on from is {height} tiles high; leave it unset"
        );
    } else if doorway(whole, grid).is_none() {
        fail!(
            BadLevel,
            "the level to go on from has no doorway: it needs an exit in its last column, on a solid tile and under an open one"
        );
    }
    Ok(())
}

/// What keeps the loaded level, which is `grid`, from joining its neighbours.
pub(super) fn fault_in(
    brief: &Brief<'_>,
    grid: Grid<'_>,
    bench: &mut Workbench<'_>,
    budget: &mut Budget,
) -> Option<Flaw> {
    let first_column = grid.rows().map(|row| row[0]);
    let joins = previous(brief).is_none_or(|it| first_column.eq(shared_wall(brief, it)));
    let (course, state, _) = bench.course(brief.rules);
    let mut runner = course.start(state);
    let (tile, frames) = (
        course.tile_under(runner.body()),
        REST_SECONDS * brief.info().frame_rate,
    );
    let mut is_still = true;
    runner.play([Input::new(0, false, frames)], budget, |runner, _| {
        is_still &= course.tile_under(runner.body()) % grid.width() == tile % grid.width();
    });
    let rests = is_still && runner.status() == Status::Playing;
    (!(joins && rests && doorway(brief, grid).is_some())).then_some(Flaw::Unkept)
}
