//! Lists what the finders of `solve` find, where a tree would stall before its first solution.
//!
//! A constructed square and its variations come first, if one fits. Then each round runs the
//! finders from new seeds. Once they bring nothing new, the tree gives whatever is left, so the
//! list is still complete.

use std::collections::HashSet;

use super::chunk::{Chunk, fingerprint};
use super::classes::Classes;
use super::variations::varied;
use crate::jobs::solve::{BYTES_PER_CELL, collect, constructed};
use crate::model::Shape;
use crate::model::symmetry::Symmetry;
use crate::presolve::{Problem, System};
use crate::runtime::Halt;
use crate::runtime::control::{Control, mix};
use crate::runtime::parallel;
use crate::select;

/// The first round has one seed, and each has twice as many, up to this. The threads do not matter.
const MOST_SEEDS_PER_ROUND: u64 = 16;
/// What a seed gets for its first solution, in slices: this many, and some for each blank.
const SLICES_PER_SEED: u64 = 300;
const SLICES_PER_BLANK: u64 = 10;
/// The tree takes over after this many solutions, whose fingerprints then take about 140 MB.
const MOST_FINDS: usize = 1 << 22;

pub(super) struct Finds {
    system: System,
    /// Only the least of each grid's rotations and reflections is listed.
    is_distinct: bool,
    /// The number of solutions, where their structure tells it. Then no tree is needed.
    total: Option<usize>,
    seen: HashSet<u128>,
    /// The rounds of constructed squares so far, while they bring new ones.
    constructed_rounds: Option<u64>,
    seeds: u64,
    nodes: u64,
    /// Once the finders have run dry.
    tree: Option<Classes>,
}

impl Finds {
    pub(super) fn new(
        problem: &Problem,
        system: System,
        distinct: bool,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut total = None;
        if !distinct && let Some(reversible) = select::reversible(problem, &control.quiet()) {
            total = usize::try_from(reversible.count(control)?).ok();
        }
        Ok(Self {
            system,
            is_distinct: distinct,
            total,
            seen: HashSet::new(),
            constructed_rounds: select::tries_construction(problem, control).map(|_| 0),
            seeds: 0,
            nodes: 0,
            tree: None,
        })
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes + self.tree.as_ref().map_or(0, Classes::nodes)
    }

    pub(super) fn next(
        &mut self,
        problem: &Problem,
        may_list: &(dyn Fn(&[i64]) -> bool + Sync),
        control: &Control,
    ) -> Result<Option<Vec<Chunk>>, Halt> {
        if let Some(tree) = &mut self.tree {
            let is_new =
                |found: &[i64]| may_list(found) && !self.seen.contains(&fingerprint(found));
            return tree.next(&is_new, control);
        }
        if self.total == Some(self.seen.len()) {
            return Ok(None);
        }
        if let Some(round) = self.constructed_rounds {
            let squares = constructed_round(problem, round, control);
            let found = self.new_among(problem.puzzle.shape(), squares);
            let goes_on = found.len() > 0 && self.seen.len() < MOST_FINDS;
            self.constructed_rounds = goes_on.then_some(round + 1);
            return Ok(Some(vec![found]));
        }
        let found = self.round(problem, control);
        let found = self.new_among(problem.puzzle.shape(), found);
        if found.len() == 0 && (self.total.is_none() || self.seen.len() >= MOST_FINDS) {
            self.tree = Some(Classes::of_every_solution(&self.system, &control.quiet())?);
        }
        Ok(Some(vec![found]))
    }

    /// The solutions from the next seeds.
    fn round(&mut self, problem: &Problem, control: &Control) -> Vec<Vec<i64>> {
        if self.seen.len() >= MOST_FINDS {
            return Vec::new();
        }
        let seeds = self.seeds..self.seeds + self.seeds.clamp(1, MOST_SEEDS_PER_ROUND);
        self.seeds = seeds.end;
        let slices = SLICES_PER_SEED + SLICES_PER_BLANK * problem.blanks as u64;
        let batches = parallel::map(workers(problem), seeds, |seed| {
            collect(problem, slices, &control.seed(control.seed ^ mix(seed)))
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
        found.retain(|solution| self.seen.insert(fingerprint(solution)));
        found.into_iter().collect()
    }
}

/// First the images of the constructed square, and then its variations.
fn constructed_round(problem: &Problem, round: u64, control: &Control) -> Vec<Vec<i64>> {
    let images = Symmetry::COUNT as u64;
    let seeds = (round * images..(round + 1) * images).map(|it| control.seed.wrapping_add(it));
    let square = |seed| match round {
        0 => constructed(problem, seed),
        _ => varied(problem, &control.seed(seed)),
    };
    let squares = parallel::map(workers(problem), seeds, square);
    squares.into_iter().flatten().collect()
}

fn workers(problem: &Problem) -> usize {
    parallel::workers(BYTES_PER_CELL * problem.given.len() as u64)
}
