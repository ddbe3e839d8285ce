//! The result of `estimate`.

use durer_core::{Algorithm, Estimate};
use schemars::JsonSchema;
use serde::Serialize;

use super::stats::{Timing, to_the_microsecond};
use crate::advice::Naming;
use crate::words;

/// What an estimate came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum EstimateStatus {
    /// A figure with its error.
    Estimate,
    /// There is no solution.
    None,
    /// The budget was too small for an error.
    Stopped,
}

/// An estimate of how many solutions there are.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct EstimateResult {
    /// What it came to.
    pub status: EstimateStatus,
    /// The decimal logarithm of the number of solutions, if one was reached.
    pub log10_total: Option<f64>,
    /// The same up to rotation and reflection, for a square with no clues.
    pub log10_distinct: Option<f64>,
    /// Their standard error.
    pub log10_error: Option<f64>,
    /// The grids that were sampled.
    pub samples: u64,
    /// The same in English.
    pub text: String,
    /// The time that it took.
    pub stats: Timing,
}

impl EstimateResult {
    /// The result of a job that took this many `seconds`.
    pub fn new(estimate: &Estimate, seconds: f64) -> Self {
        Self::worded(estimate, seconds, Naming::default())
    }

    /// The same, with any advice in its text in a front end's words.
    pub fn worded(estimate: &Estimate, seconds: f64, naming: Naming) -> Self {
        let status = match (estimate.log10_total, estimate.log10_error) {
            (Some(f64::NEG_INFINITY), _) => EstimateStatus::None,
            (_, Some(_)) => EstimateStatus::Estimate,
            (_, None) => EstimateStatus::Stopped,
        };
        Self {
            status,
            log10_total: estimate.log10_total,
            log10_distinct: estimate.log10_distinct,
            log10_error: estimate.log10_error,
            samples: estimate.samples,
            text: words::estimate::outcome(estimate, naming),
            stats: Timing {
                seconds: to_the_microsecond(seconds),
                method: Algorithm::MONTE_CARLO,
            },
        }
    }
}
