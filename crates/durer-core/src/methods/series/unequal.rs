//! The series of a square whose lines must have different sums.
//!
//! Each sum gets a bit of its own, above those of the values, and a series has the bit of its sum.
//! Lines that may not share a value, or only one, then cannot share a sum either. An antimagic
//! square has a case for each run of 2n + 2 sums, which its 2n + 2 lines must then use up.

use std::ops::RangeInclusive;

use super::cases::{Case, CaseList};
use super::listing::{MOST_SETS, Weighting, series};
use super::measures::WeightedValues;
use crate::methods::mask::ValueSet;
use crate::methods::subsets::StepBudget;
use crate::model::Kind;
use crate::presolve::Problem;

pub(super) struct UnequalSums {
    /// What the least sum of a case may be, and how many sums it allows from there on.
    starts: RangeInclusive<i64>,
    length: usize,
}

impl UnequalSums {
    /// `None` unless the grid holds all the values.
    pub(super) fn new(
        problem: &Problem,
        WeightedValues { order, values, .. }: &WeightedValues,
    ) -> Option<Self> {
        if problem.puzzle.rules().has(Kind::Antimagic) {
            let (starts, length) = (problem.starts_of_consecutive_sums()?, 2 * order + 2);
            return Some(Self { starts, length });
        }
        let least: i64 = values.iter().take(*order).sum();
        let greatest: i64 = values.iter().rev().take(*order).sum();
        (values.len() == order * order).then_some(Self {
            starts: least..=least,
            length: usize::try_from(greatest - least + 1).ok()?,
        })
    }

    /// How many sums there are in all.
    pub(super) fn len(&self) -> usize {
        self.starts.clone().count() + self.length - 1
    }

    /// In ascending order.
    pub(super) fn series<M: ValueSet>(
        &self,
        weights: &WeightedValues,
        budget: &mut StepBudget,
    ) -> Option<Vec<M>> {
        let mut all = Vec::new();
        for (bit, sum) in (weights.values.len()..)
            .zip(*self.starts.start()..)
            .take(self.len())
        {
            let measure = Weighting {
                of_values: weights.values.clone(),
                of_line: sum,
            };
            let with_sum: Vec<M> = series(&[measure], weights.order, budget)?;
            all.extend(with_sum.into_iter().map(|it| it | M::of(bit)));
            (all.len() <= MOST_SETS).then_some(())?;
        }
        Some(all)
    }

    pub(super) fn cases<M: ValueSet>(&self, values: usize) -> CaseList<M> {
        let case = |first_bit: usize| Case {
            needed: M::below(values),
            allowed: M::below(values) | M::below(self.length) << first_bit,
        };
        CaseList {
            listed: (values..)
                .take(self.starts.clone().count())
                .map(case)
                .collect(),
            is_whole: true,
        }
    }
}
