//! Nikolaus Hansen's CMA-ES: a minimiser for functions of real and whole numbers.
//!
//! It adapts a full covariance with the active update, and its step size by cumulation. It samples
//! through a Cholesky factor, so it needs no eigendecomposition.
//!
//! ```
//! use ludogen_core::evolve::cmaes::{Cmaes, Dimension, Options};
//!
//! let dimensions = [Dimension::new(0.0, 2.0), Dimension::new(5.0, 3.0).within(0.0, 9.0).whole()];
//! let options = Options::new(1);
//! let mut block = vec![0; Cmaes::bytes_needed(dimensions.len(), &options)? / 8];
//! let mut search = Cmaes::new(&dimensions, &options, &mut block)?;
//! while search.stop().is_none() {
//!     let cost = |x: &[f64]| (x[0] - 1.5).powi(2) + (x[1] - 2.8).powi(2);
//!     let fitness: Vec<f64> = search.ask().chunks(dimensions.len()).map(cost).collect();
//!     search.tell(&fitness)?;
//! }
//! let (best, _) = search.best().unwrap();
//! assert!((best[0] - 1.5).abs() < 1e-5 && best[1] == 3.0);
//! # Ok::<(), ludogen_core::ground::Error>(())
//! ```

mod dimension;
mod distribution;
mod matrix;
mod normal;
mod rates;
mod stop;

use bytemuck::{Pod, Zeroable};

use crate::fail;
use crate::ground::{Arena, Result, Stream, widest};
use dimension::FoldedAxis;
use distribution::Distribution;
use stop::History;

pub use dimension::Dimension;
pub(crate) use normal::normal;
pub use stop::Stop;

/// How to search, and when to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The seed.
    pub seed: u64,
    /// The candidates in a generation of the first run, from 2. 0 means 4 + 3 ln(dimensions).
    pub population: u32,
    /// How often to start again with twice the population (IPOP), from a random point where the
    /// bounds are finite. The block has room for the last run.
    pub restarts: u32,
    /// No generation but the first passes this many evaluations, over all runs.
    pub max_evaluations: u64,
    /// A fitness at or below this ends the search.
    pub target: f64,
    /// See [`Stop::FitnessSettled`].
    pub fitness_tolerance: f64,
    /// See [`Stop::StepsSettled`]. It is a share of each dimension's spread.
    pub step_tolerance: f64,
}

impl Options {
    /// One run with the usual population, no target, no limit, and tolerances of 10⁻¹².
    pub const fn new(seed: u64) -> Self {
        Self {
            seed,
            population: 0,
            restarts: 0,
            max_evaluations: u64::MAX,
            target: f64::NEG_INFINITY,
            fitness_tolerance: 1e-12,
            step_tolerance: 1e-12,
        }
    }

    fn first_population(&self, dimensions: usize) -> usize {
        match self.population {
            0 => 4 + (3.0 * libm::log(dimensions as f64)) as usize,
            population => population as usize,
        }
    }

    /// The population of the last run, if the options are sound.
    fn last_population(&self, dimensions: usize) -> Result<usize> {
        let (most, largest) = (Cmaes::MAX_DIMENSIONS, Cmaes::MAX_POPULATION);
        if !(1..=most).contains(&dimensions) {
            fail!(
                BadValue,
                "a search has from 1 to {most} dimensions, not {dimensions}"
            );
        }
        let (first, restarts) = (self.first_population(dimensions), self.restarts);
        if first < 2 {
            fail!(
                BadValue,
                "`population` cannot be 1; it is 2 or more, or 0 for the usual"
            );
        } else if first > largest.checked_shr(restarts).unwrap_or(0) {
            fail!(
                TooLarge,
                "a `population` of {first}, doubled by {restarts} `restarts`, is over {largest}"
            );
        } else if self.target.is_nan() {
            fail!(
                BadValue,
                "`target` cannot be NaN; minus infinity means that there is none"
            );
        } else if !(self.fitness_tolerance >= 0.0 && self.step_tolerance >= 0.0) {
            fail!(
                BadValue,
                "`fitness_tolerance` and `step_tolerance` are numbers from 0 up"
            );
        }
        Ok(first << restarts)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct OptimiserState {
    seed: u64,
    max_evaluations: u64,
    target: f64,
    fitness_tolerance: f64,
    step_tolerance: f64,
    history: History,
    evaluations: u64,
    /// NaN until a candidate has had a fitness that is not.
    best_fitness: f64,
    population: u32,
    restarts: u32,
    max_restarts: u32,
    /// A [`Stop`], or 0.
    stop: u32,
}

/// A search in progress. All of its state is plain bytes in the caller's block.
pub struct Cmaes<'m> {
    state: &'m mut [OptimiserState],
    distribution: Distribution<'m>,
    candidates: &'m mut [f64],
    /// Each candidate's [`order`] and index.
    ranking: &'m mut [[u64; 2]],
    best: &'m mut [f64],
}

/// A whole number that sorts as a fitness does, with NaN last.
#[inline(always)]
pub(crate) fn order(fitness: f64) -> u64 {
    let bits = (fitness + 0.0).to_bits();
    let flipped = bits ^ ((bits as i64 >> 63) as u64 | 1 << 63);
    if fitness.is_nan() { u64::MAX } else { flipped }
}

impl<'m> Cmaes<'m> {
    /// The most dimensions.
    pub const MAX_DIMENSIONS: usize = 2048;
    /// The largest population, after every restart.
    pub const MAX_POPULATION: usize = 32768;

