//! Kernels: fast loops for one sort of puzzle each. All are tested against the general search.
//!
//! The line kernel, in `durer-kernel`, takes squares of orders 5 and 6 by whole rows and columns,
//! and `subsets` runs it on each choice of values from a larger pool. `digits` takes kinds with
//! many lines one binary digit at a time. `enumerator` gives them the interface of every complete
//! method.

mod digits;
mod enumerator;
mod lines;
mod sample;
mod subsets;

pub(crate) use digits::ByDigits;
pub(crate) use lines::ByLines;
pub use sample::{UnitSample, sample_units};
pub(crate) use subsets::BySubsets;

#[cfg(test)]
mod tests;
