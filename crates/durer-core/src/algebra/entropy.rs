//! A rough guess at the number of solutions, treating each line's sum as an independent Gaussian.
//! It only steers choices of method, and is never reported as a count.

use std::f64::consts::{LN_10, TAU};

use num_traits::ToPrimitive;

use super::term::Interval;
use super::{BLANK, Problem};
use crate::model::Values;

/// At a million solutions a second, 10^14.5 of them take ten years.
const LOG10_WITHIN_REACH: f64 = 14.5;

/// Whether a square of order 6 or more has a finite number of solutions that clearly takes years to visit.
pub(crate) fn is_out_of_reach(problem: &Problem) -> bool {
    let open_ended =
        matches!(problem.puzzle.rules().values, Values::From(_)) && problem.sum.is_none();
    problem.plain_order() >= Some(6)
        && !open_ended
        && log10_solutions(problem).is_some_and(|guess| guess > LOG10_WITHIN_REACH)
}

/// The decimal logarithm, for a magic or semi-magic square.
fn log10_solutions(problem: &Problem) -> Option<f64> {
    problem.plain_order()?;
    let mut pool = problem.pool.clone();
    pool.narrow(0, problem.row_total().unwrap_or(i64::MAX));
    let (size, Interval { low, high }) = (pool.len() as f64, pool.ends());
    let (mean, variance) = if size > 1e6 && pool.holes().is_some() {
        ((low + high) as f64 / 2.0, size * size / 12.0)
    } else {
        let mean = pool.iter().map(|value| value as f64).sum::<f64>() / size;
        (
            mean,
            pool.iter()
                .map(|value| (value as f64 - mean).powi(2))
                .sum::<f64>()
                / size,
        )
    };
    let mut values = pool.iter().peekable();
    let mut logarithm = 0.0;
    let mut copy = 1.0f64;
    for used in 0..problem.blanks {
        logarithm += (if pool.repeats {
            size
        } else {
            (size - used as f64) / copy
        })
        .max(0.0)
        .ln();
        let value = values.next();
        copy = if value.as_ref() == values.peek() {
            copy + 1.0
        } else {
            1.0
        };
    }
    problem.puzzle.for_each_line(|line| {
        let blanks = line
            .cells
            .iter()
            .filter(|&&cell| problem.given[cell] == BLANK)
            .count() as f64;
        let given: f64 = line
            .cells
            .iter()
            .map(|&cell| problem.given[cell].max(0) as f64)
            .sum();
        let total = line
            .target
            .given(problem.sum)
            .and_then(|sum| problem.units.integer_sum(line.cells.len(), sum).to_f64());
        let miss = total.map_or(0.0, |total| total - given - blanks * mean);
        if blanks * variance > 0.0 {
            logarithm -= (miss * miss / (2.0 * blanks * variance)
                + (TAU * blanks * variance).ln() / 2.0)
                .max(0.0);
        }
    });
    Some(logarithm / LN_10).filter(|logarithm| logarithm.is_finite())
}
