//! Partial-sum pruning for a plan, worked out before the search.
//!
//! Each level settles some terms of an equation. The terms known so far must leave a rest that the
//! others can make up from the pool. That is a bound on a form in the choices: a guard.

use num_integer::Integer;

use super::form::Form;
use crate::presolve::{Equation, Interval, Row, System, Term};
use crate::search::scaling::{products, quotients};

/// A form whose numerator must stay within bounds, or some equation cannot be completed.
pub(super) struct Guard {
    pub form: Form,
    bounds: Interval<i128>,
}

impl Guard {
    /// The choices at the form's level that keep the guard, given those of the levels above.
    #[inline(always)]
    pub(super) fn allowed(&self, choices: &[i64]) -> Interval<i128> {
        let base = i128::from(self.form.base(choices));
        let left = Interval::new(self.bounds.low - base, self.bounds.high - base);
        quotients(self.form.slope.into(), left)
    }
}

pub(super) struct GuardBuilder<'a> {
    /// By variable.
    forms: &'a [Form],
    /// Entry k holds the least and the greatest sum of k values of the pool.
    extreme_sums: Vec<Interval<i128>>,
    largest_value: i64,
}

impl<'a> GuardBuilder<'a> {
    pub(super) fn new(system: &System, forms: &'a [Form]) -> Self {
        Self {
            forms,
            extreme_sums: system.pool.extreme_sums(system.variables),
            largest_value: system.pool.ends().high,
        }
    }

    /// A guard for each level that settles some of the equation's terms, and leaves others.
    pub(super) fn guards(&self, equation: &Equation) -> Vec<Guard> {
        let level = |term: &Term| self.forms[term.variable].level;
        let mut terms = equation.terms.clone();
        terms.sort_by_cached_key(level);
        let is_sum = equation.is_sum();
        let mut guards = Vec::new();
        for cut in 1..terms.len() {
            let (known, unknown) = terms.split_at(cut);
            if level(&known[cut - 1]) == level(&unknown[0]) {
                continue;
            }
            // A guard only prunes, so the plan can do without one.
            let Some(form) = self.sum_of(known) else {
                continue;
            };
            let reach = if is_sum {
                self.extreme_sums[unknown.len()]
            } else {
                self.reach_of(unknown)
            };
            let bound = |rest| (i128::from(equation.constant) - rest) * i128::from(form.divisor);
            let bounds = Interval::new(bound(reach.high), bound(reach.low));
            guards.push(Guard { form, bounds });
        }
        guards
    }

    /// The sum of some terms, as a form. `None` if it could overflow, or depends on no choice.
    fn sum_of(&self, terms: &[Term]) -> Option<Form> {
        let mut divisor = 1i64;
        for term in terms {
            let own = self.forms[term.variable].divisor;
            divisor = divisor.checked_mul(own / divisor.gcd(&own))?;
        }
        let (mut sum, mut constant) = (Vec::new(), 0i128);
        for term in terms {
            let form = &self.forms[term.variable];
            let weight = i128::from(term.factor.checked_mul(divisor / form.divisor)?);
            for inner in form.terms() {
                sum.push(Term::new(inner.variable, weight * i128::from(inner.factor)));
            }
            constant = constant.checked_add(weight * i128::from(form.constant))?;
        }
        let sum = Equation::from_row(&Row::new(sum, constant), self.largest_value)?;
        Form::new(sum.terms, sum.constant, divisor)
    }

    /// The least and the most that some terms can add up to, if each may take either extreme.
    fn reach_of(&self, terms: &[Term]) -> Interval<i128> {
        let mut total = Interval::new(0, 0);
        for term in terms {
            let reach = products(term.factor.into(), self.extreme_sums[1]);
            total.low += reach.low;
            total.high += reach.high;
        }
        total
    }
}
