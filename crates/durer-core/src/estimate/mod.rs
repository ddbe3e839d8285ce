//! Estimates the number of squares by sequential Monte Carlo.
//!
//! A population of random grids is cooled until only magic ones are left, and the share of its weight
//! that survives is an unbiased estimate of the share of all grids that are magic. Populations are
//! independent, so their spread gives the standard error.

mod grid;
mod population;

use std::f64::consts::LN_10;

use crate::algebra::{Halt, Problem};
use crate::model::{Error, Puzzle};
use crate::{Control, parallel};
use population::Schedule;

/// A fixed number of samples is spread over at least this many populations.
const FEWEST_POPULATIONS: u64 = 48;
/// If fewer populations than this carry the weight, their spread says too little.
const FEWEST_EFFECTIVE: f64 = 14.0;

/// An estimate of the number of squares up to rotation and reflection.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// Its decimal logarithm: negative infinity if there is proved to be no square, and `None` if the
    /// budget was too small to reach one.
    pub log10_distinct: Option<f64>,
    /// One standard error of that, or `None` if the budget was too small for a sound one.
    pub log10_error: Option<f64>,
    /// The grids that were cooled.
    pub samples: u64,
}

/// Estimates how many solutions an empty magic or semi-magic square of evenly spaced values has.
///
/// With `samples`, the result depends on the seed alone. Without, it runs until the stop signal.
pub fn estimate(
    puzzle: &Puzzle,
    samples: Option<u64>,
    control: &Control,
) -> Result<Estimate, Error> {
    let exactly = |log10: f64| {
        Ok(Estimate {
            log10_distinct: Some(log10),
            log10_error: Some(0.0),
            samples: 0,
        })
    };
    let unfit = || {
        Error::invalid(
            "an estimate needs an empty magic or semi-magic square of n² evenly spaced values",
        )
    };
    let problem = match Problem::new(puzzle, &Control::default()) {
        Ok(problem) => problem,
        Err(Halt::Impossible(_)) => return exactly(f64::NEG_INFINITY),
        Err(Halt::Refused(error @ Error::Limit(_))) => return Err(error),
        Err(_) => return Err(unfit()),
    };
    let even = problem.pool.is_used_whole(problem.blanks)
        && problem.pool.holes().is_some()
        && puzzle.is_blank();
    let order = problem.plain_order().filter(|_| even).ok_or_else(unfit)?;
    if order == 1 {
        return exactly(0.0);
    }
    let schedule = Schedule::new(order, puzzle.rules().has_diagonals());
    let size = samples.map_or(schedule.population, |samples| {
        (samples / FEWEST_POPULATIONS).clamp(1, schedule.population)
    });
    let wanted = samples.map_or(u64::MAX, |samples| samples / size);
    let cool = |index: u64| {
        control.report(index as f64 / wanted as f64);
        schedule.cool(size as usize, &mut control.random(index), control)
    };
    let indices = (0..wanted).take_while(|_| !control.stopped());
    let results = parallel::map(parallel::workers(schedule.bytes(size)), indices, cool);
    let logarithms: Vec<f64> = results.into_iter().flatten().collect();
    let classes = (1..=order * order)
        .map(|factor| (factor as f64).ln())
        .sum::<f64>()
        - 8f64.ln();
    Ok(summarise(&logarithms, classes, size))
}

/// Averages the shares, which are given as natural logarithms.
fn summarise(logarithms: &[f64], log_classes: f64, size: u64) -> Estimate {
    let (count, samples) = (logarithms.len() as f64, logarithms.len() as u64 * size);
    let Some(top) = logarithms
        .iter()
        .copied()
        .reduce(f64::max)
        .filter(|top| top.is_finite())
    else {
        return Estimate {
            log10_distinct: None,
            log10_error: None,
            samples,
        };
    };
    let shares = || logarithms.iter().map(|logarithm| (logarithm - top).exp());
    let (total, squares) = (
        shares().sum::<f64>(),
        shares().map(|share| share * share).sum::<f64>(),
    );
    let effective = total * total / squares;
    // The last factor is Student's allowance for a spread that is itself estimated.
    let error =
        ((count / effective - 1.0).max(0.0) / (count - 1.0)).sqrt() * (1.0 + 1.5 / effective);
    Estimate {
        log10_distinct: Some((log_classes + top + (total / count).ln()) / LN_10),
        log10_error: (effective >= FEWEST_EFFECTIVE).then_some(error / LN_10),
        samples,
    }
}
