//! Judges and classifies a full grid.
//!
//! It shares no code with the search, not even the list of lines, so it is every test's oracle.
//! Only a grid of formulas, which no search gives, is judged by that list.
//! Fractions are first multiplied by their common denominator, so lines are added up in integers.

mod beyond_sums;
mod classify;
mod formulas;
mod judge;
mod lines;
mod order_four;
mod pool;

pub use beyond_sums::{BadLine, Clash, Measure};
pub use classify::{Classification, classify};
pub use formulas::{BadFormulaLine, FormulaJudgement, check_formulas};
pub use judge::{Judgement, check};
