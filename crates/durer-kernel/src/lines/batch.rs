//! One number for each of many matrices, in an array that the compiler turns into vectors.

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingSub};

use crate::vector::Bits;

/// The matrices in a batch, each in a lane of its own.
pub(super) const BATCH: usize = 8 * size_of::<Bits>();

/// An unsigned integer that holds a value modulo its size.
pub(super) trait Word:
    PrimInt + WrappingAdd + WrappingSub + Into<u64> + Send + 'static
{
    fn wrap(value: i64) -> Self;
}

impl<W> Word for W
where
    W: PrimInt + WrappingAdd + WrappingSub + Into<u64> + Send + 'static,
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

impl<W: Word> Batch<W> {
    #[inline(always)]
    pub(super) fn splat(value: W) -> Self {
        Self {
            lanes: [value; BATCH],
        }
    }

    /// It builds a new batch, so the compiler need not fear that it overlaps what `value` reads.
    #[inline(always)]
    pub(super) fn of(value: impl Fn(usize) -> W) -> Self {
        let mut batch = Self::splat(W::zero());
        for lane in 0..BATCH {
            batch.lanes[lane] = value(lane);
        }
        batch
    }

    #[inline(always)]
    pub(super) fn plus(&self, other: &Self) -> Self {
        Self::of(|lane| self.lanes[lane].wrapping_add(&other.lanes[lane]))
    }

    #[inline(always)]
    pub(super) fn minus(&self, other: &Self) -> Self {
        Self::of(|lane| self.lanes[lane].wrapping_sub(&other.lanes[lane]))
    }
}
