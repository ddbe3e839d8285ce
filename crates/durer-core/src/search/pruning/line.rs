//! `line`: a line's sum is tested as soon as its last cell is filled.

use super::board::Board;
use super::mask::Mask;
use super::propagator::Propagator;

pub(super) struct CompleteLines;

impl<M: Mask> Propagator<M> for CompleteLines {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    fn admits_root(&mut self, board: &mut Board<M>) -> bool {
        board.broken_equation().is_none() && board.keeps_complete_totals()
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool {
        !board
            .residuals_of(variable)
            .any(|residual| residual.is_broken())
            && board.keeps_complete_totals()
    }

    fn culprit(&self, board: &Board<M>) -> Option<usize> {
        board.broken_equation()
    }
}
