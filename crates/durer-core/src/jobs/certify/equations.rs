//! Combines the model's equations as algebra does, and keeps track of how.
//!
//! An unknown is one weight of one open variable, counted in steps from its first candidate. Each row
//! has a column for each unknown, and then one for each constraint of the model. Those last columns
//! go through every operation too, so they always say which multiples make the row.

use std::collections::HashMap;

use num_integer::Integer;

use super::budget::Combination;
use super::propagation::Propagation;
use crate::jobs::export::{BooleanModel, GREATEST_FACTOR, Summand, Weight};
use crate::presolve::{Echelon, Row, Term};
use crate::runtime::control::Control;

/// The column of the model's first constraint. No model has so many unknowns.
const FIRST_CONSTRAINT: usize = 1 << 30;

pub(super) struct TrackedEquations {
    rows: Vec<Row>,
    /// How many of the rows are the model's own. The others are totals of the whole pool.
    stated: usize,
}

/// Numbers the unknowns as they are met.
struct Unknowns<'a> {
    model: &'a BooleanModel,
    propagation: &'a Propagation,
    /// By variable and weight.
    known: HashMap<(usize, Weight), UnknownColumn>,
}

/// The weights of a variable's candidates are `first` plus multiples of `step`.
#[derive(Clone, Copy)]
struct UnknownColumn {
    column: usize,
    first: i128,
    step: i128,
}

impl Unknowns<'_> {
    fn row(
        &mut self,
        summands: &[Summand],
        constant: i128,
        combination: Combination,
    ) -> Option<Row> {
        let tracked = |it: Term<i128>| Term::new(FIRST_CONSTRAINT + it.variable, it.factor);
        let (mut terms, mut rest) = (
            Vec::from_iter(combination.into_iter().map(tracked)),
            constant,
        );
        for summand in summands {
            let next = self.known.len();
            let UnknownColumn {
                column,
                first,
                step,
            } = *self
                .known
                .entry((summand.variable, summand.weight))
                .or_insert_with(|| {
                    let values = self.model.values(summand.variable);
                    let candidates =
                        values.filter(|&(it, _)| self.propagation.value(it) != Some(false));
                    let mut weights = candidates.map(|(_, value)| summand.weight.of(value));
                    let first = weights.next().unwrap_or(0);
                    UnknownColumn {
                        column: next,
                        first,
                        step: weights.fold(0, |step, it| (it - first).gcd(&step)),
                    }
                });
            terms.push(Term::new(column, summand.factor.checked_mul(step)?));
            rest = rest.checked_sub(summand.factor.checked_mul(first)?)?;
        }
        Some(Row::new(terms, rest))
    }

    /// If the pool is used whole, the cells' weights add up to those of its values.
    fn total(&mut self, weight: Weight) -> Option<Row> {
        let model = self.model;
        let (mut combination, mut total) = (Vec::new(), 0);
        for ((_, value), &constraint) in model.values(0).zip(&model.copies) {
            let copies = Some(&model.constraints[constraint]).filter(|it| it.is_equation)?;
            combination.push(Term::new(constraint, weight.of(value)));
            total += weight.of(value) * copies.row.constant;
        }
        let summands = Vec::from_iter((0..model.cells).map(|cell| Summand::new(cell, weight)));
        self.row(
            &summands,
            total,
            Some(combination).filter(|it| !it.is_empty())?,
        )
    }
}

impl TrackedEquations {
    pub(super) fn new(model: &BooleanModel, propagation: &Propagation) -> Self {
        let mut unknowns = Unknowns {
            model,
            propagation,
            known: HashMap::new(),
        };
        let (mut rows, mut weights) = (Vec::new(), Vec::new());
        for (index, constraint) in model.constraints.iter().enumerate() {
            if constraint.is_equation
                && let Some(first) = constraint.summands.first()
            {
                let itself = vec![Term::new(index, 1)];
                rows.extend(unknowns.row(&constraint.summands, constraint.row.constant, itself));
                weights.push(first.weight);
            }
        }
        weights.dedup();
        let stated = rows.len();
        rows.extend(weights.into_iter().filter_map(|it| unknowns.total(it)));
        Self { rows, stated }
    }

