//! Adds up a square's lines, straight from the definitions of its kinds.
//!
//! Every kind's lines take time linear in the number of cells, so a grid of any size can be judged.

use crate::model::{Kind, LineName};

/// What one line adds up to. In every kind, a line of k cells should have k/n of the line sum.
#[derive(Clone, Copy)]
pub(super) struct LineTotal {
    pub name: LineName,
    pub cells: usize,
    pub total: i128,
}

/// A square of integers. `at` gives each by its cell, so that no copy of the grid is made.
pub(super) struct IntegerSquare<F> {
    pub order: usize,
    pub at: F,
}

/// Takes the lines one at a time, since a large square's would fill the memory.
type Sink<'a> = &'a mut dyn FnMut(LineTotal);

impl<F: Fn(usize) -> i128> IntegerSquare<F> {
    /// Whether the rows, the columns and perhaps the diagonals have one sum.
    pub(super) fn has_one_sum(&self, diagonals: bool) -> bool {
        let lines = self.straight_lines(diagonals);
        lines.iter().all(|line| line.total == lines[0].total)
    }

    /// Whether the kind's own lines have their shares of the first row's sum.
    pub(super) fn is_of_kind(&self, kind: Kind) -> bool {
        let sum: i128 = (0..self.order).map(&self.at).sum();
        let mut holds = true;
        self.kind_lines(kind, &mut |line| {
            holds &= line.total * self.order as i128 == sum * line.cells as i128;
        });
        holds
    }

    /// The rows, the columns and perhaps the two diagonals. One pass in reading order keeps a large
    /// grid in the cache.
    pub(super) fn straight_lines(&self, diagonals: bool) -> Vec<LineTotal> {
        let order = self.order;
        let mut rows = vec![0; order];
        let mut columns = vec![0; order];
        for (row, row_total) in rows.iter_mut().enumerate() {
            for (column, column_total) in columns.iter_mut().enumerate() {
                let value = self.value(row, column);
                *row_total += value;
                *column_total += value;
            }
        }
        let mut lines = Vec::new();
        for (row, total) in rows.into_iter().enumerate() {
            lines.push(self.full_line(LineName::Row(row), total));
        }
        for (column, total) in columns.into_iter().enumerate() {
            lines.push(self.full_line(LineName::Column(column), total));
        }
        if diagonals {
            let falling = (0..order).map(|row| self.value(row, row)).sum();
            let rising = (0..order).map(|row| self.value(row, order - 1 - row)).sum();
            lines.push(self.full_line(LineName::Falling(0), falling));
            lines.push(self.full_line(LineName::Rising(order - 1), rising));
        }
        lines
    }

    /// The lines that a kind adds to the straight ones.
    pub(super) fn kind_lines(&self, kind: Kind, sink: Sink) {
        let order = self.order;
        let cells = order * order;
        match kind {
            Kind::Pandiagonal => self.broken_diagonals(sink),
            Kind::Associative => {
                for cell in 0..cells.div_ceil(2) {
                    sink(self.pair(cell, cells - 1 - cell));
                }
            }
            Kind::Compact => self.blocks(sink),
            Kind::Complete => {
                let half = order / 2;
                for cell in 0..cells / 2 {
                    let partner = (cell / order + half) * order + (cell + half) % order;
                    sink(self.pair(cell, partner));
                }
            }
            Kind::MostPerfect => {
                self.kind_lines(Kind::Complete, sink);
                self.blocks(sink);
            }
            Kind::Franklin => {
                self.franklin_lines(|along, across| along * order + across, sink);
                self.franklin_lines(|along, across| across * order + along, sink);
                self.blocks(sink);
            }
            Kind::Concentric => self.inner_squares(sink),
            _ => {}
        }
    }

    #[inline]
    fn value(&self, row: usize, column: usize) -> i128 {
        (self.at)(row * self.order + column)
    }

    fn full_line(&self, name: LineName, total: i128) -> LineTotal {
        let cells = self.order;
        LineTotal { name, cells, total }
    }

