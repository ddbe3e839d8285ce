//! One line of school algebra, as data.

use serde::Serialize;

use crate::model::{Formula, LineName, Value};

/// Something that a step can find.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unknown {
    /// A cell.
    Cell(usize),
    /// The line sum.
    Sum,
    /// The product of a line.
    Product,
    /// One of the puzzle's letters.
    Letter(String),
}

/// Why the two sides of a [`Working`] are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum Basis {
    /// On the left are the cells of a `line`. On the right is its own sum, or its `share` of the
    /// line sum.
    Line { line: LineName, share: Value },
    /// On the left are the cells of a `line` that has this `share` of the line sum in every square
    /// of the order.
    Identity { line: LineName, share: Value },
    /// Two `lines` share a blank `cell`. The sides are their other cells.
    Crossing { cell: usize, lines: [LineName; 2] },
    /// On the left is the formula in this cell, and on the right its value.
    Cell(usize),
}

/// An equation in the puzzle's letters, solved for one unknown.
///
/// If that is a cell or the line sum, it is left out of its side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Working {
    /// Where the equation comes from.
    pub basis: Basis,
    /// The terms on the left.
    pub left: Vec<Formula>,
    /// The terms on the right.
    pub right: Vec<Formula>,
    /// What it is solved for. `None` if the letters cancel and leave a falsehood.
    pub unknown: Option<Unknown>,
    /// What that equals.
    pub result: Formula,
}
