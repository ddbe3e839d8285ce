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
//! let puzzle = Puzzle::empty(5, Rules::default().kind(Kind::Pandiagonal))?;
//! let counted = count(&puzzle, &control)?.outcome;
//! assert_eq!(counted.distinct().and_then(|count| count.to_u64()), Some(3600));
//!
//! for grid in solutions(&puzzle, Listing::default(), &control)?.take(3) {
//!     println!("{grid:?}");
//! }
//! # Ok::<(), durer_core::Error>(())
//! ```
//!
//! A [`Puzzle`] is cells, a pool of values and rules for its lines, and all arithmetic is exact.
//! The crate touches no file, terminal or clock: a [`Control`] brings the seed, the stop signal and
//! the progress sink, and work runs on the current rayon pool.
//!
//! The crate `durer-formats` reads puzzles in every form that people write, and words reasons and
//! results.
//!
//! Later releases keep what the manual shows. The other names serve Durer's own front ends.

mod jobs;
mod methods;
mod model;
mod presolve;
mod runtime;
mod search;
mod select;
mod teach;

pub use jobs::certify::{Certificate, ProofError};
pub use jobs::count::{Checkpoint, Counted, count};
pub use jobs::estimate::{Estimate, estimate};
pub use jobs::export::{
    BooleanModel, Branching, IntegerEquation, IntegerLineRule, IntegerModel, IntegerTerm,
    IntegerTotals, ValueRun,
};
pub use jobs::list::{Listed, Listing, Page, Solutions, solutions};
pub use jobs::observe::{broken_symmetries, observe_count, observe_solve};
pub use jobs::solve::{
    BoundLetter, Extreme, General, Optimum, Solution, Solved, Uniqueness, general_solution, solve,
    solve_extreme, solve_extreme_first, solve_first,
};
pub use methods::construct::{Classic, Construction};
pub use model::check::{
    BadFormulaLine, BadLine, Clash, Classification, FormulaJudgement, Judgement, Measure, check,
    check_formulas, classify,
};
pub use model::{
    Condition, Count, Error, Formula, Kind, Limit, Line, LineName, LineSum, NamedShape, Point,
    Puzzle, Reason, Relation, Rules, Sequence, Shape, Source, Value, Values,
};
pub use runtime::algorithm::{Algorithm, Decision, Strategy};
pub use runtime::composition::{
    BoardView, Cause, CellOrder, Composition, LineState, PruningRule, SearchEvent, ValueOrder,
};
pub use runtime::control::{Control, Report, SumBounds};
pub use runtime::counters::Counters;
pub use runtime::forecast::Forecast;
pub use teach::{
    Basis, Difficulty, Exclusion, Explanation, Generated, GeneratedPuzzle, Multiplication, Recipe,
    Step, Technique, Unknown, Working, WrittenEquation, explain, generate_set,
};

// For Durer's own benchmarks and web page.
#[doc(hidden)]
pub use methods::kernel::{UnitSample, sample_units};
#[doc(hidden)]
pub use teach::{RunningSum, RunningSums, cells_of_step, running_sums, sources_of_step};
