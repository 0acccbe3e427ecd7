//! The normal distribution that candidates are drawn from, and how a ranking moves it.

use bytemuck::{Pod, Zeroable};
use libm::{exp, sqrt};

use super::Stop;
use super::dimension::FoldedAxis;
use super::matrix::{Matrix, Quad, add_scaled};
use super::normal::normal;
use super::rates::Rates;
use crate::ground::{Arena, Random};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scalars {
    rates: Rates,
    /// The share of its final variance that the step size's path has gathered since the start.
    path_filled: f64,
    updates: u64,
}

/// Candidate k is `mean + scale × steps[k]`, folded, where `steps[k]` is `draws[k] × factor`.
pub(super) struct Distribution<'m> {
    scalars: &'m mut [Scalars],
    pub axes: &'m mut [FoldedAxis],
    mean: &'m mut [f64],
    /// The step size, held for each coordinate so that bounds and whole numbers can limit it.
    scale: &'m mut [f64],
    sigma_path: &'m mut [f64],
    covariance_path: &'m mut [Quad],
    covariance: Matrix<'m>,
    factor: Matrix<'m>,
    /// Standard normal numbers, a column for each candidate.
    draws: Matrix<'m>,
    /// A row for each candidate, and one more for the covariance's path.
    steps: Matrix<'m>,
    rank_weights: &'m mut [f64],
    /// The rest is scratch, with a place for each row of `steps`.
    weights: &'m mut [Quad],
    weighted: &'m mut [Quad],
}

impl<'m> Distribution<'m> {
    pub fn layout(arena: &mut Arena<'m>, size: usize, population: usize) -> Self {
        Self {
            scalars: arena.slice(1),
            axes: arena.slice(size),
            mean: arena.slice(size),
            scale: arena.slice(size),
            sigma_path: arena.slice(size),
            covariance_path: arena.slice(size.div_ceil(4)),
            covariance: Matrix::layout(arena, size, size),
            factor: Matrix::layout(arena, size, size),
            draws: Matrix::layout(arena, size, population),
            steps: Matrix::layout(arena, population + 1, size),
            rank_weights: arena.slice(population),
            weights: arena.slice(population / 4 + 1),
            weighted: arena.slice(population + 1),
        }
    }

    /// Forgets all that was learnt. See [`FoldedAxis::origin`] for `random`.
    pub fn reset(&mut self, population: usize, mut random: Option<&mut Random>) {
        let size = self.axes.len();
        self.scalars[0] = Scalars {
            rates: Rates::new(size, &mut self.rank_weights[..population]),
            ..Scalars::zeroed()
        };
        for (index, axis) in self.axes.iter().enumerate() {
            self.mean[index] = axis.origin(random.as_deref_mut());
            self.scale[index] = axis.spread();
        }
        self.sigma_path.fill(0.0);
        self.covariance_path.fill([0.0; 4]);
        self.covariance.set_identity(size);
        self.factor.set_identity(size);
        self.rescale(1.0, 0.0);
    }

    /// Draws a generation into `candidates`, one after another.
    #[inline(always)]
    pub fn sample(&mut self, mut random: Random, candidates: &mut [f64]) {
        let size = self.axes.len();
        let population = candidates.len() / size;
        for panel in 0..population.div_ceil(4) {
            for draw in self.draws.panel_mut(panel)[..size].as_flattened_mut() {
                *draw = normal(&mut random);
            }
        }
        self.steps
            .set_product(&self.draws, population, &self.factor, size);
        for (index, axis) in self.axes.iter().enumerate() {
            let (mean, scale, axis) = (self.mean[index], self.scale[index], *axis);
            let rows = candidates
                .chunks_exact_mut(size)
                .zip(self.steps.panel(index / 4));
            if axis.folds() {
                for (candidate, step) in rows {
                    candidate[index] = axis.fold(mean + scale * step[index % 4]);
                }
            } else {
                for (candidate, step) in rows {
                    candidate[index] = mean + scale * step[index % 4];
                }
            }
        }
    }

    /// Learns from the last sample, given its candidates' indices from best to worst.
    #[inline(always)]
    pub fn update(
        &mut self,
        ranking: impl ExactSizeIterator<Item = usize>,
        tolerance: f64,
    ) -> Option<Stop> {
        let (size, population) = (self.axes.len(), ranking.len());
        let rates = self.scalars[0].rates;
        self.weights[population / 4] = [0.0; 4];
        for (index, weight) in ranking.zip(&*self.rank_weights) {
            self.weights.as_flattened_mut()[index] = *weight;
        }
        let length = self.follow_draws(population);

        // While the step size is far too small, the path is held so as not to stretch the covariance.
        let Scalars {
            path_filled,
            updates,
            ..
        } = &mut self.scalars[0];
        *path_filled += (1.0 - *path_filled) * rates.c_sigma * (2.0 - rates.c_sigma);
        *updates += 1;
        let must_factor = updates.is_multiple_of(rates.factor_gap);
        let held = length * length / *path_filled / size as f64 > 2.0 + 4.0 / (size + 1) as f64;
        let gain = rates.c_c * (2.0 - rates.c_c);
        self.follow_steps(
            population,
            if held { 0.0 } else { sqrt(gain * rates.mu_eff) },
        );

        self.weigh_for_covariance(population);
        let lost = if held { 1.0 - gain } else { 1.0 };
        let decay = 1.0 - rates.c_1 * lost - rates.c_mu * rates.weight_sum;
        let (weights, weighted) = (
            self.weights.as_flattened(),
            &mut self.weighted[..=population],
        );
        self.covariance
            .add_squares(decay, &self.steps, weights, weighted);
        if must_factor && !self.factor.set_factor(&self.covariance, size) {
            return Some(Stop::IllConditioned);
        }
        let growth = rates.c_sigma / rates.d_sigma * (length / rates.chi - 1.0);
        self.rescale(exp(growth.min(1.0)), tolerance)
    }

