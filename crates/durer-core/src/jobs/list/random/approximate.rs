//! Draws where the solutions are too long to count. They are spread widely, but not uniformly.
//!
//! Three sources are tried, each until it stops giving new solutions. A probe of the tree draws
//! one solution by its weight, which is nearly uniform. Where probes die out, `solve` finds one
//! from a seed, or else a constructed square is varied. Last comes a plain list, which gives
//! whatever is left.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::Rng;

use crate::jobs::list::chunk::Chunk;
use crate::jobs::list::finds::Finds;
use crate::jobs::list::variations::varied;
use crate::jobs::solve::{BYTES_PER_CELL, attempt};
use crate::presolve::{Problem, System};
use crate::runtime::Halt;
use crate::runtime::control::{Control, mix};
use crate::runtime::parallel;
use crate::search::SearchTree;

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

enum Source {
    Probing(Box<SearchTree>),
    Solving,
    Listing(Box<Finds>),
}

pub(super) struct Approximate {
    source: Source,
    seed: u64,
    draws: u64,
    nodes: AtomicU64,
    /// The different solutions that had come before the last batch.
    known: Option<usize>,
    fruitless_batches: u32,
}

impl Approximate {
    /// The tree must break no symmetry.
    pub(super) fn new(tree: Option<SearchTree>, control: &Control) -> Self {
        Self {
            source: tree.map_or(Source::Solving, |tree| Source::Probing(Box::new(tree))),
            seed: control.random(1).random(),
            draws: 0,
            nodes: AtomicU64::new(0),
            known: None,
            fruitless_batches: 0,
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        let listed = match &self.source {
            Source::Listing(finds) => finds.nodes(),
            Source::Probing(_) | Source::Solving => 0,
        };
        self.nodes.load(Relaxed) + listed
    }

    /// A batch, given how many different solutions have come. `None` means that there are no more.
    pub(super) fn draw(
        &mut self,
        problem: &Problem,
        known: usize,
        control: &Control,
    ) -> Result<Option<Vec<Vec<i64>>>, Halt> {
        self.review(problem, known, control)?;
        let seeds = (self.draws..self.draws + DRAWS_PER_BATCH).map(|draw| mix(self.seed ^ draw));
        self.draws += DRAWS_PER_BATCH;
        let drawn = match &mut self.source {
            Source::Probing(tree) => {
                let probe = tree.drawing_probe(SECONDS_PER_PROBE);
                parallel::map(parallel::workers(tree.walk_bytes), seeds, |seed| {
                    let estimate = probe.run(tree, &[], &mut control.random(seed), control);
                    self.nodes.fetch_add(estimate.spent, Relaxed);
                    Some(estimate.solution?.values)
                })
            }
            Source::Solving => {
                let workers = parallel::workers(BYTES_PER_CELL * problem.given.len() as u64);
                parallel::map(workers, seeds, |seed| {
                    solved(problem, &self.nodes, &control.seed(seed))
                })
            }
            Source::Listing(finds) => {
                let chunks = finds.next(problem, &|_| true, control)?;
                return Ok(chunks.map(|chunks| chunks.iter().flat_map(Chunk::solutions).collect()));
            }
        };
        Ok(Some(drawn.into_iter().flatten().collect()))
    }

    /// Moves on to the next source, if this one has run dry.
    fn review(&mut self, problem: &Problem, known: usize, control: &Control) -> Result<(), Halt> {
        let was_fruitless = self.known.replace(known) == Some(known);
        self.fruitless_batches = if was_fruitless {
            self.fruitless_batches + 1
        } else {
            0
        };
        if self.fruitless_batches < MOST_FRUITLESS_BATCHES {
            return Ok(());
        }
        self.fruitless_batches = 0;
        match self.source {
            Source::Probing(_) => self.source = Source::Solving,
            Source::Solving => {
                let system = System::new(problem, control)?;
                system.require_every_solution()?;
                let finds = Finds::new(problem, system, false, control)?;
                self.source = Source::Listing(Box::new(finds));
            }
            Source::Listing(..) => {}
        }
        Ok(())
    }
}

/// A search's squares are more varied than a construction's, but may be slow to come.
fn solved(problem: &Problem, nodes: &AtomicU64, control: &Control) -> Option<Vec<i64>> {
    let search = |slices| attempt(problem, slices, nodes, control);
    match varied(problem, control) {
        Some(square) if problem.blanks > MOST_BLANKS_BEFORE_CONSTRUCTION => Some(square),
        Some(square) => search(SLICES_BEFORE_CONSTRUCTION).or(Some(square)),
        None => search(SLICES_PER_DRAW + problem.blanks as u64),
    }
}
