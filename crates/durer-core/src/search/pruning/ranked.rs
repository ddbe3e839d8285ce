//! A system laid out for mask search: ranks for the values, and each variable's equations.
//!
//! A value's rank is its place among the pool's different values, in ascending order. A table never
//! changes, so all the threads of a search share one.

use std::sync::Arc;

use crate::model::{Error, Limit};
use crate::presolve::{Equation, SideConstraint, System};

/// Values below this are ranked by a lookup, and larger ones by a binary search.
const LOOKUP_SPAN: i64 = 1 << 20;

/// A variable's place in an equation.
#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    pub equation: usize,
    pub factor: i64,
}

pub(crate) struct RankedSystem {
    pub equations: Vec<Equation>,
    pub side: Arc<[SideConstraint]>,
    /// The most terms in one of their totals, and the terms in all of them.
    pub longest_total: usize,
    side_terms: usize,
    /// By variable.
    pub occurrences: Vec<Vec<Occurrence>>,
    /// By equation: whether every factor is 1.
    pub is_sum: Vec<bool>,
    /// By rank.
    pub values: Vec<i64>,
    /// By rank: how many variables may hold it.
    pub copies: Vec<u32>,
    /// No value may be used twice.
    pub distinct: bool,
    /// Every copy of every value must be used.
    pub whole: bool,
    /// `rank_from` of each number up to one past the largest value; empty if that is too many.
    lookup: Vec<u32>,
}

impl RankedSystem {
    pub(crate) fn new(system: &System) -> Result<Self, Error> {
        let pool = &system.pool;
        if pool.len() > Limit::Pool.most() {
            return Err(Error::TooWide);
        }
        for constraint in system.side.iter() {
            constraint.admit_pool(pool)?;
        }
        let totals = system.side.iter().flat_map(|it| &it.totals);
        let lengths = totals.map(|total| total.terms.len());
        let mut values: Vec<i64> = pool.iter().collect();
        values.dedup();
        // A value that repeats freely gets more copies than there can be variables.
        let copies = |&value: &i64| pool.copies(value).min(u32::MAX as usize) as u32;

        let mut occurrences = vec![Vec::new(); system.variables];
        let mut is_sum = Vec::with_capacity(system.equations.len());
        for (index, equation) in system.equations.iter().enumerate() {
            is_sum.push(equation.is_sum());
            for term in &equation.terms {
                occurrences[term.variable].push(Occurrence {
                    equation: index,
                    factor: term.factor,
                });
            }
        }

        let high = pool.ends().high;
        let mut lookup = Vec::new();
        if high < LOOKUP_SPAN {
            lookup.extend((0..=high + 1).map(|value| count_below(&values, value) as u32));
        }
        Ok(Self {
            equations: system.equations.clone(),
            side: system.side.clone(),
            longest_total: lengths.clone().fold(1, usize::max),
            side_terms: lengths.sum(),
            occurrences,
            is_sum,
            copies: values.iter().map(copies).collect(),
            distinct: pool.is_distinct(),
            whole: pool.is_used_whole(system.variables),
            lookup,
            values,
        })
    }

    /// About the bytes of one walk over this many values.
    pub(crate) fn walk_bytes(values: u64, variables: usize) -> u64 {
        /// One at the variable's node, one of its candidates and one on the trail.
        const MASKS_PER_VARIABLE: u64 = 3;
        let copies = size_of::<u32>() as u64 * values;
        copies + MASKS_PER_VARIABLE * variables as u64 * values.div_ceil(u8::BITS.into())
    }

    /// The nodes of `support` that take about a millisecond.
    pub(crate) fn support_slice(&self) -> u64 {
        /// A node visits each variable's mask, and an equation costs about half a visit.
        const VISITS_PER_SLICE: u64 = 20_000;
        /// A mask costs one more visit for each this many ranks.
        const RANKS_PER_VISIT: usize = 128;
        const STEPS_PER_VISIT: u64 = 50;
        let masks = (self.variables() + self.equations.len() / 2 + 1) as u64;
        let visits_per_mask = (1 + self.width() / RANKS_PER_VISIT) as u64;
        let of_side = self.side_steps(self.width()) as u64 / STEPS_PER_VISIT;
        1 + VISITS_PER_SLICE / (masks * visits_per_mask + of_side)
    }

    /// The steps, of about a nanosecond each, that the side constraints take at one node, if each
    /// of their terms is tried with so many values.
    pub(crate) fn side_steps(&self, values: usize) -> usize {
        const STEPS_PER_TERM: usize = 6;
        self.side_terms * STEPS_PER_TERM * (1 + values / 2)
    }

    pub(crate) fn variables(&self) -> usize {
        self.occurrences.len()
    }

    /// The number of ranks.
    pub(crate) fn width(&self) -> usize {
        self.values.len()
    }

    /// The length of a mask.
    pub(crate) fn words(&self) -> usize {
        self.width().div_ceil(u64::BITS as usize)
    }

    /// A rank's value less the smallest. Estimates use these, since large values would lose their
    /// differences in a float.
    #[inline]
    pub(crate) fn offset(&self, rank: usize) -> f32 {
        (self.values[rank] - self.values[0]) as f32
    }

    /// The first rank whose value is at least `value`, or the width if there is none.
    #[inline(always)]
    pub(crate) fn rank_from(&self, value: i64) -> usize {
        match self.lookup.len() {
            0 => count_below(&self.values, value),
            length => self.lookup[value.clamp(0, length as i64 - 1) as usize] as usize,
        }
    }

    /// The rank of the value x with `factor` × x = `product`, if the pool has one.
    #[inline(always)]
    pub(crate) fn rank_of(&self, factor: i64, product: i64) -> Option<usize> {
        let value = if factor == 1 {
            product
        } else if product % factor == 0 {
            product / factor
        } else {
            return None;
        };
        let rank = self.rank_from(value);
        if self.values.get(rank) == Some(&value) {
            Some(rank)
        } else {
            None
        }
    }
}

#[inline]
fn count_below(sorted: &[i64], value: i64) -> usize {
    sorted.partition_point(|&other| other < value)
}
