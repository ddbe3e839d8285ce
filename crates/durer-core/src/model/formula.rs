//! A cell's content written in letters, which ties it to the other cells that use them.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::value::Value;

/// A linear expression in named unknowns, such as `2x + 2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Formula {
    /// Each unknown's name and coefficient.
    pub terms: Vec<(String, Value)>,
    /// The constant term.
    pub constant: Value,
}

/// The results of the arithmetic have their letters in alphabetical order, each once and with a
/// factor that is not 0, so equal formulas compare equal. `None` means an overflow.
impl Formula {
    /// The sum of some formulas, with like terms collected. `None` on overflow.
    pub fn total<'a>(formulas: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut factors: BTreeMap<&String, Value> = BTreeMap::new();
        let mut constant = Value::ZERO;
        for formula in formulas {
            constant = constant.checked_add(formula.constant)?;
            for (name, factor) in &formula.terms {
                let known = factors.entry(name).or_insert(Value::ZERO);
                *known = known.checked_add(*factor)?;
            }
        }
        factors.retain(|_, factor| *factor != Value::ZERO);
        let terms = factors
            .into_iter()
            .map(|(name, factor)| (name.clone(), factor));
        Some(Self {
            terms: terms.collect(),
            constant,
        })
    }

    pub(crate) fn of_letter(name: &str) -> Self {
        Self {
            terms: vec![(name.to_owned(), Value::ONE)],
            constant: Value::ZERO,
        }
    }

    pub(crate) fn times(&self, multiple: Value) -> Option<Self> {
        let mut product = self.clone();
        for (_, factor) in &mut product.terms {
            *factor = factor.checked_mul(multiple)?;
        }
        product.constant = product.constant.checked_mul(multiple)?;
        Self::total([&product])
    }

    pub(crate) fn minus(&self, other: &Self) -> Option<Self> {
        Self::total([self, &other.times(Value::integer(-1))?])
    }

    /// With `other` put for a letter.
    pub(crate) fn with(&self, letter: &str, other: &Self) -> Option<Self> {
        let change = other.minus(&Self::of_letter(letter))?;
        Self::total([self, &change.times(self.factor(letter))?])
    }

    pub(crate) fn factor(&self, letter: &str) -> Value {
        let term = self.terms.iter().find(|(name, _)| name == letter);
        term.map_or(Value::ZERO, |&(_, factor)| factor)
    }
}

impl From<Value> for Formula {
    fn from(constant: Value) -> Self {
        Self {
            terms: Vec::new(),
            constant,
        }
    }
}

/// Writes the terms in order and then the constant, as in `2x - y/3 + 1`.
impl fmt::Display for Formula {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = self.terms.iter().map(|(name, factor)| (&name[..], *factor));
        let mut is_first = true;
        for (name, factor) in letters.chain([("", self.constant)]) {
            if factor == Value::ZERO {
                continue;
            }
            if factor < Value::ZERO {
                formatter.write_str(if is_first { "-" } else { " - " })?;
            } else if !is_first {
                formatter.write_str(" + ")?;
            }
            is_first = false;

            let size = factor.numerator().unsigned_abs();
            if size != 1 || name.is_empty() {
                write!(formatter, "{size}")?;
            }
            formatter.write_str(name)?;
            if factor.denominator() != 1 {
                write!(formatter, "/{}", factor.denominator())?;
            }
        }
        if is_first {
            formatter.write_str("0")?;
        }
        Ok(())
    }
}
