//! Makes one puzzle, by taking clues away from a random square while its steps still fill the grid.
//!
//! Every step is a deduction, so steps that fill the grid prove that the solution is unique. Clues
//! go at each difficulty in turn: once no more can go at one, each that goes at the next makes
//! the puzzle that hard. For a set number of clues, some then come back if the difficulty allows.

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};

use super::open_puzzles::open_up;
use super::recipe::Recipe;
use super::sheet::Sheet;
use super::squares::Squares;
use super::statement::Statement;
use super::step::{Difficulty, Step, Technique};
use super::tutor::Tutor;
use crate::jobs::count::Counted;
use crate::model::{Error, Formula, Puzzle, Value};
use crate::runtime::control::{Control, Random};

/// A medium puzzle loses this many clues by medium steps, and one more for each so many cells.
const MEDIUM_REMOVALS: usize = 2;
const CELLS_PER_MEDIUM_REMOVAL: usize = 20;
/// A hard puzzle loses this many clues by hard steps.
const HARD_REMOVALS: usize = 1;

const LETTER: &str = "x";
const LETTER_VALUES: std::ops::RangeInclusive<i64> = 2..=9;
const GREATEST_FACTOR: i64 = 3;
/// The share of the clues outside the equation that are in letters too.
const SHARE_IN_LETTERS: f64 = 0.3;

/// A puzzle that has yet to be checked.
pub(super) struct Sketch {
    pub puzzle: Puzzle,
    pub solution: Vec<Value>,
    /// The values of its clues and formulas.
    pub shown: Vec<Option<Value>>,
    /// The pool has negative values, and no clue shows one.
    pub lacks_negative: bool,
    /// If it may have other solutions.
    pub counted: Option<Counted>,
}

pub(super) struct Maker<'a> {
    statement: Statement<'a>,
    squares: Squares<'a>,
    recipe: &'a Recipe,
    control: &'a Control<'a>,
}

/// One attempt's square, and the cells that it still shows.
struct PartialPuzzle {
    difficulty: Difficulty,
    solution: Vec<Value>,
    shown: Vec<Option<Value>>,
}

impl PartialPuzzle {
    fn clues(&self) -> usize {
        self.shown.iter().flatten().count()
    }
}

impl<'a> Maker<'a> {
    pub(super) fn new(
        empty: &'a Puzzle,
        known_square: Vec<Value>,
        recipe: &'a Recipe,
        control: &'a Control<'a>,
    ) -> Result<Self, Error> {
        Ok(Self {
            statement: Statement::new(empty)?,
            squares: Squares::new(empty, known_square, control)?,
            recipe,
            control,
        })
    }

    pub(super) fn cells(&self) -> usize {
        self.statement.puzzle.shape().cells()
    }

    /// The puzzle for this attempt's number, unless it does not come out as the recipe says.
    pub(super) fn make(&self, attempt: u64, difficulty: Difficulty) -> Option<Sketch> {
        let random = &mut self.control.random(attempt);
        let solution = self.squares.draw(attempt, random);
        let negative = (0..self.cells())
            .filter(|&cell| solution[cell] < Value::ZERO)
            .choose(random);
        let equation = self.cells_of_equation(difficulty, random);
        let mut draft = PartialPuzzle {
            difficulty,
            shown: solution.iter().copied().map(Some).collect(),
            solution,
        };
        let is_kept = |cell: &usize| negative == Some(*cell) || equation.contains(cell);
        let removable = (0..self.cells()).filter(|cell| !is_kept(cell));
        self.remove_clues(&mut draft, removable.collect(), random);
        self.steps_of_difficulty(&self.statement, draft.shown.clone(), &draft)?;
        let is_open_later = |&clues: &usize| self.recipe.allow_multiple && clues < draft.clues();
        if let Some(clues) = self.recipe.clues.filter(|it| !is_open_later(it)) {
            self.restore_clues(&mut draft, clues, random)?;
        }

        let puzzle = if self.recipe.algebra {
            self.with_letters(&draft, &equation, negative, random)?
        } else {
            self.statement.puzzle.with_clues(draft.shown.clone())
        };
        let (puzzle, counted) = if self.recipe.allow_multiple {
            let (puzzle, counted) = open_up(
                puzzle,
                &mut draft.shown,
                self.recipe.clues,
                random,
                self.control,
            )?;
            (puzzle, Some(counted))
        } else {
            (puzzle, None)
        };
        Some(Sketch {
            puzzle,
            counted,
            solution: draft.solution,
            shown: draft.shown,
            lacks_negative: self.squares.may_have_negatives() && negative.is_none(),
        })
    }

    /// For algebra: a line that stays full, and a second if it takes one to show the sum. Except in
    /// easy puzzles, the cell where they cross may go, so that it has to be cancelled.
    fn cells_of_equation(&self, difficulty: Difficulty, random: &mut Random) -> Vec<usize> {
        if !self.recipe.algebra {
            return Vec::new();
        }
        let is_sum_known = self.statement.puzzle.rules().sum.is_some()
            || self.statement.pool_total().is_some()
                && self.statement.puzzle.shape().cover().is_some();
        let lines = &self.statement.lines;
        let chosen = lines.choose_multiple(random, if is_sum_known { 1 } else { 2 });
        let cells: Vec<usize> = chosen.flat_map(|line| line.cells.clone()).collect();
        let is_crossing = |cell: usize| cells.iter().filter(|&&it| it == cell).count() > 1;
        let stays = |&cell: &usize| difficulty == Difficulty::Easy || !is_crossing(cell);
        cells.iter().copied().filter(stays).collect()
    }

