//! The prime factors and the divisors of a number.

use super::error::{Error, Limit};

/// A number as its primes, in ascending order, each with its exponent.
pub(crate) type Factors = Vec<(u64, u32)>;

/// The number must not be 0.
pub(crate) fn prime_factors(mut number: u64) -> Result<Factors, Error> {
    let (mut factors, mut trial) = (Vec::new(), 1);
    while number > 1 {
        let (root, _) = primal_check::as_perfect_power(number);
        trial = if primal_check::miller_rabin(root) {
            root
        } else {
            let mut trials = trial + 1..=Limit::Factor.most();
            (trials.find(|&it| number.is_multiple_of(it))).ok_or(Limit::Factor)?
        };
        let exponent = exponent_in(number, trial);
        factors.push((trial, exponent));
        number /= trial.pow(exponent);
    }
    Ok(factors)
}

/// How many times a prime divides a number that is not 0.
pub(crate) fn exponent_in(mut number: u64, prime: u64) -> u32 {
    let mut exponent = 0;
    while number.is_multiple_of(prime) {
        (number, exponent) = (number / prime, exponent + 1);
    }
    exponent
}

/// The divisors of a number that are at most `most`, in no order.
pub(crate) fn divisors(factors: &[(u64, u32)], most: u64) -> Result<Vec<u64>, Error> {
    let mut divisors = vec![1u64];
    for &(prime, exponent) in factors {
        let mut last = 0..divisors.len();
        for _ in 0..exponent {
            for index in last.clone() {
                divisors.extend(divisors[index].checked_mul(prime).filter(|&it| it <= most));
            }
            Limit::Pool.admit(divisors.len())?;
            last = last.end..divisors.len();
        }
    }
    Ok(divisors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn divisors_are_those_of_trial_division() {
        for number in 1..2000 {
            let mut found = divisors(&prime_factors(number).unwrap(), 500).unwrap();
            found.sort_unstable();
            assert!((1..=500).filter(|it| number % it == 0).eq(found));
        }
    }

    #[test]
    fn one_large_prime_is_found_and_two_are_refused() {
        let [one, other] = [100_000_007, 100_000_037];
        assert_eq!(
            prime_factors(12 * one * one),
            Ok(vec![(2, 2), (3, 1), (one, 2)])
        );
        assert_eq!(prime_factors(one * other), Err(Limit::Factor.into()));
    }
}
