//! Solves a puzzle of consecutive values that more than one run may fit, a run at a time.

use super::extreme;
use super::integers::{self, Goal};
use super::outcome::{Answer, Extreme, Optimum, Solution, Uniqueness};
use crate::model::{Error, Puzzle, Reason, Value};
use crate::presolve::{Model, Runs};
use crate::runtime::Halt;
use crate::runtime::control::{Control, Log};

/// The slices of work that the other runs share, in the search for a second solution.
const SLICES_FOR_OTHER_RUNS: u64 = 4000;

pub(super) fn solve(
    puzzle: &Puzzle,
    runs: &Runs,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Answer, Halt> {
    let Ok(starts) = runs.likeliest_starts() else {
        return solve_from_one(puzzle, runs, goal, control, log);
    };
    for (index, &start) in starts.iter().enumerate() {
        let mut answer = match solve_run(runs, start, goal, control, log) {
            Err(Halt::Impossible(_)) => continue,
            result => result?,
        };
        if !matches!(answer.uniqueness, Uniqueness::Multiple(_)) {
            match second_solution(runs, &starts[index + 1..], goal, control)? {
                Uniqueness::Unique => {}
                verdict => answer.uniqueness = verdict,
            }
        }
        return Ok(answer);
    }
    Err(Reason::NoneInPool.into())
}

fn solve_run(
    runs: &Runs,
    start: i64,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Answer, Halt> {
    integers::solve(&Model::new(runs.case(start)?, control)?, goal, control, log)
}

/// `Unique` if none of the runs from these starts has a solution.
fn second_solution(
    runs: &Runs,
    starts: &[i64],
    goal: Goal,
    control: &Control,
) -> Result<Uniqueness, Halt> {
    let mut verdict = Uniqueness::Unique;
    for &start in starts {
        if !goal.wants_verdict() || control.stopped() {
            return Ok(Uniqueness::Unsettled);
        }
        let slices = SLICES_FOR_OTHER_RUNS.div_ceil(starts.len() as u64);
        let attempt = Goal::attempt(slices);
        match solve_run(runs, start, attempt, &control.quiet(), &mut Log::new()) {
            Ok(other) => return Ok(Uniqueness::Multiple(other.grid)),
            Err(Halt::Impossible(_)) => {}
            Err(Halt::Stopped | Halt::Refused(_)) => verdict = Uniqueness::Unsettled,
        }
    }
    Ok(verdict)
}

/// With no clue and no sum, a run may start anywhere, and the one from 1 stands for them all.
fn solve_from_one(
    puzzle: &Puzzle,
    runs: &Runs,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Answer, Halt> {
    // Adding 1 to each cell keeps a square's lines equal. It may break other equations.
    let is_same_in_every_run = puzzle.shape().order().is_some()
        && !puzzle.has_ties()
        && puzzle.is_linear()
        && puzzle.rules().conditions.is_empty();
    let mut answer = match solve_run(runs, 1, goal, control, log) {
        Err(Halt::Impossible(_)) if !is_same_in_every_run => return Err(Error::Unbounded.into()),
        result => result?,
    };
    if !matches!(answer.uniqueness, Uniqueness::Multiple(_)) {
        let raised = answer.grid.iter().map(|value| value.numerator() + 1);
        answer.uniqueness = match Solution::of_grid(puzzle, raised.map(Value::from).collect()) {
            Ok(other) => Uniqueness::Multiple(other.grid),
            Err(_) => Uniqueness::Unsettled,
        };
    }
    Ok(answer)
}

/// A square's sum rises with its run, so the first run from that end with a solution is the best.
pub(super) fn solve_extreme(
    puzzle: &Puzzle,
    runs: &Runs,
    extreme: Extreme,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<(Answer, Optimum), Halt> {
    let mut starts: Vec<i64> = runs.starts()?.collect();
    if puzzle.shape().order().is_none() || extreme.is_of_product() {
        return Err(Error::SeveralRuns.into());
    }
    if !extreme.is_least() {
        starts.reverse();
    }
    for start in starts {
        let model = Model::new(runs.case(start)?, control);
        match model.and_then(|model| extreme::solve(&model, extreme, goal, control, log)) {
            Err(Halt::Impossible(_)) => {}
            result => return result,
        }
    }
    Err(Reason::NoneInPool.into())
}
