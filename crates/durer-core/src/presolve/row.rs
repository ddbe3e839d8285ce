//! One sparse linear equation over the integers. Its operations are exact, or else they fail.

use std::cmp::Ordering;

use num_integer::Integer;

use super::term::Term;
use crate::model::{CellCondition, Fraction};
use crate::runtime::Halt;

/// The equation Σ factor × variable = constant. Its terms are sorted by column, and none is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Row {
    pub terms: Vec<Term<i128>>,
    pub constant: i128,
}

impl Row {
    /// Takes terms in any order, and adds up those of one column.
    pub(crate) fn new(mut terms: Vec<Term<i128>>, constant: i128) -> Self {
        terms.sort_unstable_by_key(|term| term.variable);
        terms.dedup_by(|next, kept| {
            let same_column = next.variable == kept.variable;
            if same_column {
                kept.factor += next.factor;
            }
            same_column
        });
        terms.retain(|term| term.factor != 0);
        Self { terms, constant }
    }

    /// Multiplies an equation in fractions by its [`clearing_multiple`].
    pub(crate) fn from_fractions(
        terms: &[Term<Fraction>],
        constant: Fraction,
    ) -> Result<Self, Halt> {
        Self::cleared(terms, constant, clearing_multiple(terms, constant)?)
    }

    /// The left side of a condition with 0, over its cells' values times `scale`.
    pub(crate) fn of_condition(rule: &CellCondition, scale: i64) -> Result<Self, Halt> {
        let terms = rule
            .factors
            .iter()
            .map(|(&cell, it)| Term::new(cell, it.widen()));
        Self::from_fractions(
            &Vec::from_iter(terms),
            rule.constant.widen() * i128::from(scale),
        )
    }

    /// Multiplies an equation in fractions by a `multiple` of all its denominators.
    pub(super) fn cleared(
        terms: &[Term<Fraction>],
        constant: Fraction,
        multiple: i128,
    ) -> Result<Self, Halt> {
        let whole = |fraction: Fraction| {
            // Nearly every row is whole already, and 128-bit division is slow.
            if multiple == 1 {
                return Ok(*fraction.numer());
            }
            let product = fraction.numer().checked_mul(multiple / fraction.denom());
            product.ok_or(Halt::OVERFLOW)
        };
        let mut whole_terms = Vec::with_capacity(terms.len());
        for term in terms {
            whole_terms.push(Term::new(term.variable, whole(term.factor)?));
        }
        Ok(Self::new(whole_terms, whole(constant)?))
    }

    /// The same equation, with each variable moved to the column that `column` gives it.
    pub(crate) fn renumbered(&self, column: impl Fn(usize) -> usize) -> Self {
        let moved = |term: &Term<i128>| Term::new(column(term.variable), term.factor);
        Self::new(self.terms.iter().map(moved).collect(), self.constant)
    }

    /// Whether the row is 0 = 0, which says nothing.
    pub(super) fn is_trivial(&self) -> bool {
        self.terms.is_empty() && self.constant == 0
    }

    /// The first term of a row that has one. In an echelon, its variable is the pivot.
    pub(crate) fn lead(&self) -> Term<i128> {
        self.terms[0]
    }

    /// The factor in a column, which is 0 if the row has no term there.
    pub(crate) fn coefficient(&self, column: usize) -> i128 {
        match self
            .terms
            .binary_search_by_key(&column, |term| term.variable)
        {
            Ok(index) => self.terms[index].factor,
            Err(_) => 0,
        }
    }

    /// The value that a row of one term gives its variable.
    pub(crate) fn forced_value(&self) -> Option<Fraction> {
        match self.terms[..] {
            [only] => Some(Fraction::new(self.constant, only.factor)),
            _ => None,
        }
    }

