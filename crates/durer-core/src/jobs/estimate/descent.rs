//! Estimates any puzzle's solutions by probing a search tree.
//!
//! Solutions are rare among a tree's nodes, and the last levels are counted far faster than they
//! are sampled. So the population goes down only to where its subtrees are small, and counts those.
//! A pilot finds that depth. It is not averaged in, so the estimate stays unbiased.

use crate::methods::{Enumerator, Purpose};
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::slice::Choice;
use crate::search::{Probe, SearchTree};
use crate::select;

/// The tree is chosen as for a job of this many seconds.
const TYPICAL_SECONDS: f64 = 3.0;
const PILOT_SECONDS: f64 = 0.05;
/// The time that a population spends on going down.
const SECONDS_PER_POPULATION: f64 = 0.008;
/// A subtree is counted if it has at most this many nodes, on average. At 5,000, the errors
/// of concentric order 6 were several times as large.
const LARGEST_COUNTED_SUBTREE: f64 = 200.0;
/// A member has about this many children.
const CHILDREN_PER_MEMBER: u64 = 256;

pub(super) struct Descent {
    enumerator: Box<dyn Enumerator>,
    counted_from: usize,
    /// The most members that a population should have.
    pub full_size: u64,
}

impl Descent {
    pub(super) fn new(model: &Model, control: &Control) -> Result<Self, Halt> {
        model.require_every_solution(control)?;
        let control = &control.with_any_method();
        let enumerator =
            select::quickest(model, Purpose::Estimate, TYPICAL_SECONDS, control)?.enumerator;
        let tree = tree_of(&*enumerator);
        let pilot = tree
            .probe_lasting(PILOT_SECONDS)
            .run_unseeded(tree, control);
        let is_small = |&depth: &usize| {
            let ln_subtree = pilot.ln_nodes_from(depth) - pilot.levels[depth].ln_alive;
            pilot.is_whole && ln_subtree <= LARGEST_COUNTED_SUBTREE.ln()
        };
        let last_level = tree.height().saturating_sub(1);
        Ok(Self {
            counted_from: (0..pilot.levels.len()).find(is_small).unwrap_or(last_level),
            full_size: tree.probe_lasting(SECONDS_PER_POPULATION).population as u64,
            enumerator,
        })
    }

    fn tree(&self) -> &SearchTree {
        tree_of(&*self.enumerator)
    }

    pub(super) fn bytes(&self, size: u64) -> u64 {
        let choices = self.tree().height() as u64 + CHILDREN_PER_MEMBER;
        self.tree().walk_bytes + 2 * size * choices * size_of::<Choice>() as u64
    }

    /// The natural logarithm of the solutions, or `None` if the stop signal came.
    pub(super) fn descend(
        &self,
        size: usize,
        random: &mut Random,
        control: &Control,
    ) -> Option<f64> {
        let probe = Probe {
            population: size,
            budget: u64::MAX,
            counted_from: self.counted_from,
            ln_enough: f64::INFINITY,
        };
        let estimate = probe.run(self.tree(), &[], random, control);
        let ln_total = estimate.ln_solutions + self.tree().ln_symmetries();
        estimate.is_whole.then_some(ln_total)
    }
}

fn tree_of(enumerator: &dyn Enumerator) -> &SearchTree {
    enumerator
        .as_tree()
        .expect("only trees are compared for an estimate")
}
