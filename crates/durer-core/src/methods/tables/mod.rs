//! Counts without visiting each solution: dynamic programming over the cells, as in the transfer
//! matrix method, or the trellis of a linear code.
//!
//! Once some cells are filled, the ways to go on depend only on a state: what each equation has
//! added up so far, and which values are left. So a table holds each state once, with the number of
//! ways to reach it, and one step makes the next table from it. The last table holds the count.
//!
//! Parts that share no equation are taken one after another. Between two of them the state is only
//! the values left, so each part is counted once for each set of values, and the counts multiply.
//!
//! | File | Job |
//! |---|---|
//! | `ties` | Joins the cells that move together, and finds the independent parts |
//! | `schedule` | Chooses the order of the steps, and forecasts the tables' sizes |
//! | `keys` | Packs a state into one integer, so that a move is one addition |
//! | `merge` | Makes a block of the next table |
//! | `sweep` | Goes through the steps, within a limit on memory |
//! | `last_part` | Searches the last part, where that is quicker |
//! | `cases` | Cuts a count by its line sum and its first cells |
//! | `trace` | Finds the solution at any place of the list, for lists and random draws |
//! | `method` | Gives all that the interface of every complete method |

mod cases;
mod keys;
mod last_part;
mod merge;
mod method;
mod schedule;
mod sweep;
mod ties;
mod trace;

pub(crate) use method::ByTables;

#[cfg(test)]
mod tests;
