//! Finds one solution, and tells whether it is the only one.

mod finder;
mod lane;
mod race;
mod rational;

use crate::algebra::{Halt, Problem, letter_values};
use crate::model::symmetry::Symmetry;
use crate::model::{Error, Formula, Puzzle, Reason, Value, Values};
use crate::{Control, Report, Strategy, check};
use race::{Found, Goal};

/// About the memory that one thread needs to solve a large puzzle, for each of its cells.
pub(crate) const BYTES_PER_CELL: u64 = 128;

/// How solving ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Solved {
    /// A solution, which the independent checker has passed.
    Found(Box<Solution>),
    /// A proof that there is none.
    Impossible(Reason),
    /// The stop signal came first.
    Stopped,
}

/// A full grid that obeys the puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Each cell's value.
    pub grid: Vec<Value>,
    /// The line sum; a figure with a sum for each line has none.
    pub sum: Option<Value>,
    /// The puzzle's letters that this grid determines, with their values.
    pub letters: Vec<(String, Value)>,
    /// Whether there are others.
    pub uniqueness: Uniqueness,
}

/// Whether a solution is the only one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Uniqueness {
    /// It is proved to be.
    Unique,
    /// It is not: here is another grid.
    Multiple(Vec<Value>),
    /// There are infinitely many.
    Infinite(General),
    /// The search for a second one was skipped, or ran out of its budget.
    Unsettled,
}

/// Infinitely many solutions, in terms of parameters that may be any rational numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct General {
    /// The number of parameters.
    pub free: usize,
    /// Each cell's formula; left out for puzzles of more than 400 cells.
    pub cells: Option<Vec<Formula>>,
    /// The parameter that is the line sum, if one is.
    pub sum_name: Option<String>,
}

/// Finds a solution, and looks for a second within a fixed budget of work.
///
/// The verdict does not depend on the number of threads. Which solution is found may.
pub fn solve(puzzle: &Puzzle, control: &Control) -> Result<Report<Solved>, Error> {
    run(puzzle, Goal::Verdict, control)
}

/// Finds a solution without looking for a second.
pub fn solve_first(puzzle: &Puzzle, control: &Control) -> Result<Report<Solved>, Error> {
    run(puzzle, Goal::First, control)
}

/// A first solution within some slices of work, on one thread, and so the same on every run.
pub(crate) fn attempt(problem: &Problem, slices: u64, control: &Control) -> Option<Vec<i64>> {
    race::run(problem, Goal::Attempt(slices), None, control, &mut 0)
        .ok()
        .map(|found| found.first)
}

/// Like `attempt`, but by construction where there is one.
pub(crate) fn quick_solution(
    problem: &Problem,
    slices: u64,
    control: &Control,
) -> Option<Vec<i64>> {
    finder::constructed(problem, control).or_else(|| attempt(problem, slices, control))
}

/// Like `attempt`, for a puzzle with any values.
pub(crate) fn one_grid(
    puzzle: &Puzzle,
    slices: u64,
    control: &Control,
) -> Result<Vec<Value>, Halt> {
    find(
        puzzle,
        Goal::Attempt(slices),
        &control.strategy(Strategy::Auto),
        &mut 0,
    )
    .map(|found| found.0)
}

fn find(
    puzzle: &Puzzle,
    goal: Goal,
    control: &Control,
    nodes: &mut u64,
) -> Result<(Vec<Value>, Uniqueness), Halt> {
    match puzzle.rules().values {
        Values::Any => rational::solve(puzzle, control),
        _ => search(puzzle, goal, control, nodes),
    }
}

fn run(puzzle: &Puzzle, goal: Goal, control: &Control) -> Result<Report<Solved>, Error> {
    let mut nodes = 0;
    let outcome = match find(puzzle, goal, control, &mut nodes) {
        Ok((grid, uniqueness)) => {
            if let Uniqueness::Multiple(other) = &uniqueness {
                verified(puzzle, other.clone(), Uniqueness::Unsettled)?;
            }
            Solved::Found(Box::new(verified(puzzle, grid, uniqueness)?))
        }
        Err(Halt::Impossible(reason)) => Solved::Impossible(reason),
        Err(Halt::Stopped) => Solved::Stopped,
        Err(Halt::Refused(error)) => return Err(error),
    };
    Ok(Report { outcome, nodes })
}

fn search(
    puzzle: &Puzzle,
    goal: Goal,
    control: &Control,
    nodes: &mut u64,
) -> Result<(Vec<Value>, Uniqueness), Halt> {
    let problem = Problem::new(puzzle, control)?;
    let built = (control.strategy == Strategy::Auto)
        .then(|| finder::constructed(&problem, control))
        .flatten();
    let mut found = match built {
        Some(first) if goal != Goal::Verdict => Found {
            first,
            second: None,
            exhausted: false,
        },
        built => race::run(&problem, goal, built, control, nodes)?,
    };
    if goal == Goal::Verdict && found.second.is_none() {
        found.second = other_image(&problem, &found.first);
    }
    let uniqueness = match found.second {
        Some(second) => Uniqueness::Multiple(problem.values(&second)),
        None if found.exhausted => Uniqueness::Unique,
        None => Uniqueness::Unsettled,
    };
    Ok((problem.values(&found.first), uniqueness))
}

/// A rotation or reflection of an empty square's solution that differs from it: a second solution
/// that needs no search.
fn other_image(problem: &Problem, solution: &[i64]) -> Option<Vec<i64>> {
    let order = problem.puzzle.shape().order()?;
    if !problem.puzzle.is_blank() {
        return None;
    }
    let symmetry = Symmetry::all()
        .rev()
        .find(|symmetry| symmetry.image(order, solution).ne(solution.iter().copied()))?;
    Some(symmetry.image(order, solution).collect())
}

fn verified(puzzle: &Puzzle, grid: Vec<Value>, uniqueness: Uniqueness) -> Result<Solution, Error> {
    let judgement = check(puzzle, &grid)?;
    match letter_values(puzzle, &grid) {
        Ok(letters) if judgement.is_valid() => Ok(Solution {
            grid,
            sum: judgement.sum,
            letters,
            uniqueness,
        }),
        Err(Halt::Refused(error)) => Err(error),
        _ => Err(Error::Rejected),
    }
}
