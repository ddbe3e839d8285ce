//! Puzzles over all the rationals, which elimination solves outright.

use num_traits::{CheckedMul, CheckedSub};

use super::forest::Forest;
use super::term::Term;
use super::{Elimination, Halt, screen};
use crate::control::Control;
use crate::model::{Fraction, Puzzle, Value};

/// Up to this size a general solution is written out, which takes a full elimination.
pub(crate) const MOST_CELLS_WITH_FORMULAS: usize = 400;

/// A puzzle's solutions, by the method that suits it.
pub(crate) enum Space<'a> {
    Eliminated(Family<'a>),
    Spanned(Forest<'a>),
}

impl<'a> Space<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, control: &Control) -> Result<Self, Halt> {
        let is_plain = puzzle.rules().is_plain() && !puzzle.has_ties();
        match puzzle.shape().order() {
            Some(order) if is_plain && order * order > MOST_CELLS_WITH_FORMULAS => {
                Forest::new(puzzle, order).map(Self::Spanned)
            }
            _ => Family::new(puzzle, control).map(Self::Eliminated),
        }
    }

    /// The number of free parameters.
    pub(crate) fn free(&self) -> usize {
        match self {
            Self::Eliminated(family) => family.free.len(),
            Self::Spanned(forest) => forest.free,
        }
    }

    /// Some solution: the only one, if nothing is free.
    pub(crate) fn example(&self) -> Result<Vec<Value>, Halt> {
        match self {
            Self::Eliminated(family) => family.member(|_| 0.into()),
            Self::Spanned(forest) => forest.example(),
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
        let sum = screen::full_lines(puzzle, puzzle.rules().sum.map(Value::widen))?;
        let elimination = Elimination::new(puzzle, sum, control)?;
        let sum_is_open = sum.is_none() && puzzle.shape().listed_sums().is_none();
        let columns = elimination.letters..elimination.sum_column() + usize::from(sum_is_open);
        let free = columns
            .filter(|&column| elimination.echelon.row(column).is_none())
            .collect();
        Ok(Self {
            puzzle,
            elimination,
            free,
        })
    }

    /// The grid in which each free column has the value that `parameter` gives it.
    pub(crate) fn member(&self, parameter: impl Fn(usize) -> Fraction) -> Result<Vec<Value>, Halt> {
        let value = |column: usize| {
            let Some(row) = self.elimination.echelon.row(column) else {
                return Some(parameter(column));
            };
            let subtract = |rest: Fraction,
                            &Term {
                                variable: column,
                                factor,
                            }: &Term<i128>| {
                rest.checked_sub(&parameter(column).checked_mul(&factor.into())?)
            };
            row.terms[1..]
                .iter()
                .try_fold(row.constant.into(), subtract)?
                .checked_mul(&Fraction::new(1, row.terms[0].factor))
        };
        let mut columns = self.elimination.letters..;
        let cell = |clue: &Option<Value>| match clue {
            Some(clue) => Ok(*clue),
            None => Ok(Value::exactly(
                columns.next().and_then(value).ok_or(Halt::OVERFLOW)?,
            )?),
        };
        self.puzzle.clues().iter().map(cell).collect()
    }
}

/// The letters that a full grid determines, with their values. Fails if the formulas contradict it.
pub(crate) fn letter_values(puzzle: &Puzzle, grid: &[Value]) -> Result<Vec<(String, Value)>, Halt> {
    if puzzle.formulas().is_empty() {
        return Ok(Vec::new());
    }
    let full = puzzle.with_clues(grid.iter().copied().map(Some).collect());
    let echelon = super::Echelon::new(
        super::equations::Equations::new(&full, None)?.formulas,
        &Control::default(),
    )?;
    let known = puzzle
        .letters()
        .into_iter()
        .zip(0..)
        .filter_map(|(name, column)| Some((name, echelon.row(column)?.forced_value()?)));
    known
        .map(|(name, value)| Ok((name.to_owned(), Value::exactly(value)?)))
        .collect()
}