    /// Adds the parents' mean draw to the step size's path, and gives the path's length.
    #[inline(always)]
    fn follow_draws(&mut self, population: usize) -> f64 {
        let Rates {
            c_sigma, mu_eff, ..
        } = self.scalars[0].rates;
        let gain = sqrt(c_sigma * (2.0 - c_sigma) * mu_eff);
        self.sigma_path
            .iter_mut()
            .for_each(|path| *path *= 1.0 - c_sigma);
        for (panel, weights) in self.weights[..population.div_ceil(4)].iter().enumerate() {
            let [a, b, c, d] = weights.map(|weight| gain * weight.max(0.0));
            for (path, draw) in self.sigma_path.iter_mut().zip(self.draws.panel(panel)) {
                *path += (a * draw[0] + b * draw[1]) + (c * draw[2] + d * draw[3]);
            }
        }
        sqrt(self.sigma_path.iter().map(|path| path * path).sum())
    }

    /// Moves the mean by the parents' mean step, and adds that to the covariance's path.
    #[inline(always)]
    fn follow_steps(&mut self, population: usize, gain: f64) {
        let kept = 1.0 - self.scalars[0].rates.c_c;
        let weights = &self.weights.as_flattened()[..population];
        let coordinates = self.mean.chunks_mut(4).zip(self.scale.chunks(4));
        for (panel, (means, scales)) in coordinates.enumerate() {
            let steps = self.steps.panel_mut(panel);
            let mut shift = [0.0; 4];
            for (step, weight) in steps.iter().zip(weights) {
                shift = add_scaled(shift, weight.max(0.0), *step);
            }
            for ((mean, scale), shift) in means.iter_mut().zip(scales).zip(shift) {
                *mean += scale * shift;
            }
            let path = &mut self.covariance_path[panel];
            *path = add_scaled(path.map(|old| kept * old), gain, shift);
            steps[population] = *path;
        }
    }

    /// Turns the weights into those of the covariance's update. A bad step counts as if it had
    /// the usual length, so that a long one cannot take away more variance than there is.
    #[inline(always)]
    fn weigh_for_covariance(&mut self, population: usize) {
        let (size, rates) = (self.axes.len(), self.scalars[0].rates);
        for (panel, weights) in self.weights[..population.div_ceil(4)]
            .iter_mut()
            .enumerate()
        {
            let mut squares = [0.0; 4];
            for draw in &self.draws.panel(panel)[..size] {
                for lane in 0..4 {
                    squares[lane] += draw[lane] * draw[lane];
                }
            }
            for (weight, square) in weights.iter_mut().zip(squares) {
                let shortened = weight.min(0.0) * size as f64 / square;
                *weight = rates.c_mu * (weight.max(0.0) + shortened);
            }
        }
        self.weights.as_flattened_mut()[population] = rates.c_1;
    }

    /// Multiplies the step size, within what each axis allows.
    #[inline(always)]
    pub fn rescale(&mut self, growth: f64, tolerance: f64) -> Option<Stop> {
        // Each generation then tries another value of some whole coordinate, but not of most.
        let least = (self.scalars[0].rates.mu_eff / self.axes.len() as f64).min(0.2);
        let (mut settled, mut diverged, mut collapsed) = (true, false, false);
        for (index, axis) in self.axes.iter().enumerate() {
            let variance = self.covariance.diagonal(index);
            collapsed |= !(1e-200..1e200).contains(&variance);
            let root = sqrt(variance);
            let deviation = axis.temper(growth * self.scale[index] * root, least);
            self.scale[index] = deviation / root;
            let finest = (tolerance * axis.spread()).max(f64::EPSILON * self.mean[index].abs());
            settled &= !axis.is_free() || deviation < finest.max(1e-150);
            diverged |= deviation > 1e20 * axis.spread().max(least);
        }
        let stops = [
            (collapsed, Stop::IllConditioned),
            (diverged, Stop::Diverged),
            (settled, Stop::StepsSettled),
        ];
        stops
            .into_iter()
            .find_map(|(holds, stop)| holds.then_some(stop))
    }
}
