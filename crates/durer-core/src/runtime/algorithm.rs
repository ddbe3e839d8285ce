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
#[non_exhaustive]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Algorithm {
    /// The tests of single lines and of the equations, which come before any search.
    Screening,
    /// Gauss–Jordan elimination, over all the rationals.
    Elimination,
    /// A spanning forest of a large square's rows and columns, over all the rationals.
    SpanningForest,
    /// A square that is built without search.
    Construction,
    /// Counts orders 5 and 6 by whole lines, and lists order 5.
    LineKernel,
    /// Counts or lists a tight family by the binary digits of its cells.
    DigitKernel,
    /// Counts by tables of partial sums, without visiting each solution.
    Tables,
    /// Counts or builds most-perfect squares from their structure.
    ReversibleSquares,
    /// Builds pandiagonal squares from two Latin squares.
    RegularSquares,
    /// Branches on the free cells in a planned order, and computes the others.
    Plan,
    /// A pruning level, which gives the method its name.
    Level(Strategy),
    /// Prunes by intervals, in memory that is linear in the puzzle.
    Intervals,
    /// `support`, with restarts and learned weights.
    Restarts,
    /// Restarts on windows of a wide pool.
    Windows,
    /// Random descents through a wide pool.
    Descents,
    /// Depth-first passes that go where the most completions are expected, and at last everywhere.
    Dive,
    /// Keeps the states of each level that are likeliest to be completed.
    Beam,
    /// Closes the lines of a plain square one by one, by exact exchanges.
    Repair,
    /// Lists by solving one choice of a few key cells at a time.
    Keys,
    /// Lists what the finders of `solve` find, from one seed after another.
    Finds,
    /// Lists in order by sorting the solutions of one choice of the first cells at a time.
    Blocks,
    /// Draws solutions at random, widely but not uniformly.
    Draws,
    /// Several finders took turns, and none answered before the stop signal.
    Portfolio,
    /// Adds up stored shards.
    Merge,
    /// Estimates by sequential Monte Carlo.
    MonteCarlo,
}

impl Algorithm {
    /// The name in results and in the manual.
    pub fn name(self) -> &'static str {
        match self {
            Self::Level(strategy) => strategy.name(),
            other => other.into(),
        }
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
