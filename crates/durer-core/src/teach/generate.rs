//! Makes a set of different puzzles.
//!
//! Attempts are numbered, and each has a random stream of its own. They run in parallel batches
//! but are accepted in order, so the puzzles do not depend on the number of threads.

use std::collections::HashSet;

use serde::Serialize;

use super::maker::{Maker, Sketch};
use super::recipe::Recipe;
use super::statement::Statement;
use super::step::Difficulty;
use crate::jobs::count::Counted;
use crate::jobs::solve::{Solution, one_grid};
use crate::model::{Error, Limit, Puzzle, Reason, Value};
use crate::runtime::control::Control;
use crate::runtime::parallel;
use crate::select::BYTES_PER_CELL;

/// A difficulty is given up when this many attempts in a row give no new puzzle of it. Before that,
/// as many must give no ideal one for the others to be taken.
const MOST_FRUITLESS_ATTEMPTS: u64 = 600;
/// A batch has at most this many attempts, unless there are more workers than that.
const MOST_IN_BATCH: usize = 64;

/// New puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// Different puzzles, easiest first. There are fewer than were asked for if the stop signal
    /// came, or if no more of a difficulty could be found.
    pub puzzles: Vec<GeneratedPuzzle>,
    /// Why the rules allow no square at all, if so.
    pub impossible: Option<Reason>,
}

/// A new puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GeneratedPuzzle {
    /// Its clues and rules.
    pub puzzle: Puzzle,
    /// Its solution, or one of them.
    pub solution: Vec<Value>,
    /// How hard it is, or was before it was allowed several solutions.
    pub difficulty: Difficulty,
    /// Its solutions, if it may have several. A count that would take long is stopped.
    pub counted: Option<Counted>,
}

/// Makes puzzles from an empty one. No two have the same solution while others can be found, and
/// where the pool has negative numbers, each shows one.
///
/// They depend on the seed alone. The progress that it reports is the share that have been made.
pub fn generate_set(
    empty: &Puzzle,
    recipe: &Recipe,
    control: &Control,
) -> Result<Generated, Error> {
    if !empty.is_blank() || !empty.formulas().is_empty() {
        return Err(Error::invalid("puzzles are generated from an empty grid"));
    }
    recipe.validate(empty)?;
    if recipe.algebra && !empty.has_line_sum() {
        return Err(Error::invalid(
            "puzzles in algebra need lines that share a sum",
        ));
    }
    Limit::GeneratedOrder.admit(empty.shape().order().unwrap_or(0))?;
    Statement::admit(empty)?;
    let quiet = control.quiet();
    let mut set = PuzzleSet {
        generated: Generated {
            puzzles: Vec::new(),
            impossible: None,
        },
        count: recipe.count,
        answers: HashSet::new(),
        seen: HashSet::new(),
        next_attempt: 0,
        control,
    };
    // One search without a budget settles whether there is any square.
    match one_grid(empty, u64::MAX, &quiet) {
        Ok(square) => {
            let maker = Maker::new(empty, square, recipe, &quiet)?;
            for &difficulty in Difficulty::ALL {
                let made = set.generated.puzzles.len();
                let wanted = recipe.share_of(difficulty).unwrap_or(recipe.count - made);
                set.gather(&maker, difficulty, made + wanted)?;
            }
        }
        Err(halt) => set.generated.impossible = halt.settle(Some, || None)?,
    }
    Ok(set.generated)
}

/// The puzzles so far, out of `count`.
struct PuzzleSet<'a> {
    generated: Generated,
    count: usize,
    answers: HashSet<Vec<Value>>,
    /// The values that each puzzle shows, in numbers or in letters.
    seen: HashSet<Vec<Option<Value>>>,
    next_attempt: u64,
    control: &'a Control<'a>,
}

impl PuzzleSet<'_> {
    /// Adds puzzles of a difficulty until there are `wanted` in all.
    fn gather(
        &mut self,
        maker: &Maker,
        difficulty: Difficulty,
        wanted: usize,
    ) -> Result<(), Error> {
        let is_ideal = |set: &Self, sketch: &Sketch| {
            !sketch.lacks_negative && !set.answers.contains(&sketch.solution)
        };
        let passed_over = self.attempt(maker, difficulty, wanted, is_ideal)?;
        if passed_over > 0 {
            self.attempt(maker, difficulty, wanted, |_, _| true)?;
        }
        Ok(())
    }

    /// Takes the new puzzles that pass the test. Returns the number of those that did not.
    fn attempt(
        &mut self,
        maker: &Maker,
        difficulty: Difficulty,
        wanted: usize,
        test: impl Fn(&Self, &Sketch) -> bool,
    ) -> Result<usize, Error> {
        // A worker solves a square, and holds as much again in copies of its clues.
        let workers = parallel::workers(2 * BYTES_PER_CELL * maker.cells() as u64);
        let is_over = |set: &Self, fruitless: u64| {
            set.generated.puzzles.len() == wanted
                || fruitless == MOST_FRUITLESS_ATTEMPTS
                || set.control.stopped()
        };
        let (mut fruitless, mut passed_over) = (0, 0);
        while !is_over(self, fruitless) {
            let missing = wanted - self.generated.puzzles.len();
            let batch = missing.min(MOST_IN_BATCH).max(workers) as u64;
            let attempts = self.next_attempt..self.next_attempt + batch;
            let make = |attempt| maker.make(attempt, difficulty);
            for sketch in parallel::map(workers, attempts, make) {
                if is_over(self, fruitless) {
                    break;
                }
                self.next_attempt += 1;
                fruitless += 1;
                match sketch {
                    Some(sketch) if self.seen.contains(&sketch.shown) => {}
                    Some(sketch) if test(self, &sketch) => {
                        self.accept(sketch, difficulty)?;
                        fruitless = 0;
                    }
                    Some(_) => passed_over += 1,
                    None => {}
                }
            }
            let made = self.generated.puzzles.len();
            self.control.report(made as f64 / self.count as f64);
        }
        Ok(passed_over)
    }

    fn accept(&mut self, sketch: Sketch, difficulty: Difficulty) -> Result<(), Error> {
        let checked = Solution::of_grid(&sketch.puzzle, sketch.solution)?;
        self.answers.insert(checked.grid.clone());
        self.seen.insert(sketch.shown);
        self.generated.puzzles.push(GeneratedPuzzle {
            puzzle: sketch.puzzle,
            solution: checked.grid,
            difficulty,
            counted: sketch.counted,
        });
        Ok(())
    }
}
