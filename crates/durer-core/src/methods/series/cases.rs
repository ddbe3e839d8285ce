//! Which values are used, where the pool has some to spare.
//!
//! All the cells add up to n times the line sum, and so on for every other measure. Near the least
//! sum or product, few sets of values have those totals, and each set is a case of its own, with few
//! series. Where the pool is far larger than the grid, there are too many such sets. A case then
//! settles only the greatest value, and the lines choose the others.

use super::listing::Weighting;
use crate::methods::mask::ValueSet;
use crate::methods::subsets::StepBudget;
use crate::presolve::Interval;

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
    /// A case for each choice of the `settled` greatest values of the blanks.
    pub(super) fn new(
        choices: &Choices,
        clues: M,
        settled: usize,
        budget: &mut StepBudget,
    ) -> Self {
        let mut listed = Vec::new();
        let ended = choices.for_each(settled, budget, &mut |chosen| {
            let needed = chosen.iter().map(|&it| M::of(it)).fold(clues, M::bitor);
            let open = match chosen.last() {
                _ if settled == choices.blanks => M::zero(),
                Some(&least) => M::below(least),
                None => M::below(choices.unused.last().map_or(0, |last| last + 1)),
            };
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

/// The ways to choose the values of the blanks so that the grid has each measure's total.
pub(super) struct Choices<'a> {
    measures: &'a [Weighting],
    /// The places of the values that are no clues.
    unused: Vec<usize>,
    blanks: usize,
    /// By measure: what the blanks must come to.
    totals: Vec<i64>,
    /// What some of the least unused values can come to in each measure. See `reach`.
    reaches: Vec<Interval>,
}

/// It gets the places of the chosen values, from the greatest down.
type ChoiceVisit<'a> = &'a mut dyn FnMut(&[usize]) -> Option<()>;

impl<'a> Choices<'a> {
    /// For a square of this order, whose clues are at these places among the values.
    pub(super) fn new(measures: &'a [Weighting], order: usize, clues: &[usize]) -> Self {
        let places = 0..measures[0].of_values.len();
        let unused = Vec::from_iter(places.filter(|it| !clues.contains(it)));
        let total = |measure: &Weighting| {
            let of_clues: i64 = clues.iter().map(|&it| measure.of_values[it]).sum();
            measure.of_line * order as i64 - of_clues
        };
        let blanks = order * order - clues.len();
        let mut choices = Self {
            measures,
            totals: measures.iter().map(total).collect(),
            reaches: Vec::new(),
            unused,
            blanks,
        };
        for end in 0..choices.unused.len() {
            for count in 0..blanks {
                for measure in 0..measures.len() {
                    choices
                        .reaches
                        .push(choices.next_reach(end, count, measure));
                }
            }
        }
        choices
    }

    /// The last of the values is either among the chosen, or not.
    fn next_reach(&self, end: usize, count: usize, measure: usize) -> Interval {
        if count == 0 || count > end {
            return Interval::new(0, 0);
        }
        let last = self.measures[measure].of_values[self.unused[end - 1]];
        let others = self.reach(end - 1, count - 1)[measure];
        let mut reach = Interval::new(others.low + last, others.high + last);
        if count < end {
            let without = self.reach(end - 1, count)[measure];
            reach = Interval::new(reach.low.min(without.low), reach.high.max(without.high));
        }
        reach
    }

    /// By measure: the least and the most that `count` of the first `end` unused values come to.
    fn reach(&self, end: usize, count: usize) -> &[Interval] {
        let measures = self.measures.len();
        &self.reaches[(end * self.blanks + count) * measures..][..measures]
    }

    /// Visits each choice of the `settled` greatest values that the others may complete, with those
    /// of small values first. `None` if a visit or the budget ends that.
    pub(super) fn for_each(
        &self,
        settled: usize,
        budget: &mut StepBudget,
        visit: ChoiceVisit,
    ) -> Option<()> {
        let mut lacks = self.totals.repeat(settled + 1);
        self.extend(
            &mut Vec::new(),
            self.unused.len(),
            &mut lacks,
            budget,
            visit,
        )
    }

    /// `lacks` starts with what each measure still lacks, and has room for each choice to come.
    fn extend(
        &self,
        chosen: &mut Vec<usize>,
        end: usize,
        lacks: &mut [i64],
        budget: &mut StepBudget,
        visit: ChoiceVisit,
    ) -> Option<()> {
        let (lack, later) = lacks.split_at_mut(self.measures.len());
        if later.is_empty() {
            return visit(chosen);
        }
        let others = self.blanks - chosen.len() - 1;
        for next in others..end {
            budget.step()?;
            let (place, reach) = (self.unused[next], self.reach(next, others));
            let fits = self.measures.iter().enumerate().all(|(index, measure)| {
                later[index] = lack[index] - measure.of_values[place];
                (reach[index].low..=reach[index].high).contains(&later[index])
            });
            // The first measure ascends, so every later value would be too great as well.
            if later[0] < reach[0].low {
                break;
            } else if fits {
                chosen.push(place);
                self.extend(chosen, next, later, budget, visit)?;
                chosen.pop();
            }
        }
        Some(())
    }
}
