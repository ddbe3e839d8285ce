//! Which of a unit's splits into rows are visited: all from some place on, or a random one.
//!
//! A sample is Knuth's. It takes one candidate for each row, and so stands for as many splits as the
//! product of the numbers of candidates.

use std::ops::Range;

use super::mask::{MOST_ORDER, spread, squeeze};
use crate::counter::{Extent, Place};
use crate::mix::mix;

/// A place names these two rows, counted from 0.
const THIRD: usize = 2;
const FOURTH: usize = 3;

pub(super) struct Course {
    first: u64,
    least_third: u32,
    /// It holds only under the least third.
    least_fourth: u32,
    most_effort: u64,
    /// Whether a fourth row has been taken. A slice takes at least one.
    has_begun: bool,
    /// A sample's last random number.
    random: Option<u64>,
    /// The splits that the one in hand stands for.
    pub ways: u64,
    pub effort: u64,
}

impl Course {
    pub(super) fn new(extent: Extent, first: u64) -> Self {
        let ([third, fourth], most_effort, random) = match extent {
            Extent::Slice { from, effort } => (from, effort, None),
            Extent::Sample { seed } => ([0, 0], u64::MAX, Some(seed)),
        };
        Self {
            first,
            least_third: squeeze(third, first),
            least_fourth: squeeze(fourth, first),
            most_effort,
            has_begun: false,
            random,
            ways: 1,
            effort: 0,
        }
    }

    /// Which of the ascending candidates to try as row `index`, after these rows.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        index: usize,
        rows: &[u32; MOST_ORDER],
        candidates: &[u32],
    ) -> Range<usize> {
        if let Some(random) = &mut self.random {
            *random = mix(*random);
            self.ways *= candidates.len() as u64;
            let chosen = (*random % candidates.len() as u64) as usize;
            return chosen..chosen + 1;
        }
        let least = match index {
            THIRD => self.least_third,
            FOURTH if rows[THIRD] == self.least_third => self.least_fourth,
            _ => return 0..candidates.len(),
        };
        candidates.partition_point(|&row| row < least)..candidates.len()
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, effort: u64) {
        self.effort += self.ways * effort;
    }

    /// The place to go on from, if it is time to pause before row `index`, which was just chosen.
    #[inline(always)]
    pub(super) fn pause(&mut self, index: usize, rows: &[u32; MOST_ORDER]) -> Option<Place> {
        let is_due = index == FOURTH && self.has_begun && self.effort >= self.most_effort;
        self.has_begun |= index == FOURTH;
        is_due.then(|| [THIRD, FOURTH].map(|index| spread(rows[index], self.first)))
    }
}
