//! The setting `restarts`: a run that meets too many dead ends is given up for another.
//!
//! An early wrong choice can cost more than the whole of a lucky run. Each run may meet half as
//! many dead ends again as the last, so some run reaches its end, and the search stays complete.

use crate::runtime::composition::ValueOrder;

/// The dead ends of the first run, for each variable.
const FIRST_FAILURES_PER_VARIABLE: u64 = 10;
/// After the first run, one node in this many shuffles its values. Otherwise a strategy with no
/// random part would repeat its mistakes.
const NODES_PER_SHUFFLE: u64 = 8;

pub(super) struct RestartPolicy {
    /// From 0.
    run: u64,
    /// The dead ends of this run.
    failures: u64,
    /// How many it may meet, unless it is the last.
    allowance: Option<u64>,
}

impl RestartPolicy {
    pub(super) fn new(is_on: bool, variables: usize) -> Self {
        Self {
            run: 0,
            failures: 0,
            allowance: is_on.then_some(FIRST_FAILURES_PER_VARIABLE * (variables as u64 + 1)),
        }
    }

    pub(super) fn run(&self) -> u64 {
        self.run
    }

    pub(super) fn note_failure(&mut self) {
        self.failures += 1;
    }

    /// A run that has found a solution goes on to its end, and so meets every other one.
    pub(super) fn end(&mut self) {
        self.allowance = None;
    }

    /// Does so if this run has met its allowance, and returns whether it has.
    pub(super) fn start_next_run(&mut self) -> bool {
        match &mut self.allowance {
            Some(allowance) if self.failures >= *allowance => {
                *allowance = allowance.saturating_add(*allowance / 2);
                self.failures = 0;
                self.run += 1;
                true
            }
            _ => false,
        }
    }

    /// The order of values at the node with this hash.
    pub(super) fn varied(&self, order: ValueOrder, hash: u64) -> ValueOrder {
        if self.run > 0 && hash.is_multiple_of(NODES_PER_SHUFFLE) {
            ValueOrder::Random
        } else {
            order
        }
    }
}
