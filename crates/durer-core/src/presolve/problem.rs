//! A puzzle over a discrete pool, rewritten in small integers. `prepare.rs` makes one.

use std::borrow::Cow;

use super::pool::Pool;
use crate::model::Scale;
use crate::model::plain_square::PlainSquare;
use crate::model::{Fraction, Puzzle, Value};

/// Marks a blank among a problem's integers, which are never negative.
pub(crate) const BLANK: i64 = -1;

/// A puzzle whose clues all come from its pool, and which shows no simple contradiction.
#[derive(Clone, Debug)]
pub(crate) struct Problem<'a> {
    pub puzzle: Cow<'a, Puzzle>,
    /// How the integers stand for the user's values.
    pub scale: Scale,
    /// Each cell's clue, or [`BLANK`].
    pub given: Vec<i64>,
    /// The number of blank cells.
    pub blanks: usize,
    /// What the clues leave of the pool.
    pub pool: Pool,
    /// The line sum in the user's units, if it is stated or implied.
    pub sum: Option<Fraction>,
    /// The same for the product of a line's numerators over the scale's denominator.
    pub product: Option<i128>,
    /// The rotations and reflections that keep the user's own rules, if there are such rules and no
    /// clues. Some of the rules may since have become clues.
    pub symmetries_of_rules: Option<Vec<Vec<usize>>>,
}

impl Problem<'_> {
    /// The number of rotations and reflections up to which its solutions are also counted.
    pub(crate) fn images(&self) -> Option<u32> {
        let of_rules = self.symmetries_of_rules.as_ref().map(|it| it.len() as u32);
        of_rules.or_else(|| self.puzzle.images())
    }

    /// Those rotations and reflections.
    pub(crate) fn symmetries(&self) -> Vec<Vec<usize>> {
        let of_rules = self.symmetries_of_rules.clone();
        of_rules.unwrap_or_else(|| self.puzzle.shape().symmetries())
    }

    /// The order, if it is a square whose eight symmetries no rule of the user's can have spoilt.
    pub(crate) fn order_if_fully_symmetric(&self) -> Option<usize> {
        let order = self.puzzle.shape().order();
        order.filter(|_| self.symmetries_of_rules.is_none())
    }

    /// The order of a square. Only squares have products, powers or unequal sums.
    pub(crate) fn square_order(&self) -> usize {
        self.given.len().isqrt()
    }

    /// The integers of the clues, in the order of their cells.
    pub(crate) fn clues(&self) -> impl Iterator<Item = i64> + Clone {
        self.given.iter().copied().filter(|&it| it != BLANK)
    }

    /// The cell of each variable.
    pub(crate) fn blank_cells(&self) -> Vec<usize> {
        let cells = 0..self.given.len();
        cells.filter(|&cell| self.given[cell] == BLANK).collect()
    }

    /// The full grid, given the integers of the blank cells in reading order.
    pub(crate) fn grid(&self, filled: &[i64]) -> impl Iterator<Item = i64> {
        let mut filled = filled.iter();
        self.given.iter().map(move |&given| {
            if given == BLANK {
                *filled.next().expect("each blank has an integer")
            } else {
                given
            }
        })
    }

    /// The full [grid](Self::grid) in the user's values.
    pub(crate) fn values(&self, filled: &[i64]) -> Vec<Value> {
        self.grid(filled)
            .map(|integer| self.scale.value(integer))
            .collect()
    }

    /// For a square with a known sum, what a row's integers add up to.
    pub(crate) fn row_total(&self) -> Option<i64> {
        let order = self.puzzle.shape().order()?;
        let total = self.scale.integer_sum(order, self.sum?);
        i64::try_from(total.to_integer()).ok()
    }

    /// The least integer, if the cells must hold a run of consecutive ones.
    pub(crate) fn least_of_run(&self) -> Option<i64> {
        if !self.pool.is_used_whole(self.blanks) || self.pool.holes().is_none() {
            return None;
        }
        let clues = self.given.iter().copied().filter(|&given| given != BLANK);
        let mut unused = self.pool.iter();
        let all = clues.chain(unused.next()).chain(unused.next_back());
        let (least, greatest) = (all.clone().min()?, all.max()?);
        (greatest - least + 1 == self.given.len() as i64).then_some(least)
    }

    /// The order, if the only equations are a square's rows, columns and perhaps diagonals.
    pub(crate) fn plain_order(&self) -> Option<usize> {
        self.puzzle.plain_order()
    }

    /// The lines of such a square, as numbers.
    pub(crate) fn plain_square(&self) -> Option<PlainSquare> {
        Some(PlainSquare {
            order: self.plain_order()?,
            has_diagonals: self.puzzle.rules().has_diagonals(),
        })
    }
}
