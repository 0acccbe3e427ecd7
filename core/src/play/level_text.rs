//! Levels as people type them, and the rules that every level keeps.

use core::fmt::Display;

use super::{GameInfo, Role, TileKind};
use crate::fail;
use crate::ground::{Grid, Listed, MAX_SIDE, PartsBuf, Result};

/// The tile that a partly drawn level leaves to evolution.
pub const FREE: u8 = b'?';

impl GameInfo {
    /// The tile that a partly drawn level leaves to evolution: [`FREE`], unless the game has another
    /// use for that. 0 if it then names none.
    pub fn free(&self) -> u8 {
        let usual = if self.role(FREE).is_none() { FREE } else { 0 };
        self.glyph(Role::Free).unwrap_or(usual)
    }
}

/// Whether a level is finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiles {
    /// Every tile is drawn, with one start and an exit.
    Whole,
    /// Some may be [`FREE`], and the start and exit may be left to evolution.
    Partial,
    /// The same, and the start and exit may be left out even if no tile is [`FREE`].
    Sketch,
}

/// The tile that a typed character means. Case matters only if the game uses both.
fn tile_of(typed: char, game: &GameInfo, tiles: Tiles) -> Option<u8> {
    let find = |c: char| {
        let mut kinds = game.tiles.iter().filter(|kind| kind.role != Role::Free);
        kinds.find(|kind| char::from(kind.glyph) == c || kind.aliases.contains(c))
    };
    if typed != '\0' && typed == char::from(game.free()) {
        return (tiles != Tiles::Whole).then(|| game.free());
    }
    let kind = find(typed)
        .or_else(|| find(typed.to_ascii_uppercase()))
        .or_else(|| find(typed.to_ascii_lowercase()));
    kind.map(|kind| kind.glyph)
}

/// Reads a level of one row a line, and adds it to `out` as a grid. A byte-order mark, blank
/// lines and spaces around a row mean nothing. Errors name the line.
pub fn read_level(
    text: &str,
    game: &GameInfo,
    tiles: Tiles,
    name: impl Display,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let rows = (1usize..)
        .zip(text.trim_start_matches('\u{feff}').lines().map(str::trim))
        .filter(|(_, row)| !row.is_empty());
    let Some((first_line, first)) = rows.clone().next() else {
        fail!(
            BadLevel,
            "there is no level here; draw one row of tiles on each line"
        );
    };
    let (width, height) = (first.chars().count(), rows.clone().count());
    if width.max(height) > MAX_SIDE {
        fail!(
            TooLarge,
            "the level is too large: {width} x {height} tiles, and the limit is {MAX_SIDE} x {MAX_SIDE}"
        );
    }
    for (line, row) in rows.clone() {
        let mut typed = (1usize..).zip(row.chars());
        if let Some((column, c)) = typed.find(|(_, c)| tile_of(*c, game, tiles).is_none()) {
            let kinds = game.tiles.iter().filter(|kind| kind.role != Role::Free);
            let known = Listed(kinds.map(|kind| char::from(kind.glyph)));
            fail!(
                BadLevel,
                "line {line}, column {column}: {c:?} is not a tile; use {known}"
            );
        }
        let length = row.chars().count();
        if length != width {
            fail!(
                BadLevel,
                "line {line}: this row has {length} tiles, but the row on line {first_line} has \
                 {width}; make every row the same width"
            );
        }
    }
    let typed = rows.clone().flat_map(|(_, row)| row.chars());
    let glyphs = typed.filter_map(|c| tile_of(c, game, tiles));
    let line_of = |row: usize| rows.clone().nth(row).map_or(0, |(line, _)| line);
    check_ends(glyphs.clone(), game, tiles, |index| {
        ("line", line_of(index / width))
    })?;
    out.draw(name, width, height, |grid| {
        for (place, glyph) in grid.iter_mut().zip(glyphs) {
            *place = glyph;
        }
    })
}

/// Refuses a grid that [`read_level`] could not have made.
pub fn check_level(grid: Grid<'_>, game: &GameInfo, tiles: Tiles) -> Result<()> {
    let free = game.free();
    let known = |glyph: u8| match glyph == free {
        true => tiles != Tiles::Whole,
        false => game.role(glyph).is_some(),
    };
    let row_of = |index: usize| index / grid.width() + 1;
    if let Some(index) = grid.tiles().iter().position(|glyph| !known(*glyph)) {
        let (glyph, id) = (char::from(grid.tiles()[index]), game.about.id);
        fail!(
            BadLevel,
            "row {}: {glyph:?} is not a tile of `{id}`",
            row_of(index)
        );
    }
    let glyphs = grid.tiles().iter().copied();
    check_ends(glyphs, game, tiles, |index| ("row", row_of(index)))
}

/// Checks the start and the exit. `place` says where the tile with an index is.
fn check_ends(
    glyphs: impl Iterator<Item = u8> + Clone,
    game: &GameInfo,
    tiles: Tiles,
    place: impl Fn(usize) -> (&'static str, usize),
) -> Result<()> {
    let free = game.free();
    let is_open = tiles == Tiles::Sketch
        || (tiles == Tiles::Partial && glyphs.clone().any(|glyph| glyph == free));
    for (role, name) in [(Role::Start, "start"), (Role::Exit, "exit")] {
        let kinds = game.tiles.iter().filter(|kind| kind.role == role);
        let Some(kind) = (kinds.clone().next()).filter(|it| it.name != TileKind::OPTIONAL_EXIT)
        else {
            continue;
        };
        let mut has_role = [false; 256];
        kinds.for_each(|kind| has_role[usize::from(kind.glyph)] = true);
        let mut found = (glyphs.clone().enumerate()).filter(|(_, g)| has_role[usize::from(*g)]);
        let glyph = char::from(kind.glyph);
        match (found.next(), found.next()) {
            (None, _) if !is_open => {
                fail!(BadLevel, "the level has no {name}; mark one with {glyph}")
            }
            (Some((first, _)), Some((second, _))) if role == Role::Start => {
                let ((unit, first), (_, second)) = (place(first), place(second));
                fail!(
                    BadLevel,
                    "{unit} {second}: a second start, after the one on {unit} {first}; keep one {glyph}"
                );
            }
            _ => {}
        }
    }
    Ok(())
}
