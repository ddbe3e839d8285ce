//! A puzzle as other solvers take it.
//!
//! An `integer` model has a variable for each cell. `translate` makes a `boolean` model of that, with
//! a variable for each cell and value. `branching` tells how a strategy would search the first.

mod boolean;
mod branching;
mod encode;
mod integer;
mod line_rules;
mod translate;
mod weight;

pub use boolean::BooleanModel;
pub(crate) use boolean::GREATEST_FACTOR;
pub use branching::Branching;
pub use integer::{
    IntegerEquation, IntegerLineRule, IntegerModel, IntegerTerm, IntegerTotals, ValueRun,
};
pub(crate) use weight::{Summand, Weight};
