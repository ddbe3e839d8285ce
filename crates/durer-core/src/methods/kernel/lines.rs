//! Says when the line kernel applies, and states a problem in its terms.

use durer_kernel::{LineKernel, Square};

use crate::presolve::{BLANK, Problem};

/// The order, if the problem passes the part of the test for `line_kernel` that costs nothing.
pub(crate) fn line_kernel_order(problem: &Problem) -> Option<usize> {
    let order = problem.plain_order()?;
    let is_taken = LineKernel::ORDERS.contains(&order);
    (is_taken && problem.pool.is_used_whole(problem.blanks)).then_some(order)
}

/// Applies to magic and semi-magic squares of 25 or 36 distinct values.
pub(crate) fn line_kernel(problem: &Problem) -> Option<LineKernel> {
    let order = line_kernel_order(problem)?;
    let clue = |&given: &i64| (given != BLANK).then_some(given);
    LineKernel::new(&Square {
        order,
        clues: problem.given.iter().map(clue).collect(),
        unused: problem.pool.iter().collect(),
        has_diagonals: problem.puzzle.rules().has_diagonals(),
    })
}
