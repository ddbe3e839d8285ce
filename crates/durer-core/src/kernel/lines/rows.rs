//! Splits the values into five rows, and keeps the lines that cross every row chosen so far.

use super::columns::{Columns, Group};
use super::diagonals::{Diagonals, Lane};
use super::setting::{ALL_VALUES, Setting, complement};
use super::vector::{Apart, Crossing, List, Vector};
use super::{Job, Tally, UnitMasks};

/// No 25 values have more lines than the 1,394 of an arithmetic progression.
type Lines = List<1408>;

/// The first two rows of every split, in ascending order.
pub(super) fn units(setting: &Setting) -> Vec<UnitMasks> {
    let lines = || setting.row_lines.iter().copied();
    let firsts = lines().filter(|&line| line & setting.pivot != 0 && setting.rank(line) == line);
    let seconds = |first: u32| {
        let anchor = setting.anchor(1, ALL_VALUES ^ first);
        lines()
            .filter(move |&line| line & first == 0 && line & anchor != 0)
            .map(move |second| [first.into(), second.into()])
    };
    firsts.flat_map(seconds).collect()
}

pub(super) struct Rows<'a, L> {
    setting: &'a Setting,
    /// The first row that `after_first` and `crossing_first` were made for.
    first: u32,
    after_first: Lines,
    after_second: Lines,
    thirds: Lines,
    fourths: Lines,
    /// Candidate columns, grouped by their value in the first row. The fifth group is not needed,
    /// because the last column is whatever the others leave.
    crossing_first: [Lines; 4],
    crossing_two: [Lines; 4],
    crossing_three: [Lines; 4],
    crossing_all: [Group; 4],
    columns: Columns,
    diagonals: Diagonals<L>,
}

impl<'a, L: Lane> Rows<'a, L> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            first: 0,
            after_first: List::EMPTY,
            after_second: List::EMPTY,
            thirds: List::EMPTY,
            fourths: List::EMPTY,
            crossing_first: [List::EMPTY; 4],
            crossing_two: [List::EMPTY; 4],
            crossing_three: [List::EMPTY; 4],
            crossing_all: [List::EMPTY; 4],
            columns: Columns::new(),
            diagonals: Diagonals::new(setting),
        }
    }

    fn start(&mut self, first: u32) {
        let setting = self.setting;
        let through = |value: u32| {
            setting
                .column_lines
                .iter()
                .copied()
                .filter(move |&line| line & first == value)
        };
        let mut others: Vec<u32> = (0..25)
            .map(|rank| 1 << rank)
            .filter(|value| value & first & !setting.pivot != 0)
            .collect();
        others.sort_by_cached_key(|&value| through(value).count());
        let ranks_later = |&line: &u32| !setting.transposes || setting.rank(line) >= first;
        self.crossing_first[0] = List::of(through(setting.pivot).filter(ranks_later));
        (1..4).for_each(|group| self.crossing_first[group] = List::of(through(others[group - 1])));
        self.after_first = List::of(
            setting
                .row_lines
                .iter()
                .copied()
                .filter(|&line| line & first == 0),
        );
        self.first = first;
    }
}

impl<L: Lane> Job for Rows<'_, L> {
    #[inline(always)]
    fn count<V: Vector>(&mut self, vector: V, unit: UnitMasks) -> Tally {
        let [first, second] = unit.map(|row| row as u32);
        if first != self.first {
            self.start(first);
        }
        let setting = self.setting;
        let free = ALL_VALUES ^ first ^ second;
        if !cross(vector, &mut self.crossing_two, &self.crossing_first, second) {
            return Tally::default();
        }
        let anchor = setting.anchor(2, free);
        self.thirds.filter(
            vector,
            &self.after_first,
            Apart {
                with: anchor,
                without: second,
            },
        );
        self.after_second.filter(
            vector,
            &self.after_first,
            Apart {
                with: free,
                without: second | anchor,
            },
        );
        for &third in self.thirds.items() {
            let free = free ^ third;
            self.fourths.filter(
                vector,
                &self.after_second,
                Apart {
                    with: setting.anchor(3, free),
                    without: third,
                },
            );
            if self.fourths.len == 0
                || !cross(vector, &mut self.crossing_three, &self.crossing_two, third)
            {
                continue;
            }
            for &fourth in self.fourths.items() {
                let rows = [first, second, third, fourth, free ^ fourth];
                let Some(single) = singles(setting, rows) else {
                    continue;
                };
                if cross(vector, &mut self.crossing_all, &self.crossing_three, fourth) {
                    self.columns.split(
                        vector,
                        rows,
                        &self.crossing_all,
                        single,
                        &mut self.diagonals.matrices,
                    );
                    self.diagonals.drain();
                }
            }
        }
        self.diagonals.finish()
    }
}

/// Keeps the candidate columns that cross `row`. Returns false if no first column is left.
#[inline(always)]
fn cross<V: Vector, const ROOM: usize>(
    vector: V,
    kept: &mut [List<ROOM>; 4],
    groups: &[Lines; 4],
    row: u32,
) -> bool {
    kept[0].filter(vector, &groups[0], Crossing(row));
    if kept[0].len == 0 {
        return false;
    }
    kept[1].filter(vector, &groups[1], Crossing(row));
    kept[2].filter(vector, &groups[2], Crossing(row));
    kept[3].filter(vector, &groups[3], Crossing(row));
    true
}

/// A matrix counts twice if it also stands for its complement. Those whose first column lies within
/// the returned mask count once. `None` means that the complement of these rows stands for them.
#[inline(always)]
fn singles(setting: &Setting, mut rows: [u32; 5]) -> Option<u32> {
    if !setting.complements {
        return Some(ALL_VALUES);
    }
    if complement(rows[0]) != rows[0] {
        return Some(complement(rows[0]));
    }
    let mut image = rows.map(complement);
    rows.sort_unstable();
    image.sort_unstable();
    (rows <= image).then_some(if rows == image { ALL_VALUES } else { 0 })
}
