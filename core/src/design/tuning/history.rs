//! The table `fitness`: how the tunings' scores went, as in Figures 5 and 6 of the paper.

use super::{Measure, TuningSettings};
use crate::ground::{Params, PartsBuf, Result};

pub(super) const NAME: &str = "fitness";

pub(super) fn is_kept(settings: &TuningSettings<'_>, params: &Params<'_>) -> bool {
    settings.game.has_history(params.revision())
}

/// The most bytes that [`write`] adds.
pub(super) fn bytes(settings: &TuningSettings<'_>, params: &Params<'_>) -> usize {
    let cells = 2 * params.count("generations") as usize;
    usize::from(is_kept(settings, params)) * (PartsBuf::OVERHEAD + cells * size_of::<f64>())
}

/// Adds each generation's best and mean score, from the fitness that the outer search was `told`.
pub(super) fn write(
    measure: Measure,
    told: &[f64],
    population: usize,
    out: &mut PartsBuf<'_>,
) -> Result<()> {
    let score = move |fitness: &f64| match measure {
        Measure::Paper if fitness.is_finite() => -fitness,
        _ if *fitness < 0.0 => -fitness,
        _ => 0.0,
    };
    let cells = told.chunks_exact(population).flat_map(|generation| {
        let scores = generation.iter().map(score);
        let mean = scores.clone().sum::<f64>() / population as f64;
        [scores.fold(f64::MIN, f64::max), mean]
    });
    out.table(NAME, "best,mean", cells)
}
