//! Sparse Gauss–Jordan elimination over the integers. Overflow is an error, never a wrong answer.

use std::collections::BTreeMap;

use num_integer::Integer;

use super::Halt;
use super::term::Term;
use crate::control::Control;
use crate::model::{Fraction, Limit, Reason};

/// The equation Σ coefficient × variable = constant, with its terms sorted by column and none zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row {
    pub terms: Vec<Term<i128>>,
    pub constant: i128,
}

impl Row {
    /// Takes terms in any order, and adds up those of one column.
    pub(crate) fn new(mut terms: Vec<Term<i128>>, constant: i128) -> Self {
        terms.sort_by_key(|term| term.variable);
        terms.dedup_by(|next, kept| {
            kept.factor += if next.variable == kept.variable {
                next.factor
            } else {
                0
            };
            next.variable == kept.variable
        });
        terms.retain(|term| term.factor != 0);
        Self { terms, constant }
    }

    /// Clears the denominators.
    pub(crate) fn from_fractions(
        terms: &[Term<Fraction>],
        constant: Fraction,
    ) -> Result<Self, Halt> {
        let mut scale = *constant.denom();
        for Term { factor, .. } in terms.iter().filter(|term| !term.factor.is_integer()) {
            scale = (scale / scale.gcd(factor.denom()))
                .checked_mul(*factor.denom())
                .ok_or(Halt::OVERFLOW)?;
        }
        let whole = |fraction: Fraction| match scale {
            1 => Ok(*fraction.numer()),
            _ => fraction
                .numer()
                .checked_mul(scale / fraction.denom())
                .ok_or(Halt::OVERFLOW),
        };
        let mut whole_terms = Vec::with_capacity(terms.len());
        for &Term {
            variable: column,
            factor,
        } in terms
        {
            whole_terms.push(Term::new(column, whole(factor)?));
        }
        Ok(Self::new(whole_terms, whole(constant)?))
    }

    pub(crate) fn coefficient(&self, column: usize) -> i128 {
        self.terms
            .binary_search_by_key(&column, |term| term.variable)
            .map_or(0, |index| self.terms[index].factor)
    }

    /// Adds the multiple of `other` that removes `column`.
    pub(crate) fn eliminate(&self, column: usize, other: &Self) -> Result<Self, Halt> {
        let (own, theirs) = (self.coefficient(column), other.coefficient(column));
        let common = own.gcd(&theirs) * theirs.signum();
        let (keep, subtract) = (theirs / common, own / common);
        let combine = |left: i128, right: i128| {
            let difference = left.checked_mul(keep).zip(right.checked_mul(subtract));
            let difference = difference.and_then(|(left, right)| left.checked_sub(right));
            difference
                .filter(|&value| value != i128::MIN)
                .ok_or(Halt::OVERFLOW)
        };
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        let (mut left, mut right) = (self.terms.iter().peekable(), other.terms.iter().peekable());
        while let Some(next) = [left.peek(), right.peek()]
            .into_iter()
            .flatten()
            .map(|term| term.variable)
            .min()
        {
            let own = left
                .next_if(|term| term.variable == next)
                .map_or(0, |term| term.factor);
            let theirs = right
                .next_if(|term| term.variable == next)
                .map_or(0, |term| term.factor);
            match combine(own, theirs)? {
                0 => {}
                factor => terms.push(Term::new(next, factor)),
            }
        }
        Ok(Self {
            terms,
            constant: combine(self.constant, other.constant)?,
        }
        .in_lowest_terms())
    }

    /// Also makes the first coefficient positive.
    pub(crate) fn in_lowest_terms(mut self) -> Self {
        let Some(&Term { factor: first, .. }) = self.terms.first() else {
            return self;
        };
        let mut common = first.abs();
        for factor in self
            .terms
            .iter()
            .map(|term| term.factor)
            .chain([self.constant])
        {
            if common == 1 {
                break;
            }
            common = common.gcd(&factor);
        }
        let divisor = common * first.signum();
        if divisor != 1 {
            self.terms
                .iter_mut()
                .for_each(|term| term.factor /= divisor);
            self.constant /= divisor;
        }
        self
    }

    /// The value that a row of one term gives its variable.
    pub(crate) fn forced_value(&self) -> Option<Fraction> {
        (self.terms.len() == 1).then(|| Fraction::new(self.constant, self.terms[0].factor))
    }
}

/// Rows in reduced form: each gives its first column, the pivot, in terms of later, free columns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Echelon {
    rows: BTreeMap<usize, Row>,
}

impl Echelon {
    pub(crate) fn new(
        rows: impl IntoIterator<Item = Row>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut echelon = Self::default();
        // Elimination fills the rows in, so they may outgrow the memory that the equations fitted in.
        let mut held = 0;
        for row in rows {
            let row = echelon.reduce_front(row, control)?.in_lowest_terms();
            held += row.terms.len();
            Limit::Terms.admit(held)?;
            match row.terms.first() {
                Some(&Term {
                    variable: pivot, ..
                }) => drop(echelon.rows.insert(pivot, row)),
                None if row.constant != 0 => return Err(Reason::Contradiction.into()),
                None => {}
            }
        }
        let pivots: Vec<usize> = echelon.rows.keys().rev().copied().collect();
        for pivot in pivots {
            let mut row = echelon.rows.remove(&pivot).unwrap_or_default();
            held -= row.terms.len();
            let columns = row.terms.iter().map(|term| term.variable);
            let later: Vec<&Row> = columns
                .filter_map(|column| echelon.rows.get(&column))
                .collect();
            for other in later {
                row = step(&row, other, control)?;
            }
            held += row.terms.len();
            Limit::Terms.admit(held)?;
            echelon.rows.insert(pivot, row);
        }
        Ok(echelon)
    }

    fn reduce_front(&self, mut row: Row, control: &Control) -> Result<Row, Halt> {
        while let Some(other) = row
            .terms
            .first()
            .and_then(|term| self.rows.get(&term.variable))
        {
            row = step(&row, other, control)?;
        }
        Ok(row)
    }

    /// Whether the row is a combination of these.
    pub(crate) fn implies(&self, row: Row) -> bool {
        self.reduce_front(row, &Control::default())
            .is_ok_and(|rest| rest == Row::default())
    }

    pub(crate) fn row(&self, pivot: usize) -> Option<&Row> {
        self.rows.get(&pivot)
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &Row> + Clone {
        self.rows.values()
    }
}

fn step(row: &Row, other: &Row, control: &Control) -> Result<Row, Halt> {
    if control.stopped() {
        Err(Halt::Stopped)
    } else {
        row.eliminate(other.terms[0].variable, other)
    }
}
