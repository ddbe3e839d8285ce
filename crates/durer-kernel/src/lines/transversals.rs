//! Tests the transversals of a batch of matrices for the magic sum.
//!
//! A transversal is a head, in the first three columns, and a tail. Those whose heads take the same
//! set of rows make a block, in which any head goes with any tail. So each head and each tail is
//! added up once, and a test is one comparison: of a head with what a tail leaves of the sum.

use std::collections::BTreeMap;

use super::batch::{Batch, Word};
use super::cells::Cells;
use super::lane_set::LaneSet;
use super::orders::{DiagonalPair, Permutation, permutations};

const HEAD_COLUMNS: usize = 3;
/// The orders of three rows.
const MOST_TAILS: usize = 6;
/// An index past those of the transversals, which no matrix hits.
pub(super) const NO_TRANSVERSAL: u16 = 720;
/// A power of two, so that an index needs no bounds check.
const ROOM: usize = (NO_TRANSVERSAL as usize + 1).next_power_of_two();

#[derive(Default)]
struct Block {
    /// The row in each of the later columns.
    tails: Vec<Vec<u8>>,
    heads: Vec<Head>,
}

struct Head {
    rows: [u8; HEAD_COLUMNS],
    transversals: Vec<Transversal>,
}

#[derive(Clone, Copy)]
struct Transversal {
    /// Its index among all the permutations.
    index: u16,
    /// Its index among the block's tails.
    tail: u8,
}

pub(super) struct Transversals<W> {
    /// The indices of those that are in some pair of diagonals, in ascending order.
    pub used: Vec<u16>,
    blocks: Vec<Block>,
    /// What each tail of the block in hand leaves of the sum.
    rests: Vec<Batch<W>>,
    hits: Box<[LaneSet; ROOM]>,
}

impl<W: Word> Transversals<W> {
    pub(super) fn new(order: usize, pairs: &[DiagonalPair]) -> Self {
        let mut used: Vec<u16> = pairs.iter().flat_map(|it| [it.low, it.high]).collect();
        used.sort_unstable();
        used.dedup();
        let all = permutations(order);
        let mut blocks: BTreeMap<u32, Block> = BTreeMap::new();
        for &index in &used {
            let rows = &all[usize::from(index)];
            let set_of_rows = rows[..HEAD_COLUMNS].iter().map(|row| 1 << row).sum();
            blocks
                .entry(set_of_rows)
                .or_default()
                .add(index, rows, order);
        }
        Self {
            used,
            blocks: blocks.into_values().collect(),
            rests: vec![Batch::splat(W::zero()); MOST_TAILS],
            hits: Box::new([LaneSet::default(); ROOM]),
        }
    }

    /// The matrices in which a transversal had the sum, at the last test.
    #[inline(always)]
    pub(super) fn hits(&self, index: u16) -> &LaneSet {
        &self.hits[usize::from(index) % ROOM]
    }

    #[inline(always)]
    pub(super) fn test(&mut self, cells: &Cells<W>) {
        let (head_columns, tail_columns) = cells.columns.split_at(HEAD_COLUMNS);
        for block in &self.blocks {
            for (rest, rows) in self.rests.iter_mut().zip(&block.tails) {
                let cell = |column: usize| &tail_columns[column][usize::from(rows[column])];
                let left = Batch::splat(cells.sum).minus(cell(0)).minus(cell(1));
                *rest = if rows.len() > 2 {
                    left.minus(cell(2))
                } else {
                    left
                };
            }
            for head in &block.heads {
                let cell = |column: usize| &head_columns[column][usize::from(head.rows[column])];
                let sum = cell(0).plus(cell(1)).plus(cell(2));
                for &Transversal { index, tail } in &head.transversals {
                    let rest = &self.rests[usize::from(tail)];
                    self.hits[usize::from(index)] =
                        LaneSet::of(|lane| sum.lanes[lane] == rest.lanes[lane]);
                }
            }
        }
    }
}

impl Block {
    /// Transversals come in ascending order, so those with one head come together.
    fn add(&mut self, index: u16, rows: &Permutation, order: usize) {
        let (head, tail) = rows[..order].split_at(HEAD_COLUMNS);
        let known = self.tails.iter().position(|known| known == tail);
        let transversal = Transversal {
            index,
            tail: known.unwrap_or(self.tails.len()) as u8,
        };
        if known.is_none() {
            self.tails.push(tail.to_vec());
        }
        match self.heads.last_mut() {
            Some(last) if last.rows == head => last.transversals.push(transversal),
            _ => self.heads.push(Head {
                rows: head.try_into().expect("a head has three rows"),
                transversals: vec![transversal],
            }),
        }
    }
}
