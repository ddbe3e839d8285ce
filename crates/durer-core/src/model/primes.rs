//! The primes of a pool. The open pool is listed only as far as its puzzle is likely to need.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use super::error::{Error, Limit};
use super::puzzle::Puzzle;
use super::value::Value;

/// The open pool reaches at least this far, and this much further for each cell.
const LEAST_REACH: i64 = 2000;
const REACH_PER_CELL: i64 = 100;
/// A range is sieved by the primes up to this many times its width. Past that, few would strike it.
const DIVISORS_PER_NUMBER: i64 = 4;

/// The range that was sieved last, with its primes. The puzzles of a batch mostly share one.
static SIEVED: Mutex<(RangeInclusive<i64>, Vec<i64>)> = Mutex::new((0..=0, Vec::new()));

pub(crate) fn is_prime(value: Value) -> bool {
    let natural = value.as_integer().and_then(|it| u64::try_from(it).ok());
    natural.is_some_and(primal_check::miller_rabin)
}

/// The primes from `low` to `high`, of which there must be one.
pub(crate) fn between(low: i64, high: i64) -> Result<Vec<i64>, Error> {
    if high - low.max(0) > Limit::Primes.most() as i64 {
        return Err(Limit::Primes.into());
    }
    let (range, known) = &mut *SIEVED.lock().unwrap_or_else(PoisonError::into_inner);
    if !range.contains(&low) || !range.contains(&high) {
        (*known, *range) = (sieve(low, high), low..=high);
    }
    let mut primes = known.clone();
    primes.retain(|prime| (low..=high).contains(prime));
    if primes.is_empty() {
        return Err(Error::invalid(format!(
            "there is no prime from {low} to {high}"
        )));
    }
    Ok(primes)
}

/// The sieve of Eratosthenes, on one range. A short range of large numbers is sieved only in part,
/// and what is left of it is tested.
fn sieve(low: i64, high: i64) -> Vec<i64> {
    let low = low.max(2);
    if high < low {
        return Vec::new();
    }
    let width = high - low + 1;
    let largest_divisor = high.isqrt().min(DIVISORS_PER_NUMBER * width);
    let mut is_struck = vec![false; width as usize];
    for divisor in sieve(2, largest_divisor) {
        let first = divisor.max((low - 1) / divisor + 1) * divisor;
        for place in (first - low..width).step_by(divisor as usize) {
            is_struck[place as usize] = true;
        }
    }
    let is_sieved_whole = largest_divisor == high.isqrt();
    let left = (low..=high).filter(|number| !is_struck[(number - low) as usize]);
    left.filter(|&number| is_sieved_whole || is_prime(number.into()))
        .collect()
}

/// Where the primes from `low` up are cut off: past every sum that is stated, and past the sum of
/// a line of the largest clues.
pub(crate) fn reach(puzzle: &Puzzle, low: i64) -> i64 {
    let shape = puzzle.shape();
    let size = |value: &Value| value.numerator() / value.denominator();
    let largest_clue = puzzle.clues().iter().flatten().map(size).fold(0, i64::max);
    let sums = puzzle.rules().sum.into_iter().chain(shape.own_sums());
    let largest_sum = sums.map(|sum| size(&sum)).fold(0, i64::max);
    let lengths = shape.listed_lines().iter().map(Vec::len);
    let longest_line = lengths.fold(shape.order().unwrap_or(0), usize::max) as i64;

    let low = low.max(0);
    let needed = largest_clue.saturating_mul(longest_line).max(largest_sum);
    let spare = LEAST_REACH + REACH_PER_CELL * shape.cells() as i64;
    let furthest = (low + Limit::Primes.most() as i64).min(Limit::Value.most() as i64);
    needed.max(low).saturating_add(spare).min(furthest)
}

#[test]
fn the_sieve_agrees_with_the_test_of_each_number() {
    let limit = Limit::Value.most() as i64;
    // Each range but the second and the third lies outside the one before it.
    for (low, high) in [
        (-5, 3000),
        (2, 2),
        (24, 841),
        (2999, 9409),
        (limit - 500, limit),
    ] {
        let tested: Vec<i64> = (low..=high).filter(|&it| is_prime(it.into())).collect();
        assert_eq!(between(low, high).unwrap(), tested);
    }
    assert!(between(24, 28).is_err() && between(-9, 1).is_err());
}
