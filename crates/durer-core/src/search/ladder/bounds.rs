//! `bounds`: a partial sum must be within reach of the smallest and the largest unused values.

use super::{Board, Mask, Rung};
use crate::algebra::Term;

pub(crate) struct Bounds;

impl<M: Mask> Rung<M> for Bounds {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool {
        board.table.occurrences[variable]
            .iter()
            .all(|&(equation, _)| within_reach(board, equation))
    }
}

#[inline(always)]
fn within_reach<M: Mask>(board: &Board<M>, equation: usize) -> bool {
    let (table, need) = (board.table, board.needs[equation]);
    let value = |rank: usize| table.values[rank];
    if table.distinct && table.is_sum[equation] {
        return need.rest >= board.unused.ascending().take(need.open).map(value).sum()
            && need.rest <= board.unused.descending().take(need.open).map(value).sum();
    }
    let (low, high) = (
        board.unused.lowest().map_or(0, value),
        board.unused.highest().map_or(0, value),
    );
    let (least, most) =
        board
            .open_terms(equation)
            .fold((0, 0), |(least, most), Term { factor, .. }| {
                (
                    least + (factor * low).min(factor * high),
                    most + (factor * low).max(factor * high),
                )
            });
    (least..=most).contains(&need.rest)
}
