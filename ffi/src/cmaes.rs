//! CMA-ES, by ask and tell.

use core::ffi::{c_char, c_void};

use ludogen_core::abi::LudoStatus;
use ludogen_core::abi::raw::{self, Out};
use ludogen_core::evolve::cmaes::{Cmaes, Dimension, Options, Stop};
use ludogen_core::ground::Result;
use ludogen_core::table;

use crate::call::{LudoError, call};
use crate::handle::{self, HandleTarget};

/// Why CMA-ES stopped: it has not.
pub const LUDO_STOP_NONE: u32 = 0;
/// Why CMA-ES stopped: a fitness was at or below the target.
pub const LUDO_STOP_TARGET: u32 = 1;
/// Why CMA-ES stopped: another generation would pass `max_evaluations`.
pub const LUDO_STOP_EVALUATIONS: u32 = 2;
/// Why CMA-ES stopped: each generation's best fitness has stayed within its tolerance.
pub const LUDO_STOP_FITNESS_SETTLED: u32 = 3;
/// Why CMA-ES stopped: every coordinate's steps are within their tolerance.
pub const LUDO_STOP_STEPS_SETTLED: u32 = 4;
/// Why CMA-ES stopped: all candidates tied, for ten generations.
pub const LUDO_STOP_FLAT: u32 = 5;
/// Why CMA-ES stopped: no fitness was finite, for ten generations.
pub const LUDO_STOP_NOTHING_FINITE: u32 = 6;
/// Why CMA-ES stopped: nothing has improved for a long time.
pub const LUDO_STOP_STAGNATED: u32 = 7;
/// Why CMA-ES stopped: the covariance is singular to within rounding.
pub const LUDO_STOP_ILL_CONDITIONED: u32 = 8;
/// Why CMA-ES stopped: the steps grew without end, so there may be no minimum.
pub const LUDO_STOP_DIVERGED: u32 = 9;

const _: () = {
    assert!(Stop::Target as u32 == LUDO_STOP_TARGET);
    assert!(Stop::Evaluations as u32 == LUDO_STOP_EVALUATIONS);
    assert!(Stop::FitnessSettled as u32 == LUDO_STOP_FITNESS_SETTLED);
    assert!(Stop::StepsSettled as u32 == LUDO_STOP_STEPS_SETTLED);
    assert!(Stop::Flat as u32 == LUDO_STOP_FLAT);
    assert!(Stop::NothingFinite as u32 == LUDO_STOP_NOTHING_FINITE);
    assert!(Stop::Stagnated as u32 == LUDO_STOP_STAGNATED);
    assert!(Stop::IllConditioned as u32 == LUDO_STOP_ILL_CONDITIONED);
    assert!(Stop::Diverged as u32 == LUDO_STOP_DIVERGED);
};

/// A minimiser for functions of real and whole numbers. It needs no registry.
pub struct LudoCmaes(Cmaes<'static>);

impl HandleTarget for LudoCmaes {
    const NAME: &'static str = "search";
    const TAG: [u8; 4] = *b"Lcma";
}

/// What to search. Each array has an item for each dimension, and is not kept.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoCmaesOptions {
    /// `sizeof(LudoCmaesOptions)`.
    pub size: u32,
    /// The numbers in a candidate, from 1 to 2,048.
    pub dimensions: u32,
    /// The seed.
    pub seed: u64,
    /// The centre of the first generation. Outside the bounds, it is moved to the nearer one.
    pub start: *const f64,
    /// The first generation's standard deviations: about a quarter of the ranges to be searched.
    pub spread: *const f64,
    /// The least values, or null for no bounds. An item may be minus infinity.
    pub low: *const f64,
    /// The greatest values, likewise. Equal bounds fix a coordinate, whose spread may then be 0.
    pub high: *const f64,
    /// 1 for each coordinate that holds only whole numbers, or null for none.
    pub whole: *const u8,
    /// One number, at or below which a fitness ends the search; or null.
    pub target: *const f64,
    /// The candidates in a generation of the first run, from 2; or 0 for 4 + 3 ln(dimensions).
    pub population: u32,
    /// How often to start again with twice the population. The block has room for the last run.
    pub restarts: u32,
    /// No generation but the first passes this many evaluations. 0 means no limit.
    pub max_evaluations: u64,
    /// See `LUDO_STOP_FITNESS_SETTLED`. 0 means 1e-12.
    pub fitness_tolerance: f64,
    /// See `LUDO_STOP_STEPS_SETTLED`. It is a share of `spread`, and 0 means 1e-12.
    pub step_tolerance: f64,
}
table!(LudoCmaesOptions, low);