    /// The centre of an odd order is its own partner, and so a line of one cell.
    fn pair(&self, one: usize, other: usize) -> LineTotal {
        let mut line = LineTotal {
            name: LineName::Pair(one, other),
            cells: 1,
            total: (self.at)(one),
        };
        if other != one {
            line.cells += 1;
            line.total += (self.at)(other);
        }
        line
    }

    /// Every diagonal but the two main ones.
    fn broken_diagonals(&self, sink: Sink) {
        let order = self.order;
        let mut falling = vec![0; order];
        let mut rising = vec![0; order];
        for row in 0..order {
            for column in 0..order {
                let value = self.value(row, column);
                falling[(column + order - row) % order] += value;
                rising[(column + row) % order] += value;
            }
        }
        for (start, &total) in falling.iter().enumerate().skip(1) {
            sink(self.full_line(LineName::Falling(start), total));
        }
        for (start, &total) in rising.iter().enumerate().take(order - 1) {
            sink(self.full_line(LineName::Rising(start), total));
        }
    }

    /// Every 2×2 block, wrapping round the edges.
    fn blocks(&self, sink: Sink) {
        let order = self.order;
        for row in 0..order {
            let (top, bottom) = (row * order, (row + 1) % order * order);
            for left in 0..order {
                let right = (left + 1) % order;
                let corners = [top + left, top + right, bottom + left, bottom + right];
                sink(LineTotal {
                    name: LineName::Block(top + left),
                    cells: corners.len(),
                    total: corners.into_iter().map(&self.at).sum(),
                });
            }
        }
    }

    /// The half lines and bent diagonals that run one way; `cell` says which.
    fn franklin_lines(&self, cell: impl Fn(usize, usize) -> usize, sink: Sink) {
        let (order, half) = (self.order, self.order / 2);
        let value = |along: usize, across: usize| (self.at)(cell(along, across));
        for across in 0..order {
            for start in [0, half] {
                sink(LineTotal {
                    name: LineName::Half(cell(start, across), cell(start + half - 1, across)),
                    cells: half,
                    total: (start..start + half)
                        .map(|along| value(along, across))
                        .sum(),
                });
            }
            // A bent diagonal drifts one way or the other as far as the middle, and then back.
            for slope in [1, order - 1] {
                let drifted = |step: usize| (across + step * slope) % order;
                let both_arms =
                    |step| value(step, drifted(step)) + value(order - 1 - step, drifted(step));
                let name = LineName::Bent(cell(0, across), cell(half - 1, drifted(half - 1)));
                sink(self.full_line(name, (0..half).map(both_arms).sum()));
            }
        }
    }

    /// Grows the squares from the middle, adding each border to the totals, so the work is linear.
    fn inner_squares(&self, sink: Sink) {
        /// No smaller inner square has to be magic.
        const LEAST_SIDE: usize = 3;
        let order = self.order;
        let mut rows = vec![0; order];
        let mut columns = vec![0; order];
        for low in (1..order.div_ceil(2)).rev() {
            let high = order - 1 - low;
            for index in low..=high {
                if index == low || index == high {
                    rows[index] = (low..=high).map(|step| self.value(index, step)).sum();
                    columns[index] = (low..=high).map(|step| self.value(step, index)).sum();
                } else {
                    rows[index] += self.value(index, low) + self.value(index, high);
                    columns[index] += self.value(low, index) + self.value(high, index);
                }
            }
            let side = high - low + 1;
            if side < LEAST_SIDE {
                continue;
            }
            let cell = |row: usize, column: usize| row * order + column;
            let line = |from: usize, to: usize, total: i128| LineTotal {
                name: LineName::Inner(from, to),
                cells: side,
                total,
            };
            for index in low..=high {
                sink(line(cell(index, low), cell(index, high), rows[index]));
                sink(line(cell(low, index), cell(high, index), columns[index]));
            }
            let falling = (low..=high).map(|row| self.value(row, row));
            let rising = (low..=high).map(|row| self.value(row, order - 1 - row));
            sink(line(cell(low, low), cell(high, high), falling.sum()));
            sink(line(cell(low, high), cell(high, low), rising.sum()));
        }
    }
}
