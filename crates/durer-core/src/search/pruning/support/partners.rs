//! For each sum, which values have a partner that completes it. This lets the exact test of a short
//! line skip most values, and run without a branch on the rest.
//!
//! ```text
//! values        1   2   4   5   6
//! sum 7         1   1   0   1   1      1 + 6 and 2 + 5
//! sum 8         0   1   0   0   1      2 + 6, but not 4 + 4
//! ```
//!
//! It prunes exactly what the general test does, in less time. With the general test alone, a count
//! by `support` took 2.3 times as long.

use crate::search::pruning::mask::{Mask, SpareMasks};
use crate::search::pruning::ranked::RankedSystem;

/// A rank is stored in a byte.
const MOST_VALUES: usize = 256;
/// There is a mask for every sum up to twice the largest value.
const LARGEST_VALUE: i64 = 2048;

pub(super) struct Partners<M> {
    /// By sum: the ranks that another, different value completes.
    completed: Vec<M>,
    /// By value: its rank.
    ranks: Vec<u8>,
}

impl<M: Mask> Partners<M> {
    /// Applies to few, small values, none of which may be used twice.
    pub(super) fn new(table: &RankedSystem) -> Option<Self> {
        let largest = *table.values.last()?;
        if !table.distinct || largest > LARGEST_VALUE || table.width() > MOST_VALUES {
            return None;
        }
        let mut completed = vec![M::empty(table.width()); 2 * largest as usize + 1];
        let mut ranks = vec![0; largest as usize + 1];
        for (rank, &value) in table.values.iter().enumerate() {
            ranks[value as usize] = rank as u8;
            for &other in &table.values {
                completed[(value + other) as usize].insert_if(rank, other != value);
            }
        }
        Some(Self { completed, ranks })
    }

    /// Adds to `kept` the ranks of `first` and of `second` that make `sum` together.
    #[inline(always)]
    pub(super) fn mark_pairs(
        &self,
        values: &[i64],
        sum: i64,
        [first, second]: [&M; 2],
        kept: &mut [M; 2],
    ) {
        // A negative sum becomes a huge one, so one comparison tests both ends.
        if sum as u64 >= self.completed.len() as u64 {
            return;
        }
        for one in first.common(&self.completed[sum as usize]) {
            let other = usize::from(self.ranks[(sum - values[one]) as usize]);
            let fits = second.contains(other);
            kept[0].insert_if(one, fits);
            kept[1].insert_if(other, fits);
        }
    }

    /// Keeps the ranks that make `sum` as three different ones: each of `first` leaves a sum for a
    /// pair of the others.
    #[inline(always)]
    pub(super) fn mark_triples(
        &self,
        values: &[i64],
        sum: i64,
        [first, second, third]: [&M; 3],
        kept: &mut [M; 3],
        spares: &mut SpareMasks<M>,
    ) {
        let (mut twos, mut threes) = (spares.empty(), spares.empty());
        let mut pairs = [spares.empty(), spares.empty()];
        for one in first.ascending() {
            twos.copy_from(second);
            twos.remove(one);
            threes.copy_from(third);
            threes.remove(one);
            pairs[0].clear();
            pairs[1].clear();
            self.mark_pairs(values, sum - values[one], [&twos, &threes], &mut pairs);
            kept[0].insert_if(one, !pairs[0].is_empty());
            kept[1].unite(&pairs[0]);
            kept[2].unite(&pairs[1]);
        }
        spares.recycle_all([twos, threes]);
        spares.recycle_all(pairs);
    }
}
