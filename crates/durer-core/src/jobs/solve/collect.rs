//! Runs one thread's finders on past their first solution, for a list.

use super::portfolio::Shared;
use crate::presolve::Model;
use crate::runtime::control::Control;
use crate::runtime::finder::{Finder, Finding};
use crate::runtime::race::Budget;
use crate::runtime::race::Portfolios;

/// Collecting takes at least this long, unless its solutions come to hold this many values.
const FEWEST_SLICES: f64 = 10.0;
const MOST_VALUES: usize = 1 << 16;

#[derive(Default)]
pub(crate) struct Collected {
    /// The blank cells' integers. Some may be the same.
    pub solutions: Vec<Vec<i64>>,
    pub nodes: u64,
}

/// The first solution must come within `slices`. It then goes on for as long again as that took,
/// since later solutions are often cheap.
pub(crate) fn collect(model: &Model, slices: u64, control: &Control) -> Collected {
    let control = control.quiet().with_any_method();
    let budget = Budget {
        verdict: 0.0,
        total: slices as f64,
    };
    let shared = Shared::new(model, 1, budget, &control);
    let mut finders = shared.finders(0, control);
    let most = 1 + MOST_VALUES / model.problem.given.len();
    let mut collected = Collected::default();
    let (mut spent, mut allowed) = (0.0, slices as f64);
    while spent < allowed && collected.solutions.len() < most && !control.stopped() {
        let Ok(turn) = finders.take_turn() else { break };
        spent += turn.slices;
        collected.nodes += turn.nodes;
        match turn.finding {
            Finding::Solution(solution) => {
                if collected.solutions.is_empty() {
                    allowed = FEWEST_SLICES.max(2.0 * spent);
                }
                collected.solutions.push(solution);
            }
            Finding::Exhausted => break,
            Finding::Nothing | Finding::GaveUp => {}
        }
    }
    collected
}
