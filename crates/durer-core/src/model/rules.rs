//! The rules that a solution obeys: its values, its sum, its kinds and the user's own.

use schemars::JsonSchema;
use serde::Serialize;

use super::condition::Condition;
use super::kind::Kind;
use super::value::Value;
use super::values::Values;

/// What a solution must obey. The default is a normal magic square.
///
/// ```
/// use durer_core::{Kind, Rules, Values};
///
/// let rules = Rules::default().values(0..=9).repeats(true).sum(20).kind(Kind::Pandiagonal);
/// assert_eq!(rules.values, Values::Range(0, 9));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(into = "StatedRules")]
#[schemars(with = "StatedRules", description = "The rules that a solution obeys.")]
#[non_exhaustive]
pub struct Rules {
    /// The pool of values.
    pub values: Values,
    /// Whether each value may be used any number of times.
    pub repeats: bool,
    /// The line sum, if it is stated.
    pub sum: Option<Value>,
    /// The kinds that the square belongs to.
    pub kinds: Vec<Kind>,
    /// A total for each row of a square or a rectangle, or none. `None` leaves a row free.
    ///
    /// With any totals, the other lines carry no rule, unless the `sum` or a kind gives them one.
    pub row_sums: Vec<Option<Value>>,
    /// Each column's own total, in the form of `row_sums`.
    pub column_sums: Vec<Option<Value>>,
    /// The product of a line, if it is stated. A puzzle that has one is multiplicative.
    pub product: Option<Value>,
    /// The user's own rules.
    pub conditions: Vec<Condition>,
}

impl Rules {
    /// Sets the pool: a [`Values`], or a range such as `1..=9` or `1..`.
    #[must_use]
    pub fn values(mut self, values: impl Into<Values>) -> Self {
        self.values = values.into();
        self
    }

    /// Sets whether each value may be used any number of times.
    #[must_use]
    pub fn repeats(mut self, repeats: bool) -> Self {
        self.repeats = repeats;
        self
    }

    /// States the line sum.
    #[must_use]
    pub fn sum(mut self, sum: impl Into<Value>) -> Self {
        self.sum = Some(sum.into());
        self
    }

    /// States the product of a line.
    #[must_use]
    pub fn product(mut self, product: impl Into<Value>) -> Self {
        self.product = Some(product.into());
        self
    }

    /// Adds a rule of the user's own.
    #[must_use]
    pub fn condition(mut self, condition: Condition) -> Self {
        self.conditions.push(condition);
        self
    }

    /// Adds a kind to those that the square belongs to.
    #[must_use]
    pub fn kind(mut self, kind: Kind) -> Self {
        if !self.has(kind) {
            self.kinds.push(kind);
        }
        self
    }

    /// Whether the kinds let the lines share a sum.
    pub fn has_equal_sums(&self) -> bool {
        self.has(Kind::AddMult) || !(self.has(Kind::Multiplicative) || self.has_unequal_sums())
    }

    /// Whether the lines must have different sums.
    pub fn has_unequal_sums(&self) -> bool {
        self.has(Kind::Heterosquare) || self.has(Kind::Antimagic)
    }

    /// Whether the lines must share a product.
    pub fn has_products(&self) -> bool {
        self.product.is_some() || self.has(Kind::Multiplicative) || self.has(Kind::AddMult)
    }

    /// Whether the two main diagonals are lines.
    pub fn has_diagonals(&self) -> bool {
        self.has(Kind::Pandiagonal) || !(self.has(Kind::Semi) || self.has(Kind::Franklin))
    }

    /// Whether the rows or the columns have totals of their own.
    pub fn has_totals(&self) -> bool {
        !self.row_sums.is_empty() || !self.column_sums.is_empty()
    }

    pub(crate) fn has(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }
}

/// The rules, by the keys of a puzzle file.
#[derive(Serialize, JsonSchema)]
struct StatedRules {
    /// The pool: a list of values, or text such as `normal` or `1..9`.
    values: Values,
    /// Whether a value may be used any number of times.
    repeats: bool,
    /// The line sum, if it is stated.
    sum: Option<Value>,
    /// The kinds that a solution belongs to.
    kind: Vec<Kind>,
    /// Each row's total, or `null` to leave it free.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    row_sums: Vec<Option<Value>>,
    /// The same for the columns.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    column_sums: Vec<Option<Value>>,
    /// The product of a line, if it is stated.
    #[serde(skip_serializing_if = "Option::is_none")]
    product: Option<Value>,
    /// The user's own rules, such as `r1c2 < r2c1`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(with = "Vec<String>")]
    rule: Vec<Condition>,
}

impl From<Rules> for StatedRules {
    fn from(rules: Rules) -> Self {
        Self {
            repeats: rules.repeats || rules.values == Values::Any,
            values: rules.values,
            sum: rules.sum,
            kind: rules.kinds,
            row_sums: rules.row_sums,
            column_sums: rules.column_sums,
            product: rules.product,
            rule: rules.conditions,
        }
    }
}
