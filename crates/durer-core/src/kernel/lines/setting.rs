//! What the values and the clues allow: the lines, and the orders of rows and columns.
//!
//! A matrix has the rows and columns that hold clues first; the others are in no particular order.
//! Two symmetries may halve the work. Transposition keeps the matrices whose first column does not
//! rank below their first row. Complement keeps one of each split into rows and its complement.

use std::collections::BTreeMap;

use crate::algebra::{BLANK, Problem};

pub(super) const ALL_VALUES: u32 = (1 << 25) - 1;

/// For each column of a matrix, a row.
pub(super) type Permutation = [usize; 5];

/// The rows, or the columns, that hold clues.
#[derive(Clone, Default)]
pub(super) struct Labels {
    /// The clue values in each.
    pub clues: Vec<u32>,
    /// Where each lies in the grid.
    places: Vec<usize>,
}

impl Labels {
    fn new(clues: impl Iterator<Item = (usize, u32)>) -> Self {
        let mut labels = Self::default();
        for (place, value) in clues {
            match labels.places.iter().position(|&known| known == place) {
                Some(index) => labels.clues[index] |= value,
                None => {
                    labels.places.push(place);
                    labels.clues.push(value);
                }
            }
        }
        labels
    }

    /// The share of all splits into five lines that keep these clues together and apart.
    pub(super) fn share(&self) -> f64 {
        let (mut share, mut cells) = (1.0, 25.0);
        for (line, clues) in (0..).zip(&self.clues) {
            share *= f64::from(5 - line);
            for placed in 0..clues.count_ones() {
                (share, cells) = (share * f64::from(5 - placed) / cells, cells - 1.0);
            }
        }
        share
    }

    fn allow(&self, line: u32) -> bool {
        let held = line & self.clues.iter().sum::<u32>();
        held == 0 || self.clues.contains(&held)
    }

    /// The ways to give each of the matrix's lines a place.
    fn orders(&self) -> Vec<Permutation> {
        permutations()
            .into_iter()
            .filter(|order| order.starts_with(&self.places))
            .collect()
    }
}

pub(super) struct Setting {
    pub values: [i64; 25],
    pub sum: i64,
    /// The value that the first row and the first column share, as a mask.
    pub pivot: u32,
    pub rows: Labels,
    pub columns: Labels,
    pub row_lines: Vec<u32>,
    pub column_lines: Vec<u32>,
    pub transposes: bool,
    pub complements: bool,
    /// Pairs of indices into `permutations()` that can be the two diagonals, each as often as it
    /// counts. A semi-magic square has no diagonals.
    pub diagonal_pairs: Option<Vec<[u8; 2]>>,
    /// The squares that each such pair, or each semi-magic matrix, stands for.
    pub weight: u64,
}

impl Setting {
    pub(super) fn new(problem: &Problem) -> Option<Self> {
        let given = || {
            problem
                .given
                .iter()
                .copied()
                .enumerate()
                .filter(|clue| clue.1 != BLANK)
        };
        let mut values: Vec<i64> = problem
            .pool
            .iter()
            .chain(given().map(|clue| clue.1))
            .collect();
        values.sort_unstable();
        values.dedup();
        let (values, sum): ([i64; 25], _) = (values.try_into().ok()?, problem.row_total()?);
        let clues = || {
            given().map(|(cell, value)| (cell, 1 << values.partition_point(|&other| other < value)))
        };
        let mut rows = Labels::new(clues().map(|(cell, value)| (cell / 5, value)));
        let mut columns = Labels::new(clues().map(|(cell, value)| (cell % 5, value)));
        if columns.clues.len() < rows.clues.len() {
            // Clues that share a row leave few splits into rows, so count the transposed puzzle.
            std::mem::swap(&mut rows, &mut columns);
        }
        let transposes = rows.clues == columns.clues;
        let mut orders = vec![(rows.orders(), columns.orders())];
        orders.extend(transposes.then(|| (columns.orders(), rows.orders())));
        let (diagonal_pairs, weight) = match problem.puzzle.rules().has_diagonals() {
            true => Some(diagonal_pairs(&orders)).map(|(pairs, weight)| (Some(pairs), weight))?,
            false => (
                None,
                orders
                    .iter()
                    .map(|(rows, columns)| (rows.len() * columns.len()) as u64)
                    .sum(),
            ),
        };
        let lines = lines(&values, sum);
        Some(Self {
            pivot: clues().next().map_or(1 << 12, |clue| clue.1),
            row_lines: lines
                .iter()
                .copied()
                .filter(|&line| rows.allow(line))
                .collect(),
            column_lines: lines
                .iter()
                .copied()
                .filter(|&line| columns.allow(line))
                .collect(),
            complements: rows.clues.is_empty()
                && (0..25).all(|rank| values[rank] + values[24 - rank] == 2 * values[12]),
            values,
            sum,
            rows,
            columns,
            transposes,
            diagonal_pairs,
            weight,
        })
    }

