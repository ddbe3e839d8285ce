//! The result of `count` and of `merge`.

use durer_core::{Count, Counted, Report};
use schemars::JsonSchema;
use serde::Serialize;

use super::stats::Stats;
use crate::advice::Remark;
use crate::entry::Entry;
use crate::words::why_impossible;

/// How a count ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum CountStatus {
    /// The count, or the shard, is done.
    Complete,
    /// There are infinitely many solutions.
    Infinite,
    /// It did not finish.
    Stopped,
}

/// The outcome of counting. A partial count is never the `total`.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CountResult {
    /// How it ended.
    pub status: CountStatus,
    /// The number of solutions.
    pub total: Option<Count>,
    /// The number up to rotation and reflection, for a square with no clues.
    pub distinct: Option<Count>,
    /// Why there is no solution, if so.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub reason: Option<Remark>,
    /// How many parameters are free, if there are infinitely many solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub free: Option<usize>,
    /// A finished shard's share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtotal: Option<Count>,
    /// The solutions that a stopped count has found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<Count>,
    /// The shards that a merge lacks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing: Vec<u32>,
    /// The work that it took.
    pub stats: Stats,
}

impl CountResult {
    /// The result of a count that took this many `seconds`.
    pub fn new(entry: &Entry, report: &Report<Counted>, seconds: f64) -> Self {
        Self::of(Some(entry), report, &[], seconds)
    }

    /// The same for a merge too, which has no `entry`, and names the shards that are `missing`.
    pub fn of(
        entry: Option<&Entry>,
        report: &Report<Counted>,
        missing: &[u32],
        seconds: f64,
    ) -> Self {
        let mut result = Self::stopped(Stats::new(report, seconds));
        match &report.outcome {
            Counted::Complete {
                total,
                distinct,
                reason,
                ..
            } => {
                result.status = CountStatus::Complete;
                result.total = Some(total.clone());
                result.distinct = distinct.clone();
                if let (Some(entry), Some(reason)) = (entry, reason) {
                    result.reason = Some(why_impossible(entry, reason));
                }
            }
            Counted::Infinite { free, .. } => {
                result.status = CountStatus::Infinite;
                result.free = Some(*free);
            }
            Counted::Shard { subtotal, .. } => {
                result.status = CountStatus::Complete;
                result.subtotal = Some(subtotal.clone());
            }
            Counted::Stopped { at_least, .. } => {
                result.at_least = Some(at_least.clone());
                result.missing = missing.to_vec();
            }
        }
        result
    }

    /// A result that claims nothing.
    fn stopped(stats: Stats) -> Self {
        Self {
            status: CountStatus::Stopped,
            total: None,
            distinct: None,
            reason: None,
            free: None,
            subtotal: None,
            at_least: None,
            missing: Vec::new(),
            stats,
        }
    }
}