    fn remove_clues(
        &self,
        draft: &mut PartialPuzzle,
        mut removable: Vec<usize>,
        random: &mut Random,
    ) {
        let hardest = draft.difficulty;
        for &difficulty in Difficulty::ALL.iter().filter(|&&it| it <= hardest) {
            removable.shuffle(random);
            let mut removals_left = self.most_removals(difficulty, hardest);
            for &cell in removable.iter().take_while(|_| !self.control.stopped()) {
                let has_too_many = self.recipe.clues.is_some_and(|most| draft.clues() > most);
                if (removals_left > 0 || has_too_many) && self.try_removing(draft, cell, difficulty)
                {
                    removals_left = removals_left.saturating_sub(1);
                }
            }
            removable.retain(|&cell| draft.shown[cell].is_some());
        }
    }

    /// How many clues may go that take steps of this difficulty to find again.
    fn most_removals(&self, difficulty: Difficulty, of_puzzle: Difficulty) -> usize {
        match difficulty {
            Difficulty::Medium if of_puzzle == Difficulty::Medium => {
                MEDIUM_REMOVALS + self.cells() / CELLS_PER_MEDIUM_REMOVAL
            }
            Difficulty::Hard => HARD_REMOVALS,
            Difficulty::Easy | Difficulty::Medium => self.cells(),
        }
    }

    /// Removes the clue if steps up to the difficulty find it again. Returns whether they did.
    fn try_removing(&self, draft: &mut PartialPuzzle, cell: usize, difficulty: Difficulty) -> bool {
        let clue = draft.shown[cell].take();
        let mut sheet = Sheet::new(&self.statement, draft.shown.clone());
        let is_found_again = self
            .tutor(difficulty, &draft.solution)
            .steps(&mut sheet)
            .any(|step| step.filled_cell() == Some(cell));
        if !is_found_again {
            draft.shown[cell] = clue;
        }
        is_found_again
    }

    /// `None` if the draft cannot be brought to just that many clues.
    fn restore_clues(
        &self,
        draft: &mut PartialPuzzle,
        clues: usize,
        random: &mut Random,
    ) -> Option<()> {
        let mut blanks: Vec<usize> = (0..self.cells())
            .filter(|&it| draft.shown[it].is_none())
            .collect();
        blanks.shuffle(random);
        while draft.clues() < clues {
            let cell = blanks.pop().filter(|_| !self.control.stopped())?;
            let mut shown = draft.shown.clone();
            shown[cell] = Some(draft.solution[cell]);
            if self
                .steps_of_difficulty(&self.statement, shown.clone(), draft)
                .is_some()
            {
                draft.shown = shown;
            }
        }
        (draft.clues() == clues).then_some(())
    }

    /// Writes some clues in a letter. `None` if that changes the difficulty, or needs no equation.
    fn with_letters(
        &self,
        draft: &PartialPuzzle,
        equation: &[usize],
        kept: Option<usize>,
        random: &mut Random,
    ) -> Option<Puzzle> {
        let letter = random.random_range(LETTER_VALUES);
        let kept_in_equation = equation.choose(random).copied();
        let mut clues = draft.shown.clone();
        let mut formulas = Vec::new();
        for (cell, clue) in clues.iter_mut().enumerate() {
            let is_chosen = equation.contains(&cell) || random.random_bool(SHARE_IN_LETTERS);
            if is_chosen
                && ![kept, kept_in_equation].contains(&Some(cell))
                && let Some(value) = clue.take()
            {
                formulas.push((cell, in_letter(value, letter, random)?));
            }
        }
        let mut puzzle = self.statement.puzzle.with_clues(clues.clone());
        for (cell, formula) in formulas {
            puzzle.tie(cell, formula).ok()?;
        }
        let steps = self.steps_of_difficulty(&Statement::new(&puzzle).ok()?, clues, draft)?;
        let is_equation = |step: &Step| matches!(step.technique, Technique::Algebra { .. });
        steps.iter().any(is_equation).then_some(puzzle)
    }

    /// The steps from the clues, if they fill a blank, reach the draft's solution and have its
    /// difficulty.
    fn steps_of_difficulty(
        &self,
        statement: &Statement,
        clues: Vec<Option<Value>>,
        draft: &PartialPuzzle,
    ) -> Option<Vec<Step>> {
        let mut sheet = Sheet::new(statement, clues);
        let steps: Vec<Step> = self
            .tutor(draft.difficulty, &draft.solution)
            .steps(&mut sheet)
            .collect();
        let is_solved = sheet
            .cells
            .into_iter()
            .eq(draft.solution.iter().copied().map(Some));
        let has_difficulty = Difficulty::of_hardest(&steps) == draft.difficulty;
        (is_solved && has_difficulty && draft.shown.contains(&None)).then_some(steps)
    }

    fn tutor<'t>(&'t self, limit: Difficulty, solution: &'t [Value]) -> Tutor<'t> {
        Tutor {
            limit,
            solution: Some(solution),
            shortens: false,
            control: self.control,
        }
    }
}

/// A formula such as 2x + 1 for a value. Its multiple of the letter is not much larger than that.
fn in_letter(value: Value, letter: i64, random: &mut Random) -> Option<Formula> {
    let fitting = (value.to_f64().abs() as i64 / letter + 1).min(GREATEST_FACTOR);
    let factor = random.random_range(1..=fitting);
    Some(Formula {
        terms: vec![(LETTER.to_owned(), factor.into())],
        constant: value.checked_sub((factor * letter).into())?,
    })
}
