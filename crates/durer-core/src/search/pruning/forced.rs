//! `forced`: a line's last cell is computed, and the next cell is in the line nearest completion.
//! It prunes as `bounds` does.

use std::cmp::Reverse;

use super::board::Board;
use super::bounds::Bounds;
use super::mask::Mask;
use super::propagator::Propagator;
use super::ranked::Occurrence;

/// A line's pressure on its cells halves with each open cell, up to this many.
const MOST_HALVINGS: usize = 8;

pub(super) struct Forced;

impl<M: Mask> Propagator<M> for Forced {
    fn new(_: &Board<M>) -> Self {
        Self
    }

    fn admits_root(&mut self, board: &mut Board<M>) -> bool {
        Bounds.admits_root(board)
    }

    #[inline(always)]
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool {
        Bounds.admits(board, variable)
    }

    fn culprit(&self, board: &Board<M>) -> Option<usize> {
        Bounds.culprit(board)
    }

    /// In the line nearest completion, the first cell whose own lines press hardest.
    #[inline(always)]
    fn choose(&self, board: &Board<M>) -> usize {
        if board.has_side() {
            return under_most_pressure(board);
        }
        let open = |equation: &usize| board.residuals[*equation].open;
        let unfinished = (0..board.residuals.len()).filter(|equation| open(equation) > 0);
        // Later equations win ties, which starts an empty square on its diagonals.
        let Some(nearest) = unfinished.rev().min_by_key(open) else {
            return board.first_open();
        };
        let pressure = |variable: usize| -> usize {
            board
                .residuals_of(variable)
                .map(|residual| 1 << MOST_HALVINGS.saturating_sub(residual.open))
                .sum()
        };
        board
            .open_terms(nearest)
            .map(|term| term.variable)
            .min_by_key(|&variable| Reverse(pressure(variable)))
            .expect("an unfinished equation has an open term")
    }

    #[inline(always)]
    fn narrow(&self, board: &Board<M>, variable: usize, candidates: &mut M) {
        for &Occurrence { equation, factor } in &board.table.occurrences[variable] {
            let residual = board.residuals[equation];
            if residual.open == 1 {
                candidates.clear();
                if let Some(rank) = board.table.rank_of(factor, residual.rest) {
                    candidates.insert_if(rank, board.unused.contains(rank));
                }
                return;
            }
        }
        if board.has_side() {
            narrow_by_totals(board, variable, candidates);
        }
    }
}

#[inline(never)]
fn under_most_pressure<M: Mask>(board: &Board<M>) -> usize {
    let side_pressures = board.side_pressures();
    let relief = |&variable: &usize| Reverse(board.pressure(variable, &side_pressures));
    board
        .open_variables()
        .min_by_key(relief)
        .expect("the board is not full")
}

#[inline(never)]
fn narrow_by_totals<M: Mask>(board: &Board<M>, variable: usize, candidates: &mut M) {
    board.for_each_opening(&|it| it == variable, &mut |_, opening| {
        if opening.is_last() {
            candidates.keep_only(opening.places_in_reach(&board.table.values));
        }
    });
}
