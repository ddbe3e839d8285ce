//! Search with restarts, for a first solution.

mod belief;
mod runs;
mod windows;

pub(crate) use runs::restarts;
pub(crate) use windows::{WIDEST_WINDOW, Windows};
