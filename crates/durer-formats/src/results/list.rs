//! The result of `list` and of `construct`.

use durer_core::{Construction, Value};
use serde::Serialize;

use super::grid::Grid;
use super::puzzle::FigureResult;
use crate::entry::Entry;

/// One full grid.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GridResult<'a> {
    /// The shape, unless it is a square.
    #[serde(flatten)]
    pub figure: Option<FigureResult<'a>>,
    /// The grid.
    pub solution: Grid<'a>,
}

impl<'a> GridResult<'a> {
    /// One solution of a puzzle, with a value for each of its cells.
    pub fn new(entry: &'a Entry, grid: &'a [Value]) -> Self {
        Self {
            figure: FigureResult::of(entry),
            solution: Grid::of_values(entry, grid),
        }
    }

    /// A constructed square, which is computed as it is serialized.
    pub fn constructed(square: &'a Construction) -> Self {
        Self {
            figure: None,
            solution: Grid::constructed(square),
        }
    }
}
