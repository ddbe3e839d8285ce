//! Which method a puzzle gets. Nothing outside this folder chooses one.
//!
//! 1. `features` measures the puzzle: its blanks, its values, and how large a plan's tree would be.
//! 2. `choose` is a pure function from those numbers to a ranked list of methods, and `entrants`
//!    to the finders of `solve`. Their thresholds are in `tuning`, and their table is in `tests`.
//! 3. `trees` takes the first tree of the list that can start. For a count or a list, `contest`
//!    then samples its work, and that of the other methods. `start` has the remaining choices.
//!
//! A method's own folder says only whether it applies, and how it runs once it is chosen.

mod choose;
mod contest;
mod entrants;
mod entropy;
mod features;
mod start;
mod trees;
mod tuning;
mod warm_start;

pub(crate) use choose::{counts_for_estimate, draws_exactly, is_wide};
pub(crate) use contest::{Chosen, Method};
pub(crate) use entrants::{Entrant, Role, admits, guided_schedule};
pub(crate) use start::{
    cools, counting, first_row, forecast_of_large, is_out_of_reach, listing, listing_within,
    lists_by_blocks, lists_by_keys, portfolio, rational_space, reversible, sampling,
    tries_construction,
};
pub(crate) use trees::{observable, solving, sorted, unplanned, walking};
pub(crate) use tuning::TimeShare;

#[cfg(test)]
mod tests;
