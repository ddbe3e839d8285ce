//! Which method a job gets. Nothing outside this folder chooses one.
//!
//! `table` has a row for each method, which says when `auto` uses it. The rows go by the `features`
//! of a model, and by the thresholds in `tuning`. From that table,
//!
//! - `complete` takes the enumerator for a count or a list, by the fixed rules in `selection` and
//!   then by `sampling` each one's work;
//! - `portfolio` takes the finders of `solve`, whose shares of the time are in `turns`;
//! - and `listing` and `special` make the few choices that are left.
//!
//! `tests` is a table from puzzle to method.

mod chosen;
mod complete;
mod entropy;
mod features;
mod listing;
mod portfolio;
mod sampling;
mod selection;
mod special;
mod table;
mod tuning;
mod turns;
mod warm_start;

pub(crate) use chosen::{Chosen, Origin};
pub(crate) use complete::{
    first_tree, forecast_of_large, has_quick_proof, like, quickest, quickest_proof, resume,
};
pub(crate) use listing::{ListSource, approximate_draws, draws_exactly, is_endless, source};
pub(crate) use portfolio::{BYTES_PER_CELL, Member, Searcher, nothing_left, portfolio, threads};
pub(crate) use special::{SumBySum, cools, counts_for_estimate, rational_space, sum_by_sum, takes};
pub(crate) use table::has_split;
pub(crate) use turns::wait_for_proof;

#[cfg(test)]
mod tests;
