//! Which values are used, where the pool has some to spare.
//!
//! All the cells add up to n times the line sum. Near the least sum, few sets of values have that
//! total, and each set is a case of its own, with few series. Where the pool is far larger than the
//! grid, there are too many such sets. A case then settles only the greatest value, and the lines
//! choose the others.

use crate::methods::mask::ValueSet;
use crate::methods::subsets::{StepBudget, SubsetsWithTotal};

/// Past this many cases, the rest are left out.
const MOST_CASES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Case<M> {
    /// The values that must be used.
    pub needed: M,
    /// Those that may be.
    pub allowed: M,
}

pub(super) struct CaseList<M> {
    pub listed: Vec<Case<M>>,
    /// Whether none was left out.
    pub is_whole: bool,
}

impl<M: ValueSet> CaseList<M> {
    /// A case for each choice of the `settled` greatest values of the blanks. The grid takes
    /// `cells` of the ascending `values`, with the clues among them, and they add up to `total`.
    pub(super) fn new(
        values: &[i64],
        clues: M,
        (cells, total): (usize, i64),
        settled: usize,
        budget: &mut StepBudget,
    ) -> Self {
        let unused = Vec::from_iter((M::below(values.len()) & !clues).members());
        let numbers = Vec::from_iter(unused.iter().map(|&it| values[it]));
        let blanks = cells - clues.members().count();
        let total = total - clues.members().map(|it| values[it]).sum::<i64>();
        let mut subsets = SubsetsWithTotal::new(&numbers, blanks, total..=total);
        subsets.open = blanks - settled;

        let mut listed = Vec::new();
        let ended = subsets.for_each(budget, &mut |set: M, _| {
            let chosen = set.members().map(|it| M::of(unused[it]));
            let chosen = chosen.fold(M::zero(), M::bitor);
            let open = match settled {
                _ if settled == blanks => M::zero(),
                0 => M::below(values.len()),
                _ => M::below(chosen.least()),
            };
            let needed = clues | chosen;
            listed.push(Case {
                needed,
                allowed: needed | open,
            });
            (listed.len() < MOST_CASES).then_some(())
        });
        Self {
            listed,
            is_whole: ended.is_some(),
        }
    }
}
