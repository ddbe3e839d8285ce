//! Counts the pairs of diagonals in a batch of semi-magic matrices, one matrix to a lane.
//!
//! Each of the 120 transversals is tested for the magic sum, and then the pairs that can be made
//! the two diagonals are counted. No step depends on the data, so the compiler vectorises it all.
//!
//! ```text
//! lane, or matrix        0    1    2   …  127
//! cells[column][row]    16    3    9   …   22     less the smallest value, modulo the word's size
//! hits[transversal]      0   −1    0   …   −1     −1 where it has the sum
//! pairs                  0    2    0   …    1
//! ```

use super::LineKernel;
use super::batch::{BATCH, Batch, Word};
use super::mask::{CELLS, ORDER};
use super::matrices::{Matrices, SINGLE, STORED_ROWS, rank_in};
use super::orders::{DiagonalPair, permutations};
use super::setting::Setting;
use crate::kernel::counter::{Found, Tally};

/// Matrices pile up to this many before they are counted.
const BACKLOG: usize = 4 * BATCH;
/// Room for the 120 transversals. An index modulo this power of two needs no bounds check.
const TRANSVERSAL_ROOM: u8 = 128;
/// The pairs of diagonals in a run: as many as a byte can count.
const RUN: usize = u8::MAX as usize;

/// The values from this rank on are further above their ranks, by `width`.
#[derive(Clone, Copy)]
struct Gap<W> {
    rank: W,
    width: W,
}

/// A clue by which its column is recognised.
#[derive(Clone, Copy)]
struct Witness<W> {
    row: usize,
    value: W,
}

#[derive(Clone, Copy)]
struct Transversal {
    /// Its index among all the permutations.
    index: u8,
    /// Its row in each column.
    rows: [u8; ORDER],
}

/// The pairs of diagonals that share one transversal, so that its hits are read once for them all.
struct Fan {
    shared: u8,
    partners: Vec<u8>,
}

pub(super) struct Diagonals<'a, W> {
    kernel: &'a LineKernel,
    pub matrices: Matrices,
    tally: Tally,
    /// The squares that each pair of diagonals, or each semi-magic matrix, stands for.
    weight: u64,
    sum: W,
    /// A value is its rank, plus each of these that it has reached. A plain range has none.
    gaps: Vec<Gap<W>>,
    /// One for each column with clues but the first, which the pivot already keeps in its place.
    witnesses: Vec<Witness<W>>,
    /// Those that are in some pair.
    transversals: Vec<Transversal>,
    /// The pairs of diagonals, in runs. A semi-magic square has none.
    runs: Option<Vec<Vec<Fan>>>,
    /// By column and row.
    cells: [[Batch<W>; ORDER]; ORDER],
    /// By `two_rows`: the sum of the first two columns, and what the last two leave of `sum`.
    heads: [Batch<W>; CELLS],
    rests: [Batch<W>; CELLS],
    hits: [Batch<u8>; TRANSVERSAL_ROOM as usize],
}

impl<'a, W: Word> Diagonals<'a, W> {
    pub(super) fn new(kernel: &'a LineKernel) -> Self {
        let setting = &kernel.setting;
        let pairs = setting.orders.diagonal_pairs.as_deref();
        let zero = Batch::splat(W::zero());
        Self {
            kernel,
            matrices: Matrices::default(),
            tally: Tally::default(),
            weight: setting.orders.weight,
            sum: W::wrap(setting.sum - ORDER as i64 * setting.values[0]),
            gaps: gaps(&setting.values),
            witnesses: witnesses(setting),
            transversals: pairs.map_or_else(Vec::new, transversals_in),
            runs: pairs.map(|pairs| pairs.chunks(RUN).map(fans).collect()),
            cells: [[zero; ORDER]; ORDER],
            heads: [zero; CELLS],
            rests: [zero; CELLS],
            hits: [Batch::splat(0); TRANSVERSAL_ROOM as usize],
        }
    }

    /// Counts whole batches from the end, once enough are waiting.
    #[inline(always)]
    pub(super) fn count_backlog(&mut self, found: &mut Found) {
        if self.matrices.len >= BACKLOG {
            self.count_down_to(self.matrices.len % BATCH, found);
        }
    }

    /// Counts every matrix that is left, and returns the tally since the last call.
    #[inline(always)]
    pub(super) fn finish(&mut self, found: &mut Found) -> Tally {
        self.count_down_to(0, found);
        std::mem::take(&mut self.tally)
    }

