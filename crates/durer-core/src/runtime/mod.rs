//! What every job runs on: the caller's control, the names in its report, and the threads.
//!
//! No answer depends on the number of threads, and nothing here reads a clock.

pub(crate) mod algorithm;
pub(crate) mod composition;
pub(crate) mod control;
pub(crate) mod counters;
pub(crate) mod finder;
pub(crate) mod forecast;
mod halt;
pub(crate) mod parallel;
pub(crate) mod progress;
pub(crate) mod queue;
pub(crate) mod race;
pub(crate) mod slice;

pub(crate) use halt::Halt;
