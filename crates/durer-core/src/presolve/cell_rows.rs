//! A puzzle's equations with every unknown removed that is not a cell: the letters and the line
//! sum.

use super::echelon::Echelon;
use super::equations::{Equations, bare_rows};
use super::row::Row;
use crate::model::{Fraction, Limit, LineName, Puzzle, Source};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// Rows in the user's own numbers, whose columns are the blank cells in reading order.
pub(crate) struct CellRows {
    /// The lines, and then the ties between cells that the formulas make. A row with no term is a
    /// contradiction.
    pub rows: Vec<Row>,
    /// By row, as far as the rows are lines.
    pub line_names: Vec<LineName>,
    /// If the line sum is unknown, the blanks of the line with which the others are compared.
    pub line_of_unknown_sum: Option<Vec<usize>>,
}

impl CellRows {
    pub(crate) fn new(
        puzzle: &Puzzle,
        sum: Option<Fraction>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let equations = Equations::new(puzzle, sum)?;
        let (first_cell_column, sum_column) = (equations.letters.len(), equations.sum_column());
        let mut lines = Vec::new();
        for sourced in equations.lines {
            if let Source::Line(name) = sourced.source {
                lines.push((name, sourced.row));
            }
        }
        let reference = remove_column(&mut lines, sum_column)?;
        lines.retain(|(_, row)| !row.is_trivial());
        let (line_names, mut rows): (Vec<LineName>, Vec<Row>) = lines.into_iter().unzip();

        // The letters have the lowest columns, so a reduced row that starts after them has none.
        let formulas = Echelon::new(bare_rows(equations.formulas), control)?;
        let is_tie = |row: &&Row| row.lead().variable >= first_cell_column;
        rows.extend(formulas.rows().filter(is_tie).cloned());
        for term in rows.iter_mut().flat_map(|row| &mut row.terms) {
            term.variable -= first_cell_column;
        }

        let blanks_of = |line: Row| {
            let cells = line.terms.iter().filter(|term| term.variable != sum_column);
            cells
                .map(|term| term.variable - first_cell_column)
                .collect()
        };
        Ok(Self {
            rows,
            line_names,
            line_of_unknown_sum: reference.map(blanks_of),
        })
    }
}

/// Removes an unknown sum by comparing every line with the one that has the fewest blanks, which
/// is taken out and returned.
fn remove_column(lines: &mut Vec<(LineName, Row)>, column: usize) -> Result<Option<Row>, Halt> {
    let row = |index: usize| &lines[index].1;
    let holders = (0..lines.len()).filter(|&index| row(index).coefficient(column) != 0);
    let Some(shortest) = holders.min_by_key(|&index| row(index).terms.len()) else {
        return Ok(None);
    };
    let (_, reference) = lines.remove(shortest);
    let lengths_after = lines
        .iter()
        .map(|(_, row)| row.terms.len() + reference.terms.len());
    Limit::Terms.admit(lengths_after.sum())?;
    for (_, row) in lines {
        if row.coefficient(column) != 0 {
            *row = row.eliminate(column, &reference)?;
        }
    }
    Ok(Some(reference))
}
