//! Families of squares whose structure is known, fitted to the clues without a search of the grid.
//!
//! | Family | Its squares are | So it can |
//! |---|---|---|
//! | `reversible` | all the most-perfect squares, and some pandiagonal or Franklin ones | count and prove, for most-perfect squares; else only find |
//! | `regular` | some pandiagonal squares of odd order | find |

mod regular;
mod reversible;
mod reversible_method;

pub(crate) use regular::ByRegularSquares;
pub(crate) use reversible_method::ByReversibleSquares;
