//! What the user asked for.

use super::flaw::Flaw;
use super::screens::{Bodies, SCREEN};
use crate::evolve::Context;
use crate::fail;
use crate::games::metroidvania::{INFO, MAX_ENEMIES};
use crate::ground::{Grid, Params, Result};
use crate::play::{FREE, Tiles, check_level};

#[derive(Clone, Copy)]
pub(super) struct Brief<'a> {
    /// The world, in tiles.
    pub size: (usize, usize),
    pub keep: Option<Grid<'a>>,
    pub is_paper: bool,
    /// Every operator reads a brief, so what few of them need is looked up only when asked for.
    params: &'a Params<'a>,
}

impl<'a> Brief<'a> {
    pub fn read(context: &Context<'a>) -> Self {
        let (params, design) = (context.params, &context.design);
        let count = |name| params.count(name) as usize;
        let grid = |name| design.get(name)?.grid();
        let keep = grid("keep");
        let drawn = keep
            .or_else(|| grid("plan/terrain"))
            .or_else(|| grid("rows"));
        Self {
            size: drawn.map_or_else(
                || {
                    (
                        count("screens_across") * SCREEN.0,
                        count("screens_down") * SCREEN.1,
                    )
                },
                |grid| (grid.width(), grid.height()),
            ),
            keep,
            is_paper: params.text("method") == "paper",
            params,
        }
    }

    /// Reads it, and refuses one that cannot be met.
    pub fn checked(context: &Context<'a>) -> Result<Self> {
        let brief = Self::read(context);
        let (least, most) = brief.powerups();
        if least > most {
            fail!(
                BadValue,
                "`min_powerups` is {least}, which is more than `max_powerups`, {most}"
            );
        }
        if let Some(keep) = brief.keep {
            check_level(keep, &INFO, Tiles::Sketch).map_err(|error| error.within("keep"))?;
            if keep.tiles().iter().filter(|tile| **tile == b'X').count() > 1 {
                fail!(BadLevel, "keep: a world has one exit; keep one X");
            }
        }
        Bodies::of(context).check()?;
        Ok(brief)
    }

    pub fn tiles(&self) -> usize {
        self.size.0 * self.size.1
    }

    /// The screens across and down. A kept world may end part of the way through the last.
    pub fn screens(&self) -> (usize, usize) {
        (
            self.size.0.div_ceil(SCREEN.0),
            self.size.1.div_ceil(SCREEN.1),
        )
    }

    pub fn enemies(&self) -> usize {
        let (across, down) = self.screens();
        self.params
            .int("enemies")
            .map_or(across * down, |count| count as usize)
            .min(MAX_ENEMIES)
    }

    /// The fewest and the most powerups.
    pub fn powerups(&self) -> (usize, usize) {
        let count = |name| self.params.count(name) as usize;
        (count("min_powerups"), count("max_powerups"))
    }

    /// The least ground that the start has and that each powerup opens, in tiles.
    pub fn min_ground(&self) -> u32 {
        self.params.count("min_ground")
    }

    /// The greatest share of the reachable ground that is open at the start.
    pub fn max_open(&self) -> f64 {
        f64::from(self.params.count("max_open")) / 100.0
    }

    /// What is wrong with stages that open so much ground each, if the share that is open at the
    /// start must be `margin` under its limit.
    pub fn pacing(&self, opened: &[u32], margin: f64) -> Option<Flaw> {
        let least = self.min_ground();
        match opened.iter().any(|tiles| *tiles < least) {
            true => Some(Flaw::OpensNothing),
            false => (open_share(opened) > self.max_open() - margin).then_some(Flaw::TooOpen),
        }
    }

    pub fn diagonal(&self) -> f64 {
        libm::sqrt((self.size.0 * self.size.0 + self.size.1 * self.size.1) as f64)
    }

    /// Whether the user drew a tile.
    pub fn keeps(&self, tile: usize) -> bool {
        let kept = self.keep.and_then(|keep| keep.tiles().get(tile));
        kept.is_some_and(|glyph| *glyph != FREE)
    }
}

/// The first stage's share of the ground that all stages open.
pub(super) fn open_share(opened: &[u32]) -> f64 {
    f64::from(opened[0]) / f64::from(opened.iter().sum::<u32>().max(1))
}
