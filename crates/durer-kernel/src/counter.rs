//! What every kernel does: it takes a work unit, and tallies the squares in it.

use super::vector::Vector;

/// A work unit: the first two rows for the line kernel, and the two lowest planes of digits for
/// the digit kernel. Stored counts name their units by these masks, so their meaning is fixed.
pub type UnitMasks = [u64; 2];
/// A place within a unit of the line kernel: the third and fourth rows. It is stored too.
pub type Place = [u64; 2];

/// What a unit holds, or a slice of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The solutions, with those that a symmetry lets them stand for.
    pub squares: u128,
    /// The partial squares that were visited.
    pub nodes: u64,
    /// Those that a sample really visited, before it was scaled up.
    pub visited: u64,
    /// The nodes, and the other steps at what each costs in nodes.
    pub effort: u64,
    /// Where the unit goes on, unless it is done.
    pub rest: Option<Place>,
}

/// How much of a unit is wanted. A kernel whose units are all short does the whole instead.
#[derive(Clone, Copy)]
pub enum Extent {
    /// From a place on, until about this much effort is spent.
    Slice { from: Place, effort: u64 },
    /// A random part, scaled up so that its tally is an unbiased estimate of the whole unit's.
    Sample { seed: u64 },
}

impl Extent {
    pub const WHOLE: Self = Self::Slice {
        from: [0, 0],
        effort: u64::MAX,
    };
}

/// Where a list's solutions go, as the ranks of their blanks' values. A count has none.
pub type Found<'a> = Option<&'a mut Vec<u8>>;

pub struct Task<'a> {
    pub unit: UnitMasks,
    pub extent: Extent,
    pub found: Found<'a>,
}

/// Goes through units on one thread.
pub struct Counter<'a> {
    pub(crate) run: Box<dyn FnMut(Task) -> Tally + Send + 'a>,
}

impl Counter<'_> {
    pub fn count(&mut self, unit: UnitMasks) -> Tally {
        self.tally(unit, Extent::WHOLE, None)
    }

    pub fn slice(&mut self, unit: UnitMasks, from: Place, effort: u64) -> Tally {
        self.tally(unit, Extent::Slice { from, effort }, None)
    }

    /// An unbiased estimate of `count`, which takes some milliseconds at most.
    pub fn sample(&mut self, unit: UnitMasks, seed: u64) -> Tally {
        self.tally(unit, Extent::Sample { seed }, None)
    }

    /// Also appends one solution of each class under the kernel's symmetries.
    pub fn list(&mut self, unit: UnitMasks, ranks: &mut Vec<u8>) -> Tally {
        self.tally(unit, Extent::WHOLE, Some(ranks))
    }

    /// The general form of those.
    pub fn tally(&mut self, unit: UnitMasks, extent: Extent, found: Found) -> Tally {
        (self.run)(Task {
            unit,
            extent,
            found,
        })
    }
}

/// A kernel's inner loop with its buffers, written once for every instruction set.
///
/// Code gets an instruction set only by being inlined into `Vector::run`. So `count`, and
/// everything hot that it calls, must be `#[inline(always)]`, and no plain closure may call a
/// vector operation.
pub trait InnerLoop: Send {
    fn count<V: Vector>(&mut self, vector: V, task: Task) -> Tally;
}
