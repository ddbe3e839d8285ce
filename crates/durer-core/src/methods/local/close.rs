//! Closes the lines that repair cannot handle: the diagonals, and lines with few blanks.
//!
//! Each is brought to its sum by greedy swaps with the rest of the grid, the one with the fewest
//! movable cells first. Invariant: a closed line is right, and none of its cells is movable.

use rand::Rng;

use super::grid::WorkingGrid;
use crate::runtime::control::{Control, Random};

/// A row or column with at most this many movable cells is short.
const SHORT: i64 = 2;
/// The passes over the grid that one line may take.
const PASSES: usize = 12;
/// From this pass on, every other pass starts with a swap at random, to leave a local minimum.
const FIRST_KICKED_PASS: usize = 3;

/// Returns whether they are all right. Closing a line can make another short, which then follows.
pub(super) fn diagonals_and_short_lines(
    draft: &mut WorkingGrid,
    random: &mut Random,
    control: &Control,
) -> bool {
    let geometry = draft.geometry;
    let mut movable_in = geometry.totals(&draft.movable);
    let mut open: Vec<usize> = (0..geometry.line_count()).collect();
    loop {
        let is_due = |line| geometry.diagonals().contains(&line) || movable_in[line] <= SHORT;
        let due = (0..open.len()).filter(|&index| is_due(open[index]));
        let Some(tightest) = due.min_by_key(|&index| movable_in[open[index]]) else {
            return true;
        };
        let line = open.swap_remove(tightest);
        let cells: Vec<usize> = geometry
            .cells(line)
            .filter(|&cell| draft.movable[cell])
            .collect();
        for &cell in &cells {
            draft.movable[cell] = false;
            geometry.visit_lines(cell, |line| movable_in[line] -= 1);
        }
        if control.stopped() || !close(draft, line, &cells, random) {
            return false;
        }
    }
}

/// Pairs the line's own `cells`, in rotation, with each movable cell of the grid, and swaps them
/// where that brings the line nearer to its sum. Returns whether it gets there.
fn close(draft: &mut WorkingGrid, line: usize, cells: &[usize], random: &mut Random) -> bool {
    if cells.is_empty() {
        return draft.errors[line] == 0;
    }
    let size = draft.values.len();
    for pass in 0..PASSES {
        let start = random.random_range(0..size);
        let others = (start..size).chain(0..start);
        let own = cells
            .iter()
            .cycle()
            .skip(random.random_range(0..cells.len()));
        let mut owes_kick = pass >= FIRST_KICKED_PASS && pass % 2 == 1;
        for (other, &cell) in others.zip(own) {
            let error = draft.errors[line];
            if error == 0 {
                return true;
            }
            draft.steps += 1;
            if !draft.movable[other] || draft.shift(cell, other, error) {
                continue;
            }
            let after = error - draft.values[cell] + draft.values[other];
            if after.abs() < error.abs() {
                draft.swap(cell, other);
            } else if owes_kick {
                draft.swap(cell, other);
                owes_kick = false;
            }
        }
    }
    draft.errors[line] == 0
}
