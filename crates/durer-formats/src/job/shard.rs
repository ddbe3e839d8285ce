//! A count whose state is saved: where a shard starts, when it saves, and the sum of the shards.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use durer_core::{Checkpoint, Counted, Puzzle, Report};

use super::context::{Context, Outcome};
use super::host::Event;
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::state::missing_shards;

/// The time between saves starts this many times shorter than was asked, so that a run that is
/// killed early has not been in vain. Then it doubles.
const HASTE_OF_FIRST_SAVE: u32 = 8;
/// On a slow disk, a save is followed by this many times as much work,
const WORK_PER_SAVE: u32 = 100;
/// though by no more than this many periods.
const MOST_PERIODS: u32 = 4;

/// One share of a count. Its host [saves its state](Event::State), and
/// [gives it back](super::Host::saved_state).
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// Which share, counted from 0.
    pub index: u32,
    /// The number of shares.
    pub of: u32,
    /// About how often the state is saved.
    pub save_every: Duration,
}

impl Shard {
    /// Counts from wherever the state has got to. A save that fails ends the count.
    pub(super) fn count(
        self,
        puzzle: &Puzzle,
        context: &Context,
    ) -> Result<Report<Counted>, Refusal> {
        context.note_unused_settings("a count that saves its state");
        let host = context.host;
        context.work("counting", |control| {
            let mut state = match host.saved_state(puzzle)? {
                Some(own) if own.shard() == (self.index, self.of) => own,
                saved => {
                    let fresh = match saved {
                        Some(other) => other.sibling(self.index)?,
                        None => Checkpoint::new(puzzle, self.index, self.of, &control)
                            .map_err(Refusal::about(puzzle))?
                            .ok_or_else(Refusal::interrupted)?,
                    };
                    host.emit(Event::State(&fresh))?;
                    fresh
                }
            };

            // The workers ask whether a save is due, so they share the pace.
            let pace = Mutex::new(SavePace::new(self.save_every, host.elapsed()));
            let pace = || pace.lock().unwrap_or_else(PoisonError::into_inner);
            let is_due = || host.elapsed() >= pace().next_save;
            let mut saved = Ok(());
            let report = state.advance(puzzle, &control, &is_due, |state| {
                let started = host.elapsed();
                saved = host.emit(Event::State(state));
                pace().plan_next(started, host.elapsed());
                match saved {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                }
            });
            let report = report.map_err(Refusal::about(puzzle))?;
            saved.map(|()| report)
        })
    }
}

struct SavePace {
    longest_period: Duration,
    period: Duration,
    next_save: Duration,
}

impl SavePace {
    fn new(longest_period: Duration, now: Duration) -> Self {
        let period = longest_period / HASTE_OF_FIRST_SAVE;
        Self {
            longest_period,
            period,
            next_save: now.saturating_add(period),
        }
    }

    /// After a save that lasted from `started` until `now`.
    fn plan_next(&mut self, started: Duration, now: Duration) {
        self.period = self.longest_period.min(self.period.saturating_mul(2));
        let longest_wait = self.period.saturating_mul(MOST_PERIODS);
        let wait = (WORK_PER_SAVE * now.saturating_sub(started)).clamp(self.period, longest_wait);
        self.next_save = now.saturating_add(wait);
    }
}

pub(super) fn merge(states: &[Checkpoint]) -> Outcome {
    let report = Checkpoint::merge(states);
    let report = report.map_err(|error| format!("cannot merge the shards: {error}"))?;
    let missing = missing_shards(states);
    let status = if missing.is_empty() {
        Status::Done
    } else {
        Status::Stopped
    };
    Ok((status, Answer::Merged(report, missing)))
}
