//! Estimates the number of squares by sequential Monte Carlo.
//!
//! A population of random grids is cooled until only magic ones are left, and the share of its
//! weight that survives is an unbiased estimate of the share of all grids that are magic.
//! Populations are independent, so their spread gives the standard error.

mod population;
mod replica;

use std::f64::consts::LN_10;

use serde::Serialize;

use crate::algebra::{Halt, Problem};
use crate::algorithm::{Algorithm, Decision};
use crate::control::Control;
use crate::model::plain_square::PlainSquare;
use crate::model::symmetry::Symmetry;
use crate::model::{Error, Puzzle};
use crate::parallel;
use population::Cooling;

/// A fixed number of samples is spread over at least this many populations.
const FEWEST_POPULATIONS: u64 = 48;
/// If fewer populations than this carry the weight, their spread says too little.
const FEWEST_EFFECTIVE: f64 = 14.0;
/// The error grows by this over the effective populations: an allowance, as in Student's t, for a
/// spread that is itself estimated.
const STUDENT_ALLOWANCE: f64 = 1.5;

/// An estimate of the number of squares up to rotation and reflection.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Its decimal logarithm: negative infinity if there is proved to be no square, and `None` if
    /// the budget was too small to reach one. JSON has no infinity, so there both are `null`.
    pub log10_distinct: Option<f64>,
    /// One standard error of that, or `None` if the budget was too small for a sound one.
    pub log10_error: Option<f64>,
    /// The grids that were cooled.
    pub samples: u64,
}

impl Estimate {
    fn exact(log10_distinct: f64) -> Self {
        Self {
            log10_distinct: Some(log10_distinct),
            log10_error: Some(0.0),
            samples: 0,
        }
    }

    fn unknown(samples: u64) -> Self {
        Self {
            log10_distinct: None,
            log10_error: None,
            samples,
        }
    }
}

/// Estimates how many solutions an empty magic or semi-magic square of evenly spaced values has.
///
/// With `samples`, the result depends on the seed alone. Without, it runs until the stop signal.
pub fn estimate(
    puzzle: &Puzzle,
    samples: Option<u64>,
    control: &Control,
) -> Result<Estimate, Error> {
    let problem = match Problem::new(puzzle, control) {
        Ok(problem) => problem,
        Err(Halt::Impossible(_)) => return Ok(Estimate::exact(f64::NEG_INFINITY)),
        Err(Halt::Stopped) => return Ok(Estimate::unknown(0)),
        Err(Halt::Refused(error @ Error::Limit(_))) => return Err(error),
        Err(Halt::Refused(_)) => return Err(unfit()),
    };
    let geometry = empty_square(&problem).ok_or_else(unfit)?;
    if geometry.order == 1 {
        return Ok(Estimate::exact(0.0));
    }
    control.announce(Decision {
        algorithm: Algorithm::MonteCarlo,
        why: "it is the one method that estimates",
    });

    let schedule = Cooling::new(geometry);
    let size = match samples {
        Some(samples) => (samples / FEWEST_POPULATIONS).clamp(1, schedule.full_size),
        None => schedule.full_size,
    };
    let populations = samples.map_or(u64::MAX, |samples| samples / size);
    let cool = |index: u64| {
        control.report(index as f64 / populations as f64);
        schedule.cool(size as usize, &mut control.random(index), control)
    };
    let indices = (0..populations).take_while(|_| !control.stopped());
    let results = parallel::map(parallel::workers(schedule.bytes(size)), indices, cool);
    let log_shares: Vec<f64> = results.into_iter().flatten().collect();
    Ok(summarise(&log_shares, geometry.order, size))
}

/// The problem's lines, if it is a plain square without clues that uses a whole range of integers.
fn empty_square(problem: &Problem) -> Option<PlainSquare> {
    let is_range = problem.pool.holes().is_some();
    if !is_range || !problem.pool.is_used_whole(problem.blanks) || !problem.puzzle.is_blank() {
        return None;
    }
    problem.plain_square()
}

fn unfit() -> Error {
    Error::invalid(
        "an estimate needs an empty magic or semi-magic square of n² evenly spaced values",
    )
}

/// Averages the shares that populations of this size found, which are given as natural logarithms.
fn summarise(log_shares: &[f64], order: usize, size: u64) -> Estimate {
    let populations = log_shares.len() as f64;
    let samples = log_shares.len() as u64 * size;
    let log_greatest = log_shares.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if !log_greatest.is_finite() {
        return Estimate::unknown(samples);
    }
    // The shares themselves would underflow, so these are relative to the greatest.
    let shares = || {
        log_shares
            .iter()
            .map(|log_share| (log_share - log_greatest).exp())
    };
    let total: f64 = shares().sum();
    let log_distinct = log_distinct_grids(order) + log_greatest + (total / populations).ln();

    // Kish's effective sample size. The mean's relative error is also its logarithm's error.
    let effective = total * total / shares().map(|share| share * share).sum::<f64>();
    let relative_variance = (populations / effective - 1.0).max(0.0) / (populations - 1.0);
    let error = relative_variance.sqrt() * (1.0 + STUDENT_ALLOWANCE / effective);
    let is_sound = effective >= FEWEST_EFFECTIVE;
    Estimate {
        log10_distinct: Some(log_distinct / LN_10),
        log10_error: if is_sound { Some(error / LN_10) } else { None },
        samples,
    }
}

/// The natural logarithm of (n²)! / 8, the number of all grids up to rotation and reflection.
fn log_distinct_grids(order: usize) -> f64 {
    let log_factorial: f64 = (1..=order * order).map(|factor| (factor as f64).ln()).sum();
    log_factorial - (Symmetry::COUNT as f64).ln()
}
