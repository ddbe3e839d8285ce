//! Search that is guided by an estimate of the number of completions.
//!
//! Propagation asks whether a partial grid can still be completed, and high in the tree the answer
//! is nearly always yes. These searches ask in how many ways, and go where that number is large.
//! Geometry gives it cheaply: a line's sum is linear in the cells, and a pool that is used whole
//! also fixes their sum of squares.
//!
//! ```text
//! System --reduced--> Reduced --order--> Order --levels--> Levels --guide--> Guide
//!                                                            exact           floats
//! ```
//!
//! | Search | Takes | Made of |
//! |---|---|---|
//! | `dive` | Up to 64 open cells with few solutions. It is complete. | `pass`, which scores by `sphere`, prunes by `slack`, and looks ahead at `ties` by `ranks` |
//! | `beam` | Any number of cells. It only finds solutions. | `sweep` and `score`; for other pools and some kinds, a `guess` |
//!
//! Both take any integer equations, and any pool that is used whole, with or without copies. Floats
//! only choose where to look. Every cell's value is computed exactly, and the one bound that rests
//! on floats is proved in `slack`.

mod beam;
mod dive;
mod guess;
mod guide;
mod lanes;
mod levels;
mod line_sums;
mod method;
mod order;
mod order_cost;
mod pairing;
mod pass;
mod ranks;
mod reduced;
mod score;
mod slack;
mod sphere;
mod sweep;
#[cfg(test)]
mod tests;
mod ties;

pub(crate) use beam::first_sweep;
pub(crate) use method::{ByBeam, ByDive, ByGuessingBeam, ln_solutions};
pub(crate) use ranks::MOST_VALUES as MOST_BLANKS_OF_DIVE;
