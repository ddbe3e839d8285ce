//! Local search, for sparse and large squares. It finds solutions, but never proves there is none.
//!
//! `Repair` suits a plain square of any order. Each `attempt` places the values at random
//! (`values`, `grid`), perhaps anneals them (`anneal`), closes the diagonals and the short lines
//! (`close`), and then repairs the rows and the columns exactly (`repair`, `subset`).
//!
//! Work is counted in steps of a few nanoseconds, and never timed, so a seed repeats exactly.

mod anneal;
mod attempt;
mod close;
mod finder;
mod grid;
mod repair;
mod spares;
mod subset;
mod values;

pub(crate) use finder::ByRepair;
pub(crate) use values::ValueSubset;

#[cfg(test)]
mod tests;
