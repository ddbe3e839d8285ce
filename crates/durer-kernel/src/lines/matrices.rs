//! The semi-magic matrices that wait to have their diagonals counted.
//!
//! The first row and the last column of a matrix follow from the line sum, so it is stored as one
//! code for each of its other columns. Each column has an array of its own, so that a vector loads
//! the same column of many matrices.
//!
//! ```text
//! bit        31       24    20 19   15 14   10 9     5 4     0
//! a code  [ SINGLE | | row 1 | row 2 | row 3 | row 4 | row 5 ]     each cell's squeezed rank
//! ```
//!
//! At order 5, row 4 has the lowest bits.

use super::batch::BATCH;
use super::columns::GROUPS;
use super::queue::Queue;
use crate::vector::INDEX_BITS;

/// In the code of the first inner column: the matrix does not also stand for its complement.
pub(super) const SINGLE: u32 = 1 << 31;

/// The rank of a column's value in the row that has so many rows below it.
#[inline(always)]
pub(super) fn rank_in(code: u32, rows_below: usize) -> u32 {
    (code >> (INDEX_BITS as usize * rows_below)) % (1 << INDEX_BITS)
}

/// Each array reaches at least a batch past `len`, since a batch is read whole.
#[derive(Default)]
pub(super) struct Matrices {
    /// Only order 6 has this column. It comes before the others.
    pub outer: Vec<u32>,
    pub inner: [Vec<u32>; GROUPS],
    pub len: usize,
}

impl Matrices {
    /// The places after the matrices, of which `len` are in use, with room for `most` in all. The
    /// arrays grow on demand, since the worst case is far above the usual one.
    #[inline(always)]
    pub(super) fn queue(&mut self, len: usize, most: usize) -> Queue<'_> {
        let (start, room) = (self.len, most + BATCH);
        if self.outer.len() < start + room {
            self.grow(start + room);
        }
        let [first, second, third, fourth] = &mut self.inner;
        let fields = [
            &mut first[start..][..room],
            &mut second[start..][..room],
            &mut third[start..][..room],
            &mut fourth[start..][..room],
        ];
        Queue { fields, len }
    }

    /// Completes the last `count` matrices, whose rows after the first are these.
    #[inline(always)]
    pub(super) fn give_outer_column(&mut self, count: usize, column: u32, rows: &[u32]) {
        let mut code = 0;
        for row in rows {
            code = code << INDEX_BITS | (column & row).trailing_zeros();
        }
        self.outer[self.len - count..self.len].fill(code);
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        for column in self.inner.iter_mut().chain([&mut self.outer]) {
            column.resize(needed.next_power_of_two(), 0);
        }
    }
}
