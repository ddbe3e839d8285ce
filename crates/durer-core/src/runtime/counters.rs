//! The work of a pruning level, counted alike for every level.

use std::ops::AddAssign;

use serde::Serialize;

/// What a pruning level has done. The figures do not depend on the number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Counters {
    /// The values that were tried in a cell with several candidates.
    pub decisions: u64,
    /// The cells that were filled because one candidate was left.
    pub deductions: u64,
    /// The dead ends: a value that was tried and pruned, or a cell with no candidate.
    pub failures: u64,
}

impl Counters {
    /// Counts a value that is put in a cell.
    #[inline(always)]
    pub(crate) fn note_value(&mut self, is_choice: bool) {
        self.decisions += u64::from(is_choice);
        self.deductions += u64::from(!is_choice);
    }
}

impl AddAssign for Counters {
    fn add_assign(&mut self, other: Self) {
        self.decisions += other.decisions;
        self.deductions += other.deductions;
        self.failures += other.failures;
    }
}
