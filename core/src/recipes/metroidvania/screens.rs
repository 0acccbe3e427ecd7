//! Terrain, put together from screens: a body inside one of sixteen borders.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::evolve::Context;
use crate::fail;
use crate::games::metroidvania::{DOORS, INFO};
use crate::ground::{Grid, Result};
use crate::play::{FREE, Tiles, check_level};

pub(super) const SCREEN: (usize, usize) = (20, 15);
const BODY: (usize, usize) = (SCREEN.0 - 2, SCREEN.1 - 2);
const MAX_BODIES: usize = 30;

/// The bits of a border, each of which opens a side.
pub(super) const LEFT: u8 = 1;
pub(super) const RIGHT: u8 = 2;
pub(super) const UP: u8 = 4;
pub(super) const DOWN: u8 = 8;

/// The rows of each kind of passage through a wall. The last is too tall for a door.
const PASSAGES: [Range<usize>; 5] = [11..14, 11..14, 7..10, 3..6, 3..14];
/// The first column of each kind of hatch through a floor, and whether it has a rung under it.
const HATCHES: [(usize, bool); 5] = [(7, true), (7, true), (7, false), (3, true), (11, true)];
const HATCH: usize = 6;
pub(super) const SHAPES: u32 = 5;

const BUILT_IN_COUNT: usize = 16;
static BUILT_IN: [u8; BUILT_IN_COUNT * BODY.0 * BODY.1] = {
    let text = include_bytes!("bodies.txt");
    let (mut tiles, mut from, mut to) = ([0; BUILT_IN_COUNT * BODY.0 * BODY.1], 0, 0);
    while from < text.len() {
        if text[from].is_ascii_graphic() {
            tiles[to] = text[from];
            to += 1;
        }
        from += 1;
    }
    assert!(to == tiles.len());
    tiles
};

/// The bodies, one below another.
#[derive(Clone, Copy)]
pub(super) struct Bodies<'a>(Grid<'a>);

impl<'a> Bodies<'a> {
    pub fn of(context: &Context<'a>) -> Self {
        let given = context.design.get("templates").and_then(|part| part.grid());
        Self(given.unwrap_or(Grid::new(BODY.0, &BUILT_IN)))
    }

    pub fn check(&self) -> Result<()> {
        let ((width, height), (across, down)) = ((self.0.width(), self.0.height()), BODY);
        check_level(self.0, &INFO, Tiles::Sketch).map_err(|error| error.within("templates"))?;
        if width != across || !height.is_multiple_of(down) || self.count() > MAX_BODIES {
            fail!(
                BadLevel,
                "templates: they are {width} x {height} tiles; draw up to {MAX_BODIES} screens of \
                 {across} x {down}, one below another, without their borders"
            );
        } else if let Some((_, y)) = self.0.find(b'S').or(self.0.find(b'X')) {
            let number = y as usize / down + 1;
            fail!(
                BadLevel,
                "templates: screen {number} has a start or an exit; those go in a kept level"
            );
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.0.height() / BODY.1
    }

    /// Whether any of them has this tile.
    pub fn has(&self, tile: u8) -> bool {
        self.0.tiles().contains(&tile)
    }

    /// The rows of one.
    fn get(&self, index: u8) -> &'a [[u8; BODY.0]] {
        let first = usize::from(index) % self.count() * BODY.1;
        &self.0.tiles().as_chunks().0[first..first + BODY.1]
    }
}

/// A way out of a screen. It is there only if the borders on both sides of it are open.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct ScreenExit {
    pub shape: u8,
    /// The keys that it takes.
    pub lock: u8,
}

impl ScreenExit {
    fn tile(self) -> u8 {
        let door = usize::from(self.lock)
            .checked_sub(1)
            .and_then(|index| DOORS.get(index));
        door.copied().unwrap_or(b'.')
    }
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Screen {
    pub body: u8,
    pub mirror: u8,
    pub border: u8,
    pub right: ScreenExit,
    pub down: ScreenExit,
}

impl Screen {
    pub const COLUMNS: &'static str = "body,mirror,border,passage,passage_lock,hatch,hatch_lock";
}

struct ScreenCanvas<'a> {
    tiles: &'a mut [u8],
    width: usize,
}

impl ScreenCanvas<'_> {
    /// The part of a row that is inside the world.
    fn row(&mut self, y: usize, columns: Range<usize>) -> &mut [u8] {
        let [first, end] = [columns.start, columns.end].map(|x| y * self.width + x.min(self.width));
        self.tiles.get_mut(first..end).unwrap_or_default()
    }

    fn fill(&mut self, columns: Range<usize>, rows: Range<usize>, tile: u8) {
        rows.for_each(|y| self.row(y, columns.clone()).fill(tile));
    }

    /// `x` is the right-hand screen's first column.
    fn passage(&mut self, (x, top): (usize, usize), way: ScreenExit) {
        let rows = &PASSAGES[usize::from(way.shape) % PASSAGES.len()];
        let rows = top + rows.start..top + rows.end;
        self.fill(x - 2..x + 2, rows.clone(), b'.');
        if rows.len() <= 3 {
            self.fill(x - 1..x, rows, way.tile());
        }
    }

    /// `y` is the lower screen's first row. The floor's gap is the wider, which leaves two steps.
    fn hatch(&mut self, (left, y): (usize, usize), way: ScreenExit) {
        let (first, has_rung) = HATCHES[usize::from(way.shape) % HATCHES.len()];
        let (x, end) = (left + first, left + first + HATCH);
        self.fill(x..end, y - 3..y, b'.');
        self.fill(x + 1..end - 1, y..y + 1, way.tile());
        self.fill(x..end, y + 1..y + 3, b'.');
        if has_rung {
            self.fill(x + 2..end - 2, y + 2..y + 3, b'#');
        }
    }
}

/// Draws screens that come in rows of `across`, into a world `width` tiles wide.
pub(super) fn draw(
    screens: &[Screen],
    across: usize,
    bodies: Bodies<'_>,
    width: usize,
    tiles: &mut [u8],
) {
    tiles.fill(b'#');
    let mut canvas = ScreenCanvas { tiles, width };
    let corner = |index: usize| (index % across * SCREEN.0, index / across * SCREEN.1);
    for (index, screen) in screens.iter().enumerate() {
        let (left, top) = corner(index);
        for (y, mut drawn) in (top + 1..).zip(bodies.get(screen.body).iter().copied()) {
            if screen.mirror != 0 {
                drawn.reverse();
            }
            let row = canvas.row(y, left + 1..left + 1 + BODY.0);
            row.copy_from_slice(&drawn[..row.len()]);
        }
    }
    for tile in canvas.tiles.iter_mut() {
        *tile = if *tile == FREE { b'.' } else { *tile };
    }
    for (index, screen) in screens.iter().enumerate() {
        let (left, top) = corner(index);
        let joins = |other: usize, side: u8, facing: u8| {
            screen.border & side != 0
                && screens.get(other).is_some_and(|it| it.border & facing != 0)
        };
        if (index + 1) % across != 0 && joins(index + 1, RIGHT, LEFT) {
            canvas.passage((left + SCREEN.0, top), screen.right);
        }
        if joins(index + across, DOWN, UP) {
            canvas.hatch((left, top + SCREEN.1), screen.down);
        }
    }
}
