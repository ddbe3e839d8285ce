//! A puzzle that states no values may be meant in any numbers.

use durer_core::{
    Control, General, Solution, Solved, Uniqueness, Values, general_solution, solve, solve_first,
};

use crate::advice::Remark;
use crate::entry::{Assumption, Entry};

/// Elimination over more cells than this takes too long for a second verdict.
const MOST_CELLS_TO_RETRY: usize = 1000;

impl Entry {
    /// The puzzle to answer in place of this one, if this is in letters, was only assumed to be
    /// normal, and has no solution as that. Its one remark says so.
    pub fn in_any_numbers(&self, outcome: &Solved) -> Option<Self> {
        if !matches!(outcome, Solved::Impossible(_)) || !self.is_open_algebra() {
            return None;
        }
        let rules = self.puzzle.rules().clone().values(Values::Any);
        let remark = Remark::from(format!(
            "no solution uses {}, so the values may be any numbers, with repeats",
            self.pool_name()
        ));
        let mut freed = Self {
            puzzle: self.puzzle.with_rules(rules).ok()?,
            remarks: vec![remark],
            ..self.clone()
        };
        freed.assumptions.retain(|&it| it != Assumption::Normal);
        freed.assumptions.push(Assumption::AnyNumbers);
        Some(freed)
    }

    /// The same for a job that does not solve the puzzle itself, such as a count or a list.
    pub fn freed(&self, control: &Control) -> Option<Self> {
        let report = self
            .is_open_algebra()
            .then(|| solve_first(&self.puzzle, control))?;
        self.in_any_numbers(&report.ok()?.outcome)
    }

    /// If 1 to n² was only assumed and fails, the solution in any numbers, if there is just one.
    pub fn only_solution_in_any_numbers(&self, outcome: &Solved) -> Option<Solution> {
        let is_worth_trying = matches!(outcome, Solved::Impossible(_))
            && self.assumptions.contains(&Assumption::Normal)
            && self.puzzle.shape().cells() <= MOST_CELLS_TO_RETRY;
        let rules = is_worth_trying.then(|| self.puzzle.rules().clone().values(Values::Any))?;
        let report = solve(&self.puzzle.with_rules(rules).ok()?, &Control::default()).ok()?;
        let solution = report.outcome.solution()?;
        matches!(solution.uniqueness, Uniqueness::Unique).then(|| solution.clone())
    }

    /// The general solution that goes beside the verdict of such a puzzle, if it has parameters.
    pub(crate) fn general_beside(&self, verdict: &Uniqueness) -> Option<General> {
        if matches!(verdict, Uniqueness::Infinite(_)) || !self.is_open_algebra() {
            return None;
        }
        self.general().filter(|general| general.free > 0)
    }

    /// `None` if there is no solution, or if it is too large to write out.
    pub(crate) fn general(&self) -> Option<General> {
        general_solution(&self.puzzle, &Control::default()).ok()?
    }

    fn is_open_algebra(&self) -> bool {
        self.assumptions.contains(&Assumption::Normal) && self.puzzle.is_algebra()
    }
}
