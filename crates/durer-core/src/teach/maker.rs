//! Makes one puzzle, by taking clues away from a random square while its steps still fill the grid.
//!
//! Every step is a deduction, so steps that fill the grid prove that the solution is unique. Clues
//! go at each grade in turn: once no more can go at one grade, each that goes at the next makes
//! the puzzle that hard.

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::sheet::Sheet;
use super::statement::Statement;
use super::step::Difficulty;
use super::tutor::Tutor;
use crate::control::{Control, Random, mix};
use crate::model::symmetry::Symmetry;
use crate::model::{Error, Puzzle, Value, Values};
use crate::solve::one_grid;

/// The slices of search for a square with no cell chosen beforehand.
const FRESH_SLICES: u64 = 60;
/// The slices of search for a square with planted cells, which may well have no solution.
const PLANTED_SLICES: u64 = 6;
/// A grid of up to this many cells gets one planted cell, and a larger grid two.
const MOST_CELLS_FOR_ONE_PLANT: usize = 9;
/// Where the values have no end, squares are drawn from a range of this many values for each cell.
const VALUES_PER_CELL: i64 = 3;
/// A medium puzzle loses this many clues by medium steps, and one more for each so many cells.
const MEDIUM_REMOVALS: usize = 2;
const CELLS_PER_MEDIUM_REMOVAL: usize = 20;
/// A hard puzzle loses this many clues by hard steps.
const HARD_REMOVALS: usize = 1;

/// A puzzle that has yet to be checked.
pub(super) struct Sketch {
    pub clues: Vec<Option<Value>>,
    pub solution: Vec<Value>,
}

pub(super) struct Maker<'a> {
    statement: Statement<'a>,
    /// The empty puzzle that random squares are solutions of.
    template: Puzzle,
    /// A square to fall back on.
    known_square: Vec<Value>,
    difficulty: Difficulty,
    control: &'a Control<'a>,
}

impl<'a> Maker<'a> {
    pub(super) fn new(
        empty: &'a Puzzle,
        known_square: Vec<Value>,
        difficulty: Difficulty,
        control: &'a Control<'a>,
    ) -> Result<Self, Error> {
        Ok(Self {
            statement: Statement::new(empty)?,
            template: template(empty)?,
            known_square,
            difficulty,
            control,
        })
    }

    /// The puzzle for this attempt's number, unless it comes out at the wrong grade.
    pub(super) fn make(&self, attempt: u64) -> Option<Sketch> {
        let random = &mut self.control.random(attempt);
        let solution = self.random_square(attempt, random);
        let mut sketch = Sketch {
            clues: solution.iter().copied().map(Some).collect(),
            solution,
        };
        let mut given: Vec<usize> = (0..sketch.clues.len()).collect();
        for &grade in Difficulty::ALL
            .iter()
            .filter(|&&grade| grade <= self.difficulty)
        {
            given.shuffle(random);
            let mut removals_left = self.most_removals(grade);
            for &cell in &given {
                if removals_left > 0 && self.try_removing(&mut sketch, cell, grade) {
                    removals_left -= 1;
                }
            }
            given.retain(|&cell| sketch.clues[cell].is_some());
        }
        self.is_of_its_grade(&sketch).then_some(sketch)
    }

    /// How many clues may go that take steps of this grade to find again.
    fn most_removals(&self, grade: Difficulty) -> usize {
        let cells = self.known_square.len();
        match grade {
            Difficulty::Medium if self.difficulty == Difficulty::Medium => {
                MEDIUM_REMOVALS + cells / CELLS_PER_MEDIUM_REMOVAL
            }
            Difficulty::Hard => HARD_REMOVALS,
            Difficulty::Easy | Difficulty::Medium => cells,
        }
    }

    /// Removes the clue if steps up to the grade find it again. Returns whether they did.
    fn try_removing(&self, sketch: &mut Sketch, cell: usize, grade: Difficulty) -> bool {
        let clue = sketch.clues[cell].take();
        let mut sheet = Sheet::new(&self.statement, sketch.clues.clone());
        let is_found_again = self
            .tutor(grade, &sketch.solution)
            .steps(&mut sheet)
            .any(|step| step.filled_cell() == Some(cell));
        if !is_found_again {
            sketch.clues[cell] = clue;
        }
        is_found_again
    }

    /// Whether the sketch has a blank, and is solved by steps that reach the grade.
    fn is_of_its_grade(&self, sketch: &Sketch) -> bool {
        let mut sheet = Sheet::new(&self.statement, sketch.clues.clone());
        let tutor = self.tutor(self.difficulty, &sketch.solution);
        let hardest = Difficulty::of_hardest(tutor.steps(&mut sheet));
        let is_solved = sheet
            .cells
            .into_iter()
            .eq(sketch.solution.iter().copied().map(Some));
        is_solved && hardest == self.difficulty && sketch.clues.contains(&None)
    }

    fn tutor<'t>(&'t self, limit: Difficulty, solution: &'t [Value]) -> Tutor<'t> {
        Tutor {
            limit,
            solution: Some(solution),
            shortens: false,
            control: self.control,
        }
    }

    /// The solver has its habits, so a cell or two are planted at random before it fills the rest,
    /// and the result is turned at random. A search that fails leaves the square from before it.
    fn random_square(&self, attempt: u64, random: &mut Random) -> Vec<Value> {
        let control = self.control.seed(self.control.seed ^ mix(attempt));
        let fresh = one_grid(&self.template, FRESH_SLICES, &control)
            .unwrap_or_else(|_| self.known_square.clone());

        let cells = fresh.len();
        let plants = if cells <= MOST_CELLS_FOR_ONE_PLANT {
            1
        } else {
            2
        };
        let mut clues = vec![None; cells];
        for _ in 0..plants {
            let value = fresh.choose(random).copied();
            clues[random.random_range(0..cells)] = value;
        }
        let planted = self.template.with_clues(clues);
        let square = one_grid(&planted, PLANTED_SLICES, &control).unwrap_or(fresh);

        let symmetry = Symmetry::all()
            .nth(random.random_range(0..Symmetry::COUNT))
            .expect("the index is below the count");
        match self.template.shape().order() {
            Some(order) => symmetry.image(order, &square).collect(),
            None => square,
        }
    }
}

/// Where the values have no end and no sum is set, squares come from a range that suits a pupil.
fn template(empty: &Puzzle) -> Result<Puzzle, Error> {
    let mut rules = empty.rules().clone();
    let width = VALUES_PER_CELL * empty.shape().cells() as i64;
    match (&rules.values, rules.sum) {
        (Values::Any, None) => rules.values = Values::Range(1, width),
        (&Values::From(low), None) => rules.values = Values::Range(low, low + width - 1),
        _ => {}
    }
    empty.with_rules(rules)
}
