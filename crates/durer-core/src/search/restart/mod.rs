//! Search with restarts, for a first solution.
//!
//! - `runs` is the search: `support`, with branching that learns from failures.
//! - `value_order` picks the value to try first.
//! - `windows` runs the search on small parts of a large pool.

mod runs;
mod value_order;
mod windows;

pub(crate) use runs::restarts;
pub(crate) use windows::{WIDEST_WINDOW, Windows};
