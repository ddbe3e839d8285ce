//! A problem's side constraints: the rules that are no linear equations.
//!
//! All of them have one form. Each of some `Total`s works a number out from a few variables, as a
//! sum, a sum of powers or a product. A `Demand` then says how those numbers stand to each other.
//! So bimagic and multiplicative squares demand equal totals, a heterosquare different ones, and an
//! inequality has one total, which it compares with 0. `reach` tests them on a partial grid.

mod build;
mod constraint;
mod reach;

pub(super) use build::GREATEST_TOTAL;
pub(crate) use constraint::SideConstraint;
pub(crate) use reach::{Opening, PartialGrid};
