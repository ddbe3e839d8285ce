//! The squares of `magic(n)` in MATLAB and Octave.

use super::siamese;

#[inline]
pub(super) fn cell(order: usize, row: usize, column: usize) -> usize {
    match order % 4 {
        0 => doubly_even(order, row, column),
        2 => singly_even(order, row, column),
        _ => siamese::cell(order, row, column),
    }
}

/// Reading order, complemented on the diagonals of each 4×4 block.
#[inline]
fn doubly_even(order: usize, row: usize, column: usize) -> usize {
    let is_inner = |index: usize| matches!(index % 4, 1 | 2);
    let plain = row * order + column + 1;
    if is_inner(row) == is_inner(column) {
        order * order + 1 - plain
    } else {
        plain
    }
}

/// Strachey's method: four copies of the odd square, each raised above the last, with some cells
/// swapped between the top half and the bottom half.
#[inline]
fn singly_even(order: usize, row: usize, column: usize) -> usize {
    /// By half and by side, how many copies lie below each quadrant's values.
    const COPIES_BELOW: [[usize; 2]; 2] = [[0, 2], [3, 1]];
    let (half, band) = (order / 2, order / 4);
    // The left band moves one cell to the right in the middle row, which mends the diagonals.
    let band_start = usize::from(row % half == band);
    let is_swapped = (band_start..band_start + band).contains(&column) || column > order - band;
    let takes_from_bottom = (row >= half) != is_swapped;
    let copies_below = COPIES_BELOW[usize::from(takes_from_bottom)][column / half];
    siamese::cell(half, row % half, column % half) + copies_below * half * half
}
