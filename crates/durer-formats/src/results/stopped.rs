//! The result of a job that was stopped before it had one of its own.

use durer_core::Algorithm;
use schemars::JsonSchema;
use serde::Serialize;

use super::solve::SolveStatus;
use super::stats::{Stats, Work, to_the_microsecond};

/// All that is known after a stop that came while a puzzle was read or set up.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct StoppedResult {
    status: SolveStatus,
    stats: Stats,
}

impl StoppedResult {
    /// After this time.
    pub fn new(seconds: f64) -> Self {
        Self {
            status: SolveStatus::Stopped,
            stats: Stats {
                nodes: 0,
                work: Work::new(None),
                seconds: to_the_microsecond(seconds),
                method: Algorithm::SCREENING,
            },
        }
    }
}
