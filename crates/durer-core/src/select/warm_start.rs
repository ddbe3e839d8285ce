//! Finds where a long list should start.
//!
//! A tree begins with the smallest values, where there may be no solution for hours. A probe draws
//! its solution by weight, and so tends to land where they lie thick.

use super::tuning;
use crate::runtime::control::Control;
use crate::runtime::slice::Choice;
use crate::search::{Event, SearchTree};

/// A position with a solution close after it: the tree's own beginning, if that will do.
pub(super) fn start(tree: &SearchTree, control: &Control) -> Option<Vec<Choice>> {
    let mut budget = tuning::SLICES_FROM_BEGINNING * tree.slice;
    if tree.walk(control).step(usize::MAX, &mut budget) == Event::Solution {
        return Some(Vec::new());
    }
    let mut seconds = tuning::FIRST_PROBE_SECONDS;
    while seconds <= tuning::MOST_SECONDS_TO_FIND_START && !control.stopped() {
        let probe = tree.drawing_probe(seconds);
        if let Some(solution) = probe.run_unseeded(tree, control).solution {
            return Some(solution.path);
        }
        seconds *= tuning::PROBE_GROWTH;
    }
    None
}
