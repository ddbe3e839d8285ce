//! What goes out beside a figure's grid, so that it reads back as the same puzzle.

use durer_core::{NamedShape, Value};
use schemars::JsonSchema;
use serde::Serialize;

use crate::entry::Entry;

/// The definition of a shape that is not a square.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FigureResult<'a> {
    /// Its name, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub shape: Option<NamedShape>,
    /// How many cells it has.
    pub cells: usize,
    /// The cells of each line, counted from 0.
    pub lines: &'a [Vec<usize>],
    /// Each line's own sum, if they are given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sums: Option<&'a [Value]>,
    /// Where its cells are drawn, if that is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub layout: Option<&'a [Vec<Option<usize>>]>,
}

impl<'a> FigureResult<'a> {
    /// `None` for a square, which its grid defines. It is public for the bindings alone.
    #[doc(hidden)]
    pub fn of(entry: &'a Entry) -> Option<Self> {
        let shape = entry.shape();
        if shape.order().is_some() {
            return None;
        }
        Some(Self {
            shape: shape.name(),
            cells: shape.cells(),
            lines: shape.listed_lines(),
            sums: shape.listed_sums(),
            layout: entry.layout(),
        })
    }
}
