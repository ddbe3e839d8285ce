//! Lists the squares of a puzzle that has far too many to finish, where a single walk would stall.
//!
//! A key is a choice of values for a few cells. Each key is solved by itself and grown into a small
//! family, by exchanges, and at a small order by walking on from that solution.
//! Squares with different keys differ, so nothing is remembered from one key to the next.
//!
//! After the first few, each square stands for its images under some of the puzzle's symmetries. A
//! few anchor cells have the same values in every key, and no two of those symmetries move the
//! anchors alike. So images under different symmetries differ too.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::neighbours;
use super::source::SolutionSource;
use crate::jobs::solve::attempt;
use crate::methods::Chunk;
use crate::methods::trees::greedy_plan;
use crate::presolve::{BLANK, Model, Problem, Symmetries, automorphism};
use crate::runtime::control::{Control, mix};
use crate::runtime::{Halt, parallel};
use crate::search::Event;
use crate::select::BYTES_PER_CELL;

/// Enough keys for months of output.
const FEWEST_KEYS: u128 = 1 << 32;
/// A key takes at most this fraction of the blanks, so that it nearly always has a solution.
const BLANKS_PER_KEY_CELL: usize = 3;
/// A batch has keys with about this many cells in all, and at least one key.
const CELLS_PER_BATCH: usize = 150;
const BATCHES_PER_WORKER: u64 = 2;
/// The symmetries that are used at most: all those of order 6.
const MOST_SYMMETRIES: usize = 192;
/// Past this many blanks, exchanges alone give large families, and need no walk or symmetry.
const MOST_BLANKS_OF_SMALL_FAMILIES: usize = 64;
/// Each batch walks on for one slice more than the last, up to this many. So the first squares are
/// the most varied, and the later ones come the fastest.
const MOST_WALKED_SLICES: u64 = 20;
/// The batches that are listed without their images, so that a short list is varied.
const FIRST_BATCHES: u64 = 8;
/// A key gets this many slices, and one more for every few blanks.
const SLICES_PER_KEY: u64 = 20;
const BLANKS_PER_EXTRA_SLICE: u64 = 20;
/// The puzzle itself gets the slices of this many keys, for the solution whose values they use.
const KEYS_PER_FIRST_SOLUTION: u64 = 10;
/// A prime above any number of values, so multiplying by it only shuffles the keys.
const SHUFFLE: u128 = (1 << 61) - 1;

pub(super) struct Keys {
    order: usize,
    /// The cells that a key fills: the anchors, and then those that tell it from other keys.
    cells: Vec<usize>,
    anchors: Vec<i64>,
    /// The different values of one solution, but for its anchors.
    values: Vec<i64>,
    /// Until they come into use.
    symmetries: Option<Symmetries>,
    count: u128,
    slices: u64,
    /// The batches before this one are solved.
    next: u64,
    /// The first squares, until they are taken.
    first: Option<Chunk>,
    nodes: AtomicU64,
}

impl Keys {
    /// `None` if the puzzle is so tight that the first keys give nothing.
    pub(super) fn try_out(model: &Model, control: &Control) -> Option<Self> {
        let mut keys = Self::new(model, control)?;
        while keys.next < FIRST_BATCHES {
            let first = keys.solve_batch(model, keys.next, control);
            keys.next += 1;
            if first.len() > 0 {
                keys.first = Some(first);
                return Some(keys);
            }
        }
        None
    }

    fn new(model: &Model, control: &Control) -> Option<Self> {
        let problem = &model.problem;
        let order = problem.plain_order()?;
        let slices = SLICES_PER_KEY + problem.blanks as u64 / BLANKS_PER_EXTRA_SLICE;
        let nodes = AtomicU64::new(0);
        let solution = attempt(model, KEYS_PER_FIRST_SOLUTION * slices, &nodes, control)?;
        let symmetries = symmetries(model, control);
        let blanks = problem.blank_cells();
        let variables = best_key_cells(order).filter_map(|cell| blanks.binary_search(&cell).ok());
        let mut chosen = anchors(&symmetries, variables.clone());

        let mut values = solution;
        values.sort_unstable();
        values.dedup();
        // Middle values leave the lines the most room.
        let middle = values.len().checked_sub(chosen.len())? / 2;
        let anchors: Vec<i64> = values.drain(middle..middle + chosen.len()).collect();
        let most_cells = values.len().min(problem.blanks / BLANKS_PER_KEY_CELL);
        let mut count = 1;
        for variable in variables {
            if count >= FEWEST_KEYS || chosen.len() >= most_cells {
                break;
            }
            if !chosen.contains(&variable) {
                count *= (values.len() + anchors.len() - chosen.len()) as u128;
                chosen.push(variable);
            }
        }
        (count >= FEWEST_KEYS).then(|| Self {
            order,
            cells: chosen.iter().map(|&variable| blanks[variable]).collect(),
            anchors,
            values,
            symmetries: Some(symmetries),
            count,
            slices,
            next: 0,
            first: None,
            nodes,
        })
    }

    fn solve_batch(&self, model: &Model, batch: u64, control: &Control) -> Chunk {
        let problem = &model.problem;
        let size = batch_size(problem);
        let families =
            (batch * size..(batch + 1) * size).map(|key| self.solve(model, key, control));
        let mut squares: Vec<Vec<i64>> = families.flatten().flatten().collect();
        for grid in &mut squares {
            let mut given = problem.given.iter();
            grid.retain(|_| given.next() == Some(&BLANK));
        }
        squares.into_iter().collect()
    }

