//! `none`: generate and test. The sums are looked at only when the grid is full.

use super::board::Board;
use super::mask::Mask;
use super::propagator::Propagator;

pub(super) struct NoPruning;

impl<M: Mask> Propagator<M> for NoPruning {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    fn admits_root(&mut self, _: &mut Board<M>) -> bool {
        true
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, _: usize) -> bool {
        let has_sums = || board.residuals.iter().all(|residual| residual.rest == 0);
        !board.is_full() || has_sums() && board.keeps_complete_totals()
    }

    fn culprit(&self, board: &Board<M>) -> Option<usize> {
        board.broken_equation()
    }
}
