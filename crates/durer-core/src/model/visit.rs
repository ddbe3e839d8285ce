//! The lines with their cells written out, for a caller that wants a slice.

use super::line::LineSum;
use super::puzzle::Puzzle;

pub(crate) struct VisitedLine<'a> {
    pub cells: &'a [usize],
    pub target: LineSum,
}

impl Puzzle {
    /// Visits each of the [lines](Self::lines), reusing one buffer for their cells.
    pub(crate) fn for_each_line(&self, mut visit: impl FnMut(VisitedLine<'_>)) {
        let mut cells = Vec::new();
        for line in self.lines() {
            cells.clear();
            cells.extend(line.cells());
            visit(VisitedLine {
                cells: &cells,
                target: line.sum(),
            });
        }
    }
}
