//! Sets of values as masks. A value's rank is its place among them all, and is also its bit.
//!
//! ```text
//! rank                     24    19    14    9     4   0
//! {1, 7, 13, 19, 25}       10000 01000 00100 00010 00001      of the values 1 to 25
//! {2, 3, 11, 24, 25}       11000 00000 00001 00000 00110
//! ```

/// The orders that the kernel takes.
pub(super) const LEAST_ORDER: usize = 5;
pub(super) const MOST_ORDER: usize = 6;

/// Trades the k-th smallest of so many values for the k-th largest.
#[inline(always)]
pub(super) fn complement(set: u64, values: usize) -> u64 {
    set.reverse_bits() >> (u64::BITS as usize - values)
}

/// The set that holds only the smallest value of this one.
#[inline(always)]
pub(super) fn smallest(set: u64) -> u64 {
    set & set.wrapping_neg()
}

/// Each value of a set as a set of its own, in ascending order.
pub(super) fn members(mut set: u64) -> impl Iterator<Item = u64> + Clone {
    std::iter::from_fn(move || {
        let member = smallest(set);
        set ^= member;
        (member != 0).then_some(member)
    })
}

/// Ranks a set's values among those that `row` leaves. Sets keep their order.
///
/// ```text
/// set         1 0 1 1 0 0 1
/// row         0 0 1 0 0 1 0
/// squeezed    1 0   1 0   1
/// ```
pub(super) fn squeeze(set: u64, row: u64) -> u32 {
    let mut squeezed = set;
    for (dropped, member) in members(row).enumerate() {
        let below = (member >> dropped) - 1;
        squeezed = squeezed & below | squeezed >> 1 & !below;
    }
    squeezed as u32
}

/// Undoes `squeeze`, for a set that has no value of the row.
pub(super) fn spread(squeezed: u32, row: u64) -> u64 {
    let mut set = u64::from(squeezed);
    for member in members(row) {
        let below = member - 1;
        set = set & below | (set & !below) << 1;
    }
    set
}

/// Every set of `order` of the ascending values that has the sum, in ascending order.
pub(super) fn lines_with_sum(values: &[i64], order: usize, sum: i64) -> Vec<u64> {
    let mut lines = Vec::new();
    complete(0, order, values, sum, &mut lines);
    lines
}

/// Adds `wanted` values to `partial`, from the largest down. The last is what the sum still lacks.
fn complete(partial: u64, wanted: usize, smaller: &[i64], lack: i64, lines: &mut Vec<u64>) {
    if wanted == 1 {
        if let Ok(rank) = smaller.binary_search(&lack) {
            lines.push(partial | 1 << rank);
        }
        return;
    }
    for (rank, &value) in smaller.iter().enumerate() {
        let others = lack - value;
        let if_all_were = |one: i64| one * (wanted as i64 - 1);
        if (if_all_were(smaller[0])..=if_all_were(value)).contains(&others) {
            complete(
                partial | 1 << rank,
                wanted - 1,
                &smaller[..rank],
                others,
                lines,
            );
        }
    }
}
