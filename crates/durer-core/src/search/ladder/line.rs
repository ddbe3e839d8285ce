//! `line`: a line's sum is tested as soon as its last cell is filled.

use super::board::Board;
use super::mask::Mask;
use super::rung::Rung;

pub(super) struct CompleteLines;

impl<M: Mask> Rung<M> for CompleteLines {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool {
        !board.needs_of(variable).any(|need| need.is_broken())
    }

    fn culprit(&self, board: &Board<M>, variable: usize) -> Option<usize> {
        let mut equations = board.equations_of(variable);
        equations.find(|&equation| board.needs[equation].is_broken())
    }
}
