//! How long a count would take, as a sample of its work shows.

use std::f64::consts::LN_10;

use serde::Serialize;

use crate::model::{Puzzle, Rules};
use crate::presolve::{Problem, System};
use crate::runtime::control::Control;
use crate::search::{SearchTree, TreeEstimate, VariableOrder};

/// The nodes that are timed to learn the machine's pace: about 10 ms of work.
const TIMED_NODES: u64 = 500_000;
/// No method visits solutions faster than this many a second.
const LOG10_MOST_SOLUTIONS_PER_SECOND: f64 = 9.0;

/// How long a count would take. It is seldom off by more than a few times.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The decimal logarithm of the seconds, on one thread of a typical processor. It is infinite
    /// if the search is too large even to sample.
    pub log10_seconds: f64,
    /// Only a part of the work could be sampled, so the whole may take far longer.
    pub is_lower_bound: bool,
}

impl Forecast {
    pub(crate) const PAST_SAMPLING: Self = Self {
        log10_seconds: f64::INFINITY,
        is_lower_bound: true,
    };

    /// The same for this machine, and all the threads of the current rayon pool.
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

    /// The seconds, which are infinite past about 10^308.
    pub fn seconds(self) -> f64 {
        10f64.powf(self.log10_seconds)
    }

    pub(crate) fn of_seconds(seconds: f64) -> Self {
        Self {
            log10_seconds: seconds.log10(),
            is_lower_bound: false,
        }
    }

    /// For a method that must visit about this many solutions.
    pub(crate) fn of_solutions(log10_solutions: f64) -> Self {
        Self {
            log10_seconds: log10_solutions - LOG10_MOST_SOLUTIONS_PER_SECOND,
            is_lower_bound: true,
        }
    }

    pub(crate) fn of_tree(tree: &SearchTree, estimate: &TreeEstimate) -> Self {
        Self {
            log10_seconds: estimate.ln_cautious_nodes(tree) / LN_10 + tree.seconds(1.0).log10(),
            is_lower_bound: !estimate.is_whole,
        }
    }
}

/// A typical plan, with more nodes than are timed.
fn any_tree() -> Option<SearchTree> {
    let control = Control::default();
    let puzzle = Puzzle::empty(4, Rules::default().values(1..=40)).ok()?;
    let system = System::new(&Problem::screened(&puzzle).ok()?, &control).ok()?;
    let echelon = system.echelon(|variable| variable, &control).ok()?;
    let order = VariableOrder::cheapest(&system, &echelon, 0.0, &control).ok()?;
    SearchTree::planned(&system, order, &control).ok()
}
