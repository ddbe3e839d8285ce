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

use crate::algebra::Interval;
use crate::search::ladder::mask::Mask;

pub(super) trait ValueMask:
    Mask
    + Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const BITS: i32;
    const NONE: Self;

    fn reversed(self) -> Self;

    /// Moves bit `offset` to bit 0; the offset may be negative or large.
    fn shifted(self, offset: i32) -> Self;

    /// The value's bit, or none if it is out of range.
    fn bit(value: i32) -> Self;

    /// The x for which `base` + x is in the mask.
    #[inline(always)]
    fn reached_by_adding_to(self, base: i32) -> Self {
        self.shifted(base)
    }

    /// The x for which `base` − x is in the mask.
    #[inline(always)]
    fn reached_by_taking_from(self, base: i32) -> Self {
        self.reversed().shifted(Self::BITS - 1 - base)
    }

    /// The values above `floor`, which is at least −1.
    #[inline(always)]
    fn above(self, floor: i64) -> Self {
        self & !Self::full((floor + 1) as usize)
    }

    /// The values of an interval, as far as they fit.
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
            fn reversed(self) -> Self {
                self.reverse_bits()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifts_solve_for_the_choice() {
        let mask: u64 = 0x8000_1234_0000_0f37;
        let holds = |value: i32| mask & u64::bit(value) != 0;
        for base in -200..200 {
            for x in 0..64 {
                let is_in = |choices: u64| choices.contains(x as usize);
                assert_eq!(is_in(mask.reached_by_adding_to(base)), holds(base + x));
                assert_eq!(is_in(mask.reached_by_taking_from(base)), holds(base - x));
            }
        }
    }
}
