//! Sets of values as masks. A value's rank is its place among the 25, and is also its bit.
//!
//! ```text
//! rank                     24    19    14    9     4   0
//! {1, 7, 13, 19, 25}       10000 01000 00100 00010 00001      of the values 1 to 25
//! {2, 3, 11, 24, 25}       11000 00000 00001 00000 00110
//! ```

pub(super) const ORDER: usize = 5;
pub(super) const CELLS: usize = ORDER * ORDER;
pub(super) const ALL_VALUES: u32 = (1 << CELLS) - 1;
/// The one rank that is its own complement.
pub(super) const MIDDLE_RANK: usize = CELLS / 2;

/// Trades the k-th smallest value for the k-th largest.
#[inline(always)]
pub(super) fn complement(set: u32) -> u32 {
    set.reverse_bits() >> (u32::BITS - CELLS as u32)
}

/// The set that holds only the smallest value of this one.
#[inline(always)]
pub(super) fn smallest(set: u32) -> u32 {
    set & set.wrapping_neg()
}

/// Every set of five of the ascending values that has the sum, in ascending order.
pub(super) fn lines_with_sum(values: &[i64; CELLS], sum: i64) -> Vec<u32> {
    let mut lines = Vec::new();
    complete(0, values, sum, &mut lines);
    lines
}

/// Adds values to `partial` from the largest down. The last is whatever the sum still lacks.
fn complete(partial: u32, smaller: &[i64], lack: i64, lines: &mut Vec<u32>) {
    if partial.count_ones() as usize == ORDER - 1 {
        if let Ok(rank) = smaller.binary_search(&lack) {
            lines.push(partial | 1 << rank);
        }
        return;
    }
    for (rank, value) in smaller.iter().enumerate() {
        complete(partial | 1 << rank, &smaller[..rank], lack - value, lines);
    }
}
