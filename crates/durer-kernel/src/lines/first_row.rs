//! All that depends on the first row alone. A long run of units shares it.
//!
//! The other rows have at most 30 values between them. So from here on every mask is squeezed to
//! those, and fits a lane of 32 bits. A column then lacks its value in the first row, and the
//! group that it is kept in stands for that.

use std::cmp::Ordering;

use super::list::LineList;
use super::mask::{MOST_ORDER, complement, members, smallest, spread, squeeze};
use super::setting::Setting;

#[derive(Default)]
pub(super) struct FirstRow {
    /// The row itself, which is not squeezed.
    pub mask: u64,
    /// The values that it leaves.
    pub others: u32,
    /// For each row, the clue that it must hold, or 0.
    clues: [u32; MOST_ORDER],
    /// For each group, the values of which a column must hold one to be the outer column.
    pub outer: [u32; MOST_ORDER],
    /// Its complement, if a matrix may also stand for its complement. It is 0 if that is the row.
    image: Option<u32>,
}

/// The candidates for the later rows, and those for the columns, in groups.
pub(super) struct Candidates {
    pub rows: LineList,
    pub columns: [LineList; MOST_ORDER],
}

impl FirstRow {
    pub(super) fn new(setting: &Setting, first: u64) -> (Self, Candidates) {
        let others = squeeze((1 << setting.cells()) - 1, first);
        let image = squeeze(complement(first, setting.cells()), first);
        let mut first_row = Self {
            mask: first,
            others,
            image: setting.mirror.map(|_| image),
            ..Self::default()
        };
        for (clue, &clues) in first_row.clues.iter_mut().zip(&setting.rows.clues) {
            *clue = squeeze(smallest(clues), first);
        }

        let mut rows = setting.row_lines.clone();
        rows.retain(|&row| row & first == 0 && setting.as_first_row(row) >= first);
        let squeezed = |lines: Vec<u64>| LineList::of(lines.iter().map(|&it| squeeze(it, first)));
        let mut candidates = Candidates {
            rows: squeezed(rows),
            columns: Default::default(),
        };
        // The last column is never tested, so the one that the symmetries restrict goes first.
        let outer_value = setting.mirror.unwrap_or(setting.pivot);
        for (group, (value, columns)) in groups(setting, first).into_iter().enumerate() {
            candidates.columns[group] = squeezed(columns);
            first_row.outer[group] = if value == outer_value {
                others
            } else {
                squeeze(outer_value, first)
            };
        }
        (first_row, candidates)
    }

    /// The value that row `index` must hold: a clue, or else the smallest of those unused. So each
    /// split into rows is met in one order only.
    #[inline(always)]
    pub(super) fn anchor(&self, index: usize, unused: u32) -> u32 {
        match self.clues[index] {
            0 => smallest(unused.into()) as u32,
            clue => clue,
        }
    }

    /// A matrix counts twice if it also stands for its complement. Given the later rows, returns a
    /// mask: the matrices whose column through the pivot lies within it count once. `None` means
    /// that the complement of these rows stands for them.
    #[inline(always)]
    pub(super) fn singles(&self, later_rows: &[u32]) -> Option<u32> {
        let (all_count_once, all_count_twice) = (Some(self.others), Some(0));
        let Some(image) = self.image else {
            return all_count_once;
        };
        if image != 0 && image != later_rows[0] {
            // No unit starts with that image. But if it is a column, then the complement's
            // transpose has this first row too, and is counted in its own right.
            return Some(image);
        }
        // The complement has the same first row, so the other rows decide.
        match self.against_complement(later_rows) {
            Ordering::Less => all_count_twice,
            Ordering::Equal => all_count_once,
            Ordering::Greater => None,
        }
    }

    /// Compares the sorted rows with their sorted complements.
    fn against_complement(&self, later_rows: &[u32]) -> Ordering {
        let cells = (later_rows.len() + 1).pow(2);
        let mut rows = [0; MOST_ORDER];
        rows[0] = self.mask;
        for (row, &squeezed) in rows[1..].iter_mut().zip(later_rows) {
            *row = spread(squeezed, self.mask);
        }
        let mut images = rows.map(|row| complement(row, cells));
        rows.sort_unstable();
        images.sort_unstable();
        rows.cmp(&images)
    }
}

/// Each value of the first row, with the candidate columns through it. The pivot goes first, and
/// the value with the most candidates last, where they are least needed.
fn groups(setting: &Setting, first: u64) -> Vec<(u64, Vec<u64>)> {
    let mut groups: Vec<_> = members(first).map(|value| (value, Vec::new())).collect();
    for &column in &setting.column_lines {
        let shared = column & first;
        if shared.is_power_of_two() && !(setting.transposes && setting.as_first_row(column) < first)
        {
            let (_, columns) = &mut groups[(first & (shared - 1)).count_ones() as usize];
            columns.push(column);
        }
    }
    groups.sort_by_key(|(value, columns)| (*value != setting.pivot, columns.len()));
    groups
}
