//! What the parameters and the user's drawings ask of a maze.

use super::templates;
use crate::design::overhead::{LevelFrame, Templates, cast_of};
use crate::evolve::Context;
use crate::fail;
use crate::games::maze::{GLYPHS, INFO};
use crate::ground::Result;

/// The tiles of a level.
pub(super) const TERRAIN: &str = ".#*";
/// The lists of a layout: the two ends, and then the kinds of thing.
pub(super) const PLACED: &[u8] = b"SXpoby";
pub(super) const ENDS: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    pub site: LevelFrame<'a>,
    pub pieces: Templates<'a>,
    /// The templates in a row and in a column. Those at the edges of a kept level may be cut.
    pub across: usize,
    pub down: usize,
}

impl<'a> Brief<'a> {
    pub fn read(context: &Context<'a>) -> Self {
        let templates = LevelFrame::given(context, "templates").unwrap_or(templates::built_in());
        let pieces = Templates::new(templates, context.params.text("turn_templates") == "yes");
        let tiles = |name| context.params.count(name) as usize * pieces.side();
        let site = LevelFrame::read(context, (tiles("across"), tiles("down")));
        Self {
            site,
            pieces,
            across: site.width.div_ceil(pieces.side()),
            down: site.height.div_ceil(pieces.side()),
        }
    }

    /// The brief, unless no maze could meet it.
    pub fn checked(context: &Context<'a>) -> Result<Self> {
        let brief = Self::read(context);
        let LevelFrame { width, height, .. } = brief.site;
        brief.pieces.validate(TERRAIN, (width, height))?;
        brief.site.validate(&INFO)?;
        let (params, side) = (context.params, brief.pieces.side());
        brief.site.require_size(params, ["across", "down"], side)?;
        if !params.is_stored() {
            brief.require_counts(context)?;
        }
        if brief.site.keep.is_none() && !brief.site.is_paper {
            brief.pieces.require_unsealed((width, height))?;
        }
        Ok(brief)
    }

    /// Refuses a number of zones or kinds that the user set, and that the maze cannot have.
    fn require_counts(&self, context: &Context<'_>) -> Result<()> {
        let (params, Self { across, down, .. }) = (context.params, self);
        let [zones, kinds] = ["zones", "kinds"].map(|name| params.count(name) as usize);
        if params.is_set("zones") && zones > self.cells() {
            fail!(
                BadValue,
                "`zones` is {zones}, but each zone takes a template, and the maze has {across} x {down}; lower `zones`, or make the maze larger"
            );
        } else if params.is_set("kinds") && kinds < self.kinds(context) {
            fail!(
                BadValue,
                "`kinds` is {kinds}, but the things in the kept level take {}, in the order p, o, b, y; leave it unset",
                self.kinds(context)
            );
        }
        Ok(())
    }

    pub fn cells(&self) -> usize {
        self.across * self.down
    }

    /// The template beside one, in one of the four ways.
    pub fn beside(&self, cell: usize, way: usize) -> Option<usize> {
        let (x, y) = (cell % self.across, cell / self.across);
        match way {
            0 => (y > 0).then(|| cell - self.across),
            1 => (x + 1 < self.across).then_some(cell + 1),
            2 => (y + 1 < self.down).then_some(cell + self.across),
            _ => (x > 0).then(|| cell - 1),
        }
    }

    /// How many kinds of thing there are: as many as asked for, or as it takes for those drawn.
    pub fn kinds(&self, context: &Context<'_>) -> usize {
        let drawn = self
            .site
            .keep
            .map_or(0, |keep| cast_of(keep.tiles(), &GLYPHS));
        let asked = context.params.count("kinds");
        asked.max(u8::BITS - drawn.leading_zeros()).max(1) as usize
    }

    /// The least walk from the start to the exit, in tiles.
    pub fn far(&self, context: &Context<'_>) -> u32 {
        (self.site.width + self.site.height) as u32 * context.params.count("far") / 100
    }
}
