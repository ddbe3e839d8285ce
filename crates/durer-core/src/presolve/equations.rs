//! Writes a puzzle's lines and formulas as rows, in the user's own numbers.
//!
//! Whatever is known moves to the right-hand side, and each unknown has a column:
//!
//! ```text
//! | unknown letters | blank cells, in reading order | the line sum |
//! ```
//!
//! Elimination solves for the lowest columns, so the letters drop out first and the line sum is
//! the last to be settled. Each row records its source, so that a worked solution can cite it.

use std::collections::{BTreeMap, HashMap};

use num_traits::{CheckedAdd, CheckedMul, CheckedSub};

use super::row::{Row, clearing_multiple};
use super::term::Term;
use crate::model::{
    CellCondition, Formula, Fraction, Limit, Line, LineSum, Puzzle, Relation, Source, Value,
    common_denominator,
};
use crate::runtime::Halt;

const ONE: Fraction = Fraction::new_raw(1, 1);

/// The numbers that are substituted into the equations.
#[derive(Clone, Copy)]
pub(crate) struct Known<'a> {
    pub cells: &'a [Option<Value>],
    /// If the line sum is known, its column stays unused.
    pub sum: Option<Fraction>,
    pub letters: &'a BTreeMap<String, Value>,
}

/// A row, and the equation of the puzzle that it stands for.
pub(crate) struct SourcedRow {
    pub source: Source,
    /// The row is this many times that equation, which clears its denominators.
    pub multiple: i128,
    pub row: Row,
}

/// The equations that say anything: a full line that adds up is left out.
pub(crate) struct Equations<'a> {
    /// The names of the first columns.
    pub letters: Vec<&'a str>,
    /// The cells of the next columns.
    pub blanks: Vec<usize>,
    pub lines: Vec<SourcedRow>,
    /// Those of the formulas, and then those of the user's own rules.
    pub formulas: Vec<SourcedRow>,
}

impl<'a> Equations<'a> {
    /// The equations given the puzzle's own clues, and the line sum if it is known.
    pub(crate) fn new(puzzle: &'a Puzzle, sum: Option<Fraction>) -> Result<Self, Halt> {
        // Cells that a caller has filled in may lie past the limit on values.
        common_denominator(puzzle.clues().iter().flatten().copied())?;
        let known = Known {
            cells: puzzle.clues(),
            sum,
            letters: &BTreeMap::new(),
        };
        Self::given(puzzle, known)
    }

    /// The equations given what is `known`, which takes the place of the clues.
    pub(crate) fn given(puzzle: &'a Puzzle, known: Known<'_>) -> Result<Self, Halt> {
        let cells = known.cells.len();
        let blanks: Vec<usize> = (0..cells)
            .filter(|&cell| known.cells[cell].is_none())
            .collect();
        // Refuse before anything is built. A blank lies in about as many lines as any other cell.
        let expected_terms = puzzle.line_terms() * blanks.len() as u64 / cells as u64;
        Limit::Terms.admit(expected_terms as usize)?;
        let mut letters = puzzle.letters();
        letters.retain(|&name| !known.letters.contains_key(name));
        let mut writer = RowWriter::new(known, &letters, &blanks)?;

        let mut lines = Vec::new();
        let mut held_terms = 0;
        for line in puzzle.lines() {
            let sourced = writer.line(line)?;
            held_terms += sourced.row.terms.len();
            Limit::Terms.admit(held_terms)?;
            // A large grid may have millions of full lines.
            if !sourced.row.is_trivial() {
                lines.push(sourced);
            }
        }
        let mut formulas = Vec::new();
        for (cell, formula) in puzzle.formulas() {
            let sourced = writer.formula(*cell, formula).ok_or(Halt::OVERFLOW)?;
            if !sourced.row.is_trivial() {
                formulas.push(sourced);
            }
        }
        for (index, rule) in puzzle.conditions_without_sum()?.iter().enumerate() {
            if rule.relation == Relation::Equal {
                let sourced = writer.rule(index, rule).ok_or(Halt::OVERFLOW)?;
                formulas.extend((!sourced.row.is_trivial()).then_some(sourced));
            }
        }
        Ok(Self {
            letters,
            blanks,
            lines,
            formulas,
        })
    }

    pub(crate) fn sum_column(&self) -> usize {
        self.letters.len() + self.blanks.len()
    }
}

/// The rows, for a caller that does not ask where they came from.
pub(super) fn bare_rows(rows: Vec<SourcedRow>) -> impl Iterator<Item = Row> {
    rows.into_iter().map(|sourced| sourced.row)
}

struct RowWriter<'a> {
    known: Known<'a>,
    letter_columns: HashMap<&'a str, usize>,
    /// The column of each blank cell. The entry of a known cell means nothing.
    cell_columns: Vec<u32>,
    sum_column: usize,
    /// The known cells' common denominator, which lets a line be added up in integers.
    scale: i64,
    /// The left-hand side being written.
    terms: Vec<Term<Fraction>>,
}

