//! Conway's LUX method, for the orders 6, 10, 14, ….
//!
//! Each cell of an odd square becomes a 2×2 block of four consecutive values, which follow the
//! shape of a letter. The blocks of order 10 are:
//!
//! ```text
//! L L L L L
//! L L L L L
//! L L U L L
//! U U L U U
//! X X X X X
//! ```

use super::siamese;

const L: [[usize; 2]; 2] = [[4, 1], [2, 3]];
const U: [[usize; 2]; 2] = [[1, 4], [2, 3]];
const X: [[usize; 2]; 2] = [[1, 4], [3, 2]];

#[inline]
pub(super) fn cell(order: usize, row: usize, column: usize) -> usize {
    let (block_row, block_column) = (row / 2, column / 2);
    let middle = order / 4;
    // The middle U trades places with the L above it.
    let row_of_u = if block_column == middle {
        middle
    } else {
        middle + 1
    };
    let letter = if block_row == row_of_u {
        U
    } else if block_row <= middle + 1 {
        L
    } else {
        X
    };
    let earlier_blocks = siamese::cell(order / 2, block_row, block_column) - 1;
    4 * earlier_blocks + letter[row % 2][column % 2]
}
