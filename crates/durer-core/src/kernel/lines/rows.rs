//! Splits the values into five rows, and keeps the lines that cross every row chosen so far.
//!
//! Each row must hold its anchor, a value that the earlier rows left, so a split is met once. The
//! fifth row is what remains. Each choice of a row filters the candidates for the later rows and
//! for the columns, so the lists shrink as the loops nest. Invariant: a candidate column shares
//! exactly one value with each row chosen.

use super::LineKernel;
use super::batch::Word;
use super::columns::{Columns, Group};
use super::diagonals::Diagonals;
use super::list::{Apart, Crossing, LineList};
use super::mask::{ALL_VALUES, CELLS, ORDER, complement};
use super::matrices::STORED_COLUMNS;
use super::setting::Setting;
use crate::kernel::counter::{Found, InnerLoop, Tally, UnitMasks};
use crate::kernel::vector::Vector;

/// No 25 values have more lines than the 1,394 of an arithmetic progression.
const LINE_ROOM: usize = 1408;

type Lines = LineList<LINE_ROOM>;

/// The first two rows of every split, in ascending order.
pub(super) fn units(setting: &Setting) -> Vec<UnitMasks> {
    let mut units = Vec::new();
    for &first in &setting.row_lines {
        let is_left_to_complement = setting.sort_key(first) != first;
        if first & setting.pivot == 0 || is_left_to_complement {
            continue;
        }
        let anchor = setting.anchor(1, ALL_VALUES ^ first);
        for &second in &setting.row_lines {
            if second & first == 0 && second & anchor != 0 {
                units.push([first.into(), second.into()]);
            }
        }
    }
    units
}

pub(super) struct Rows<'a, W> {
    setting: &'a Setting,
    /// The first row that `after_first` and `crossing_first` were made for, or 0 at the start.
    first: u32,
    /// Candidates for the rows after the first, and for those after the third.
    after_first: Lines,
    after_third: Lines,
    /// Candidates for one row: they hold its anchor.
    thirds: Lines,
    fourths: Lines,
    /// Candidate columns after one to four rows, grouped by their value in the first row. The
    /// fifth group is not needed, because the last column is whatever the others leave.
    crossing_first: [Lines; STORED_COLUMNS],
    crossing_two: [Lines; STORED_COLUMNS],
    crossing_three: [Lines; STORED_COLUMNS],
    crossing_all: [Group; STORED_COLUMNS],
    columns: Columns,
    diagonals: Diagonals<'a, W>,
}

impl<W: Word> InnerLoop for Rows<'_, W> {
    #[inline(always)]
    fn count<V: Vector>(&mut self, vector: V, unit: UnitMasks, mut found: Found) -> Tally {
        let [first, second] = unit.map(|row| row as u32);
        if first != self.first {
            self.choose_first(first);
        }
        if !cross(vector, &mut self.crossing_two, &self.crossing_first, second) {
            return Tally::default();
        }
        self.list_later_rows(vector, first, second);
        let setting = self.setting;
        for &third in self.thirds.lines() {
            let unused = ALL_VALUES ^ first ^ second ^ third;
            let fits_fourth = Apart {
                with: setting.anchor(3, unused),
                without: third,
            };
            self.fourths.filter(vector, &self.after_third, fits_fourth);
            if self.fourths.is_empty()
                || !cross(vector, &mut self.crossing_three, &self.crossing_two, third)
            {
                continue;
            }
            for &fourth in self.fourths.lines() {
                debug_assert_eq!(fourth & !unused, 0, "the rows overlap");
                let rows = [first, second, third, fourth, unused ^ fourth];
                let Some(singles) = singles(setting, rows) else {
                    continue;
                };
                if cross(vector, &mut self.crossing_all, &self.crossing_three, fourth) {
                    let (groups, matrices) = (&self.crossing_all, &mut self.diagonals.matrices);
                    self.columns.split(vector, rows, groups, singles, matrices);
                    self.diagonals.count_backlog(&mut found);
                }
            }
        }
        self.diagonals.finish(&mut found)
    }
}