    /// Some full grids with the key of this index.
    fn solve(&self, model: &Model, index: u64, control: &Control) -> Option<Vec<Vec<i64>>> {
        let problem = &model.problem;
        // The digits, in a base that falls by one each time, pick the values without repeats.
        let mut digits = (u128::from(index) + 1) * SHUFFLE % self.count;
        let mut values = self.values.clone();
        let mut key = self.anchors.clone();
        while key.len() < self.cells.len() {
            let base = values.len() as u128;
            key.push(values.swap_remove((digits % base) as usize));
            digits /= base;
        }
        let keyed = model.with_clues(&self.cells, &key).ok()?;
        let seeded = control.seed(control.seed ^ mix(index));
        let filled = attempt(&keyed, self.slices, &self.nodes, &seeded)?;
        let mut seeds = Vec::new();
        if problem.blanks <= MOST_BLANKS_OF_SMALL_FAMILIES {
            let slices = MOST_WALKED_SLICES.min(index / batch_size(problem));
            seeds = walk_on(&keyed, &filled, slices, &self.nodes, control).unwrap_or_default();
        }
        if seeds.is_empty() {
            seeds.push(filled);
        }
        let grids = seeds
            .iter()
            .map(|filled| keyed.problem.grid(filled).collect());
        Some(neighbours::family(
            grids.collect(),
            &keyed.problem.given,
            self.order,
        ))
    }
}

impl SolutionSource for Keys {
    /// The keys are only some of the squares, so their end is no end of the list.
    fn next(&mut self, model: &Model, control: &Control) -> Result<Option<Vec<Chunk>>, Halt> {
        if let Some(first) = self.first.take() {
            return Ok(Some(vec![first]));
        }
        let workers = workers(&model.problem);
        let mut round = self.next..self.next + BATCHES_PER_WORKER * workers as u64;
        if round.start < FIRST_BATCHES {
            round.end = round.end.min(FIRST_BATCHES);
        }
        if u128::from(round.end * batch_size(&model.problem)) > self.count {
            return Err(Halt::Stopped);
        }
        self.next = round.end;
        let solve = |batch| self.solve_batch(model, batch, control);
        Ok(Some(parallel::map(workers, round, solve)))
    }

    fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    fn take_symmetries(&mut self) -> Option<Symmetries> {
        self.symmetries
            .take_if(|_| self.next == FIRST_BATCHES && self.first.is_none())
    }
}

/// The solutions that a plan finds in so many slices, from this one on. They lie thick near it.
fn walk_on(
    model: &Model,
    solution: &[i64],
    slices: u64,
    nodes: &AtomicU64,
    control: &Control,
) -> Result<Vec<Vec<i64>>, Halt> {
    let tree = greedy_plan(model.system(control)?, control)?;
    let (mut walk, mut budget) = (tree.walk(control), slices * tree.slice);
    walk.seek(&tree.path_to(solution).unwrap_or_default(), 0);
    let mut found = Vec::new();
    while found.len() < neighbours::MOST_SQUARES
        && walk.step(usize::MAX, &mut budget) == Event::Solution
    {
        found.push(walk.solution());
    }
    nodes.fetch_add(walk.take_nodes(), Relaxed);
    Ok(found)
}

/// A family keeps its diagonals anyway, so a key lies there if it can, leaving each two blanks.
/// After those come all the cells, by knight's moves, which spread them over the lines.
fn best_key_cells(order: usize) -> impl Iterator<Item = usize> + Clone {
    let diagonals = (0..order.saturating_sub(2))
        .flat_map(move |row| [row * order + row, (order - 1 - row) * order + row]);
    let spread = (0..order * order)
        .map(move |step| step % order * order + (2 * step + step / order) % order);
    diagonals.chain(spread)
}

/// Takes each variable that tells more of the symmetries apart, until it tells them all.
fn anchors(symmetries: &Symmetries, variables: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut anchors = Vec::new();
    // For each symmetry, where it takes the anchors.
    let mut places = vec![Vec::new(); symmetries.len()];
    let mut told_apart = 1;
    for variable in variables {
        if told_apart == symmetries.len() {
            break;
        }
        let mut with_it = places.clone();
        for (places, member) in with_it.iter_mut().zip(&symmetries.members) {
            places.push(member.iter().position(|&source| source == variable));
        }
        let different = with_it.iter().collect::<HashSet<_>>().len();
        if different > told_apart {
            (places, told_apart) = (with_it, different);
            anchors.push(variable);
        }
    }
    anchors
}

/// Some of the puzzle's symmetries, if it is small enough to need them.
fn symmetries(model: &Model, control: &Control) -> Symmetries {
    let problem = &model.problem;
    let generators = || {
        let system = model.system(control).ok()?;
        let echelon = system.echelon(|variable| variable, control).ok()?;
        let base: Vec<usize> = (0..system.variables).collect();
        Some(automorphism::find(system, &echelon, &base)?.generators)
    };
    let is_small = problem.blanks <= MOST_BLANKS_OF_SMALL_FAMILIES && problem.sum.is_some();
    let generators = if is_small { generators() } else { None };
    Symmetries::generated_by(
        &generators.unwrap_or_default(),
        problem.blanks,
        MOST_SYMMETRIES,
    )
}

fn workers(problem: &Problem) -> usize {
    let squares = BATCHES_PER_WORKER * neighbours::FAMILY_BYTES;
    parallel::workers(squares + BYTES_PER_CELL * problem.given.len() as u64)
}

fn batch_size(problem: &Problem) -> u64 {
    (CELLS_PER_BATCH / problem.given.len()).max(1) as u64
}
