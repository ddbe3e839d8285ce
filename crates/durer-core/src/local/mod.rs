//! Local search, for sparse and large squares. It finds solutions, and never claims that there is none.
//!
//! An attempt deals out the values, perhaps anneals them, closes the diagonals and the short lines,
//! and then repairs the rows and the columns exactly.

mod anneal;
mod close;
mod finders;
mod repair;
mod square;
mod stock;
mod subset;

use anneal::Anneal;
pub(crate) use finders::{Annealing, Repair};

use crate::algebra::Problem;
use crate::control::Control;
use crate::control::Random;
use square::Square;

/// Above this many blanks, repair has so much freedom that annealing only costs time.
const MOST_ANNEALED: usize = 100_000;

/// One attempt at a magic or semi-magic square, which gives the blank cells' integers.
/// Later attempts, by `number`, try harder. Steps of a few nanoseconds are added to `work`.
fn attempt(
    problem: &Problem,
    number: u64,
    random: &mut Random,
    control: &Control,
    work: &mut u64,
) -> Option<Vec<i64>> {
    let mut square = Square::deal(problem, number, random)?;
    let sweeps = if number.is_multiple_of(2) || problem.blanks > MOST_ANNEALED {
        0
    } else {
        30 << (number / 2).min(4)
    };
    if sweeps > 0 {
        square.anneal(sweeps, random, control);
    }
    let patience = (1 << (number / 2).min(7)).min(square.order * square.order / 16 + 1);
    let solved = close::short_lines(&mut square, random, control)
        && repair::all_lines(&mut square, patience, random, control);
    *work += square.work;
    solved.then(|| square.into_filled())
}
