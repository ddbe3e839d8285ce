//! Exact arithmetic on linear formulas, and the ways in which it or a token can fail.

use durer_core::{Formula, Limit, Value};

use crate::number::ONE;
use crate::text::quoted;

/// From this exponent on, even a power of 2 is too large for a value.
const EXPONENT_LIMIT: u64 = 64;

/// Why a token is no expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Flaw {
    Unknown,
    DivisionByZero,
    TooLarge,
}

impl Flaw {
    /// `wanted` says what the token should have been.
    pub(super) fn describe(self, token: &str, wanted: &str) -> String {
        match self {
            Self::Unknown => format!("{} is not {wanted}", quoted(token)),
            Self::DivisionByZero => format!("{} divides by zero", quoted(token)),
            Self::TooLarge => Limit::Value.to_string(),
        }
    }
}

pub(super) fn constant(value: Value) -> Formula {
    Formula {
        terms: Vec::new(),
        constant: value,
    }
}

/// The number that a formula is, where letters are not allowed.
pub(super) fn without_letters(formula: &Formula) -> Result<Value, Flaw> {
    if formula.terms.is_empty() {
        Ok(formula.constant)
    } else {
        Err(Flaw::Unknown)
    }
}

pub(super) fn add(one: Value, other: Value) -> Result<Value, Flaw> {
    one.checked_add(other).ok_or(Flaw::TooLarge)
}

pub(super) fn multiply(one: Value, other: Value) -> Result<Value, Flaw> {
    one.checked_mul(other).ok_or(Flaw::TooLarge)
}

fn inverse(value: Value) -> Result<Value, Flaw> {
    ONE.checked_div(value).ok_or(Flaw::DivisionByZero)
}

pub(super) fn power(base: Value, exponent: i64) -> Result<Value, Flaw> {
    let times = exponent.unsigned_abs();
    if times >= EXPONENT_LIMIT {
        return Err(Flaw::TooLarge);
    }
    let product = (0..times).try_fold(ONE, |product, _| multiply(product, base))?;
    if exponent < 0 {
        inverse(product)
    } else {
        Ok(product)
    }
}

pub(super) fn scaled(mut formula: Formula, by: Value) -> Result<Formula, Flaw> {
    for (_, factor) in &mut formula.terms {
        *factor = multiply(*factor, by)?;
    }
    formula.constant = multiply(formula.constant, by)?;
    Ok(formula)
}

pub(super) fn sum(mut total: Formula, addend: Formula) -> Result<Formula, Flaw> {
    total.constant = add(total.constant, addend.constant)?;
    for (letter, factor) in addend.terms {
        match total.terms.iter_mut().find(|(known, _)| *known == letter) {
            Some((_, known_factor)) => *known_factor = add(*known_factor, factor)?,
            None => total.terms.push((letter, factor)),
        }
    }
    Ok(total)
}

/// Exactly one side has letters: with more it is not linear, and `2*3` is more likely a slip.
pub(super) fn product(one: Formula, other: Formula) -> Result<Formula, Flaw> {
    match (without_letters(&one), without_letters(&other)) {
        (Ok(number), Err(_)) => scaled(other, number),
        (Err(_), Ok(number)) => scaled(one, number),
        _ => Err(Flaw::Unknown),
    }
}

pub(super) fn quotient(dividend: Formula, divisor: &Formula) -> Result<Formula, Flaw> {
    scaled(dividend, inverse(without_letters(divisor)?)?)
}
