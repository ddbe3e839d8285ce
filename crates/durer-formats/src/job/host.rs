//! What a job needs from the front end that runs it, and what it tells that front end meanwhile.

use std::time::Duration;

use durer_core::{Checkpoint, Puzzle};

use super::grids::Grids;
use super::refusal::Refusal;
use crate::advice::Remark;

/// A front end, as a job sees it. Any of the job's threads may call it.
pub trait Host: Sync {
    /// The time since the front end took the request.
    fn elapsed(&self) -> Duration;

    /// Whether the user or the [deadline](super::Request::deadline) has stopped the job. It is
    /// asked very often, and once true, it must stay true.
    fn is_stopped(&self) -> bool {
        false
    }

    /// Whether anyone watches the progress, which some methods take time to measure.
    fn wants_progress(&self) -> bool {
        false
    }

    /// Hears an event. If it fails to take grids or state, the job ends with that refusal.
    fn emit(&self, event: Event) -> Result<(), Refusal>;

    /// Where a [shard](super::Shard) starts: its own last state, or else that of any other shard
    /// of the count, so that all of them share one split.
    fn saved_state(&self, _puzzle: &Puzzle) -> Result<Option<Checkpoint>, Refusal> {
        Ok(None)
    }
}

/// What a job tells while it runs.
pub enum Event<'a, 'b> {
    /// Work has begun that may take long. It has a label, such as "counting".
    Started(&'a str),
    /// The share of that work which is done, from 0 to 1.
    Progress(f64),
    /// How that work stands, in a few words, where it has no share to tell.
    Standing(&'a str),
    /// Something that the user should know.
    Note(&'a Remark),
    /// A part of the job has been refused, and the rest goes on.
    Skipped(&'a Refusal),
    /// A list is ready. The host takes its grids, as fast as it can use them.
    Grids(&'a mut Grids<'b>),
    /// How far a shard has come, which the host must save.
    State(&'a Checkpoint),
}
