//! `bounds`: a partial sum must be within reach of the smallest and the largest unused values.
//!
//! A line with k open cells can gain no less than the k smallest unused values, and no more than
//! the k largest. With k = 0 that is the test of a complete line.

use super::board::Board;
use super::mask::Mask;
use super::propagator::Propagator;
use crate::presolve::Interval;
use crate::search::scaling::products;

pub(super) struct Bounds;

impl<M: Mask> Propagator<M> for Bounds {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    fn admits_root(&mut self, board: &mut Board<M>) -> bool {
        self.culprit(board).is_none() && board.has_totals_in_reach()
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool {
        board.table.occurrences[variable]
            .iter()
            .all(|occurrence| within_reach(board, occurrence.equation))
            && board.has_totals_in_reach()
    }

    fn culprit(&self, board: &Board<M>) -> Option<usize> {
        let is_out_of_reach = |&equation: &usize| !within_reach(board, equation);
        match board.filled_since(0).last() {
            Some(&variable) => board.equations_of(variable).find(is_out_of_reach),
            None => (0..board.residuals.len()).find(is_out_of_reach),
        }
    }
}

#[inline(always)]
fn within_reach<M: Mask>(board: &Board<M>, equation: usize) -> bool {
    let (table, unused, residual) = (board.table, &board.unused, board.residuals[equation]);
    let value = |rank: usize| table.values[rank];
    if table.distinct && table.is_sum[equation] {
        return residual.rest >= unused.ascending().take(residual.open).map(value).sum()
            && residual.rest <= unused.descending().take(residual.open).map(value).sum();
    }

    // With copies or other factors, each open term may take either extreme.
    let (Some(lowest), Some(highest)) = (unused.lowest(), unused.highest()) else {
        return residual.rest == 0;
    };
    let extremes = Interval::new(value(lowest), value(highest));
    let (mut least, mut most) = (0, 0);
    for term in board.open_terms(equation) {
        let reach = products(term.factor, extremes);
        least += reach.low;
        most += reach.high;
    }
    (least..=most).contains(&residual.rest)
}
