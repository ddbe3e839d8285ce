//! How a system's variables and integers appear to the user: as cells, values and named lines.

use crate::model::{Line, LineName, LineSum, Value};
use crate::presolve::{BLANK, Problem, Scale, System};

/// A line whose sum is known.
pub(super) struct FramedLine {
    pub name: LineName,
    pub cells: Vec<usize>,
    /// As a [whole number](Frame::whole).
    pub sum: i64,
}

/// What a cell holds before the search.
#[derive(Clone, Copy)]
pub(super) enum Content {
    Clue { integer: i64 },
    Blank { variable: usize },
}

pub(crate) struct Frame {
    pub(super) scale: Scale,
    /// By variable.
    cells: Vec<usize>,
    /// By cell.
    pub(super) contents: Vec<Content>,
    /// The clues' integers, sorted.
    clues: Vec<i64>,
    /// By equation, as far as the equations are lines.
    names: Vec<LineName>,
    pub(super) lines: Vec<FramedLine>,
    /// By cell: its places in `lines`.
    pub(super) lines_of_cell: Vec<Vec<usize>>,
    /// The order, if the puzzle is a square.
    order: Option<usize>,
}

impl Frame {
    pub(crate) fn new(problem: &Problem, system: &System) -> Self {
        let cells = problem.blank_cells();
        let clue = |&integer: &i64| Content::Clue { integer };
        let mut contents: Vec<Content> = problem.given.iter().map(clue).collect();
        for (variable, &cell) in cells.iter().enumerate() {
            contents[cell] = Content::Blank { variable };
        }
        let mut clues = problem.given.clone();
        clues.retain(|&given| given != BLANK);
        clues.sort_unstable();

        let framed = |line| framed(line, problem);
        let lines: Vec<FramedLine> = problem.puzzle.lines().filter_map(framed).collect();
        let mut lines_of_cell = vec![Vec::new(); contents.len()];
        for (index, line) in lines.iter().enumerate() {
            for &cell in &line.cells {
                lines_of_cell[cell].push(index);
            }
        }
        Self {
            scale: problem.scale,
            cells,
            contents,
            clues,
            names: system.line_names.clone(),
            lines,
            lines_of_cell,
            order: problem.puzzle.shape().order(),
        }
    }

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
            variables.sort_by_key(|&variable| {
                let (row, column) = (self.cell(variable) / order, self.cell(variable) % order);
                let (is_falling, is_rising) = (row == column, row + column == order - 1);
                (!is_falling, !is_falling && !is_rising)
            });
        }
        variables
    }
}

/// `None` if the line's sum is unknown.
fn framed(line: Line<'_>, problem: &Problem) -> Option<FramedLine> {
    let sum = match line.sum() {
        LineSum::Fixed(sum) => sum.widen(),
        LineSum::Share(share) => problem.sum? * share.widen(),
    };
    let whole = sum * i128::from(problem.scale.denominator);
    Some(FramedLine {
        name: line.name(),
        cells: line.cells().collect(),
        sum: whole.to_integer().try_into().ok()?,
    })
}
