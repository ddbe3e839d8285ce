//! Exactly uniform draws from a kernel or a tree.
//!
//! The classes of each unit are counted once. A draw is then a random number below their total,
//! which names a unit and a class in it, and a random member of the group. Only the units that are
//! named are listed.

use num_bigint::BigUint;
use rand::Rng;

use crate::jobs::list::chunk::Chunk;
use crate::methods::kernel::{Counter, Kernel};
use crate::presolve::Symmetries;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::parallel;
use crate::search::units::{self, Cut, FEWEST_UNITS, Path};
use crate::search::{Event, SearchTree, Walk};
use crate::select::Method;

/// The units are shared out in this many jobs, each of which sets up its own tools.
const JOBS: usize = 64;

enum Space {
    Kernel(Kernel),
    Tree {
        tree: Box<SearchTree>,
        units: Vec<Path>,
    },
}

pub(super) struct Units {
    space: Space,
    /// Each symmetry is the product of one member of each, in one way only.
    factors: Vec<Symmetries>,
    /// For each unit, the classes in it and in those before it.
    ends: Vec<u128>,
    /// What it took to count them.
    pub nodes: u64,
}

impl Units {
    pub(super) fn new(method: Method, control: &Control) -> Result<Self, Halt> {
        let mut nodes_above = 0;
        let (factors, count, space) = match method {
            Method::Lines(kernel) | Method::Digits { kernel, .. } => (
                vec![kernel.symmetries()],
                kernel.units() as usize,
                Space::Kernel(kernel),
            ),
            Method::Tree(tree) => {
                let units;
                (units, nodes_above) = units_of(&tree, control)?;
                (
                    tree.group_factors(),
                    units.len(),
                    Space::Tree { tree, units },
                )
            }
            Method::Subsets(_) | Method::Tables(_) => unreachable!("these only count"),
        };
        let all: Vec<usize> = (0..count).collect();
        let size = |tool: &mut Tool, &unit: &usize| tool.classes(unit, &factors, control);
        let (mut ends, mut total, mut nodes) = (Vec::new(), 0, 0);
        for (classes, unit_nodes) in space.map(&all, control, size)? {
            total += classes;
            nodes += unit_nodes;
            ends.push(total);
        }
        Ok(Self {
            space,
            factors,
            ends,
            nodes: nodes + nodes_above,
        })
    }

    pub(super) fn total(&self) -> BigUint {
        self.factors
            .iter()
            .map(Symmetries::len)
            .product::<BigUint>()
            * self.classes()
    }

    fn classes(&self) -> u128 {
        self.ends.last().copied().unwrap_or(0)
    }

    pub(super) fn draw(
        &self,
        count: usize,
        random: &mut Random,
        control: &Control,
    ) -> Result<Vec<Vec<i64>>, Halt> {
        let drawn: Vec<u128> = (0..count)
            .map(|_| random.random_range(0..self.classes()))
            .collect();
        let mut wanted = drawn.clone();
        wanted.sort_unstable();
        wanted.dedup();

        let unit_of = |class: u128| self.ends.partition_point(|&end| end <= class);
        let by_unit: Vec<&[u128]> = wanted.chunk_by(|&a, &b| unit_of(a) == unit_of(b)).collect();
        let found = self.space.map(&by_unit, control, |tool, classes| {
            let unit = unit_of(classes[0]);
            let start = unit.checked_sub(1).map_or(0, |before| self.ends[before]);
            tool.pick(unit, classes.iter().map(|class| class - start), control)
        })?;
        let found: Vec<Vec<i64>> = found.into_iter().flatten().collect();

        let solution = |class: &u128| {
            let mut solution = found[wanted.partition_point(|other| other < class)].clone();
            for factor in &self.factors {
                let member = random.random_range(0..factor.len());
                solution = factor.image(member, &solution).collect();
            }
            solution
        };
        Ok(drawn.iter().map(solution).collect())
    }
}

