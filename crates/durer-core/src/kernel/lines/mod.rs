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

use super::{Counter, Job, Tally, UnitMasks, dispatch, vector};
use crate::algebra::Problem;
use rows::Rows;
use setting::Setting;

pub(crate) struct LineKernel(Setting);

impl LineKernel {
    /// Applies to magic and semi-magic squares of 25 distinct values.
    pub(crate) fn new(problem: &Problem) -> Option<Self> {
        if problem.plain_order() != Some(5) || !problem.pool.is_used_whole(problem.blanks) {
            return None;
        }
        Setting::new(problem).map(Self)
    }

    /// About what share of an empty square's work the clues leave.
    pub(crate) fn share(&self) -> f64 {
        self.0.rows.share()
    }

    pub(super) fn units(&self) -> Vec<UnitMasks> {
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
