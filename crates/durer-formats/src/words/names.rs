//! The names of cells and lines. Rows and columns count from 1.

use durer_core::{LineName, NamedShape, Solution, Value};

use crate::entry::Entry;
use crate::text::cell_name;

impl Entry {
    /// Such as `row 2, column 3`, or `cell 7` in a figure without a name.
    pub fn cell_name(&self, cell: usize) -> String {
        let shape = self.shape();
        match shape.name() {
            Some(name) => self.named_cell(name, cell),
            None => cell_name(shape.order(), cell),
        }
    }

    /// Such as `row 2` or `the main diagonal`.
    pub fn line_name(&self, line: LineName) -> String {
        let at = |cell: usize| self.position(cell);
        let order = self.shape().order();
        match self.puzzle.shape().plain_name(line) {
            LineName::Row(row) => format!("row {}", row + 1),
            LineName::Column(column) => format!("column {}", column + 1),
            LineName::Falling(0) => "the main diagonal".to_owned(),
            LineName::Rising(start) if order == Some(start + 1) => "the anti-diagonal".to_owned(),
            LineName::Falling(start) => {
                format!("the broken diagonal down and right from {}", at(start))
            }
            LineName::Rising(start) => {
                format!("the broken diagonal down and left from {}", at(start))
            }
            LineName::Pair(one, other) if one == other => "the centre".to_owned(),
            LineName::Pair(one, other) => format!("the pair {} and {}", at(one), at(other)),
            LineName::Block(corner) => format!("the 2×2 block at {}", at(corner)),
            LineName::Half(from, to) => format!("the half line from {} to {}", at(from), at(to)),
            LineName::Bent(from, bend) => {
                format!("the bent diagonal from {} through {}", at(from), at(bend))
            }
            LineName::Inner(from, to) => format!("the inner line from {} to {}", at(from), at(to)),
            LineName::Corners => "the set of corners".to_owned(),
            LineName::Middle => "the middle block".to_owned(),
            LineName::Listed(index) => {
                let name = self.shape().name();
                let named = name.and_then(|name| self.named_line(name, index));
                named.unwrap_or_else(|| format!("line {}", index + 1))
            }
        }
    }

    /// A cell's short name: `(2, 3)`, or `cell 7` in a figure without a name.
    pub(crate) fn position(&self, cell: usize) -> String {
        let shape = self.shape();
        match (shape.order(), shape.name()) {
            (Some(order), _) => format!("({}, {})", cell / order + 1, cell % order + 1),
            (None, Some(name)) => self.named_position(name, cell),
            (None, None) => self.cell_name(cell),
        }
    }

    /// States a solution's line sum and its product, as far as it has them, with no full stop.
    pub(crate) fn totals_sentence(&self, solution: &Solution) -> Option<String> {
        let product = solution.product.map(|it| self.show(it));
        match (solution.sum.map(|sum| self.sum_sentence(sum)), product) {
            (Some(sum), Some(product)) => Some(format!("{sum}, and the product is {product}")),
            (None, Some(product)) => Some(format!("The product of each line is {product}")),
            (sum, None) => sum,
        }
    }

    /// One of the user's own rules, by its number.
    pub(crate) fn rule_name(&self, rule: usize) -> String {
        match self.puzzle.rules().conditions.get(rule) {
            Some(condition) => format!("the rule {condition}"),
            None => format!("rule {}", rule + 1),
        }
    }

    /// States the line sum, with no full stop.
    pub(crate) fn sum_sentence(&self, sum: Value) -> String {
        let sentence = format!("The line sum is {}", self.show(sum));
        match self.column_sum(sum) {
            Some(other) => format!(
                "{sentence} for a row, and {} for a column",
                self.show(other)
            ),
            None => sentence,
        }
    }

    /// What a rectangle's columns add up to, if its rows have this sum.
    pub(crate) fn column_sum(&self, sum: Value) -> Option<Value> {
        let NamedShape::Rectangle { rows, columns } = self.shape().name()? else {
            return None;
        };
        sum.checked_mul(Value::fraction(rows as i128, columns as i128)?)
    }
}
