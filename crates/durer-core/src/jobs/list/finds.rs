//! Lists what the finders of `solve` find, where a tree would stall before its first solution.
//!
//! A constructed square and its variations come first, if one fits. Then each round runs the
//! finders from new seeds. Once they bring nothing new, the tree gives whatever is left, so the
//! list is still complete.

use super::ordered::OrderedList;
use super::seen::Seen;
use super::source::SolutionSource;
use super::variations::{may_construct, varied};
use crate::jobs::solve::collect;
use crate::methods::construct::constructed;
use crate::methods::{Chunk, Purpose};
use crate::model::Shape;
use crate::model::symmetry::Symmetry;
use crate::presolve::Model;
use crate::runtime::control::{Control, mix};
use crate::runtime::{Halt, parallel};
use crate::select::{self, BYTES_PER_CELL};

/// The first round has one seed, and each has twice as many, up to this. The threads do not matter.
const MOST_SEEDS_PER_ROUND: u64 = 16;
/// What a seed gets for its first solution, in slices: this many, and some for each blank.
const SLICES_PER_SEED: u64 = 300;
const SLICES_PER_BLANK: u64 = 10;
/// The tree takes over after this many solutions, whose fingerprints then take about 140 MB.
const MOST_FINDS: usize = 1 << 22;

pub(super) struct Finds {
    /// Only the least of each grid's rotations and reflections is listed.
    is_distinct: bool,
    seen: Seen,
    /// The rounds of constructed squares so far, while they bring new ones.
    constructed_rounds: Option<u64>,
    seeds: u64,
    nodes: u64,
    /// Once the finders have run dry.
    tree: Option<OrderedList>,
}

impl SolutionSource for Finds {
    fn next(&mut self, model: &Model, control: &Control) -> Result<Option<Vec<Chunk>>, Halt> {
        let (control, shape) = (&control.with_any_method(), model.problem.puzzle.shape());
        if let Some(tree) = &mut self.tree {
            let new_in = |chunk: Chunk| {
                chunk
                    .solutions()
                    .filter(|it| !self.seen.contains(it))
                    .collect()
            };
            return Ok(tree
                .next(model, control)?
                .map(|chunks| chunks.into_iter().map(new_in).collect()));
        }
        if let Some(round) = self.constructed_rounds {
            let found = self.new_among(shape, constructed_round(model, round, control));
            let goes_on = found.len() > 0 && self.seen.len() < MOST_FINDS;
            self.constructed_rounds = goes_on.then_some(round + 1);
            return Ok(Some(vec![found]));
        }
        let found = self.round(model, control);
        let found = self.new_among(shape, found);
        if found.len() == 0 {
            // The tree of `solve` breaks no symmetry, so each solution stands for itself alone.
            let tree = select::first_tree(model, Purpose::Solve, control)?.enumerator;
            self.tree = Some(OrderedList::new(tree, model.problem.blanks, Vec::new()));
        }
        Ok(Some(vec![found]))
    }

    fn nodes(&self) -> u64 {
        self.nodes + self.tree.as_ref().map_or(0, OrderedList::nodes)
    }
}

impl Finds {
    pub(super) fn new(model: &Model, is_distinct: bool, control: &Control) -> Self {
        Self {
            is_distinct: is_distinct && model.problem.symmetries_of_rules.is_none(),
            seen: Seen::default(),
            constructed_rounds: may_construct(model, control).then_some(0),
            seeds: 0,
            nodes: 0,
            tree: None,
        }
    }

    /// The solutions from the next seeds.
    fn round(&mut self, model: &Model, control: &Control) -> Vec<Vec<i64>> {
        if self.seen.len() >= MOST_FINDS {
            return Vec::new();
        }
        let seeds = self.seeds..self.seeds + self.seeds.clamp(1, MOST_SEEDS_PER_ROUND);
        self.seeds = seeds.end;
        let slices = SLICES_PER_SEED + SLICES_PER_BLANK * model.problem.blanks as u64;
        let batches = parallel::map(workers(model), seeds, |seed| {
            collect(model, slices, &control.seed(control.seed ^ mix(seed)))
        });
        self.nodes += batches.iter().map(|batch| batch.nodes).sum::<u64>();
        batches
            .into_iter()
            .flat_map(|batch| batch.solutions)
            .collect()
    }

    fn new_among(&mut self, shape: &Shape, mut found: Vec<Vec<i64>>) -> Chunk {
        if self.is_distinct {
            shape.turn_to_least_images(&mut found);
        }
        found.retain(|solution| self.seen.insert(solution));
        found.into_iter().collect()
    }
}

/// First the images of the constructed square, and then its variations.
fn constructed_round(model: &Model, round: u64, control: &Control) -> Vec<Vec<i64>> {
    let images = Symmetry::COUNT as u64;
    let seeds = (round * images..(round + 1) * images).map(|it| control.seed.wrapping_add(it));
    let square = |seed| match round {
        0 => constructed(&model.problem, seed),
        _ => varied(model, &control.seed(seed)),
    };
    let squares = parallel::map(workers(model), seeds, square);
    squares.into_iter().flatten().collect()
}

/// How many solves of the model may run at once.
pub(super) fn workers(model: &Model) -> usize {
    parallel::workers(BYTES_PER_CELL * model.problem.given.len() as u64)
}
