//! How work is spread over threads, so that no answer depends on their number.
//!
//! | File | Job |
//! |---|---|
//! | `workers` | One flat job for each thread of the current rayon pool |
//! | `units` | Cuts a tree into subtrees, by its first choices |
//! | `queue` | Hands the units out, and knows at any time what is left |
//! | `shared` | A finder that takes its units from such a queue |
//! | `ordered` | Gives the solutions of many units in the order of one walk |
//! | `race` | Runs finders on every thread, and decides the verdict of `solve` |

pub(crate) mod ordered;
pub(crate) mod queue;
pub(crate) mod race;
pub(crate) mod shared;
pub(crate) mod units;
mod workers;

pub(crate) use workers::{bytes_per_thread, lock, map, run, workers};
