//! Lists in lexicographic order, nearly as fast as in any order.
//!
//! A search in reading order is slow, since it completes the columns last. So only the top of that
//! tree is walked. A node there is a block: a puzzle with some more clues. If it is small enough,
//! the quickest method lists it, and it is sorted in memory. Otherwise its children are tried.

use super::ordered::OrderedList;
use super::source::SolutionSource;
use crate::methods::steps::BLOCKS;
use crate::methods::{Chunk, Enumerator, Method, Purpose};
use crate::model::Error;
use crate::model::symmetry::is_least;
use crate::presolve::{BLANK, Model};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::slice::{Choice, Path};
use crate::select;

/// The first block may take this many seconds, so that the first square comes at once.
const FIRST_SECONDS: f64 = 0.03;
/// Each block that is listed raises that by this factor, up to a limit.
const GROWTH: f64 = 1.5;
const MOST_SECONDS: f64 = 2.0;
/// The values that a block's solutions may hold: 256 MiB.
const MOST_VALUES: usize = 1 << 25;
/// A forecast may be this many times too low before a block is given up.
const PATIENCE: f64 = 10.0;

pub(super) struct Blocks {
    /// The tree in reading order.
    tree: Box<dyn Enumerator>,
    /// The order, if only the least of each square's rotations and reflections is listed.
    distinct_order: Option<usize>,
    /// Where the blocks that are left start, unless there are none.
    next: Option<Path>,
    /// The next block is at least this deep.
    depth: usize,
    seconds: f64,
    nodes: u64,
}

impl Blocks {
    pub(super) fn new(tree: Box<dyn Enumerator>, distinct_order: Option<usize>) -> Self {
        Self {
            tree,
            distinct_order,
            next: Some(Vec::new()),
            depth: 0,
            seconds: FIRST_SECONDS,
            nodes: 0,
        }
    }

    /// The solutions that start with these choices, each with all the model's blanks. `None` if
    /// they take too long or too much room.
    fn list(
        &mut self,
        model: &Model,
        choices: &[Choice],
        control: &Control,
    ) -> Result<Option<Vec<Vec<i64>>>, Halt> {
        let blanks = model.problem.blank_cells();
        let (cells, integers): (Vec<_>, Vec<_>) = choices
            .iter()
            .map(|it| (blanks[it.variable], it.value))
            .unzip();
        let block = model.with_clues(&cells, &integers)?;
        let mut solution = Vec::from_iter(blanks.iter().map(|&cell| block.problem.given[cell]));
        let open = Vec::from_iter((0..blanks.len()).filter(|&it| solution[it] == BLANK));
        // A path that ends above its depth is one solution. That cannot be cut smaller, so it is
        // listed even if the method that was asked for does not apply to it.
        let (is_last, mut control) = (choices.len() < self.depth, control.quiet());
        if is_last || control.only == Some(BLOCKS.name()) {
            control = control.with_any_method();
        }
        let chosen = match select::quickest(&block, Purpose::List, self.seconds, &control) {
            Ok(chosen) if chosen.seconds() <= self.seconds || is_last => chosen,
            Ok(_) | Err(Halt::Refused(Error::NotApplicable { .. })) => return Ok(None),
            Err(halt) => return Err(halt),
        };
        let seconds_per_node = chosen
            .enumerator
            .as_tree()
            .map_or(0.0, |tree| tree.seconds(1.0));

        let symmetries = chosen.enumerator.group().written_out(open.len());
        let mut list = OrderedList::new(chosen.enumerator, open.len(), Vec::new());
        let mut solutions = Vec::new();
        while let Some(chunks) = list.next(&block, &control)? {
            if control.stopped() {
                return Err(Halt::Stopped);
            }
            for found in chunks.iter().flat_map(Chunk::solutions) {
                for member in 0..symmetries.len() {
                    for (&variable, integer) in open.iter().zip(symmetries.image(member, &found)) {
                        solution[variable] = integer;
                    }
                    if self
                        .distinct_order
                        .is_none_or(|order| is_least(order, &solution))
                    {
                        solutions.push(solution.clone());
                    }
                }
                if solutions.len() * blanks.len() > MOST_VALUES {
                    return Ok(None);
                }
            }
            if list.nodes() as f64 * seconds_per_node > PATIENCE * self.seconds {
                return Ok(None);
            }
        }
        self.nodes += list.nodes();
        Ok(Some(solutions))
    }
}

impl SolutionSource for Blocks {
    /// Tries one block.
    fn next(&mut self, model: &Model, control: &Control) -> Result<Option<Vec<Chunk>>, Halt> {
        let Some(from) = &self.next else {
            control.report(1.0);
            return Ok(None);
        };
        control.report(
            self.tree
                .as_tree()
                .map_or(0.0, |tree| tree.share_before(from)),
        );
        let slice = self.tree.worker(control).next_unit(from, self.depth);
        self.nodes += slice.nodes;
        self.next = slice.next;
        let Some(block) = slice.found else {
            return Ok(Some(Vec::new()));
        };
        let listed = match self.list(model, &block, control) {
            Err(Halt::Impossible(_)) => Some(Vec::new()),
            listed => listed?,
        };
        let Some(mut solutions) = listed else {
            (self.depth, self.next) = (block.len() + 1, Some(block));
            return Ok(Some(Vec::new()));
        };
        self.depth = 0;
        self.seconds = MOST_SECONDS.min(GROWTH * self.seconds);
        solutions.sort_unstable();
        Ok(Some(vec![solutions.into_iter().collect()]))
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}
