//! Lists the series, by meeting in the middle.
//!
//! A series is cut into its lower and its upper half. The lower halves go into a hash table by
//! their weight, and each upper half then looks up the weight that it lacks.

use durer_kernel::mix;

use crate::methods::mask::ValueSet;
use crate::methods::subsets::{StepBudget, SubsetsWithTotal};

/// Past this many series, or lower halves, the method declines. Each takes up to about 100 bytes.
pub(super) const MOST_SETS: usize = 1 << 21;
const END_OF_CHAIN: u32 = u32::MAX;

/// One thing that each line must add up to, such as its values or their squares.
pub(super) struct Weighting {
    pub of_values: Vec<i64>,
    pub of_line: i64,
}

impl Weighting {
    fn is_met_by(&self, set: impl ValueSet) -> bool {
        set.members().map(|it| self.of_values[it]).sum::<i64>() == self.of_line
    }
}

/// Every set of `length` values that meets all the measures, in ascending order of their masks.
/// A value's weight is its vector of measures. The first measure must ascend from 0 or more.
pub(super) fn series<M: ValueSet>(
    measures: &[Weighting],
    length: usize,
    budget: &mut StepBudget,
) -> Option<Vec<M>> {
    // A hash that is linear in the weight, so that a set's is the sum of its members'.
    let hash = |part: &dyn Fn(&Weighting) -> i64| {
        let factors = (1..).map(|index| mix(index) | 1);
        let terms = measures.iter().zip(factors);
        let terms = terms.map(|(measure, factor)| factor.wrapping_mul(part(measure) as u64));
        terms.fold(0, u64::wrapping_add)
    };
    let Weighting {
        of_values: sizes,
        of_line: total,
    } = &measures[0];
    let hashes = Vec::from_iter((0..sizes.len()).map(|value| hash(&|it| it.of_values[value])));
    let hash_of = |set: M| {
        set.members()
            .map(|it| hashes[it])
            .fold(0, u64::wrapping_add)
    };
    let whole = hash(&|measure| measure.of_line);

    let half = length / 2;
    let most_below = (i128::from(*total) * half as i128 / length as i128) as i64;
    let mut lower = Vec::new();
    SubsetsWithTotal::new(sizes, half, 0..=most_below).for_each(budget, &mut |set, _| {
        lower.push((hash_of(set), set));
        (lower.len() <= MOST_SETS).then_some(())
    })?;
    let table = Halves::new(lower);

    let mut all = Vec::new();
    let upper = SubsetsWithTotal::new(sizes, length - half, total - most_below..=*total);
    upper.for_each(budget, &mut |upper: M, budget| {
        let lacking = whole.wrapping_sub(hash_of(upper));
        for (hash, lower) in table
            .chain(lacking)
            .take_while(|it| it.1 < M::of(upper.least()))
        {
            budget.step()?;
            if hash == lacking && measures.iter().all(|it| it.is_met_by(upper | lower)) {
                all.push(upper | lower);
            }
        }
        (all.len() <= MOST_SETS).then_some(())
    })?;
    Some(all)
}

/// Sets with their hashes. Each chain keeps the order in which its sets were given.
struct Halves<M> {
    entries: Vec<(u64, M)>,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl<M: ValueSet> Halves<M> {
    fn new(entries: Vec<(u64, M)>) -> Self {
        let mut table = Self {
            first: vec![END_OF_CHAIN; (2 * entries.len() + 2).next_power_of_two()],
            next: vec![END_OF_CHAIN; entries.len()],
            entries,
        };
        for index in (0..table.entries.len()).rev() {
            let bucket = table.bucket(table.entries[index].0);
            table.next[index] = std::mem::replace(&mut table.first[bucket], index as u32);
        }
        table
    }

    fn bucket(&self, hash: u64) -> usize {
        (hash >> (u64::BITS - self.first.len().ilog2())) as usize
    }

    /// All the entries with this hash, and perhaps some others.
    fn chain(&self, hash: u64) -> impl Iterator<Item = (u64, M)> {
        let mut index = self.first[self.bucket(hash)];
        std::iter::from_fn(move || {
            let entry = *self.entries.get(index as usize)?;
            index = self.next[index as usize];
            Some(entry)
        })
    }
}
