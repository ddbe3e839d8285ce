//! What a search can do with a set of ranks, however it is stored.

use std::ops::Range;

/// A set of the ranks below some width. Masks that meet in an operation have the same width.
/// Only `empty`, `full` and `clone` may allocate.
pub(crate) trait Mask: Clone + PartialEq + Send + Sync {
    /// Whether making one allocates, so that it pays to reuse it.
    const ALLOCATES: bool;

    fn empty(width: usize) -> Self;
    fn full(width: usize) -> Self;

    /// Adds the rank if `wanted`. It takes no branch, since the condition is hard to predict.
    fn insert_if(&mut self, rank: usize, wanted: bool);
    fn remove(&mut self, rank: usize);
    fn clear(&mut self);
    fn copy_from(&mut self, other: &Self);
    fn intersect(&mut self, other: &Self);
    fn unite(&mut self, other: &Self);
    fn subtract(&mut self, other: &Self);
    /// Adds the ranks that are in both `one` and `other`.
    fn unite_common(&mut self, one: &Self, other: &Self);
    /// Removes the ranks outside a range, whose ends are at most the width.
    fn keep_only(&mut self, ranks: Range<usize>);

    fn contains(&self, rank: usize) -> bool;
    fn is_empty(&self) -> bool;
    fn count(&self) -> usize;
    /// How many ranks are also in `other`.
    fn count_common(&self, other: &Self) -> usize;
    fn ascending(&self) -> impl Iterator<Item = usize>;
    fn descending(&self) -> impl Iterator<Item = usize>;
    /// The ranks that are also in `other`, in ascending order.
    fn common(&self, other: &Self) -> impl Iterator<Item = usize>;

    #[inline(always)]
    fn lowest(&self) -> Option<usize> {
        self.ascending().next()
    }

    #[inline(always)]
    fn highest(&self) -> Option<usize> {
        self.descending().next()
    }

    fn is_subset(&self, other: &Self) -> bool {
        self.count_common(other) == self.count()
    }
}
