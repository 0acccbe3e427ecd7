//! The things that a player can be made to do without, which `requires` names.

use super::ruleset::buttons;
use crate::ground::{Grid, Result, unknown_name};
use crate::play::{Buttons, GameInfo, Role, TileKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lack {
    Mechanic,
    /// By its index in the game's buttons.
    Button(u8),
    /// By the index in the game's tiles of the first with the kind's name.
    Kind(u8),
}

impl Lack {
    pub fn kind(game: &GameInfo, name: &str) -> Option<Self> {
        let index = (game.tiles.iter()).position(|kind| kind.name.eq_ignore_ascii_case(name));
        index.map(|index| Self::Kind(index as u8))
    }

    /// The one that a word of `requires` names. A button wins over a tile of the same name.
    pub fn named(game: &GameInfo, name: &str) -> Result<Self> {
        if let Ok(bit) = buttons([name].into_iter(), game) {
            return Ok(Self::Button(bit.trailing_zeros() as u8));
        }
        let kinds = (game.tiles.iter()).filter_map(|it| furnishing(game, it.glyph));
        let known = (game.buttons.iter().map(|it| it.name)).chain(kinds.map(|it| it.name));
        Self::kind(game, name)
            .filter(|_| known.clone().any(|it| it.eq_ignore_ascii_case(name)))
            .ok_or_else(|| unknown_name("button or tile", name, known).within("requires"))
    }

    pub fn name(self, game: &GameInfo) -> &str {
        match self {
            Self::Button(index) => game.buttons[usize::from(index)].name,
            Self::Mechanic => "mechanic",
            Self::Kind(index) => game.tiles[usize::from(index)].name,
        }
    }

    pub fn sort(self) -> &'static str {
        match self {
            Self::Button(_) => "button",
            Self::Mechanic => "mechanic",
            Self::Kind(_) => "tile",
        }
    }

    /// The button that may not be held, if it is one.
    pub fn banned(self) -> Buttons {
        match self {
            Self::Button(index) => 1 << index,
            _ => 0,
        }
    }

    /// Whether doing without it takes this tile out of a level.
    pub fn erases(self, game: &GameInfo, glyph: u8) -> bool {
        matches!(self, Self::Kind(_))
            && furnishing(game, glyph).is_some_and(|it| it.name == self.name(game))
    }

    /// Each tile of a level without it, by index. `is_reached` says where a player is known to get.
    ///
    /// A game may give the player what a pickup grants if the level has no such pickup. So one is
    /// left where it is walled in on every side, if there is such a place.
    pub fn erased<'a>(
        self,
        (game, grid): (&'a GameInfo, Grid<'a>),
        is_reached: &dyn Fn(usize) -> bool,
    ) -> impl Fn(usize) -> u8 + use<'a> {
        let tiles = grid.tiles();
        let is_wall =
            |tile: usize| !is_reached(tile) && game.role(tiles[tile]) == Some(Role::Solid);
        let is_buried = |tile: &usize| is_wall(*tile) && beside(grid, *tile).all(is_wall);
        let pickup = (tiles.iter().copied())
            .find(|glyph| is_pickup(game, self.name(game)) && self.erases(game, *glyph));
        let vault = pickup.and_then(|glyph| Some(((0..tiles.len()).find(is_buried)?, glyph)));
        move |tile| match vault {
            Some((vault, glyph)) if vault == tile => glyph,
            _ if self.erases(game, tiles[tile]) => erased(game, tiles[tile]),
            _ => tiles[tile],
        }
    }
}

/// The tiles that share a side with this one.
pub(crate) fn beside(grid: Grid<'_>, tile: usize) -> impl Iterator<Item = usize> {
    let (x, y) = grid.place(tile);
    let sides = [(0, -1), (-1, 0), (1, 0), (0, 1)];
    (sides.into_iter()).filter_map(move |(dx, dy)| grid.index(x + dx, y + dy))
}

/// The kind of a tile that furnishes a level: a hazard, or anything else that is not plain terrain.
pub(crate) fn furnishing(game: &GameInfo, glyph: u8) -> Option<&TileKind> {
    let kind = game.tiles.iter().find(|kind| kind.glyph == glyph);
    kind.filter(|kind| matches!(kind.role, Role::Entity | Role::Hazard))
}

/// Whether tiles of the kind with this name are there to be collected.
pub(crate) fn is_pickup(game: &GameInfo, name: &str) -> bool {
    let pickups = game.entities.iter().filter(|it| it.placement.is_pickup());
    (pickups.filter_map(|it| furnishing(game, it.glyph))).any(|kind| kind.name == name)
}

/// What is left where a tile is erased.
pub(crate) fn erased(game: &GameInfo, glyph: u8) -> u8 {
    game.glyph(Role::Empty).unwrap_or(glyph)
}
