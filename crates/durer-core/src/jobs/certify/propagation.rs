//! Unit propagation on pseudo-Boolean constraints, just as the checker does it.
//!
//! A constraint's slack is how far it could still exceed its bound. Each Boolean that goes the wrong
//! way costs some of that. One that would cost more than is left must go the other way, and a slack
//! below 0 is a conflict.

use std::cmp::Reverse;

use crate::presolve::Row;

/// A Boolean with one of its two values.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    boolean: usize,
    value: bool,
}

impl Literal {
    pub(super) fn new(boolean: usize, value: bool) -> Self {
        Self { boolean, value }
    }

    fn index(self) -> usize {
        2 * self.boolean + usize::from(self.value)
    }
}

struct Slack {
    left: i128,
    /// What each literal would cost, the dearest first.
    costs: Vec<(Literal, i128)>,
}

pub(super) struct Propagation {
    values: Vec<Option<bool>>,
    slacks: Vec<Slack>,
    /// By literal: each constraint that it costs something, and how much.
    costs: Vec<Vec<(usize, i128)>>,
    /// The literals that hold, oldest first.
    trail: Vec<Literal>,
    /// The constraints that may force a literal, or be broken.
    pending: Vec<usize>,
    has_conflict: bool,
}

impl Propagation {
    pub(super) fn new(booleans: usize) -> Self {
        Self {
            values: vec![None; booleans],
            slacks: Vec::new(),
            costs: vec![Vec::new(); 2 * booleans],
            trail: Vec::new(),
            pending: Vec::new(),
            has_conflict: false,
        }
    }

    pub(super) fn value(&self, boolean: usize) -> Option<bool> {
        self.values[boolean]
    }

    pub(super) fn has_conflict(&self) -> bool {
        self.has_conflict
    }

    /// The number of Booleans that are set.
    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Requires that `sign` × the row's left side is at least `sign` × its constant. What is set by
    /// now is never undone.
    pub(super) fn add(&mut self, row: &Row, sign: i128) {
        let (mut left, mut costs) = (-sign * row.constant, Vec::new());
        for term in &row.terms {
            let factor = sign * term.factor;
            match self.values[term.variable] {
                Some(value) => left += factor * i128::from(value),
                None => {
                    left += factor.max(0);
                    costs.push((Literal::new(term.variable, factor < 0), factor.abs()));
                }
            }
        }
        costs.sort_by_key(|&(_, cost)| Reverse(cost));
        for &(literal, cost) in &costs {
            self.costs[literal.index()].push((self.slacks.len(), cost));
        }
        self.pending.push(self.slacks.len());
        self.slacks.push(Slack { left, costs });
        self.propagate();
    }

    /// Sets an open Boolean, and all that follows from it.
    pub(super) fn assume(&mut self, literal: Literal) {
        self.set(literal);
        self.propagate();
    }

    /// Returns to a mark at which there was no conflict.
    pub(super) fn rewind(&mut self, mark: usize) {
        self.has_conflict = false;
        for literal in self.trail.drain(mark..) {
            self.values[literal.boolean] = None;
            for &(constraint, cost) in &self.costs[literal.index()] {
                self.slacks[constraint].left += cost;
            }
        }
    }

    fn set(&mut self, literal: Literal) {
        self.values[literal.boolean] = Some(literal.value);
        self.trail.push(literal);
        for &(constraint, cost) in &self.costs[literal.index()] {
            let slack = &mut self.slacks[constraint];
            slack.left -= cost;
            self.has_conflict |= slack.left < 0;
            if slack.left < slack.costs[0].1 {
                self.pending.push(constraint);
            }
        }
    }

    fn propagate(&mut self) {
        while let Some(constraint) = self.pending.pop() {
            let left = self.slacks[constraint].left;
            self.has_conflict |= left < 0;
            let mut place = 0;
            while !self.has_conflict
                && let Some(&(literal, cost)) = self.slacks[constraint].costs.get(place)
                && cost > left
            {
                if self.values[literal.boolean].is_none() {
                    self.set(Literal::new(literal.boolean, !literal.value));
                }
                place += 1;
            }
        }
    }
}
