//! A mask in one integer: rank r is the bit worth 2^r.
//!
//! ```text
//! rest               0 1 0 1 1 0 0 0     {3, 4, 6}: three trailing zeros, so the lowest is 3
//! rest − 1           0 1 0 1 0 1 1 1
//! rest & (rest − 1)  0 1 0 1 0 0 0 0     {4, 6}
//! ```

use std::ops::Range;

use super::operations::Mask;

macro_rules! word_mask {
    ($word:ty) => {
        impl Mask for $word {
            const ALLOCATES: bool = false;

            #[inline(always)]
            fn empty(_: usize) -> Self {
                0
            }

            #[inline(always)]
            fn full(width: usize) -> Self {
                !Self::MAX.unbounded_shl(width as u32)
            }

            // A rank is below the word's width, and a wrapping shift spares the test for that.
            #[inline(always)]
            fn insert_if(&mut self, rank: usize, wanted: bool) {
                *self |= Self::from(wanted).wrapping_shl(rank as u32);
            }

            #[inline(always)]
            fn remove(&mut self, rank: usize) {
                *self &= !(1 << rank);
            }

            #[inline(always)]
            fn clear(&mut self) {
                *self = 0;
            }

            #[inline(always)]
            fn copy_from(&mut self, other: &Self) {
                *self = *other;
            }

            #[inline(always)]
            fn intersect(&mut self, other: &Self) {
                *self &= other;
            }

            #[inline(always)]
            fn unite(&mut self, other: &Self) {
                *self |= other;
            }

            #[inline(always)]
            fn subtract(&mut self, other: &Self) {
                *self &= !other;
            }

            #[inline(always)]
            fn unite_common(&mut self, one: &Self, other: &Self) {
                *self |= one & other;
            }

            #[inline(always)]
            fn keep_only(&mut self, ranks: Range<usize>) {
                *self &= Self::full(ranks.end) & !Self::full(ranks.start);
            }

            #[inline(always)]
            fn contains(&self, rank: usize) -> bool {
                self.wrapping_shr(rank as u32) & 1 == 1
            }

            #[inline(always)]
            fn is_empty(&self) -> bool {
                *self == 0
            }

            #[inline(always)]
            fn count(&self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn count_common(&self, other: &Self) -> usize {
                (self & other).count_ones() as usize
            }

            #[inline(always)]
            fn ascending(&self) -> impl Iterator<Item = usize> {
                self.common(self)
            }

            #[inline(always)]
            fn descending(&self) -> impl Iterator<Item = usize> {
                let mut rest = *self;
                std::iter::from_fn(move || {
                    let rank = rest.checked_ilog2()?;
                    rest ^= 1 << rank;
                    Some(rank as usize)
                })
            }

            #[inline(always)]
            fn common(&self, other: &Self) -> impl Iterator<Item = usize> {
                let mut rest = self & other;
                std::iter::from_fn(move || {
                    if rest == 0 {
                        return None;
                    }
                    let rank = rest.trailing_zeros();
                    rest &= rest - 1;
                    Some(rank as usize)
                })
            }
        }
    };
}

word_mask!(u64);
word_mask!(u128);
