//! Finds one solution, and tells whether it is the only one.
//!
//! `auto` names the finders, `portfolio` lets them take turns, and `parallel::race` decides the
//! verdict. Every grid that is returned has passed the independent checker.

mod constructed;
mod integers;
mod outcome;
mod portfolio;
mod rational;

pub(crate) use integers::{attempt, quick_solution};
pub use outcome::{General, Solution, Solved, Uniqueness};
pub(crate) use portfolio::BYTES_PER_CELL;

use crate::algebra::{Halt, letter_values};
use crate::algorithm::Strategy;
use crate::check::check;
use crate::control::{Control, Log, Report};
use crate::model::{Error, Puzzle, Value, Values};
use integers::Goal;
use outcome::Answer;

/// Finds a solution, and looks for a second within a fixed budget of work.
///
/// The verdict does not depend on the number of threads. Which solution is found may. Progress is
/// reported during the look for a second, since nothing tells how far off a first one is.
pub fn solve(puzzle: &Puzzle, control: &Control) -> Result<Report<Solved>, Error> {
    run(puzzle, Goal::Verdict, control)
}

/// Finds a solution without looking for a second.
pub fn solve_first(puzzle: &Puzzle, control: &Control) -> Result<Report<Solved>, Error> {
    run(puzzle, Goal::First, control)
}

/// A first grid within some slices of work, on one thread, and so the same on every run.
pub(crate) fn one_grid(
    puzzle: &Puzzle,
    slices: u64,
    control: &Control,
) -> Result<Vec<Value>, Halt> {
    let control = control.quiet().strategy(Strategy::Auto);
    Ok(answer(puzzle, Goal::Attempt { slices }, &control, &mut Log::new())?.grid)
}

fn run(puzzle: &Puzzle, goal: Goal, control: &Control) -> Result<Report<Solved>, Error> {
    let mut log = Log::new();
    let outcome = match answer(puzzle, goal, control, &mut log) {
        Ok(Answer { grid, uniqueness }) => {
            if let Uniqueness::Multiple(other) = &uniqueness {
                verified(puzzle, other.clone(), Uniqueness::Unsettled)?;
            }
            Solved::Found(Box::new(verified(puzzle, grid, uniqueness)?))
        }
        Err(halt) => halt.settle(Solved::Impossible, || Solved::Stopped)?,
    };
    Ok(log.report(outcome))
}

fn answer(puzzle: &Puzzle, goal: Goal, control: &Control, log: &mut Log) -> Result<Answer, Halt> {
    match puzzle.rules().values {
        Values::Any => rational::solve(puzzle, control, log),
        _ => integers::solve(puzzle, goal, control, log),
    }
}

impl Solution {
    /// A full grid of a puzzle, such as one that was listed, with its line sum and its letters.
    /// It fails with [`Error::Rejected`] if the grid is no solution.
    pub fn of_grid(puzzle: &Puzzle, grid: Vec<Value>) -> Result<Self, Error> {
        verified(puzzle, grid, Uniqueness::Unsettled)
    }
}

fn verified(puzzle: &Puzzle, grid: Vec<Value>, uniqueness: Uniqueness) -> Result<Solution, Error> {
    let judgement = check(puzzle, &grid)?;
    let letters = match letter_values(puzzle, &grid) {
        Ok(letters) if judgement.is_valid() => letters,
        Err(Halt::Refused(error)) => return Err(error),
        _ => return Err(Error::Rejected),
    };
    let row_length = puzzle.shape().order().unwrap_or(grid.len());
    Ok(Solution {
        grid,
        sum: judgement.sum,
        letters,
        uniqueness,
        row_length,
    })
}
