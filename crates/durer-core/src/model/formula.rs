//! A cell's content written in letters, which ties it to the other cells that use them.

use std::fmt;

use serde::Serialize;

use super::value::Value;

/// A linear expression in named unknowns, such as `2x + 2`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Formula {
    /// Each unknown's name and coefficient.
    pub terms: Vec<(String, Value)>,
    /// The constant term.
    pub constant: Value,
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