impl<'a> RowWriter<'a> {
    fn new(known: Known<'a>, letters: &[&'a str], blanks: &[usize]) -> Result<Self, Halt> {
        let mut cell_columns = vec![0; known.cells.len()];
        for (column, &cell) in (letters.len() as u32..).zip(blanks) {
            cell_columns[cell] = column;
        }
        let unit_fractions = known
            .cells
            .iter()
            .flatten()
            .map(|value| value.unit_fraction());
        Ok(Self {
            known,
            letter_columns: letters.iter().copied().zip(0..).collect(),
            cell_columns,
            sum_column: letters.len() + blanks.len(),
            scale: common_denominator(unit_fractions)?,
            terms: Vec::new(),
        })
    }

    /// Σ blanks = the line's sum − Σ known cells. An unknown line sum goes to the left.
    fn line(&mut self, line: Line<'_>) -> Result<SourcedRow, Halt> {
        self.terms.clear();
        let mut scaled_total = 0;
        for cell in line.cells() {
            match self.known.cells[cell] {
                Some(value) => scaled_total += value.scaled(self.scale),
                None => self.push_blank(cell),
            }
        }
        let wanted = match (line.sum(), self.known.sum) {
            (LineSum::Fixed(sum), _) => sum.widen(),
            (LineSum::Share(share), Some(sum)) => sum * share.widen(),
            (LineSum::Share(share), None) => {
                self.terms.push(Term::new(self.sum_column, -share.widen()));
                Fraction::from(0)
            }
        };
        let total = Fraction::new(scaled_total, self.scale.into());
        let constant = wanted.checked_sub(&total).ok_or(Halt::OVERFLOW)?;
        self.finish(Source::Line(line.name()), constant)
    }

    /// The cell − Σ factor × letter = the formula's constant. `None` on overflow.
    fn formula(&mut self, cell: usize, formula: &Formula) -> Option<SourcedRow> {
        self.terms.clear();
        let mut constant = formula.constant.widen();
        match self.known.cells[cell] {
            Some(value) => constant = constant.checked_sub(&value.widen())?,
            None => self.push_blank(cell),
        }
        for (name, factor) in &formula.terms {
            if let Some(value) = self.known.letters.get(name) {
                constant = constant.checked_add(&factor.widen().checked_mul(&value.widen())?)?;
            } else {
                let column = self.letter_columns[name.as_str()];
                self.terms.push(Term::new(column, -factor.widen()));
            }
        }
        self.finish(Source::Formula(cell), constant).ok()
    }

    /// Σ factor × blank = − the constant − Σ factor × known cell. `None` on overflow.
    fn rule(&mut self, index: usize, rule: &CellCondition) -> Option<SourcedRow> {
        self.terms.clear();
        let mut constant = -rule.constant.widen();
        for (&cell, factor) in &rule.factors {
            let (column, factor) = (self.cell_columns[cell] as usize, factor.widen());
            match self.known.cells[cell] {
                Some(value) => {
                    constant = constant.checked_sub(&factor.checked_mul(&value.widen())?)?
                }
                None => self.terms.push(Term::new(column, factor)),
            }
        }
        self.finish(Source::Rule(index), constant).ok()
    }

    fn push_blank(&mut self, cell: usize) {
        self.terms
            .push(Term::new(self.cell_columns[cell] as usize, ONE));
    }

    fn finish(&self, source: Source, constant: Fraction) -> Result<SourcedRow, Halt> {
        let multiple = clearing_multiple(&self.terms, constant)?;
        Ok(SourcedRow {
            source,
            multiple,
            row: Row::cleared(&self.terms, constant, multiple)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::LineName;

    #[test]
    fn rows_cite_their_sources_and_known_numbers_are_substituted() {
        let mut puzzle: Puzzle = "8 1 6 / 3 ? 7 / 4 9 ?".parse().unwrap();
        let half_x = Formula {
            terms: vec![("x".to_owned(), "1/2".parse().unwrap())],
            constant: 1.into(),
        };
        puzzle.tie(8, half_x).unwrap();

        // The columns are x, the centre, the last cell and the sum.
        let open = Equations::new(&puzzle, None).unwrap();
        assert_eq!(open.lines.len(), 8);
        assert_eq!(open.lines[1].row, Row::dense(&[0, 1, 0, -1], -10));
        assert_eq!(open.formulas[0].source, Source::Formula(8));
        assert_eq!(open.formulas[0].multiple, 2);
        assert_eq!(open.formulas[0].row, Row::dense(&[-1, 0, 2], 2));

        let known = Known {
            cells: puzzle.clues(),
            sum: Some(15.into()),
            letters: &[("x".to_owned(), 2.into())].into(),
        };
        let closed = Equations::given(&puzzle, known).unwrap();
        assert_eq!(closed.lines.len(), 6);
        assert_eq!(closed.lines[0].source, Source::Line(LineName::Row(1)));
        assert_eq!(closed.formulas[0].row, Row::dense(&[0, 1], 2));
    }
}
