//! Splits the values into rows, and keeps the lines that cross every row chosen so far.
//!
//! Each row must hold its anchor, a value that the earlier rows left, so a split is met once. The
//! last row is what remains. Each choice of a row filters the candidates for the later rows and
//! for the columns, so the lists shrink from level to level. Invariant: a candidate column shares
//! exactly one value with each row chosen.

use std::ops::Range;

use super::LineKernel;
use super::batch::Word;
use super::columns::{Columns, GROUPS};
use super::course::Course;
use super::diagonals::Diagonals;
use super::first_row::FirstRow;
use super::list::{Apart, Crossing, LineList};
use super::mask::{LEAST_ORDER, MOST_ORDER, squeeze};
use super::outer::Outer;
use super::setting::Setting;
use crate::counter::{Extent, Found, InnerLoop, Tally, Task};
use crate::vector::Vector;

/// What it takes to try a row, and an outer column, if a matrix takes 1.
const EFFORT_OF_ROW: u64 = 4;
const EFFORT_OF_OUTER_COLUMN: u64 = 4;

/// The choice of one row, after those above it.
#[derive(Default)]
struct Level {
    unused: u32,
    /// The candidates for this row, which hold its anchor, and those of them that are still to try.
    candidates: LineList,
    untried: Range<usize>,
    /// The candidates for the later rows.
    later: LineList,
    /// The candidate columns, in groups by their value in the first row.
    columns: [LineList; MOST_ORDER],
}

pub(super) struct Rows<'a, W> {
    setting: &'a Setting,
    first: FirstRow,
    /// By row, from 0. The first row needs no entry in either.
    rows: [u32; MOST_ORDER],
    levels: [Level; MOST_ORDER],
    /// At order 6, the candidates for the outer column, and the groups that one of those leaves.
    outers: LineList,
    inner_groups: [LineList; GROUPS],
    columns: Columns,
    diagonals: Diagonals<'a, W>,
}

impl<W: Word> InnerLoop for Rows<'_, W> {
    #[inline(always)]
    fn count<V: Vector>(&mut self, vector: V, mut task: Task) -> Tally {
        let [first, second] = task.unit;
        if first != self.first.mask {
            self.choose_first(first);
        }
        if self.setting.order == LEAST_ORDER {
            task.extent = Extent::WHOLE;
        }
        let mut course = Course::new(task.extent, first);
        let last = self.setting.order - 1;
        let mut rest = None;
        let mut index = 1;
        self.levels[index].candidates = LineList::of([squeeze(second, first)]);
        self.levels[index].untried = 0..1;
        while index > 0 {
            let level = &mut self.levels[index];
            let Some(next) = level.untried.next() else {
                index -= 1;
                continue;
            };
            self.rows[index] = level.candidates.lines()[next];
            rest = course.pause(index, &self.rows);
            if rest.is_some() {
                break;
            }
            course.spend(EFFORT_OF_ROW);
            if index + 1 == last {
                self.rows[last] = level.unused ^ self.rows[index];
                self.finish_split(vector, &mut course, &mut task.found);
            } else if self.list_rows(vector, index + 1) && self.list_columns(vector, index + 1) {
                index += 1;
                let level = &mut self.levels[index];
                level.untried = course.choose(index, &self.rows, level.candidates.lines());
            }
        }
        let tally = self.diagonals.finish(vector, &mut task.found);
        Tally {
            squares: u128::from(course.ways) * tally.squares,
            nodes: course.ways * tally.nodes,
            visited: tally.nodes,
            effort: course.effort,
            rest,
        }
    }
}

impl<'a, W: Word> Rows<'a, W> {
    pub(super) fn new(kernel: &'a LineKernel) -> Self {
        Self {
            setting: &kernel.setting,
            first: FirstRow::default(),
            rows: [0; MOST_ORDER],
            levels: Default::default(),
            outers: LineList::default(),
            inner_groups: Default::default(),
            columns: Columns::new(),
            diagonals: Diagonals::new(kernel),
        }
    }

    fn choose_first(&mut self, first: u64) {
        let (first_row, candidates) = FirstRow::new(self.setting, first);
        let second = &mut self.levels[1];
        second.unused = first_row.others;
        second.later = candidates.rows;
        second.columns = candidates.columns;
        self.first = first_row;
        self.diagonals.choose_first(first);
    }

    /// Lists the candidates for row `index` and those after it. Returns false if it has none.
    #[inline(always)]
    fn list_rows<V: Vector>(&mut self, vector: V, index: usize) -> bool {
        let [above, level] = two_levels(&mut self.levels, index);
        let row = self.rows[index - 1];
        level.unused = above.unused ^ row;
        let anchor = self.first.anchor(index, level.unused);
        let fits_here = Apart {
            with: anchor,
            without: row,
        };
        level.candidates.filter(vector, &above.later, fits_here);
        if level.candidates.is_empty() {
            return false;
        }
        if index + 2 < self.setting.order {
            let fits_later = Apart {
                with: level.unused,
                without: row | anchor,
            };
            level.later.filter(vector, &above.later, fits_later);
        }
        true
    }

    /// Lists the columns that cross the rows above `index`. Returns false if a group has none.
    #[inline(always)]
    fn list_columns<V: Vector>(&mut self, vector: V, index: usize) -> bool {
        let [above, level] = two_levels(&mut self.levels, index);
        let row = self.rows[index - 1];
        // Without an outer column, the last group is never read.
        let groups = match self.setting.order {
            LEAST_ORDER => GROUPS,
            order => order,
        };
        for (kept, group) in level.columns[..groups].iter_mut().zip(&above.columns) {
            kept.filter(vector, group, Crossing { row });
            if kept.is_empty() {
                return false;
            }
        }
        true
    }

    /// Counts the matrices that have the rows in hand.
    #[inline(always)]
    fn finish_split<V: Vector>(&mut self, vector: V, course: &mut Course, found: &mut Found) {
        let order = self.setting.order;
        let Some(singles) = self.first.singles(&self.rows[1..order]) else {
            return;
        };
        if !self.list_columns(vector, order - 1) {
            return;
        }
        let rows = &self.rows[1..order];
        let groups = &self.levels[order - 1].columns;
        if order == LEAST_ORDER {
            let groups = groups.first_chunk().expect("there are enough groups");
            let matrices = &mut self.diagonals.matrices;
            course.spend(self.columns.split(vector, rows, groups, singles, matrices));
            return self.diagonals.count_backlog(vector, found);
        }

        let others = self.first.others;
        for (home, &with) in self.first.outer.iter().enumerate() {
            if with == 0 {
                continue;
            }
            let without = !others;
            self.outers
                .filter(vector, &groups[home], Apart { with, without });
            for &column in self.outers.lines() {
                course.spend(EFFORT_OF_OUTER_COLUMN);
                let outer = Outer {
                    column,
                    home,
                    groups,
                };
                if outer.covers(vector, others) && outer.list_inner(vector, &mut self.inner_groups)
                {
                    let (groups, matrices) = (&self.inner_groups, &mut self.diagonals.matrices);
                    let added = self.columns.split(vector, rows, groups, singles, matrices);
                    matrices.give_outer_column(added as usize, column, rows);
                    course.spend(added);
                    self.diagonals.count_backlog(vector, found);
                }
            }
        }
    }
}

#[inline(always)]
fn two_levels(levels: &mut [Level], index: usize) -> [&mut Level; 2] {
    let (above, below) = levels.split_at_mut(index);
    [&mut above[index - 1], &mut below[0]]
}
