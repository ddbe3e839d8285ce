//! What the values and the clues allow: the lines, their orders, and the symmetries.
//!
//! A matrix's first row and first column are those through one value, the pivot. Two symmetries
//! may each halve the work. Transposition keeps the matrices whose first column does not sort below
//! their first row. Complement keeps one of each split into rows and its complement.

use num_integer::Integer;

use super::clues::CluedLines;
use super::mask::{CELLS, MIDDLE_RANK, ORDER, complement, lines_with_sum, smallest};
use super::orders::{Orders, Orientation};
use crate::algebra::{BLANK, Problem};

pub(super) struct Setting {
    /// By rank, and so ascending.
    pub values: [i64; CELLS],
    pub sum: i64,
    /// As a mask: the first clue, or else the middle value, which complement leaves in place.
    pub pivot: u32,
    pub rows: CluedLines,
    pub columns: CluedLines,
    /// The lines that the clues allow as rows, and as columns, in ascending order.
    pub row_lines: Vec<u32>,
    pub column_lines: Vec<u32>,
    /// Whether a matrix also stands for its transpose. `orders` then includes the transpose's.
    pub transposes: bool,
    /// Whether a matrix may also stand for its complement.
    pub complements: bool,
    pub orientations: Vec<Orientation>,
    pub orders: Orders,
    /// The cells without clues.
    pub blanks: Vec<usize>,
}

impl Setting {
    /// `None` unless the values are distinct, and the rows can share their total equally.
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let values = distinct_values(problem)?;
        let (sum, remainder) = values.iter().sum::<i64>().div_rem(&(ORDER as i64));
        if remainder != 0 {
            return None;
        }
        let mut rows = CluedLines::default();
        let mut columns = CluedLines::default();
        let mut first_clue = None;
        for (cell, &given) in problem.given.iter().enumerate() {
            if given != BLANK {
                let value = 1 << values.partition_point(|&other| other < given);
                rows.add(cell / ORDER, value);
                columns.add(cell % ORDER, value);
                first_clue.get_or_insert(value);
            }
        }
        let is_transposed = columns.clues.len() < rows.clues.len();
        if is_transposed {
            // Clues that share a row leave few splits into rows, so count the transposed puzzle.
            std::mem::swap(&mut rows, &mut columns);
        }

        let transposes = rows.clues == columns.clues;
        let mut orientations = vec![Orientation::new(&rows, &columns, is_transposed)];
        if transposes {
            orientations.push(Orientation::new(&columns, &rows, !is_transposed));
        }
        let orders = if problem.puzzle.rules().has_diagonals() {
            Orders::magic(&orientations)
        } else {
            Orders::semi_magic(&orientations)
        };
        let lines = lines_with_sum(&values, sum);
        Some(Self {
            values,
            sum,
            pivot: first_clue.unwrap_or(1 << MIDDLE_RANK),
            row_lines: rows.allowed(&lines),
            column_lines: columns.allowed(&lines),
            rows,
            columns,
            transposes,
            complements: first_clue.is_none() && is_symmetric(&values),
            orientations,
            orders,
            blanks: problem.blank_cells(),
        })
    }

    /// How far apart two sums of five values can be.
    pub(super) fn sum_range(&self) -> i64 {
        let greatest: i64 = self.values[CELLS - ORDER..].iter().sum();
        let least: i64 = self.values[..ORDER].iter().sum();
        greatest - least
    }

    /// Sorts the lines through the pivot. A line and its complement sort alike.
    pub(super) fn sort_key(&self, line: u32) -> u32 {
        if self.complements {
            line.min(complement(line))
        } else {
            line
        }
    }

    /// The value that row `index` must hold: a clue, or else the smallest of those unused. So each
    /// split into rows is met in one order only.
    #[inline(always)]
    pub(super) fn anchor(&self, index: usize, unused: u32) -> u32 {
        smallest(self.rows.clues.get(index).copied().unwrap_or(unused))
    }
}

/// The pool and the clues together, if they are 25 different values.
fn distinct_values(problem: &Problem) -> Option<[i64; CELLS]> {
    let mut values: Vec<i64> = problem.pool.iter().collect();
    values.extend(problem.given.iter().filter(|&&given| given != BLANK));
    values.sort_unstable();
    values.dedup();
    values.try_into().ok()
}

/// Whether the values mirror each other, so that the complement of a line is a line.
fn is_symmetric(values: &[i64; CELLS]) -> bool {
    (0..CELLS).all(|rank| values[rank] + values[CELLS - 1 - rank] == 2 * values[MIDDLE_RANK])
}
