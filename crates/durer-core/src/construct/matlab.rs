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

/// Four copies of the odd square, with some columns swapped between the top and the bottom.
#[inline]
fn singly_even(order: usize, row: usize, column: usize) -> usize {
    let (half, band) = (order / 2, order / 4);
    let first = usize::from(row % half == band);
    let swapped = (first..first + band).contains(&column) || column > order - band;
    let copy = [[0, 2], [3, 1]][usize::from((row >= half) != swapped)][column / half];
    siamese::cell(half, row % half, column % half) + copy * half * half
}
