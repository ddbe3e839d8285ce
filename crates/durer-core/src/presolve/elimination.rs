//! What the equations say when every rational number is allowed.
//!
//! A value or an equality that holds over the rationals holds in any pool, so these deductions
//! also give short reasons why a discrete puzzle has no solution.

use std::collections::HashMap;

use super::echelon::Echelon;
use super::equations::{Equations, bare_rows};
use super::row::Row;
use crate::model::{Fraction, Puzzle, Reason, Value};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// Naming the few clues behind a contradiction takes one elimination a clue, so a grid with more
/// cells than this blames them all.
const MOST_CELLS_TO_BLAME: usize = 100;

/// A puzzle's equations, solved. The columns are the letters, the blank cells and the line sum.
pub(crate) struct Elimination {
    pub echelon: Echelon,
    /// The number of letters, which is the column of the first blank.
    pub letters: usize,
    pub blanks: Vec<usize>,
}

/// A blank cell that has the same value in every solution.
pub(super) struct ForcedCell {
    pub cell: usize,
    pub value: Fraction,
}

/// A blank cell, and the row that gives it in terms of the free columns.
struct SolvedCell<'a> {
    cell: usize,
    row: &'a Row,
}

impl Elimination {
    /// Eliminates with the line sum `sum`, and gives the simplest reason for a contradiction.
    pub(crate) fn new(
        puzzle: &Puzzle,
        sum: Option<Fraction>,
        control: &Control,
    ) -> Result<Self, Halt> {
        match (Self::without_blame(puzzle, sum, control), sum) {
            (Err(Halt::Impossible(_)), Some(sum)) => Err(blame(puzzle, sum, control)?.into()),
            (result, _) => result,
        }
    }

    fn without_blame(
        puzzle: &Puzzle,
        sum: Option<Fraction>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let equations = Equations::new(puzzle, sum)?;
        let rows = bare_rows(equations.formulas).chain(bare_rows(equations.lines));
        Ok(Self {
            echelon: Echelon::new(rows, control)?,
            letters: equations.letters.len(),
            blanks: equations.blanks,
        })
    }

    pub(crate) fn sum_column(&self) -> usize {
        self.letters + self.blanks.len()
    }

    /// The line sum, if it was left unknown and the equations settle it.
    pub(super) fn forced_sum(&self) -> Option<Fraction> {
        self.echelon.row(self.sum_column())?.forced_value()
    }

    pub(super) fn forced_cells(&self) -> impl Iterator<Item = ForcedCell> {
        self.solved_cells().filter_map(|SolvedCell { cell, row }| {
            let value = row.forced_value()?;
            Some(ForcedCell { cell, value })
        })
    }

    /// Two blank cells that are equal in every solution: either one is free and the other copies
    /// it, or both have the same expression in the free columns.
    pub(super) fn equal_cells(&self) -> Option<[usize; 2]> {
        let mut cell_with_expression = HashMap::new();
        for SolvedCell { cell, row } in self.solved_cells() {
            if let Some(twin) = self.copied_cell(row) {
                return Some([cell, twin]);
            }
            let expression = (row.lead().factor, &row.terms[1..], row.constant);
            if let Some(twin) = cell_with_expression.insert(expression, cell) {
                return Some([twin, cell]);
            }
        }
        None
    }

    /// The cell y, if the row says x − y = 0.
    fn copied_cell(&self, row: &Row) -> Option<usize> {
        match row.terms[..] {
            [own, other] if own.factor == -other.factor && row.constant == 0 => {
                self.blanks.get(other.variable - self.letters).copied()
            }
            _ => None,
        }
    }

    fn solved_cells(&self) -> impl Iterator<Item = SolvedCell<'_>> {
        (self.letters..)
            .zip(&self.blanks)
            .filter_map(|(column, &cell)| {
                let row = self.echelon.row(column)?;
                Some(SolvedCell { cell, row })
            })
    }
}

/// The puzzle contradicts the sum `wanted`. Finds the sum that it forces instead, and few clues
/// that do: one alone if there is one, and otherwise a set from which none can be left out.
fn blame(puzzle: &Puzzle, wanted: Fraction, control: &Control) -> Result<Reason, Halt> {
    let clues = puzzle.clues();
    let wrong_sum_from = |cells: &[usize]| {
        let mut kept = vec![None; clues.len()];
        for &cell in cells {
            kept[cell] = clues[cell];
        }
        match Elimination::without_blame(&puzzle.with_clues(kept), None, control) {
            Ok(elimination) => Ok(elimination.forced_sum().filter(|&sum| sum != wanted)),
            Err(Halt::Impossible(_)) => Ok(None),
            Err(halt) => Err(halt),
        }
    };
    let reason = |cells, forced| -> Result<Reason, Halt> {
        Ok(Reason::CluesForceSum {
            cells,
            forced: Value::exactly(forced)?,
            wanted: Value::exactly(wanted)?,
        })
    };

    let mut cells: Vec<usize> = (0..clues.len())
        .filter(|&cell| clues[cell].is_some())
        .collect();
    let is_small = clues.len() <= MOST_CELLS_TO_BLAME;
    if is_small && puzzle.formulas().is_empty() {
        for &cell in &cells {
            if let Some(forced) = wrong_sum_from(&[cell])? {
                return reason(vec![cell], forced);
            }
        }
    }
    let Some(forced) = wrong_sum_from(&cells)? else {
        return Ok(Reason::Contradiction);
    };
    if is_small {
        for index in (0..cells.len()).rev() {
            let cell = cells.remove(index);
            let is_needed = wrong_sum_from(&cells)?.is_none();
            if is_needed {
                cells.insert(index, cell);
            }
        }
    }
    reason(cells, forced)
}
