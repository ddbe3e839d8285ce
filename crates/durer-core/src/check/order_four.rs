//! The two classic catalogues of the normal squares of order 4.

use std::sync::LazyLock;

use crate::model::symmetry::{Symmetry, is_least, least_image};

type Square = [i64; 16];

const SUM: i64 = 34;

/// The squares in Frénicle's form, in lexicographic order. They are enumerated on first use.
static CATALOGUE: LazyLock<Vec<Square>> = LazyLock::new(|| {
    let mut squares = Vec::new();
    fill(&mut [0; 16], 0, 0, &mut |square| {
        if is_least(4, square) {
            squares.push(*square);
        }
    });
    squares.sort_unstable();
    squares
});

/// The square's place in the catalogue, from 1.
pub(super) fn frenicle_index(square: &Square) -> usize {
    let own = least_image(4, square);
    CATALOGUE.partition_point(|other| other[..] <= own[..])
}

/// Visits every normal square. The four corners, and the four middle cells, also sum to 34.
fn fill(square: &mut Square, step: usize, used: u32, visit: &mut impl FnMut(&Square)) {
    /// Each cell, and the three earlier cells that decide it, if any do.
    #[rustfmt::skip]
    const STEPS: [(usize, &[usize]); 16] = [
        (0, &[]), (3, &[]), (12, &[]), (15, &[0, 3, 12]),
        (5, &[]), (10, &[0, 5, 15]), (6, &[]), (9, &[3, 6, 12]),
        (1, &[]), (2, &[0, 1, 3]), (13, &[1, 5, 9]), (14, &[2, 6, 10]),
        (4, &[]), (7, &[4, 5, 6]), (8, &[0, 4, 12]), (11, &[8, 9, 10]),
    ];
    let Some(&(cell, deciders)) = STEPS.get(step) else {
        // The last row and column follow from the others, since the values add up to 4 × 34.
        return visit(square);
    };
    let rest = SUM - deciders.iter().map(|&decider| square[decider]).sum::<i64>();
    let values = if deciders.is_empty() {
        1..=16
    } else {
        rest.max(1)..=rest.min(16)
    };
    for value in values.filter(|value| used >> value & 1 == 0) {
        square[cell] = value;
        fill(square, step + 1, used | 1 << value, visit);
    }
}

/// Dudeney's group, by the pattern that the pairs with the sum 17 make.
pub(super) fn dudeney_group(square: &Square) -> Option<u8> {
    /// Cells with the same letter are a pair; one string a group, in reading order.
    #[rustfmt::skip]
    const PATTERNS: [&str; 12] = [
        "abcdefghcdabghef", "abcdbadcefghfehg", "abcdefghhgfedcba", "aabbccddeeffgghh",
        "ababcdcdefefghgh", "abbacddceffeghhg", "abbaccddeeffghhg", "ababcddceffeghgh",
        "aabbcddceffegghh", "abbacdcdefefghhg", "aabbcdefgghhdcfe", "ababcdcdefghghef",
    ];
    let matches = |pattern: &str| {
        Symmetry::all().any(|symmetry| {
            let mut totals = [0; 8];
            pattern
                .bytes()
                .zip(symmetry.image(4, square))
                .for_each(|(pair, value)| totals[usize::from(pair - b'a')] += value);
            totals == [SUM / 2; 8]
        })
    };
    (1..)
        .zip(PATTERNS)
        .find(|(_, pattern)| matches(pattern))
        .map(|(group, _)| group)
}