/// With the nodes that lead to them.
fn units_of(tree: &SearchTree, control: &Control) -> Result<(Vec<Path>, u64), Halt> {
    let cut = Cut::find(tree, FEWEST_UNITS, control)?;
    // Units that are too many to number are also too many to hold.
    let depth = cut.depth - usize::from(cut.units.is_none());
    let (mut walk, mut budget) = (tree.walk(control), u64::MAX);
    let mut units = Vec::new();
    while walk.step(depth, &mut budget) != Event::Done && !control.stopped() {
        units.push(walk.path().to_vec());
    }
    Ok((units, walk.take_nodes()))
}

impl Space {
    /// Applies `job` to each item on all the threads, and gives the results in order.
    fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        control: &Control,
        job: impl Fn(&mut Tool, &T) -> Result<R, Halt> + Sync,
    ) -> Result<Vec<R>, Halt> {
        let workers = match self {
            Self::Kernel(_) => rayon::current_num_threads(),
            Self::Tree { tree, .. } => parallel::workers(tree.walk_bytes),
        };
        let jobs = items.chunks(items.len().div_ceil(JOBS).max(1));
        let mut results = Vec::new();
        for done in parallel::map(workers, jobs, |items| {
            let mut tool = match self {
                Self::Kernel(kernel) => Tool::Kernel(kernel, kernel.counter()),
                Self::Tree { tree, units } => Tool::Tree(tree, units, tree.walk(control)),
            };
            items.iter().map(|item| job(&mut tool, item)).collect()
        }) {
            let done: Result<Vec<R>, Halt> = done;
            results.extend(done?);
        }
        Ok(results)
    }
}

enum Tool<'a> {
    Kernel(&'a Kernel, Counter<'a>),
    Tree(&'a SearchTree, &'a [Path], Box<dyn Walk + 'a>),
}

impl Tool<'_> {
    /// With the nodes that it took to count them.
    fn classes(
        &mut self,
        unit: usize,
        factors: &[Symmetries],
        control: &Control,
    ) -> Result<(u128, u64), Halt> {
        match self {
            _ if control.stopped() => Err(Halt::Stopped),
            Self::Kernel(kernel, counter) => {
                let tally = counter.count(kernel.unit(unit as u64));
                Ok((tally.squares / factors[0].len() as u128, tally.nodes))
            }
            Self::Tree(tree, units, walk) => {
                units::enter(&mut **walk, &units[unit], usize::MAX);
                let classes = tree.count_to_end(&mut **walk, control)?;
                Ok((classes, walk.take_nodes()))
            }
        }
    }

    /// The unit's classes at these ascending indices.
    fn pick(
        &mut self,
        unit: usize,
        indices: impl Iterator<Item = u128>,
        control: &Control,
    ) -> Result<Vec<Vec<i64>>, Halt> {
        match self {
            _ if control.stopped() => Err(Halt::Stopped),
            Self::Kernel(kernel, counter) => {
                let mut ranks = Vec::new();
                counter.list(kernel.unit(unit as u64), &mut ranks);
                let chunk = Chunk::of_ranks(ranks, kernel);
                Ok(indices.map(|it| chunk.solution(it as usize)).collect())
            }
            Self::Tree(tree, units, walk) => {
                units::enter(&mut **walk, &units[unit], usize::MAX);
                let (mut picked, mut passed) = (Vec::new(), 0);
                for index in indices {
                    while passed <= index {
                        let mut budget = tree.slice;
                        match walk.step(usize::MAX, &mut budget) {
                            Event::Solution => passed += 1,
                            Event::Done => unreachable!("the unit was counted"),
                            _ if control.stopped() => return Err(Halt::Stopped),
                            Event::Paused | Event::Frontier => {}
                        }
                    }
                    picked.push(walk.solution());
                }
                Ok(picked)
            }
        }
    }
}