    #[inline(always)]
    fn count_down_to(&mut self, left: usize, found: &mut Found) {
        while self.matrices.len > left {
            let start = self.matrices.len.saturating_sub(BATCH);
            let pairs = self.count_batch(start);
            let codes = &self.matrices.columns[0][start..self.matrices.len];
            let mut total = 0;
            for (&pairs, &code) in pairs.lanes.iter().zip(codes) {
                let counts_twice = code & SINGLE == 0;
                total += u32::from(pairs) << u32::from(counts_twice);
            }
            self.tally.squares += self.weight * u64::from(total);
            self.tally.nodes += codes.len() as u64;
            if let Some(found) = found {
                for (lane, &code) in codes.iter().enumerate() {
                    if pairs.lanes[lane] > 0 {
                        self.write_squares(lane, code & SINGLE == 0, found);
                    }
                }
            }
            self.matrices.len = start;
        }
    }

    /// Appends the squares of the matrix in a lane, and perhaps those of its complement.
    #[inline(never)]
    fn write_squares(&self, lane: usize, with_complement: bool, found: &mut Vec<u8>) {
        let (mut hits, mut len) = ([0; TRANSVERSAL_ROOM as usize], 0);
        for transversal in &self.transversals {
            hits[slot(len)] = transversal.index;
            len += self.hits[slot(transversal.index)].lanes[lane] & 1;
        }
        let hits = &hits[..usize::from(len)];

        let values = &self.kernel.setting.values;
        let ranks: [u8; CELLS] = std::array::from_fn(|cell| {
            let offset: u64 = self.cells[cell / ORDER][cell % ORDER].lanes[lane].into();
            if self.gaps.is_empty() {
                offset as u8
            } else {
                values.partition_point(|&value| value < values[0] + offset as i64) as u8
            }
        });
        let layouts = self.kernel.layouts();
        layouts.write(&ranks, hits, found);
        if with_complement {
            layouts.write(&ranks.map(|rank| CELLS as u8 - 1 - rank), hits, found);
        }
    }

    /// For each matrix from `start` on: its pairs of diagonals, or 1 if it needs none, or 0 if it
    /// breaks a clue.
    #[inline(always)]
    fn count_batch(&mut self, start: usize) -> Batch<u16> {
        let is_semi_magic = self.runs.is_none();
        let mut total = Batch::splat(u16::from(is_semi_magic));
        if is_semi_magic && self.witnesses.is_empty() {
            return total;
        }
        self.unpack(start);
        self.bring_clued_columns_forward();
        self.add_up_ends();
        self.test_transversals();
        for run in self.runs.iter().flatten() {
            total.update(&self.count_run(run), |total, more| total + u16::from(more));
        }
        // The last column was never tested, so it may hold the clues of two columns.
        for (column, &Witness { row, value }) in self.cells[1..].iter().zip(&self.witnesses) {
            let if_witnessed = |total, cell| if cell == value { total } else { 0 };
            total.update(&column[row], if_witnessed);
        }
        total
    }

    /// The pairs of a run in which both transversals have the sum.
    #[inline(always)]
    fn count_run(&self, run: &[Fan]) -> Batch<u8> {
        let mut pairs = Batch::splat(0u8);
        for fan in run {
            let mut partners = Batch::splat(0u8);
            for &partner in &fan.partners {
                // A hit is −1, so this adds one for each.
                partners.update(&self.hits[slot(partner)], u8::wrapping_sub);
            }
            partners.update(&self.hits[slot(fan.shared)], |partners, hit| partners & hit);
            pairs.update(&partners, u8::wrapping_add);
        }
        pairs
    }

    /// Fills `cells` from the codes. The last row and column follow from the line sum.
    #[inline(always)]
    fn unpack(&mut self, start: usize) {
        let [stored @ .., last_column] = &mut self.cells;
        *last_column = [Batch::splat(self.sum); ORDER];
        for (column, codes) in stored.iter_mut().zip(&self.matrices.columns) {
            let codes = &codes[start..][..BATCH];
            let mut bottom = Batch::splat(self.sum);
            for (row, cell) in column[..STORED_ROWS].iter_mut().enumerate() {
                let mut ranks = Batch::splat(W::zero());
                for (rank, &code) in ranks.lanes.iter_mut().zip(codes) {
                    *rank = W::wrap(rank_in(code, row).into());
                }
                *cell = ranks;
                for &gap in &self.gaps {
                    cell.update(&ranks, |value, rank| {
                        let width = if rank >= gap.rank {
                            gap.width
                        } else {
                            W::zero()
                        };
                        value.wrapping_add(&width)
                    });
                }
                bottom.update(cell, |rest, value| rest.wrapping_sub(&value));
            }
            column[STORED_ROWS] = bottom;
            for (last, cell) in last_column.iter_mut().zip(column) {
                last.update(cell, |rest, value| rest.wrapping_sub(&value));
            }
        }
    }

