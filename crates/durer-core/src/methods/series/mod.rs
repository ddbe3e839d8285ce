//! Search by whole lines, at any order.
//!
//! A series is a set of n values that has the line sum. Where series are few, as in a sparse pool
//! or near the least sum, a search by cells learns too late that a line cannot be closed. So this
//! method lists the series first, and then only ever places whole ones. With other `measures` than
//! the sum, the same search finds bimagic and multiplicative squares, and those with `unequal` sums.
//!
//! 1. `listing` finds every series, by meeting in the middle.
//! 2. `cases` settles which values are used, if the pool has some to spare.
//! 3. `cover` chooses n series as the rows and n as the columns, so that each row meets each column
//!    in one value. That gives a semi-magic square whose rows and columns are in no order yet.
//! 4. `layout` finds the orders in which two more series become the diagonals, and the clues are in
//!    their places.
//! 5. `filter` tests any further rules on each square.
//!
//! A set of values is a mask, with a bit for each value in ascending order. `square` puts a model
//! into those terms, and `units` and `finder` run the search for the jobs.

mod cases;
mod cover;
mod filter;
mod finder;
mod layout;
mod listing;
mod measures;
mod method;
mod prepare;
mod square;
mod unequal;
mod units;

pub(crate) use method::{ByPairedSeries, BySeries};
pub(crate) use square::seconds_to_list;

#[cfg(test)]
mod tests;
