//! Counts and lists squares of orders 5 and 6 by whole lines, after an idea of H. Mino's.
//!
//! A line is a mask of n values with the magic sum; bit k is the k-th smallest value.
//!
//! 1. `rows` splits the values into n lines. The first two are the work unit.
//! 2. `columns` splits them again, into lines that meet every row once. That is a semi-magic
//!    matrix, whose rows and columns are in no particular order yet. At order 6, an `outer` column
//!    is chosen first.
//! 3. `diagonals` counts the ways to order its rows and columns so that both diagonals add up.
//!
//! So a count writes no square out: one matrix decides all of its n! × n! orders at once.
//! Clues restrict the lines of steps 1 and 2 and the orders of step 3; `setting` works that out.
//! For a list, `layouts` writes the squares of each matrix that has any.

mod batch;
mod cells;
mod clues;
mod columns;
mod course;
mod diagonals;
mod fans;
mod first_row;
mod lane_set;
mod layouts;
mod list;
mod mask;
mod matrices;
mod orders;
mod outer;
mod pairs;
mod queue;
mod rows;
mod setting;
mod transversals;
mod units;

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::counter::{Counter, UnitMasks};
use super::dispatch::InstructionSet;
use layouts::Layouts;
use mask::{LEAST_ORDER, MOST_ORDER};
use rows::Rows;
use setting::Setting;
pub use setting::Square;
use units::Units;

pub struct LineKernel {
    setting: Setting,
    units: Units,
    /// Only a list needs them.
    layouts: OnceLock<Layouts>,
}

impl LineKernel {
    pub const ORDERS: RangeInclusive<usize> = LEAST_ORDER..=MOST_ORDER;

    /// `None` unless the values are distinct, and the rows can share their total equally.
    pub fn new(square: &Square) -> Option<Self> {
        let setting = Setting::new(square)?;
        Some(Self {
            units: Units::new(&setting),
            setting,
            layouts: OnceLock::new(),
        })
    }

    /// Whether a unit may take hours, so that it is counted in slices and can only be sampled.
    pub fn has_long_units(&self) -> bool {
        self.setting.order > LEAST_ORDER
    }

    fn layouts(&self) -> &Layouts {
        self.layouts.get_or_init(|| Layouts::new(&self.setting))
    }

    /// The images of the squares that it lists are all the squares, under the products of one
    /// permutation of the blanks from each of these factors.
    pub fn factors(&self) -> &[Vec<Vec<usize>>] {
        &self.layouts().factors
    }

    pub fn variables(&self) -> usize {
        self.setting.blanks.len()
    }

    pub fn values(&self) -> &[i64] {
        &self.setting.values
    }

    pub fn units(&self) -> u64 {
        self.units.len()
    }

    pub fn unit(&self, index: u64) -> UnitMasks {
        self.units.get(&self.setting, index)
    }

    pub fn index_from(&self, unit: UnitMasks) -> u64 {
        self.units.index_from(&self.setting, unit)
    }

    /// Sums are compared modulo a word's size, so the narrowest word that tells them apart will
    /// do, and a vector holds the most of those.
    pub fn counter_in(&self, instructions: InstructionSet) -> Counter<'_> {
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
