//! The two classic catalogues of the normal squares of order 4: Frénicle's list of all 880, and
//! Dudeney's twelve groups.

use std::sync::LazyLock;

use crate::model::symmetry::{Symmetry, is_least, least_image};

pub(super) const ORDER: usize = 4;
const CELLS: usize = ORDER * ORDER;
const LARGEST: i64 = CELLS as i64;
const SUM: i64 = 34;

/// A normal magic square in reading order.
type Catalogued = [i64; CELLS];

/// The squares in Frénicle's form, in lexicographic order. They are enumerated on first use.
static CATALOGUE: LazyLock<Vec<Catalogued>> = LazyLock::new(|| {
    let mut catalogue = Vec::new();
    fill(&mut [0; CELLS], &FILLING, 0, &mut catalogue);
    catalogue.sort_unstable();
    catalogue
});

/// The square's place in the catalogue, from 1.
pub(super) fn frenicle_index(square: &Catalogued) -> usize {
    let own = least_image(ORDER, square);
    CATALOGUE.partition_point(|other| other[..] <= own[..])
}

/// How a cell gets its value.
#[derive(Clone, Copy)]
enum Fill {
    Free(usize),
    /// It is what three earlier cells leave of the sum.
    Forced(usize, [usize; 3]),
}

/// Besides the lines, the four corners sum to 34. The lines that force no cell follow from the
/// others, since the values add up to 4 × 34.
#[rustfmt::skip]
const FILLING: [Fill; CELLS] = {
    use Fill::{Forced, Free};
    [
        Free(0), Free(3), Free(12), Forced(15, [0, 3, 12]),
        Free(5), Forced(10, [0, 5, 15]), Free(6), Forced(9, [3, 6, 12]),
        Free(1), Forced(2, [0, 1, 3]), Forced(13, [1, 5, 9]), Forced(14, [2, 6, 10]),
        Free(4), Forced(7, [4, 5, 6]), Forced(8, [0, 4, 12]), Forced(11, [8, 9, 10]),
    ]
};

/// Fills the `remaining` cells in every way, by backtracking. Bit v of `used` is the value v.
fn fill(square: &mut Catalogued, remaining: &[Fill], used: u32, catalogue: &mut Vec<Catalogued>) {
    let Some((&next, later)) = remaining.split_first() else {
        if is_least(ORDER, square) {
            catalogue.push(*square);
        }
        return;
    };
    let (cell, values) = match next {
        Fill::Free(cell) => (cell, 1..=LARGEST),
        Fill::Forced(cell, others) => {
            let rest = SUM - others.iter().map(|&other| square[other]).sum::<i64>();
            // That one value, or none if it is out of range.
            (cell, rest.max(1)..=rest.min(LARGEST))
        }
    };
    for value in values.filter(|value| used & (1 << value) == 0) {
        square[cell] = value;
        fill(square, later, used | (1 << value), catalogue);
    }
}

/// Each group's pattern in reading order. Cells with the same letter add up to 17.
#[rustfmt::skip]
const DUDENEY_PATTERNS: [&str; 12] = [
    "abcdefghcdabghef", "abcdbadcefghfehg", "abcdefghhgfedcba", "aabbccddeeffgghh",
    "ababcdcdefefghgh", "abbacddceffeghhg", "abbaccddeeffghhg", "ababcddceffeghgh",
    "aabbcddceffegghh", "abbacdcdefefghhg", "aabbcdefgghhdcfe", "ababcdcdefghghef",
];

/// Dudeney's group, from 1: the pattern that some rotation or reflection of the square has.
pub(super) fn dudeney_group(square: &Catalogued) -> Option<u8> {
    for (group, pattern) in (1..).zip(DUDENEY_PATTERNS) {
        if Symmetry::all().any(|symmetry| has_pattern(symmetry.image(ORDER, square), pattern)) {
            return Some(group);
        }
    }
    None
}

fn has_pattern(values: impl Iterator<Item = i64>, pattern: &str) -> bool {
    let mut pair_totals = [0; CELLS / 2];
    for (letter, value) in pattern.bytes().zip(values) {
        pair_totals[usize::from(letter - b'a')] += value;
    }
    pair_totals.iter().all(|&total| total == SUM / 2)
}
