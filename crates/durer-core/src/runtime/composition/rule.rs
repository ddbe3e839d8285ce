//! A pruning rule of one's own, and the board as such a rule sees it.

use std::fmt;
use std::sync::Arc;

use super::frame::{Content, Frame, FramedLine};
use crate::model::LineName;

/// A test that cuts branches, which [`Composition::with_rule`](super::Composition::with_rule) adds
/// to a pruning level.
///
/// The pruning level still tests the sums, so a rule can never add a wrong solution. One that cuts
/// too much loses solutions, and the `Benchmark` of `durer-formats` reports that.
pub trait PruningRule: Send + Sync {
    /// Its name in results.
    fn name(&self) -> &str;

    /// Whether the board may still have a solution, now that `cell` is filled.
    ///
    /// It is asked from any thread, and must give the same answer for the same board.
    fn admits(&self, board: &BoardView<'_>, cell: usize) -> bool;
}

/// Several strategies may share one rule.
impl PruningRule for Arc<dyn PruningRule> {
    fn name(&self) -> &str {
        self.as_ref().name()
    }

    fn admits(&self, board: &BoardView<'_>, cell: usize) -> bool {
        self.as_ref().admits(board, cell)
    }
}

/// A board during a search. Cells are numbered from 0 in reading order.
///
/// Values are whole numbers: if the pool has fractions, all are multiplied by
/// [`scale`](Self::scale).
#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    pub(crate) frame: &'a Frame,
    /// By rank.
    pub(crate) integers: &'a [i64],
    /// By rank: the copies left.
    pub(crate) copies: &'a [u32],
    /// By variable. An open one has a rank past the last.
    pub(crate) ranks: &'a [u32],
}

/// What is left of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineState {
    /// The line.
    pub name: LineName,
    /// How many of its cells are open.
    pub open: usize,
    /// What those must add up to.
    pub rest: i64,
}

impl BoardView<'_> {
    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.frame.contents.len()
    }

    /// What the values are multiplied by, which is 1 unless the pool has fractions.
    pub fn scale(&self) -> i64 {
        self.frame.scale.denominator
    }

    /// A cell's clue or placed value, or `None` if it is open.
    pub fn value(&self, cell: usize) -> Option<i64> {
        let integer = match *self.frame.contents.get(cell)? {
            Content::Clue { integer } => integer,
            Content::Blank { variable } => *self.integers.get(self.ranks[variable] as usize)?,
        };
        Some(self.frame.whole(integer))
    }

    /// The values that can still be placed, each once, in ascending order.
    pub fn unused(&self) -> impl DoubleEndedIterator<Item = i64> {
        let ranks = (0..self.integers.len()).filter(|&rank| self.copies[rank] > 0);
        ranks.map(|rank| self.frame.whole(self.integers[rank]))
    }

    /// How many more times a value can be placed. With repeats, that is more than there are cells.
    pub fn copies_left(&self, value: i64) -> usize {
        let whole = |&integer: &i64| self.frame.whole(integer);
        match self.integers.binary_search_by_key(&value, whole) {
            Ok(rank) => self.copies[rank] as usize,
            Err(_) => 0,
        }
    }

    /// The lines through a cell, except any whose sum is an unknown of the puzzle.
    pub fn lines_through(&self, cell: usize) -> impl Iterator<Item = LineState> {
        let places = self.frame.lines_of_cell.get(cell).into_iter().flatten();
        places.map(|&place| self.state_of(&self.frame.lines[place]))
    }

    /// Every line with its cells, except any whose sum is an unknown of the puzzle.
    pub fn lines(&self) -> impl Iterator<Item = (LineState, &[usize])> {
        let lines = self.frame.lines.iter();
        lines.map(|line| (self.state_of(line), &line.cells[..]))
    }

    fn state_of(&self, line: &FramedLine) -> LineState {
        let (mut open, mut rest) = (0, line.sum);
        for &cell in &line.cells {
            match self.value(cell) {
                Some(value) => rest = rest.saturating_sub(value),
                None => open += 1,
            }
        }
        let name = line.name;
        LineState { name, open, rest }
    }
}

impl fmt::Debug for BoardView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = (0..self.cells()).map(|cell| self.value(cell));
        formatter.debug_list().entries(values).finish()
    }
}
