//! A count at one go, and the plan for one in shards.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use durer_core::{Algorithm, Checkpoint, Counted, Forecast, Report, count};
use schemars::JsonSchema;
use serde::Deserialize;

use super::context::{Context, Outcome};
use super::refusal::Refusal;
use super::response::{Answer, Status};
use super::shard::Shard;
use crate::entry::Entry;
use crate::words::why_too_long;

/// A quicker count is not worth sharing out, in seconds.
const SHORTEST_SHARED_COUNT: f64 = 0.3;

/// Counts the solutions exactly. One that is out of reach needs a time limit or a shard.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Count {
    /// The share to count, if its state is to be saved.
    #[serde(skip)]
    pub shard: Option<Shard>,
}

impl Count {
    pub(super) fn run(&self, entry: Entry, context: &Context) -> Outcome {
        let entry = context.settled(entry);
        let report = match &self.shard {
            Some(shard) => shard.count(&entry.puzzle, context)?,
            None if context.search.time_limit.is_some() => context
                .work("counting", |control| count(&entry.puzzle, &control))
                .map_err(Refusal::about(&entry.puzzle))?,
            None => count_while(&entry, context, |_| true)?.0,
        };
        Ok(counted(entry, report, context))
    }
}

/// Gives a quick count at once, and cuts any other into shards.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    /// How many shards.
    pub shards: u32,
}

impl Plan {
    pub(super) fn run(&self, entry: Entry, context: &Context) -> Outcome {
        let entry = context.settled(entry);
        let is_quick = |forecast: Forecast| {
            forecast.seconds() < SHORTEST_SHARED_COUNT && !forecast.is_lower_bound
        };
        let (report, was_quick) = count_while(&entry, context, is_quick)?;
        if was_quick {
            return Ok(counted(entry, report, context));
        }
        let puzzle = &entry.puzzle;
        let first = context.quietly(|control| Checkpoint::new(puzzle, 0, self.shards, &control));
        let first = first.map_err(Refusal::about(puzzle))?;
        let first = first.ok_or_else(Refusal::interrupted)?;
        let states: Result<_, _> = (0..self.shards).map(|index| first.sibling(index)).collect();
        Ok((Status::Done, Answer::Planned(states?)))
    }
}

/// Counts for as long as each forecast is wanted, and tells whether they all were. It refuses a
/// count that is out of reach.
fn count_while(
    entry: &Entry,
    context: &Context,
    is_wanted: impl Fn(Forecast) -> bool + Sync,
) -> Result<(Report<Counted>, bool), Refusal> {
    let puzzle = &entry.puzzle;
    // It is set if the count is given up, with the reason if that is a refusal.
    let given_up = OnceLock::new();
    let judge = |forecast| {
        let too_long = why_too_long(puzzle, forecast, &|| context.seconds());
        if too_long.is_none() && is_wanted(forecast) {
            return ControlFlow::Continue(());
        }
        given_up.get_or_init(|| too_long);
        ControlFlow::Break(())
    };
    let report = context.work("counting", |control| {
        count(puzzle, &control.on_forecast(&judge))
    });
    let report = report.map_err(Refusal::about(puzzle))?;
    match given_up.into_inner() {
        Some(Some(too_long)) => Err(Refusal::Invalid(too_long)),
        Some(None) => Ok((report, false)),
        None => Ok((report, true)),
    }
}

fn counted(entry: Entry, report: Report<Counted>, context: &Context) -> (Status, Answer) {
    // Any other method has been named already.
    if report.algorithm == Algorithm::SCREENING {
        context.note_method(&report);
    }
    let status = match report.outcome {
        Counted::Stopped { .. } => Status::Stopped,
        _ => Status::Done,
    };
    (status, Answer::Counted(entry, report))
}
