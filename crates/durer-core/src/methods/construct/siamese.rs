//! The Siamese method, for odd orders: 1 in the middle of the top row, then up and to the right,
//! and down where that cell is taken.

/// Each run of n steps fills one broken diagonal, which gives the two digits in base n.
#[inline]
pub(super) fn cell(order: usize, row: usize, column: usize) -> usize {
    let run = (row + column + 1 + order / 2) % order;
    let step = (row + 2 * column + 1) % order;
    order * run + step + 1
}
