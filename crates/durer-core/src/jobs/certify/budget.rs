//! A sum of multiples of the model's constraints, brought into the form that propagates best.
//!
//! That form is a budget. Each variable's best candidate is free, each other one costs what it falls
//! short of that, and the costs may add up to no more than the slack.

use std::io;

use super::proof::{Multiple, Proof};
use super::propagation::Propagation;
use crate::jobs::export::{BooleanModel, GREATEST_FACTOR};
use crate::presolve::{Row, Term};

/// Multiples of the model's constraints, each of which is named by its place.
pub(super) type Combination = Vec<Term<i128>>;

pub(super) struct SumBudget {
    pub combination: Combination,
    /// What is left of it, given the Booleans that are set. The left side is at least the constant,
    /// and no factor is positive.
    pub row: Row,
}

impl SumBudget {
    /// `None` if its numbers would be too large.
    pub(super) fn new(
        mut combination: Combination,
        model: &BooleanModel,
        propagation: &Propagation,
    ) -> Option<Self> {
        let sum = add_up(&combination, model, &|it| propagation.value(it))?;
        let mut row = Row::new(Vec::new(), sum.constant);
        for (variable, _) in model.by_variable(&sum) {
            let variable = &model.variables[variable];
            let open = variable
                .booleans
                .clone()
                .filter(|&it| propagation.value(it).is_none());
            let terms = Vec::from_iter(open.map(|it| Term::new(it, sum.coefficient(it))));
            let best = terms.iter().map(|term| term.factor).max()?;
            let others = terms.into_iter().filter(|term| term.factor < best);
            row.terms
                .extend(others.map(|term| Term::new(term.variable, term.factor - best)));
            row.constant -= best;
            combination.push(Term::new(variable.constraint, -best));
        }
        Some(Self {
            combination: Row::new(combination, 0).terms,
            row,
        })
    }

    pub(super) fn slack(&self) -> i128 {
        -self.row.constant
    }

    /// Whether no values keep it.
    pub(super) fn is_broken(&self) -> bool {
        self.slack() < 0
    }

    /// Whether it rules a candidate out at once.
    pub(super) fn prunes(&self) -> bool {
        self.is_broken()
            || self
                .row
                .terms
                .iter()
                .any(|term| -term.factor > self.slack())
    }

    /// Whether any values could break it.
    pub(super) fn may_matter(&self) -> bool {
        self.row.terms.iter().map(|term| -term.factor).sum::<i128>() > self.slack()
    }

    pub(super) fn multiples(&self, proof: &Proof) -> Vec<Multiple> {
        let multiple = |term: &Term<i128>| proof.multiple(term.variable, term.factor);
        self.combination.iter().map(multiple).collect()
    }

    /// Returns its number in the proof.
    pub(super) fn write(&self, proof: &mut Proof) -> io::Result<u64> {
        proof.add_up(&self.multiples(proof), 1)
    }
}

/// The Booleans that have a `value` move to the constant. `None` if the numbers are too large.
pub(super) fn add_up(
    combination: &[Term<i128>],
    model: &BooleanModel,
    value: &impl Fn(usize) -> Option<bool>,
) -> Option<Row> {
    let (mut terms, mut constant) = (Vec::new(), 0);
    for multiple in combination {
        let row = &model.constraints[multiple.variable].row;
        let times = |number: i128| {
            let product = number.checked_mul(multiple.factor)?;
            (product.saturating_abs() <= GREATEST_FACTOR).then_some(product)
        };
        for term in &row.terms {
            match value(term.variable) {
                None => terms.push(Term::new(term.variable, times(term.factor)?)),
                Some(true) => constant -= times(term.factor)?,
                Some(false) => {}
            }
        }
        constant += times(row.constant)?;
    }
    Some(Row::new(terms, constant))
}
