//! Smith and Whitehead's expressive range: how many levels fall in each bin of two metrics.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use ludogen_core::ground::Listed;

use super::Survey;
use crate::failure::{Failure, Result};

/// The most bins across, and upwards.
const BINS: [usize; 2] = [24, 16];

/// One metric over all the levels that have it.
pub(super) struct Metric<'s> {
    pub name: &'s str,
    pub least: f64,
    pub mean: f64,
    pub most: f64,
    is_whole: bool,
    /// How many different values it takes.
    variety: usize,
}

pub(super) struct PlotAxis {
    pub name: String,
    /// The lowest value, and the highest that the last bin takes.
    pub ends: [f64; 2],
    pub bins: usize,
    width: f64,
}

impl PlotAxis {
    /// Bins of whole numbers hold equally many of them, so that none looks emptier than it is.
    fn of(metric: &Metric<'_>, most: usize) -> Self {
        let span = metric.most - metric.least;
        let (width, bins, last) = if metric.is_whole || span == 0.0 {
            let width = ((span + 1.0) / most as f64).ceil();
            let bins = ((span + 1.0) / width).ceil();
            (width, bins as usize, metric.least + (width * bins - 1.0))
        } else {
            (span / most as f64, most, metric.most)
        };
        Self {
            name: metric.name.into(),
            ends: [metric.least, last],
            bins: bins.clamp(1, most),
            width,
        }
    }

    fn bin(&self, value: f64) -> usize {
        (((value - self.ends[0]) / self.width) as usize).min(self.bins - 1)
    }
}

pub(crate) struct Range {
    pub(super) axes: [PlotAxis; 2],
    /// Row by row, from the bottom.
    pub(super) counts: Vec<u32>,
}

impl Survey {
    fn values(&self, name: &str) -> impl Iterator<Item = Option<f64>> + Clone {
        let levels = self.runs.iter().flat_map(|trial| &trial.levels);
        levels.map(move |level| level.get(name)?.as_f64())
    }

    pub(super) fn metrics(&self) -> Vec<Metric<'_>> {
        let levels = self.runs.iter().flat_map(|trial| &trial.levels);
        let names = BTreeSet::from_iter(levels.flat_map(|level| level.keys()));
        let metrics = names.into_iter().filter_map(|name| {
            let mut values = self.values(name).flatten();
            Some(Metric {
                name,
                least: values.clone().reduce(f64::min)?,
                mean: values.clone().sum::<f64>() / values.clone().count() as f64,
                most: values.clone().reduce(f64::max)?,
                variety: BTreeSet::from_iter(values.clone().map(f64::to_bits)).len(),
                is_whole: values.all(|value| value.fract() == 0.0),
            })
        });
        metrics.collect()
    }
}

impl Range {
    /// A metric that is not named is the level's own that varies most. Nothing, if there are not two.
    pub fn of(survey: &Survey, names: [Option<&str>; 2]) -> Result<Option<Self>> {
        let mut metrics = survey.metrics();
        let is_unknown = |name: &&str| metrics.iter().all(|metric| metric.name != *name);
        if let Some(name) = names
            .into_iter()
            .flatten()
            .find(is_unknown)
            .filter(|_| !metrics.is_empty())
        {
            let known = Listed(metrics.iter().map(|metric| metric.name));
            return Err(Failure::refused(format_args!(
                "there is no metric `{name}`; use {known}"
            )));
        }
        metrics.sort_by_key(|metric| {
            (
                metric.variety == 1,
                metric.name.contains('.'),
                Reverse(metric.variety),
            )
        });
        let mut spare = metrics
            .iter()
            .filter(|metric| !names.contains(&Some(metric.name)));
        let [Some(x), Some(y)] = names.map(|name| match name {
            Some(name) => metrics.iter().find(|metric| metric.name == name),
            None => spare.next(),
        }) else {
            return Ok(None);
        };
        let axes = [PlotAxis::of(x, BINS[0]), PlotAxis::of(y, BINS[1])];
        let mut counts = vec![0; axes[0].bins * axes[1].bins];
        for (x, y) in survey
            .values(x.name)
            .zip(survey.values(y.name))
            .filter_map(|(x, y)| x.zip(y))
        {
            counts[axes[1].bin(y) * axes[0].bins + axes[0].bin(x)] += 1;
        }
        Ok(Some(Self { axes, counts }))
    }
}
