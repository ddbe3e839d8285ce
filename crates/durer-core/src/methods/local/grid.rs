//! A full grid under repair.
//!
//! Invariants: the values obey the pool and the clues, and add up to n line sums. `errors` holds
//! each line's total less the line sum, so the rows' errors cancel, and so do the columns'.

use rand::seq::SliceRandom;

use super::anneal::Annealer;
use super::spares::SpareValues;
use super::values::ValueSubset;
use crate::model::plain_square::PlainSquare;
use crate::presolve::{BLANK, Problem};
use crate::runtime::control::{Control, Random};

/// The steps that it costs to fill one cell, and to try one move of annealing.
const STEPS_PER_CELL: u64 = 4;
const STEPS_PER_MOVE: u64 = 4;

pub(super) struct WorkingGrid<'a> {
    pub geometry: PlainSquare,
    /// In reading order.
    pub values: Vec<i64>,
    /// False for clues, and for the cells of lines that are closed.
    pub movable: Vec<bool>,
    /// What each line has too much.
    pub errors: Vec<i64>,
    /// The work so far.
    pub steps: u64,
    sum: i64,
    /// The values that are not on the grid, if the pool has any to spare.
    spares: Option<SpareValues<'a>>,
    given: &'a [i64],
}

impl<'a> WorkingGrid<'a> {
    /// Fills the blanks at random with values that have the right total. `None` if the problem is
    /// not a plain square, or if this attempt finds no such values.
    pub(super) fn random(problem: &'a Problem, attempt: u64, random: &mut Random) -> Option<Self> {
        let geometry = problem.plain_square()?;
        let mut subset = ValueSubset::draw(problem, geometry.order, attempt, random)?;
        subset.values.shuffle(random);
        let values: Vec<i64> = problem.grid(&subset.values).collect();
        Some(Self {
            geometry,
            movable: problem.given.iter().map(|&given| given == BLANK).collect(),
            errors: line_errors(geometry, &values, subset.sum),
            steps: STEPS_PER_CELL * values.len() as u64,
            values,
            sum: subset.sum,
            spares: subset.spares,
            given: &problem.given,
        })
    }

    /// Rechecks `errors` from the values.
    pub(super) fn errors_are_true(&self) -> bool {
        self.errors == line_errors(self.geometry, &self.values, self.sum)
    }

    #[inline]
    fn set(&mut self, cell: usize, value: i64) {
        debug_assert_eq!(self.given[cell], BLANK, "a clue never moves");
        let change = value - self.values[cell];
        self.values[cell] = value;
        self.geometry
            .visit_lines(cell, |line| self.errors[line] += change);
    }

    #[inline]
    pub(super) fn swap(&mut self, one: usize, other: usize) {
        let (first, second) = (self.values[one], self.values[other]);
        self.set(one, second);
        self.set(other, first);
    }

    /// Moves `amount` from one cell to another by trading both for spare values, if those exist.
    #[inline]
    pub(super) fn shift(&mut self, from: usize, to: usize, amount: i64) -> bool {
        let Some(spares) = &mut self.spares else {
            return false;
        };
        let lowered = self.values[from].saturating_sub(amount);
        let raised = self.values[to].saturating_add(amount);
        let is_traded = spares.trade(&[self.values[from], self.values[to]], &[lowered, raised]);
        if is_traded {
            self.set(from, lowered);
            self.set(to, raised);
        }
        is_traded
    }

    /// Rearranges the movable values so that the errors are small.
    pub(super) fn anneal(&mut self, sweeps: u64, random: &mut Random, control: &Control) {
        let cells: Vec<usize> = (0..self.values.len())
            .filter(|&cell| self.movable[cell])
            .collect();
        let lines_through = |&cell: &usize| {
            let mut lines = Vec::new();
            self.geometry.visit_lines(cell, |line| lines.push(line));
            lines
        };
        let lines = cells.iter().map(lines_through).collect();
        let values: Vec<i64> = cells.iter().map(|&cell| self.values[cell]).collect();
        let mut annealer = Annealer::new(&values, lines, self.errors.clone());
        self.steps += STEPS_PER_MOVE * annealer.cool(sweeps, random, control);
        for (cell, value) in cells.into_iter().zip(annealer.values()) {
            self.set(cell, value);
        }
    }

    /// The blank cells' values, in reading order.
    pub(super) fn into_filled(mut self) -> Vec<i64> {
        let mut given = self.given.iter();
        self.values.retain(|_| given.next() == Some(&BLANK));
        self.values
    }
}

fn line_errors(geometry: PlainSquare, values: &[i64], sum: i64) -> Vec<i64> {
    let totals = geometry.totals(values);
    totals.into_iter().map(|total| total - sum).collect()
}
