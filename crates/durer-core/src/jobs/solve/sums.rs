//! The line sums, or the products, that the search for the least or the greatest has yet to try.
//!
//! A sum is held as the total of one line's integers, and a product as its place in a list.

use super::outcome::Extreme;
use super::products::Products;
use crate::model::{Error, Puzzle, Value};
use crate::presolve::{Interval, Model};
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// So few sums are refuted one by one sooner than a linear program is solved.
const MOST_SUMS_WITHOUT_SIMPLEX: i128 = 1000;

pub(super) struct Sums {
    /// The cells of the line.
    cells: usize,
    pub products: Option<Products>,
    /// Where the scan began, where it goes on, and where it ends.
    pub first: i128,
    pub next: i128,
    pub last: i128,
    /// Towards the other end: 1 or −1.
    pub step: i128,
}

impl Sums {
    /// Its ends are bounds from the line's own cells, from the total of all the cells, and from the
    /// equations over the real numbers.
    pub(super) fn new(model: &Model, extreme: Extreme, control: &Control) -> Result<Self, Halt> {
        let problem = &model.problem;
        if extreme.is_of_product() {
            let products = Products::new(problem)?;
            let ends = Interval::new(0, products.ascending.len() as i128 - 1);
            return Ok(Self {
                products: Some(products),
                ..Self::between(ends, extreme, 0)
            });
        }
        let line = problem.puzzle.full_line()?;
        let blanks = problem.blank_cells();
        let variables: Vec<usize> = line
            .iter()
            .filter_map(|cell| blanks.binary_search(cell).ok())
            .collect();
        let given: i128 = line
            .iter()
            .map(|&cell| i128::from(problem.given[cell].max(0)))
            .sum();
        let reach = problem.pool.extreme_sums(variables.len())[variables.len()];
        let (mut low, mut high) = (given + reach.low, given + reach.high);

        if let Some(sums) = problem.sums_by_total(control)? {
            let [one, other] = sums.map(|sum| problem.scale.integer_sum(line.len(), sum));
            low = low.max(one.min(other).ceil().to_integer());
            high = high.min(one.max(other).floor().to_integer());
        }
        let system = model.system(control)?;
        if extreme == Extreme::Greatest && system.pool.cut_off {
            let cause = "the greatest sum needs values that have an end, such as 1..100";
            return Err(Error::invalid(cause).into());
        }
        // An empty square's equations allow any sum.
        if high - low > MOST_SUMS_WITHOUT_SIMPLEX && !problem.puzzle.is_empty_square() {
            if let Some(bound) = system.greatest_signed_sum(&variables, -1, control)? {
                low = low.max(given.saturating_sub(bound));
            }
            if let Some(bound) = system.greatest_signed_sum(&variables, 1, control)? {
                high = high.min(given.saturating_add(bound));
            }
        }

        Ok(Self::between(Interval::new(low, high), extreme, line.len()))
    }

    fn between(Interval { low, high }: Interval<i128>, extreme: Extreme, cells: usize) -> Self {
        let (next, step, last) = if extreme.is_least() {
            (low, 1, high)
        } else {
            (high, -1, low)
        };
        Self {
            cells,
            products: None,
            first: next,
            next,
            step,
            last,
        }
    }

    /// The sum or the product in the user's numbers. A place past the list is its nearest end.
    pub(super) fn value(&self, model: &Model, total: i128) -> Result<Value, Error> {
        let Some(Products { ascending, .. }) = &self.products else {
            return Value::exactly(model.problem.scale.value_sum(self.cells, total));
        };
        let product = ascending.get(total.max(0) as usize).or(ascending.last());
        Ok(product.map_or(Value::ONE, |&it| it.into()))
    }

    /// The puzzle with that stated.
    pub(super) fn stated(&self, model: &Model, total: i128) -> Result<Puzzle, Error> {
        let (puzzle, value) = (&model.problem.puzzle, self.value(model, total)?);
        puzzle.with_rules(match self.products {
            Some(_) => puzzle.rules().clone().product(value),
            None => puzzle.rules().clone().sum(value),
        })
    }

    pub(super) fn left(&self) -> i128 {
        ((self.last - self.next) * self.step + 1).max(0)
    }
}

impl Iterator for Sums {
    type Item = i128;

    fn next(&mut self) -> Option<i128> {
        let total = (self.left() > 0).then_some(self.next)?;
        self.next += self.step;
        Some(total)
    }
}
