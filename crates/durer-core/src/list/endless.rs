//! Lists the squares of a puzzle that has far too many to finish, where a single walk would stall.
//!
//! A key is a choice of values for a few cells. Each key is solved by itself and grown into a small
//! family. Squares with different keys differ, so nothing has to be remembered from one key to the next.

use super::{Listed, Sink, neighbours};
use crate::algebra::{BLANK, Problem};
use crate::control::mix;
use crate::solve::{BYTES_PER_CELL, attempt};
use crate::{Control, parallel};

/// Enough for years of output.
const FEWEST_KEYS: u128 = 1 << 39;
/// The first keys, with about this many cells in all, decide whether this way of listing suits the puzzle.
const TRIAL_CELLS: usize = 600;

struct Keys<'a> {
    problem: &'a Problem<'a>,
    order: usize,
    cells: Vec<usize>,
    /// The different values of one solution.
    values: Vec<i64>,
    count: u128,
    slices: u64,
}

/// Returns `None`, with nothing listed, if the puzzle is so tight that the first keys have no solution.
pub(super) fn stream(problem: &Problem, control: &Control, sink: Sink) -> Option<Listed> {
    let keys = Keys::new(problem, control)?;
    let share = (TRIAL_CELLS / problem.given.len()).max(2);
    let workers =
        parallel::workers(neighbours::FAMILY_BYTES + BYTES_PER_CELL * problem.given.len() as u64);
    let mut batch = 0..share;
    while !control.stopped() && batch.end as u128 <= keys.count {
        let families = parallel::map(workers, batch.clone(), |index| {
            keys.solve(index as u64, control)
        });
        let families: Vec<_> = families.into_iter().flatten().collect();
        if batch.start == 0 && families.is_empty() && !control.stopped() {
            return None;
        }
        for grid in families
            .into_iter()
            .flatten()
            .take_while(|_| !control.stopped())
        {
            let blanks = grid
                .into_iter()
                .zip(&problem.given)
                .filter(|cell| *cell.1 == BLANK);
            if sink(&blanks.map(|cell| cell.0).collect::<Vec<_>>()).is_break() {
                return Some(Listed::Enough);
            }
        }
        batch = batch.end..batch.end + share * workers.div_ceil(2);
    }
    Some(Listed::Stopped)
}

impl<'a> Keys<'a> {
    fn new(problem: &'a Problem<'a>, control: &Control) -> Option<Self> {
        let order = problem.plain_order()?;
        let slices = 20 + problem.blanks as u64 / 20;
        let mut values = attempt(problem, 10 * slices, control)?;
        values.sort_unstable();
        values.dedup();
        // A family keeps its diagonals anyway, so the key lies there if it can, leaving each two blanks.
        let diagonals =
            (0..order - 2).flat_map(|row| [row * order + row, (order - 1 - row) * order + row]);
        let spread =
            (0..order * order).map(|step| step % order * order + (2 * step + step / order) % order);
        let (mut cells, mut count) = (Vec::new(), 1);
        for cell in diagonals
            .chain(spread)
            .filter(|&cell| problem.given[cell] == BLANK)
        {
            if count < FEWEST_KEYS
                && cells.len() < values.len().min(problem.blanks / 4)
                && !cells.contains(&cell)
            {
                count *= (values.len() - cells.len()) as u128;
                cells.push(cell);
            }
        }
        (count >= FEWEST_KEYS).then_some(Self {
            problem,
            order,
            cells,
            values,
            count,
            slices,
        })
    }

    /// Some full grids with the key of this index.
    fn solve(&self, index: u64, control: &Control) -> Option<Vec<Vec<i64>>> {
        // The multiplier is a prime above any number of values, so this only shuffles the keys.
        let mut digits = (u128::from(index) + 1) * ((1 << 61) - 1) % self.count;
        let mut values = self.values.clone();
        let choose = |&cell: &usize| {
            let (length, digit) = (
                values.len() as u128,
                (digits % values.len() as u128) as usize,
            );
            digits /= length;
            (cell, values.swap_remove(digit))
        };
        let puzzle = self.problem.puzzle_with(self.cells.iter().map(choose));
        let keyed = Problem::screened(&puzzle).ok()?;
        let filled = attempt(
            &keyed,
            self.slices,
            &control.seed(control.seed ^ mix(index)),
        )?;
        Some(neighbours::family(
            keyed.grid(&filled).collect(),
            &keyed.given,
            self.order,
        ))
    }
}
