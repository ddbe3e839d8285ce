//! The primes of a pool.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use super::value::Value;

/// A range is sieved by the primes up to this many times its width. Past that, few would strike it.
const DIVISORS_PER_NUMBER: i64 = 4;

/// The range that was sieved last, with its primes. The puzzles of a batch mostly share one.
static SIEVED: Mutex<(RangeInclusive<i64>, Vec<i64>)> = Mutex::new((0..=0, Vec::new()));

pub(super) fn is_prime(value: Value) -> bool {
    let natural = value.as_integer().and_then(|it| u64::try_from(it).ok());
    natural.is_some_and(primal_check::miller_rabin)
}

/// The primes from `low` to `high`.
pub(super) fn between(low: i64, high: i64) -> Vec<i64> {
    let (range, known) = &mut *SIEVED.lock().unwrap_or_else(PoisonError::into_inner);
    if !range.contains(&low) || !range.contains(&high) {
        (*known, *range) = (sieve(low, high), low..=high);
    }
    let [start, end] = [low - 1, high].map(|bound| known.partition_point(|&prime| prime <= bound));
    known[start..end.max(start)].to_vec()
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

#[test]
fn the_sieve_agrees_with_the_test_of_each_number() {
    let limit = super::Limit::Value.most() as i64;
    // Each range but the second and the third lies outside the one before it.
    for (low, high) in [
        (-5, 3000),
        (2, 2),
        (24, 841),
        (2999, 9409),
        (limit - 500, limit),
    ] {
        let tested: Vec<i64> = (low..=high).filter(|&it| is_prime(it.into())).collect();
        assert_eq!(between(low, high), tested);
    }
    assert!(between(24, 28).is_empty() && between(-9, 1).is_empty());
}
