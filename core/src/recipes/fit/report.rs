//! What a fit says of itself: its error on the windows that it did not use, and what it never saw.

use super::bench::FitMemory;
use super::follow::LossTerms;
use super::hitbox::Hitbox;
use super::loss::{Decision, is_evidently_less};
use super::recording::Split;
use crate::games::custom::{Controller, Description, Key, Move, TILE};
use crate::ground::{Budget, Listed, PartsBuf, Result};
use crate::job::GAME_RULES;

const MAX_WINDOWS: usize = Split::MAX_STRETCHES * Split::WINDOWS;
const PATH_COLUMNS: &str = "window,recording,row,x,y";
/// The longest description, as text.
pub(super) const RULES_BYTES: usize = 5000;
/// A fit that strays further than this says little, and more margin would only stop design.
const MAX_MARGIN: f64 = 0.25;

/// The moves that have been looked for so far.
#[derive(Default)]
pub(super) struct FitReport {
    asked: usize,
    decision: Decision,
    unseen: u16,
}

/// The value that this share of a list is no greater than.
fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    values[libm::ceil((values.len() - 1) as f64 * share) as usize]
}

fn thousandths(value: f64) -> f64 {
    libm::round(value * 1000.0) / 1000.0 + 0.0
}

impl FitReport {
    pub fn bytes(split: Split) -> usize {
        let paths = split.windows().count() * (split.rate + 1) * 5 * size_of::<f64>();
        paths + RULES_BYTES + 6 * PartsBuf::OVERHEAD
    }

    /// Goes on looking for the next move, and says whether all had been looked for. The recordings
    /// show a move if the game follows them evidently worse without it.
    pub fn advance(
        &mut self,
        bench: &FitMemory<'_>,
        game: &Description,
        budget: &mut Budget,
    ) -> bool {
        let Some(&wanted) = Move::ALL.get(self.asked) else {
            return true;
        };
        let mut without = game.clone();
        without.switch(wanted, false);
        let is_seen = self.decision.run((bench, LossTerms::Led), budget, |loss| {
            Some(game.has(wanted) && is_evidently_less(loss(game)?, loss(&without)?))
        });
        let Some(is_seen) = is_seen else {
            return false;
        };
        if !is_seen && (game.has_gravity() || !wanted.needs_gravity()) {
            self.unseen |= wanted.bit();
        }
        self.asked += 1;
        false
    }

    /// Writes the results.
    pub fn write(
        &self,
        (bench, hitbox): (&FitMemory<'_>, &Hitbox),
        game: &Description,
        out: &mut PartsBuf<'_>,
        budget: &mut Budget,
    ) -> Result<()> {
        let rules = Controller::of(game)?;
        let comparison = bench.compare(&rules);
        let tiles = |[x, y]: [i32; 2], [u, v]: [i32; 2]| {
            let (dx, dy) = (f64::from(x) - f64::from(u), f64::from(y) - f64::from(v));
            libm::sqrt(dx * dx + dy * dy) / f64::from(TILE)
        };
        let mut errors = heapless::Vec::<f64, MAX_WINDOWS>::new();
        let mut shares = errors.clone();
        for first in bench.windows() {
            let (mut last, mut travelled, mut error) = (comparison.samples[first].place, 0.0, 0.0);
            budget.charge(
                2 * comparison.window(first, |sample, place| {
                    travelled += tiles(last, sample.place);
                    (last, error) = (sample.place, tiles(place, sample.place));
                }),
            );
            // There is room for every window.
            let _ = (errors.push(error), shares.push(error / travelled.max(1.0)));
        }
        let margin = libm::ceil(quantile(&mut shares, 0.75) * 200.0 - 1e-9) / 200.0;
        let mut game = game.clone();
        game.set(Key::Margin, margin.min(MAX_MARGIN));
        out.text(GAME_RULES, &game)?;

        let pixels = |units: i32| thousandths(f64::from(units) * hitbox.tile_px / f64::from(TILE));
        let within = errors.iter().filter(|error| **error <= 0.5).count();
        let values = [
            thousandths(quantile(&mut errors, 0.5) * hitbox.tile_px),
            thousandths(within as f64 / errors.len() as f64),
            errors.len() as f64,
            game.get(Key::Margin),
            pixels(-hitbox.sides.left),
            pixels(rules.size[1] - hitbox.sides.bottom),
        ];
        out.record(
            "fit",
            "error_px,within_half_tile,windows,margin,anchor_x,anchor_y",
            &values,
        )?;
        let unseen = Move::ALL
            .iter()
            .filter(|each| self.unseen & each.bit() != 0);
        out.text("unseen", Listed(unseen.map(|each| each.key().name())))?;

        let mut windows = (0..).zip(bench.windows());
        let rows = errors.len() * (bench.split.rate + 1);
        out.fill_table("paths", PATH_COLUMNS, rows, |put| {
            for (window, first) in &mut windows {
                comparison.window(first, |sample, [x, y]| {
                    let [x, y] = [
                        pixels(x - hitbox.sides.left),
                        pixels(y - hitbox.sides.bottom),
                    ];
                    put(&[
                        window.into(),
                        sample.recording.into(),
                        sample.row.into(),
                        x,
                        y,
                    ]);
                });
            }
        })
    }
}
