//! Finds one solution, and tells whether it is the only one.
//!
//! `select` names the finders, `portfolio` lets them take turns, and `runtime::race` decides the
//! verdict. Every grid that is returned has passed the independent checker.

mod collect;
mod discrete;
mod extreme;
mod general;
mod integers;
mod outcome;
mod portfolio;
mod products;
mod prover;
mod rational;
mod runs;
mod sums;
mod units;

use std::sync::Mutex;

pub(crate) use collect::collect;
pub use general::general_solution;
pub(crate) use integers::attempt;
pub use outcome::{BoundLetter, Extreme, General, Optimum, Solution, Solved, Uniqueness};

use crate::model::check::check;
use crate::model::{Error, Puzzle, Value};
use crate::presolve::{Presolved, letter_values, presolve};
use crate::runtime::Halt;
use crate::runtime::algorithm::Strategy;
use crate::runtime::control::{Control, Log, Report, SumBounds};
use crate::runtime::parallel::lock;
use integers::Goal;
use outcome::Answer;

/// Finds a solution, and looks for a second within a fixed budget of work.
///
/// The verdict does not depend on the number of threads. Which solution is found may. Progress is
/// reported during the look for a second, since nothing tells how far off a first one is.
pub fn solve(puzzle: &Puzzle, control: &Control) -> Result<Report<Solved>, Error> {
    run(puzzle, Goal::VERDICT, control)
}

/// Finds a solution without looking for a second.
pub fn solve_first(puzzle: &Puzzle, control: &Control) -> Result<Report<Solved>, Error> {
    run(puzzle, Goal::FIRST, control)
}

/// Like [`solve`], among the solutions with the least or the greatest line sum, or product. One
/// that the puzzle states is ignored.
///
/// If the stop signal comes before the proof, the best solution so far is returned, and its
/// [`optimum`](Solution::optimum) says so. The report's [`bound`](Report::bound) tells how far the
/// proof has come.
///
/// ```
/// use durer_core::{Control, Extreme, Puzzle, Rules, solve_extreme};
///
/// let puzzle = Puzzle::empty(3, Rules::default().values(1..=20))?;
/// let report = solve_extreme(&puzzle, Extreme::Greatest, &Control::default())?;
/// assert_eq!(report.outcome.solution().unwrap().sum, Some(48.into()));
/// # Ok::<(), durer_core::Error>(())
/// ```
pub fn solve_extreme(
    puzzle: &Puzzle,
    extreme: Extreme,
    control: &Control,
) -> Result<Report<Solved>, Error> {
    run_to_extreme(puzzle, extreme, Goal::VERDICT, control)
}

/// Like [`solve_extreme`], without looking for a second solution.
pub fn solve_extreme_first(
    puzzle: &Puzzle,
    extreme: Extreme,
    control: &Control,
) -> Result<Report<Solved>, Error> {
    run_to_extreme(puzzle, extreme, Goal::FIRST, control)
}

fn run_to_extreme(
    puzzle: &Puzzle,
    extreme: Extreme,
    goal: Goal,
    control: &Control,
) -> Result<Report<Solved>, Error> {
    let mut rules = puzzle.rules().clone();
    if !extreme.is_of_product() {
        rules.sum = None;
    } else if rules.has_products() {
        rules.product = None;
    } else {
        return Err(Error::invalid("this puzzle's lines share no product"));
    }
    let puzzle = puzzle.with_rules(rules)?;
    let (mut log, last_bound) = (Log::new(), Mutex::new(None));
    let keep_bound = |bounds: SumBounds| {
        *lock(&last_bound) = Some(bounds.bound);
        control.report_bounds(bounds);
    };
    let control = &control.on_bounds(&keep_bound);
    let best = presolve(&puzzle, control).and_then(|presolved| match presolved {
        Presolved::Rational => Err(Error::invalid(
            "the least or greatest sum or product needs a pool of values, not `any`",
        )
        .into()),
        Presolved::Runs(runs) => {
            runs::solve_extreme(&puzzle, &runs, extreme, goal, control, &mut log)
        }
        Presolved::Discrete(model) => extreme::solve(&model, extreme, goal, control, &mut log),
    });
    let outcome = match best {
        Ok((answer, optimum)) => found(&puzzle, answer, Some(optimum))?,
        Err(halt) => halt.settle(Solved::Impossible, || Solved::Stopped)?,
    };
    let bound = match &outcome {
        Solved::Found(it) if it.optimum.is_some_and(|it| it.is_proved) => extreme.of(it),
        Solved::Found(_) | Solved::Stopped => *lock(&last_bound),
        Solved::Impossible(_) => None,
    };
    Ok(Report {
        bound,
        ..log.report(outcome)
    })
}

/// A first grid within some slices of work, on one thread, and so the same on every run.
pub(crate) fn one_grid(
    puzzle: &Puzzle,
    slices: u64,
    control: &Control,
) -> Result<Vec<Value>, Halt> {
    let control = control.quiet().strategy(Strategy::Auto);
    Ok(answer(puzzle, Goal::attempt(slices), &control, &mut Log::new())?.grid)
}

fn run(puzzle: &Puzzle, goal: Goal, control: &Control) -> Result<Report<Solved>, Error> {
    let mut log = Log::counting(control);
    let outcome = match answer(puzzle, goal, control, &mut log) {
        Ok(answer) => found(puzzle, answer, None)?,
        Err(halt) => halt.settle(Solved::Impossible, || Solved::Stopped)?,
    };
    Ok(log.report(outcome))
}

fn found(puzzle: &Puzzle, answer: Answer, optimum: Option<Optimum>) -> Result<Solved, Error> {
    if let Uniqueness::Multiple(other) = &answer.uniqueness {
        verified(puzzle, other.clone(), Uniqueness::Unsettled)?;
    }
    let solution = verified(puzzle, answer.grid, answer.uniqueness)?;
    Ok(Solved::Found(Box::new(Solution {
        optimum,
        ..solution
    })))
}

fn answer(puzzle: &Puzzle, goal: Goal, control: &Control, log: &mut Log) -> Result<Answer, Halt> {
    match presolve(puzzle, control)? {
        Presolved::Rational => rational::solve(puzzle, control, log),
        Presolved::Runs(runs) => runs::solve(puzzle, &runs, goal, control, log),
        Presolved::Discrete(model) => discrete::solve(&model, goal, control, log),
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
        product: judgement.product,
        letters,
        uniqueness,
        optimum: None,
        row_length,
    })
}

#[cfg(test)]
mod tests;
