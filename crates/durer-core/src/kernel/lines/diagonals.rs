//! Counts the pairs of diagonals in a batch of semi-magic matrices, one matrix to a lane.
//!
//! Each of the 120 permutations is tested for the magic sum, and then the pairs that can be made the
//! two diagonals are counted. No step depends on the data, so the compiler vectorises all of it.

use num_traits::{AsPrimitive, WrappingAdd, WrappingSub, Zero};

use super::Tally;
use super::setting::{Setting, permutations};

const BATCH: usize = 128;
/// Matrices pile up to this many before they are counted.
const BACKLOG: usize = 4 * BATCH;
/// In a first column's code: the matrix does not also stand for its complement.
pub(super) const SINGLE: u32 = 1 << 31;

/// An unsigned integer that holds a value modulo its size.
pub(super) trait Lane: Copy + Ord + Zero + WrappingAdd + WrappingSub + 'static {
    fn wrap(value: i64) -> Self;
}

impl<L: Copy + Ord + Zero + WrappingAdd + WrappingSub + 'static> Lane for L
where
    i64: AsPrimitive<L>,
{
    #[inline(always)]
    fn wrap(value: i64) -> Self {
        value.as_()
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Batch<T>([T; BATCH]);

impl<T: Copy> Batch<T> {
    #[inline(always)]
    fn update<U: Copy>(&mut self, other: &Batch<U>, operation: impl Fn(T, U) -> T) {
        for lane in 0..BATCH {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
    }
}

/// The codes of each matrix's first four columns.
pub(super) struct Matrices {
    columns: [Vec<u32>; 4],
    pub len: usize,
}

impl Matrices {
    /// The next `count` places of each column. The columns grow on demand, since the worst case is
    /// far above the usual one, and every thread has its own.
    #[inline(always)]
    pub(super) fn room_for(&mut self, count: usize) -> [&mut [u32]; 4] {
        // The last batch is read whole, even if it is not full.
        let needed = self.len + count + BATCH;
        if self.columns[0].len() < needed {
            self.grow(needed);
        }
        let (start, [first, second, third, fourth]) = (self.len, &mut self.columns);
        [
            &mut first[start..][..count],
            &mut second[start..][..count],
            &mut third[start..][..count],
            &mut fourth[start..][..count],
        ]
    }

    #[cold]
    fn grow(&mut self, needed: usize) {
        for column in &mut self.columns {
            column.resize(needed.next_power_of_two(), 0);
        }
    }
}

/// A permutation, and those that it pairs with.
struct Star {
    centre: u8,
    partners: Vec<u8>,
}

pub(super) struct Diagonals<L> {
    pub matrices: Matrices,
    tally: Tally,
    weight: u64,
    sum: L,
    /// A value is its rank, plus each of these gaps whose rank it has reached.
    gaps: Vec<(L, L)>,
    /// For the second and later columns with clues: the row and the value of one.
    witnesses: Vec<(usize, L)>,
    /// The permutations in use: the index, and the row in each column.
    tests: Vec<(u8, [u8; 5])>,
    /// In runs that have fewer than 256 pairs, so that a byte can count them.
    stars: Option<Vec<Vec<Star>>>,
    /// By column and row.
    cells: [[Batch<L>; 5]; 5],
    /// By two rows: the sum of the first two columns, and what the last two leave of the line sum.
    heads: [Batch<L>; 25],
    rests: [Batch<L>; 25],
    /// −1 where a permutation has the sum.
    hits: [Batch<u8>; 128],
}

impl<L: Lane> Diagonals<L> {
    pub(super) fn new(setting: &Setting) -> Self {
        let values = setting.values.map(|value| value - setting.values[0]);
        let gaps = (1..25).map(|rank| {
            (
                L::wrap(rank as i64),
                L::wrap(values[rank] - values[rank - 1] - 1),
            )
        });
        let witness = |&clues: &u32| {
            let rank = clues.trailing_zeros();
            let row = setting
                .rows
                .clues
                .iter()
                .position(|row| row >> rank & 1 == 1);
            (row.unwrap_or(0), L::wrap(values[rank as usize]))
        };
        let pairs = setting.diagonal_pairs.as_deref();
        let tests = (0..)
            .zip(permutations())
            .filter(|(index, _)| pairs.unwrap_or(&[]).as_flattened().contains(index));
        let star = |run: &[[u8; 2]]| Star {
            centre: run[0][0],
            partners: run.iter().map(|pair| pair[1]).collect(),
        };
        let stars = |run: &[[u8; 2]]| {
            run.chunk_by(|one, other| one[0] == other[0])
                .map(star)
                .collect()
        };
        let zero = Batch([L::zero(); BATCH]);
        Self {
            matrices: Matrices {
                columns: Default::default(),
                len: 0,
            },
            tally: Tally::default(),
            weight: setting.weight,
            sum: L::wrap(setting.sum - 5 * setting.values[0]),
            gaps: gaps.filter(|gap| !gap.1.is_zero()).collect(),
            witnesses: setting.columns.clues.iter().skip(1).map(witness).collect(),
            tests: tests
                .map(|(index, rows)| (index, rows.map(|row| row as u8)))
                .collect(),
            stars: pairs.map(|pairs| pairs.chunks(255).map(stars).collect()),
            cells: [[zero; 5]; 5],
            heads: [zero; 25],
            rests: [zero; 25],
            hits: [Batch([0; BATCH]); 128],
        }
    }

    /// Counts whole batches from the end, once enough are waiting.
    #[inline(always)]
    pub(super) fn drain(&mut self) {
        if self.matrices.len >= BACKLOG {
            self.count_down_to(self.matrices.len % BATCH);
        }
    }

    #[inline(always)]
    pub(super) fn finish(&mut self) -> Tally {
        self.count_down_to(0);
        std::mem::take(&mut self.tally)
    }

    #[inline(always)]
    fn count_down_to(&mut self, left: usize) {
        while self.matrices.len > left {
            let start = self.matrices.len.saturating_sub(BATCH);
            let pairs = self.pairs_from(start);
            let codes = &self.matrices.columns[0][start..self.matrices.len];
            let weigh =
                |(&pairs, &code): (&u16, &u32)| u32::from(pairs) << u32::from(code & SINGLE == 0);
            self.tally.squares +=
                self.weight * u64::from(pairs.0.iter().zip(codes).map(weigh).sum::<u32>());
            self.tally.nodes += codes.len() as u64;
            self.matrices.len = start;
        }
    }

    #[inline(always)]
    fn pairs_from(&mut self, start: usize) -> Batch<u16> {
        let mut total = Batch([u16::from(self.stars.is_none()); BATCH]);
        if self.stars.is_none() && self.witnesses.is_empty() {
            return total;
        }
        self.unpack(start);
        self.bring_clue_columns_forward();
        self.test_permutations();
        for run in self.stars.iter().flatten() {
            let mut pairs = Batch([0u8; BATCH]);
            for star in run {
                let mut partners = Batch([0u8; BATCH]);
                for &partner in &star.partners {
                    partners.update(&self.hits[usize::from(partner % 128)], u8::wrapping_sub);
                }
                partners.update(
                    &self.hits[usize::from(star.centre % 128)],
                    |partners, hit| partners & hit,
                );
                pairs.update(&partners, u8::wrapping_add);
            }
            total.update(&pairs, |total, pairs| total + u16::from(pairs));
        }
        // The last column was never tested, so it may hold the clues of two columns.
        for (column, &(row, value)) in self.cells[1..].iter().zip(&self.witnesses) {
            total.update(
                &column[row],
                |total, cell| if cell == value { total } else { 0 },
            );
        }
        total
    }

    /// Fills `cells` from the codes. The last row and column follow from the line sum.
    #[inline(always)]
    fn unpack(&mut self, start: usize) {
        let [known @ .., last] = &mut self.cells;
        *last = [Batch([self.sum; BATCH]); 5];
        for (cells, codes) in known.iter_mut().zip(&self.matrices.columns) {
            let codes = &codes[start..][..BATCH];
            let mut bottom = Batch([self.sum; BATCH]);
            for (row, cell) in cells[..4].iter_mut().enumerate() {
                let mut ranks = Batch([L::zero(); BATCH]);
                for (rank, code) in ranks.0.iter_mut().zip(codes) {
                    *rank = L::wrap((code >> (8 * row) & 31).into());
                }
                *cell = ranks;
                for &(from, gap) in &self.gaps {
                    cell.update(&ranks, |value, rank| {
                        value.wrapping_add(&if rank >= from { gap } else { L::zero() })
                    });
                }
                bottom.update(cell, |rest, value| rest.wrapping_sub(&value));
            }
            cells[4] = bottom;
            for (rest, cell) in last.iter_mut().zip(cells) {
                rest.update(cell, |rest, value| rest.wrapping_sub(&value));
            }
        }
    }

    #[inline(always)]
    fn bring_clue_columns_forward(&mut self) {
        for (place, &(row, value)) in (1..).zip(&self.witnesses) {
            let (front, back) = self.cells.split_at_mut(place + 1);
            for other in back {
                let witness = other[row];
                for (here, there) in front[place].iter_mut().zip(other) {
                    for lane in 0..BATCH {
                        let (one, two) = (here.0[lane], there.0[lane]);
                        (here.0[lane], there.0[lane]) = if witness.0[lane] == value {
                            (two, one)
                        } else {
                            (one, two)
                        };
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn test_permutations(&mut self) {
        let cells = &self.cells;
        for one in 0..5 {
            for other in (0..5).filter(|&other| other != one) {
                let (head, rest) = (
                    &mut self.heads[5 * one + other].0,
                    &mut self.rests[5 * one + other].0,
                );
                for lane in 0..BATCH {
                    head[lane] = cells[0][one].0[lane].wrapping_add(&cells[1][other].0[lane]);
                    rest[lane] = self
                        .sum
                        .wrapping_sub(&cells[3][one].0[lane])
                        .wrapping_sub(&cells[4][other].0[lane]);
                }
            }
        }
        for &(index, rows) in &self.tests {
            let (head, rest) = (
                &self.heads[usize::from(5 * rows[0] + rows[1])],
                &self.rests[usize::from(5 * rows[3] + rows[4])],
            );
            let (middle, hits) = (
                &cells[2][usize::from(rows[2])],
                &mut self.hits[usize::from(index % 128)],
            );
            for lane in 0..BATCH {
                hits.0[lane] = u8::from(head.0[lane].wrapping_add(&middle.0[lane]) == rest.0[lane])
                    .wrapping_neg();
            }
        }
    }
}
