//! Sets of values as bits: a machine word where they fit, and `bitvec` beyond.
//!
//! A bit stands for a rank: a value's place among those that the clues leave.
//!
//! ```text
//! values left     2   3   5   8  13
//! rank, and bit   0   1   2   3   4      {3, 8} = 0b01010
//! ```

use bitvec::vec::BitVec;

pub(crate) trait Mask: Clone + PartialEq + Send + Sync {
    /// The ranks below `count`, in a mask that has room for `width`.
    fn below(count: usize, width: usize) -> Self;
    fn contains(&self, rank: usize) -> bool;
    /// Adds the rank if `present`, without a branch.
    fn insert_if(&mut self, rank: usize, present: bool);
    fn remove(&mut self, rank: usize);
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn is_empty(&self) -> bool;
    fn count(&self) -> usize;
    fn ascending(&self) -> impl Iterator<Item = usize>;
    fn descending(&self) -> impl Iterator<Item = usize>;

    #[inline(always)]
    fn lowest(&self) -> Option<usize> {
        self.ascending().next()
    }

    #[inline(always)]
    fn highest(&self) -> Option<usize> {
        self.descending().next()
    }
}

macro_rules! word_mask {
    ($word:ty) => {
        impl Mask for $word {
            #[inline(always)]
            fn below(count: usize, _: usize) -> Self {
                Self::MAX
                    .checked_shl(count as u32)
                    .map_or(Self::MAX, |above| !above)
            }
            #[inline(always)]
            fn contains(&self, rank: usize) -> bool {
                self.wrapping_shr(rank as u32) & 1 == 1
            }
            #[inline(always)]
            fn insert_if(&mut self, rank: usize, present: bool) {
                *self |= Self::from(present).wrapping_shl(rank as u32);
            }
            #[inline(always)]
            fn remove(&mut self, rank: usize) {
                *self &= !(1 << rank);
            }
            #[inline(always)]
            fn and(&self, other: &Self) -> Self {
                self & other
            }
            #[inline(always)]
            fn or(&self, other: &Self) -> Self {
                self | other
            }
            #[inline(always)]
            fn minus(&self, other: &Self) -> Self {
                self & !other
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
            fn ascending(&self) -> impl Iterator<Item = usize> {
                let mut rest = *self;
                std::iter::from_fn(move || {
                    let rank = (rest != 0).then(|| rest.trailing_zeros())?;
                    rest &= rest - 1;
                    Some(rank as usize)
                })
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
        }
    };
}

word_mask!(u64);
word_mask!(u128);

/// A mask of any width. Its last word is padded with zeros, so whole words can be combined.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct LongMask(BitVec);

impl LongMask {
    fn combine(&self, other: &Self, operation: impl Fn(usize, usize) -> usize) -> Self {
        let words = self.0.as_raw_slice().iter().zip(other.0.as_raw_slice());
        Self(BitVec::from_vec(
            words.map(|(&own, &other)| operation(own, other)).collect(),
        ))
    }
}

impl Mask for LongMask {
    fn below(count: usize, width: usize) -> Self {
        let mut bits = BitVec::repeat(false, width.next_multiple_of(usize::BITS as usize));
        bits[..count].fill(true);
        Self(bits)
    }
    fn contains(&self, rank: usize) -> bool {
        self.0[rank]
    }
    fn insert_if(&mut self, rank: usize, present: bool) {
        if present {
            self.0.set(rank, true);
        }
    }
    fn remove(&mut self, rank: usize) {
        self.0.set(rank, false);
    }
    fn and(&self, other: &Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
    fn or(&self, other: &Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
    fn minus(&self, other: &Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
    fn is_empty(&self) -> bool {
        self.0.not_any()
    }
    fn count(&self) -> usize {
        self.0.count_ones()
    }
    fn ascending(&self) -> impl Iterator<Item = usize> {
        self.0.iter_ones()
    }
    fn descending(&self) -> impl Iterator<Item = usize> {
        self.0.iter_ones().rev()
    }
}

/// Runs `$body` with `$mask` as the narrowest mask type that holds `$width` ranks.
macro_rules! with_mask {
    ($width:expr, $mask:ident => $body:expr) => {
        match $width {
            0..=64 => {
                type $mask = u64;
                $body
            }
            65..=128 => {
                type $mask = u128;
                $body
            }
            _ => {
                type $mask = crate::search::ladder::mask::LongMask;
                $body
            }
        }
    };
}
pub(crate) use with_mask;
