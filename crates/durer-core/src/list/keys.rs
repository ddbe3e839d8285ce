//! Lists the squares of a puzzle that has far too many to finish, where a single walk would stall.
//!
//! A key is a choice of values for a few cells. Each key is solved by itself and grown into a small
//! family. Squares with different keys differ, so nothing is remembered from one key to the next.

use std::collections::VecDeque;
use std::ops::Range;

use super::neighbours;
use crate::algebra::{BLANK, Halt, Problem};
use crate::control::{Control, mix};
use crate::parallel;
use crate::solve::{BYTES_PER_CELL, attempt};

/// Enough keys for years of output.
const FEWEST_KEYS: u128 = 1 << 39;
/// A key takes at most this fraction of the blanks, so that it nearly always has a solution.
const BLANKS_PER_KEY_CELL: usize = 4;
/// A batch for two threads has keys with about this many cells in all, and at least two keys.
const CELLS_PER_BATCH: usize = 600;
const WORKERS_PER_BATCH: usize = 2;
/// A key gets this many slices, and one more for every few blanks.
const SLICES_PER_KEY: u64 = 20;
const BLANKS_PER_EXTRA_SLICE: u64 = 20;
/// The puzzle itself gets the slices of this many keys, for the solution whose values they use.
const KEYS_PER_FIRST_SOLUTION: u64 = 10;
/// A prime above any number of values, so multiplying by it only shuffles the keys.
const SHUFFLE: u128 = (1 << 61) - 1;

pub(super) struct Keys {
    order: usize,
    /// The cells that a key fills.
    cells: Vec<usize>,
    /// The different values of one solution.
    values: Vec<i64>,
    count: u128,
    slices: u64,
    /// The keys before this one are solved.
    next: u64,
}

impl Keys {
    /// Solves a first batch into `ready`. `None` if the puzzle is so tight that it gives nothing.
    pub(super) fn try_out(
        problem: &Problem,
        ready: &mut VecDeque<Vec<i64>>,
        control: &Control,
    ) -> Option<Self> {
        let mut keys = Self::new(problem, control)?;
        // Its size must not depend on the threads, since it decides the method.
        keys.next = batch_size(problem, 1);
        keys.solve_all(problem, 0..keys.next, ready, control);
        if ready.is_empty() { None } else { Some(keys) }
    }

    fn new(problem: &Problem, control: &Control) -> Option<Self> {
        let order = problem.plain_order()?;
        let slices = SLICES_PER_KEY + problem.blanks as u64 / BLANKS_PER_EXTRA_SLICE;
        let mut values = attempt(problem, KEYS_PER_FIRST_SOLUTION * slices, control)?;
        values.sort_unstable();
        values.dedup();
        let most_cells = values.len().min(problem.blanks / BLANKS_PER_KEY_CELL);
        let (mut cells, mut count) = (Vec::new(), 1);
        for cell in best_key_cells(order) {
            if count >= FEWEST_KEYS || cells.len() == most_cells {
                break;
            }
            if problem.given[cell] == BLANK && !cells.contains(&cell) {
                count *= (values.len() - cells.len()) as u128;
                cells.push(cell);
            }
        }
        if count < FEWEST_KEYS {
            return None;
        }
        Some(Self {
            order,
            cells,
            values,
            count,
            slices,
            next: 0,
        })
    }

    /// The keys are only some of the squares, so their end is no end of the list.
    pub(super) fn solve_batch(
        &mut self,
        problem: &Problem,
        ready: &mut VecDeque<Vec<i64>>,
        control: &Control,
    ) -> Result<(), Halt> {
        let batch = self.next..self.next + batch_size(problem, workers(problem));
        if u128::from(batch.end) > self.count {
            return Err(Halt::Stopped);
        }
        self.next = batch.end;
        self.solve_all(problem, batch, ready, control);
        Ok(())
    }

    fn solve_all(
        &self,
        problem: &Problem,
        batch: Range<u64>,
        ready: &mut VecDeque<Vec<i64>>,
        control: &Control,
    ) {
        let families = parallel::map(workers(problem), batch, |index| {
            self.solve(problem, index, control)
        });
        for mut grid in families.into_iter().flatten().flatten() {
            let mut given = problem.given.iter();
            grid.retain(|_| given.next() == Some(&BLANK));
            ready.push_back(grid);
        }
    }

    /// Some full grids with the key of this index.
    fn solve(&self, problem: &Problem, index: u64, control: &Control) -> Option<Vec<Vec<i64>>> {
        // The digits, in a base that falls by one each time, pick the values without repeats.
        let mut digits = (u128::from(index) + 1) * SHUFFLE % self.count;
        let mut values = self.values.clone();
        let mut key = Vec::new();
        for _ in &self.cells {
            let base = values.len() as u128;
            key.push(values.swap_remove((digits % base) as usize));
            digits /= base;
        }
        let puzzle = problem.puzzle_with(&self.cells, &key);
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

/// A family keeps its diagonals anyway, so a key lies there if it can, leaving each two blanks.
/// After those come all the cells, by knight's moves, which spread them over the lines.
fn best_key_cells(order: usize) -> impl Iterator<Item = usize> {
    let diagonals =
        (0..order - 2).flat_map(move |row| [row * order + row, (order - 1 - row) * order + row]);
    let spread = (0..order * order)
        .map(move |step| step % order * order + (2 * step + step / order) % order);
    diagonals.chain(spread)
}

fn workers(problem: &Problem) -> usize {
    parallel::workers(neighbours::FAMILY_BYTES + BYTES_PER_CELL * problem.given.len() as u64)
}

fn batch_size(problem: &Problem, workers: usize) -> u64 {
    let keys = (CELLS_PER_BATCH / problem.given.len()).max(WORKERS_PER_BATCH);
    (keys * workers.div_ceil(WORKERS_PER_BATCH)) as u64
}
