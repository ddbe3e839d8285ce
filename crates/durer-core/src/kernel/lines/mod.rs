//! Counts squares of order 5 by whole lines, after an idea of H. Mino's.
//!
//! A line is a mask of five values with the magic sum; bit k is the k-th smallest value.
//!
//! 1. `rows` splits the values into five lines. The first two are the work unit.
//! 2. `columns` splits them again, into lines that meet every row once. That is a semi-magic
//!    matrix, whose rows and columns are in no particular order yet.
//! 3. `diagonals` counts the ways to order its rows and columns so that both diagonals add up.
//!
//! So a count writes no square out: one matrix decides all of its 120 × 120 orders at once.
//! Clues restrict the lines of steps 1 and 2 and the orders of step 3; `setting` works that out.
//! For a list, `layouts` writes the squares of each matrix that has any.

mod batch;
mod clues;
mod columns;
mod diagonals;
mod layouts;
mod list;
mod mask;
mod matrices;
mod orders;
mod rows;
mod setting;

use std::sync::OnceLock;

use super::counter::{Counter, UnitMasks};
use super::dispatch::InstructionSet;
use crate::algebra::{Problem, Symmetries};
use layouts::Layouts;
use mask::ORDER;
use rows::Rows;
use setting::Setting;

pub(crate) struct LineKernel {
    setting: Setting,
    /// Only a list needs them.
    layouts: OnceLock<Layouts>,
}

impl LineKernel {
    /// The part of the test for `new` that costs nothing.
    pub(crate) fn may_apply(problem: &Problem) -> bool {
        problem.plain_order() == Some(ORDER) && problem.pool.is_used_whole(problem.blanks)
    }

    /// Applies to magic and semi-magic squares of 25 distinct values.
    pub(crate) fn new(problem: &Problem) -> Option<Self> {
        if !Self::may_apply(problem) {
            return None;
        }
        let setting = Setting::new(problem)?;
        Some(Self {
            setting,
            layouts: OnceLock::new(),
        })
    }

    /// A semi-magic matrix is thousands of squares, which a plan lists as quickly.
    pub(crate) fn can_list(&self) -> bool {
        self.setting.orders.diagonal_pairs.is_some() && self.variables() > 0
    }

    fn layouts(&self) -> &Layouts {
        self.layouts.get_or_init(|| Layouts::new(&self.setting))
    }

    pub(super) fn symmetries(&self) -> &Symmetries {
        &self.layouts().symmetries
    }

    pub(super) fn variables(&self) -> usize {
        self.setting.blanks.len()
    }

    pub(super) fn values(&self) -> &[i64] {
        &self.setting.values
    }

    pub(super) fn units(&self) -> Vec<UnitMasks> {
        rows::units(&self.setting)
    }

    /// Sums are compared modulo a word's size, so the narrowest word that tells them apart will
    /// do, and a vector holds the most of those.
    pub(super) fn counter(&self, instructions: InstructionSet) -> Counter<'_> {
        let range = self.setting.sum_range();
        if range <= u8::MAX.into() {
            instructions.counter(Rows::<u8>::new(self))
        } else if range <= u16::MAX.into() {
            instructions.counter(Rows::<u16>::new(self))
        } else {
            instructions.counter(Rows::<u64>::new(self))
        }
    }
}
