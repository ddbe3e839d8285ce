//! A rough guess at the number of solutions. It steers choices, and is never reported as a count.
//!
//! The guess is the number of ways to fill the blanks, times the chance that every line adds up.
//! Each line's sum is taken as a Gaussian, independent of the others.

use std::f64::consts::{LN_10, TAU};

use num_traits::ToPrimitive;

use crate::algebra::{BLANK, Interval, Pool, Problem};

/// A larger range is taken as uniform, and not added up value by value.
const MOST_VALUES_ADDED_UP: u64 = 1_000_000;

/// The decimal logarithm, for a magic or semi-magic square.
pub(super) fn log10_solutions(problem: &Problem) -> Option<f64> {
    problem.plain_order()?;
    let mut pool = problem.pool.clone();
    pool.narrow(0, problem.row_total().unwrap_or(i64::MAX));
    let cell = Gaussian::of(&pool);
    let mut logarithm = ln_fillings(&pool, problem.blanks);
    for line in problem.puzzle.lines() {
        let (mut cells, mut blanks, mut given) = (0, 0.0, 0.0);
        for index in line.cells() {
            cells += 1;
            match problem.given[index] {
                BLANK => blanks += 1.0,
                clue => given += clue as f64,
            }
        }
        let sum = Gaussian {
            mean: given + blanks * cell.mean,
            variance: blanks * cell.variance,
        };
        let wanted = line.sum().given(problem.sum);
        let wanted = wanted.and_then(|wanted| problem.units.integer_sum(cells, wanted).to_f64());
        // An unknown sum is likeliest to be the mean.
        logarithm += sum.ln_chance(wanted.unwrap_or(sum.mean));
    }
    if !logarithm.is_finite() {
        return None;
    }
    Some(logarithm / LN_10)
}

/// The natural logarithm of the ways to give values to the blanks.
fn ln_fillings(pool: &Pool, blanks: usize) -> f64 {
    let size = pool.len() as f64;
    if pool.repeats {
        return blanks as f64 * size.ln();
    }
    let mut values = pool.iter().peekable();
    let mut logarithm = 0.0;
    // Exchanging two copies of a value gives no new filling.
    let mut copy = 1.0;
    for used in 0..blanks {
        logarithm += ((size - used as f64) / copy).max(0.0).ln();
        let value = values.next();
        copy = if value.as_ref() == values.peek() {
            copy + 1.0
        } else {
            1.0
        };
    }
    logarithm
}

struct Gaussian {
    mean: f64,
    variance: f64,
}

impl Gaussian {
    /// Of one value drawn from the pool.
    fn of(pool: &Pool) -> Self {
        let size = pool.len() as f64;
        let is_range = pool.holes().is_some();
        if is_range && pool.len() > MOST_VALUES_ADDED_UP {
            let Interval { low, high } = pool.ends();
            return Self {
                mean: (low + high) as f64 / 2.0,
                variance: size * size / 12.0,
            };
        }
        let mean = pool.iter().map(|value| value as f64).sum::<f64>() / size;
        let squares: f64 = pool.iter().map(|value| (value as f64 - mean).powi(2)).sum();
        Self {
            mean,
            variance: squares / size,
        }
    }

    /// The natural logarithm of the chance of one whole number, which is at most 1.
    fn ln_chance(&self, number: f64) -> f64 {
        if self.variance > 0.0 {
            let miss = number - self.mean;
            -(miss * miss / (2.0 * self.variance) + (TAU * self.variance).ln() / 2.0).max(0.0)
        } else {
            0.0
        }
    }
}
