//! Backtracking: the strategy ladder, the planned search behind `auto`, and the walk that runs them.

mod engine;
mod finders;
mod intervals;
mod ladder;
mod plan;
mod restart;
mod walk;

pub(crate) use engine::Engine;
pub(crate) use finders::{Diving, Walking};
pub(crate) use ladder::table::Table;
pub(crate) use plan::{Effort, VariableOrder};
pub(crate) use restart::{WIDEST_WINDOW, Windows, restarts};
pub(crate) use walk::{Choice, Event, Walk};
