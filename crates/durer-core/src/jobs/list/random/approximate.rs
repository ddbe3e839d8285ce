//! Draws where the solutions are too long to count. They are spread widely, but not uniformly.
//!
//! Three sources are tried, each until it stops giving new solutions. A probe of the tree draws
//! one solution by its weight, which is nearly uniform. Where probes die out, `solve` finds one
//! from a seed, or else a constructed square is varied. Last comes a plain list, which gives
//! whatever is left.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::Rng;

use crate::jobs::list::finds::{Finds, workers};
use crate::jobs::list::seen::Seen;
use crate::jobs::list::source::SolutionSource;
use crate::jobs::list::variations::varied;
use crate::jobs::solve::attempt;
use crate::methods::{Chunk, Enumerator};
use crate::presolve::Model;
use crate::runtime::control::{Control, mix};
use crate::runtime::{Halt, parallel};

/// The draws of a batch, whatever the number of threads.
const DRAWS_PER_BATCH: u64 = 8;
/// A source is given up after this many batches in a row that bring nothing new.
const MOST_FRUITLESS_BATCHES: u32 = 2;
const SECONDS_PER_PROBE: f64 = 0.01;
/// What `solve` gets for one draw, in slices: this many, and one for each blank.
const SLICES_PER_DRAW: u64 = 200;
/// It gets only this many where a constructed square can stand in, and none past this many blanks.
const SLICES_BEFORE_CONSTRUCTION: u64 = 30;
const MOST_BLANKS_BEFORE_CONSTRUCTION: usize = 200;

pub(super) struct Approximate {
    /// The tree, until its probes bring nothing new.
    tree: Option<Box<dyn Enumerator>>,
    /// The plain list, once `solve` brings nothing new either.
    list: Option<Finds>,
    seen: Seen,
    seed: u64,
    draws: u64,
    nodes: AtomicU64,
    fruitless_batches: u32,
}

impl Approximate {
    /// The tree must break no symmetry.
    pub(super) fn new(tree: Option<Box<dyn Enumerator>>, control: &Control) -> Self {
        Self {
            tree,
            list: None,
            seen: Seen::default(),
            seed: control.random(1).random(),
            draws: 0,
            nodes: AtomicU64::new(0),
            fruitless_batches: 0,
        }
    }

    /// A batch, which may repeat earlier solutions. `None` means that there are no more.
    fn draw(&mut self, model: &Model, control: &Control) -> Result<Option<Vec<Vec<i64>>>, Halt> {
        if let Some(list) = &mut self.list {
            let chunks = list.next(model, control)?;
            return Ok(chunks.map(|chunks| chunks.iter().flat_map(Chunk::solutions).collect()));
        }
        let seeds = (self.draws..self.draws + DRAWS_PER_BATCH).map(|draw| mix(self.seed ^ draw));
        self.draws += DRAWS_PER_BATCH;
        let drawn = if let Some(tree) = self.tree.as_ref().and_then(|it| it.as_tree()) {
            let probe = tree.drawing_probe(SECONDS_PER_PROBE);
            parallel::map(parallel::workers(tree.walk_bytes), seeds, |seed| {
                let estimate = probe.run(tree, &[], &mut control.random(seed), control);
                self.nodes.fetch_add(estimate.spent, Relaxed);
                Some(estimate.solution?.values)
            })
        } else {
            parallel::map(workers(model), seeds, |seed| {
                solved(model, &self.nodes, &control.seed(seed))
            })
        };
        Ok(Some(drawn.into_iter().flatten().collect()))
    }
}

impl SolutionSource for Approximate {
    fn next(&mut self, model: &Model, control: &Control) -> Result<Option<Vec<Chunk>>, Halt> {
        if self.fruitless_batches == MOST_FRUITLESS_BATCHES {
            self.fruitless_batches = 0;
            if self.tree.take().is_none() && self.list.is_none() {
                model.require_every_solution(control)?;
                self.list = Some(Finds::new(model, false, control));
            }
        }
        let Some(mut solutions) = self.draw(model, &control.quiet())? else {
            return Ok(None);
        };
        solutions.retain(|solution| self.seen.insert(solution));
        self.fruitless_batches = if solutions.is_empty() {
            self.fruitless_batches + 1
        } else {
            0
        };
        Ok(Some(vec![solutions.into_iter().collect()]))
    }

    fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed) + self.list.as_ref().map_or(0, Finds::nodes)
    }
}

/// A search's squares are more varied than a construction's, but may be slow to come.
fn solved(model: &Model, nodes: &AtomicU64, control: &Control) -> Option<Vec<i64>> {
    let search = |slices| attempt(model, slices, nodes, control);
    let problem = &model.problem;
    match varied(model, control) {
        Some(square) if problem.blanks > MOST_BLANKS_BEFORE_CONSTRUCTION => Some(square),
        Some(square) => search(SLICES_BEFORE_CONSTRUCTION).or(Some(square)),
        None => search(SLICES_PER_DRAW + problem.blanks as u64),
    }
}
