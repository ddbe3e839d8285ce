//! What every kernel does: it takes a work unit, and tallies the squares in it.

use super::vector::Vector;

/// A work unit: the first two rows for the line kernel, and the two lowest planes of digits for
/// the digit kernel. Stored counts name their units by these masks, so their meaning is fixed.
pub(crate) type UnitMasks = [u64; 2];

/// What one unit holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// The solutions, with those that a symmetry lets them stand for.
    pub squares: u64,
    /// The partial squares that were visited.
    pub nodes: u64,
}

/// Where a list's solutions go, as the ranks of their blanks' values. A count has none.
pub(super) type Found<'a> = Option<&'a mut Vec<u8>>;

/// Goes through units on one thread.
pub(crate) struct Counter<'a> {
    pub(super) run: Box<dyn FnMut(UnitMasks, Found) -> Tally + Send + 'a>,
}

impl Counter<'_> {
    pub(crate) fn count(&mut self, unit: UnitMasks) -> Tally {
        (self.run)(unit, None)
    }

    /// Also appends one solution of each class under the kernel's symmetries.
    pub(crate) fn list(&mut self, unit: UnitMasks, ranks: &mut Vec<u8>) -> Tally {
        (self.run)(unit, Some(ranks))
    }
}

/// A kernel's inner loop with its buffers, written once for every instruction set.
///
/// Code gets an instruction set only by being inlined into a function that enables it. So `count`,
/// and everything hot that it calls, must be `#[inline(always)]`.
pub(super) trait InnerLoop: Send {
    fn count<V: Vector>(&mut self, vector: V, unit: UnitMasks, found: Found) -> Tally;
}
