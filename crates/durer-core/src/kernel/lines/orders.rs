//! The orders of a matrix's rows and columns that the clues allow, and the diagonals they give.
//!
//! A transversal takes one cell from each row and each column, so a matrix has 120. Every order
//! makes two of them the diagonals, and many orders make the same two. So the orders are gone
//! through once, here, and a matrix then needs only the distinct pairs.

use std::collections::BTreeMap;

use super::clues::CluedLines;
use super::mask::ORDER;

pub(super) const TRANSVERSALS: usize = 120;

/// As a transversal: the row in each column. As an order: the place in the grid of each line.
pub(super) type Permutation = [usize; ORDER];

/// Two transversals that are the diagonals in some order, as indices into `permutations()`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct DiagonalPair {
    pub low: u8,
    pub high: u8,
}

pub(super) struct Orders {
    /// In ascending order, each as often as it counts. A semi-magic square has no diagonals.
    pub diagonal_pairs: Option<Vec<DiagonalPair>>,
    /// The squares that each such pair, or each semi-magic matrix, stands for.
    pub weight: u64,
}

/// One way to lay a matrix on the grid: its rows take any of some orders, and so do its columns.
pub(super) struct Orientation {
    row_orders: Vec<Permutation>,
    column_orders: Vec<Permutation>,
    /// The matrix's rows become the grid's columns.
    pub is_transposed: bool,
}

impl Orientation {
    pub(super) fn new(rows: &CluedLines, columns: &CluedLines, is_transposed: bool) -> Self {
        let keeping_clues = |lines: &CluedLines| {
            let mut orders = permutations();
            orders.retain(|order| order.starts_with(&lines.places));
            orders
        };
        Self {
            row_orders: keeping_clues(rows),
            column_orders: keeping_clues(columns),
            is_transposed,
        }
    }

    /// Visits each order of the rows with each of the columns, and the diagonals that they give.
    pub(super) fn for_each_order(
        &self,
        mut visit: impl FnMut(&Permutation, &Permutation, DiagonalPair),
    ) {
        let transversals = permutations();
        for row_order in &self.row_orders {
            for column_order in &self.column_orders {
                let pair = diagonals(row_order, column_order, &transversals);
                visit(row_order, column_order, pair);
            }
        }
    }

    fn len(&self) -> u64 {
        (self.row_orders.len() * self.column_orders.len()) as u64
    }
}

impl Orders {
    pub(super) fn semi_magic(orientations: &[Orientation]) -> Self {
        Self {
            diagonal_pairs: None,
            weight: orientations.iter().map(Orientation::len).sum(),
        }
    }

    pub(super) fn magic(orientations: &[Orientation]) -> Self {
        let mut times: BTreeMap<DiagonalPair, u64> = BTreeMap::new();
        for orientation in orientations {
            orientation.for_each_order(|_, _, pair| *times.entry(pair).or_default() += 1);
        }
        let weight = times.values().copied().fold(0, num_integer::gcd);
        let mut pairs = Vec::new();
        for (pair, times) in times {
            pairs.extend(std::iter::repeat_n(pair, (times / weight) as usize));
        }
        Self {
            diagonal_pairs: Some(pairs),
            weight,
        }
    }
}

fn diagonals(
    row_order: &Permutation,
    column_order: &Permutation,
    transversals: &[Permutation],
) -> DiagonalPair {
    let mut row_at = [0; ORDER];
    for (row, &place) in row_order.iter().enumerate() {
        row_at[place] = row;
    }
    let index = |wanted: Permutation| transversals.partition_point(|known| *known < wanted) as u8;
    let falling = index(column_order.map(|place| row_at[place]));
    let rising = index(column_order.map(|place| row_at[ORDER - 1 - place]));
    DiagonalPair {
        low: falling.min(rising),
        high: falling.max(rising),
    }
}

/// All 120, in ascending order: the five-digit numbers in base 5 that have every digit.
pub(super) fn permutations() -> Vec<Permutation> {
    let digits = |number: usize| [4, 3, 2, 1, 0].map(|power| number / ORDER.pow(power) % ORDER);
    (0..ORDER.pow(ORDER as u32))
        .map(digits)
        .filter(|digits| (0..ORDER).all(|digit| digits.contains(&digit)))
        .collect()
}
