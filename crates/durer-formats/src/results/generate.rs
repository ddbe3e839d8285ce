//! The result of `generate`.

use durer_core::{Difficulty, Puzzle, Rules, Value};
use serde::Serialize;

use super::grid::Grid;
use super::puzzle::FigureResult;
use crate::entry::Entry;

/// One new puzzle.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GenerateResult<'a> {
    /// Its grade.
    pub difficulty: Difficulty,
    /// The seed that made it and its siblings.
    pub seed: u64,
    /// The rules under which it has one solution.
    pub rules: &'a Rules,
    /// The shape, unless it is a square.
    #[serde(flatten)]
    pub figure: Option<FigureResult<'a>>,
    /// The clues.
    pub puzzle: Grid<'a>,
    /// The solution.
    pub solution: Grid<'a>,
}

impl<'a> GenerateResult<'a> {
    /// `template` is the empty puzzle from which this one was made.
    pub fn new(
        template: &'a Entry,
        puzzle: &'a Puzzle,
        solution: &'a [Value],
        difficulty: Difficulty,
        seed: u64,
    ) -> Self {
        Self {
            difficulty,
            seed,
            rules: puzzle.rules(),
            figure: FigureResult::of(template),
            puzzle: Grid::of_clues(template, puzzle),
            solution: Grid::of_values(template, solution),
        }
    }
}
