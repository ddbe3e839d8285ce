//! Counts the squares of the waiting matrices, a batch at a time.
//!
//! `cells` unpacks a batch, `transversals` tests each of those for the magic sum, and `pairs` counts
//! the pairs of them that can be made the two diagonals. Almost no step depends on the data.

use super::LineKernel;
use super::batch::{BATCH, Word};
use super::cells::Cells;
use super::fans::{Fan, fans};
use super::lane_set::LaneSet;
use super::matrices::{Matrices, SINGLE};
use super::pairs::PairCounts;
use super::transversals::Transversals;
use crate::counter::{Found, Tally};
use crate::vector::Vector;

/// What the lanes of a batch count for.
#[derive(Clone, Copy)]
struct Weights {
    counting: LaneSet,
    /// Those of them that also stand for their complements.
    doubled: LaneSet,
}

pub(super) struct Diagonals<'a, W> {
    kernel: &'a LineKernel,
    pub matrices: Matrices,
    tally: Tally,
    cells: Cells<'a, W>,
    transversals: Transversals<W>,
    /// The pairs of diagonals. A semi-magic square has none.
    fans: Vec<Fan>,
    pairs: PairCounts,
    /// For a list: each matrix's transversals that have the sum.
    hits: Vec<u16>,
}

impl<'a, W: Word> Diagonals<'a, W> {
    pub(super) fn new(kernel: &'a LineKernel) -> Self {
        let setting = &kernel.setting;
        let pairs = setting.orders.diagonal_pairs.as_deref().unwrap_or(&[]);
        Self {
            kernel,
            matrices: Matrices::default(),
            tally: Tally::default(),
            cells: Cells::new(setting),
            transversals: Transversals::new(setting.order, pairs),
            fans: fans(setting.order, pairs),
            pairs: PairCounts::default(),
            hits: Vec::new(),
        }
    }

    /// No matrix may be waiting.
    pub(super) fn choose_first(&mut self, first: u64) {
        self.cells.choose_first(first);
    }

    /// Counts as many whole batches as are waiting.
    #[inline(always)]
    pub(super) fn count_backlog<V: Vector>(&mut self, vector: V, found: &mut Found) {
        while self.matrices.len >= BATCH {
            self.count_last_batch(vector, found);
        }
    }

    /// Counts the matrices that are left, and returns the tally since the last call.
    #[inline(always)]
    pub(super) fn finish<V: Vector>(&mut self, vector: V, found: &mut Found) -> Tally {
        while self.matrices.len > 0 {
            self.count_last_batch(vector, found);
        }
        std::mem::take(&mut self.tally)
    }

    #[inline(always)]
    fn count_last_batch<V: Vector>(&mut self, vector: V, found: &mut Found) {
        let start = self.matrices.len.saturating_sub(BATCH);
        let is_magic = !self.fans.is_empty();
        let weights = vector.run(
            #[inline(always)]
            || {
                if is_magic || self.cells.has_witnesses() || found.is_some() {
                    self.cells.unpack(&self.matrices, start);
                }
                self.weights(start)
            },
        );
        let mut total = weights.counting.len() + weights.doubled.len();
        if is_magic {
            vector.run(
                #[inline(always)]
                || self.transversals.test(&self.cells),
            );
            vector.run(
                #[inline(always)]
                || self.pairs.count(vector, &self.fans, &self.transversals),
            );
            total = self.pairs.total(weights.counting) + self.pairs.total(weights.doubled);
        }
        if let Some(found) = found {
            self.write_squares(weights, found);
        }
        self.tally.squares += u128::from(self.kernel.setting.orders.weight * total);
        self.tally.nodes += (self.matrices.len - start) as u64;
        self.matrices.len = start;
    }

    #[inline(always)]
    fn weights(&self, start: usize) -> Weights {
        let codes = &self.matrices.inner[0][start..][..BATCH];
        let waiting = match self.matrices.len - start {
            BATCH => LaneSet::FULL,
            len => LaneSet::of(|lane| (lane as u16) < len as u16),
        };
        let counting = self.cells.keeping_clues(waiting);
        Weights {
            counting,
            doubled: counting & LaneSet::of(|lane| codes[lane] & SINGLE == 0),
        }
    }

    /// Appends the squares of the batch, and of the complements that they stand for.
    #[inline(never)]
    fn write_squares(&mut self, weights: Weights, found: &mut Vec<u8>) {
        let mut matrices = weights.counting;
        if !self.fans.is_empty() {
            matrices = matrices & self.pairs.any();
        }
        let layouts = self.kernel.layouts();
        let greatest_rank = self.kernel.setting.cells() as u8 - 1;
        // Few transversals have the sum, so each is handed to its matrices, and not the reverse.
        let (used, mut lengths) = (&self.transversals.used, [0; BATCH]);
        self.hits.resize(BATCH * used.len(), 0);
        for &index in used {
            (*self.transversals.hits(index) & matrices).for_each(|lane| {
                self.hits[lane * used.len() + lengths[lane]] = index;
                lengths[lane] += 1;
            });
        }
        for lane in (0..BATCH).filter(|&lane| matrices.contains(lane)) {
            let hits = &self.hits[lane * used.len()..][..lengths[lane]];
            let ranks = self.cells.ranks(lane);
            layouts.write(&ranks, hits, found);
            if weights.doubled.contains(lane) {
                layouts.write(&ranks.map(|rank| greatest_rank - rank), hits, found);
            }
        }
    }
}
