//! The result of `explain`.

use durer_core::{Difficulty, Explanation, Solved, Step, Uniqueness, Unknown, Value};
use schemars::JsonSchema;
use serde::Serialize;

use super::grid::Grid;
use super::solve::SolveResult;
use crate::entry::Entry;
use crate::words::steps::technique_name;

/// A worked solution.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ExplainResult<'a> {
    /// What `solve` gives.
    #[serde(flatten)]
    pub solved: SolveResult<'a>,
    /// The difficulty of the hardest step.
    pub difficulty: Difficulty,
    /// The steps, in order.
    pub steps: Vec<StepResult>,
    /// A second solution, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other_solution: Option<Grid<'a>>,
}

/// One step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StepResult {
    /// Its technique, such as `last-cell`.
    pub technique: &'static str,
    /// The step in English, on one line.
    pub text: String,
    /// The cell that it fills in every solution, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cell: Option<Position>,
    /// That cell's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// From the first choice on, what it fills stands here, since other solutions may differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chosen: Option<ChosenCell>,
}

/// A cell that is filled by a choice, or after one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChosenCell {
    /// The cell.
    pub cell: Position,
    /// Its value.
    pub value: Value,
}

/// Where a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Position {
    /// `[row, column]`, counted from 1.
    InSquare([usize; 2]),
    /// The cell's number, counted from 0.
    InFigure(usize),
}

impl<'a> ExplainResult<'a> {
    /// The result of a job that took this many `seconds`.
    pub fn new(entry: &'a Entry, explanation: &'a Explanation, seconds: f64) -> Self {
        let other_solution = other_solution(&explanation.report.outcome);
        Self {
            solved: SolveResult::new(entry, &explanation.report, seconds),
            difficulty: explanation.difficulty,
            steps: StepResult::all(entry, explanation),
            other_solution: other_solution.map(|other| Grid::of_values(entry, other)),
        }
    }
}

impl StepResult {
    /// The steps, and then those with choices, or what can only be written in letters.
    pub fn all(entry: &Entry, explanation: &Explanation) -> Vec<Self> {
        let steps = explanation.steps.iter().map(|step| Self::new(entry, step));
        let in_letters = explanation.in_letters.iter().map(|working| Self {
            technique: "algebra",
            text: entry.narrate_working(working),
            cell: None,
            value: None,
            chosen: None,
        });
        let with_choices = explanation.with_choices.iter().map(|step| {
            let mut result = Self::new(entry, step);
            let filled = result.cell.take().zip(result.value.take());
            result.chosen = filled.map(|(cell, value)| ChosenCell { cell, value });
            result
        });
        steps.chain(with_choices).chain(in_letters).collect()
    }

    fn new(entry: &Entry, step: &Step) -> Self {
        let mut result = Self {
            technique: technique_name(step),
            text: entry.narrate(step).replace('\n', " "),
            cell: None,
            value: None,
            chosen: None,
        };
        if let Some((Unknown::Cell(cell), value)) = step.finds {
            result.value = Some(value);
            result.cell = Some(match entry.shape().order() {
                Some(order) => Position::InSquare([cell / order + 1, cell % order + 1]),
                None => Position::InFigure(cell),
            });
        }
        result
    }
}

pub(crate) fn other_solution(outcome: &Solved) -> Option<&[Value]> {
    if let Solved::Found(solution) = outcome
        && let Uniqueness::Multiple(other) = &solution.uniqueness
    {
        return Some(other);
    }
    None
}
