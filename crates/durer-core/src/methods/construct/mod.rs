//! Builds normal squares without search. Each pattern gives any cell directly, in O(n) memory.

mod bordered;
mod classic;
mod construction;
mod crossed;
mod fit;
mod knight;
mod lux;
mod matlab;
mod pattern;
mod siamese;

pub use classic::Classic;
pub use construction::Construction;
pub(crate) use fit::constructed;
