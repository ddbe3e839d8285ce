//! The units of an empty square of order 6 as docs/internals/count-state.md defines them, by plain
//! backtracking. It shares no code with the kernel.

const ORDER: usize = 6;
const CELLS: usize = ORDER * ORDER;
const ALL: u64 = (1 << CELLS) - 1;
const ORDERS_OF_LINES: u128 = 720 * 720;
const SQUARES_PER_PAIR: u128 = 96;

pub(super) struct Plain {
    lines: Vec<u64>,
    is_symmetric: bool,
    has_diagonals: bool,
}

impl Plain {
    /// The values ascend.
    pub(super) fn new(values: &[i64], has_diagonals: bool) -> Self {
        let mut sets = vec![(0u64, 0i64)];
        for (rank, value) in values.iter().enumerate() {
            let open = sets
                .iter()
                .filter(|(set, _)| set.count_ones() < ORDER as u32);
            let more: Vec<_> = open
                .map(|(set, sum)| (set | 1 << rank, sum + value))
                .collect();
            sets.extend(more);
        }
        let total: i64 = values.iter().sum();
        sets.retain(|&(set, sum)| set.count_ones() == ORDER as u32 && sum * ORDER as i64 == total);
        let ends = values[0] + values[CELLS - 1];
        Self {
            lines: sets.into_iter().map(|(set, _)| set).collect(),
            is_symmetric: (0..CELLS).all(|rank| values[rank] + values[CELLS - 1 - rank] == ends),
            has_diagonals,
        }
    }

    /// The squares of all the splits that have these rows. The first holds the least value.
    pub(super) fn squares(&self, first_rows: &[u64]) -> u128 {
        let crossing = crossing(&self.lines, first_rows);
        let mut squares = 0;
        split(&self.lines, &mut first_rows.to_vec(), &mut |rows| {
            let crossing = self::crossing(&crossing, rows);
            split(&crossing, &mut Vec::new(), &mut |columns| {
                let weight = self.weight(rows, columns);
                if weight > 0 {
                    squares += weight * self.squares_of(rows, columns, &crossing);
                }
            });
        });
        squares
    }

    /// The matrices that this one stands for. Of its images, those with the least rows share them.
    fn weight(&self, rows: &[u64], columns: &[u64]) -> u128 {
        let key = |lines: &[u64], is_complement: bool| {
            let mut lines: [u64; ORDER] = lines.try_into().unwrap();
            if is_complement {
                lines = lines.map(complement);
            }
            lines.sort_unstable();
            (lines.into_iter().find(|line| line & 1 == 1), lines)
        };
        let mut keys = vec![key(rows, false), key(columns, false)];
        if self.is_symmetric {
            keys.extend([key(rows, true), key(columns, true)]);
        }
        if keys.iter().any(|other| *other < keys[0]) {
            return 0;
        }
        (keys.len() / keys.iter().filter(|&other| *other == keys[0]).count()) as u128
    }

    /// Two transversals can be the diagonals if they differ by three swaps of two rows.
    fn squares_of(&self, rows: &[u64], columns: &[u64], crossing_rows: &[u64]) -> u128 {
        if !self.has_diagonals {
            return ORDERS_OF_LINES;
        }
        let row_of = |cell: u64| rows.iter().position(|row| row & cell != 0).unwrap();
        let as_rows = |line: u64| -> [usize; ORDER] {
            std::array::from_fn(|column| row_of(line & columns[column]))
        };
        let hits: Vec<_> = crossing(crossing_rows, columns)
            .into_iter()
            .map(as_rows)
            .collect();
        let mut pairs = 0;
        for (index, one) in hits.iter().enumerate() {
            for other in &hits[..index] {
                let is_swapped = |left: usize| {
                    let swaps =
                        |right: usize| (one[left], one[right]) == (other[right], other[left]);
                    (0..ORDER).any(|right| right != left && swaps(right))
                };
                pairs += u128::from((0..ORDER).all(is_swapped));
            }
        }
        pairs * SQUARES_PER_PAIR
    }
}

pub(super) fn complement(line: u64) -> u64 {
    line.reverse_bits() >> (64 - CELLS)
}

fn crossing(lines: &[u64], others: &[u64]) -> Vec<u64> {
    let crosses_all = |line: &u64| others.iter().all(|other| line & other != 0);
    lines.iter().copied().filter(crosses_all).collect()
}

/// Visits each way to cover the values that are left with some of the lines.
fn split(lines: &[u64], chosen: &mut Vec<u64>, visit: &mut dyn FnMut(&[u64])) {
    let left = ALL ^ chosen.iter().sum::<u64>();
    if left == 0 {
        return visit(chosen);
    }
    let fitting: Vec<u64> = lines
        .iter()
        .copied()
        .filter(|line| line & !left == 0)
        .collect();
    for &line in &fitting {
        if line.trailing_zeros() == left.trailing_zeros() {
            chosen.push(line);
            split(&fitting, chosen, visit);
            chosen.pop();
        }
    }
}
