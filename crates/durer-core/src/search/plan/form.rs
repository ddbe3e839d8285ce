//! A number that depends linearly on the choices of a plan's levels.

use crate::presolve::Term;

/// The number (constant + Σ factor × choice) / divisor. The last level in it is kept apart: once
/// the levels above have chosen, the numerator is `base + slope × choice`.
#[derive(Clone, Debug)]
pub(super) struct Form {
    /// The terms of the levels above. A term's variable is the index of its level.
    pub earlier: Vec<Term>,
    /// The last level, whose choice settles the number.
    pub level: usize,
    /// That choice's factor, which is not zero.
    pub slope: i64,
    pub constant: i64,
    /// Positive.
    pub divisor: i64,
}

impl Form {
    /// Takes terms in the order of their levels. `None` if there are none.
    pub(super) fn new(mut terms: Vec<Term>, constant: i64, divisor: i64) -> Option<Self> {
        let last = terms.pop()?;
        Some(Self {
            earlier: terms,
            level: last.variable,
            slope: last.factor,
            constant,
            divisor,
        })
    }

    /// A level's choice itself.
    pub(super) fn choice(level: usize) -> Self {
        Self {
            earlier: Vec::new(),
            level,
            slope: 1,
            constant: 0,
            divisor: 1,
        }
    }

    /// Every term, the last one too.
    pub(super) fn terms(&self) -> impl Iterator<Item = Term> {
        let last = Term::new(self.level, self.slope);
        self.earlier.iter().copied().chain([last])
    }

    /// The numerator without the last term.
    #[inline(always)]
    pub(super) fn base(&self, choices: &[i64]) -> i64 {
        let mut base = self.constant;
        for term in &self.earlier {
            base += term.factor * choices[term.variable];
        }
        base
    }

    #[inline(always)]
    pub(super) fn numerator(&self, choices: &[i64]) -> i64 {
        self.base(choices) + self.slope * choices[self.level]
    }
}
