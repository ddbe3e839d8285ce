//! `line`: a line's sum is tested as soon as its last cell is filled.

use super::{Board, Mask, Rung};

pub(crate) struct CompleteLines;

impl<M: Mask> Rung<M> for CompleteLines {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool {
        let mut needs = board.table.occurrences[variable]
            .iter()
            .map(|&(equation, _)| board.needs[equation]);
        needs.all(|need| need.open > 0 || need.rest == 0)
    }
}
