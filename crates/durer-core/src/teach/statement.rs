//! What does not change as a puzzle is solved, or as its clues are taken away: its lines and pool.

use crate::model::{CellCondition, Error, Limit, Line, LineName, LineSum, Puzzle, Value};
use crate::presolve::{MOST_CELLS_WITH_FORMULAS, WholePool, is_cut_off};
use crate::runtime::Halt;

/// A line with its cells written out, since each technique goes through them again at each step.
pub(super) struct WrittenLine {
    pub name: LineName,
    pub cells: Vec<usize>,
    pub sum: LineSum,
}

impl From<Line<'_>> for WrittenLine {
    fn from(line: Line) -> Self {
        Self {
            name: line.name(),
            cells: line.cells().collect(),
            sum: line.sum(),
        }
    }
}

pub(super) struct Statement<'a> {
    pub puzzle: &'a Puzzle,
    /// Those that have a sum.
    pub lines: Vec<WrittenLine>,
    /// Those that share a product, or whose sums must differ.
    pub other_lines: Vec<WrittenLine>,
    pub conditions: Vec<CellCondition>,
    /// Each cell with the index of each line that holds it, in ascending order.
    crossings: Vec<(u32, u32)>,
    /// Well-known sums that follow from the lines.
    pub identities: Vec<WrittenLine>,
    /// `None` if the values are all the rationals, or a run that is not known.
    pub whole_pool: Option<WholePool>,
    /// It is set in algebra, and small enough to be written out in letters.
    pub is_algebra: bool,
}

impl<'a> Statement<'a> {
    /// Refuses a puzzle whose lines would not fit in memory.
    pub(super) fn admit(puzzle: &Puzzle) -> Result<(), Error> {
        Limit::Terms.admit(puzzle.line_terms() as usize)
    }

    pub(super) fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        Self::admit(puzzle)?;
        let mut lines = Vec::new();
        let mut crossings = Vec::new();
        for (index, line) in (0..).zip(puzzle.lines()) {
            crossings.extend(line.cells().map(|cell| (cell as u32, index)));
            lines.push(line.into());
        }
        let mut other_lines = puzzle
            .product_lines()
            .into_iter()
            .next()
            .unwrap_or_default();
        if puzzle.rules().has_unequal_sums() {
            other_lines.extend(puzzle.straight_lines());
        }
        crossings.sort_unstable();
        let whole_pool = match WholePool::new(puzzle) {
            Err(Halt::Refused(Error::Infinite | Error::SeveralRuns)) => None,
            Err(halt) => halt.settle(|_| None, || None)?,
            Ok(whole) => Some(whole),
        };
        Ok(Self {
            puzzle,
            lines,
            other_lines: other_lines.into_iter().map(Into::into).collect(),
            conditions: puzzle.conditions_without_sum()?,
            crossings,
            identities: identities(puzzle),
            whole_pool,
            is_algebra: puzzle.is_algebra() && puzzle.shape().cells() <= MOST_CELLS_WITH_FORMULAS,
        })
    }

    /// The indices of the lines that hold a cell.
    pub(super) fn lines_through(&self, cell: usize) -> impl Iterator<Item = usize> + Clone {
        let start = self.crossings.partition_point(|it| it.0 < cell as u32);
        self.crossings[start..]
            .iter()
            .take_while(move |it| it.0 == cell as u32)
            .map(|it| it.1 as usize)
    }

    pub(super) fn product_lines(&self) -> &[WrittenLine] {
        if self.puzzle.rules().has_products() {
            &self.other_lines
        } else {
            &[]
        }
    }

    /// How many cells may hold the value, unless that is not known.
    pub(super) fn copies_of(&self, value: Value) -> Option<usize> {
        let WholePool { scale, pool } = self.whole_pool.as_ref()?;
        (!is_cut_off(self.puzzle, value))
            .then(|| scale.integer(value).map_or(0, |it| pool.copies(it)))
    }

    pub(super) fn is_positive(&self) -> bool {
        self.whole_pool
            .as_ref()
            .is_some_and(|it| it.scale.offset > 0)
    }

    pub(super) fn uses_whole_pool(&self) -> bool {
        let cells = self.puzzle.shape().cells();
        matches!(&self.whole_pool, Some(whole) if whole.pool.is_used_whole(cells))
    }

    /// The total of the pool, if the cells use all of it.
    pub(super) fn pool_total(&self) -> Option<Value> {
        let cells = self.puzzle.shape().cells();
        Value::exactly(self.whole_pool.as_ref()?.total_if_used_whole(cells)?).ok()
    }
}

/// At order 3, the centre is a third of the line sum, and each pair round it is two thirds. At
/// order 4, the corners have the line sum, and so does the middle. All of these need the diagonals.
fn identities(puzzle: &Puzzle) -> Vec<WrittenLine> {
    let Some(order) = puzzle.shape().order() else {
        return Vec::new();
    };
    let last_cell = order * order - 1;
    let names = match order {
        _ if !puzzle.rules().has_diagonals() || !puzzle.has_line_sum() => Vec::new(),
        3 => (0..=last_cell / 2)
            .rev()
            .map(|cell| LineName::Pair(cell, last_cell - cell))
            .collect(),
        4 => vec![LineName::Corners, LineName::Middle],
        _ => Vec::new(),
    };
    let written = |name| {
        let cells = puzzle.cells_of(name).expect("the order has these cells");
        let sum = LineSum::of_length(cells.len(), order);
        WrittenLine { name, cells, sum }
    };
    names.into_iter().map(written).collect()
}
