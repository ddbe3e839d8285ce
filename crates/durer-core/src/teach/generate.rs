//! Makes puzzles by taking clues away from a random square while its steps still fill the grid.
//!
//! Every step is a deduction, so steps that fill the grid prove that the solution is unique.

use std::collections::HashSet;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::Serialize;

use super::sheet::{Sheet, Statement};
use super::{Difficulty, Tutor};
use crate::control::{Random, mix};
use crate::model::symmetry::Symmetry;
use crate::model::{Error, Puzzle, Reason, Rules, Value, Values};
use crate::solve::{BYTES_PER_CELL, one_grid};
use crate::{Control, check, parallel};

/// A grade is given up when this many squares in a row give no new puzzle of it.
const PATIENCE: u64 = 600;
/// The slices of work for a square with two cells chosen at random.
const PLANTING_SLICES: u64 = 6;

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

/// Makes up to `count` puzzles of exactly this grade from an empty one. They depend on the seed alone.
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
    let mut generated = Generated {
        puzzles: Vec::new(),
        impossible: None,
    };
    let base = match one_grid(empty, u64::MAX, control) {
        Ok(base) => base,
        Err(halt) => {
            generated.impossible = halt.settle(Some, || None)?;
            return Ok(generated);
        }
    };
    let maker = Maker {
        statement: Statement::new(empty)?,
        source: source(empty)?,
        base,
        difficulty,
        control,
    };
    let (mut seen, mut index, mut fruitless) = (HashSet::new(), 0, 0);
    // A worker solves a square, and holds as much again in copies of its clues.
    let workers = parallel::workers(2 * BYTES_PER_CELL * empty.shape().cells() as u64);
    while generated.puzzles.len() < count && fruitless < PATIENCE && !control.stopped() {
        let batch = (count - generated.puzzles.len()).clamp(workers, 64.max(workers)) as u64;
        let made = parallel::map(workers, index..index + batch, |index| maker.make(index));
        for made in made {
            if generated.puzzles.len() == count || fruitless == PATIENCE || control.stopped() {
                break;
            }
            fruitless += 1;
            if let Some((clues, grid)) = made.filter(|made| seen.insert(made.0.clone())) {
                let puzzle = empty.with_clues(clues);
                if !check(&puzzle, &grid)?.is_valid() {
                    return Err(Error::Rejected);
                }
                generated.puzzles.push((puzzle, grid));
                fruitless = 0;
            }
        }
        index += batch;
        control.report(generated.puzzles.len() as f64 / count as f64);
    }
    Ok(generated)
}

/// Where the values have no end and no sum is set, the squares come from a range that suits a pupil.
fn source(empty: &Puzzle) -> Result<Puzzle, Error> {
    let room = 3 * empty.shape().cells() as i64;
    let values = match empty.rules().values {
        Values::Any if empty.rules().sum.is_none() => Values::Range(1, room),
        Values::From(low) if empty.rules().sum.is_none() => Values::Range(low, low + room - 1),
        ref values => values.clone(),
    };
    empty.with_rules(Rules {
        values,
        ..empty.rules().clone()
    })
}

struct Maker<'a> {
    statement: Statement<'a>,
    source: Puzzle,
    base: Vec<Value>,
    difficulty: Difficulty,
    control: &'a Control<'a>,
}

impl Maker<'_> {
    fn make(&self, index: u64) -> Option<(Vec<Option<Value>>, Vec<Value>)> {
        let random = &mut self.control.random(index);
        let grid = self.square(index, random);
        let tutor = |limit: Difficulty| Tutor {
            limit,
            solution: Some(&grid),
            control: self.control,
        };
        let mut clues: Vec<Option<Value>> = grid.iter().copied().map(Some).collect();
        let mut cells: Vec<usize> = (0..grid.len()).collect();
        // Once no clue can go at one grade, each that goes at the next makes the puzzle that hard.
        let grades = [
            (Difficulty::Easy, usize::MAX),
            (
                Difficulty::Medium,
                if self.difficulty == Difficulty::Medium {
                    2 + grid.len() / 20
                } else {
                    usize::MAX
                },
            ),
            (Difficulty::Hard, 1),
        ];
        for (grade, mut allowance) in grades
            .into_iter()
            .filter(|grade| grade.0 <= self.difficulty)
        {
            cells.shuffle(random);
            cells.retain(|&cell| {
                let clue = clues[cell].take();
                let recovers = || {
                    let mut sheet = Sheet::new(&self.statement, clues.clone());
                    tutor(grade).work(&mut sheet, Some(cell), None);
                    sheet.cells[cell].is_some()
                };
                let stays = allowance == 0 || !recovers();
                (clues[cell], allowance) =
                    (clue.filter(|_| stays), allowance - usize::from(!stays));
                stays
            });
        }
        let mut sheet = Sheet::new(&self.statement, clues.clone());
        let hardest = tutor(self.difficulty).work(&mut sheet, None, None);
        let solved = sheet
            .cells
            .iter()
            .zip(&grid)
            .all(|(found, value)| *found == Some(*value));
        (solved && hardest == self.difficulty && clues.contains(&None)).then_some((clues, grid))
    }

    /// The solver has its habits, so some cells are chosen at random first.
    fn square(&self, index: u64, random: &mut Random) -> Vec<Value> {
        let (control, cells) = (
            self.control.seed(self.control.seed ^ mix(index)),
            self.base.len(),
        );
        let fresh = one_grid(&self.source, 10 * PLANTING_SLICES, &control)
            .unwrap_or_else(|_| self.base.clone());
        let mut clues = vec![None; cells];
        for _ in 0..if cells > 9 { 2 } else { 1 } {
            clues[random.random_range(0..cells)] = fresh.choose(random).copied();
        }
        let grid =
            one_grid(&self.source.with_clues(clues), PLANTING_SLICES, &control).unwrap_or(fresh);
        match self
            .source
            .shape()
            .order()
            .zip(Symmetry::all().nth(random.random_range(0..8)))
        {
            Some((order, symmetry)) => symmetry.image(order, &grid).collect(),
            None => grid,
        }
    }
}
