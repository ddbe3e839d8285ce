//! The origins of a puzzle's equations.

use serde::Serialize;

use super::line::LineName;

/// Where an equation comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// A line.
    Line(LineName),
    /// The formula in this cell.
    Formula(usize),
    /// One of the user's own rules, counted from 0.
    Rule(usize),
}
