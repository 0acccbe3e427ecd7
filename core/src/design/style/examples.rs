//! The levels that the user gave to be imitated, as the parts `like/N/rows`.

use crate::fail;
use crate::ground::{Design, Grid, Result};
use crate::play::{GameInfo, Role};

/// The most examples, and the most tiles in all of them.
const MAX_EXAMPLES: usize = 500;
const MAX_TILES: usize = 500_000;
/// The shortest and the longest side of a level whose size comes from an example.
const USUAL_SIDES: (usize, usize) = (12, 48);

#[derive(Clone, Copy)]
pub(crate) struct Examples<'a> {
    design: Design<'a>,
}

impl<'a> Examples<'a> {
    /// The examples among a design's parts.
    pub fn of(design: Design<'a>) -> Self {
        Self { design }
    }

    fn is_listed(name: &str) -> bool {
        name.split('/').next() == Some("like")
    }

    pub fn grids(&self) -> impl Iterator<Item = Grid<'a>> + Clone + use<'a> {
        let parts = self.design.iter();
        (parts.filter(|part| Self::is_listed(part.name))).filter_map(|part| part.grid())
    }

    /// The size of a level unless one is asked for: the first example's, within [`USUAL_SIDES`].
    pub fn usual_size(&self) -> (usize, usize) {
        let side = |side: usize| side.clamp(USUAL_SIDES.0, USUAL_SIDES.1);
        let first = self.grids().next();
        let (width, height) = first.map_or((0, 0), |grid| (grid.width(), grid.height()));
        // A large example is cut short along its longer side first, so that it keeps its direction.
        match (side(width), side(height)) {
            (wide, high) if wide == high && height > width => {
                ((high * width / height).max(6), high)
            }
            (wide, high) if wide == high && height < width => {
                (wide, (wide * height / width).max(6))
            }
            size => size,
        }
    }

    /// Refuses examples that are not levels of this game, or have nothing to learn from.
    pub fn check(&self, game: &GameInfo) -> Result<()> {
        let parts = self.design.iter().filter(|part| Self::is_listed(part.name));
        let (mut tiles, mut first, mut is_varied) = (0, None, false);
        for (number, part) in (1..).zip(parts) {
            let Some(grid) = part.grid().filter(|_| part.name.ends_with("/rows")) else {
                fail!(
                    BadLevel,
                    "`{:.48}` is not an example; give each as a grid named `like/N/rows`",
                    part.name
                );
            };
            let (width, height) = (grid.width(), grid.height());
            tiles += width * height;
            if number > MAX_EXAMPLES || tiles > MAX_TILES {
                fail!(
                    TooLarge,
                    "there is too much to learn from: the limit is {MAX_EXAMPLES} examples, with {MAX_TILES} tiles in all"
                );
            } else if width.min(height) < 3 {
                fail!(
                    BadLevel,
                    "example {number} has {width} x {height} tiles; an example has at least 3 x 3"
                );
            }
            for (index, tile) in grid.tiles().iter().enumerate() {
                match game.role(*tile) {
                    None | Some(Role::Free) => fail!(
                        BadLevel,
                        "example {number}, row {}: {:?} is not a tile of `{}`",
                        index / width + 1,
                        char::from(*tile),
                        game.about.id
                    ),
                    Some(Role::Start | Role::Exit) => {}
                    Some(_) => is_varied |= *first.get_or_insert(*tile) != *tile,
                }
            }
        }
        if !is_varied {
            fail!(
                BadLevel,
                "the examples have only one kind of tile, so there is no style to learn"
            );
        }
        Ok(())
    }
}
