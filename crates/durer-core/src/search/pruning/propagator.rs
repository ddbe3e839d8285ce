//! What a strategy decides: when to prune, which variable to fill next, and which values to try.

use super::board::Board;
use super::mask::Mask;

/// One way to prune and to branch. By default it tries every unused value, in reading order.
pub(crate) trait Propagator<M: Mask>: Send {
    fn new(board: &Board<M>) -> Self;

    /// Whether the empty board may have a solution. Like `admits`, it may fill variables.
    fn admits_root(&mut self, board: &mut Board<M>) -> bool;

    /// Whether the board may still have a solution now that `variable` is filled.
    /// It may fill more variables, and must reject a full board that breaks an equation.
    fn admits(&mut self, board: &mut Board<M>, variable: usize) -> bool;

    /// The equation by which the board has just been rejected, if it was by one.
    fn culprit(&self, board: &Board<M>) -> Option<usize>;

    /// The open variable to fill next, on a board that is not full.
    #[inline(always)]
    fn choose(&self, board: &Board<M>) -> usize {
        // A stored position may come from a propagator that filled the cells in another order.
        if board.is_open(board.filled()) {
            board.filled()
        } else {
            board.first_open()
        }
    }

    /// Given the unused ranks, removes those that are not worth trying in an open variable.
    #[inline(always)]
    fn narrow(&self, _board: &Board<M>, _variable: usize, _candidates: &mut M) {}

    /// A mark for `rewind`, for a propagator that keeps state of its own.
    #[inline(always)]
    fn mark(&self) -> usize {
        0
    }

    /// Returns the propagator's own state to what it was at the mark.
    #[inline(always)]
    fn rewind(&mut self, _mark: usize) {}
}