    /// How far apart two sums of five values can be.
    pub(super) fn sum_range(&self) -> i64 {
        self.values[20..].iter().sum::<i64>() - self.values[..5].iter().sum::<i64>()
    }

    /// Orders the lines through the pivot; a line and its complement rank alike.
    pub(super) fn rank(&self, line: u32) -> u32 {
        if self.complements {
            line.min(complement(line))
        } else {
            line
        }
    }

    /// The value that row `index` must hold: a clue, or else the smallest of those left.
    #[inline(always)]
    pub(super) fn anchor(&self, index: usize, free: u32) -> u32 {
        let among = self.rows.clues.get(index).copied().unwrap_or(free);
        among & among.wrapping_neg()
    }
}

#[inline(always)]
pub(super) fn complement(line: u32) -> u32 {
    line.reverse_bits() >> 7
}

pub(super) fn permutations() -> Vec<Permutation> {
    let digits = |code: usize| [625, 125, 25, 5, 1].map(|unit| code / unit % 5);
    (0..3125)
        .map(digits)
        .filter(|digits| digits.iter().fold(0, |seen, digit| seen | 1 << digit) == 31)
        .collect()
}

/// Every set of five values with the sum, in ascending order.
fn lines(values: &[i64; 25], sum: i64) -> Vec<u32> {
    fn extend(values: &[i64], line: u32, rest: i64, lines: &mut Vec<u32>) {
        if line.count_ones() == 4 {
            return lines.extend(values.binary_search(&rest).map(|rank| line | 1 << rank));
        }
        (0..values.len()).for_each(|rank| {
            extend(
                &values[..rank],
                line | 1 << rank,
                rest - values[rank],
                lines,
            )
        });
    }
    let mut lines = Vec::new();
    extend(values, 0, sum, &mut lines);
    lines
}

fn diagonal_pairs(orders: &[(Vec<Permutation>, Vec<Permutation>)]) -> (Vec<[u8; 2]>, u64) {
    let all = permutations();
    let mut times: BTreeMap<[u8; 2], u64> = BTreeMap::new();
    for (row_orders, column_orders) in orders {
        for row_order in row_orders {
            let mut row_at = [0; 5];
            row_order
                .iter()
                .enumerate()
                .for_each(|(row, &place)| row_at[place] = row);
            for column_order in column_orders {
                let diagonals = [
                    column_order.map(|place| row_at[place]),
                    column_order.map(|place| row_at[4 - place]),
                ];
                let [one, other] =
                    diagonals.map(|diagonal| all.partition_point(|known| *known < diagonal) as u8);
                *times.entry([one.min(other), one.max(other)]).or_default() += 1;
            }
        }
    }
    let weight = times
        .values()
        .fold(0, |common, &times| num_integer::gcd(common, times));
    let repeated =
        |(pair, times): ([u8; 2], u64)| std::iter::repeat_n(pair, (times / weight) as usize);
    (times.into_iter().flat_map(repeated).collect(), weight)
}
