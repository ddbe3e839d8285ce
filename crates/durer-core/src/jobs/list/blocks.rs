//! Lists in lexicographic order, nearly as fast as in any order.
//!
//! A search in reading order is slow, since it completes the columns last. So only the top of that
//! tree is walked. A node there is a block: a puzzle with some more clues. If it is small enough,
//! the quickest method lists it, and it is sorted in memory. Otherwise its children are tried.

use super::chunk::Chunk;
use super::whole::{Allowance, Whole, list_whole};
use crate::jobs::list::ordered::Filter;
use crate::presolve::Problem;
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::search::SearchTree;
use crate::search::units::{self, Lookout, Path};

/// The first block may take this many seconds, so that the first square comes at once.
const FIRST_SECONDS: f64 = 0.03;
/// Each block that is listed raises that by this factor, up to a limit.
const GROWTH: f64 = 1.5;
const MOST_SECONDS: f64 = 2.0;
/// The values that a block's solutions may hold: 256 MiB.
const MOST_VALUES: usize = 1 << 25;

pub(super) struct Blocks {
    /// The tree in reading order.
    tree: SearchTree,
    /// Where the blocks that are left start, unless there are none.
    next: Option<Path>,
    /// The next block is at least this deep.
    depth: usize,
    seconds: f64,
    pub nodes: u64,
}

impl Blocks {
    pub(super) fn new(tree: SearchTree) -> Self {
        Self {
            tree,
            next: Some(Vec::new()),
            depth: 0,
            seconds: FIRST_SECONDS,
            nodes: 0,
        }
    }

    /// Tries one block. `None` means that there are no more.
    pub(super) fn next(
        &mut self,
        problem: &Problem,
        wanted: Filter,
        control: &Control,
    ) -> Result<Option<Vec<Chunk>>, Halt> {
        let Some(from) = &self.next else {
            control.report(1.0);
            return Ok(None);
        };
        control.report(self.tree.share_before(from));
        let mut scout = self.tree.walk(control);
        let mut budget = self.tree.slice;
        scout.seek(from, 0);
        let Lookout { unit, next } = units::next_unit(&mut *scout, self.depth, &mut budget);
        self.nodes += scout.take_nodes();
        self.next = next;
        let Some(block) = unit else {
            return Ok(Some(Vec::new()));
        };

        let allowance = Allowance {
            seconds: self.seconds,
            solutions: MOST_VALUES / problem.blanks.max(1),
        };
        let Some(Whole {
            mut solutions,
            nodes,
        }) = list_whole(problem, &block, allowance, wanted, control)?
        else {
            self.depth = block.len() + 1;
            self.next = Some(block);
            return Ok(Some(Vec::new()));
        };
        self.nodes += nodes;
        self.depth = 0;
        self.seconds = MOST_SECONDS.min(GROWTH * self.seconds);
        solutions.sort_unstable();
        Ok(Some(vec![solutions.into_iter().collect()]))
    }
}
