//! A bordered square. Each ring takes the smallest and the largest values left, and every value in
//! it faces its complement, so each inner square is magic too.
//!
//! A ring is given by its top row and left column, as signed ranks: +t is the ring's t-th smallest
//! value, and −t is the complement of that. The ring of side 5 is:
//!
//! ```text
//!  6 −1 −3  7  4
//! −2           2
//!  5          −5
//!  8          −8
//! −4  1  3 −7 −6
//! ```

use super::matlab;

/// The sides of the innermost squares. An even one stops at 4, since order 2 has no magic square.
const ODD_CORE: usize = 1;
const EVEN_CORE: usize = 4;

#[inline]
pub(super) fn cell(order: usize, row: usize, column: usize) -> usize {
    let core = if order.is_multiple_of(2) {
        EVEN_CORE
    } else {
        ODD_CORE
    };
    let to_edge = row.min(column).min(order - 1 - row.max(column));
    let margin = to_edge.min((order - core) / 2);
    let side = order - 2 * margin;
    let (row, column) = (row - margin, column - margin);
    // The small values that the rings further out have taken.
    let taken = (order * order - side * side) / 2;
    if side == core {
        return taken + matlab::cell(side, row, column);
    }
    let rank = signed_rank(side, row, column);
    let small = taken + rank.unsigned_abs();
    if rank > 0 {
        small
    } else {
        order * order + 1 - small
    }
}

/// A corner faces the opposite corner, and any other cell the far end of its row or column.
#[inline]
fn signed_rank(side: usize, row: usize, column: usize) -> isize {
    let last = side - 1;
    let ring = if side % 2 == 1 { odd_ring } else { even_ring };
    let is_at_side = column == 0 || column == last;
    if row == 0 {
        ring(side, Edge::Top, column)
    } else if row == last && is_at_side {
        -ring(side, Edge::Top, last - column)
    } else if row == last {
        -ring(side, Edge::Top, column)
    } else if column == 0 {
        ring(side, Edge::Left, row)
    } else {
        -ring(side, Edge::Left, row)
    }
}

#[derive(Clone, Copy)]
enum Edge {
    /// With both its corners.
    Top,
    /// Without its corners.
    Left,
}

/// The top row takes the odd ranks and the left column the even ones; the three middle ones differ.
fn odd_ring(side: usize, edge: Edge, place: usize) -> isize {
    let (side, place) = (side as isize, place as isize);
    match edge {
        Edge::Top if place == 0 => side + 1,
        Edge::Top if place == side - 1 => side - 1,
        Edge::Top if 2 * place < side => 1 - 2 * place,
        Edge::Top => 2 * place + 1,
        Edge::Left if 2 * place + 1 < side => -2 * place,
        Edge::Left if 2 * place + 1 == side => side,
        Edge::Left => 2 * place + 2,
    }
}

/// The signed ranks of a small even ring: its top corners, and its edges without their corners.
struct Seed {
    corners: [isize; 2],
    top: &'static [isize],
    left: &'static [isize],
}

const SIDE_SIX: Seed = Seed {
    corners: [1, 6],
    top: &[-2, -3, 5, -7],
    left: &[-4, -9, 10, 8],
};

const SIDE_EIGHT: Seed = Seed {
    corners: [1, 2],
    top: &[-3, -4, -5, -6, 7, 8],
    left: &[10, -9, 11, -12, 14, -13],
};

/// Four consecutive ranks with these signs cancel.
const RUN_SIGNS: [isize; 4] = [1, -1, -1, 1];
const RUN: usize = RUN_SIGNS.len();

/// A ring of side 6 or 8, lengthened by runs that go to the top and to the left in turn.
fn even_ring(side: usize, edge: Edge, place: usize) -> isize {
    let seed = if side % RUN == 2 {
        &SIDE_SIX
    } else {
        &SIDE_EIGHT
    };
    let [left_corner, right_corner] = seed.corners;
    if place == 0 {
        return left_corner;
    }
    if place == side - 1 {
        return right_corner;
    }
    let (seeded, first_run) = match edge {
        Edge::Top => (seed.top, 0),
        Edge::Left => (seed.left, 1),
    };
    let Some(past_seed) = (place - 1).checked_sub(seeded.len()) else {
        return seeded[place - 1];
    };
    let seed_ranks = seed.corners.len() + seed.top.len() + seed.left.len();
    let run = first_run + 2 * (past_seed / RUN);
    let rank = seed_ranks + 1 + run * RUN + past_seed % RUN;
    RUN_SIGNS[past_seed % RUN] * rank as isize
}
