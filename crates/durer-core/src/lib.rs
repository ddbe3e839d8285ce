//! Solves, counts and lists magic squares.
//!
//! ```
//! use durer_core::{Control, Kind, Listing, Puzzle, Rules, count, solutions, solve};
//!
//! let control = Control::default();
//!
//! let puzzle: Puzzle = "16 ? ? 13 / ? ? 11 ? / 9 ? ? ? / ? 15 ? 1".parse()?;
//! let report = solve(&puzzle, &control)?;
//! let solution = report.outcome.solution().expect("Dürer found one");
//! assert_eq!(solution.to_string(), "16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1");
//! assert!(solution.is_unique());
//!
//! let family = Puzzle::empty(5, Rules::default().kind(Kind::Pandiagonal))?;
//! let counted = count(&family, &control)?.outcome;
//! assert_eq!(counted.distinct().and_then(|count| count.to_u64()), Some(3600));
//!
//! for grid in solutions(&family, Listing::default(), &control)?.take(3) {
//!     println!("{grid:?}");
//! }
//! # Ok::<(), durer_core::Error>(())
//! ```
//!
//! A [`Puzzle`] is cells, a pool of values and linear equations, and all arithmetic is exact. The
//! crate touches no file, terminal or clock: a [`Control`] brings the seed, the stop signal and the
//! progress sink, and work runs on the current rayon pool.
//!
//! The crate `durer-formats` reads puzzles in every form that people write, and words reasons and
//! results.
//!
//! Some enums implement traits of `strum`. Those are no part of the API.

mod algebra;
mod algorithm;
mod auto;
mod check;
mod composition;
mod construct;
mod control;
mod count;
mod estimate;
mod finder;
mod fitted;
mod forecast;
mod guided;
mod integer_model;
mod kernel;
mod list;
mod local;
mod model;
mod observe;
mod parallel;
mod search;
mod solve;
mod tables;
mod teach;

pub use algorithm::{Algorithm, Decision, Strategy};
pub use check::{
    BadFormulaLine, BadLine, Classification, FormulaJudgement, Judgement, check, check_formulas,
    classify, classify_puzzle,
};
pub use composition::{BoardView, Cause, Composition, LineState, PruningRule, SearchEvent};
pub use construct::{Construction, Method};
pub use control::{Control, Report};
pub use count::{Checkpoint, Count, Counted, count, out_of_reach};
pub use estimate::{Estimate, estimate};
pub use forecast::Forecast;
pub use integer_model::{IntegerEquation, IntegerModel, IntegerTerm, ValueRun};
// For the benchmarks alone, and no part of the API.
#[doc(hidden)]
pub use kernel::{UnitSample, sample_units};
pub use list::{Listed, Listing, Page, Solutions, list, solutions};
pub use model::{
    Error, Formula, Kind, Limit, Line, LineName, LineSum, NamedShape, Point, Puzzle, Reason, Rules,
    Shape, Value, Values,
};
pub use observe::{broken_symmetries, observe_count, observe_solve};
pub use solve::{
    BoundLetter, Extreme, General, Optimum, Solution, Solved, Uniqueness, general_solution, solve,
    solve_extreme, solve_extreme_first, solve_first,
};
pub use teach::{
    Basis, Difficulty, Exclusion, Explanation, Generated, Recipe, Source, Step, Technique, Unknown,
    Working, explain, generate, generate_set,
};
// For the web page alone, and no part of the API.
#[doc(hidden)]
pub use teach::{RunningSum, RunningSums, cells_of_step, running_sums};
