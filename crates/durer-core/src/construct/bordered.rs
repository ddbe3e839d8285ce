//! A bordered square. Each ring takes the smallest and the largest values left, and every value in
//! it faces its complement, so each inner square is magic too.
//!
//! A ring is given by its top row and left column, as signed steps: +t is the ring's t-th smallest
//! value, and −t is the complement of that.

use super::matlab;

#[inline]
pub(super) fn cell(order: usize, row: usize, column: usize) -> usize {
    let margin = row.min(column).min(order - 1 - row.max(column));
    let margin = if order.is_multiple_of(2) {
        margin.min(order / 2 - 2)
    } else {
        margin
    };
    let (side, row, column) = (order - 2 * margin, row - margin, column - margin);
    let below = (order * order - side * side) / 2;
    if side == 1 || side == 4 {
        return below + matlab::cell(side, row, column);
    }
    let (last, ring) = (side - 1, if side % 2 == 1 { odd_ring } else { even_ring });
    let step = match (row, column) {
        (0, _) => ring(side, Edge::Top, column),
        (_, 0) if row == last => -ring(side, Edge::Top, last),
        _ if row == last && column == last => -ring(side, Edge::Top, 0),
        _ if row == last => -ring(side, Edge::Top, column),
        (_, 0) => ring(side, Edge::Left, row),
        _ => -ring(side, Edge::Left, row),
    };
    let small = below + step.unsigned_abs();
    if step > 0 {
        small
    } else {
        order * order + 1 - small
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Top,
    Left,
}

/// The top row takes the odd steps and the left column the even ones; the three middle steps differ.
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

/// A ring of side 6 or 8, lengthened by runs of four steps with the signs + − − +, which cancel.
fn even_ring(side: usize, edge: Edge, place: usize) -> isize {
    let (corners, top, left): ([isize; 2], &[isize], &[isize]) = match side % 4 {
        2 => ([1, 6], &[-2, -3, 5, -7], &[-4, -9, 10, 8]),
        _ => ([1, 2], &[-3, -4, -5, -6, 7, 8], &[10, -9, 11, -12, 14, -13]),
    };
    if place == 0 || place == side - 1 {
        return corners[place.min(1)];
    }
    let base = if edge == Edge::Top { top } else { left };
    let Some(extra) = (place - 1).checked_sub(base.len()) else {
        return base[place - 1];
    };
    let step =
        (2 * base.len() + 3 + extra / 4 * 8 + usize::from(edge == Edge::Left) * 4 + extra % 4)
            as isize;
    if matches!(extra % 4, 1 | 2) {
        -step
    } else {
        step
    }
}
