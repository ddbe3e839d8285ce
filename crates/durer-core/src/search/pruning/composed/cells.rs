//! The setting `cell`: which open variable is filled next.
//!
//! `fewest` fails first: it takes the cell with the fewest values that its lines leave within
//! reach. `weighted` divides that number by the dead ends which the cell's lines have caused, and
//! so moves to where the puzzle is hard (dom/wdeg, by Boussemart, Hemery, Lecoutre and Saïs).

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::setup::{Setup, Weights};
use crate::runtime::composition::CellOrder;
use crate::search::pruning::board::Board;
use crate::search::pruning::forced::Forced;
use crate::search::pruning::mask::{Mask, SpareMasks};
use crate::search::pruning::propagator::Propagator;

/// The bits kept after the point when a number of candidates is divided by a weight.
const SCORE_FRACTION_BITS: u32 = 40;

pub(super) struct CellChooser<'a> {
    setup: &'a Setup,
    weights: Weights,
    /// By equation: the ranks that it leaves within reach of an open cell, on the last board.
    reach: Vec<Range<usize>>,
}

impl<'a> CellChooser<'a> {
    pub(super) fn new(setup: &'a Setup) -> Self {
        Self {
            setup,
            weights: setup.weights(),
            reach: Vec::new(),
        }
    }

    /// Notes that an equation has caused a dead end.
    pub(super) fn blame(&self, equation: usize) {
        if self.setup.composition.learns() {
            self.weights[equation].fetch_add(1, Relaxed);
        }
    }

    /// The board is not full. Ties go to the first variable in reading order.
    pub(super) fn choose<M: Mask>(
        &mut self,
        board: &Board<M>,
        propagator: &impl Propagator<M>,
        spares: &mut SpareMasks<M>,
    ) -> usize {
        let chosen = match self.setup.composition.cell {
            None => Some(propagator.choose(board)),
            Some(CellOrder::Line) => Some(Forced.choose(board)),
            Some(CellOrder::Reading | CellOrder::Diagonals) => {
                let mut order = self.setup.base.order.iter().copied();
                order.find(|&variable| board.is_open(variable))
            }
            Some(CellOrder::Fewest | CellOrder::Weighted) => {
                self.reach.clear();
                let equations = 0..board.residuals.len();
                self.reach
                    .extend(equations.map(|equation| reach(board, equation)));
                board.open_variables().min_by_key(|&variable| {
                    let candidates = self.candidates(board, propagator, variable, spares);
                    (candidates << SCORE_FRACTION_BITS) / self.weight(board, variable)
                })
            }
        };
        chosen.expect("the board is not full")
    }

    /// The values that the propagator would try, and that every line leaves within reach.
    fn candidates<M: Mask>(
        &self,
        board: &Board<M>,
        propagator: &impl Propagator<M>,
        variable: usize,
        spares: &mut SpareMasks<M>,
    ) -> u64 {
        let mut mask = spares.copy_of(&board.unused);
        propagator.narrow(board, variable, &mut mask);
        for occurrence in &board.table.occurrences[variable] {
            mask.keep_only(self.reach[occurrence.equation].clone());
        }
        let count = mask.count() as u64;
        spares.recycle(mask);
        count
    }

    fn weight<M: Mask>(&self, board: &Board<M>, variable: usize) -> u64 {
        if !self.setup.composition.learns() {
            return 1;
        }
        let occurrences = board.table.occurrences[variable].iter();
        let weights = occurrences.map(|each| self.weights[each.equation].load(Relaxed));
        weights.sum::<u64>().max(1)
    }
}

/// The ranks that one open cell of an equation can have, if the others hold unused values.
///
/// With factors other than 1, only an equation's last cell is narrowed.
fn reach<M: Mask>(board: &Board<M>, equation: usize) -> Range<usize> {
    let (table, unused, residual) = (board.table, &board.unused, board.residuals[equation]);
    if residual.open == 1
        && let Some(last) = board.open_terms(equation).next()
    {
        let rank = table.rank_of(last.factor, residual.rest);
        return rank.map_or(0..0, |rank| rank..rank + 1);
    }
    if residual.open == 0 || !table.is_sum[equation] {
        return 0..table.width();
    }
    let (others, value) = (residual.open - 1, |rank: usize| table.values[rank]);
    let (least, most): (i64, i64) = if table.distinct {
        (
            unused.ascending().take(others).map(value).sum(),
            unused.descending().take(others).map(value).sum(),
        )
    } else {
        let all_at = |rank: Option<usize>| others as i64 * rank.map_or(0, value);
        (all_at(unused.lowest()), all_at(unused.highest()))
    };
    table.rank_from(residual.rest - most)..table.rank_from(residual.rest - least + 1)
}
