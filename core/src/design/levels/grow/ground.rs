//! The ground that a route is given: ledges, the space over them, pits and their hazards. Whatever
//! is left undecided ends up solid.

use super::flight::Brink;
use crate::design::levels::canvas::{Area, Canvas, Spot};

/// What a ledge is built of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Deck {
    /// Solid all the way down.
    Pillar,
    /// One row of this tile, with the pit going on under it.
    Floating(u8),
}

/// Where the hero stands. It grows a column at a time.
#[derive(Clone, Copy)]
pub(super) struct Ledge {
    pub brink: Brink,
    /// Its first column.
    pub near: i32,
    pub deck: Deck,
    /// The highest and lowest rows that are open around it.
    pub top: i32,
    pub bottom: i32,
    /// What lies at the bottom of the pit under it, if it floats.
    pub hazard: Option<u8>,
}

impl Ledge {
    pub fn length(&self) -> i32 {
        self.brink.ahead(self.near).abs() + 1
    }

    /// The row of its surface.
    pub fn deck_row(&self) -> i32 {
        self.brink.row + self.brink.down
    }

    /// Opens the space on the hero's side of a column, as far as the ledge's own.
    pub fn clear_over(&self, canvas: &mut Canvas<'_>, x: i32) {
        let far = if self.brink.down > 0 {
            self.top
        } else {
            self.bottom
        };
        canvas.decide(
            Area::between((x, self.brink.row), (x, far)),
            canvas.palette.empty,
        );
    }

    /// Adds so many columns, or as many as there is room for, and marks the way along them.
    pub fn pave(&mut self, canvas: &mut Canvas<'_>, columns: i32, height: i32) {
        let Brink { row, down, .. } = self.brink;
        for _ in 0..columns {
            let (x, deck_row) = (self.brink.column_at(1), self.deck_row());
            let is_blocked = (0..height).any(|up| canvas.is_solid((x, row - up * down)));
            if is_blocked || canvas.is_swept((x, deck_row)) || !canvas.inside().contains((x, row)) {
                return;
            }
            self.brink.column = x;
            match self.deck {
                Deck::Pillar => canvas.set((x, deck_row), canvas.palette.solid),
                Deck::Floating(tile) => {
                    canvas.set((x, deck_row), tile);
                    open_pit(canvas, x, (deck_row + 1, self.bottom), self.hazard);
                }
            }
            self.clear_over(canvas, x);
            (0..height).for_each(|up| canvas.sweep((x, row - up * down)));
        }
    }
}

/// Opens a column from one row down to another, and puts a hazard at the bottom.
pub(super) fn open_pit(
    canvas: &mut Canvas<'_>,
    x: i32,
    (top, bottom): (i32, i32),
    hazard: Option<u8>,
) {
    if top <= bottom {
        canvas.decide(Area::between((x, top), (x, bottom)), canvas.palette.empty);
        line(canvas, (x, bottom), (0, 1), hazard);
    }
}

/// Goes from an open tile to the first surface in a direction and puts a hazard on it, unless that
/// is in the route's way.
pub(super) fn line(canvas: &mut Canvas<'_>, mut at: Spot, (dx, dy): Spot, hazard: Option<u8>) {
    let Some(hazard) = hazard.filter(|_| canvas.is_empty(at)) else {
        return;
    };
    while canvas.is_empty((at.0 + dx, at.1 + dy)) {
        at = (at.0 + dx, at.1 + dy);
    }
    let behind = (at.0 + dx, at.1 + dy);
    if (canvas.is_solid(behind) || canvas.is_undecided(behind)) && !canvas.is_swept(at) {
        canvas.decide(Area::between(behind, behind), canvas.palette.solid);
        canvas.set(at, hazard);
    }
}

/// Puts hazards on the walls of an area that face one way, so that they cannot be climbed.
pub(super) fn line_walls(canvas: &mut Canvas<'_>, area: Area, way: i32, hazard: Option<u8>) {
    for (x, y) in area.within(canvas.inside()).spots() {
        let is_wall = canvas.is_solid((x + way, y)) || canvas.is_undecided((x + way, y));
        if is_wall && !canvas.is_swept((x, y - 1)) {
            line(canvas, (x, y), (way, 0), hazard);
        }
    }
}