impl<'a, W: Word> Rows<'a, W> {
    pub(super) fn new(kernel: &'a LineKernel) -> Self {
        Self {
            setting: &kernel.setting,
            first: 0,
            after_first: Lines::EMPTY,
            after_third: Lines::EMPTY,
            thirds: Lines::EMPTY,
            fourths: Lines::EMPTY,
            crossing_first: [Lines::EMPTY; STORED_COLUMNS],
            crossing_two: [Lines::EMPTY; STORED_COLUMNS],
            crossing_three: [Lines::EMPTY; STORED_COLUMNS],
            crossing_all: [Group::EMPTY; STORED_COLUMNS],
            columns: Columns::new(),
            diagonals: Diagonals::new(kernel),
        }
    }

    /// Makes the lists that depend on the first row alone. A long run of units shares them.
    fn choose_first(&mut self, first: u32) {
        let setting = self.setting;
        let columns_through = |value: u32| {
            let lines = setting.column_lines.iter().copied();
            lines.filter(move |&line| line & first == value)
        };
        let is_kept = |&column: &u32| !setting.transposes || setting.sort_key(column) >= first;
        self.crossing_first[0] = Lines::of(columns_through(setting.pivot).filter(is_kept));

        // The value with the most candidates goes last, where none are listed.
        let mut others: Vec<u32> = (0..CELLS).map(|rank| 1 << rank).collect();
        others.retain(|&value| value & first != 0 && value != setting.pivot);
        others.sort_by_cached_key(|&value| columns_through(value).count());
        for (group, value) in self.crossing_first[1..].iter_mut().zip(others) {
            *group = Lines::of(columns_through(value));
        }

        let rows = setting.row_lines.iter().copied();
        self.after_first = Lines::of(rows.filter(|&line| line & first == 0));
        self.first = first;
    }

    /// Parts the lines that avoid the first two rows, by whether they hold the third row's anchor.
    #[inline(always)]
    fn list_later_rows<V: Vector>(&mut self, vector: V, first: u32, second: u32) {
        let unused = ALL_VALUES ^ first ^ second;
        let anchor = self.setting.anchor(2, unused);
        let fits_third = Apart {
            with: anchor,
            without: second,
        };
        let fits_later = Apart {
            with: unused,
            without: second | anchor,
        };
        self.thirds.filter(vector, &self.after_first, fits_third);
        self.after_third
            .filter(vector, &self.after_first, fits_later);
    }
}

/// Keeps the candidate columns that cross `row`. Returns false if no first column is left.
#[inline(always)]
fn cross<V: Vector, const ROOM: usize>(
    vector: V,
    kept: &mut [LineList<ROOM>; STORED_COLUMNS],
    groups: &[Lines; STORED_COLUMNS],
    row: u32,
) -> bool {
    kept[0].filter(vector, &groups[0], Crossing { row });
    if kept[0].is_empty() {
        return false;
    }
    kept[1].filter(vector, &groups[1], Crossing { row });
    kept[2].filter(vector, &groups[2], Crossing { row });
    kept[3].filter(vector, &groups[3], Crossing { row });
    true
}

/// A matrix counts twice if it also stands for its complement. Those whose first column lies within
/// the returned mask count once. `None` means that the complement of these rows stands for them.
#[inline(always)]
fn singles(setting: &Setting, mut rows: [u32; ORDER]) -> Option<u32> {
    const ALL_COUNT_ONCE: Option<u32> = Some(ALL_VALUES);
    const ALL_COUNT_TWICE: Option<u32> = Some(0);
    if !setting.complements {
        return ALL_COUNT_ONCE;
    }
    let first_image = complement(rows[0]);
    if first_image != rows[0] {
        // No unit starts with that image. But if it is the first column, then the complement's
        // transpose has this first row too, and is counted in its own right.
        return Some(first_image);
    }
    // The first row is its own complement, so the other rows decide.
    let mut image = rows.map(complement);
    rows.sort_unstable();
    image.sort_unstable();
    match rows.cmp(&image) {
        std::cmp::Ordering::Less => ALL_COUNT_TWICE,
        std::cmp::Ordering::Equal => ALL_COUNT_ONCE,
        std::cmp::Ordering::Greater => None,
    }
}
