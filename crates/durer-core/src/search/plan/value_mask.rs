//! A word in which bit v stands for the value v itself, and not for a rank. Adding a number to
//! every value of the set is then a shift, and negating them is a reversal.
//!
//! ```text
//! value         0 1 2 3 4 5 6 7
//! unused        0 1 1 0 1 1 0 0     {1, 2, 4, 5}
//! y = x + 3     0 1 1 0 0 0 0 0     the x whose y is unused: the mask, shifted by 3
//! y = 5 − x     1 1 0 1 1 0 0 0     the mask reversed, and shifted by 7 − 5
//! ```

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::presolve::Interval;
use crate::search::pruning::mask::Mask;

pub(super) trait ValueMask:
    Mask
    + Copy
    + PartialEq
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const BITS: i32;
    const NONE: Self;

    /// Removes the smallest value, which must be there, and returns it.
    fn take_lowest(&mut self) -> i16;

    /// Moves bit `offset` to bit 0; the offset may be negative or large.
    fn shifted(self, offset: i32) -> Self;

    /// The value's bit, or none if it is out of range.
    fn bit(value: i32) -> Self;

    /// The values of an interval, as far as they fit.
    #[inline(always)]
    fn within(values: Interval) -> Self {
        let below = |value: i64| Self::full(value.clamp(0, Self::BITS.into()) as usize);
        below(values.high + 1) & !below(values.low)
    }
}

macro_rules! value_mask {
    ($word:ty) => {
        impl ValueMask for $word {
            const BITS: i32 = <$word>::BITS as i32;
            const NONE: Self = 0;

            #[inline(always)]
            fn take_lowest(&mut self) -> i16 {
                let lowest = self.trailing_zeros() as i16;
                *self &= *self - 1;
                lowest
            }

            // A negative count becomes a huge one and gives 0, so only the right way contributes.
            #[inline(always)]
            fn shifted(self, offset: i32) -> Self {
                self.unbounded_shr(offset as u32) | self.unbounded_shl(offset.wrapping_neg() as u32)
            }

            #[inline(always)]
            fn bit(value: i32) -> Self {
                (1 as $word).unbounded_shl(value as u32)
            }
        }
    };
}

value_mask!(u64);
value_mask!(u128);

/// The unused values, and their mirror image, which is quicker to keep up than to make afresh.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct UnusedMask<W> {
    pub values: W,
    mirrored: W,
}

impl<W: ValueMask> UnusedMask<W> {
    pub(super) fn of(values: impl Iterator<Item = i64>) -> Self {
        let mut unused = Self {
            values: W::NONE,
            mirrored: W::NONE,
        };
        for value in values {
            unused.values = unused.values | W::bit(value as i32);
            unused.mirrored = unused.mirrored | W::bit(W::BITS - 1 - value as i32);
        }
        unused
    }

    #[inline(always)]
    pub(super) fn holds(self, value: i32) -> bool {
        !(self.values & W::bit(value)).is_empty()
    }

    /// Uses a value, and tells whether it was there. If it is out of range, what is left is wrong.
    #[inline(always)]
    pub(super) fn take(&mut self, value: i32) -> bool {
        let rank = (value & (W::BITS - 1)) as usize;
        let was_there = self.values.contains(rank);
        self.values.remove(rank);
        self.mirrored.remove(rank ^ (W::BITS as usize - 1));
        was_there
    }

    /// The x for which `base` + x is unused.
    #[inline(always)]
    pub(super) fn reached_by_adding_to(self, base: i32) -> W {
        self.values.shifted(base)
    }

    /// The x for which `base` − x is unused.
    #[inline(always)]
    pub(super) fn reached_by_taking_from(self, base: i32) -> W {
        self.mirrored.shifted(W::BITS - 1 - base)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifts_solve_for_the_choice() {
        let mask = UnusedMask::<u64>::of([0, 1, 2, 4, 5, 11, 34, 44, 63].into_iter());
        let holds = |value: i32| mask.holds(value);
        for base in -200..200 {
            for x in 0..64 {
                let is_in = |choices: u64| choices.contains(x as usize);
                assert_eq!(is_in(mask.reached_by_adding_to(base)), holds(base + x));
                assert_eq!(is_in(mask.reached_by_taking_from(base)), holds(base - x));
            }
        }
    }
}
