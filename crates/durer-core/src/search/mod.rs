//! Backtracking: the strategy ladder, the planned search behind `auto`, and the walk that runs them.

mod belief;
mod board;
mod engine;
mod intervals;
mod mask;
mod partners;
mod plan;
mod restart;
mod strategy;
mod table;
mod walk;

pub(crate) use engine::Engine;
pub(crate) use plan::{Effort, Outline};
pub(crate) use restart::{Probe, restarts};
pub(crate) use table::Table;
pub(crate) use walk::{Choice, Step, Walk};
