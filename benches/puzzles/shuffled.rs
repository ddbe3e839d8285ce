//! Well-mixed squares: values are shuffled, and then their lines are balanced.
//!
//! Each function states the lines of one sort of square, and draws again until they all balance.
//! A square is its values in reading order.

use std::collections::BTreeSet;

use crate::balance::{Line, balance};
use crate::random::Random;

/// Whether the two diagonals must have the line sum.
#[derive(Clone, Copy, PartialEq)]
pub enum Diagonals {
    Magic,
    Free,
}

/// A square of the values 1 to n².
pub fn normal(order: usize, diagonals: Diagonals, random: &mut Random) -> Vec<i64> {
    let greatest = (order * order) as i64;
    of_values(order, diagonals, random, |random| {
        random.shuffled(1..=greatest)
    })
}

/// A square of the n² values that `draw` gives in a random order. They may differ at each draw.
///
/// Short lines of values that lie far apart seldom balance, so sparse pools need the larger orders.
pub fn of_values(
    order: usize,
    diagonals: Diagonals,
    random: &mut Random,
    draw: impl Fn(&mut Random) -> Vec<i64>,
) -> Vec<i64> {
    loop {
        let values = draw(random);
        let total: i64 = values.iter().sum();
        if total % order as i64 != 0 {
            continue;
        }
        let sum = total / order as i64;
        // The diagonals cross every other line, so they go first, while all cells may move.
        let mut lines = Vec::new();
        if diagonals == Diagonals::Magic {
            let falling = (0..order).map(|row| row * order + row).collect();
            let rising = (0..order).map(|row| (row + 1) * (order - 1)).collect();
            lines.extend([falling, rising].map(|cells| Line { cells, sum }));
        }
        lines.extend(rows_and_columns(order, 0, sum));
        if let Some(square) = balance(values, &lines, None, random) {
            return square;
        }
    }
}

/// A magic square of distinct values from 1 to `greatest`, which is far more than n².
///
/// Values so far apart would seldom balance. But a weighted sum of magic squares is magic, and n²
/// of them are more than the dimension of their space.
pub fn wide(order: usize, greatest: i64, random: &mut Random) -> Vec<i64> {
    let cells = order * order;
    let greatest_weight = greatest as usize / (cells * cells);
    loop {
        let mut square = vec![0; cells];
        for _ in 0..cells {
            let weight = 1 + random.below(greatest_weight) as i64;
            let term = normal(order, Diagonals::Magic, random);
            for (value, addend) in square.iter_mut().zip(term) {
                *value += weight * addend;
            }
        }
        if BTreeSet::from_iter(&square).len() == cells {
            return square;
        }
    }
}

/// A normal square whose cells opposite through the centre are complements.
pub fn associative(order: usize, random: &mut Random) -> Vec<i64> {
    let partners: Vec<usize> = (0..order * order).rev().collect();
    let lines = rows_and_columns(order, 0, normal_sum(order, order));
    of_complements(&partners, &lines, random)
}

/// A normal square whose inner squares are all magic. The innermost, of order 3 or 4, is
/// associative, which at order 4 is a restriction.
pub fn concentric(order: usize, random: &mut Random) -> Vec<i64> {
    let core_margin = (order - 3) / 2;
    let mut partners = Vec::new();
    for row in 0..order {
        for column in 0..order {
            let (far_row, far_column) = (order - 1 - row, order - 1 - column);
            let (row_margin, column_margin) = (row.min(far_row), column.min(far_column));
            let is_in_core = row_margin.min(column_margin) >= core_margin;
            // On a ring, a corner faces the far corner, and any other cell the far side.
            partners.push(if is_in_core || row_margin == column_margin {
                far_row * order + far_column
            } else if row_margin < column_margin {
                far_row * order + column
            } else {
                row * order + far_column
            });
        }
    }
    let mut lines = Vec::new();
    for margin in (0..=core_margin).rev() {
        let sum = normal_sum(order, order - 2 * margin);
        lines.extend(rows_and_columns(order, margin, sum));
    }
    of_complements(&partners, &lines, random)
}

/// A normal square in which each cell and its partner add up to n² + 1. Both callers' diagonals
/// consist of such pairs, so they need no balancing.
fn of_complements(partners: &[usize], lines: &[Line], random: &mut Random) -> Vec<i64> {
    let cells = partners.len();
    let pair_sum = cells as i64 + 1;
    loop {
        // A cell that is its own partner keeps the middle value.
        let mut grid = vec![pair_sum / 2; cells];
        let first_cells = (0..cells).filter(|&cell| cell < partners[cell]);
        for (cell, low) in first_cells.zip(random.shuffled(1..=cells as i64 / 2)) {
            grid[cell] = random.pick(&[low, pair_sum - low]);
            grid[partners[cell]] = pair_sum - grid[cell];
        }
        if let Some(square) = balance(grid, lines, Some(partners), random) {
            return square;
        }
    }
}

/// The sum of `length` cells that hold, on average, the mean of 1 to n².
fn normal_sum(order: usize, length: usize) -> i64 {
    (length * (order * order + 1) / 2) as i64
}

/// The rows, and then the columns, of the square that lies `margin` cells in from each edge.
fn rows_and_columns(order: usize, margin: usize, sum: i64) -> Vec<Line> {
    let side = || margin..order - margin;
    let rows = side().map(|row| side().map(|column| row * order + column).collect());
    let columns = side().map(|column| side().map(|row| row * order + column).collect());
    let lines = rows.chain(columns);
    lines.map(|cells| Line { cells, sum }).collect()
}
