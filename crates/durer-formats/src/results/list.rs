//! The result of `list` and of `construct`.

use std::collections::BTreeMap;

use durer_core::{Construction, Value};
use schemars::JsonSchema;
use serde::Serialize;

use super::grid::Grid;
use super::puzzle::FigureResult;
use super::solve::by_name;
use crate::entry::Entry;
use crate::marks::Mark;

/// One full grid.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GridResult<'a> {
    /// The shape, unless it is a square.
    #[serde(flatten)]
    pub figure: Option<FigureResult<'a>>,
    /// The stars and the letters, if they were asked for. In JSON, it maps each name to its value.
    #[serde(serialize_with = "by_name", skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "BTreeMap<String, Value>")]
    pub marked: Vec<Mark>,
    /// The grid.
    pub solution: Grid<'a>,
}

impl<'a> GridResult<'a> {
    /// One solution of a puzzle, with a value for each of its cells.
    pub fn new(entry: &'a Entry, grid: &'a [Value]) -> Self {
        Self {
            figure: FigureResult::of(entry),
            marked: Vec::new(),
            solution: Grid::of_values(entry, grid),
        }
    }

    /// A constructed square, which is computed as it is serialized.
    pub fn constructed(square: &'a Construction) -> Self {
        Self {
            figure: None,
            marked: Vec::new(),
            solution: Grid::constructed(square),
        }
    }
}
