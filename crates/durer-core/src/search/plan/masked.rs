//! Runs a plan whose values fit one word, with bit v standing for the value v.
//!
//! It keeps a node and a row of `slots` for each depth, and leaves the counting of the last levels
//! to `tail`.

use super::derivation::Derivation;
use super::slots::{SlotBlock, Slots};
use super::tail::{Tail, TailNode};
use super::value_mask::{UnusedMask, ValueMask};
use crate::presolve::Interval;
use crate::search::walk::{Brancher, Child, Subtree};

/// The most nodes that a subtree may hold and still be counted without a pause.
const LARGEST_TAIL: f64 = 2e7;

pub(super) struct Masked<'a, W> {
    derivation: &'a Derivation,
    slots: &'a Slots,
    /// By depth.
    nodes: Vec<TailNode<W>>,
    rows: Vec<Vec<SlotBlock>>,
    choices: Vec<i64>,
    tail: Tail<W>,
    /// The first level from which subtrees are counted in batches, with no guards.
    tail_depth: usize,
}

impl<'a, W: ValueMask> Masked<'a, W> {
    /// The tree in which only these of the pool's values may be used. They must fit the word.
    pub(super) fn new(
        derivation: &'a Derivation,
        slots: &'a Slots,
        values: impl Iterator<Item = i64>,
    ) -> Self {
        let unused = UnusedMask::<W>::of(values);
        let levels = derivation.levels.len();
        let tail_levels = 1 + LARGEST_TAIL.log(unused.values.count().max(2) as f64) as usize;
        let root = TailNode {
            unused,
            candidates: W::NONE,
        };
        Self {
            derivation,
            slots,
            nodes: vec![root; levels + 1],
            rows: vec![slots.constants.clone(); levels + 1],
            choices: vec![0; levels],
            tail: Tail::new(),
            tail_depth: levels.saturating_sub(tail_levels),
        }
    }
}

impl<W: ValueMask> Brancher for Masked<'_, W> {
    fn open(&mut self, depth: usize, _: Option<usize>) -> Option<usize> {
        let level = self.derivation.levels.get(depth)?;
        let unused = self.nodes[depth].unused;
        let mut candidates = self.slots.levels[depth].filter(&self.rows[depth], unused);
        if depth < self.tail_depth {
            candidates.intersect(&W::within(level.allowed(&self.choices)));
        }
        // The largest values are needed by the variables that must exceed this one.
        for value in unused.values.descending().take(level.exceeded_by) {
            candidates.remove(value);
        }
        self.nodes[depth].candidates = candidates;
        Some(level.variable)
    }

    fn skip_below(&mut self, depth: usize, value: i64) {
        let later = W::within(Interval::new(value, W::BITS.into()));
        self.nodes[depth].candidates.intersect(&later);
    }

    fn next(&mut self, depth: usize) -> Child {
        let node = &mut self.nodes[depth];
        if node.candidates.is_empty() {
            return Child::NoValueLeft;
        }
        let choice = node.candidates.take_lowest();
        let mut unused = node.unused;
        let (above, below) = self.rows.split_at_mut(depth + 1);
        self.choices[depth] = choice.into();
        if self.slots.levels[depth].place(choice, &above[depth], &mut below[0], &mut unused) {
            self.nodes[depth + 1].unused = unused;
            Child::Alive(choice.into())
        } else {
            Child::Dead(choice.into())
        }
    }

    fn solution(&self) -> Vec<i64> {
        self.derivation.solution(&self.choices)
    }

    fn count_below(&mut self, depth: usize) -> Option<Subtree> {
        if depth < self.tail_depth {
            return None;
        }
        self.open(depth, None)?;
        let levels = &self.slots.levels[depth..];
        Some(
            self.tail
                .count(levels, self.nodes[depth], &self.rows[depth]),
        )
    }

    fn is_consistent(&self, depth: usize) -> bool {
        let mut unused = self.nodes[0].unused;
        if !self.derivation.pool.repeats {
            for value in self.derivation.placed(depth, &self.choices) {
                unused.take(value as i32);
            }
        }
        if unused != self.nodes[depth].unused {
            return false;
        }
        let Some(level) = self.derivation.levels.get(depth) else {
            return true;
        };
        let bases = self.slots.levels[depth].bases(&self.rows[depth]).iter();
        bases
            .zip(&level.dependents)
            .all(|(&base, dependent)| dependent.form.base(&self.choices) == i64::from(base))
    }
}
