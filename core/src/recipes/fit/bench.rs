//! The recordings and their level, made ready for descriptions to be held against.

use super::follow::Comparison;
use super::hitbox::{Hitbox, HitboxProbe};
use super::recording::{self, RecordedFrame, Split};
use super::trials::Evidence;
use crate::evolve::Context;
use crate::games::custom::{Controller, Description, Key, Level, TILE, load};
use crate::ground::{Arena, Budget, Error, Result};
use crate::play::{Tiles, check_level};
use crate::{error, fail};

/// The sizes that are tried when a first guess leaves `tile_px` alone, and 16 does not fit.
const TILE_SIZES: [f64; 12] = [
    8.0, 32.0, 64.0, 24.0, 48.0, 12.0, 18.0, 20.0, 40.0, 70.0, 96.0, 128.0,
];

/// How far the preparation has come.
#[derive(Clone, Copy)]
enum PreparationStep {
    Unread,
    /// With the index of the next of [`TILE_SIZES`].
    Probing(HitboxProbe, usize),
    Ready(Hitbox),
}

pub(super) struct FitMemory<'m> {
    /// The first guess. Once the bench is ready, it has the size of tile and body that were found.
    pub guess: Description,
    pub split: Split,
    pub evidence: Evidence,
    samples: &'m mut [RecordedFrame],
    level: &'m mut [u64],
    stage: PreparationStep,
    /// Why the size of tile that was given does not fit.
    refusal: Option<Error>,
}

impl<'m> FitMemory<'m> {
    pub fn layout(context: &Context<'_>, arena: &mut Arena<'m>) -> Result<Self> {
        let (guess, grid) = (
            Description::read(context.params)?,
            context.design.grid("rows")?,
        );
        check_level(
            grid,
            context.library.game(context.params.text("game"))?.info(),
            Tiles::Sketch,
        )?;
        let rate = guess.get(Key::FrameRate) as usize;
        let frames = recording::count(&context.design, rate)?;
        Ok(Self {
            guess,
            split: Split { rate, frames },
            evidence: Evidence::default(),
            samples: arena.slice(frames),
            level: arena.slice(Level::words(grid.width(), grid.height())),
            stage: PreparationStep::Unread,
            refusal: None,
        })
    }

    /// Prepares until the budget is spent, and gives the hero's box once it is known.
    pub fn prepare(
        &mut self,
        context: &Context<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Hitbox>> {
        loop {
            match self.stage {
                PreparationStep::Ready(hitbox) => return Ok(Some(hitbox)),
                _ if budget.is_spent() => return Ok(None),
                PreparationStep::Unread => self.read(context, budget)?,
                PreparationStep::Probing(mut probe, next) => {
                    match probe.advance(&Level::of(self.level), self.samples) {
                        Some(work) => {
                            budget.charge(work);
                            self.stage = PreparationStep::Probing(probe, next);
                        }
                        None => {
                            budget.charge(4 * self.samples.len() as u64);
                            self.stage = self.conclude(&probe, next)?;
                        }
                    }
                }
            }
        }
    }

    fn read(&mut self, context: &Context<'_>, budget: &mut Budget) -> Result<()> {
        let grid = context.design.grid("rows")?;
        budget.charge((2 * self.samples.len() + grid.tiles().len()) as u64);
        load(
            (&self.guess, &Controller::of(&self.guess)?),
            grid,
            self.level,
        )?;
        recording::read(&context.design, self.samples)?;
        recording::check_y_is_down(self.samples, self.guess.has_gravity())?;
        let kinds = self
            .guess
            .legend
            .entries()
            .iter()
            .filter(|(glyph, _)| grid.find(*glyph).is_some());
        self.evidence = Evidence {
            buttons: self
                .samples
                .iter()
                .fold(0, |all, sample| all | sample.buttons),
            kinds: kinds.fold(0, |all, (_, kind)| all | 1 << *kind as u8),
            fastest_fall: 0.0,
        };
        if self
            .samples
            .iter()
            .all(|sample| sample.point == self.samples[0].point)
            || self.evidence.buttons == 0
        {
            fail!(
                BadPart,
                "recording 0: no button moves the hero in it; record again, and play"
            );
        }
        self.stage = PreparationStep::Probing(HitboxProbe::new(self.guess.get(Key::TilePx)), 0);
        Ok(())
    }

    /// Takes the box that a finished probe has found, or goes on to another size of tile.
    fn conclude(&mut self, probe: &HitboxProbe, next: usize) -> Result<PreparationStep> {
        let (level, mut guess) = (Level::of(self.level), self.guess.clone());
        guess.set(Key::TilePx, probe.tile_px);
        let hitbox = probe.hitbox(&level, self.samples, &guess);
        let floors = probe.check_floors(&level, self.samples, (&hitbox, &guess));
        // A size that explains most of a recording is the right one, and the rest is a fault.
        let is_right = hitbox.is_likely && floors.is_ok() && probe.mostly_fits();
        let fault = hitbox.check_walls(&level, self.samples).and(floors).err();
        let refusal = match &self.refusal {
            None => fault,
            Some(_) if is_right => fault,
            Some(first) => Some(first.clone()),
        };
        if let Some(refusal) = refusal {
            let may_differ = self.guess.is_default(Key::TilePx) && !is_right;
            let tile_px = TILE_SIZES.get(next).filter(|_| may_differ);
            self.refusal = Some(refusal.clone());
            return tile_px
                .map(|it| PreparationStep::Probing(HitboxProbe::new(*it), next + 1))
                .ok_or(refusal);
        }
        let sides = [
            hitbox.sides.right - hitbox.sides.left,
            hitbox.sides.bottom - hitbox.sides.top,
        ];
        guess.set_body(sides.map(|side| f64::from(side) * hitbox.tile_px / f64::from(TILE)));
        let hitbox = hitbox.with_width(Controller::of(&guess)?.size[0]);
        hitbox.place(&level, self.samples);
        recording::mark_plain(self.samples, self.split.rate, guess.has_gravity());
        let falls = self.samples.windows(2).filter(|rows| rows[1].frame > 0);
        let fastest = falls
            .map(|rows| rows[1].place[1] - rows[0].place[1])
            .max()
            .unwrap_or(0);
        self.evidence.fastest_fall = f64::from(fastest) * self.split.rate as f64 / f64::from(TILE);
        self.guess = guess;
        match self.windows().next() {
            Some(_) => Ok(PreparationStep::Ready(hitbox)),
            None => Err(error!(
                BadPart,
                "recording 0: its runs are too short to test a fit on; record runs of several seconds"
            )),
        }
    }

    /// The first rows of the held-out windows that lie within one run.
    pub fn windows(&self) -> impl Iterator<Item = usize> + Clone {
        let rate = self.split.rate;
        self.split
            .windows()
            .filter(move |first| self.samples[first + rate].frame as usize >= rate)
    }

    pub fn compare<'a>(&'a self, rules: &'a Controller) -> Comparison<'a> {
        Comparison {
            level: Level::of(self.level).with_rules(rules),
            samples: self.samples,
            split: self.split,
        }
    }
}
