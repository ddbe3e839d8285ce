//! The primes of a pool. The open pool is listed only as far as its puzzle is likely to need.

use super::error::{Error, Limit};
use super::puzzle::Puzzle;
use super::value::Value;

/// The open pool reaches at least this far, and this much further for each cell.
const LEAST_REACH: i64 = 2000;
const REACH_PER_CELL: i64 = 100;

pub(crate) fn is_prime(value: Value) -> bool {
    let natural = value.as_integer().and_then(|it| u64::try_from(it).ok());
    natural.is_some_and(primal_check::miller_rabin)
}

/// The primes from `low` to `high`, of which there must be one.
pub(crate) fn between(low: i64, high: i64) -> Result<Vec<Value>, Error> {
    if high - low.max(0) > Limit::Primes.most() as i64 {
        return Err(Limit::Primes.into());
    }
    let candidates = (low.max(2)..=high).map(Value::from);
    let primes: Vec<Value> = candidates.filter(|&value| is_prime(value)).collect();
    if primes.is_empty() {
        return Err(Error::invalid(format!(
            "there is no prime from {low} to {high}"
        )));
    }
    Ok(primes)
}

/// Where the primes from `low` up are cut off: past every sum that is stated, and past the sum of
/// a line of the largest clues.
pub(crate) fn reach(puzzle: &Puzzle, low: i64) -> i64 {
    let shape = puzzle.shape();
    let size = |value: &Value| value.numerator() / value.denominator();
    let largest_clue = puzzle.clues().iter().flatten().map(size).fold(0, i64::max);
    let own_sums = shape.listed_sums().into_iter().flatten();
    let sums = puzzle.rules().sum.iter().chain(own_sums);
    let largest_sum = sums.map(size).fold(0, i64::max);
    let lengths = shape.listed_lines().iter().map(Vec::len);
    let longest_line = lengths.fold(shape.order().unwrap_or(0), usize::max) as i64;

    let low = low.max(0);
    let needed = largest_clue.saturating_mul(longest_line).max(largest_sum);
    let spare = LEAST_REACH + REACH_PER_CELL * shape.cells() as i64;
    let furthest = (low + Limit::Primes.most() as i64).min(Limit::Value.most() as i64);
    needed.max(low).saturating_add(spare).min(furthest)
}
