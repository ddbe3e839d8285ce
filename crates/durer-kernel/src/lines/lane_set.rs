//! One bit for each matrix of a batch, so that one vector instruction works on hundreds of them.
//!
//! A comparison gives a byte for each lane. Eight such results are laid over each other, so lane
//! `BYTES` × k + j is bit k of byte j, and no bit has to move sideways.

use std::ops::{BitAnd, BitOr};

use super::batch::BATCH;
use crate::vector::{Bits, Vector};

const BYTES: usize = BATCH / 8;
const WORDS: usize = BYTES / size_of::<u64>();

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(not(target_feature = "simd128"), repr(align(64)))]
pub(super) struct LaneSet {
    words: Bits,
}

impl LaneSet {
    pub(super) const FULL: Self = Self {
        words: [u64::MAX; WORDS],
    };

    /// The lanes that pass a test.
    #[inline(always)]
    pub(super) fn of(test: impl Fn(usize) -> bool) -> Self {
        let mut bytes = [0; BYTES];
        for (place, byte) in bytes.iter_mut().enumerate() {
            for bit in 0..8 {
                *byte |= u8::from(test(BYTES * bit + place)) << bit;
            }
        }
        let mut set = Self::default();
        for (word, bytes) in set.words.iter_mut().zip(bytes.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        set
    }

    /// Its lanes, in no useful order.
    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.words.into_iter().enumerate() {
            while word != 0 {
                let bit = word.trailing_zeros() as usize;
                visit(BYTES * (bit % 8) + 8 * index + bit / 8);
                word &= word - 1;
            }
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, lane: usize) -> bool {
        let (bit, place) = (lane / BYTES, lane % BYTES);
        self.words[place / 8] >> (8 * (place % 8) + bit) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.words.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn len(self) -> u64 {
        self.words
            .iter()
            .map(|word| u64::from(word.count_ones()))
            .sum()
    }

    /// Takes the set as one binary digit of a number in each lane, adds two more sets to it, and
    /// returns the carry.
    #[inline(always)]
    pub(super) fn add_both(&mut self, vector: impl Vector, one: Self, other: Self) -> Self {
        let [digits, carries] = vector.add_bits([one.words, other.words, self.words]);
        self.words = digits;
        Self { words: carries }
    }

    #[inline(always)]
    fn word_by_word(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.words[word] = operation(self.words[word], other.words[word]);
        }
        self
    }
}

impl BitAnd for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.word_by_word(other, u64::bitand)
    }
}

impl BitOr for LaneSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.word_by_word(other, u64::bitor)
    }
}
