//! Estimates the number of solutions by sequential Monte Carlo.
//!
//! A population of samples is led towards the solutions, and the weight that survives is an
//! unbiased estimate of their number. Populations are independent, so their spread gives the
//! standard error. A roomy plain square has a `population` of full grids, which is cooled. Any
//! other puzzle has one of partial grids, which goes down a search tree: a `descent`.

mod descent;
mod population;
mod replica;

use std::f64::consts::LN_10;

use serde::Serialize;

use crate::jobs::count::count;
use crate::model::{Error, Puzzle};
use crate::presolve::{Presolved, presolve};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Decision};
use crate::runtime::control::{Control, Random};
use crate::runtime::parallel;
use crate::select;
use descent::Descent;
use population::Cooling;
use replica::Geometry;

/// A fixed number of samples is spread over at least this many populations.
const FEWEST_POPULATIONS: u64 = 48;
/// If fewer populations than this carry the weight, their spread says too little.
const FEWEST_EFFECTIVE: f64 = 14.0;
/// The error grows by this over the effective populations: an allowance, as in Student's t, for a
/// spread that is itself estimated.
const STUDENT_ALLOWANCE: f64 = 1.5;

/// An estimate of the number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// Its decimal logarithm: negative infinity if there is proved to be no solution, and `None` if
    /// the budget was too small to reach one. JSON has no infinity, so there both are `null`.
    pub log10_total: Option<f64>,
    /// The decimal logarithm of the solutions up to rotation and reflection, where a count has
    /// those. Samples do not give it where values may repeat, since a symmetric solution has fewer
    /// images than the others.
    pub log10_distinct: Option<f64>,
    /// One standard error of those, or `None` if the budget was too small for a sound one.
    pub log10_error: Option<f64>,
    /// The grids that were sampled. There are none if the solutions were quick to count.
    pub samples: u64,
}

impl Estimate {
    fn exact(total: f64, distinct: Option<f64>) -> Self {
        Self {
            log10_total: Some(total),
            log10_distinct: distinct,
            log10_error: Some(0.0),
            samples: 0,
        }
    }

    fn unknown(samples: u64) -> Self {
        Self {
            log10_total: None,
            log10_distinct: None,
            log10_error: None,
            samples,
        }
    }
}

/// Estimates how many solutions a puzzle has.
///
/// With `samples`, the result depends on the seed alone. Without, it runs until the stop signal,
/// unless the solutions are quick to count.
pub fn estimate(
    puzzle: &Puzzle,
    samples: Option<u64>,
    control: &Control,
) -> Result<Estimate, Error> {
    let none = || {
        Estimate::exact(
            f64::NEG_INFINITY,
            puzzle.images().map(|_| f64::NEG_INFINITY),
        )
    };
    match try_to_estimate(puzzle, samples, control) {
        Ok(estimate) => Ok(estimate),
        Err(halt) => halt.settle(|_| none(), || Estimate::unknown(0)),
    }
}

fn try_to_estimate(
    puzzle: &Puzzle,
    samples: Option<u64>,
    control: &Control,
) -> Result<Estimate, Halt> {
    let model = match presolve(puzzle, control)? {
        Presolved::Rational => return counted(puzzle, control)?.ok_or(Error::Infinite.into()),
        Presolved::Runs(_) => return counted(puzzle, control)?.ok_or(Error::SeveralRuns.into()),
        Presolved::Discrete(model) => model,
    };
    let problem = &model.problem;
    let cooling = Geometry::new(problem).filter(|_| select::cools(problem));
    // An empty square that can be cooled always is, since its samples are what is asked for.
    let is_empty_board = cooling.is_some() && puzzle.is_blank();
    if !is_empty_board && let Some(exact) = counted(puzzle, control)? {
        return Ok(exact);
    }
    let sampler = match cooling {
        Some(board) => Estimator::Cooling(Cooling::new(board)),
        None => Estimator::Descent(Box::new(Descent::new(&model, control)?)),
    };
    let mut estimate = sampler.run(samples, control);
    if let Some(images) = puzzle.images()
        && problem.pool.is_distinct()
    {
        let log10_symmetries = f64::from(images).log10();
        estimate.log10_distinct = estimate.log10_total.map(|total| total - log10_symmetries);
    }
    Ok(estimate)
}

/// The exact count, if it is quick. It is `None` too if there are infinitely many.
fn counted(puzzle: &Puzzle, control: &Control) -> Result<Option<Estimate>, Halt> {
    let control = control.quiet().on_forecast(&select::counts_for_estimate);
    let outcome = count(puzzle, &control)?.outcome;
    let Some(total) = outcome.total() else {
        return Ok(None);
    };
    let distinct = outcome.distinct().map(|distinct| distinct.log10());
    Ok(Some(Estimate::exact(total.log10(), distinct)))
}

enum Estimator {
    Cooling(Cooling),
    Descent(Box<Descent>),
}

impl Estimator {
    fn run(&self, samples: Option<u64>, control: &Control) -> Estimate {
        let (full_size, why) = match self {
            Self::Cooling(cooling) => (cooling.full_size, "a roomy plain square can be cooled"),
            Self::Descent(descent) => (descent.full_size, "any search tree can be sampled"),
        };
        control.announce(Decision {
            algorithm: Algorithm::MONTE_CARLO,
            why,
        });
        let size = match samples {
            Some(samples) => (samples / FEWEST_POPULATIONS).clamp(1, full_size),
            None => full_size,
        };
        let populations = samples.map_or(u64::MAX, |samples| samples / size);
        let sample = |index: u64| {
            control.report(index as f64 / populations as f64);
            self.log_count(size as usize, &mut control.random(index), control)
        };
        let bytes = match self {
            Self::Cooling(cooling) => cooling.bytes(size),
            Self::Descent(descent) => descent.bytes(size),
        };
        let indices = (0..populations).take_while(|_| !control.stopped());
        let results = parallel::map(parallel::workers(bytes), indices, sample);
        let log_counts: Vec<f64> = results.into_iter().flatten().collect();
        summarise(&log_counts, size)
    }

    /// The natural logarithm of what one population finds, or `None` if the stop signal came.
    fn log_count(&self, size: usize, random: &mut Random, control: &Control) -> Option<f64> {
        match self {
            Self::Cooling(cooling) => cooling.cool(size, random, control),
            Self::Descent(descent) => descent.descend(size, random, control),
        }
    }
}

/// Averages the counts that populations of this size found, which are given as natural logarithms.
fn summarise(log_counts: &[f64], size: u64) -> Estimate {
    let populations = log_counts.len() as f64;
    let samples = log_counts.len() as u64 * size;
    let log_greatest = log_counts.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    if !log_greatest.is_finite() {
        return Estimate::unknown(samples);
    }
    // The counts themselves would overflow, so these are relative to the greatest.
    let shares = || {
        log_counts
            .iter()
            .map(|log_count| (log_count - log_greatest).exp())
    };
    let total: f64 = shares().sum();
    let log_total = log_greatest + (total / populations).ln();

    // Kish's effective sample size. The mean's relative error is also its logarithm's error.
    let effective = total * total / shares().map(|share| share * share).sum::<f64>();
    let relative_variance = (populations / effective - 1.0).max(0.0) / (populations - 1.0);
    let error = relative_variance.sqrt() * (1.0 + STUDENT_ALLOWANCE / effective);
    let is_sound = effective >= FEWEST_EFFECTIVE;
    Estimate {
        log10_total: Some(log_total / LN_10),
        log10_distinct: None,
        log10_error: if is_sound { Some(error / LN_10) } else { None },
        samples,
    }
}

#[cfg(test)]
mod tests;
