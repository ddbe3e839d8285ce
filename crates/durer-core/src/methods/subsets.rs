//! Goes through the sets of some size whose total lies in a range, within a budget.

use std::ops::RangeInclusive;

use super::mask::ValueSet;
use crate::runtime::control::Control;

/// The stop signal is asked once in this many steps.
const STEPS_PER_POLL: u64 = 1 << 16;

/// The steps that may still be taken, of a few nanoseconds each.
pub(super) struct StepBudget<'a> {
    pub steps: u64,
    pub control: Control<'a>,
}

impl StepBudget<'_> {
    /// `None` once it is used up, or the stop signal has come.
    pub(super) fn step(&mut self) -> Option<()> {
        self.steps = self.steps.checked_sub(1)?;
        let is_stopped = self.steps.is_multiple_of(STEPS_PER_POLL) && self.control.stopped();
        (!is_stopped).then_some(())
    }
}

pub(super) struct SubsetsWithTotal {
    /// Entry k is the total of the first k numbers.
    before: Vec<i64>,
    size: usize,
    totals: RangeInclusive<i64>,
}

type Visit<'a, M> = &'a mut dyn FnMut(M, &mut StepBudget) -> Option<()>;

impl SubsetsWithTotal {
    /// The numbers must ascend.
    pub(super) fn new(numbers: &[i64], size: usize, totals: RangeInclusive<i64>) -> Self {
        let mut before = vec![0];
        for number in numbers {
            before.push(before[before.len() - 1] + number);
        }
        Self {
            before,
            size,
            totals,
        }
    }

    /// Visits them in ascending order of their masks. `None` if a visit or the budget ends that.
    pub(super) fn for_each<M: ValueSet>(
        &self,
        budget: &mut StepBudget,
        visit: Visit<M>,
    ) -> Option<()> {
        let all = self.before.len() - 1;
        self.complete(M::zero(), 0, all, self.size, budget, visit)
    }

    /// Adds `lacking` of the first `end` numbers to a set, the greatest first.
    fn complete<M: ValueSet>(
        &self,
        set: M,
        total: i64,
        end: usize,
        lacking: usize,
        budget: &mut StepBudget,
        visit: Visit<M>,
    ) -> Option<()> {
        if lacking == 0 {
            return visit(set, budget);
        }
        let (before, others) = (&self.before, lacking - 1);
        for next in others..end {
            budget.step()?;
            let total = total + before[next + 1] - before[next];
            if total + before[others] > *self.totals.end() {
                break;
            }
            if total + before[next] - before[next - others] >= *self.totals.start() {
                self.complete(set | M::of(next), total, next, others, budget, visit)?;
            }
        }
        Some(())
    }
}
