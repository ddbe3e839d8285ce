//! The result of `generate`.

use durer_core::{Count, Difficulty, Rules};
use schemars::JsonSchema;
use serde::Serialize;

use super::explain::StepResult;
use super::grid::Grid;
use super::puzzle::FigureResult;
use crate::worksheet::Worksheet;

/// One new puzzle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct GenerateResult<'a> {
    /// Its difficulty.
    pub difficulty: Difficulty,
    /// The seed that made it and its siblings.
    #[serde(serialize_with = "super::exactly")]
    #[schemars(with = "durer_core::Value")]
    pub seed: u64,
    /// Its rules.
    pub rules: &'a Rules,
    /// The shape, unless it is a square.
    #[serde(flatten)]
    pub figure: Option<FigureResult<'a>>,
    /// The clues.
    pub puzzle: Grid<'a>,
    /// The solution, or one of them.
    pub solution: Grid<'a>,
    /// The number of solutions, unless they are infinitely many or would take long to count.
    pub solutions: Option<Count>,
    /// The worked answer, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<&'a [StepResult]>,
}

impl<'a> GenerateResult<'a> {
    /// One for each puzzle that was [generated](Worksheet::add_generated) for the sheet.
    pub fn all(sheet: &'a Worksheet) -> impl Iterator<Item = Self> {
        sheet.exercises.iter().filter_map(|exercise| {
            let entry = &exercise.entry;
            Some(Self {
                difficulty: exercise.difficulty?,
                seed: sheet.seed?,
                rules: entry.puzzle.rules(),
                figure: FigureResult::of(entry),
                puzzle: Grid::of_clues(entry),
                solution: Grid::of_values(entry, exercise.solution.as_ref()?),
                solutions: match &exercise.counted {
                    Some(counted) => counted.total().cloned(),
                    None => Some(1.into()),
                },
                steps: sheet.with_steps.then_some(&exercise.steps),
            })
        })
    }
}
