//! What solving returns.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::model::{Error, Formula, Reason, Value};

/// How solving ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Solved {
    /// A solution, which the independent checker has passed.
    Found(Box<Solution>),
    /// A proof that there is none.
    Impossible(Reason),
    /// The stop signal came first.
    Stopped,
}

impl Solved {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Found(solution) => Some(solution),
            Self::Impossible(_) | Self::Stopped => None,
        }
    }
}

/// A full grid that obeys the puzzle. It prints as its rows, with spaces between the cells.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Each cell's value.
    pub grid: Vec<Value>,
    /// The line sum; a figure with a sum for each line has none.
    pub sum: Option<Value>,
    /// The product of a line, if the lines must share one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub product: Option<Value>,
    /// The puzzle's letters that this grid determines, with their values.
    pub letters: Vec<(String, Value)>,
    /// Whether there are others.
    pub uniqueness: Uniqueness,
    /// What is known of its sum, if it comes from [`solve_extreme`](crate::solve_extreme).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimum: Option<Optimum>,
    #[serde(skip)]
    pub(super) row_length: usize,
}

impl Solution {
    /// A square's rows. Any other figure is one row.
    pub fn rows(&self) -> impl Iterator<Item = &[Value]> {
        self.grid.chunks(self.row_length)
    }

    /// Whether it is proved to be the only solution.
    pub fn is_unique(&self) -> bool {
        self.uniqueness == Uniqueness::Unique
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, value) in self.grid.iter().enumerate() {
            if cell > 0 {
                formatter.write_str(if cell % self.row_length == 0 {
                    "\n"
                } else {
                    " "
                })?;
            }
            write!(formatter, "{value}")?;
        }
        Ok(())
    }
}

/// Whether a solution is the only one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Uniqueness {
    /// It is proved to be.
    Unique,
    /// It is not: here is another grid.
    Multiple(Vec<Value>),
    /// There are infinitely many.
    Infinite(General),
    /// The search for a second one was skipped, or ran out of its budget.
    Unsettled,
}

/// Infinitely many solutions, in terms of parameters that may be any rational numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct General {
    /// The number of parameters that it takes. Letters that only occur together count as one.
    pub free: usize,
    /// Each cell's formula; left out for puzzles of more than 400 cells.
    pub cells: Option<Vec<Formula>>,
    /// The parameter that is the line sum, if one is.
    pub sum_name: Option<String>,
    /// The line sum, beside the cells' formulas.
    pub sum: Option<Formula>,
    /// The puzzle's letters that are no parameters. All its others are.
    pub bound_letters: Vec<BoundLetter>,
}

/// A letter of the puzzle that the equations settle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoundLetter {
    /// The letter.
    pub name: String,
    /// What it equals: a number, or a formula in earlier letters.
    pub formula: Formula,
}

/// Which end of the line sums, or of the products, is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Extreme {
    /// The least line sum that has a solution.
    Least,
    /// The greatest.
    Greatest,
    /// The least product that has a solution.
    #[serde(rename = "least-product")]
    LeastProduct,
    /// The greatest.
    #[serde(rename = "greatest-product")]
    GreatestProduct,
}

impl Extreme {
    /// Whether it is the lower end.
    pub fn is_least(self) -> bool {
        matches!(self, Self::Least | Self::LeastProduct)
    }

    /// Whether it is an end of the products.
    pub fn is_of_product(self) -> bool {
        matches!(self, Self::LeastProduct | Self::GreatestProduct)
    }

    /// A solution's line sum, or its product.
    pub(super) fn of(self, solution: &Solution) -> Option<Value> {
        if self.is_of_product() {
            solution.product
        } else {
            solution.sum
        }
    }

    /// The same end of the products.
    #[must_use]
    pub fn of_product(self) -> Self {
        if self.is_least() {
            Self::LeastProduct
        } else {
            Self::GreatestProduct
        }
    }
}

/// Takes `min` and `max`, in any case.
impl FromStr for Extreme {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        match word.trim().to_ascii_lowercase().as_str() {
            "min" => Ok(Self::Least),
            "max" => Ok(Self::Greatest),
            _ => Err(Error::invalid("an extreme sum is `min` or `max`")),
        }
    }
}

/// What is known of a solution's line sum or product, when an [`Extreme`] was sought.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Optimum {
    /// What was sought.
    pub extreme: Extreme,
    /// If not, this is the best that was found before the stop signal.
    pub is_proved: bool,
}

/// A grid that the checker has not yet seen.
pub(super) struct Answer {
    pub grid: Vec<Value>,
    pub uniqueness: Uniqueness,
}
