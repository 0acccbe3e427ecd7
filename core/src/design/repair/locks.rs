//! The tiles that a repair leaves alone.

use super::draft::{Draft, LOCKED, Spot};
use crate::fail;
use crate::ground::{Design, Grid, PartKind, Result, unknown_name};
use crate::play::{GameInfo, Role};

/// The given grid whose drawn tiles are locked.
pub(crate) const KEEP: &str = "keep";

/// An item of the parameter `locked`.
enum Lock<'a> {
    Kind(&'a str),
    /// By two opposite corners.
    Area(Spot, Spot),
}

/// Gives each item to `lock`. Commas and spaces both part them, so a config file can have a list.
fn each(
    text: &str,
    (game, grid): (&GameInfo, Grid<'_>),
    lock: &mut dyn FnMut(Lock<'_>),
) -> Result<()> {
    let mut words = text.split([',', ' ', ';']).filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let Ok(x) = word.parse::<i32>() else {
            let names = game.tiles.iter().map(|kind| kind.name);
            match names.clone().find(|name| name.eq_ignore_ascii_case(word)) {
                Some(name) => lock(Lock::Kind(name)),
                None => return Err(unknown_name("kind of tile", word, names)),
            }
            continue;
        };
        let number = |word: &str| word.parse::<i32>().ok();
        let corners = words
            .next()
            .and_then(|second| match second.split_once("..") {
                Some((y, to_x)) => Some([(x, number(y)?), (number(to_x)?, number(words.next()?)?)]),
                None => Some([(x, number(second)?); 2]),
            });
        let Some([from, to]) = corners else {
            fail!(
                BadValue,
                "write a tile as X,Y and a rectangle as X,Y..X,Y, counting from 0 at the top left"
            );
        };
        if let Some((x, y)) = [from, to]
            .iter()
            .find(|(x, y)| grid.index(*x, *y).is_none())
        {
            let (right, bottom) = (grid.width() - 1, grid.height() - 1);
            fail!(
                BadValue,
                "{x},{y} is outside the level, whose tiles run from 0,0 to {right},{bottom}"
            );
        }
        lock(Lock::Area(from, to));
    }
    Ok(())
}

/// Refuses locks that do not fit the level.
pub(super) fn check(text: &str, game: &GameInfo, design: &Design<'_>) -> Result<()> {
    let grid = design.grid("rows")?;
    each(text, (game, grid), &mut |_| {}).map_err(|error| error.within("locked"))?;
    let sizes = |grid: Grid<'_>| (grid.width(), grid.height());
    let keep = design.get(KEEP).map(|_| design.grid(KEEP)).transpose()?;
    match (keep.map(sizes), sizes(grid)) {
        (Some(keep), level) if keep != level => fail!(
            BadLevel,
            "`keep` is {} x {} tiles and the level is {} x {}; make them the same size",
            keep.0,
            keep.1,
            level.0,
            level.1
        ),
        _ => Ok(()),
    }
}

/// Marks the start, the exits, what the user has locked, and each tile that another part of the level
/// names by `x` and `y`, as a powerup's does. The start takes `height` rows.
pub(super) fn mark(
    draft: &mut Draft<'_>,
    (text, height): (&str, i32),
    game: &GameInfo,
    design: &Design<'_>,
) -> Result<()> {
    let (grid, keep, free) = (design.grid("rows")?, design.grid(KEEP).ok(), game.free());
    draft.mark(LOCKED, |draft, tile| {
        let (x, y) = draft.spot(tile);
        let is_start = |down: i32| draft.is((x, y + down), Role::Start);
        draft.role(tile) == Some(Role::Exit)
            || is_start(0)
            || (draft.role(tile) == Some(Role::Empty) && (1..height).any(is_start))
            || keep.is_some_and(|keep| keep.tiles()[tile] != free)
    });
    let mut lock = |(x, y): Spot| grid.index(x, y).map(|tile| draft.marks[tile] |= LOCKED);
    let lists = (design.iter()).filter(|it| matches!(it.kind, PartKind::Table | PartKind::Record));
    for list in lists {
        for row in 0..list.rows().len() {
            if let (Some(x), Some(y)) = (list.cell(row, "x"), list.cell(row, "y")) {
                lock((x as i32, y as i32));
            }
        }
    }
    each(text, (game, grid), &mut |item| {
        let is_locked = |tile: &usize| match item {
            Lock::Kind(name) => {
                (game.tiles.iter()).any(|it| it.glyph == grid.tiles()[*tile] && it.name == name)
            }
            Lock::Area(from, to) => {
                let (x, y) = grid.place(*tile);
                let is_between = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
                is_between(x, from.0, to.0) && is_between(y, from.1, to.1)
            }
        };
        for tile in (0..grid.tiles().len()).filter(is_locked) {
            lock(grid.place(tile));
        }
    })
}
