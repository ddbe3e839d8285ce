//! The cells of a batch of matrices, one matrix to a lane.
//!
//! ```text
//! lane, or matrix          0    1    2   …  511
//! columns[column][row]    16    3    9   …   22     less the least value, modulo the word's size
//! ```

use super::batch::{BATCH, Batch, Word};
use super::columns::GROUPS;
use super::lane_set::LaneSet;
use super::mask::MOST_ORDER;
use super::matrices::{Matrices, rank_in};
use super::setting::Setting;

/// The values from this squeezed rank on are further above their ranks, by `width`.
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

pub(super) struct Cells<'a, W> {
    setting: &'a Setting,
    pub sum: W,
    /// A value is its rank, plus each of these that it has reached. They descend.
    gaps: Vec<Gap<W>>,
    /// One for each column with clues but the first, which the pivot already keeps in its place.
    witnesses: Vec<Witness<W>>,
    pub columns: Vec<[Batch<W>; MOST_ORDER]>,
}

impl<'a, W: Word> Cells<'a, W> {
    pub(super) fn new(setting: &'a Setting) -> Self {
        Self {
            setting,
            sum: W::wrap(setting.sum - setting.order as i64 * setting.values[0]),
            gaps: Vec::new(),
            witnesses: witnesses(setting),
            columns: vec![[Batch::splat(W::zero()); MOST_ORDER]; setting.order],
        }
    }

    pub(super) fn has_witnesses(&self) -> bool {
        !self.witnesses.is_empty()
    }

    /// Ranks are among the values that the first row leaves.
    pub(super) fn choose_first(&mut self, first: u64) {
        let values = &self.setting.values;
        let others = (0..values.len()).filter(|rank| first >> rank & 1 == 0);
        let mut expected = values[0];
        self.gaps.clear();
        for (rank, value) in (0..).zip(others.map(|rank| values[rank])) {
            if value > expected {
                self.gaps.push(Gap {
                    rank: W::wrap(rank),
                    width: W::wrap(value - expected),
                });
            }
            expected = value + 1;
        }
        self.gaps.reverse();
    }

    /// Takes the matrices from `start` on. The first row and last column follow from the line sum.
    #[inline(always)]
    pub(super) fn unpack(&mut self, matrices: &Matrices, start: usize) {
        let order = self.setting.order;
        let (last_column, stored) = self.columns.split_last_mut().expect("there are columns");
        let last_column = &mut last_column[..order];
        last_column.fill(Batch::splat(self.sum));
        let outer = (stored.len() > GROUPS).then_some(&matrices.outer);
        for (column, codes) in stored
            .iter_mut()
            .zip(outer.into_iter().chain(&matrices.inner))
        {
            let codes = &codes[start..][..BATCH];
            let [top, lower @ ..] = column;
            let mut rest = Batch::splat(self.sum);
            for (rows_below, cell) in lower[..order - 1].iter_mut().rev().enumerate() {
                let mut values = Batch::of(|lane| W::wrap(rank_in(codes[lane], rows_below).into()));
                for &Gap { rank, width } in &self.gaps {
                    for value in &mut values.lanes {
                        let width = if *value >= rank { width } else { W::zero() };
                        *value = value.wrapping_add(&width);
                    }
                }
                rest = rest.minus(&values);
                *cell = values;
            }
            *top = rest;
            for (last, cell) in last_column.iter_mut().zip(column) {
                *last = last.minus(cell);
            }
        }
        self.bring_clued_columns_forward();
    }

    /// The pairs of diagonals assume that the columns with clues come first, and in their order.
    /// So in each lane, a later column that holds a place's witness is swapped into that place.
    #[inline(always)]
    fn bring_clued_columns_forward(&mut self) {
        let order = self.setting.order;
        for (place, &Witness { row, value }) in (1..).zip(&self.witnesses) {
            let (front, back) = self.columns.split_at_mut(place + 1);
            for later in back {
                let telltale = later[row];
                for (here, there) in front[place][..order].iter_mut().zip(later) {
                    for lane in 0..BATCH {
                        // A mask leaves no choice for the compiler to vectorise. Rust 1.95 gets
                        // some forms of `if` wrong here, for AVX2 and 64-bit words.
                        let mask = W::wrap(-i64::from(telltale.lanes[lane] == value));
                        let change = (here.lanes[lane] ^ there.lanes[lane]) & mask;
                        here.lanes[lane] = here.lanes[lane] ^ change;
                        there.lanes[lane] = there.lanes[lane] ^ change;
                    }
                }
            }
        }
    }

    /// Those of the matrices that keep the clues. The last column was never tested, so it may hold
    /// the clues of two columns.
    #[inline(always)]
    pub(super) fn keeping_clues(&self, mut matrices: LaneSet) -> LaneSet {
        for (column, &Witness { row, value }) in self.columns[1..].iter().zip(&self.witnesses) {
            let cell = &column[row];
            matrices = matrices & LaneSet::of(|lane| cell.lanes[lane] == value);
        }
        matrices
    }

    /// The ranks of one matrix among all the values, a column at a time.
    pub(super) fn ranks(&self, lane: usize) -> [u8; MOST_ORDER * MOST_ORDER] {
        let Setting { values, order, .. } = self.setting;
        let is_range = values[values.len() - 1] - values[0] < values.len() as i64;
        let mut ranks = [0; MOST_ORDER * MOST_ORDER];
        for (ranks, column) in ranks.chunks_mut(*order).zip(&self.columns) {
            for (rank, cell) in ranks.iter_mut().zip(column) {
                let offset: u64 = cell.lanes[lane].into();
                *rank = if is_range {
                    offset as u8
                } else {
                    values.partition_point(|&value| value < values[0] + offset as i64) as u8
                };
            }
        }
        ranks
    }
}

fn witnesses<W: Word>(setting: &Setting) -> Vec<Witness<W>> {
    let witness = |column: &u64| {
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
