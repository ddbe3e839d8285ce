//! The equations of a puzzle. Each is a line: a set of cells with a sum. A kind is only more lines.

use super::{Fraction, Kind, Puzzle, Value};

/// Which cells an equation adds up. Rows, columns, cells and listed lines count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineName {
    /// A row.
    Row(usize),
    /// A column.
    Column(usize),
    /// The diagonal that falls to the right from this column of the top row; 0 is the main one.
    Falling(usize),
    /// The diagonal that falls to the left from this column of the top row; n − 1 is the main one.
    Rising(usize),
    /// Two cells that complement each other.
    Pair(usize, usize),
    /// The 2×2 block with this cell at its top left.
    Block(usize),
    /// The half row or half column from the first cell to the second.
    Half(usize, usize),
    /// The bent diagonal that starts at the first cell and bends at the second.
    Bent(usize, usize),
    /// The line of an inner square from the first cell to the second.
    Inner(usize, usize),
    /// The four corners.
    Corners,
    /// The 2×2 block in the middle.
    Middle,
    /// One of a figure's own lines.
    Listed(usize),
}

/// What a line adds up to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    /// This multiple of the puzzle's line sum.
    Share(Fraction),
    Fixed(Value),
}

impl Target {
    pub(crate) fn given(self, sum: Option<Fraction>) -> Option<Fraction> {
        match self {
            Self::Share(share) => sum.map(|sum| sum * share),
            Self::Fixed(value) => Some(value.widen()),
        }
    }
}

pub(crate) struct Line<'a> {
    pub name: LineName,
    pub cells: &'a [usize],
    pub target: Target,
}

/// Hands out a square's lines from one buffer, since a large grid's lines would fill the memory.
struct SquareLines<F> {
    order: usize,
    buffer: Vec<usize>,
    visit: F,
}

impl<F: FnMut(Line<'_>)> SquareLines<F> {
    /// In every kind, a line of k cells sums to k/n of the line sum.
    fn emit(
        &mut self,
        length: usize,
        place: impl Fn(usize) -> (usize, usize),
        name: impl Fn(&[usize]) -> LineName,
    ) {
        let order = self.order;
        let wrap = |index: usize| if index < order { index } else { index - order };
        self.buffer.clear();
        self.buffer.extend(
            (0..length)
                .map(place)
                .map(|(row, column)| wrap(row) * order + wrap(column)),
        );
        let target = Target::Share(Fraction::new(length as i128, order as i128));
        (self.visit)(Line {
            name: name(&self.buffer),
            cells: &self.buffer,
            target,
        });
    }

    fn straight(&mut self, diagonals: bool) {
        let order = self.order;
        for row in 0..order {
            self.emit(order, |step| (row, step), |_| LineName::Row(row));
        }
        for column in 0..order {
            self.emit(order, |step| (step, column), |_| LineName::Column(column));
        }
        if diagonals {
            self.diagonals(0);
        }
    }

    fn diagonals(&mut self, shift: usize) {
        let (order, start) = (self.order, self.order - 1 - shift);
        self.emit(
            order,
            |step| (step, shift + step),
            |_| LineName::Falling(shift),
        );
        self.emit(
            order,
            |step| (step, start + order - step),
            |_| LineName::Rising(start),
        );
    }

    fn pairs(&mut self, count: usize, partner: impl Fn(usize, usize) -> (usize, usize)) {
        for cell in 0..count {
            let own = (cell / self.order, cell % self.order);
            let both = [own, partner(own.0, own.1)];
            // The centre of an odd order is its own partner.
            let length = if both[0] == both[1] { 1 } else { 2 };
            self.emit(
                length,
                |step| both[step],
                |cells| LineName::Pair(cell, cells[length - 1]),
            );
        }
    }

    fn blocks(&mut self) {
        for cell in 0..self.order * self.order {
            let (row, column) = (cell / self.order, cell % self.order);
            self.emit(
                4,
                |step| (row + step / 2, column + step % 2),
                |_| LineName::Block(cell),
            );
        }
    }

    fn halves_and_bends(&mut self) {
        let (order, half) = (self.order, self.order / 2);
        let half_name = |cells: &[usize]| LineName::Half(cells[0], cells[half - 1]);
        let bent_name = |cells: &[usize]| LineName::Bent(cells[0], cells[half - 1]);
        let depth = |step: usize| step.min(order - 1 - step);
        for index in 0..order {
            for start in [0, half] {
                self.emit(half, |step| (index, start + step), half_name);
                self.emit(half, |step| (start + step, index), half_name);
            }
            self.emit(order, |step| (step, index + depth(step)), bent_name);
            self.emit(order, |step| (step, index + order - depth(step)), bent_name);
            self.emit(order, |step| (index + depth(step), step), bent_name);
            self.emit(order, |step| (index + order - depth(step), step), bent_name);
        }
    }

    fn inner_squares(&mut self) {
        for margin in 1..=self.order.saturating_sub(3) / 2 {
            let side = self.order - 2 * margin;
            let name = |cells: &[usize]| LineName::Inner(cells[0], cells[side - 1]);
            for index in margin..margin + side {
                self.emit(side, |step| (index, margin + step), name);
                self.emit(side, |step| (margin + step, index), name);
            }
            self.emit(side, |step| (margin + step, margin + step), name);
            self.emit(side, |step| (margin + step, margin + side - 1 - step), name);
        }
    }
}

