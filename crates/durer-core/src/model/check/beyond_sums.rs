//! Judges the kinds whose lines share a product or a sum of powers, or have different sums.
//!
//! The numbers are big integers, so no size of grid or of value can make them wrap.

use std::collections::HashMap;
use std::hash::Hash;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde::Serialize;

use crate::model::{Error, Kind, Limit, LineName, Rules, Value};

/// What is worked out from the values of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Measure {
    /// Their sum.
    Sum,
    /// The sum of their squares, or of their cubes.
    Powers(u32),
    /// Their product.
    Product,
}

/// A line that does not come to what the others do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BadLine {
    /// The line.
    pub line: LineName,
    /// What it comes to.
    pub sum: Value,
    /// What it should come to.
    pub wanted: Value,
    /// What those are of.
    pub measure: Measure,
}

/// A line of a heterosquare or an antimagic square whose sum may not be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Clash {
    /// The line.
    pub line: LineName,
    /// What it adds up to.
    pub sum: Value,
    /// An earlier line with that sum. With none, the sum lies outside the run of the others.
    pub twin: Option<LineName>,
}

/// A square whose values are all integers when multiplied by `scale`.
pub(super) struct MeasuredSquare<'a> {
    pub grid: &'a [Value],
    pub order: usize,
    pub scale: i64,
}

type NamedLines = Vec<(LineName, Vec<usize>)>;

impl MeasuredSquare<'_> {
    /// Adds the lines that miss a product or a sum of powers, and returns the product.
    pub(super) fn judge(
        &self,
        rules: &Rules,
        bad: &mut Vec<BadLine>,
    ) -> Result<Option<Value>, Error> {
        let straight = || Vec::from_iter(self.lines(rules.has_diagonals().into()));
        if rules.has(Kind::Bimagic) || rules.has(Kind::Trimagic) {
            self.compare(straight(), Measure::Powers(2), None, bad)?;
        }
        if rules.has(Kind::Trimagic) {
            self.compare(straight(), Measure::Powers(3), None, bad)?;
        }
        if !rules.has_products() {
            return Ok(None);
        }
        let lines = if rules.has(Kind::Pandiagonal) {
            self.lines(self.order).collect()
        } else {
            straight()
        };
        let product = self.compare(lines, Measure::Product, rules.product, bad)?;
        if rules.has(Kind::Associative) {
            let pair = |(one, other)| (LineName::Pair(one, other), vec![one, other]);
            let pairs = (0..self.grid.len() / 2).zip((0..self.grid.len()).rev());
            self.compare(pairs.map(pair).collect(), Measure::Product, None, bad)?;
        }
        Ok(product)
    }

    /// The lines whose sums repeat, and if they must be `consecutive`, those outside the run of
    /// integers that holds the most of them.
    pub(super) fn clashes(&self, consecutive: bool) -> Result<Vec<Clash>, Error> {
        let sum = |(line, cells): (_, Vec<_>)| Ok((line, self.value(Measure::Sum, &cells)?));
        let sums: Vec<(LineName, Value)> = self.lines(1).map(sum).collect::<Result<_, Error>>()?;
        let mut integers = Vec::from_iter(sums.iter().filter_map(|(_, sum)| sum.as_integer()));
        integers.sort_unstable();
        integers.dedup();
        let below = |end| integers.partition_point(|&it| it < end);
        let run = |&start: &i64| start..start.saturating_add(sums.len() as i64);
        let runs = integers.iter().rev().map(run);
        let run = runs.max_by_key(|run| below(run.end) - below(run.start));
        let is_in_run = |sum: Value| sum.as_integer().zip(run.clone());
        let is_in_run = |sum| is_in_run(sum).is_some_and(|(sum, run)| run.contains(&sum));

        let (mut first_with, mut clashes) = (HashMap::new(), Vec::new());
        for &(line, sum) in &sums {
            let twin = Some(*first_with.entry(sum).or_insert(line)).filter(|&it| it != line);
            if twin.is_some() || consecutive && !is_in_run(sum) {
                clashes.push(Clash { line, sum, twin });
            }
        }
        Ok(clashes)
    }

    /// Whether the rows, the columns and the diagonals all come to the same.
    pub(super) fn shares(&self, measure: Measure) -> bool {
        let mut totals = self.lines(1).map(|(_, cells)| self.total(measure, &cells));
        let first = totals.next();
        totals.all(|total| Some(total) == first)
    }

    /// Holds the lines to the `stated` number, or else to the commonest, and returns that.
    fn compare(
        &self,
        lines: NamedLines,
        measure: Measure,
        stated: Option<Value>,
        bad: &mut Vec<BadLine>,
    ) -> Result<Option<Value>, Error> {
        let values = lines.iter().map(|(_, cells)| self.value(measure, cells));
        let values: Vec<Value> = values.collect::<Result<_, _>>()?;
        let Some(wanted) = stated.or_else(|| commonest(&values).copied()) else {
            return Ok(None);
        };
        let wrong = lines.iter().zip(values).filter(|&(_, sum)| sum != wanted);
        bad.extend(wrong.map(|(&(line, _), sum)| BadLine {
            line,
            sum,
            wanted,
            measure,
        }));
        Ok(Some(wanted))
    }

    /// The rows, the columns, and so many of the diagonals in each direction.
    fn lines(&self, diagonals: usize) -> impl Iterator<Item = (LineName, Vec<usize>)> + use<> {
        let order = self.order;
        let rows = (0..order).map(move |row| (row * order..).take(order).collect());
        let downwards = move |start: usize, sideways: usize| {
            Vec::from_iter((0..order).map(|row| row * order + (start + row * sideways) % order))
        };
        let columns = (0..order).map(move |it| (LineName::Column(it), downwards(it, 0)));
        let both_ways = move |left: usize| {
            let right = order - 1 - left;
            [
                (LineName::Falling(left), downwards(left, 1)),
                (LineName::Rising(right), downwards(right, order - 1)),
            ]
        };
        let rows = (0..).map(LineName::Row).zip(rows);
        rows.chain(columns)
            .chain((0..diagonals).flat_map(both_ways))
    }

    /// Of the scaled values.
    fn total(&self, measure: Measure, cells: &[usize]) -> BigInt {
        let values = cells.iter().map(|&cell| self.grid[cell].scaled(self.scale));
        match measure {
            Measure::Sum => values.sum::<i128>().into(),
            Measure::Powers(power) => values.map(|it| BigInt::from(it).pow(power)).sum(),
            Measure::Product => values.map(BigInt::from).product(),
        }
    }

    fn value(&self, measure: Measure, cells: &[usize]) -> Result<Value, Error> {
        let (degree, limit) = match measure {
            Measure::Sum => (1, Limit::Value),
            Measure::Powers(power) => (power, Limit::Power),
            Measure::Product => (cells.len() as u32, Limit::Product),
        };
        let scale = BigInt::from(self.scale).pow(degree);
        let exact = BigRational::new(self.total(measure, cells), scale);
        let parts = exact.numer().to_i128().zip(exact.denom().to_i128());
        let value = parts.and_then(|(above, below)| Value::fraction(above, below));
        Ok(value.ok_or(limit)?)
    }
}

/// The commonest item, and the earliest of those that tie.
pub(super) fn commonest<T: Eq + Hash>(items: &[T]) -> Option<&T> {
    let mut times: HashMap<&T, usize> = HashMap::new();
    for item in items {
        *times.entry(item).or_default() += 1;
    }
    // Of equal maxima, `max_by_key` gives the last.
    items.iter().rev().max_by_key(|item| times[item])
}
