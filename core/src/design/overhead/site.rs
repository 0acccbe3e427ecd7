//! The ground that a design stands on: its size, and what the user drew of it.

use super::{MOST_OF_A_KIND, Walk, is_floor};
use crate::evolve::Context;
use crate::fail;
use crate::ground::{Design, Grid, MAX_SIDE, Params, PartsBuf, Result};
use crate::play::{FREE, GameInfo, Role, TileKind, Tiles, check_level};

/// The level species's part: a grid of terrain alone.
const LEVEL: &str = "plan/level";

/// The least width and height of a level.
const LEAST_SIDE: usize = 6;

/// A kind of tile that is typed in only one way.
pub(crate) const fn tile(glyph: u8, name: &'static str, role: Role) -> TileKind {
    TileKind {
        glyph,
        aliases: "",
        name,
        role,
    }
}

/// Refuses a grid with more exits or things than a game's state holds.
pub(crate) fn check_cast(grid: Grid<'_>, game: &GameInfo) -> Result<()> {
    for kind in game.tiles {
        let most = match kind.role {
            Role::Exit => 1,
            Role::Entity => MOST_OF_A_KIND,
            _ => continue,
        };
        let drawn = grid.tiles().iter().filter(|tile| **tile == kind.glyph);
        let (count, glyph, name) = (drawn.count(), char::from(kind.glyph), kind.name);
        if count > most {
            fail!(
                TooLarge,
                "it has {count} of {glyph} ({name}); the limit is {most}"
            );
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub(crate) struct LevelFrame<'a> {
    pub width: usize,
    pub height: usize,
    /// Whether to follow the thesis, with none of our changes.
    pub is_paper: bool,
    pub keep: Option<Grid<'a>>,
    /// Where the user put the player.
    pub start: Option<(usize, usize)>,
}

impl<'a> LevelFrame<'a> {
    /// A grid that the user gave, whatever has evolved since.
    pub fn given(context: &Context<'a>, name: &str) -> Option<Grid<'a>> {
        context.design.layers().last()?.get(name)?.grid()
    }

    /// Its size is that of a level that the user gave, or else `size`.
    pub fn read(context: &Context<'a>, size: (usize, usize)) -> Self {
        let keep = Self::given(context, "keep");
        let drawn = keep.or_else(|| Self::given(context, LEVEL));
        let (width, height) = drawn.map_or(size, |grid| (grid.width(), grid.height()));
        Self {
            width,
            height,
            is_paper: context.params.text("method") == "paper",
            keep,
            start: keep
                .and_then(|keep| keep.find(b'S'))
                .map(|(x, y)| (x as usize, y as usize)),
        }
    }

    pub fn area(&self) -> usize {
        self.width * self.height
    }

    /// The work of one pass over the tiles.
    pub fn pass(&self) -> u64 {
        self.area() as u64 / 8
    }

    /// Refuses a size, or a kept level, that the game cannot have.
    pub fn validate(&self, game: &GameInfo) -> Result<()> {
        let Self { width, height, .. } = *self;
        if width.min(height) < LEAST_SIDE || width.max(height) > MAX_SIDE {
            fail!(
                BadLevel,
                "the level would be {width} x {height} tiles; each side must be from {LEAST_SIDE} \
                 to {MAX_SIDE}"
            );
        }
        let Some(keep) = self.keep else {
            return Ok(());
        };
        check_level(keep, game, Tiles::Sketch)
            .and_then(|()| check_cast(keep, game))
            .map_err(|error| error.within("the kept level"))
    }

    /// Refuses a new request whose parameters give another size than its kept level. They count
    /// in pieces of `side` tiles.
    pub fn require_size(&self, params: &Params<'_>, names: [&str; 2], side: usize) -> Result<()> {
        for (name, tiles) in names.into_iter().zip([self.width, self.height]) {
            let (asked, drawn) = (params.count(name), tiles.div_ceil(side));
            if !params.is_stored() && params.is_set(name) && asked as usize != drawn {
                fail!(
                    BadValue,
                    "`{name}` is {asked}, but the kept level's is {drawn}; leave it unset"
                );
            }
        }
        Ok(())
    }

    /// Ends the job if the kept level has no floor, or floor that no choice of its free tiles joins.
    pub fn require_one_floor(&self, walk: &mut Walk<'_>) -> Result<()> {
        let Some(keep) = self.keep else {
            return Ok(());
        };
        let islands = walk.islands(keep, is_floor);
        let drawn = keep.tiles().iter().enumerate();
        let mut drawn = drawn.filter(|(_, tile)| is_floor(**tile) && **tile != FREE);
        if islands.count == 0 {
            fail!(NothingFound, "the kept level has no floor");
        } else if let Some((first, _)) = drawn.next()
            && let Some((other, _)) = drawn.find(|(at, _)| walk.marks[*at] != walk.marks[first])
        {
            let ((x, y), (x2, y2)) = (keep.place(first), keep.place(other));
            fail!(
                NothingFound,
                "the kept level's floor is in pieces: no way leads from row {}, column {} to row \
                 {}, column {}",
                y + 1,
                x + 1,
                y2 + 1,
                x2 + 1
            );
        }
        Ok(())
    }

    /// Whether the user drew any of this tile.
    pub fn keeps(&self, glyph: u8) -> bool {
        self.keep.is_some_and(|keep| keep.tiles().contains(&glyph))
    }

    /// Walls a level round, unless the thesis is followed, and puts the kept terrain over it.
    pub fn finish(&self, tiles: &mut [u8]) {
        if !self.is_paper {
            for (y, row) in tiles.chunks_exact_mut(self.width).enumerate() {
                if y == 0 || y + 1 == self.height {
                    row.fill(b'#');
                }
                (row[0], row[self.width - 1]) = (b'#', b'#');
            }
        }
        let kept = self.keep.map_or(&[][..], |keep| keep.tiles());
        for (tile, kept) in tiles.iter_mut().zip(kept).filter(|pair| *pair.1 != FREE) {
            *tile = if is_floor(*kept) { b'.' } else { *kept };
        }
    }

    /// Writes the level that `draw` begins.
    pub fn write_level(&self, out: &mut PartsBuf<'_>, draw: impl FnOnce(&mut [u8])) -> Result<()> {
        out.draw(LEVEL, self.width, self.height, |tiles| {
            draw(tiles);
            self.finish(tiles);
        })
    }

    /// A design's level.
    pub fn level<'d>(&self, design: &Design<'d>) -> Result<Grid<'d>> {
        let (level, Self { width, height, .. }) = (design.grid(LEVEL)?, *self);
        if (level.width(), level.height()) != (width, height) {
            fail!(BadPart, "`{LEVEL}` must be {width} x {height} tiles");
        }
        Ok(level)
    }
}
