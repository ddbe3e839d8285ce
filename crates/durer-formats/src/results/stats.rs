//! The work that a job took.

use durer_core::{Algorithm, Report};
use schemars::JsonSchema;
use serde::Serialize;

/// Times are rounded to this, so no run counts as quicker.
pub(crate) const LEAST_SECONDS: f64 = 1e-6;

/// The work and the time of a search.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stats {
    /// The nodes visited.
    #[serde(serialize_with = "super::exactly")]
    #[schemars(with = "durer_core::Value")]
    pub nodes: u64,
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
            seconds: to_the_microsecond(seconds),
            method: report.algorithm,
        }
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
