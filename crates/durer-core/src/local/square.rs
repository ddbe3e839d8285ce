//! A full grid under repair, with each line's error.

use rand::seq::SliceRandom;

use super::Anneal;
use super::stock::Stock;
use crate::algebra::{BLANK, Problem};
use crate::control::Control;
use crate::control::Random;

/// Lines are numbered: the rows, the columns, and then any diagonals.
pub(super) struct Square<'a> {
    pub order: usize,
    pub values: Vec<i64>,
    /// False for clues, and for the cells of lines that are closed.
    pub movable: Vec<bool>,
    /// What each line has too much.
    pub errors: Vec<i64>,
    /// The values that are not on the grid, if the pool has any to spare.
    pub spare: Option<Stock<'a>>,
    pub work: u64,
    given: &'a [i64],
}

impl<'a> Square<'a> {
    /// Fills the blanks at random with values that have the right total.
    pub(super) fn deal(problem: &'a Problem, number: u64, random: &mut Random) -> Option<Self> {
        let order = problem.plain_order()?;
        let (mut hand, sum, spare) = match problem.pool.is_used_whole(problem.blanks) {
            true => (problem.pool.iter().collect(), problem.row_total()?, None),
            false => Stock::draw(problem, number, random)
                .map(|(hand, sum, stock)| (hand, sum, Some(stock)))?,
        };
        hand.shuffle(random);
        let values: Vec<i64> = problem.grid(&hand).collect();
        let lines = 2 * order
            + if problem.puzzle.rules().has_diagonals() {
                2
            } else {
                0
            };
        let movable = problem.given.iter().map(|&given| given == BLANK).collect();
        let work = 4 * values.len() as u64;
        let mut square = Self {
            order,
            values,
            movable,
            errors: vec![-sum; lines],
            spare,
            work,
            given: &problem.given,
        };
        for (row, values) in square.values.chunks(order).enumerate() {
            square.errors[row] += values.iter().sum::<i64>();
            square.errors[order..]
                .iter_mut()
                .zip(values)
                .for_each(|(error, value)| *error += value);
        }
        for line in 2 * order..lines {
            square.errors[line] += square
                .cells(line)
                .map(|cell| square.values[cell])
                .sum::<i64>();
        }
        Some(square)
    }

    /// A line's first cell, and the step to the next.
    #[inline]
    pub(super) fn course(&self, line: usize) -> (usize, usize) {
        let order = self.order;
        match (line / order, line % order) {
            (0, row) => (row * order, 1),
            (1, column) => (column, order),
            (_, 0) => (0, order + 1),
            _ => (order - 1, order - 1),
        }
    }

    pub(super) fn cells(&self, line: usize) -> impl Iterator<Item = usize> + use<> {
        let (first, step) = self.course(line);
        (0..self.order).map(move |place| first + place * step)
    }

    #[inline]
    pub(super) fn lines(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (order, diagonals) = (self.order, self.errors.len() > 2 * self.order);
        let (row, column) = (cell / order, cell % order);
        let falling = (diagonals && row == column).then_some(2 * order);
        let rising = (diagonals && row + column + 1 == order).then_some(2 * order + 1);
        [row, order + column]
            .into_iter()
            .chain(falling)
            .chain(rising)
    }

    #[inline]
    pub(super) fn set(&mut self, cell: usize, value: i64) {
        let change = value - std::mem::replace(&mut self.values[cell], value);
        self.lines(cell)
            .for_each(|line| self.errors[line] += change);
    }

    #[inline]
    pub(super) fn swap(&mut self, one: usize, other: usize) {
        let (first, second) = (self.values[one], self.values[other]);
        self.set(one, second);
        self.set(other, first);
    }

    /// Moves `amount` from one cell to another by trading both for spare values, if those exist.
    pub(super) fn shift(&mut self, from: usize, to: usize, amount: i64) -> bool {
        let old = [self.values[from], self.values[to]];
        let new = [old[0].saturating_sub(amount), old[1].saturating_add(amount)];
        let traded = self
            .spare
            .as_mut()
            .is_some_and(|spare| spare.trade(&old, &new));
        if traded {
            self.set(from, new[0]);
            self.set(to, new[1]);
        }
        traded
    }

    pub(super) fn anneal(&mut self, sweeps: u64, random: &mut Random, control: &Control) {
        let cells: Vec<usize> = (0..self.values.len())
            .filter(|&cell| self.movable[cell])
            .collect();
        let holders = cells
            .iter()
            .map(|&cell| (self.values[cell], self.lines(cell).collect()));
        let mut anneal = Anneal::new(holders.collect(), self.errors.clone());
        self.work += 4 * anneal.cool(sweeps, random, control);
        cells
            .into_iter()
            .zip(anneal.values())
            .for_each(|(cell, value)| self.set(cell, value));
    }

    pub(super) fn into_filled(mut self) -> Vec<i64> {
        let mut given = self.given.iter();
        self.values.retain(|_| given.next() == Some(&BLANK));
        self.values
    }
}
