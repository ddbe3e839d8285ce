//! The orders of a matrix's rows and columns that the clues allow, and the diagonals they give.
//!
//! A transversal takes one cell from each row and each column, so a matrix has 120 or 720. Every
//! order makes two of them the diagonals, and many orders make the same two. So the orders are gone
//! through once, here, and a matrix then needs only the distinct pairs.

use super::clues::CluedLines;
use super::mask::MOST_ORDER;

/// As a transversal: the row in each column. As an order: the place in the grid of each line.
/// At order 5, it leaves the sixth where it is.
pub(super) type Permutation = [u8; MOST_ORDER];

/// Two transversals that are the diagonals in some order, as indices into `permutations`.
#[derive(Clone, Copy)]
pub(super) struct DiagonalPair {
    pub low: u16,
    pub high: u16,
}

impl DiagonalPair {
    /// Its place in a square table with a row for each of so many transversals.
    #[inline(always)]
    pub(super) fn place(self, transversals: usize) -> usize {
        transversals * usize::from(self.low) + usize::from(self.high)
    }

    fn at(place: usize, transversals: usize) -> Self {
        Self {
            low: (place / transversals) as u16,
            high: (place % transversals) as u16,
        }
    }
}

pub(super) struct Orders {
    /// In ascending order, each as often as it counts. A semi-magic square has no diagonals.
    pub diagonal_pairs: Option<Vec<DiagonalPair>>,
    /// The squares that each such pair, or each semi-magic matrix, stands for.
    pub weight: u64,
}

/// One way to lay a matrix on the grid: its rows take any of some orders, and so do its columns.
pub(super) struct Orientation {
    order: usize,
    pub row_orders: Vec<Permutation>,
    pub column_orders: Vec<Permutation>,
    /// The matrix's rows become the grid's columns.
    pub is_transposed: bool,
}

impl Orientation {
    pub(super) fn new(
        order: usize,
        rows: &CluedLines,
        columns: &CluedLines,
        is_transposed: bool,
    ) -> Self {
        let keeping_clues = |lines: &CluedLines| {
            let mut orders = permutations(order);
            orders.retain(|places| places.map(usize::from).starts_with(&lines.places));
            orders
        };
        Self {
            order,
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
        let mut indices = vec![0; MOST_ORDER.pow(MOST_ORDER as u32)];
        for (index, transversal) in (0..).zip(permutations(self.order)) {
            indices[as_number(transversal)] = index;
        }
        for row_order in &self.row_orders {
            // For each column of the grid, the matrix's row that each diagonal meets there.
            let mut falling = *row_order;
            for (row, &place) in (0..).zip(row_order) {
                falling[usize::from(place)] = row;
            }
            let mut rising = falling;
            rising[..self.order].reverse();
            for column_order in &self.column_orders {
                let index = |rows: Permutation| {
                    indices[as_number(column_order.map(|place| rows[usize::from(place)]))]
                };
                let (one, other) = (index(falling), index(rising));
                let (low, high) = (one.min(other), one.max(other));
                visit(row_order, column_order, DiagonalPair { low, high });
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

    pub(super) fn magic(order: usize, orientations: &[Orientation]) -> Self {
        let transversals = transversals(order);
        let mut times = vec![0u16; transversals * transversals];
        let mut places = Vec::new();
        for orientation in orientations {
            orientation.for_each_order(|_, _, pair| {
                let place = pair.place(transversals);
                if times[place] == 0 {
                    places.push(place as u32);
                }
                times[place] += 1;
            });
        }
        places.sort_unstable();
        let places = places.iter().map(|&place| place as usize);
        let weight = places.clone().map(|it| times[it]).fold(0, num_integer::gcd);
        let mut pairs = Vec::new();
        for place in places {
            let pair = DiagonalPair::at(place, transversals);
            pairs.extend(std::iter::repeat_n(
                pair,
                usize::from(times[place] / weight),
            ));
        }
        Self {
            diagonal_pairs: Some(pairs),
            weight: weight.into(),
        }
    }
}

/// How many transversals a matrix has.
pub(super) fn transversals(order: usize) -> usize {
    (1..=order).product()
}

/// All of them, in ascending order.
pub(super) fn permutations(order: usize) -> Vec<Permutation> {
    let mut all = vec![std::array::from_fn(|place| place as u8)];
    for place in 0..order {
        // The entries from this place on ascend, and each in turn moves to their front.
        let bring_forward = |mut permutation: Permutation, from: usize| {
            permutation[place..=from].rotate_right(1);
            permutation
        };
        let choices = |start| (place..order).map(move |from| bring_forward(start, from));
        all = all.into_iter().flat_map(choices).collect();
    }
    all
}

/// Reads its entries as digits.
fn as_number(permutation: Permutation) -> usize {
    let append = |number: usize, &digit: &u8| MOST_ORDER * number + usize::from(digit);
    permutation.iter().fold(0, append)
}
