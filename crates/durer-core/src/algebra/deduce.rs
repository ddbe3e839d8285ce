//! What the equations say when every rational number is allowed.

use super::equations::Equations;
use super::term::Term;
use super::{Echelon, Halt, Row};
use crate::control::Control;
use crate::model::{Fraction, Puzzle, Reason, Value};

/// Naming the few clues behind a contradiction takes one elimination a clue.
const MOST_CELLS_TO_BLAME: usize = 100;

/// A puzzle's equations, solved. The columns are the letters, the blank cells and the line sum.
pub(crate) struct Elimination {
    pub echelon: Echelon,
    pub letters: usize,
    pub blanks: Vec<usize>,
}

impl Elimination {
    /// Eliminates with the line sum `sum`, and gives the simplest reason for a contradiction.
    pub(crate) fn new(
        puzzle: &Puzzle,
        sum: Option<Fraction>,
        control: &Control,
    ) -> Result<Self, Halt> {
        match (Self::unexplained(puzzle, sum, control), sum) {
            (Err(Halt::Impossible(_)), Some(sum)) => Err(blame(puzzle, sum, control)?.into()),
            (result, _) => result,
        }
    }

    fn unexplained(
        puzzle: &Puzzle,
        sum: Option<Fraction>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let Equations {
            letters,
            blanks,
            lines,
            formulas,
        } = Equations::new(puzzle, sum)?;
        Ok(Self {
            echelon: Echelon::new(formulas.into_iter().chain(lines), control)?,
            letters,
            blanks,
        })
    }

    pub(crate) fn sum_column(&self) -> usize {
        self.letters + self.blanks.len()
    }

    /// The line sum, if it was left unknown and the equations settle it.
    pub(crate) fn forced_sum(&self) -> Option<Fraction> {
        self.echelon.row(self.sum_column())?.forced_value()
    }

    /// The blank cells that have one possible value.
    pub(crate) fn forced_cells(&self) -> impl Iterator<Item = (usize, Fraction)> {
        self.cell_rows()
            .filter_map(|(cell, row)| Some((cell, row.forced_value()?)))
    }

    /// Two blank cells that are equal in every solution.
    pub(crate) fn equal_cells(&self) -> Option<[usize; 2]> {
        let mut seen = std::collections::HashMap::new();
        self.cell_rows().find_map(|(cell, row)| {
            if let [
                Term { factor: own, .. },
                Term {
                    variable: column,
                    factor: other,
                },
            ] = row.terms[..]
                && let Some(&twin) = self.blanks.get(column - self.letters)
                && own == -other
                && row.constant == 0
            {
                return Some([cell, twin]);
            }
            seen.insert((row.terms[0].factor, &row.terms[1..], row.constant), cell)
                .map(|twin| [twin, cell])
        })
    }

    fn cell_rows(&self) -> impl Iterator<Item = (usize, &Row)> {
        let columns = (self.letters..).zip(&self.blanks);
        columns.filter_map(|(column, &cell)| Some((cell, self.echelon.row(column)?)))
    }
}

/// The puzzle contradicts the sum `wanted`. Finds the sum that it forces instead, and few clues that do.
fn blame(puzzle: &Puzzle, wanted: Fraction, control: &Control) -> Result<Reason, Halt> {
    let forced_by = |cells: &[usize]| {
        let mut clues = vec![None; puzzle.clues().len()];
        cells
            .iter()
            .for_each(|&cell| clues[cell] = puzzle.clues()[cell]);
        match Elimination::unexplained(&puzzle.with_clues(clues), None, control) {
            Ok(elimination) => Ok(elimination.forced_sum().filter(|&sum| sum != wanted)),
            Err(Halt::Impossible(_)) => Ok(None),
            Err(halt) => Err(halt),
        }
    };
    let mut cells: Vec<usize> = (0..puzzle.clues().len())
        .filter(|&cell| puzzle.clues()[cell].is_some())
        .collect();
    let few = puzzle.clues().len() <= MOST_CELLS_TO_BLAME;
    let reason = |cells, forced| -> Result<Reason, Halt> {
        Ok(Reason::CluesForceSum {
            cells,
            forced: Value::exactly(forced)?,
            wanted: Value::exactly(wanted)?,
        })
    };
    for &cell in cells.iter().filter(|_| few && puzzle.formulas().is_empty()) {
        if let Some(forced) = forced_by(&[cell])? {
            return reason(vec![cell], forced);
        }
    }
    let Some(forced) = forced_by(&cells)? else {
        return Ok(Reason::Contradiction);
    };
    for index in (0..cells.len()).rev().filter(|_| few) {
        let cell = cells.remove(index);
        if forced_by(&cells)?.is_none() {
            cells.insert(index, cell);
        }
    }
    reason(cells, forced)
}
