//! What every method that looks for a solution has in common.
//!
//! Finders take turns. A turn's work is counted in slices of about a millisecond, and never timed,
//! so the same seed gives the same turns on any machine.

use crate::runtime::Halt;

pub(crate) trait Finder {
    /// Works for about one slice, or for one attempt if the method cannot pause.
    fn take_turn(&mut self) -> Result<Turn, Halt>;
}

/// What a turn found, and what it took.
pub(crate) struct Turn {
    pub finding: Finding,
    pub slices: f64,
    pub nodes: u64,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The blank cells' integers. A finder may report one solution more than once.
    Solution(Vec<i64>),
    /// This finder has reported every solution. Only a complete search may say so.
    Exhausted,
    /// This finder can do no more, which proves nothing.
    GaveUp,
    Nothing,
}
