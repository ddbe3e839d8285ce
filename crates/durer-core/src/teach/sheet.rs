//! What a person has on paper: the cells, the sum and the letters found so far, and a list of the
//! unused values.
//!
//! A sum that overflows is treated as unknown, so the step that needed it is not taken.

use std::collections::BTreeMap;

use super::statement::{Statement, WrittenLine};
use super::unused::Unused;
use super::working::Unknown;
use crate::model::{LineSum, Reason, Value};
use crate::presolve::{Pool, WholePool};

/// Nobody lists the pairs among more values than this.
const MOST_LISTED_VALUES: u64 = 400;

#[derive(Clone)]
pub(super) struct Sheet<'a> {
    pub statement: &'a Statement<'a>,
    pub cells: Vec<Option<Value>>,
    /// The line sum.
    pub sum: Option<Value>,
    pub product: Option<Value>,
    pub letters: BTreeMap<String, Value>,
    /// Kept only where the pool is small enough to list.
    pub unused: Option<Unused>,
    /// The first value that was written where the pool does not allow it.
    pub slip: Option<Reason>,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(statement: &'a Statement<'a>, clues: Vec<Option<Value>>) -> Self {
        let mut sheet = Self {
            statement,
            cells: clues,
            sum: statement.puzzle.rules().sum,
            product: statement.puzzle.rules().product,
            letters: BTreeMap::new(),
            unused: None,
            slip: None,
        };
        sheet.unused = sheet.list_unused();
        sheet
    }

    pub(super) fn learn(&mut self, unknown: &Unknown, value: Value) {
        match unknown {
            Unknown::Sum => {
                self.sum = Some(value);
                // A known sum may make a long range short enough to list.
                self.unused = self.list_unused();
            }
            Unknown::Product => self.product = Some(value),
            Unknown::Letter(name) => {
                self.letters.insert(name.clone(), value);
            }
            &Unknown::Cell(cell) => {
                debug_assert!(self.cells[cell].is_none(), "a step finds only a blank");
                let was_listed = self
                    .unused
                    .as_mut()
                    .is_some_and(|list| list.cross_off(value));
                if !was_listed && self.slip.is_none() {
                    self.slip = self.breach_of_pool(cell, value);
                }
                self.cells[cell] = Some(value);
            }
        }
    }

    fn list_unused(&self) -> Option<Unused> {
        let WholePool { scale, pool } = self.statement.whole_pool.as_ref()?;
        let mut used: Vec<i64> = (self.cells.iter().flatten())
            .filter_map(|&value| scale.integer(value))
            .filter(|&integer| pool.copies(integer) > 0)
            .collect();
        used.sort_unstable();
        let is_range = pool.holes().is_some();
        if is_range {
            // After a slip a value may stand twice, and a range has only one to give.
            used.dedup();
        }
        let mut pool = pool.clone();
        pool.take(used);

        let is_short = |pool: &Pool| pool.len() <= MOST_LISTED_VALUES && !pool.cut_off;
        if !is_short(&pool) {
            // No integer is negative, so none can exceed a row's total.
            let order = self.statement.puzzle.shape().order()?;
            let row_total = scale.integer_sum(order, self.sum?.widen()).to_integer();
            pool.restrict(0, row_total.clamp(-1, i64::MAX.into()) as i64);
        }
        if !is_short(&pool) {
            return None;
        }
        Some(Unused {
            scale: *scale,
            integers: pool.iter().collect(),
            repeats: pool.repeats,
        })
    }

    /// Why the pool cannot give one more copy of the value, if it cannot.
    fn breach_of_pool(&self, cell: usize, value: Value) -> Option<Reason> {
        let uses = self.cells.iter().filter(|&&it| it == Some(value)).count();
        (uses >= self.statement.copies_of(value)?).then_some(Reason::ForcedValue {
            cell,
            value,
            used: uses > 0,
        })
    }

    pub(super) fn blanks(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none())
    }

    pub(super) fn blanks_in(&self, line: &WrittenLine) -> impl Iterator<Item = usize> {
        let cells = line.cells.iter().copied();
        cells.filter(|&cell| self.cells[cell].is_none())
    }

    pub(super) fn is_full(&self, line: &WrittenLine) -> bool {
        self.blanks_in(line).next().is_none()
    }

    pub(super) fn known_in(&self, line: &WrittenLine) -> Vec<Value> {
        let cells = line.cells.iter();
        cells.filter_map(|&cell| self.cells[cell]).collect()
    }

    /// What the line's known cells add up to.
    pub(super) fn total_in(&self, line: &WrittenLine) -> Option<Value> {
        line.cells
            .iter()
            .filter_map(|&cell| self.cells[cell])
            .try_fold(Value::ZERO, Value::checked_add)
    }

    /// What the line's known cells multiply to.
    pub(super) fn product_in(&self, line: &WrittenLine) -> Option<Value> {
        self.known_in(line)
            .into_iter()
            .try_fold(Value::ONE, Value::checked_mul)
    }

    /// What the whole line must add up to, if that is known.
    pub(super) fn wanted(&self, line: &WrittenLine) -> Option<Value> {
        match line.sum {
            LineSum::Share(share) => share.checked_mul(self.sum?),
            LineSum::Fixed(sum) => Some(sum),
        }
    }

    /// What the line's blanks must add up to, if that is known.
    pub(super) fn rest(&self, line: &WrittenLine) -> Option<Value> {
        self.wanted(line)?.checked_sub(self.total_in(line)?)
    }
}

/// The only item, if there is exactly one. Most techniques look for a single blank or value.
pub(super) fn single<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    match items.next() {
        None => Some(first),
        Some(_) => None,
    }
}
