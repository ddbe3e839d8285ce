//! Writes a puzzle's lines and formulas as rows, in the user's own units.

use super::term::Term;
use super::{Halt, Row};
use crate::model::{Fraction, Limit, LineSum, Puzzle, common_denominator};

/// The columns are the letters, then the blank cells, then the line sum.
pub(crate) struct Equations {
    pub letters: usize,
    pub blanks: Vec<usize>,
    pub lines: Vec<Row>,
    pub formulas: Vec<Row>,
}

impl Equations {
    /// A known `sum` is substituted, which leaves its column unused.
    pub(crate) fn new(puzzle: &Puzzle, sum: Option<Fraction>) -> Result<Self, Halt> {
        let (clues, names) = (puzzle.clues(), puzzle.letters());
        let blanks: Vec<usize> = (0..clues.len())
            .filter(|&cell| clues[cell].is_none())
            .collect();
        // Refuse before anything is built. Blanks lie in about as many lines as the other cells do.
        Limit::Terms
            .admit((puzzle.line_terms() * blanks.len() as u64 / clues.len() as u64) as usize)?;
        let mut column_of = vec![0u32; clues.len()];
        (names.len() as u32..)
            .zip(&blanks)
            .for_each(|(column, &cell)| column_of[cell] = column);
        let (sum_column, one) = (names.len() + blanks.len(), Fraction::from(1));
        let scale = common_denominator(clues.iter().flatten().copied())?;

        let (mut lines, mut terms) = (Vec::new(), Vec::new());
        let (mut held, mut fault) = (0, None);
        puzzle.lines().for_each(|line| {
            if fault.is_some() {
                return;
            }
            terms.clear();
            let mut given = 0;
            for cell in line.cells() {
                match clues[cell] {
                    Some(clue) => given += clue.scaled(scale),
                    None => terms.push(Term::new(column_of[cell] as usize, one)),
                }
            }
            if let (LineSum::Share(share), None) = (line.sum(), sum) {
                terms.push(Term::new(sum_column, -share.widen()));
            }
            let constant =
                line.sum().given(sum).unwrap_or_default() - Fraction::new(given, scale.into());
            held += terms.len();
            match Limit::Terms
                .admit(held)
                .map_err(Halt::from)
                .and_then(|()| Row::from_fractions(&terms, constant))
            {
                // A full line that adds up says nothing, and a large grid may have millions.
                Ok(row) if row == Row::default() => {}
                Ok(row) => lines.push(row),
                Err(halt) => fault = Some(halt),
            }
        });
        if let Some(halt) = fault {
            return Err(halt);
        }

        let letter_column: std::collections::HashMap<&str, usize> =
            names.iter().copied().zip(0..).collect();
        let formulas = puzzle.formulas().iter().map(|(cell, formula)| {
            let letters = formula
                .terms
                .iter()
                .map(|(name, factor)| Term::new(letter_column[name.as_str()], -factor.widen()));
            let (mut terms, mut constant): (Vec<_>, _) =
                (letters.collect(), formula.constant.widen());
            match clues[*cell] {
                Some(clue) => constant -= clue.widen(),
                None => terms.push(Term::new(column_of[*cell] as usize, one)),
            }
            Row::from_fractions(&terms, constant)
        });
        let formulas = formulas.collect::<Result<_, _>>()?;
        Ok(Self {
            letters: names.len(),
            blanks,
            lines,
            formulas,
        })
    }

    pub(crate) fn sum_column(&self) -> usize {
        self.letters + self.blanks.len()
    }
}