impl Puzzle {
    /// The cells in all the lines, counted once for each line, or a little more.
    pub(crate) fn line_cells(&self) -> u64 {
        let Some(order) = self.shape().order().map(|order| order as u64) else {
            return self
                .shape()
                .listed_lines()
                .iter()
                .map(|line| line.len() as u64)
                .sum();
        };
        let cells = order * order;
        let of_kind = |kind: &Kind| match kind {
            Kind::Semi => 0,
            Kind::Pandiagonal => 2 * cells,
            Kind::Associative => cells,
            Kind::MostPerfect => 5 * cells,
            Kind::Franklin => 10 * cells,
            Kind::Concentric => (3..order.saturating_sub(1))
                .rev()
                .step_by(2)
                .map(|side| 2 * side * (side + 1))
                .sum(),
        };
        2 * order * (order + 1) + self.rules().kinds.iter().map(of_kind).sum::<u64>()
    }

    /// Visits every line: rows, columns and diagonals first, then those of each kind.
    pub(crate) fn for_each_line(&self, mut visit: impl FnMut(Line<'_>)) {
        let Some(order) = self.shape().order() else {
            for (index, cells) in self.shape().listed_lines().iter().enumerate() {
                let own_sum = self
                    .shape()
                    .listed_sums()
                    .map(|sums| Target::Fixed(sums[index]));
                let target = own_sum.unwrap_or(Target::Share(1.into()));
                visit(Line {
                    name: LineName::Listed(index),
                    cells,
                    target,
                });
            }
            return;
        };
        let mut lines = SquareLines {
            order,
            buffer: Vec::new(),
            visit,
        };
        lines.straight(self.rules().has_diagonals());
        let (cells, half) = (order * order, order / 2);
        for kind in &self.rules().kinds {
            match kind {
                Kind::Semi => {}
                Kind::Pandiagonal => (1..order).for_each(|shift| lines.diagonals(shift)),
                Kind::Associative => {
                    lines.pairs(cells.div_ceil(2), |row, column| {
                        (order - 1 - row, order - 1 - column)
                    });
                }
                Kind::MostPerfect => {
                    lines.pairs(cells / 2, |row, column| (row + half, column + half));
                    lines.blocks();
                }
                Kind::Franklin => {
                    lines.halves_and_bends();
                    lines.blocks();
                }
                Kind::Concentric => lines.inner_squares(),
            }
        }
    }
}
