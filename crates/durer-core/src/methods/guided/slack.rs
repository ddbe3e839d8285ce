//! Proves how much energy a search may add before no solution is left below it.
//!
//! A solution uses every value, so its sum of squares S is known. By `guide`, that sum is also the
//! first energy plus each level's k (v − ideal)². No term is negative, so once the terms so far
//! pass S less the first energy, the state has no solution.
//!
//! The search has those terms only in floats, so the allowance has a margin for each error:
//!
//! 1. The guide's own numbers are rounded. Both sides of the identity are quadratic polynomials in
//!    the choices. Their difference is written out, and bounded term by term.
//! 2. An ideal is a rounded dot product, and is off by at most some ε. By the triangle inequality,
//!    that adds at most √(Σ k ε²) to the square root of the sum.
//! 3. Squaring and adding up round too, which changes the sum by a small share.

use super::guide::{Guide, cells};
use super::levels::Levels;
use super::reduced::Reduced;

/// The relative error of one operation on `f32`, rounded up generously.
const ROUNDING: f64 = f32::EPSILON as f64;
/// The operations that make one term, besides its ideal.
const ROUNDINGS_PER_TERM: usize = 8;

/// A constant, and then a factor for each level's choice.
type Linear = Vec<f64>;

/// What the terms, as a search computes them, may add up to on the way to any solution.
pub(super) fn allowance(reduced: &Reduced, levels: &Levels, guide: &Guide) -> f32 {
    let reach = reduced.reach() as f64;
    let squares = reduced.sum_of_squares();
    // The polynomials are in `f64`, whose errors are far below one rounding of an `f32`.
    let flaw = flaw(levels, guide, reach) + ROUNDING * (squares + guide.energy);
    let exact = squares - guide.energy + flaw;
    if exact < 0.0 {
        return -1.0;
    }

    let mut drift = 0.0;
    for (level, guide) in levels.levels.iter().zip(&guide.levels) {
        let factors = guide.ideal.as_flattened().iter().zip(&levels.largest_rests);
        let size: f64 = factors.map(|(&it, rest)| f64::from(it.abs()) * rest).sum();
        let error = ROUNDING * (level.open.rows + 1) as f64 * size;
        drift += f64::from(guide.stiffness) * error * error;
    }
    let share = ROUNDING * (levels.levels.len() + ROUNDINGS_PER_TERM) as f64;
    ((exact.sqrt() + drift.sqrt()).powi(2) * (1.0 + share)) as f32
}

/// A bound on how far the guide's terms miss the sum of squares, while no choice passes `reach`.
fn flaw(levels: &Levels, guide: &Guide, reach: f64) -> f64 {
    let size = levels.levels.len() + 1;
    let mut difference = vec![vec![0.0; size]; size];
    difference[0][0] = -guide.energy;
    let mut add_square = |weight: f64, linear: &Linear| {
        for (row, one) in difference.iter_mut().zip(linear) {
            for (entry, other) in row.iter_mut().zip(linear) {
                *entry += weight * one * other;
            }
        }
    };

    // Choices are in units of `reach`, so that none is larger than 1.
    let constants = levels.constants.as_flattened().iter();
    let mut rests: Vec<Linear> = constants.map(|&it| vec![it.into()]).collect();
    for (depth, (level, guide)) in levels.levels.iter().zip(&guide.levels).enumerate() {
        let mut choice = vec![0.0; depth + 1];
        choice.push(reach);
        add_square(cells(level.is_pair).into(), &choice);

        let mut deviation = choice;
        for (rest, &factor) in rests.iter().zip(guide.ideal.as_flattened()) {
            for (entry, term) in deviation.iter_mut().zip(rest) {
                *entry -= f64::from(factor) * term;
            }
        }
        add_square(-f64::from(guide.stiffness), &deviation);

        for (rest, &factor) in rests.iter_mut().zip(level.column.as_flattened()) {
            rest.push(-f64::from(factor) * reach);
        }
        for forced in &level.forced {
            let weight = f64::from(cells(forced.is_pair)) / f64::from(forced.divisor).powi(2);
            add_square(weight, &rests[forced.lane]);
        }
    }
    difference.iter().flatten().map(|entry| entry.abs()).sum()
}
