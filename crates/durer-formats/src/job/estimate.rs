//! The job `estimate`.

use std::time::Duration;

use durer_core::estimate;
use schemars::JsonSchema;
use serde::Deserialize;

use super::context::{Context, Outcome, require_from_one};
use super::host::Event;
use super::options::Search;
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::entry::Entry;

const DEFAULT_BUDGET: Duration = Duration::from_secs(10);

/// Estimates how many solutions there are. Its budget is the time limit, or else 10 seconds.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Estimate {
    /// Samples this many grids in place of a budget of time, so that a seed repeats exactly.
    pub samples: Option<u64>,
}

impl Estimate {
    /// The time for which it samples, unless it takes a number of samples.
    pub(super) fn budget(&self, search: &Search) -> Option<Duration> {
        let budget = search.time_limit.unwrap_or(DEFAULT_BUDGET);
        self.samples.is_none().then_some(budget)
    }

    pub(super) fn run(&self, entry: Entry, context: &Context) -> Outcome {
        require_from_one("samples", self.samples.unwrap_or(1), u64::MAX)?;
        let entry = context.settled(entry);
        let (host, budget) = (context.host, self.budget(context.search));
        let is_over = || {
            if let Some(budget) = budget.filter(|_| host.wants_progress()) {
                let share = host.elapsed().div_duration_f64(budget);
                context.tell(Event::Progress(share.min(1.0)));
            }
            host.is_stopped()
        };
        let estimated = context.work("estimating", |control| {
            estimate(&entry.puzzle, self.samples, &control.stop_when(&is_over))
        });
        let estimated = estimated.map_err(Refusal::about(&entry.puzzle))?;
        // With a budget of time, the deadline is how the job is meant to end.
        let ran_its_course = !host.is_stopped() || budget.is_some_and(|it| host.elapsed() >= it);
        let status = if ran_its_course && estimated.log10_error.is_some() {
            Status::Done
        } else {
            Status::Stopped
        };
        Ok((status, Answer::Estimated(estimated)))
    }
}