    /// The combination of this row and `other` in which `column` cancels, in lowest terms.
    pub(crate) fn eliminate(&self, column: usize, other: &Self) -> Result<Self, Halt> {
        let (own, theirs) = (self.coefficient(column), other.coefficient(column));
        let common = own.gcd(&theirs) * theirs.signum();
        let (own_multiple, their_multiple) = (theirs / common, own / common);
        let combine = |own: i128, theirs: i128| {
            let difference = own
                .checked_mul(own_multiple)?
                .checked_sub(theirs.checked_mul(their_multiple)?)?;
            // The least integer cannot be negated, which lowest terms may need.
            (difference != i128::MIN).then_some(difference)
        };

        // Merge the two sorted lists of terms.
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        let (mut left, mut right) = (&self.terms[..], &other.terms[..]);
        loop {
            let first = match (left.first(), right.first()) {
                (Some(own), Some(theirs)) => own.variable.cmp(&theirs.variable),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => break,
            };
            let (variable, factor) = match first {
                Ordering::Less => (left[0].variable, combine(left[0].factor, 0)),
                Ordering::Equal => (left[0].variable, combine(left[0].factor, right[0].factor)),
                Ordering::Greater => (right[0].variable, combine(0, right[0].factor)),
            };
            left = &left[usize::from(first.is_le())..];
            right = &right[usize::from(first.is_ge())..];
            match factor {
                None => return Err(Halt::OVERFLOW),
                Some(0) => {}
                Some(factor) => terms.push(Term::new(variable, factor)),
            }
        }
        let constant = combine(self.constant, other.constant).ok_or(Halt::OVERFLOW)?;
        Ok(Self { terms, constant }.in_lowest_terms())
    }

    /// Divides out the common factor, and makes the first term positive.
    pub(crate) fn in_lowest_terms(mut self) -> Self {
        if self.terms.is_empty() {
            return self;
        }
        let mut divisor = self.common_factor();
        if divisor != 1 {
            divisor = divisor.gcd(&self.constant);
        }
        divisor *= self.lead().factor.signum();
        if divisor != 1 {
            for term in &mut self.terms {
                term.factor /= divisor;
            }
            self.constant /= divisor;
        }
        self
    }

    /// The greatest common divisor of the factors, of which there must be one.
    pub(super) fn common_factor(&self) -> i128 {
        let mut common = self.lead().factor.abs();
        for term in &self.terms[1..] {
            if common == 1 {
                break;
            }
            common = common.gcd(&term.factor);
        }
        common
    }
}

/// The least number that makes every factor and the constant whole.
pub(super) fn clearing_multiple(
    terms: &[Term<Fraction>],
    constant: Fraction,
) -> Result<i128, Halt> {
    let mut multiple = *constant.denom();
    for term in terms.iter().filter(|term| !term.factor.is_integer()) {
        let denominator = term.factor.denom();
        let coprime_part = multiple / multiple.gcd(denominator);
        multiple = coprime_part
            .checked_mul(*denominator)
            .ok_or(Halt::OVERFLOW)?;
    }
    Ok(multiple)
}

#[cfg(test)]
impl Row {
    /// A row with one factor for each column.
    pub(super) fn dense(factors: &[i128], constant: i128) -> Self {
        let terms = factors.iter().enumerate();
        let terms = terms.map(|(column, &factor)| Term::new(column, factor));
        Self::new(terms.collect(), constant)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_sorted_merged_and_never_zero() {
        let terms = [(2, 1), (0, 3), (2, 4), (1, 2), (1, -2)];
        let terms = terms.map(|(column, factor)| Term::new(column, factor));
        let row = Row::new(terms.to_vec(), 7);
        assert_eq!(row.terms, [Term::new(0, 3), Term::new(2, 5)]);
    }

    #[test]
    fn denominators_are_cleared() {
        let terms = [
            Term::new(0, Fraction::new(1, 4)),
            Term::new(1, Fraction::new(-5, 6)),
        ];
        let row = Row::from_fractions(&terms, Fraction::new(1, 2)).unwrap();
        assert_eq!(row, Row::dense(&[3, -10], 6));
    }

    #[test]
    fn elimination_cancels_the_column_and_gives_lowest_terms() {
        let (own, other) = (Row::dense(&[4, 2, 0, 2], 10), Row::dense(&[-6, -9, 3], 3));
        assert_eq!(
            own.eliminate(0, &other).unwrap(),
            Row::dense(&[0, 2, -1, -1], -6)
        );
    }

    #[test]
    fn overflow_is_a_refusal() {
        let (own, other) = (Row::dense(&[1, i128::MAX], 0), Row::dense(&[2, 1], 0));
        assert!(matches!(own.eliminate(0, &other), Err(Halt::Refused(_))));
    }
}
