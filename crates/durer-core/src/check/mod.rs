//! Judges and classifies a full grid.
//!
//! It shares no code with the search, not even the list of lines, so it is every test's oracle.
//! Fractions are first multiplied by their common denominator, so lines are added up in integers.

mod classify;
mod judge;
mod lines;
mod order_four;
mod pool;

pub use classify::{Classification, classify, classify_puzzle};
pub use judge::{BadLine, Judgement, check};
