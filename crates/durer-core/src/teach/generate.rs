//! Makes a set of different puzzles of one grade.
//!
//! Attempts are numbered, and each has a random stream of its own. They run in parallel batches
//! but are accepted in order, so the puzzles do not depend on the number of threads.

use std::collections::HashSet;

use serde::Serialize;

use super::maker::{Maker, Sketch};
use super::statement::Statement;
use super::step::Difficulty;
use crate::check::check;
use crate::control::Control;
use crate::model::{Error, Puzzle, Reason, Value};
use crate::parallel;
use crate::solve::{BYTES_PER_CELL, one_grid};

/// A grade is given up when this many attempts in a row give no new puzzle of it.
const MOST_FRUITLESS_ATTEMPTS: u64 = 600;
/// A batch has at most this many attempts, unless there are more workers than that.
const MOST_IN_BATCH: usize = 64;

/// New puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// Different puzzles, each with its one solution. There are fewer than were asked for if the
    /// stop signal came, or if no more of that grade could be found.
    pub puzzles: Vec<(Puzzle, Vec<Value>)>,
    /// Why the rules allow no square at all, if so.
    pub impossible: Option<Reason>,
}

/// Makes up to `count` puzzles of exactly this grade from an empty one.
///
/// They depend on the seed alone. The progress that it reports is the share that have been made.
pub fn generate(
    empty: &Puzzle,
    difficulty: Difficulty,
    count: usize,
    control: &Control,
) -> Result<Generated, Error> {
    if !empty.is_blank() || !empty.formulas().is_empty() {
        return Err(Error::invalid("puzzles are generated from an empty grid"));
    }
    Statement::admit(empty)?;
    let quiet = control.quiet();
    let mut generated = Generated {
        puzzles: Vec::new(),
        impossible: None,
    };
    // One search without a budget settles whether there is any square.
    match one_grid(empty, u64::MAX, &quiet) {
        Ok(square) => {
            let maker = Maker::new(empty, square, difficulty, &quiet)?;
            generated.puzzles = gather(empty, &maker, count, control)?;
        }
        Err(halt) => generated.impossible = halt.settle(Some, || None)?,
    }
    Ok(generated)
}

/// Runs attempts until `count` different puzzles have passed the checker.
fn gather(
    empty: &Puzzle,
    maker: &Maker,
    count: usize,
    control: &Control,
) -> Result<Vec<(Puzzle, Vec<Value>)>, Error> {
    // A worker solves a square, and holds as much again in copies of its clues.
    let workers = parallel::workers(2 * BYTES_PER_CELL * empty.shape().cells() as u64);
    let is_over = |made: usize, fruitless: u64| {
        made == count || fruitless == MOST_FRUITLESS_ATTEMPTS || control.stopped()
    };
    let (mut puzzles, mut seen) = (Vec::new(), HashSet::new());
    let (mut next_attempt, mut fruitless) = (0, 0);
    while !is_over(puzzles.len(), fruitless) {
        let batch = (count - puzzles.len()).min(MOST_IN_BATCH).max(workers) as u64;
        let attempts = next_attempt..next_attempt + batch;
        next_attempt += batch;
        for sketch in parallel::map(workers, attempts, |attempt| maker.make(attempt)) {
            if is_over(puzzles.len(), fruitless) {
                break;
            }
            fruitless += 1;
            if let Some(Sketch { clues, solution }) = sketch
                && seen.insert(clues.clone())
            {
                let puzzle = empty.with_clues(clues);
                if !check(&puzzle, &solution)?.is_valid() {
                    return Err(Error::Rejected);
                }
                puzzles.push((puzzle, solution));
                fruitless = 0;
            }
        }
        control.report(puzzles.len() as f64 / count as f64);
    }
    Ok(puzzles)
}
