//! Counts squares of order 5 by whole lines, after an idea of H. Mino's.
//!
//! A line is a mask of five values with the magic sum; bit k is the k-th smallest value.
//!
//! 1. `rows` splits the values into five lines. The first two are the work unit.
//! 2. `columns` splits them again, into lines that meet every row once. That is a semi-magic matrix.
//! 3. `diagonals` counts the ways to order its rows and columns so that both diagonals add up.
//!
//! Clues restrict the lines of steps 1 and 2 and the orders of step 3; `setting` works that out.

mod columns;
mod diagonals;
mod rows;
mod setting;

use super::{Counter, Job, Tally, Unit, dispatch, vector};
use crate::algebra::Problem;
use rows::Rows;
use setting::Setting;

/// What the work on every split into rows, and the start, would buy in nodes of the cell search.
const FULL_COST: f64 = 2e8;
const START_COST: f64 = 3e5;

pub(super) struct Lines(Setting);

impl Lines {
    /// Applies to magic and semi-magic squares of 25 distinct values, unless so many are given that
    /// a cell search of `cell_nodes` nodes is quicker.
    pub(super) fn new(problem: &Problem, cell_nodes: f64) -> Option<Self> {
        let applies =
            problem.plain_order() == Some(5) && problem.supply.is_used_whole(problem.blanks);
        let setting = (applies && cell_nodes > START_COST).then(|| Setting::new(problem))??;
        (cell_nodes > START_COST + FULL_COST * setting.rows.share()).then_some(Self(setting))
    }

    pub(super) fn units(&self) -> Vec<Unit> {
        rows::units(&self.0)
    }

    /// Sums are compared modulo the lane's size, so the narrowest lane that tells them apart will do.
    pub(super) fn counter(&self, vector_code: bool) -> Counter<'_> {
        match self.0.sum_range() {
            0..=0xff => dispatch(Rows::<u8>::new(&self.0), vector_code),
            0x100..=0xffff => dispatch(Rows::<u16>::new(&self.0), vector_code),
            _ => dispatch(Rows::<u64>::new(&self.0), vector_code),
        }
    }
}
