//! Tallies a search's events by depth, which shows where a strategy prunes, and by what.

use std::collections::BTreeMap;

use durer_core::{Cause, Control, Error, Puzzle, SearchEvent, observe_count, observe_solve};
use schemars::JsonSchema;
use serde::Serialize;

use super::BenchTask;

/// What happened at one depth of a tree. Each node is pruned, is a solution, or has children.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Depth {
    /// From 1, for the first choice.
    pub depth: usize,
    /// The values that were tried.
    pub nodes: u64,
    /// Those that were dead ends, for every cause.
    pub pruned: BTreeMap<Cause, u64>,
    /// Those that filled the board.
    pub solutions: u64,
}

impl Depth {
    fn new(depth: usize) -> Self {
        let mut pruned = BTreeMap::new();
        pruned.extend(Cause::ALL.iter().map(|&cause| (cause, 0)));
        Self {
            depth,
            nodes: 0,
            pruned,
            solutions: 0,
        }
    }
}

/// One walk of a tree.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub depths: Vec<Depth>,
    /// No cap cut it short.
    pub is_complete: bool,
}

pub(super) fn walk(puzzle: &Puzzle, task: BenchTask, control: &Control) -> Result<Profile, Error> {
    let mut depths = Vec::new();
    let observer = |event| tally(&mut depths, event);
    let is_complete = match task {
        BenchTask::Count => observe_count(puzzle, control, observer)?,
        BenchTask::First => observe_solve(puzzle, control, observer)?,
    };
    Ok(Profile {
        depths,
        is_complete,
    })
}

/// What happens at depth 0, before any choice, is no node's.
fn tally(depths: &mut Vec<Depth>, event: SearchEvent) {
    match event {
        SearchEvent::Place { depth, .. } => {
            if depth > depths.len() {
                depths.push(Depth::new(depth));
            }
            depths[depth - 1].nodes += 1;
        }
        SearchEvent::Prune { depth, cause, .. } if depth > 0 => {
            *depths[depth - 1].pruned.entry(cause).or_default() += 1;
        }
        SearchEvent::Solution { depth } if depth > 0 => depths[depth - 1].solutions += 1,
        _ => {}
    }
}