/// The state of a CMA-ES search. Its pointers last until the next `ludo_cmaes_tell`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoCmaesState {
    /// `sizeof(LudoCmaesState)`.
    pub size: u32,
    /// `LUDO_STOP_NONE`, or why it stopped.
    pub stop: u32,
    /// The candidates to evaluate: 0 once it has stopped. A restart doubles it.
    pub population: u32,
    /// The restarts so far.
    pub restarts: u32,
    /// The evaluations so far.
    pub evaluations: u64,
    /// The fitness of `best`, or NaN.
    pub best_fitness: f64,
    /// The candidates, one after another.
    pub candidates: *const f64,
    /// The best candidate of any run, or null while every fitness has been NaN.
    pub best: *const f64,
    /// The name of `stop`, such as `Flat`, with a zero after it. Empty while it goes on.
    pub stop_name: [c_char; 24],
}
table!(LudoCmaesState);

/// The table, its options, and the bytes that the search needs.
unsafe fn read(options: *const LudoCmaesOptions) -> Result<(LudoCmaesOptions, Options, usize)> {
    let table = raw::read(options, "options")?;
    let mut options = Options::new(table.seed);
    (options.population, options.restarts) = (table.population, table.restarts);
    if !table.target.is_null() {
        options.target = raw::slice(table.target, 1, "target")?[0];
    }
    if table.max_evaluations != 0 {
        options.max_evaluations = table.max_evaluations;
    }
    if table.fitness_tolerance != 0.0 {
        options.fitness_tolerance = table.fitness_tolerance;
    }
    if table.step_tolerance != 0.0 {
        options.step_tolerance = table.step_tolerance;
    }
    Ok((
        table,
        options,
        Cmaes::bytes_needed(table.dimensions as usize, &options)?,
    ))
}

unsafe fn unless_null<'a, T>(start: *const T, count: u64, name: &str) -> Result<&'a [T]> {
    raw::slice(start, if start.is_null() { 0 } else { count }, name)
}

/// Gives the size of the block for a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_cmaes_size(
    options: *const LudoCmaesOptions,
    size: *mut u64,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (_, _, bytes) = read(options)?;
        Out::new(size, "size")?.put(handle::block_size::<LudoCmaes>(bytes) as u64)
    })
}

/// Starts a search. `options` need not outlive the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_cmaes_create(
    options: *const LudoCmaesOptions,
    block: *mut c_void,
    size: u64,
    search: *mut *mut LudoCmaes,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (table, options, bytes) = read(options)?;
        let count = table.dimensions.into();
        let (start, spread) = (
            raw::slice(table.start, count, "start")?,
            raw::slice(table.spread, count, "spread")?,
        );
        let (low, high) = (
            unless_null(table.low, count, "low")?,
            unless_null(table.high, count, "high")?,
        );
        let whole = unless_null(table.whole, count, "whole")?;
        let dimension = |index: usize| {
            let mut dimension = Dimension::new(start[index], spread[index]);
            dimension.low = *low.get(index).unwrap_or(&dimension.low);
            dimension.high = *high.get(index).unwrap_or(&dimension.high);
            dimension.integer = whole.get(index).is_some_and(|whole| *whole != 0);
            dimension
        };
        handle::create((block, size), bytes, search, |rest| {
            Cmaes::from_fn(start.len(), dimension, &options, rest).map(LudoCmaes)
        })
    })
}

/// Ends a search. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_cmaes_destroy(
    search: *mut LudoCmaes,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || handle::destroy(search))
}

/// Gives the candidates to evaluate, and the search's state. It changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_cmaes_ask(
    search: *const LudoCmaes,
    state: *mut LudoCmaesState,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let out = Out::table(state, "state")?;
        handle::with(search, |LudoCmaes(search)| {
            let (best, stop) = (search.best(), search.stop());
            out.put(LudoCmaesState {
                stop: stop.map_or(LUDO_STOP_NONE, |stop| stop as u32),
                population: search.population() as u32,
                restarts: search.restarts(),
                evaluations: search.evaluations(),
                best_fitness: best.map_or(f64::NAN, |(_, fitness)| fitness),
                candidates: search.ask().as_ptr(),
                best: best.map_or(core::ptr::null(), |(best, _)| best.as_ptr()),
                stop_name: stop.map_or([0; 24], |stop| raw::terminated(format_args!("{stop:?}"))),
                ..LudoCmaesState::EMPTY
            })
        })
    })
}

/// Takes the fitness of each candidate, where lower is better, and samples the next generation. NaN
/// means "cannot be evaluated", and ranks last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_cmaes_tell(
    search: *mut LudoCmaes,
    fitness: *const f64,
    count: u32,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let fitness = raw::slice(fitness, count.into(), "fitness")?;
        handle::with(search, |LudoCmaes(search)| search.tell(fitness).map(drop))
    })
}
