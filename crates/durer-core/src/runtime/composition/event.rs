//! What a search tells an observer.

use serde::Serialize;

use crate::model::{LineName, Value};

pub(crate) type Observer<'a> = &'a mut (dyn FnMut(SearchEvent) + Send);

/// A step of a search. A depth is the number of choices that stand on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum SearchEvent {
    /// A value is tried, which is one node. It replaces all that stood at this depth and below.
    Place {
        /// From 1, for the first choice.
        depth: usize,
        /// The cell, in reading order.
        cell: usize,
        /// The value.
        value: Value,
    },
    /// The pruning level has filled a cell, which follows from the last value placed, or from the
    /// clues alone if there is none.
    Deduce {
        /// The cell, in reading order.
        cell: usize,
        /// The value.
        value: Value,
    },
    /// The last value placed leads to no solution, and nothing is tried below it.
    Prune {
        /// The depth of that value, or 0 if the clues alone lead to none.
        depth: usize,
        /// What ruled it out.
        cause: Cause,
        /// The line that did, if one did.
        line: Option<LineName>,
    },
    /// The board is full, and is a solution.
    Solution {
        /// The depth of the last value placed.
        depth: usize,
    },
    /// A cell has no value left to try, and is emptied.
    Backtrack {
        /// The depth of that cell.
        depth: usize,
    },
    /// The board is emptied, and the search starts again.
    Restart,
}

/// Why a branch was cut. If several things would cut it, this is the first that the search met.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    strum::Display,
    strum::VariantArray,
    schemars::JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    /// A row cannot have its sum.
    Row,
    /// A column cannot.
    Column,
    /// A diagonal cannot, whether whole, broken or bent.
    Diagonal,
    /// Any other equation cannot hold: a block, a pair, a figure's line or a formula.
    OtherLine,
    /// A cell needs a value that is used, or a value that must be used has no cell.
    UsedValue,
    /// An image of each solution below is found elsewhere.
    Symmetry,
    /// A [`PruningRule`](super::PruningRule) said so.
    Rule,
}

impl Cause {
    /// Every cause.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;

    /// The cause if an equation fails, which stands for this line or for none.
    pub(crate) fn of_line(line: Option<LineName>) -> Self {
        match line {
            Some(LineName::Row(_)) => Self::Row,
            Some(LineName::Column(_)) => Self::Column,
            Some(LineName::Falling(_) | LineName::Rising(_) | LineName::Bent(..)) => Self::Diagonal,
            _ => Self::OtherLine,
        }
    }
}
