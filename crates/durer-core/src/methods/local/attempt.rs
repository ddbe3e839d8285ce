//! One attempt at a magic or semi-magic square, and how hard each attempt tries.
//!
//! Attempts come in rounds of two: a plain one, which is quick, and one that anneals first, which
//! leaves repair smaller errors. Each round doubles the effort, up to a limit.
//!
//! ```text
//! attempt     0   1   2   3   4    5   …   9   …   15
//! sweeps      0  30   0  60   0  120      480      480
//! patience    1   1   2   2   4    4       16      128     or less in a small square
//! ```

use super::grid::WorkingGrid;
use super::{close, repair};
use crate::presolve::Problem;
use crate::runtime::control::{Control, Random};

/// The sweeps of annealing in the first round, and the times that they double.
const FIRST_SWEEPS: u64 = 30;
const SWEEP_DOUBLINGS: u64 = 4;
/// Above this many blanks, repair has so much freedom that annealing only costs time.
const MOST_ANNEALED_BLANKS: usize = 100_000;
/// Patience multiplies the transfers that repair may try. It starts at 1, and doubles this often.
const PATIENCE_DOUBLINGS: u64 = 7;
/// A small square has few transfers to try, so it gets one more patience for this many cells only.
const CELLS_PER_PATIENCE: usize = 16;

pub(super) struct Attempt {
    /// The blank cells' integers, if it succeeded.
    pub filled: Option<Vec<i64>>,
    /// The work that it took, unless it found no values to work with.
    pub steps: Option<u64>,
}

/// Makes the attempt with this number, counted from 0.
pub(super) fn attempt(
    problem: &Problem,
    number: u64,
    random: &mut Random,
    control: &Control,
) -> Attempt {
    let Some(mut draft) = WorkingGrid::random(problem, number, random) else {
        return Attempt {
            filled: None,
            steps: None,
        };
    };
    let round = number / 2;
    let is_second_of_round = number % 2 == 1;
    if is_second_of_round && problem.blanks <= MOST_ANNEALED_BLANKS {
        draft.anneal(FIRST_SWEEPS << round.min(SWEEP_DOUBLINGS), random, control);
    }
    let most_patience = draft.values.len() / CELLS_PER_PATIENCE + 1;
    let patience = most_patience.min(1 << round.min(PATIENCE_DOUBLINGS));
    let is_solved = close::diagonals_and_short_lines(&mut draft, random, control)
        && repair::rows_and_columns(&mut draft, patience, random, control);
    debug_assert!(draft.errors_are_true());
    let steps = Some(draft.steps);
    let filled = if is_solved {
        Some(draft.into_filled())
    } else {
        None
    };
    Attempt { filled, steps }
}
