//! Bounds on a term from bounds on its variable, and back.

use num_integer::Integer;
use num_traits::Signed;

use crate::presolve::Interval;

/// The least and the most that `factor` × x can be, for x among `values`.
#[inline(always)]
pub(super) fn products<N: Integer + Copy>(factor: N, values: Interval<N>) -> Interval<N> {
    let (one, other) = (factor * values.low, factor * values.high);
    Interval::new(one.min(other), one.max(other))
}

/// The integers x for which `factor` × x is among `products`. The factor must not be zero.
#[inline(always)]
pub(super) fn quotients<N>(factor: N, products: Interval<N>) -> Interval<N>
where
    N: Integer + Signed + Copy,
{
    let Interval { low, high } = if factor.is_positive() {
        products
    } else {
        Interval::new(-products.high, -products.low)
    };
    let size = factor.abs();
    // Nearly every factor is ±1, and division is slow.
    if size.is_one() {
        return Interval::new(low, high);
    }
    Interval::new(low.div_ceil(&size), high.div_floor(&size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotients_are_exactly_the_integers_that_fit() {
        for factor in [-3i64, -1, 1, 2] {
            for (low, high) in [(-7, 7), (1, 5), (-5, -4), (3, 2)] {
                let found = quotients(factor, Interval::new(low, high));
                let fitting = (-20..20).filter(|x| (low..=high).contains(&(factor * x)));
                assert!(fitting.eq(found.low..=found.high), "{factor} {low} {high}");
            }
        }
    }
}
