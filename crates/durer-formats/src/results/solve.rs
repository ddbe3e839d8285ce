//! The result of `solve`.

use std::collections::BTreeMap;

use durer_core::{Report, Rules, Solved, Uniqueness, Value};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::grid::Grid;
use super::puzzle::FigureResult;
use super::stats::Stats;
use crate::advice::Remark;
use crate::entry::Entry;
use crate::marks::{Mark, marks, named_once};
use crate::words::why_impossible;

/// How many solutions a puzzle is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SolveStatus {
    /// Exactly one.
    Unique,
    /// Two or more.
    Multiple,
    /// Infinitely many.
    Infinite,
    /// At least one.
    Solved,
    /// None.
    None,
    /// Nothing is known.
    Stopped,
}

impl SolveStatus {
    fn of(outcome: &Solved) -> Self {
        match outcome {
            Solved::Found(solution) => match solution.uniqueness {
                Uniqueness::Unique => Self::Unique,
                Uniqueness::Multiple(_) => Self::Multiple,
                Uniqueness::Infinite(_) => Self::Infinite,
                _ => Self::Solved,
            },
            Solved::Impossible(_) => Self::None,
            _ => Self::Stopped,
        }
    }
}

/// The outcome of solving one puzzle.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SolveResult<'a> {
    /// The verdict.
    pub status: SolveStatus,
    /// The solution's line sum.
    pub sum: Option<Value>,
    /// The product of each of its lines, if they must share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub product: Option<Value>,
    /// If the least or greatest sum or product was sought, whether this one is proved to be it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// If so, the nearest one that is not yet ruled out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<Value>,
    /// The stars and the letters in reading order. In JSON, it maps each name to its value.
    #[serde(serialize_with = "by_name")]
    #[schemars(with = "BTreeMap<String, Value>")]
    pub marked: Vec<Mark>,
    /// The general solution, if there are infinitely many, or if the puzzle is in letters and
    /// states no values.
    #[serde(flatten)]
    pub freedom: Option<Freedom<'a>>,
    /// Why there is no solution, if so.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub reason: Option<Remark>,
    /// If 1 to n² was only assumed and fails, the one solution in any numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_any_numbers: Option<Grid<'a>>,
    /// The puzzle's title.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<&'a str>,
    /// The shape, unless it is a square.
    #[serde(flatten)]
    pub figure: Option<FigureResult<'a>>,
    /// The rules that were applied.
    pub rules: &'a Rules,
    /// The work that it took.
    pub stats: Stats,
    /// A solution.
    pub solution: Option<Grid<'a>>,
}

/// Infinitely many solutions, in terms of parameters.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Freedom<'a> {
    /// How many parameters are free.
    pub free: usize,
    /// Each cell's formula, unless they are too large to give.
    pub general: Option<Grid<'a>>,
}

impl<'a> SolveResult<'a> {
    /// The result of a job that took this many `seconds`.
    pub fn new(entry: &'a Entry, report: &'a Report<Solved>, seconds: f64) -> Self {
        let mut result = Self {
            status: SolveStatus::of(&report.outcome),
            sum: None,
            product: None,
            optimal: None,
            bound: report.bound,
            marked: Vec::new(),
            freedom: None,
            reason: None,
            in_any_numbers: (entry.only_solution_in_any_numbers(&report.outcome))
                .map(|it| Grid::of_values(entry, it.grid)),
            title: entry.title.as_deref(),
            figure: FigureResult::of(entry),
            rules: entry.puzzle.rules(),
            stats: Stats::new(report, seconds),
            solution: None,
        };
        if let Solved::Impossible(reason) = &report.outcome {
            result.reason = Some(why_impossible(entry, reason));
        }
        if let Solved::Found(solution) = &report.outcome {
            result.sum = solution.sum;
            result.product = solution.product;
            result.optimal = solution.optimum.map(|optimum| optimum.is_proved);
            result.marked = marks(entry, solution);
            result.solution = Some(Grid::of_values(entry, &solution.grid));
            let general = match &solution.uniqueness {
                Uniqueness::Infinite(general) => Some(general.clone()),
                verdict => entry.general_beside(verdict),
            };
            if let Some(general) = general {
                result.freedom = Some(Freedom {
                    free: general.free,
                    general: general
                        .cells
                        .map(|formulas| Grid::of_formulas(entry, formulas)),
                });
            }
        }
        result
    }
}

/// A map holds each key once.
pub(super) fn by_name<S: Serializer>(marks: &[Mark], serializer: S) -> Result<S::Ok, S::Error> {
    let marks = named_once(marks.to_vec()).into_iter();
    serializer.collect_map(marks.map(|mark| (mark.name, mark.value)))
}
