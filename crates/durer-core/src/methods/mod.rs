//! The ways to find, count and list solutions.
//!
//! A [`Method`] says which constraints it enforces, and makes itself ready for a model in one or
//! both of two forms:
//!
//! - An [`Enumerator`] is a complete method, which goes through every solution. From that alone the
//!   jobs count, list, solve, draw at random and make shards.
//! - A [`Finder`](crate::runtime::finder::Finder) only looks for solutions, in turns with others.
//!
//! A method says whether it applies, and how it runs. `select/` decides whether it is used.

mod chunk;
pub(crate) mod construct;
mod enumerator;
pub(crate) mod fitted;
pub(crate) mod guided;
pub(crate) mod kernel;
pub(crate) mod local;
mod mask;
mod method;
pub(crate) mod randomised;
pub(crate) mod series;
mod split;
pub(crate) mod steps;
mod subsets;
pub(crate) mod tables;
pub(crate) mod trees;

pub(crate) use chunk::Chunk;
pub(crate) use enumerator::{Enumerator, Worker};
pub(crate) use method::{Method, Purpose, Request, Workspace};
pub(crate) use split::Split;
