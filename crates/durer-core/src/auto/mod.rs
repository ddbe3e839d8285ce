//! Which method a puzzle gets. Nothing outside this folder chooses one.
//!
//! 1. `features` measures the puzzle: its blanks, its values, and how large a plan's tree would be.
//! 2. `choose` is a pure function from those numbers to a ranked list of methods, or for `solve`
//!    to a portfolio of finders. Its thresholds are in `tuning`, and its table is in `tests`.
//! 3. `start` takes the first method of the list that can start.
//!
//! A method's own folder says only whether it applies, and how it runs once it is chosen.

mod choose;
mod entropy;
mod features;
mod start;
mod tuning;

pub(crate) use choose::{Entrant, Role, admits, is_wide};
pub(crate) use start::{
    Counting, counting, first_row, is_out_of_reach, listing, lists_by_keys, opener_slices,
    portfolio, rational_space, tries_construction, unplanned, walking,
};

#[cfg(test)]
mod tests;
