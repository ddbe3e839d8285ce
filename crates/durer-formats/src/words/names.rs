//! The names of cells and lines. Rows and columns count from 1.

use std::fmt::Debug;

use durer_core::LineName;

use crate::entry::Entry;
use crate::text::cell_name;

/// The core's enums may grow, so every match on one needs a last arm. That arm says this and
/// claims nothing, and `tests/wording.rs` fails while any variant reaches it.
pub(crate) fn unworded(variant: impl Debug) -> String {
    format!("[no wording for {variant:?}]")
}

impl Entry {
    /// Such as `row 2, column 3`, or `cell 7` in a figure.
    pub fn cell_name(&self, cell: usize) -> String {
        cell_name(self.puzzle.shape().order(), cell)
    }

    /// Such as `row 2` or `the main diagonal`.
    pub fn line_name(&self, line: LineName) -> String {
        let at = |cell: usize| self.position(cell);
        let order = self.puzzle.shape().order();
        match line {
            LineName::Row(row) => format!("row {}", row + 1),
            LineName::Column(column) => format!("column {}", column + 1),
            LineName::Falling(0) => "the main diagonal".to_owned(),
            LineName::Rising(start) if order == Some(start + 1) => "the anti-diagonal".to_owned(),
            LineName::Falling(start) => {
                format!("the broken diagonal down and right from {}", at(start))
            }
            LineName::Rising(start) => {
                format!("the broken diagonal down and left from {}", at(start))
            }
            LineName::Pair(one, other) if one == other => "the centre".to_owned(),
            LineName::Pair(one, other) => format!("the pair {} and {}", at(one), at(other)),
            LineName::Block(corner) => format!("the 2×2 block at {}", at(corner)),
            LineName::Half(from, to) => format!("the half line from {} to {}", at(from), at(to)),
            LineName::Bent(from, bend) => {
                format!("the bent diagonal from {} through {}", at(from), at(bend))
            }
            LineName::Inner(from, to) => format!("the inner line from {} to {}", at(from), at(to)),
            LineName::Corners => "the set of corners".to_owned(),
            LineName::Middle => "the middle block".to_owned(),
            LineName::Listed(index) => format!("line {}", index + 1),
            other => unworded(other),
        }
    }

    /// A cell's short name: `(2, 3)`, or `cell 7` in a figure.
    pub(crate) fn position(&self, cell: usize) -> String {
        match self.puzzle.shape().order() {
            Some(order) => format!("({}, {})", cell / order + 1, cell % order + 1),
            None => self.cell_name(cell),
        }
    }
}
