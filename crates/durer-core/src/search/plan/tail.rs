//! Counts the last levels of a plan, where nearly all of its nodes are, a batch at a time.
//!
//! Recursion would mispredict a branch at almost every node. So each level has a batch of nodes,
//! and one flat loop tries their candidates into the next level's batch. Every child is written,
//! and those with a candidate of their own are listed as alive. So no address waits for a test.

use super::slots::{SlotBlock, SlotLevel};
use super::value_mask::{UnusedMask, ValueMask};
use crate::search::walk::Subtree;

/// The nodes in a batch: as many as a byte can number.
const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct TailNode<W> {
    pub unused: UnusedMask<W>,
    /// The choices still to try.
    pub candidates: W,
}

struct Batch<W> {
    nodes: [TailNode<W>; BATCH],
    /// One row for each node.
    rows: Vec<SlotBlock>,
    alive: [u8; BATCH],
}

/// The batches, which are made when they are first needed.
pub(super) struct Tail<W> {
    batches: Vec<Batch<W>>,
}

impl<W: ValueMask> Tail<W> {
    pub(super) fn new() -> Self {
        Self {
            batches: Vec::new(),
        }
    }

    /// What lies below a node of the first of these levels.
    pub(super) fn count(
        &mut self,
        levels: &[SlotLevel],
        root: TailNode<W>,
        row: &[SlotBlock],
    ) -> Subtree {
        while self.batches.len() <= levels.len() {
            self.batches.push(Batch {
                nodes: [root; BATCH],
                alive: [0; BATCH],
                rows: vec![SlotBlock::default(); BATCH * row.len()],
            });
        }
        let mut subtree = Subtree {
            solutions: 0,
            nodes: 0,
        };
        if !root.candidates.is_empty() {
            self.batches[0].nodes[0] = root;
            self.batches[0].alive[0] = 0;
            self.batches[0].rows[..row.len()].copy_from_slice(row);
            drain(levels, &mut self.batches, 1, &mut subtree);
        }
        subtree
    }
}

/// Counts below the first `len` live nodes of the first batch.
fn drain<W: ValueMask>(
    levels: &[SlotLevel],
    batches: &mut [Batch<W>],
    len: usize,
    subtree: &mut Subtree,
) {
    let (level, next_level) = (&levels[0], levels.get(1));
    let (batch, deeper) = batches.split_first_mut().expect("each level has a batch");
    if next_level.is_none() && level.filter_is_exact() {
        for &index in &batch.alive[..len] {
            let choices = batch.nodes[usize::from(index)].candidates.count() as u64;
            subtree.solutions += choices;
            subtree.nodes += choices;
        }
        return;
    }

    let width = batch.rows.len() / BATCH;
    let mut parent = 0;
    while parent < len {
        let children = &mut deeper[0];
        let (mut born, mut tried) = (0, 0);
        while parent < len && tried < BATCH {
            let index = usize::from(batch.alive[parent]);
            let node = &mut batch.nodes[index];
            let choice = node.candidates.take_lowest();
            let mut unused = node.unused;
            let row = &batch.rows[index * width..][..width];
            let child_row = &mut children.rows[tried * width..][..width];
            let mut is_alive = level.place(choice, row, child_row, &mut unused);
            if let Some(next_level) = next_level {
                let candidates = next_level.filter(child_row, unused);
                children.nodes[tried] = TailNode { unused, candidates };
                is_alive &= !candidates.is_empty();
            }
            children.alive[born % BATCH] = tried as u8;
            born += usize::from(is_alive);
            parent += usize::from(node.candidates.is_empty());
            tried += 1;
        }
        subtree.nodes += tried as u64;
        if next_level.is_none() {
            subtree.solutions += born as u64;
        } else if born > 0 {
            drain(&levels[1..], deeper, born, subtree);
        }
    }
}
