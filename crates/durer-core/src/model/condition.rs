//! The user's own rules, each of which compares two linear expressions.

use std::cmp::Ordering;
use std::fmt;

use serde::{Serialize, Serializer};

use super::formula::Formula;

/// How the left side of a [`Condition`] stands to the right. It prints as its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[allow(missing_docs, reason = "each variant shows its sign")]
pub enum Relation {
    #[strum(to_string = "=")]
    Equal,
    #[strum(to_string = "!=")]
    NotEqual,
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = "<=")]
    AtMost,
    #[strum(to_string = ">")]
    Greater,
    #[strum(to_string = ">=")]
    AtLeast,
}

impl Relation {
    /// Whether it holds between two sides that are in this order.
    pub(crate) fn holds(self, sides: Ordering) -> bool {
        match self {
            Self::Equal => sides.is_eq(),
            Self::NotEqual => sides.is_ne(),
            Self::Less => sides.is_lt(),
            Self::AtMost => sides.is_le(),
            Self::Greater => sides.is_gt(),
            Self::AtLeast => sides.is_ge(),
        }
    }

    /// The same with the sides exchanged.
    pub(super) fn reversed(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }
}

/// A rule such as `r1c1 + r2c3 = 10`. It is printed and serialized in that form.
///
/// The names in its formulas are cells (`r2c3`, from 1), the puzzle's letters, and `S` for the line
/// sum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// The left side.
    pub left: Formula,
    /// How it stands to the right side.
    pub relation: Relation,
    /// The right side.
    pub right: Formula,
}

impl fmt::Display for Condition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {} {}", self.left, self.relation, self.right)
    }
}

impl Serialize for Condition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
