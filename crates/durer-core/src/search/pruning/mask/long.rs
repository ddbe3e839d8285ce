//! A mask of any width, in a `bitvec` box that is allocated once and then changed in place.
//!
//! ```text
//!          word 0       word 1        word 2
//! rank     0 ... 63     64 ... 127    128 ... 149 | padding, always 0      (a width of 150)
//! ```
//!
//! Since the padding is zero, masks can be combined, compared and counted a whole word at a time.

use std::ops::Range;

use bitvec::boxed::BitBox;
use bitvec::vec::BitVec;

use super::operations::Mask;

const WORD_BITS: usize = usize::BITS as usize;

#[derive(Clone)]
pub(crate) struct LongMask(BitBox);

impl LongMask {
    #[inline]
    fn words(&self) -> &[usize] {
        self.0.as_raw_slice()
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [usize] {
        self.0.as_raw_mut_slice()
    }

    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(usize, usize) -> usize) {
        for (own, &other) in self.words_mut().iter_mut().zip(other.words()) {
            *own = operation(*own, other);
        }
    }

    #[inline]
    fn common_words(&self, other: &Self) -> impl Iterator<Item = usize> {
        let pairs = self.words().iter().zip(other.words());
        pairs.map(|(own, other)| own & other)
    }
}

/// The ranks in a mask's words, in ascending order.
#[inline]
fn ranks_in(words: impl Iterator<Item = usize>) -> impl Iterator<Item = usize> {
    let mut words = words.enumerate();
    let (mut index, mut rest) = (0, 0usize);
    std::iter::from_fn(move || {
        while rest == 0 {
            (index, rest) = words.next()?;
        }
        let bit = rest.trailing_zeros() as usize;
        rest &= rest - 1;
        Some(index * WORD_BITS + bit)
    })
}

impl PartialEq for LongMask {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl Mask for LongMask {
    const ALLOCATES: bool = true;

    fn empty(width: usize) -> Self {
        let padded = width.next_multiple_of(WORD_BITS);
        Self(BitVec::repeat(false, padded).into_boxed_bitslice())
    }

    fn full(width: usize) -> Self {
        let mut mask = Self::empty(width);
        mask.0[..width].fill(true);
        mask
    }

    #[inline]
    fn insert_if(&mut self, rank: usize, wanted: bool) {
        self.words_mut()[rank / WORD_BITS] |= usize::from(wanted) << (rank % WORD_BITS);
    }

    #[inline]
    fn remove(&mut self, rank: usize) {
        self.0.set(rank, false);
    }

    #[inline]
    fn clear(&mut self) {
        self.words_mut().fill(0);
    }

    #[inline]
    fn copy_from(&mut self, other: &Self) {
        self.words_mut().copy_from_slice(other.words());
    }

    #[inline]
    fn intersect(&mut self, other: &Self) {
        self.combine(other, |own, other| own & other);
    }

    #[inline]
    fn unite(&mut self, other: &Self) {
        self.combine(other, |own, other| own | other);
    }

    #[inline]
    fn subtract(&mut self, other: &Self) {
        self.combine(other, |own, other| own & !other);
    }

    #[inline]
    fn unite_common(&mut self, one: &Self, other: &Self) {
        for (own, common) in self.words_mut().iter_mut().zip(one.common_words(other)) {
            *own |= common;
        }
    }

    fn keep_only(&mut self, ranks: Range<usize>) {
        self.0[..ranks.start].fill(false);
        self.0[ranks.end..].fill(false);
    }

    #[inline]
    fn contains(&self, rank: usize) -> bool {
        self.0[rank]
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.words().iter().all(|&word| word == 0)
    }

    #[inline]
    fn count(&self) -> usize {
        let words = self.words().iter();
        words.map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn count_common(&self, other: &Self) -> usize {
        let words = self.common_words(other);
        words.map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    fn ascending(&self) -> impl Iterator<Item = usize> {
        ranks_in(self.words().iter().copied())
    }

    #[inline]
    fn descending(&self) -> impl Iterator<Item = usize> {
        let mut words = self.words().iter().copied().enumerate();
        let (mut index, mut rest) = (0, 0usize);
        std::iter::from_fn(move || {
            while rest == 0 {
                (index, rest) = words.next_back()?;
            }
            let bit = rest.ilog2() as usize;
            rest ^= 1 << bit;
            Some(index * WORD_BITS + bit)
        })
    }

    #[inline]
    fn common(&self, other: &Self) -> impl Iterator<Item = usize> {
        ranks_in(self.common_words(other))
    }
}