    /// The size of the block that [`Cmaes::new`] needs, in bytes: a multiple of 8.
    pub fn bytes_needed(dimensions: usize, options: &Options) -> Result<usize> {
        let population = options.last_population(dimensions)?;
        Ok(8 * Arena::words_of(|arena| Cmaes::layout(arena, dimensions, population)))
    }

    /// Starts a search in `block`, which need not be cleared.
    pub fn new(dimensions: &[Dimension], options: &Options, block: &'m mut [u64]) -> Result<Self> {
        Self::from_fn(dimensions.len(), |index| dimensions[index], options, block)
    }

    /// As [`Cmaes::new`], for `count` dimensions that are not in a slice.
    pub fn from_fn(
        count: usize,
        dimension: impl Fn(usize) -> Dimension,
        options: &Options,
        block: &'m mut [u64],
    ) -> Result<Self> {
        let (needed, given) = (Self::bytes_needed(count, options)?, size_of_val(block));
        if given < needed {
            fail!(
                TooSmall,
                "the search needs a block of {needed} bytes, not {given}"
            );
        }
        for index in 0..count {
            let checked = dimension(index).validate();
            checked.map_err(|error| error.within(format_args!("dimension {index}")))?;
        }
        let mut search = Self::layout(
            &mut Arena::new(block),
            count,
            options.last_population(count)?,
        );
        search.start(dimension, options);
        Ok(search)
    }

    /// Carves a search whose population never passes `population`. Over memory that holds a
    /// search of that shape, it goes on with it; otherwise [`Cmaes::start`] comes next.
    pub(crate) fn layout(arena: &mut Arena<'m>, dimensions: usize, population: usize) -> Self {
        Self {
            state: arena.slice(1),
            distribution: Distribution::layout(arena, dimensions, population),
            candidates: arena.slice(dimensions * population),
            ranking: arena.slice(population),
            best: arena.slice(dimensions),
        }
    }

    /// Starts afresh. The dimensions and options must be sound, and fit the layout.
    pub(crate) fn start(&mut self, dimension: impl Fn(usize) -> Dimension, options: &Options) {
        for (index, axis) in self.distribution.axes.iter_mut().enumerate() {
            *axis = FoldedAxis::new(&dimension(index));
        }
        let population = options.first_population(self.dimensions());
        self.state[0] = OptimiserState {
            seed: options.seed,
            max_evaluations: options.max_evaluations,
            target: options.target,
            fitness_tolerance: options.fitness_tolerance,
            step_tolerance: options.step_tolerance,
            history: History::new(),
            best_fitness: f64::NAN,
            population: population as u32,
            max_restarts: options.restarts,
            ..OptimiserState::zeroed()
        };
        self.distribution.reset(population, None);
        self.sample();
    }

    fn stream(&self) -> Stream {
        Stream::new(self.state[0].seed).child(self.evaluations())
    }

