//! The semi-magic matrices that wait to have their diagonals counted.
//!
//! The last row and column of a matrix follow from the line sum, so it is stored as four codes,
//! one for each of its other columns. Each column has an array of its own, so that a vector loads
//! the same column of many matrices.
//!
//! ```text
//! bit       31      28    24     20    16     12     8     4      0
//! a code  [ SINGLE |  row 3  | |  row 2  | |  row 1  | |  row 0  ]     each cell's rank
//! ```

use super::batch::BATCH;
use super::mask::ORDER;

pub(super) const STORED_COLUMNS: usize = ORDER - 1;
pub(super) const STORED_ROWS: usize = ORDER - 1;

/// In a first column's code: the matrix does not also stand for its complement.
pub(super) const SINGLE: u32 = 1 << 31;
/// The five bits of a byte that hold a rank.
const RANK_MASK: u32 = 0b1_1111;

/// The rank of a column's value in one of the first four rows.
#[inline(always)]
pub(super) fn rank_in(code: u32, row: usize) -> u32 {
    (code >> (8 * row)) & RANK_MASK
}

#[derive(Default)]
pub(super) struct Matrices {
    /// The codes. Each array reaches at least a batch past `len`, since a batch is read whole.
    pub columns: [Vec<u32>; STORED_COLUMNS],
    pub len: usize,
}

impl Matrices {
    /// The next `count` places of each column. The columns grow on demand, since the worst case is
    /// far above the usual one, and every thread has its own.
    #[inline(always)]
    pub(super) fn room_for(&mut self, count: usize) -> [&mut [u32]; STORED_COLUMNS] {
        let start = self.len;
        let needed = start + count + BATCH;
        if self.columns[0].len() < needed {
            self.grow(needed);
        }
        let [first, second, third, fourth] = &mut self.columns;
        [
            &mut first[start..][..count],
            &mut second[start..][..count],
            &mut third[start..][..count],
            &mut fourth[start..][..count],
        ]
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        for column in &mut self.columns {
            column.resize(needed.next_power_of_two(), 0);
        }
    }
}
