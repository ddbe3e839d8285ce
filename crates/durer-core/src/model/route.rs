//! The way that a line runs through a square, from which its cells are computed on demand.
//!
//! A large grid's lines would fill the memory if their cells were stored. Positions wrap round, as
//! on a torus, which is how a broken diagonal stays one straight route.

use std::ops::{Add, Mul, Sub};

/// A place in the grid, or a move between two places. Rows count downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Offset {
    rows: isize,
    columns: isize,
}

impl Offset {
    pub(super) const DOWN: Self = Self::new(1, 0);
    pub(super) const UP: Self = Self::new(-1, 0);
    pub(super) const RIGHT: Self = Self::new(0, 1);
    pub(super) const LEFT: Self = Self::new(0, -1);

    const fn new(rows: isize, columns: isize) -> Self {
        Self { rows, columns }
    }

    pub(super) const fn at(row: usize, column: usize) -> Self {
        Self::new(row as isize, column as isize)
    }

    pub(super) const fn of_cell(cell: usize, order: usize) -> Self {
        Self::at(cell / order, cell % order)
    }

    /// The cell at this place, which may lie up to one grid's width outside the grid.
    #[inline]
    pub(super) fn cell(self, order: usize) -> usize {
        let wrap = |index: isize| match usize::try_from(index) {
            Ok(index) if index < order => index,
            Ok(index) => index - order,
            Err(_) => order - index.unsigned_abs(),
        };
        wrap(self.rows) * order + wrap(self.columns)
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.rows + other.rows, self.columns + other.columns)
    }
}

impl Sub for Offset {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.rows - other.rows, self.columns - other.columns)
    }
}

impl Mul<usize> for Offset {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        Self::new(self.rows * times as isize, self.columns * times as isize)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    /// Equal strides from `start`.
    Straight { start: Offset, stride: Offset },
    /// A V across the whole grid: it also moves by `drift` as far as the middle, and then back.
    Bent {
        start: Offset,
        stride: Offset,
        drift: Offset,
    },
    /// A 2×2 block, in reading order from its top left `corner`.
    Block { corner: Offset },
}

impl Route {
    /// The route's cell at `index`, counted from 0.
    #[inline]
    pub(super) fn cell(self, index: usize, order: usize) -> usize {
        let place = match self {
            Self::Straight { start, stride } => start + stride * index,
            Self::Bent {
                start,
                stride,
                drift,
            } => start + stride * index + drift * index.min(order - 1 - index),
            Self::Block { corner } => corner + Offset::at(index / 2, index % 2),
        };
        place.cell(order)
    }
}
