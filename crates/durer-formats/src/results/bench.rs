//! The result of `bench`.

use durer_core::Count;
use serde::Serialize;

use super::count::CountStatus;
use super::stats::to_the_microsecond;
use crate::bench::BenchRow;

/// A table of runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BenchResult<'a> {
    /// The runs, in order.
    pub results: Vec<RunResult<'a>>,
}

/// One strategy's run on one puzzle.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RunResult<'a> {
    /// The puzzle's name.
    pub puzzle: &'a str,
    /// The strategy's name.
    pub strategy: &'static str,
    /// Whether it finished within its cap.
    pub status: CountStatus,
    /// The number of solutions, if it finished.
    pub solutions: Option<Count>,
    /// The nodes visited.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}

impl<'a> BenchResult<'a> {
    /// The result of these runs.
    pub fn new(rows: &'a [BenchRow]) -> Self {
        let run = |row: &'a BenchRow| RunResult {
            puzzle: &row.puzzle,
            strategy: row.strategy.name(),
            status: match row.solutions {
                Some(_) => CountStatus::Complete,
                None => CountStatus::Stopped,
            },
            solutions: row.solutions.clone(),
            nodes: row.nodes,
            seconds: to_the_microsecond(row.seconds),
        };
        Self {
            results: rows.iter().map(run).collect(),
        }
    }
}
