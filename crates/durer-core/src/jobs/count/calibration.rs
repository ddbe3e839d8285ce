//! Turns a forecast for a typical processor into one for this machine.

use std::borrow::Cow;

use crate::methods::trees;
use crate::model::{Puzzle, Rules};
use crate::presolve::Model;
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::search::SearchTree;

/// The nodes that are timed to learn the machine's pace: about 10 ms of work.
const TIMED_NODES: u64 = 500_000;

impl Forecast {
    /// The forecast for this machine, and all the threads of the current rayon pool.
    ///
    /// It times about 10 ms of search by `clock`, which gives seconds since any fixed moment.
    #[must_use]
    pub fn here(self, clock: &dyn Fn() -> f64) -> Self {
        let tree = any_tree().expect("order 4 can be planned");
        let mut walk = tree.walk(&Control::default());
        let started = clock();
        walk.count(TIMED_NODES);
        let slowness = (clock() - started) / tree.seconds(walk.take_nodes() as f64);
        // A clock may be too coarse to see the work.
        let slowness = if slowness > 0.0 { slowness } else { 1.0 };
        let threads = rayon::current_num_threads() as f64;
        Self {
            log10_seconds: self.log10_seconds + (slowness / threads).log10(),
            ..self
        }
    }
}

/// A typical plan, with more nodes than are timed.
fn any_tree() -> Option<SearchTree> {
    let control = Control::default();
    let puzzle = Puzzle::empty(4, Rules::default().values(1..=40)).ok()?;
    let model = Model::new(Cow::Owned(puzzle), &control).ok()?;
    trees::greedy_plan(model.system(&control).ok()?, &control).ok()
}
