//! Solves, counts and lists magic squares.
//!
//! ```
//! use durer_core::{Control, Counted, Puzzle, Rules, Solved, Uniqueness, count, solve};
//!
//! // Dürer's square from six clues; 0 is a blank.
//! let puzzle = Puzzle::normal(&[16, 0, 0, 13, 0, 0, 11, 0, 9, 0, 0, 0, 0, 15, 0, 1])?;
//! let Solved::Found(solution) = solve(&puzzle, &Control::default())?.outcome else { panic!() };
//! assert_eq!(solution.grid[11], 12.into());
//! assert_eq!(solution.uniqueness, Uniqueness::Unique);
//!
//! let empty = Puzzle::empty(4, Rules::default())?;
//! let Counted::Complete { distinct, .. } = count(&empty, &Control::default())?.outcome else { panic!() };
//! assert_eq!(distinct, Some(880.into()));
//! # Ok::<(), durer_core::Error>(())
//! ```
//!
//! A [`Puzzle`] is cells, a pool of values and linear equations, and all arithmetic is exact. The
//! crate touches no file, terminal or clock: a [`Control`] brings the seed, the stop signal and the
//! progress sink, and work runs on the current rayon pool.

mod algebra;
mod check;
mod construct;
mod control;
mod count;
mod estimate;
mod finder;
mod kernel;
mod list;
mod local;
mod model;
mod parallel;
mod search;
mod solve;
mod teach;

pub use check::{BadLine, Classification, Judgement, check, classify, classify_puzzle};
pub use construct::{Construction, Method};
pub use control::{Control, Report, Strategy};
pub use count::{Checkpoint, Count, Counted, count, out_of_reach};
pub use estimate::{Estimate, estimate};
pub use list::{Listed, Listing, list};
pub use model::{
    Error, Formula, Kind, Limit, Line, LineName, LineSum, Puzzle, Reason, Rules, Shape, Value,
    Values,
};
pub use solve::{General, Solution, Solved, Uniqueness, solve, solve_first};
pub use teach::{
    Difficulty, Exclusion, Explanation, Generated, Source, Step, Technique, Unknown, explain,
    generate,
};
