//! One number for each of many matrices, in an array that the compiler turns into vectors.

use num_traits::{AsPrimitive, WrappingAdd, WrappingSub, Zero};

/// The matrices in a batch, each in a lane of its own.
pub(super) const BATCH: usize = 128;

/// An unsigned integer that holds a value modulo its size.
pub(super) trait Word:
    Copy + Ord + Zero + WrappingAdd + WrappingSub + Into<u64> + Send + 'static
{
    fn wrap(value: i64) -> Self;
}

impl<W> Word for W
where
    W: Copy + Ord + Zero + WrappingAdd + WrappingSub + Into<u64> + Send + 'static,
    i64: AsPrimitive<W>,
{
    #[inline(always)]
    fn wrap(value: i64) -> Self {
        value.as_()
    }
}

/// Aligned to a cache line, so that no vector straddles two.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Batch<T> {
    pub lanes: [T; BATCH],
}

impl<T: Copy> Batch<T> {
    #[inline(always)]
    pub(super) fn splat(value: T) -> Self {
        Self {
            lanes: [value; BATCH],
        }
    }

    /// Combines each lane with the same lane of `other`.
    #[inline(always)]
    pub(super) fn update<U: Copy>(&mut self, other: &Batch<U>, operation: impl Fn(T, U) -> T) {
        for lane in 0..BATCH {
            self.lanes[lane] = operation(self.lanes[lane], other.lanes[lane]);
        }
    }
}
