//! Counts consecutive values that several runs may fit. No two runs share a solution, so their
//! counts add up.

use super::outcome::Counted;
use crate::model::Count;
use crate::presolve::Runs;
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log};

pub(super) fn count(runs: &Runs, control: &Control, log: &mut Log) -> Result<Counted, Halt> {
    let starts = runs.starts()?;
    let cases = starts.clone().count() as f64;
    let mut outcomes = Vec::new();
    for (done, start) in starts.enumerate() {
        let report = |share: f64| control.report((done as f64 + share) / cases);
        let mut own = *control;
        own.node_limit = own.node_limit.map(|limit| limit.saturating_sub(log.nodes));
        if control.wants_progress() {
            own = own.progress(&report);
        }
        let counted = super::count(&runs.case(start)?, &own)?;
        log.nodes += counted.nodes;
        if counted.algorithm != Algorithm::Screening {
            log.algorithm = counted.algorithm;
        }
        let is_complete = counted.outcome.total().is_some();
        outcomes.push(counted.outcome);
        if !is_complete {
            break;
        }
    }
    Ok(added_up(&outcomes))
}

/// It is complete if all of them are.
pub(super) fn added_up(outcomes: &[Counted]) -> Counted {
    let found = |outcome: &Counted| match outcome {
        Counted::Complete { total, .. } => total.clone(),
        Counted::Stopped { at_least } => at_least.clone(),
        Counted::Infinite { .. } | Counted::Shard { .. } => Count::default(),
    };
    let total = outcomes.iter().map(found).sum();
    if outcomes.iter().any(|outcome| outcome.total().is_none()) {
        return Counted::Stopped { at_least: total };
    }
    Counted::Complete {
        total,
        distinct: outcomes.iter().map(|it| it.distinct().cloned()).sum(),
        reason: None,
    }
}
