//! Local search, for sparse and large squares. It finds solutions, but never proves there is none.
//!
//! `Repair` suits a plain square of any order. Each `attempt` deals out the values (`hand`,
//! `draft`), perhaps anneals them (`anneal`), closes the diagonals and the short lines (`close`),
//! and then repairs the rows and the columns exactly (`repair`, `subset`).
//!
//! Work is counted in steps of a few nanoseconds, and never timed, so a seed repeats exactly.

mod anneal;
mod attempt;
mod close;
mod draft;
mod finder;
mod hand;
mod repair;
mod spares;
mod subset;

pub(crate) use finder::Repair;
pub(crate) use hand::Hand;

#[cfg(test)]
mod tests;
