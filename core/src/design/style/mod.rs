//! Designing in the style of the user's own levels: learning their 3 × 3 patterns, filling a level
//! with them, and measuring how like them a level is. It knows no search, and no game but by its
//! table of tiles.

mod board;
mod ends;
mod examples;
mod likeness;
mod model;
mod patterns;
mod quilt;
mod source;
mod way;

pub(crate) use board::TileConstraint;
pub(crate) use examples::Examples;
pub(crate) use way::{JumpReach, Terms, footing};

use self::board::StyleGrid;
use self::likeness::LikenessMemory;
use self::model::StyleModel;
use self::quilt::Quilt;
use crate::ground::{Arena, Budget, Stream};
use crate::play::GameInfo;

/// The memory of a style, with one level in hand. It holds all of its own progress.
///
/// Call [`Style::begin`], and [`Style::learn`] until that is done. Then, for any number of levels,
/// [`Style::take`], then [`Style::fill`] and [`Style::measure`] until each is done.
pub(crate) struct Style<'m> {
    model: StyleModel<'m>,
    board: StyleGrid<'m>,
    quilt: Quilt<'m>,
    gauge: LikenessMemory<'m>,
}

impl<'m> Style<'m> {
    pub fn layout(arena: &mut Arena<'m>, examples: &Examples<'_>, size: (usize, usize)) -> Self {
        Self {
            model: StyleModel::layout(arena, examples),
            board: StyleGrid::layout(arena, size),
            quilt: Quilt::layout(arena, size),
            gauge: LikenessMemory::layout(arena),
        }
    }

    pub fn begin(&mut self, game: &GameInfo, budget: &mut Budget) {
        self.model.begin(game, budget);
    }

    /// What filling is to aim for. It is blank after [`Style::begin`].
    pub fn terms(&mut self) -> &mut Terms {
        self.model.terms()
    }

    /// Says whether it is done. The stream makes a difference to filling, and none to measuring.
    pub fn learn(&mut self, examples: &Examples<'_>, stream: Stream, budget: &mut Budget) -> bool {
        self.model.learn(examples, stream, budget)
    }

    /// Takes a level in hand, by the indices of its tiles.
    pub fn take(&mut self, cell: &dyn Fn(usize) -> TileConstraint, budget: &mut Budget) {
        let window = self.board.set(self.model.census(), cell);
        self.quilt.begin(window);
        self.gauge.begin();
        budget.charge(self.board.tiles.len() as u64 / 4);
    }

    /// Fills the tiles that were not given. Says whether it is done.
    pub fn fill(&mut self, stream: Stream, budget: &mut Budget) -> bool {
        (self.quilt).run(&self.model, &mut self.board, stream, budget)
    }

    /// The tile with an index. The start and the exit are open space.
    pub fn tile(&self, index: usize) -> u8 {
        let width = self.board.size[0] as usize;
        (self.board).tile((index % width) as i32, (index / width) as i32)
    }

    /// Measures the level, once it is filled. Says whether it is done.
    pub fn measure(&mut self, budget: &mut Budget) -> bool {
        self.gauge.run(&self.model, &self.board, budget)
    }

    /// Whether the measured level is like the examples, and no copy.
    pub fn is_alike(&self) -> bool {
        self.gauge.likeness().is_enough()
    }

    /// The column and row for the start of a filled level, and a guess at those for its exit.
    pub fn ends(&self) -> [[i32; 2]; 2] {
        [self.quilt.way().start, self.quilt.way().goal]
    }
}
