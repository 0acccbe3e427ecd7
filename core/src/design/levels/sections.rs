//! Long levels: designed a screen at a time, from left to right, with a doorway between each two.

use super::{Brief, Target, Targets};
use crate::ground::{Design, Grid, Parts, PartsBuf, Result};

/// A level that is wider than this is made in sections.
const WIDEST_WHOLE: usize = 40;
/// About how far it is from one section's left wall to the next one's.
const PITCH: usize = 20;

/// One of the pieces of a level. Neighbours share a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Section {
    pub index: u32,
    pub of: u32,
}

impl Section {
    pub const WHOLE: Self = Self { index: 0, of: 1 };

    /// How many sections a level has. It takes a game whose exit can be put anywhere.
    pub fn count(whole: &Brief<'_>) -> u32 {
        match whole.size.0 {
            width if width > WIDEST_WHOLE && whole.exit_floats() && whole.keep.is_none() => {
                ((width - 1 + PITCH / 2) / PITCH) as u32
            }
            _ => 1,
        }
    }

    pub fn is_last(self) -> bool {
        self.index + 1 >= self.of
    }

    /// The columns of its left and right walls.
    pub(super) fn walls(self, width: usize) -> (usize, usize) {
        let wall = |index: u32| (width - 1) * index as usize / self.of as usize;
        (wall(self.index), wall(self.index + 1))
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
        let ((left, right), palette) = (self.walls(whole.size.0), whole.palette);
        let width = right - left + 1;
        let entry = doorway(whole, draft).map(|(_, row)| row as usize);
        out.draw("keep", width, whole.size.1, |tiles| {
            tiles.fill(palette.free);
            if let Some(row) = entry {
                for (row, tile) in [
                    (row - 1, palette.empty),
                    (row, palette.empty),
                    (row + 1, palette.solid),
                ] {
                    tiles[row * width + 1..][..2].fill(tile);
                }
                tiles[row * width + 1] = palette.start;
            }
        })
    }

    /// Joins its tiles to the draft's, with the exit moved on. If another section follows, the exit
    /// stands in the doorway to that, so the proof has to get right in.
    pub(super) fn stitch(
        self,
        whole: &Brief<'_>,
        draft: Parts<'_>,
        piece: Grid<'_>,
        tiles: &mut [u8],
    ) {
        let ((width, _), palette) = (whole.size, whole.palette);
        let (left, _) = self.walls(width);
        match Design::from(draft).grid("rows") {
            Ok(rows) if rows.tiles().len() == tiles.len() => tiles.copy_from_slice(rows.tiles()),
            _ => tiles.fill(palette.solid),
        }
        for (row, tiles) in piece.rows().zip(tiles.chunks_exact_mut(width)) {
            for (tile, place) in row
                .iter()
                .zip(&mut tiles[left..])
                .skip(usize::from(self.index > 0))
            {
                *place = if *tile == palette.start && self.index > 0 {
                    palette.empty
                } else {
                    *tile
                };
            }
        }
        if let Some((x, y)) = doorway(whole, draft) {
            tiles[y as usize * width + x as usize] = palette.empty;
        }
        let exit = palette.exit.filter(|_| !self.is_last());
        if let Some((exit, (x, y))) = exit.and_then(|exit| Some((exit, piece.find(exit)?)))
            && y > 0
            && left + (x as usize) + 1 < width
        {
            let at = y as usize * width + left + x as usize;
            (tiles[at], tiles[at + 1], tiles[at + 1 - width]) =
                (palette.empty, exit, palette.empty);
        }
    }
}

/// The draft's exit, which stands in the wall and has open space above it.
fn doorway(whole: &Brief<'_>, draft: Parts<'_>) -> Option<(i32, i32)> {
    let (width, height) = (whole.size.0 as i32, whole.size.1 as i32);
    let exit = draft.get("rows")?.grid()?.find(whole.palette.exit?);
    exit.filter(|(x, y)| x + 1 < width && (2..height - 1).contains(y))
}
