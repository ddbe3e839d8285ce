//! A count in shards, one for each worker, and an estimate where no count could finish.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use durer_core::{Checkpoint, Control, Counted, Forecast, Report, count, estimate};
use durer_formats::results::CountResult;
use durer_formats::{Entry, Format, read_state, why_too_long, write_state};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::draft::Draft;
use crate::host::Host;
use crate::message::{Message, Reply, printed};

/// A quicker count is not worth sharing out, in seconds.
const SHORTEST_SHARED_COUNT: f64 = 0.3;
/// The seconds between two posts of a shard's state. They are the most that a stop can lose.
const SAVE_PERIOD: f64 = 0.5;

/// Gives a quick count at once, refuses a hopeless one, and cuts any other into shards.
#[derive(Deserialize)]
pub(crate) struct Plan {
    draft: Draft,
    shards: u32,
}

impl Plan {
    pub(crate) fn run(self, host: Host) -> Reply {
        let entry = self.draft.settled_entry()?;
        let puzzle = &entry.puzzle;
        let long = OnceLock::new();
        let gate = |forecast: Forecast| {
            if forecast.seconds() < SHORTEST_SHARED_COUNT && !forecast.is_lower_bound {
                return ControlFlow::Continue(());
            }
            long.get_or_init(|| forecast);
            ControlFlow::Break(())
        };
        let control = Control::default();
        let report = count(puzzle, &control.on_forecast(&gate)).map_err(Message::about(puzzle))?;
        let Some(&forecast) = long.get() else {
            return Ok(json!({ "counted": counted(&entry, &report) }));
        };
        if let Some(remark) = why_too_long(puzzle, forecast, &host.seconds) {
            // Any further sentences are a plan for a cluster.
            return Ok(json!({ "hopeless": remark.text.split(".\n").next() }));
        }
        let first =
            Checkpoint::new(puzzle, 0, self.shards, &control).map_err(Message::about(puzzle))?;
        let first = first.expect("nothing stops the planning");
        let mut states = Vec::new();
        for index in 0..self.shards {
            states.push(write_state(&first.sibling(index)?));
        }
        Ok(json!({ "states": states }))
    }
}

/// Counts a shard to its end. It posts its state as it goes, and replies with the last.
#[derive(Deserialize)]
pub(crate) struct Shard {
    draft: Draft,
    state: String,
}

impl Shard {
    pub(crate) fn run(self, host: Host) -> Reply {
        let entry = self.draft.settled_entry()?;
        let mut checkpoint = read_state(self.state.as_bytes())?;
        let progress = host.progress();
        let save = |checkpoint: &Checkpoint| {
            host.tell(&json!({ "state": write_state(checkpoint) }));
            ControlFlow::Continue(())
        };
        let control = Control::default().progress(&progress);
        let advanced = checkpoint.advance(&entry.puzzle, &control, &host.every(SAVE_PERIOD), save);
        advanced.map_err(Message::about(&entry.puzzle))?;
        Ok(json!(write_state(&checkpoint)))
    }
}

#[derive(Deserialize)]
pub(crate) struct Merge {
    draft: Draft,
    states: Vec<String>,
}

impl Merge {
    pub(crate) fn run(self) -> Reply {
        let mut shards = Vec::new();
        for state in &self.states {
            shards.push(read_state(state.as_bytes())?);
        }
        Ok(counted(
            &self.draft.settled_entry()?,
            &Checkpoint::merge(&shards)?,
        ))
    }
}

/// What the command line prints as JSON, with the reason as data.
fn counted(entry: &Entry, report: &Report<Counted>) -> Json {
    let result = CountResult::new(entry, report, 0.0);
    json!({ "reason": result.reason.clone().map(Message::from), "result": result })
}

#[derive(Deserialize)]
pub(crate) struct Estimate {
    draft: Draft,
    seconds: f64,
}

impl Estimate {
    pub(crate) fn run(self, host: Host) -> Reply {
        let entry = self.draft.settled_entry()?;
        let seconds = host.stopwatch();
        let progress = host.progress();
        let is_over = || {
            let share = seconds() / self.seconds;
            progress(share);
            share >= 1.0
        };
        let estimated = estimate(&entry.puzzle, None, &Control::default().stop_when(&is_over));
        let estimated = estimated.map_err(Message::about(&entry.puzzle))?;
        let text = printed(Format::Text, |out| out.estimated(&estimated, seconds()))?;
        Ok(json!(text))
    }
}
