//! Cuts a tree into units of work: the subtrees below its first few choices.
//!
//! For a pruning level these are the choices in the first row. The depth depends on the tree alone,
//! so the same units serve threads, progress, saved state and shards.

use super::tree::SearchTree;
use super::walk::Event;
use crate::runtime::Halt;
use crate::runtime::control::Control;

/// With this many units, the last one to finish keeps the other threads idle only briefly.
pub(crate) const FEWEST_UNITS: u64 = 1024;
/// With fewer than this, the split goes deeper even where the tree narrows.
const FEWEST_USEFUL_UNITS: u64 = 32;
/// The slices of work that may go into numbering the units at one depth.
const NUMBERING_SLICES: u64 = 50;
/// A tree that is done in this fraction of a slice is one unit.
const TINY_TREES_PER_SLICE: u64 = 4;

/// Where a tree is cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub depth: usize,
    /// The number of units, unless there are too many to number.
    pub units: Option<u64>,
}

impl Cut {
    /// The shallowest cut with `wanted` units, or the best that the tree allows. A tree that learns
    /// stays whole, since its nodes would depend on which thread took which unit.
    pub(crate) fn find(tree: &SearchTree, wanted: u64, control: &Control) -> Result<Self, Halt> {
        let (mut depth, mut units) = (0, 1);
        let is_tiny = frontier_size(tree, usize::MAX, tree.slice / TINY_TREES_PER_SLICE, control)?
            .units
            .is_some();
        while !is_tiny && !tree.learns() && units < wanted {
            let deeper = frontier_size(tree, depth + 1, NUMBERING_SLICES * tree.slice, control)?;
            if !deeper.reaches_depth {
                break;
            }
            let Some(more) = deeper.units else {
                return Ok(Self {
                    depth: depth + 1,
                    units: None,
                });
            };
            // Where the tree starts to narrow, a deeper cut only repeats the search.
            if more < units && units >= FEWEST_USEFUL_UNITS {
                break;
            }
            (depth, units) = (depth + 1, more);
        }
        Ok(Self {
            depth,
            units: Some(units),
        })
    }

    pub(crate) fn at(tree: &SearchTree, depth: usize, control: &Control) -> Result<Self, Halt> {
        let units = frontier_size(tree, depth, NUMBERING_SLICES * tree.slice, control)?.units;
        Ok(Self { depth, units })
    }

    /// Cuts a tree that has no plan by its choices in the first `row` cells, and on from there.
    pub(crate) fn along_row(
        tree: &mut SearchTree,
        row: usize,
        wanted: u64,
        control: &Control,
    ) -> Result<Self, Halt> {
        tree.start_in_reading_order(row);
        let cut = Self::find(tree, wanted, control)?;
        // Below the cut, the tree is free to choose its own cells.
        tree.start_in_reading_order(row.min(cut.depth));
        Ok(cut)
    }
}

struct FrontierSize {
    /// `None` if the budget ran out first.
    units: Option<u64>,
    /// Some node lies that deep. A solution above the depth is a unit too.
    reaches_depth: bool,
}

/// Numbers the units at a depth, within `budget` nodes.
fn frontier_size(
    tree: &SearchTree,
    depth: usize,
    mut budget: u64,
    control: &Control,
) -> Result<FrontierSize, Halt> {
    let mut walk = tree.walk(control);
    let (mut units, mut reaches_depth) = (0, false);
    loop {
        let mut slice = budget.min(tree.slice);
        budget -= slice;
        let is_done = loop {
            match walk.step(depth, &mut slice) {
                Event::Frontier => (units, reaches_depth) = (units + 1, true),
                Event::Solution => units += 1,
                Event::Done => break true,
                Event::Paused => break false,
            }
        };
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        if is_done || budget == 0 {
            return Ok(FrontierSize {
                units: is_done.then_some(units),
                reaches_depth,
            });
        }
    }
}
