//! More squares from one: two parallel lines exchange some cells whose differences cancel.
//!
//! Each exchanged pair of cells lies in one crossing line, whose sum stays. The two lines keep
//! theirs because the differences cancel, and the diagonals are left alone. The family grows
//! breadth first, each new square becoming a parent in its turn.

use std::collections::HashSet;

use crate::model::plain_square::PlainSquare;
use crate::presolve::BLANK;

/// The values that one family of squares may hold, and the most squares in it.
const MOST_VALUES: usize = 1 << 19;
pub(super) const MOST_SQUARES: usize = 1000;
/// While a family grows, each square is held twice.
pub(super) const FAMILY_BYTES: u64 = (2 * MOST_VALUES * size_of::<i64>()) as u64;
/// The places of two lines whose subsets are tried.
const MOST_PLACES: usize = 8;
/// The pairs of lines that are tried in all.
const MOST_PAIRS: usize = 50_000;

/// Different squares, starting with the `seeds`, that keep the given cells and some seed's
/// diagonals. There must be a seed, and no two alike.
pub(super) fn family(seeds: Vec<Vec<i64>>, given: &[i64], order: usize) -> Vec<Vec<i64>> {
    let geometry = PlainSquare {
        order,
        has_diagonals: true,
    };
    let mut family = Neighbours {
        room: (MOST_VALUES / given.len()).clamp(1, MOST_SQUARES),
        seen: seeds.iter().cloned().collect(),
        squares: seeds,
    };
    let mut pairs_tried = 0;
    let mut parent = 0;
    while parent < family.squares.len() {
        for lines in parallel_pairs(geometry) {
            if family.is_full() || pairs_tried == MOST_PAIRS {
                return family.squares;
            }
            pairs_tried += 1;
            family.add_children(parent, &free_places(geometry, lines, given));
        }
        parent += 1;
    }
    family.squares
}

/// Every two rows and every two columns, the earliest first.
fn parallel_pairs(geometry: PlainSquare) -> impl Iterator<Item = [usize; 2]> {
    let columns = geometry.columns().start;
    geometry.rows().flat_map(move |other| {
        (0..other).flat_map(move |one| [[one, other], [columns + one, columns + other]])
    })
}

/// The two lines' cells at the first places where both may move.
fn free_places(geometry: PlainSquare, lines: [usize; 2], given: &[i64]) -> Vec<[usize; 2]> {
    let is_free = |&cell: &usize| {
        let junction = geometry.junction(cell);
        given[cell] == BLANK && !junction.on_falling && !junction.on_rising
    };
    let strides = lines.map(|line| geometry.stride(line));
    (0..geometry.order)
        .map(|place| strides.map(|stride| stride.cell(place)))
        .filter(|cells| cells.iter().all(is_free))
        .take(MOST_PLACES)
        .collect()
}

struct Neighbours {
    /// The most squares that it may have.
    room: usize,
    seen: HashSet<Vec<i64>>,
    /// The same squares, in the order of their finding.
    squares: Vec<Vec<i64>>,
}

impl Neighbours {
    fn is_full(&self) -> bool {
        self.squares.len() >= self.room
    }

    /// Tries every subset of the places. In a Gray code, each is one place away from the last.
    fn add_children(&mut self, parent: usize, places: &[[usize; 2]]) {
        let mut subset = 0usize;
        let mut total = 0;
        for step in 1..1usize << places.len() {
            let place = step.trailing_zeros() as usize;
            let [one, other] = places[place];
            let difference = self.squares[parent][one] - self.squares[parent][other];
            subset ^= 1 << place;
            if subset & (1 << place) != 0 {
                total += difference;
            } else {
                total -= difference;
            }
            if total == 0 && !self.is_full() {
                self.add_child(parent, places, subset);
            }
        }
    }

    fn add_child(&mut self, parent: usize, places: &[[usize; 2]], subset: usize) {
        let mut child = self.squares[parent].clone();
        for (place, &[one, other]) in places.iter().enumerate() {
            if subset & (1 << place) != 0 {
                child.swap(one, other);
            }
        }
        if self.seen.insert(child.clone()) {
            self.squares.push(child);
        }
    }
}
