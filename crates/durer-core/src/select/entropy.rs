//! A rough guess at the number of solutions. It steers choices, and is never reported as a count.
//!
//! The guess is the number of ways to fill the blanks, times the chance that every line adds up.
//! Each line's sum is taken as a Gaussian, independent of the others.

use std::f64::consts::LN_10;

use num_traits::ToPrimitive;

use crate::presolve::{BLANK, Gaussian, Pool, Problem};

/// The decimal logarithm. Where lines depend on each other, it is too low.
pub(super) fn log10_solutions(problem: &Problem) -> Option<f64> {
    let mut pool = problem.pool.clone();
    pool.restrict(0, problem.row_total().unwrap_or(i64::MAX));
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
        let wanted = wanted.and_then(|wanted| problem.scale.integer_sum(cells, wanted).to_f64());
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
