//! Long levels: designed a screen at a time, from left to right or from the bottom up.

use super::doorways::{Heading, draw_porch};
use super::{Brief, Target, Targets, endless};
use crate::ground::{Design, Grid, Parts, PartsBuf, Result};

/// A level that is wider or taller than this is made in sections.
const LONGEST_WHOLE: usize = 40;
/// About how far it is from one section's left wall to the next one's, and from floor to floor.
const PITCH: (usize, usize) = (20, 15);

/// One of the pieces of a level. Neighbours share a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub index: u32,
    pub of: u32,
}

impl Section {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// The way in which a level of this size would be cut up.
    pub(super) fn heading((width, height): (usize, usize), is_endless: bool) -> Heading {
        match height > width && height > LONGEST_WHOLE && !is_endless {
            true => Heading::Up,
            false => Heading::Right,
        }
    }

    /// How many sections a level has. It takes a game whose exit can be put anywhere.
    pub fn count(whole: &Brief<'_>) -> u32 {
        let (length, wave_context) = match whole.heading {
            Heading::Right => (whole.size.0, PITCH.0),
            Heading::Up => (whole.size.1, PITCH.1),
        };
        match length > LONGEST_WHOLE
            && whole.exit_floats()
            && whole.keep.is_none()
            && !whole.is_styled
            && whole.original.is_none()
        {
            true => ((length - 1 + wave_context / 2) / wave_context) as u32,
            false => 1,
        }
    }

    pub fn first(whole: &Brief<'_>) -> Self {
        Self {
            index: 0,
            of: Self::count(whole),
        }
    }

    /// Whether a level's sections lie one above another. Such a level can be made whole instead.
    pub fn climb(whole: &Brief<'_>) -> bool {
        whole.heading == Heading::Up
    }

    /// Whether it evolves in a frame, and has its doorways opened afterwards.
    pub fn is_framed(self, whole: &Brief<'_>) -> bool {
        self.of > 1 || whole.is_endless()
    }

    pub fn is_last(self) -> bool {
        self.index + 1 >= self.of
    }

    /// Whether it has to need what `requires` names. One gate is enough to stop the whole level,
    /// and the first is the cheapest to search.
    pub fn is_gated(self) -> bool {
        self.index == 0
    }

    /// The column and row of its top left corner in the level, and its size, walls included.
    pub(super) fn bounds(self, whole: &Brief<'_>) -> ((usize, usize), (usize, usize)) {
        let (width, height) = whole.size;
        let wall = |length: usize, index: u32| (length - 1) * index as usize / self.of as usize;
        let walls = |length| (wall(length, self.index), wall(length, self.index + 1));
        match (whole.heading, walls(width), walls(height)) {
            (Heading::Right, (left, right), _) => ((left, 0), (right - left + 1, height)),
            (Heading::Up, _, (low, high)) => ((0, height - 1 - high), (width, high - low + 1)),
        }
    }

    /// Its share of the targets that the user set for the whole.
    pub fn share(self, whole: Targets) -> Targets {
        let share = |target: Target| match target {
            Target::NONE => target,
            _ => Target::near(((target.aim + self.of / 2) / self.of).max(1)),
        };
        Targets {
            path_px: share(whole.path_px),
            toggles: share(whole.toggles),
            actions: share(whole.actions),
            own: whole.own.share(self),
        }
    }

    /// Adds the grid `keep` that sizes it, and that starts it on a ledge where `draft` ends.
    pub fn write_frame(
        self,
        whole: &Brief<'_>,
        draft: Parts<'_>,
        out: &mut PartsBuf<'_>,
    ) -> Result<()> {
        let (((_, top), (width, height)), palette) = (self.bounds(whole), whole.palette);
        out.draw("keep", width, height, |tiles| {
            tiles.fill(palette.free);
            let Some((rows, (x, y))) = ending(whole, draft) else {
                return endless::draw_entrance(whole, tiles, width);
            };
            if whole.heading == Heading::Right {
                draw_porch(whole, tiles, (width, y as usize));
                tiles[y as usize * width + 1] = palette.start;
                return;
            }
            let (inside, floor) = tiles.split_at_mut(width * (height - 1));
            for (tile, drafted) in inside.iter_mut().zip(&rows.tiles()[top * width..]) {
                if *drafted != palette.solid {
                    *tile = palette.empty;
                }
            }
            floor.fill(palette.solid);
            inside[width * (height - 2) + x as usize] = palette.start;
        })
    }

    /// Joins its tiles to the draft's, with the exit moved on.
    pub(super) fn stitch(
        self,
        whole: &Brief<'_>,
        draft: Parts<'_>,
        piece: Grid<'_>,
        tiles: &mut [u8],
    ) {
        let (((left, top), (width, height)), palette) = (self.bounds(whole), whole.palette);
        let at = |x: usize, y: usize| y * whole.size.0 + x;
        match ending(whole, draft) {
            Some((rows, (x, y))) => {
                tiles.copy_from_slice(rows.tiles());
                tiles[at(x as usize, y as usize)] = palette.empty;
            }
            None => tiles.fill(palette.solid),
        }
        for (y, row) in piece.rows().enumerate().take(height) {
            for (x, tile) in row.iter().enumerate().take(width) {
                let is_shared = match whole.heading {
                    Heading::Right => x == 0,
                    Heading::Up => y + 1 == height,
                };
                tiles[at(left + x, top + y)] = match *tile {
                    _ if self.index > 0 && is_shared => continue,
                    tile if self.index > 0 && tile == palette.start => palette.empty,
                    tile => tile,
                };
            }
        }
        let exit = (palette.exit).filter(|_| !self.is_last() || whole.is_endless());
        if let Some((x, y)) = exit.and_then(|exit| piece.find(exit)) {
            let from = piece.find(palette.start).map_or(x, |(column, _)| column);
            let (left, top) = (left as i32, top as i32);
            (whole.heading).open(whole, tiles, (left + x, top + y), (left + from, top));
        }
    }
}

/// The draft's tiles and its exit, which stands on the way into the next section.
fn ending<'a>(whole: &Brief<'_>, draft: Parts<'a>) -> Option<(Grid<'a>, (i32, i32))> {
    let rows = Design::from(draft).grid("rows").ok()?;
    let (x, y) = rows.find(whole.palette.exit?)?;
    let (width, height) = whole.size;
    let fits = (rows.width(), rows.height()) == whole.size
        && x + 1 < width as i32
        && (2..height as i32 - 1).contains(&y);
    fits.then_some((rows, (x, y)))
}
