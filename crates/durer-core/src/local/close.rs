//! Closes the lines that repair cannot handle: the diagonals, and lines with few blanks.
//! Each is brought to its sum by swaps with the rest of the grid, and is then left alone.

use rand::Rng;

use super::square::Square;
use crate::control::Control;
use crate::control::Random;

/// A row or column with at most this many blanks is short.
const SHORT: usize = 2;
const PASSES: usize = 12;

pub(super) fn short_lines(square: &mut Square, random: &mut Random, control: &Control) -> bool {
    let mut blanks = vec![0; square.errors.len()];
    for (row, movable) in square.movable.chunks(square.order).enumerate() {
        blanks[row] = movable.iter().filter(|&&movable| movable).count();
        blanks[square.order..]
            .iter_mut()
            .zip(movable)
            .for_each(|(blanks, &movable)| *blanks += usize::from(movable));
    }
    for (line, blanks) in blanks.iter_mut().enumerate().skip(2 * square.order) {
        *blanks = square
            .cells(line)
            .filter(|&cell| square.movable[cell])
            .count();
    }
    let mut open: Vec<usize> = (0..blanks.len()).collect();
    while let Some(index) = (0..open.len())
        .filter(|&index| open[index] >= 2 * square.order || blanks[open[index]] <= SHORT)
        .min_by_key(|&index| blanks[open[index]])
    {
        let line = open.swap_remove(index);
        let cells: Vec<usize> = square
            .cells(line)
            .filter(|&cell| square.movable[cell])
            .collect();
        for &cell in &cells {
            square.movable[cell] = false;
            square.lines(cell).for_each(|line| blanks[line] -= 1);
        }
        if control.stopped() || !close(square, line, &cells, random) {
            return false;
        }
    }
    true
}

fn close(square: &mut Square, line: usize, cells: &[usize], random: &mut Random) -> bool {
    let size = square.values.len();
    for pass in 0..PASSES * usize::from(!cells.is_empty()) {
        let start = random.random_range(0..size);
        let mut own = cells
            .iter()
            .cycle()
            .skip(random.random_range(0..cells.len()));
        // A pass that follows a failed one starts with a swap at random.
        let mut kick = pass > 2 && pass % 2 == 1;
        for other in (start..size).chain(0..start) {
            let error = square.errors[line];
            if error == 0 {
                return true;
            }
            square.work += 1;
            let Some(&cell) = own.next().filter(|_| square.movable[other]) else {
                continue;
            };
            let after = error - square.values[cell] + square.values[other];
            if !(square.spare.is_some() && square.shift(cell, other, error))
                && (after.abs() < error.abs() || std::mem::take(&mut kick))
            {
                square.swap(cell, other);
            }
        }
    }
    square.errors[line] == 0
}
