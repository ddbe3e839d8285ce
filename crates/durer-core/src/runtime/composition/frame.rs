//! How a system's variables and integers appear to the user: as cells, values and named lines.

use crate::model::{LineName, Scale, Value};

/// A line whose sum is known.
pub(crate) struct FramedLine {
    pub name: LineName,
    pub cells: Vec<usize>,
    /// As a [whole number](Frame::whole).
    pub sum: i64,
}

/// What a cell holds before the search.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    Clue { integer: i64 },
    Blank { variable: usize },
}

pub(crate) struct Frame {
    pub scale: Scale,
    /// By variable.
    pub cells: Vec<usize>,
    /// By cell.
    pub contents: Vec<Content>,
    /// The clues' integers, sorted.
    pub clues: Vec<i64>,
    /// By equation, as far as the equations are lines.
    pub names: Vec<LineName>,
    pub lines: Vec<FramedLine>,
    /// By cell: its places in `lines`.
    pub lines_of_cell: Vec<Vec<usize>>,
    /// The order, if the puzzle is a square.
    pub order: Option<usize>,
}

impl Frame {
    pub(crate) fn cell(&self, variable: usize) -> usize {
        self.cells[variable]
    }

    pub(crate) fn value(&self, integer: i64) -> Value {
        self.scale.value(integer)
    }

    /// An integer's value, times the pool's common denominator.
    pub(super) fn whole(&self, integer: i64) -> i64 {
        self.scale.numerator(integer)
    }

    pub(crate) fn is_clue(&self, integer: i64) -> bool {
        self.clues.binary_search(&integer).is_ok()
    }

    /// The line that an equation stands for, if it stands for one.
    pub(crate) fn line_name(&self, equation: usize) -> Option<LineName> {
        self.names.get(equation).copied()
    }

    /// The variables of the falling diagonal, of the rising one, and then the rest in reading
    /// order.
    pub(crate) fn diagonals_first(&self) -> Vec<usize> {
        let mut variables: Vec<usize> = (0..self.cells.len()).collect();
        if let Some(order) = self.order {
            variables.sort_by_cached_key(|&variable| {
                let (row, column) = (self.cell(variable) / order, self.cell(variable) % order);
                let (is_falling, is_rising) = (row == column, row + column == order - 1);
                (!is_falling, !is_falling && !is_rising)
            });
        }
        variables
    }
}
