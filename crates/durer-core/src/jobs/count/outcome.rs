//! What a count returns.

use serde::Serialize;

use crate::model::Count;
use crate::model::{Puzzle, Reason};

/// How a count ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Counted {
    /// The exact count.
    #[non_exhaustive]
    Complete {
        /// The number of solutions.
        total: Count,
        /// The number up to rotation and reflection, for a square or a named figure with no clues.
        distinct: Option<Count>,
        /// Why the total is 0, if that needed no search.
        reason: Option<Reason>,
    },
    /// There are infinitely many solutions.
    #[non_exhaustive]
    Infinite {
        /// The number of free parameters.
        free: usize,
    },
    /// One of several shards is done.
    #[non_exhaustive]
    Shard {
        /// What it adds to the total.
        subtotal: Count,
    },
    /// The stop signal came first, or shards are missing.
    #[non_exhaustive]
    Stopped {
        /// The solutions in the part that was searched.
        at_least: Count,
    },
}

impl Counted {
    /// The number of solutions, if the count is complete.
    pub fn total(&self) -> Option<&Count> {
        match self {
            Self::Complete { total, .. } => Some(total),
            _ => None,
        }
    }

    /// The number up to rotation and reflection, if the count of an empty shape is complete.
    pub fn distinct(&self) -> Option<&Count> {
        match self {
            Self::Complete { distinct, .. } => distinct.as_ref(),
            _ => None,
        }
    }

    /// The sum of several counts, which is complete if all of them are.
    pub(super) fn added_up(outcomes: &[Self]) -> Self {
        let found = |outcome: &Self| match outcome {
            Self::Complete { total, .. } => total.clone(),
            Self::Stopped { at_least } => at_least.clone(),
            Self::Infinite { .. } | Self::Shard { .. } => Count::default(),
        };
        let total = outcomes.iter().map(found).sum();
        if outcomes.iter().any(|outcome| outcome.total().is_none()) {
            return Self::Stopped { at_least: total };
        }
        Self::Complete {
            total,
            distinct: outcomes.iter().map(|it| it.distinct().cloned()).sum(),
            reason: None,
        }
    }

    /// A total of 0 or 1, which is also the number of classes.
    pub(super) fn without_search(puzzle: &Puzzle, total: u64, reason: Option<Reason>) -> Self {
        let distinct = puzzle.images().map(|_| total.into());
        Self::Complete {
            total: total.into(),
            distinct,
            reason,
        }
    }
}
