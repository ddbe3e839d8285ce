//! What the values and the clues allow: the lines, their orders, and the symmetries.
//!
//! A matrix's first row is the one through one value, the pivot. Two symmetries may each halve the
//! work, and each makes another line the first row:
//!
//! | Symmetry | The new first row |
//! |---|---|
//! | Transposition | The column through the pivot |
//! | Complement | The complement of the row through the pivot's mirror |
//! | Both | The complement of the column through the mirror |
//!
//! Only the image with the least first row is visited.

use num_integer::Integer;

use super::clues::CluedLines;
use super::mask::{complement, lines_with_sum, smallest};
use super::orders::{Orders, Orientation};

/// A square to count.
#[derive(Clone)]
pub struct Square {
    pub order: usize,
    /// Of each cell.
    pub clues: Vec<Option<i64>>,
    /// The values for the blanks.
    pub unused: Vec<i64>,
    pub has_diagonals: bool,
}

pub(super) struct Setting {
    pub order: usize,
    /// By rank, and so ascending.
    pub values: Vec<i64>,
    pub sum: i64,
    /// As a mask: the first clue, or else the median if there is one, or else the least value.
    pub pivot: u64,
    /// The pivot's complement, if a matrix may also stand for its complement.
    pub mirror: Option<u64>,
    pub rows: CluedLines,
    pub columns: CluedLines,
    /// The lines that the clues allow as rows, and as columns, in ascending order.
    pub row_lines: Vec<u64>,
    pub column_lines: Vec<u64>,
    /// Whether a matrix also stands for its transpose. `orders` then includes the transpose's.
    pub transposes: bool,
    pub orientations: Vec<Orientation>,
    pub orders: Orders,
    /// The cells without clues.
    pub blanks: Vec<usize>,
}

impl Setting {
    /// `None` unless the values are distinct, and the rows can share their total equally.
    pub(super) fn new(square: &Square) -> Option<Self> {
        let order = square.order;
        let values = distinct_values(square)?;
        let (sum, remainder) = values.iter().sum::<i64>().div_rem(&(order as i64));
        if remainder != 0 {
            return None;
        }
        let mut rows = CluedLines::default();
        let mut columns = CluedLines::default();
        let mut first_clue = None;
        for (cell, &clue) in square.clues.iter().enumerate() {
            if let Some(given) = clue {
                let value = 1 << values.partition_point(|&other| other < given);
                rows.add(cell / order, value);
                columns.add(cell % order, value);
                first_clue.get_or_insert(value);
            }
        }
        let is_transposed = columns.clues.len() < rows.clues.len();
        if is_transposed {
            // Clues that share a row leave few splits into rows, so count the transposed puzzle.
            std::mem::swap(&mut rows, &mut columns);
        }

        let transposes = rows.clues == columns.clues;
        let mut orientations = vec![Orientation::new(order, &rows, &columns, is_transposed)];
        if transposes {
            orientations.push(Orientation::new(order, &columns, &rows, !is_transposed));
        }
        let orders = if square.has_diagonals {
            Orders::magic(order, &orientations)
        } else {
            Orders::semi_magic(&orientations)
        };
        let pivot_rank = if order.is_odd() { values.len() / 2 } else { 0 };
        let pivot = first_clue.unwrap_or(1 << pivot_rank);
        let complements = first_clue.is_none() && is_symmetric(&values);
        let lines = lines_with_sum(&values, order, sum);
        Some(Self {
            order,
            sum,
            pivot,
            mirror: complements.then(|| complement(pivot, values.len())),
            values,
            row_lines: rows.allowed(&lines),
            column_lines: columns.allowed(&lines),
            rows,
            columns,
            transposes,
            orientations,
            orders,
            blanks: (0..order * order)
                .filter(|&cell| square.clues[cell].is_none())
                .collect(),
        })
    }

    pub(super) fn cells(&self) -> usize {
        self.values.len()
    }

    /// How far apart the sums of two sets of `order` values can be.
    pub(super) fn sum_range(&self) -> i64 {
        let greatest: i64 = self.values[self.cells() - self.order..].iter().sum();
        let least: i64 = self.values[..self.order].iter().sum();
        greatest - least
    }

    /// The least first row that a line of a matrix becomes in any of its images.
    pub(super) fn as_first_row(&self, line: u64) -> u64 {
        let mut least = u64::MAX;
        if line & self.pivot != 0 {
            least = line;
        }
        if self.mirror.is_some_and(|mirror| line & mirror != 0) {
            least = least.min(complement(line, self.cells()));
        }
        least
    }

    /// The value that the second row must hold: a clue, or else the mirror, or else the smallest
    /// that the first row leaves.
    pub(super) fn second_anchor(&self, first: u64) -> u64 {
        let clues = self.rows.clues.get(1).copied();
        let mirror = self.mirror.filter(|mirror| mirror & first == 0);
        smallest(clues.or(mirror).unwrap_or(!first))
    }
}

/// The pool and the clues together, if they are as many different values as there are cells.
fn distinct_values(square: &Square) -> Option<Vec<i64>> {
    let mut values = square.unused.clone();
    values.extend(square.clues.iter().flatten());
    values.sort_unstable();
    values.dedup();
    (values.len() == square.clues.len()).then_some(values)
}

/// Whether the values mirror each other, so that the complement of a line is a line.
fn is_symmetric(values: &[i64]) -> bool {
    let ends = values[0] + values[values.len() - 1];
    let mut pairs = values.iter().zip(values.iter().rev());
    pairs.all(|(low, high)| low + high == ends)
}
