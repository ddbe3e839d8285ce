//! Describes a problem's cells and lines for users' rules and observers.

use crate::model::{Line, LineSum};
use crate::presolve::{BLANK, Problem, System};
use crate::runtime::composition::{Content, Frame, FramedLine};

impl Frame {
    pub(super) fn new(problem: &Problem, system: &System) -> Self {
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
