//! More squares of a kind, from a constructed one.
//!
//! Counted from the least, each value of a square of order n has two digits in base n. The
//! constructions balance each digit along the lines, so many renamings of a digit keep every line's
//! sum. Random ones are tried, and those that spoil a line are dropped.

use rand::Rng;

use crate::methods::Purpose;
use crate::methods::construct::constructed;
use crate::methods::steps::CONSTRUCTION;
use crate::presolve::{Model, Problem};
use crate::runtime::control::{Control, Random};
use crate::select;

/// The exchanges of two digits that are tried for one square.
const EXCHANGES: usize = 32;

pub(super) fn may_construct(model: &Model, control: &Control) -> bool {
    select::takes(
        &CONSTRUCTION,
        model,
        Purpose::List,
        &control.with_any_method(),
    )
    .is_some()
}

/// The blank cells of a constructed square, if one fits. With no clues, the seed varies it.
pub(super) fn varied(model: &Model, control: &Control) -> Option<Vec<i64>> {
    if control.stopped() || !may_construct(model, control) {
        return None;
    }
    let problem = &model.problem;
    let mut square = constructed(problem, control.seed)?;
    if problem.puzzle.is_blank() {
        vary(problem, &mut square, &mut control.random(0));
    }
    Some(square)
}

fn vary(problem: &Problem, grid: &mut [i64], random: &mut Random) {
    let order = grid.len().isqrt() as i64;
    let least = grid.iter().copied().fold(i64::MAX, i64::min);
    for _ in 0..EXCHANGES {
        let place = if random.random() { order } else { 1 };
        let [one, other] = [(); 2].map(|()| random.random_range(0..order));
        // Their opposites change places too, which keeps pairs of complementary values.
        let mut renamed: Vec<i64> = (0..order).collect();
        renamed.swap(one as usize, other as usize);
        if one + other != order - 1 {
            renamed.swap((order - 1 - one) as usize, (order - 1 - other) as usize);
        }
        let change = |value: i64| {
            let digit = (value - least) / place % order;
            (renamed[digit as usize] - digit) * place
        };
        let mut lines = problem.puzzle.lines();
        if lines.all(|line| line.cells().map(|cell| change(grid[cell])).sum::<i64>() == 0) {
            for value in grid.iter_mut() {
                *value += change(*value);
            }
        }
    }
}
