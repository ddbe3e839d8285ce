//! A puzzle in letters that states no values may be meant in any numbers.

use durer_core::{Control, General, Solved, Uniqueness, Values, general_solution};

use crate::advice::Remark;
use crate::entry::{Assumption, Entry};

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
            notes: vec![remark.to_string()],
            remarks: vec![remark],
            ..self.clone()
        };
        freed.assumptions.retain(|&it| it != Assumption::Normal);
        Some(freed)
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
