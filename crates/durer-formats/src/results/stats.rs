//! The work that a job took.

use durer_core::{Algorithm, Counters, Report};
use schemars::JsonSchema;
use serde::Serialize;

/// No clock tells a shorter time.
pub(crate) const LEAST_SECONDS: f64 = 1e-9;

/// The work and the time of a search.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stats {
    /// The nodes visited.
    #[serde(serialize_with = "super::exactly")]
    #[schemars(with = "durer_core::Value")]
    pub nodes: u64,
    /// The work of a pruning level.
    #[serde(flatten)]
    pub work: Work,
    /// The time taken.
    pub seconds: f64,
    /// The method that gave the answer.
    #[schemars(with = "String")]
    pub method: Algorithm,
}

impl Stats {
    pub(super) fn new<T>(report: &Report<T>, seconds: f64) -> Self {
        Self {
            nodes: report.nodes,
            work: Work::new(report.counters),
            seconds: to_the_microsecond(seconds),
            method: report.algorithm,
        }
    }
}

/// The work of a pruning level, counted alike for every level. Other methods have no such figures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Work {
    /// The values that were tried in a cell with several candidates.
    pub decisions: Option<u64>,
    /// The cells that were filled because one candidate was left.
    pub deductions: Option<u64>,
    /// The dead ends.
    pub failures: Option<u64>,
}

impl Work {
    pub(crate) const NAMES: [&str; 3] = ["decisions", "deductions", "failures"];

    pub(super) fn new(counters: Option<Counters>) -> Self {
        Self::of_each(|figure| counters.map(figure))
    }

    /// `sum_up` makes each figure, given the way to pick it from some counters.
    pub(super) fn of_each(sum_up: impl Fn(fn(Counters) -> u64) -> Option<u64>) -> Self {
        Self {
            decisions: sum_up(|it| it.decisions),
            deductions: sum_up(|it| it.deductions),
            failures: sum_up(|it| it.failures),
        }
    }

    /// In the order of their names.
    pub(crate) fn figures(self) -> [Option<u64>; 3] {
        [self.decisions, self.deductions, self.failures]
    }
}

/// The time and the method of a job that has no nodes.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Timing {
    /// The time taken.
    pub seconds: f64,
    /// The method that gave the answer.
    #[schemars(with = "String")]
    pub method: Algorithm,
}

pub(super) fn to_the_microsecond(seconds: f64) -> f64 {
    const MICROSECONDS_A_SECOND: f64 = 1e6;
    (seconds * MICROSECONDS_A_SECOND).round() / MICROSECONDS_A_SECOND
}
