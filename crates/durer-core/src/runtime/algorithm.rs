//! The names of the ways to search: those that a caller can ask for, and those that Durer reports.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};
use strum::{Display, VariantArray};

use crate::model::{Error, parse_name};

/// How the search prunes. Each pruning level adds to the one before it, and all give the same
/// answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    /// Tests the sums on the full grid only.
    None,
    /// Tests a line once it is complete.
    Line,
    /// Tests partial sums against the smallest and largest unused values.
    Bounds,
    /// Computes a line's last cell, and fills the most constrained cell next.
    Forced,
    /// Keeps a value in a cell only while the cell's lines can be completed.
    Support,
    /// The fastest method for the puzzle.
    #[default]
    Auto,
}

impl Strategy {
    /// The pruning levels, weakest first, and then `Auto`.
    pub const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// The name in options and results.
    pub const fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Line => "line",
            Self::Bounds => "bounds",
            Self::Forced => "forced",
            Self::Support => "support",
            Self::Auto => "auto",
        }
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_name(text, "strategy", Self::ALL)
    }
}

/// The method that gave an answer. It prints and serialises as its name, such as `line-kernel`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Algorithm(pub(crate) &'static str);

impl Algorithm {
    /// Presolve, which comes before any search.
    pub const SCREENING: Self = Self("screening");
    /// Several methods took turns, and none answered before the stop signal.
    pub const PORTFOLIO: Self = Self("portfolio");
    /// Stored shards were added up.
    pub const MERGE: Self = Self("merge");
    /// The solutions were estimated by sequential Monte Carlo.
    pub const MONTE_CARLO: Self = Self("monte-carlo");

    /// The name in results and in the manual.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// The refusal of a job for which this method was asked for.
    pub(crate) fn does_not_apply(self, why: impl Into<String>) -> Error {
        Error::NotApplicable {
            method: self.0,
            why: why.into(),
        }
    }
}

impl From<Strategy> for Algorithm {
    fn from(level: Strategy) -> Self {
        Self(level.name())
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl Serialize for Algorithm {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A method that was chosen for a job, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// The method.
    pub algorithm: Algorithm,
    /// The reason, as a clause for people. Its words may change between releases.
    pub why: &'static str,
}

impl fmt::Display for Decision {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, because {}", self.algorithm, self.why)
    }
}
