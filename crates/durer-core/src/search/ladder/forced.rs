//! `forced`: a line's last cell is computed, and the next cell is in the line nearest completion.

use std::cmp::Reverse;

use super::{Board, Bounds, Mask, Rung};

pub(crate) struct Forced;

impl<M: Mask> Rung<M> for Forced {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool {
        Bounds.admits(board, variable)
    }

    #[inline(always)]
    fn choose(&self, board: &Board<M>) -> usize {
        let unfinished = (0..board.needs.len()).filter(|&equation| board.needs[equation].open > 0);
        // Later equations win ties, which starts an empty square on its diagonals.
        let Some(nearest) = unfinished
            .rev()
            .min_by_key(|&equation| board.needs[equation].open)
        else {
            return board.open_variables().next().unwrap_or(0);
        };
        let pressure = |variable: usize| -> usize {
            let equations = board.table.occurrences[variable].iter();
            equations
                .map(|&(equation, _)| 1 << 8usize.saturating_sub(board.needs[equation].open))
                .sum()
        };
        board
            .open_terms(nearest)
            .map(|term| term.variable)
            .min_by_key(|&variable| Reverse(pressure(variable)))
            .unwrap_or(0)
    }

    #[inline(always)]
    fn candidates(&self, board: &Board<M>, variable: usize) -> M {
        let mut occurrences = board.table.occurrences[variable].iter();
        let Some(&(equation, factor)) = occurrences.find(|term| board.needs[term.0].open == 1)
        else {
            return board.unused.clone();
        };
        let rank = board.table.rank_of(factor, board.needs[equation].rest);
        board
            .unused
            .and(&rank.map_or(board.between(0, 0), |rank| board.between(rank, rank + 1)))
    }
}
