//! A system laid out for mask search: ranks for the values, and each variable's equations.

use crate::algebra::Term;
use crate::algebra::{Equation, System};
use crate::model::{Error, Limit};

/// Values up to this are ranked by a lookup, and larger ones by a binary search.
const LOOKUP_SPAN: i64 = 1 << 20;

pub(crate) struct Table {
    pub equations: Vec<Equation>,
    /// For each variable, its equations and its coefficient in each.
    pub occurrences: Vec<Vec<(usize, i64)>>,
    /// For each equation, whether every coefficient is 1.
    pub is_sum: Vec<bool>,
    /// The values by rank.
    pub values: Vec<i64>,
    pub copies: Vec<u32>,
    /// No value may be used twice.
    pub distinct: bool,
    /// Every copy of every value must be used.
    pub whole: bool,
    lookup: Vec<u32>,
}

impl Table {
    pub(crate) fn new(system: &System) -> Result<Self, Error> {
        let pool = &system.pool;
        if pool.len() > Limit::Pool.most() {
            return Err(Error::TooWide);
        }
        let mut values: Vec<i64> = pool.iter().collect();
        values.dedup();
        let mut occurrences = vec![Vec::new(); system.variables];
        for (index, equation) in system.equations.iter().enumerate() {
            equation
                .terms
                .iter()
                .for_each(|&Term { variable, factor }| occurrences[variable].push((index, factor)));
        }
        let high = pool.ends().high;
        let lookup = (0..=high + 1).take(if high < LOOKUP_SPAN { usize::MAX } else { 0 });
        Ok(Self {
            equations: system.equations.clone(),
            occurrences,
            is_sum: system
                .equations
                .iter()
                .map(|equation| equation.terms.iter().all(|term| term.factor == 1))
                .collect(),
            copies: values
                .iter()
                .map(|&value| pool.copies(value).min(u32::MAX as usize) as u32)
                .collect(),
            distinct: pool.is_distinct(),
            whole: pool.is_used_whole(system.variables),
            lookup: lookup
                .map(|value| values.partition_point(|&other| other < value) as u32)
                .collect(),
            values,
        })
    }

    /// About the bytes of one walk over this many values: the copies left of each, and for each
    /// variable a mask at its node, one of its candidates and one on the trail.
    pub(crate) fn walk_bytes(values: u64, variables: usize) -> u64 {
        size_of::<u32>() as u64 * values + 3 * variables as u64 * values.div_ceil(8)
    }

    pub(crate) fn variables(&self) -> usize {
        self.occurrences.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.values.len()
    }

    /// The nodes of `support` that take about a millisecond.
    pub(crate) fn support_slice(&self) -> u64 {
        1 + 20_000
            / ((self.variables() + self.equations.len() / 2 + 1) * (1 + self.width() / 128)) as u64
    }

    /// The number of values below `value`.
    #[inline(always)]
    pub(crate) fn rank_from(&self, value: i64) -> usize {
        match self.lookup.len() {
            0 => self.values.partition_point(|&other| other < value),
            length => self.lookup[value.clamp(0, length as i64 - 1) as usize] as usize,
        }
    }

    /// The rank of the value x with `factor` × x = `product`.
    #[inline(always)]
    pub(crate) fn rank_of(&self, factor: i64, product: i64) -> Option<usize> {
        let value = if factor == 1 {
            product
        } else {
            (product % factor == 0).then(|| product / factor)?
        };
        let rank = self.rank_from(value);
        (self.values.get(rank) == Some(&value)).then_some(rank)
    }
}
