//! Makes a block of the next table, without a hash or a random access.
//!
//! A table is sorted by key, and a move keeps keys in order. So each move turns a stretch of the
//! table into a sorted run, and the block is the merger of those runs, with equal states added up.

use std::hint::select_unpredictable;
use std::ops::{AddAssign, Range};

use num_bigint::BigUint;
use num_traits::{One, PrimInt, WrappingSub, Zero};

use super::keys::Move;

/// The states of a table that one block reads, over all the moves. Its runs stay in the cache.
const VISITS_PER_BLOCK: usize = 1 << 14;
/// The blocks are laid out from one in this many.
const VISITS_PER_SAMPLE: usize = 1 << 8;

pub(super) trait Key: PrimInt + WrappingSub + Into<u128> + Send + Sync {}

impl Key for u64 {}
impl Key for u128 {}

/// A number of ways, in the narrowest type that holds it.
pub(super) trait Ways:
    Clone + Ord + Zero + One + for<'a> AddAssign<&'a Self> + Into<BigUint> + Send + Sync
{
    type Wider: Ways + From<Self>;

    /// Whether this many numbers of this size can be added up.
    fn has_room_for(&self, addends: usize) -> bool;
}

impl Ways for u64 {
    type Wider = u128;

    fn has_room_for(&self, addends: usize) -> bool {
        self.checked_mul(addends as u64).is_some()
    }
}

impl Ways for u128 {
    type Wider = BigUint;

    fn has_room_for(&self, addends: usize) -> bool {
        self.checked_mul(addends as u128).is_some()
    }
}

impl Ways for BigUint {
    type Wider = Self;

    fn has_room_for(&self, _: usize) -> bool {
        true
    }
}

#[derive(Clone)]
pub(super) struct TableEntry<K, W> {
    pub key: K,
    pub ways: W,
}

impl<K: Key> Move<K> {
    /// Tests all the fields at once: a subtraction borrows across no boundary if and only if no
    /// field is too small. The bits of a ^ b ^ (a − b) are the borrows.
    #[inline(always)]
    pub(super) fn admits(&self, key: K, boundaries: K) -> bool {
        let borrows = |from: K, taken: K| from ^ taken ^ from.wrapping_sub(&taken);
        ((borrows(key, self.low) | borrows(self.high, key)) & boundaries).is_zero()
    }

    #[inline(always)]
    pub(super) fn target(&self, key: K) -> K {
        key - self.low + self.base
    }

    /// The states that it may take to one of these keys.
    fn sources<'a, W>(
        &self,
        table: &'a [TableEntry<K, W>],
        targets: Range<K>,
    ) -> &'a [TableEntry<K, W>] {
        let table = &table[..table.partition_point(|state| state.key <= self.high)];
        let first_to = |target: K| {
            table.partition_point(|state| state.key < self.low || self.target(state.key) < target)
        };
        &table[first_to(targets.start)..first_to(targets.end)]
    }
}

/// One step from one table.
pub(super) struct Transition<'a, K, W> {
    pub table: &'a [TableEntry<K, W>],
    pub moves: &'a [Move<K>],
    pub boundaries: K,
}

pub(super) struct TableBlock<K, W> {
    pub states: Vec<TableEntry<K, W>>,
    /// The moves that were made.
    pub nodes: u64,
}

impl<K: Key, W: Ways> Transition<'_, K, W> {
    /// Cuts the next table's keys into ranges of about equal work.
    pub(super) fn blocks(&self) -> Vec<Range<K>> {
        let mut samples = Vec::new();
        for one in self.moves {
            let sources = one.sources(self.table, K::zero()..K::max_value());
            let sampled = sources.iter().step_by(VISITS_PER_SAMPLE);
            samples.extend(sampled.skip(1).map(|state| one.target(state.key)));
        }
        samples.sort_unstable();
        let mut cuts = vec![K::zero()];
        let inner_cuts = samples.iter().step_by(VISITS_PER_BLOCK / VISITS_PER_SAMPLE);
        cuts.extend(inner_cuts.skip(1));
        cuts.push(K::max_value());
        cuts.windows(2).map(|ends| ends[0]..ends[1]).collect()
    }

    /// The next table's states with these keys. `scratch` only spares allocations.
    pub(super) fn block(
        &self,
        keys: Range<K>,
        scratch: &mut MergeBuffers<K, W>,
    ) -> TableBlock<K, W> {
        let [states, merged] = scratch;
        let mut ends = vec![0];
        for one in self.moves {
            let mut len = ends[ends.len() - 1];
            let sources = one.sources(self.table, keys.clone());
            make_room(states, len + sources.len());
            // Each state is written, and one that is refused is written over by the next.
            for source in sources {
                states[len] = TableEntry {
                    key: one.target(source.key),
                    ways: source.ways.clone(),
                };
                len += usize::from(one.admits(source.key, self.boundaries));
            }
            ends.push(len);
        }
        let nodes = ends[ends.len() - 1];
        make_room(merged, nodes);
        ends.dedup();

        while ends.len() > 2 {
            let mut merged_ends = vec![0];
            for first in (0..ends.len() - 1).step_by(2) {
                let end = ends[(first + 2).min(ends.len() - 1)];
                let left = &states[ends[first]..ends[first + 1]];
                let right = &states[ends[first + 1]..end];
                let start = merged_ends[merged_ends.len() - 1];
                merged_ends.push(start + merge(left, right, &mut merged[start..]));
            }
            std::mem::swap(states, merged);
            ends = merged_ends;
        }
        TableBlock {
            states: states[..ends[ends.len() - 1]].to_vec(),
            nodes: nodes as u64,
        }
    }
}

pub(super) type MergeBuffers<K, W> = [Vec<TableEntry<K, W>>; 2];

fn make_room<K: Key, W: Ways>(states: &mut Vec<TableEntry<K, W>>, len: usize) {
    if states.len() < len {
        let filler = TableEntry {
            key: K::zero(),
            ways: W::zero(),
        };
        states.resize(len, filler);
    }
}

pub(super) fn merged<K: Key, W: Ways>(
    left: &[TableEntry<K, W>],
    right: &[TableEntry<K, W>],
) -> Vec<TableEntry<K, W>> {
    let mut states = Vec::new();
    make_room(&mut states, left.len() + right.len());
    let len = merge(left, right, &mut states);
    states.truncate(len);
    states
}

/// Merges two sorted runs into the front of `merged`, and returns how many states that gave.
fn merge<K: Key, W: Ways>(
    left: &[TableEntry<K, W>],
    right: &[TableEntry<K, W>],
    merged: &mut [TableEntry<K, W>],
) -> usize {
    let zero = W::zero();
    let (mut in_left, mut in_right, mut len) = (0, 0, 0);
    while let (Some(one), Some(other)) = (left.get(in_left), right.get(in_right)) {
        // Which is smaller is as good as random, so nothing branches on it.
        let (takes_one, takes_other) = (one.key <= other.key, other.key <= one.key);
        let mut ways = select_unpredictable(takes_one, &one.ways, &zero).clone();
        ways += select_unpredictable(takes_other, &other.ways, &zero);
        merged[len] = TableEntry {
            key: one.key.min(other.key),
            ways,
        };
        in_left += usize::from(takes_one);
        in_right += usize::from(takes_other);
        len += 1;
    }
    for rest in [&left[in_left..], &right[in_right..]] {
        merged[len..][..rest.len()].clone_from_slice(rest);
        len += rest.len();
    }
    len
}
