//! The lines of a plain square as numbers, for the methods that keep an array of line sums.
//!
//! ```text
//! line     0 … n−1     n … 2n−1     2n          2n+1
//!          the rows    the columns  falling ╲   rising ╱      if the diagonals count
//! ```

use std::ops::Range;

/// A square whose only lines are its rows, its columns and perhaps its two diagonals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlainSquare {
    pub order: usize,
    pub has_diagonals: bool,
}

/// A line's cells, which are evenly spaced in reading order.
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    first: usize,
    step: usize,
}

impl Stride {
    /// The line's cell at this place, from 0.
    #[inline]
    pub(crate) fn cell(self, place: usize) -> usize {
        self.first + place * self.step
    }
}

/// The lines that meet in a cell.
#[derive(Clone, Copy)]
pub(crate) struct Junction {
    pub row: usize,
    /// Its number as a line, so at least the order.
    pub column: usize,
    /// False if the diagonals do not count, as is `on_rising`.
    pub on_falling: bool,
    pub on_rising: bool,
}

impl PlainSquare {
    pub(crate) fn rows(self) -> Range<usize> {
        0..self.order
    }

    pub(crate) fn columns(self) -> Range<usize> {
        self.order..2 * self.order
    }

    /// Empty if they do not count.
    pub(crate) fn diagonals(self) -> Range<usize> {
        self.columns().end..self.line_count()
    }

    pub(crate) fn line_count(self) -> usize {
        2 * self.order + if self.has_diagonals { 2 } else { 0 }
    }

    #[inline]
    pub(crate) fn stride(self, line: usize) -> Stride {
        debug_assert!(line < self.line_count());
        let order = self.order;
        let (first, step) = if line < order {
            (line * order, 1)
        } else if line < 2 * order {
            (line - order, order)
        } else if line == 2 * order {
            (0, order + 1)
        } else {
            (order - 1, order - 1)
        };
        Stride { first, step }
    }

    pub(crate) fn cells(self, line: usize) -> impl Iterator<Item = usize> {
        let stride = self.stride(line);
        (0..self.order).map(move |place| stride.cell(place))
    }

    #[inline]
    pub(crate) fn junction(self, cell: usize) -> Junction {
        let (row, column) = (cell / self.order, cell % self.order);
        Junction {
            row,
            column: self.order + column,
            on_falling: self.has_diagonals && row == column,
            on_rising: self.has_diagonals && row + column + 1 == self.order,
        }
    }

    /// Visits each line through the cell, in ascending order.
    #[inline]
    pub(crate) fn visit_lines(self, cell: usize, mut visit: impl FnMut(usize)) {
        let junction = self.junction(cell);
        visit(junction.row);
        visit(junction.column);
        if junction.on_falling {
            visit(2 * self.order);
        }
        if junction.on_rising {
            visit(2 * self.order + 1);
        }
    }

    /// Each line's total. Rows and columns take one pass in reading order, which suits the cache.
    pub(crate) fn totals<T: Copy + Into<i64>>(self, grid: &[T]) -> Vec<i64> {
        let mut totals = vec![0; self.line_count()];
        for (row, values) in grid.chunks(self.order).enumerate() {
            totals[row] = values.iter().map(|&value| value.into()).sum();
            for (total, &value) in totals[self.columns()].iter_mut().zip(values) {
                *total += value.into();
            }
        }
        for line in self.diagonals() {
            totals[line] = self.cells(line).map(|cell| grid[cell].into()).sum();
        }
        totals
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lines_of_cells_and_the_cells_of_lines_agree() {
        for order in 1..=5 {
            for has_diagonals in [false, true] {
                let square = PlainSquare {
                    order,
                    has_diagonals,
                };
                let grid: Vec<i64> = (0..order * order).map(|cell| 1 << cell).collect();
                let mut by_cell = vec![0; square.line_count()];
                for (cell, bit) in grid.iter().enumerate() {
                    square.visit_lines(cell, |line| by_cell[line] += bit);
                }
                let of_line = |line| square.cells(line).map(|cell| grid[cell]).sum();
                let by_line: Vec<i64> = (0..square.line_count()).map(of_line).collect();
                assert_eq!(by_cell, by_line);
                assert_eq!(by_cell, square.totals(&grid));
            }
        }
    }
}
