//! `line`: a line's sum is tested as soon as its last cell is filled.

use super::board::Board;
use super::mask::Mask;
use super::propagator::Propagator;

pub(super) struct CompleteLines;

impl<M: Mask> Propagator<M> for CompleteLines {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool {
        !board
            .residuals_of(variable)
            .any(|residual| residual.is_broken())
            && board.keeps_complete_totals()
    }

    fn culprit(&self, board: &Board<M>, variable: usize) -> Option<usize> {
        let mut equations = board.equations_of(variable);
        equations.find(|&equation| board.residuals[equation].is_broken())
    }
}
