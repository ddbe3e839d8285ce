//! Sparse Gauss–Jordan elimination over the integers.
//!
//! Each new row has its first term cancelled until that term is in a column where no other row
//! starts: its pivot. Then, from the last pivot back, each row has the later pivots cancelled. Rows
//! are combined by whole multiples and kept in lowest terms, so no fraction arises.
//!
//! The lowest columns are the ones solved for, so a caller chooses them by its numbering.

use std::collections::BTreeMap;

use super::row::Row;
use crate::model::{Limit, Reason};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// Rows in reduced form: each gives its first column, the pivot, in terms of later, free columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Echelon {
    by_pivot: BTreeMap<usize, Row>,
    /// Elimination fills the rows in, so they may outgrow the memory that the equations fitted in.
    held_terms: usize,
}

impl Echelon {
    /// Fails with [`Reason::Contradiction`] if the rows have no rational solution.
    pub(crate) fn new(
        rows: impl IntoIterator<Item = Row>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut echelon = Self::default();
        for row in rows {
            let row = echelon.reduce_front(row, control)?.in_lowest_terms();
            if !row.terms.is_empty() {
                echelon.insert(row)?;
            } else if row.constant != 0 {
                return Err(Reason::Contradiction.into());
            }
        }
        echelon.substitute_back(control)?;
        debug_assert!(echelon.is_reduced());
        Ok(echelon)
    }

    /// Whether the row is a combination of these. An overflow counts as no.
    pub(crate) fn implies(&self, row: Row) -> bool {
        self.reduce_front(row, &Control::default())
            .is_ok_and(|rest| rest.is_trivial())
    }

    /// The row that gives a column, or `None` if the column is free.
    pub(crate) fn row(&self, pivot: usize) -> Option<&Row> {
        self.by_pivot.get(&pivot)
    }

    /// The rows, in the order of their pivots.
    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &Row> + Clone {
        self.by_pivot.values()
    }

    fn insert(&mut self, row: Row) -> Result<(), Halt> {
        self.held_terms += row.terms.len();
        Limit::Terms.admit(self.held_terms)?;
        self.by_pivot.insert(row.lead().variable, row);
        Ok(())
    }

    /// Cancels the row's first term for as long as it is another row's pivot.
    fn reduce_front(&self, mut row: Row, control: &Control) -> Result<Row, Halt> {
        while let Some(first) = row.terms.first()
            && let Some(other) = self.row(first.variable)
        {
            row = cancel_pivot(&row, other, control)?;
        }
        Ok(row)
    }

    /// The later rows are reduced first, so cancelling one pivot never brings in another.
    fn substitute_back(&mut self, control: &Control) -> Result<(), Halt> {
        let pivots: Vec<usize> = self.by_pivot.keys().rev().copied().collect();
        for pivot in pivots {
            let mut row = self.by_pivot.remove(&pivot).expect("a pivot has a row");
            self.held_terms -= row.terms.len();
            let columns = row.terms.iter().map(|term| term.variable);
            let later_rows: Vec<&Row> = columns.filter_map(|column| self.row(column)).collect();
            for other in later_rows {
                row = cancel_pivot(&row, other, control)?;
            }
            self.insert(row)?;
        }
        Ok(())
    }

    fn is_reduced(&self) -> bool {
        let mut later_terms = self.rows().flat_map(|row| &row.terms[1..]);
        later_terms.all(|term| self.row(term.variable).is_none())
    }
}

fn cancel_pivot(row: &Row, other: &Row, control: &Control) -> Result<Row, Halt> {
    if control.stopped() {
        return Err(Halt::Stopped);
    }
    row.eliminate(other.lead().variable, other)
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::model::Fraction;

    fn solved(rows: &[Row]) -> Result<Echelon, Halt> {
        Echelon::new(rows.iter().cloned(), &Control::default())
    }

    #[test]
    fn a_determined_system_forces_each_value() {
        let echelon = solved(&[Row::dense(&[1, 1], 2), Row::dense(&[1, -1], 1)]).unwrap();
        let values: Vec<_> = echelon.rows().filter_map(Row::forced_value).collect();
        assert_eq!(values, [Fraction::new(3, 2), Fraction::new(1, 2)]);
    }

    #[test]
    fn a_repeated_equation_is_dropped_and_a_clashing_one_is_a_proof() {
        let first = Row::dense(&[1, 2, 3], 4);
        let echelon = solved(&[first.clone(), Row::dense(&[-2, -4, -6], -8)]).unwrap();
        assert!(echelon.rows().eq([&first]));
        assert!(!echelon.implies(Row::dense(&[1, 2, 3], 5)));
        assert!(matches!(
            solved(&[first, Row::dense(&[2, 4, 6], 9)]),
            Err(Halt::Impossible(Reason::Contradiction))
        ));
    }

    #[test]
    fn the_reduced_form_keeps_a_planted_solution_and_ignores_the_order_of_the_rows() {
        let mut random = Control::default().random(0);
        for _ in 0..200 {
            let mut draw =
                || -> Vec<i128> { (0..6).map(|_| random.random_range(-2..=2)).collect() };
            let planted = draw();
            let total = |row: &Row| -> i128 {
                let products = row
                    .terms
                    .iter()
                    .map(|term| term.factor * planted[term.variable]);
                products.sum()
            };
            let mut rows: Vec<Row> = (0..4).map(|_| Row::dense(&draw(), 0)).collect();
            for row in &mut rows {
                row.constant = total(row);
            }
            let echelon = solved(&rows).unwrap();
            assert!(echelon.rows().all(|row| total(row) == row.constant));
            assert!(rows.iter().all(|row| echelon.implies(row.clone())));
            rows.reverse();
            assert!(echelon.rows().eq(solved(&rows).unwrap().rows()));
        }
    }

    #[test]
    fn the_stop_signal_is_heard() {
        let rows = [Row::dense(&[1, 1], 2), Row::dense(&[1, -1], 1)];
        let stopped = Echelon::new(rows, &Control::default().stop_when(&|| true));
        assert!(matches!(stopped, Err(Halt::Stopped)));
    }
}