    /// An equation that no whole numbers meet, since its factors have a divisor that its constant
    /// lacks. There is one unless the equations have a whole solution.
    ///
    /// Row and column operations make the matrix diagonal, as for the Smith normal form. Those on
    /// columns only rename the unknowns, so they need no record.
    pub(super) fn indivisible(&self, control: &Control) -> Option<Combination> {
        let mut rows = self.rows.clone();
        while !control.stopped() {
            let least = |row: &Row| {
                unknowns(row)
                    .iter()
                    .copied()
                    .min_by_key(|it| it.factor.abs())
            };
            let size = |index: &usize| least(&rows[*index]).map_or(0, |it| it.factor.abs());
            let mut row = rows.swap_remove((0..rows.len()).min_by_key(size)?);
            let Some(pivot) = least(&row) else {
                if row.constant != 0 {
                    return Some(combination(&row));
                }
                continue;
            };
            for other in &mut rows {
                subtract(
                    other,
                    other.coefficient(pivot.variable) / pivot.factor,
                    &row,
                )?;
            }
            if rows
                .iter()
                .all(|other| other.coefficient(pivot.variable) == 0)
            {
                for term in row
                    .terms
                    .iter_mut()
                    .filter(|it| it.variable < FIRST_CONSTRAINT && **it != pivot)
                {
                    term.factor %= pivot.factor;
                }
                row.terms.retain(|term| term.factor != 0);
                match (unknowns(&row).len(), row.constant % pivot.factor) {
                    (1, 0) => continue,
                    (1, _) => return Some(combination(&row)),
                    _ => {}
                }
            }
            rows.push(row);
        }
        None
    }

    /// Further equations that are likely to prune: two totals of many lines, and the short rows that
    /// elimination finds.
    pub(super) fn implied(&self, control: &Control) -> Vec<Combination> {
        let stated = &self.rows[..self.stated];
        let mut implied = vec![
            stated.iter().flat_map(combination).collect(),
            disjoint(stated),
        ];
        let Ok(echelon) = Echelon::new(self.rows.iter().cloned(), control) else {
            return implied;
        };
        let longest = stated
            .iter()
            .map(|row| unknowns(row).len())
            .max()
            .unwrap_or(0);
        let mut by_tail = HashMap::new();
        for row in echelon.rows() {
            let Some((pivot, tail)) = unknowns(row).split_first() else {
                continue;
            };
            if tail.len() < longest && combination(row).len() > 1 {
                implied.push(combination(row));
            }
            // Two unknowns that depend alike on the free ones have an equation of their own.
            let common = tail
                .iter()
                .fold(0, |common, it| it.factor.gcd(&common))
                .max(1)
                * pivot.factor.signum();
            let direction = Vec::from_iter(tail.iter().map(|it| (it.variable, it.factor / common)));
            if let (Some(free), Some(twin)) = (tail.first(), by_tail.insert(direction, row)) {
                implied.extend(
                    row.eliminate(free.variable, twin)
                        .ok()
                        .as_ref()
                        .map(combination),
                );
            }
        }
        implied
    }
}

/// The sum of some rows that share no unknown, such as all the rows of a square.
fn disjoint(rows: &[Row]) -> Combination {
    let mut sum = Row::default();
    for row in rows {
        if unknowns(row)
            .iter()
            .all(|it| sum.coefficient(it.variable) == 0)
        {
            sum = Row::new([&sum.terms[..], &row.terms].concat(), 0);
        }
    }
    combination(&sum)
}

fn unknowns(row: &Row) -> &[Term<i128>] {
    &row.terms[..row
        .terms
        .partition_point(|it| it.variable < FIRST_CONSTRAINT)]
}

fn combination(row: &Row) -> Combination {
    let tracked = row.terms[unknowns(row).len()..].iter();
    tracked
        .map(|it| Term::new(it.variable - FIRST_CONSTRAINT, it.factor))
        .collect()
}

/// `None` if the numbers grow too large.
fn subtract(row: &mut Row, times: i128, other: &Row) -> Option<()> {
    if times == 0 {
        return Some(());
    }
    let scaled = |it: i128| {
        it.checked_mul(-times)
            .filter(|it| it.saturating_abs() <= GREATEST_FACTOR)
    };
    let mut terms = std::mem::take(&mut row.terms);
    for term in &other.terms {
        terms.push(Term::new(term.variable, scaled(term.factor)?));
    }
    *row = Row::new(terms, row.constant + scaled(other.constant)?);
    Some(())
}
