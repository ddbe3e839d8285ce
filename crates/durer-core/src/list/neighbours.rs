//! More squares from one: two parallel lines exchange some cells whose differences cancel.

use std::collections::HashSet;

use crate::algebra::BLANK;

/// The values that one family of squares may hold, and the most squares in it.
const MOST_VALUES: usize = 1 << 19;
const MOST_SQUARES: usize = 1000;
/// While a family grows, each square is held twice.
pub(super) const FAMILY_BYTES: u64 = (2 * MOST_VALUES * size_of::<i64>()) as u64;
/// The places of two lines whose subsets are tried.
const MOST_PLACES: usize = 8;
/// The pairs of lines that are tried in all.
const MOST_PAIRS: usize = 50_000;

/// Different squares, starting with `first`, that keep its given cells and its diagonals.
pub(super) fn family(first: Vec<i64>, given: &[i64], order: usize) -> Vec<Vec<i64>> {
    let room = (MOST_VALUES / first.len()).clamp(1, MOST_SQUARES);
    let is_free = |&cell: &usize| {
        given[cell] == BLANK
            && cell / order != cell % order
            && cell / order + cell % order + 1 != order
    };
    let line_pairs = (1..order).flat_map(|second| {
        (0..second).flat_map(move |first| [(first, second, order, 1), (first, second, 1, order)])
    });
    let (mut seen, mut squares) = (HashSet::from([first.clone()]), vec![first]);
    for (parent, (one, other, across, along)) in (0..)
        .flat_map(|parent| line_pairs.clone().map(move |pair| (parent, pair)))
        .take(MOST_PAIRS)
    {
        if parent >= squares.len() || squares.len() >= room {
            break;
        }
        let places = (0..order).map(|place| [one, other].map(|line| line * across + place * along));
        let places: Vec<[usize; 2]> = places
            .filter(|cells| cells.iter().all(is_free))
            .take(MOST_PLACES)
            .collect();
        // In a Gray code, each subset is one place away from the last.
        let (mut subset, mut total) = (0usize, 0);
        for step in 1..1usize << places.len() {
            let place = step.trailing_zeros() as usize;
            let difference = squares[parent][places[place][0]] - squares[parent][places[place][1]];
            subset ^= 1 << place;
            total += if subset >> place & 1 == 1 {
                difference
            } else {
                -difference
            };
            if total == 0 && squares.len() < room {
                let mut square = squares[parent].clone();
                (0..places.len())
                    .filter(|place| subset >> place & 1 == 1)
                    .for_each(|place| square.swap(places[place][0], places[place][1]));
                squares.extend(seen.insert(square.clone()).then_some(square));
            }
        }
    }
    squares
}
