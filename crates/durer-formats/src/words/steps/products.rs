//! The steps of a multiplication square.

use durer_core::{LineName, Multiplication, Value};

use super::phrases::Narrator;
use crate::text::joined;

const CUBE: &str = "In a multiplication square of order 3, the product is the cube of the centre.";

impl Narrator<'_> {
    pub(super) fn multiplication(&self, how: &Multiplication) -> String {
        let (entry, subject, answer) = (self.entry, &self.subject, &self.answer);
        match how {
            Multiplication::FullLine { line, known } => {
                let (line, factors) = (self.opening(*line), self.factors(known));
                format!("{line} is full, so the product is {factors} = {answer}.")
            }
            Multiplication::Division {
                line,
                known,
                product,
            } if known.is_empty() => {
                format!("{} must be {}.", self.opening(*line), entry.show(*product))
            }
            Multiplication::Division {
                line,
                known,
                product,
            } => format!(
                "{} has {}, so {subject} is {} ÷ {} = {answer}.",
                self.opening(*line),
                self.list(known),
                entry.show(*product),
                self.divisor(known)
            ),
            Multiplication::Cube { centre } => {
                format!(
                    "{CUBE} So it is {} = {answer}.",
                    self.factors(&[*centre; 3])
                )
            }
            Multiplication::CubeRoot { product } => {
                let cube = self.factors(&[self.found_value().unwrap_or(*product); 3]);
                format!(
                    "{CUBE} Since {cube} = {}, the centre is {answer}.",
                    entry.show(*product)
                )
            }
            Multiplication::SquareRoot { known, .. } => format!(
                "{CUBE} So two cells opposite through the centre multiply to its square. Since {} = \
                 {answer} × {answer}, the centre is {answer}.",
                self.factors(known)
            ),
            Multiplication::Corner { known, .. } => format!(
                "In a multiplication square of order 3, the square of a corner is the product of the \
                 two cells beside the opposite corner. Since {} = {answer} × {answer}, {subject} is \
                 {answer}.",
                self.factors(known)
            ),
            Multiplication::Crossing { cell, lines, known } => {
                self.crossing_products(*cell, *lines, known)
            }
        }
    }

    fn crossing_products(
        &self,
        cell: usize,
        [one, other]: [LineName; 2],
        known: &[Vec<Value>; 2],
    ) -> String {
        format!(
            "{} and {} share {}, so their other cells have the same product. So {} is {} ÷ {} = {}.",
            self.opening(one),
            self.entry.line_name(other),
            self.cell(cell),
            self.subject,
            self.factors(&known[0]),
            self.divisor(&known[1]),
            self.answer
        )
    }

    /// Such as `2 × (-3)`.
    fn factors(&self, values: &[Value]) -> String {
        match values {
            [] => "1".to_owned(),
            _ => joined(" × ", values.iter().map(|&it| self.operand(it))),
        }
    }

    /// The same as one operand. A fraction takes brackets too.
    fn divisor(&self, values: &[Value]) -> String {
        match values {
            [only] if only.as_integer().is_none() && *only > Value::ZERO => {
                format!("({})", self.operand(*only))
            }
            [] | [_] => self.factors(values),
            _ => format!("({})", self.factors(values)),
        }
    }
}
