//! Renumbers a pool's values as small integers from 0 upwards.
//!
//! The map is linear, so sums carry over: 1/2, 3/2 and 7/2 become 0, 1 and 3, and a puzzle over
//! any evenly spaced values becomes the same as one over a range.

use super::value::{Fraction, Value};

/// The integer t stands for the value (offset + step × t) / denominator. Step and denominator are
/// positive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    pub offset: i64,
    pub step: i64,
    pub denominator: i64,
}

impl Scale {
    /// For the integers from `low` upwards.
    pub(crate) const fn counting_from(low: i64) -> Self {
        Self {
            offset: low,
            step: 1,
            denominator: 1,
        }
    }

    /// The value that an integer of the pool stands for, times the denominator.
    #[inline]
    pub(crate) fn numerator(self, integer: i64) -> i64 {
        self.offset + self.step * integer
    }

    /// The value that an integer of the pool stands for.
    #[inline]
    pub(crate) fn value(self, integer: i64) -> Value {
        let numerator = self.numerator(integer);
        if self.denominator == 1 {
            return numerator.into();
        }
        Value::fraction(numerator.into(), self.denominator.into())
            .expect("reducing a 64-bit fraction with a positive denominator keeps it in 64 bits")
    }

    /// The integer for a value, or `None` if the value lies below the pool or between its steps.
    #[inline]
    pub(crate) fn integer(self, value: Value) -> Option<i64> {
        if value.denominator() != 1 && self.denominator % value.denominator() != 0 {
            return None;
        }
        let shifted =
            i64::try_from(value.scaled(self.denominator) - i128::from(self.offset)).ok()?;
        if shifted < 0 || shifted % self.step != 0 {
            return None;
        }
        Some(shifted / self.step)
    }

    /// What the integers of `cells` cells add up to, if their values add up to `sum`.
    pub(crate) fn integer_sum(self, cells: usize, sum: Fraction) -> Fraction {
        let denominator = i128::from(self.denominator);
        let offsets = i128::from(self.offset) * cells as i128;
        // The usual case needs no greatest common divisors.
        if sum.is_integer() && self.step == 1 {
            return (sum.numer() * denominator - offsets).into();
        }
        (sum * denominator - offsets) / i128::from(self.step)
    }

    /// What the values of `cells` cells add up to, if their integers add up to `total`.
    pub(crate) fn value_sum(self, cells: usize, total: i128) -> Fraction {
        let offsets = i128::from(self.offset) * cells as i128;
        Fraction::new(
            offsets + i128::from(self.step) * total,
            self.denominator.into(),
        )
    }
}
