//! Search with restarts, for a first solution.
//!
//! - `runs` is the search: `support`, with branching that learns from failures.
//! - `guess` picks the value to try first.
//! - `windows` runs the search on small parts of a large pool.

mod guess;
mod runs;
mod windows;

pub(crate) use runs::restarts;
pub(crate) use windows::{WIDEST_WINDOW, Windows};
