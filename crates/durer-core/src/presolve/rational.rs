//! Puzzles over all the rationals, which elimination solves outright.
//!
//! The solutions form an affine space: choose any values for the free unknowns, and the equations
//! give the rest. So there is no solution, or one, or infinitely many, and never a search.

use num_traits::{CheckedMul, CheckedSub};

use super::echelon::Echelon;
use super::elimination::Elimination;
use super::equations::{Equations, bare_rows};
use super::exponents::Exponents;
use super::forest::Forest;
use super::line_bounds;
use crate::model::{Fraction, Puzzle, Value};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// Up to this many cells a general solution is written out, which takes a full elimination.
pub(crate) const MOST_CELLS_WITH_FORMULAS: usize = 400;

/// A puzzle's solutions.
pub(crate) enum Space<'a> {
    /// By elimination, which applies to any puzzle and gives each cell's formula.
    Eliminated(Family<'a>),
    /// By a spanning forest, which applies to a plain square and takes linear time.
    Spanned(Forest<'a>),
    /// By the exponents of the primes, for a multiplicative square.
    Multiplied(Exponents),
}

impl<'a> Space<'a> {
    pub(crate) fn eliminated(puzzle: &'a Puzzle, control: &Control) -> Result<Self, Halt> {
        if puzzle.rules().has_products() {
            return Exponents::new(puzzle).map(Self::Multiplied);
        }
        Family::new(puzzle, control).map(Self::Eliminated)
    }

    /// The puzzle must be a plain square of this order.
    pub(crate) fn spanned(puzzle: &'a Puzzle, order: usize) -> Result<Self, Halt> {
        Forest::new(puzzle, order).map(Self::Spanned)
    }

    /// The number of free parameters.
    pub(crate) fn free(&self) -> usize {
        match self {
            Self::Eliminated(family) => family.free.len(),
            Self::Spanned(forest) => forest.free,
            Self::Multiplied(exponents) => exponents.free(),
        }
    }

    /// Some solution: the only one, if nothing is free.
    pub(crate) fn example(&self) -> Result<Vec<Value>, Halt> {
        match self {
            Self::Eliminated(family) => family.member(|_| 0.into()),
            Self::Spanned(forest) => forest.example(),
            Self::Multiplied(exponents) => exponents.example(),
        }
    }
}

/// Every solution of a puzzle, in terms of its free columns.
pub(crate) struct Family<'a> {
    puzzle: &'a Puzzle,
    pub elimination: Elimination,
    /// The columns that may take any value: some blank cells, and perhaps the line sum.
    pub free: Vec<usize>,
}

impl<'a> Family<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, control: &Control) -> Result<Self, Halt> {
        let sum = line_bounds::full_lines(puzzle, puzzle.rules().sum.map(Value::widen))?;
        let elimination = Elimination::new(puzzle, sum, control)?;
        let mut free: Vec<usize> = (elimination.letters..elimination.sum_column()).collect();
        let sum_is_unknown = sum.is_none() && puzzle.has_line_sum();
        if sum_is_unknown {
            free.push(elimination.sum_column());
        }
        free.retain(|&column| elimination.echelon.row(column).is_none());
        Ok(Self {
            puzzle,
            elimination,
            free,
        })
    }

    /// The grid in which each free column has the value that `parameter` gives it.
    pub(crate) fn member(&self, parameter: impl Fn(usize) -> Fraction) -> Result<Vec<Value>, Halt> {
        let mut grid = Vec::with_capacity(self.puzzle.clues().len());
        let mut column = self.elimination.letters;
        for clue in self.puzzle.clues() {
            if let Some(clue) = clue {
                grid.push(*clue);
            } else {
                let value = self.evaluate(column, &parameter).ok_or(Halt::OVERFLOW)?;
                grid.push(Value::exactly(value)?);
                column += 1;
            }
        }
        Ok(grid)
    }

    /// A column's value, or `None` on overflow.
    fn evaluate(&self, column: usize, parameter: impl Fn(usize) -> Fraction) -> Option<Fraction> {
        let Some(row) = self.elimination.echelon.row(column) else {
            return Some(parameter(column));
        };
        let mut rest = Fraction::from(row.constant);
        for term in &row.terms[1..] {
            rest = rest.checked_sub(&parameter(term.variable).checked_mul(&term.factor.into())?)?;
        }
        rest.checked_mul(&Fraction::new(1, row.lead().factor))
    }
}

/// The letters that a full grid determines, with their values. Fails if its formulas cannot hold.
pub(crate) fn letter_values(puzzle: &Puzzle, grid: &[Value]) -> Result<Vec<(String, Value)>, Halt> {
    if puzzle.formulas().is_empty() {
        return Ok(Vec::new());
    }
    let full = puzzle.with_clues(grid.iter().copied().map(Some).collect());
    let equations = Equations::new(&full, None)?;
    let echelon = Echelon::new(bare_rows(equations.formulas), &Control::default())?;
    let mut determined = Vec::new();
    for (column, name) in equations.letters.into_iter().enumerate() {
        if let Some(row) = echelon.row(column)
            && let Some(value) = row.forced_value()
        {
            determined.push((name.to_owned(), Value::exactly(value)?));
        }
    }
    Ok(determined)
}