    fn sample(&mut self) {
        let (random, cells) = (self.stream().random(), self.ask().len());
        widest(
            #[inline(always)]
            || {
                self.distribution
                    .sample(random, &mut self.candidates[..cells])
            },
        );
    }

    /// The present generation's candidates, one after another. Empty once the search has stopped.
    pub fn ask(&self) -> &[f64] {
        &self.candidates[..self.population() * self.dimensions()]
    }

    /// Takes the fitness of each candidate, less being better, and draws the next generation.
    /// NaN means "cannot be evaluated", and ranks last. Gives [`Cmaes::stop`].
    pub fn tell(&mut self, fitness: &[f64]) -> Result<Option<Stop>> {
        let (population, told) = (self.population(), fitness.len());
        if let Some(stop) = self.stop() {
            fail!(OutOfOrder, "the search has stopped already: {stop:?}");
        } else if told != population {
            fail!(
                BadValue,
                "the generation has {population} candidates, but {told} were told"
            );
        }
        let mut stop = self.learn(fitness);
        let state = self.state[0];
        let restarts = stop.is_some() && state.restarts < state.max_restarts;
        let next = (population as u64) << u32::from(restarts);
        if state.best_fitness <= state.target {
            stop = Some(Stop::Target);
        } else if (restarts || stop.is_none()) && state.evaluations + next > state.max_evaluations {
            stop = Some(Stop::Evaluations);
        } else if restarts {
            stop = None;
            self.state[0] = OptimiserState {
                history: History::new(),
                population: next as u32,
                restarts: state.restarts + 1,
                ..state
            };
            let mut random = self.stream().child(0).random();
            self.distribution.reset(next as usize, Some(&mut random));
        }
        match stop {
            Some(stop) => self.state[0].stop = stop as u32,
            None => self.sample(),
        }
        Ok(stop)
    }

    /// Ranks a generation and moves the distribution. Says why the run should end, if it should.
    fn learn(&mut self, fitness: &[f64]) -> Option<Stop> {
        let (size, population) = (self.dimensions(), fitness.len());
        let (state, ranking) = (&mut self.state[0], &mut self.ranking[..population]);
        for (index, (entry, fitness)) in ranking.iter_mut().zip(fitness).enumerate() {
            *entry = [order(*fitness), index as u64];
        }
        ranking.sort_unstable_by_key(|[key, index]| u128::from(*key) << 64 | u128::from(*index));
        let index_at = |rank: usize| ranking[rank][1] as usize;
        if ranking[0][0] < order(state.best_fitness) {
            state.best_fitness = fitness[index_at(0)];
            self.best
                .copy_from_slice(&self.candidates[index_at(0) * size..][..size]);
        }
        state.evaluations += population as u64;

        let marks = [0, population / 2, population - 1].map(|rank| fitness[index_at(rank)]);
        let patience = (30 * size).div_ceil(population) as u64;
        let stop = state.history.add(marks, state.fitness_tolerance, patience);
        let tolerance = state.step_tolerance;
        if stop.is_some() {
            stop
        } else if state.history.is_blind() {
            self.distribution.rescale(1.5, tolerance)
        } else {
            let ranked = ranking.iter().map(|[_, index]| *index as usize);
            widest(
                #[inline(always)]
                || self.distribution.update(ranked, tolerance),
            )
        }
    }

    /// The numbers in a candidate.
    pub fn dimensions(&self) -> usize {
        self.best.len()
    }

    /// The candidates in the present generation: none once the search has stopped.
    pub fn population(&self) -> usize {
        match self.stop() {
            Some(_) => 0,
            None => self.state[0].population as usize,
        }
    }

    /// Why the search has ended, if it has.
    pub fn stop(&self) -> Option<Stop> {
        Stop::ALL
            .get((self.state[0].stop as usize).checked_sub(1)?)
            .copied()
    }

    /// The best candidate of any run and its fitness, unless every fitness so far was NaN.
    pub fn best(&self) -> Option<(&[f64], f64)> {
        let fitness = self.state[0].best_fitness;
        (!fitness.is_nan()).then_some((self.best, fitness))
    }

    /// The fitnesses told so far.
    pub fn evaluations(&self) -> u64 {
        self.state[0].evaluations
    }

    /// The restarts so far.
    pub fn restarts(&self) -> u32 {
        self.state[0].restarts
    }
}