    /// The pairs of diagonals assume that the columns with clues come first, and in their order.
    /// So in each lane, a later column that holds a place's witness is swapped into that place.
    #[inline(always)]
    fn bring_clued_columns_forward(&mut self) {
        for (place, &Witness { row, value }) in (1..).zip(&self.witnesses) {
            let (front, back) = self.cells.split_at_mut(place + 1);
            for later in back {
                let telltale = later[row];
                for (here, there) in front[place].iter_mut().zip(later) {
                    for lane in 0..BATCH {
                        let swaps = telltale.lanes[lane] == value;
                        let (ours, theirs) = (here.lanes[lane], there.lanes[lane]);
                        // Keep this one assignment. As two, it gives wrong counts when Rust 1.95
                        // compiles it for AVX2 and 64-bit words.
                        (here.lanes[lane], there.lanes[lane]) = if swaps {
                            (theirs, ours)
                        } else {
                            (ours, theirs)
                        };
                    }
                }
            }
        }
    }

    /// Fills `heads` and `rests`. Six transversals share each, and a test is then one addition.
    #[inline(always)]
    fn add_up_ends(&mut self) {
        let [first, second, _, fourth, fifth] = &self.cells;
        for one in 0..ORDER {
            for other in (0..ORDER).filter(|&other| other != one) {
                let head = &mut self.heads[two_rows(one as u8, other as u8)].lanes;
                let rest = &mut self.rests[two_rows(one as u8, other as u8)].lanes;
                for lane in 0..BATCH {
                    head[lane] = first[one].lanes[lane].wrapping_add(&second[other].lanes[lane]);
                    rest[lane] = self
                        .sum
                        .wrapping_sub(&fourth[one].lanes[lane])
                        .wrapping_sub(&fifth[other].lanes[lane]);
                }
            }
        }
    }

    /// Fills `hits`.
    #[inline(always)]
    fn test_transversals(&mut self) {
        for &Transversal { index, rows } in &self.transversals {
            let head = &self.heads[two_rows(rows[0], rows[1])].lanes;
            let middle = &self.cells[2][usize::from(rows[2])].lanes;
            let rest = &self.rests[two_rows(rows[3], rows[4])].lanes;
            let hits = &mut self.hits[slot(index)].lanes;
            for lane in 0..BATCH {
                let has_sum = head[lane].wrapping_add(&middle[lane]) == rest[lane];
                hits[lane] = u8::from(has_sum).wrapping_neg();
            }
        }
    }
}

/// Numbers the choices of a row in each of two columns.
#[inline(always)]
fn two_rows(one: u8, other: u8) -> usize {
    usize::from(ORDER as u8 * one + other)
}

/// A transversal's place in `hits`.
#[inline(always)]
fn slot(index: u8) -> usize {
    usize::from(index % TRANSVERSAL_ROOM)
}

fn gaps<W: Word>(values: &[i64; CELLS]) -> Vec<Gap<W>> {
    let gap_below = |rank: usize| Gap {
        rank: W::wrap(rank as i64),
        width: W::wrap(values[rank] - values[rank - 1] - 1),
    };
    (1..CELLS)
        .map(gap_below)
        .filter(|gap| !gap.width.is_zero())
        .collect()
}

fn witnesses<W: Word>(setting: &Setting) -> Vec<Witness<W>> {
    let witness = |column: &u32| {
        let rank = column.trailing_zeros() as usize;
        let mut rows = setting.rows.clues.iter();
        let row = rows.position(|clues| clues & (1 << rank) != 0);
        Witness {
            row: row.expect("a clue lies in a row as well as in a column"),
            value: W::wrap(setting.values[rank] - setting.values[0]),
        }
    };
    setting.columns.clues.iter().skip(1).map(witness).collect()
}

fn transversals_in(pairs: &[DiagonalPair]) -> Vec<Transversal> {
    let mut used = Vec::new();
    for (index, rows) in (0..).zip(permutations()) {
        if pairs
            .iter()
            .any(|pair| index == pair.low || index == pair.high)
        {
            let rows = rows.map(|row| row as u8);
            used.push(Transversal { index, rows });
        }
    }
    used
}

/// Groups ascending pairs by their first transversal.
fn fans(run: &[DiagonalPair]) -> Vec<Fan> {
    let fan = |pairs: &[DiagonalPair]| Fan {
        shared: pairs[0].low,
        partners: pairs.iter().map(|pair| pair.high).collect(),
    };
    run.chunk_by(|one, other| one.low == other.low)
        .map(fan)
        .collect()
}
