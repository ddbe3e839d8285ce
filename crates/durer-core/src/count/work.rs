//! A method with its split: finds units and counts them, for trees and kernels alike.
//!
//! A tree's unit is a path of choices. A kernel's is two masks, which are stored as a path of two
//! choices, so that one ledger serves both.

use super::split::Split;
use crate::algebra::{Halt, Problem, System};
use crate::algorithm::Algorithm;
use crate::auto::{self, Counting};
use crate::control::{Control, mix};
use crate::kernel::{Counter, Kernel, LineKernel, UnitMasks};
use crate::parallel;
use crate::parallel::units::{self, Cut, FEWEST_UNITS, Lookout, Path};
use crate::search::{Choice, Engine, VariableOrder, Walk};

/// Units fall to shards by a hash, so with this many each the shards are about equal.
const UNITS_PER_SHARD: u64 = 256;

enum Counts {
    ByKernel(Kernel),
    ByTree { engine: Engine, depth: usize },
}

pub(super) struct Work {
    counts: Counts,
    pub split: Split,
    /// The number of units, unless there are too many to number.
    pub units: Option<u64>,
}

impl Work {
    /// `shards` is given if the split will be stored.
    pub(super) fn new(
        problem: &Problem,
        system: &System,
        shards: Option<u32>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut engine = match auto::counting(problem, system, control)? {
            Counting::Lines(kernel) => return Ok(Self::by_kernel(kernel, Split::TwoRows)),
            Counting::Digits { kernel, free } => {
                return Ok(Self::by_kernel(kernel, Split::LowDigits { free }));
            }
            Counting::Tree(engine) => engine,
        };
        let wanted = FEWEST_UNITS.max(UNITS_PER_SHARD * u64::from(shards.unwrap_or(1)));
        // Any rung may take a stored count up, so its units are in reading order however deep.
        let in_reading_order = if shards.is_some() {
            system.variables
        } else {
            auto::first_row(problem)
        };
        let cut = Cut::along_row(&mut engine, in_reading_order, wanted, control)?;
        let split = match engine.variable_order().cloned() {
            Some(VariableOrder { order, orbits, .. }) => Split::FreeCells {
                order,
                orbits,
                depth: cut.depth,
            },
            None => Split::FirstCells { depth: cut.depth },
        };
        Ok(Self::by_tree(engine, cut, split))
    }

    /// Follows a stored split, whichever one this release would choose. The stored `positions`
    /// must lie on its tree.
    pub(super) fn restore<'a>(
        problem: &Problem,
        system: &System,
        split: &Split,
        mut positions: impl Iterator<Item = &'a Path>,
        control: &Control,
    ) -> Result<Self, Halt> {
        if !split.fits(system.variables) {
            return Err(Split::misfit().into());
        }
        let by_kernel = |kernel: Option<Kernel>| match kernel {
            Some(kernel) => Ok(Self::by_kernel(kernel, split.clone())),
            None if control.stopped() => Err(Halt::Stopped),
            None => Err(Split::misfit().into()),
        };
        let (engine, depth) = match split {
            Split::TwoRows => return by_kernel(LineKernel::new(problem).map(Kernel::lines)),
            Split::LowDigits { free } => return by_kernel(Kernel::digits(system, free, control)),
            Split::FreeCells {
                order,
                orbits,
                depth,
            } => {
                let order = VariableOrder {
                    order: order.clone(),
                    orbits: orbits.clone(),
                    nodes: f64::INFINITY,
                };
                (Engine::planned(system, order, control)?, *depth)
            }
            Split::FirstCells { depth } => {
                let mut engine = auto::unplanned(system, control)?;
                engine.start_in_reading_order(*depth);
                (engine, *depth)
            }
        };
        if !positions.all(|position| engine.walk().seek(position, 0)) {
            return Err(Split::misfit().into());
        }
        let cut = Cut::at(&engine, depth, control)?;
        Ok(Self::by_tree(engine, cut, split.clone()))
    }

    fn by_kernel(kernel: Kernel, split: Split) -> Self {
        Self {
            units: Some(kernel.units.len() as u64),
            counts: Counts::ByKernel(kernel),
            split,
        }
    }

    fn by_tree(engine: Engine, cut: Cut, split: Split) -> Self {
        Self {
            counts: Counts::ByTree {
                engine,
                depth: cut.depth,
            },
            split,
            units: cut.units,
        }
    }

    pub(super) fn algorithm(&self) -> Algorithm {
        match (&self.counts, &self.split) {
            (Counts::ByTree { engine, .. }, _) => engine.algorithm(),
            (Counts::ByKernel(_), Split::TwoRows) => Algorithm::LineKernel,
            (Counts::ByKernel(_), Split::LowDigits { .. }) => Algorithm::DigitKernel,
            (Counts::ByKernel(_), split) => unreachable!("no kernel has the split {split:?}"),
        }
    }

    /// The number that decides a unit's shard. Stored counts rely on it.
    pub(super) fn label(&self, unit: &[Choice]) -> u64 {
        match &self.counts {
            Counts::ByKernel(kernel) => index_from(kernel, unit) as u64,
            Counts::ByTree { .. } => unit
                .iter()
                .fold(0, |hash, choice| mix(hash ^ choice.value as u64)),
        }
    }

    pub(super) fn workers(&self) -> usize {
        match &self.counts {
            Counts::ByKernel(_) => rayon::current_num_threads(),
            Counts::ByTree { engine, .. } => parallel::workers(engine.walk_bytes),
        }
    }

    pub(super) fn worker(&self) -> Worker<'_> {
        match &self.counts {
            Counts::ByKernel(kernel) => Worker::Kernel {
                kernel,
                counter: kernel.counter(),
                nodes: 0,
            },
            Counts::ByTree { engine, depth } => Worker::Tree {
                walk: engine.walk(),
                depth: *depth,
                slice: engine.slice,
            },
        }
    }
}

/// What a slice of work added.
pub(super) struct Advance {
    pub counted: u128,
    /// Where the unit goes on, unless it is done.
    pub position: Option<Path>,
}

/// One thread's tools.
pub(super) enum Worker<'a> {
    Kernel {
        kernel: &'a Kernel,
        counter: Counter<'a>,
        nodes: u64,
    },
    Tree {
        walk: Box<dyn Walk + 'a>,
        depth: usize,
        slice: u64,
    },
}

impl Worker<'_> {
    /// Looks for the first unit at or after `from`.
    pub(super) fn next_unit(&mut self, from: &[Choice]) -> Lookout {
        match self {
            Self::Kernel { kernel, .. } => {
                let index = index_from(kernel, from);
                Lookout {
                    unit: kernel.units.get(index).map(as_path),
                    next: kernel.units.get(index + 1).map(as_path),
                }
            }
            Self::Tree { walk, depth, slice } => {
                let mut budget = *slice;
                walk.seek(from, 0);
                units::next_unit(&mut **walk, *depth, &mut budget)
            }
        }
    }

    /// Takes up a position that it has claimed.
    pub(super) fn enter(&mut self, position: &[Choice]) {
        if let Self::Tree { walk, depth, .. } = self {
            units::enter(&mut **walk, position, *depth);
        }
    }

    /// Goes on from `position`, where it stands. A kernel's unit is short, and is done whole.
    pub(super) fn count(&mut self, position: &[Choice]) -> Advance {
        match self {
            Self::Kernel { counter, nodes, .. } => {
                let tally = counter(as_masks(position));
                *nodes += tally.nodes;
                Advance {
                    counted: tally.squares.into(),
                    position: None,
                }
            }
            Self::Tree { walk, slice, .. } => {
                let stint = walk.count(*slice);
                Advance {
                    counted: stint.solutions,
                    position: if stint.is_done {
                        None
                    } else {
                        Some(walk.position())
                    },
                }
            }
        }
    }

    /// The nodes visited since the last call.
    pub(super) fn take_nodes(&mut self) -> u64 {
        match self {
            Self::Kernel { nodes, .. } => std::mem::take(nodes),
            Self::Tree { walk, .. } => walk.take_nodes(),
        }
    }
}

/// The index of the kernel's first unit at or after a position.
fn index_from(kernel: &Kernel, position: &[Choice]) -> usize {
    let from = as_masks(position);
    kernel.units.partition_point(|&unit| unit < from)
}

fn as_path(unit: &UnitMasks) -> Path {
    unit.iter()
        .enumerate()
        .map(|(variable, &mask)| Choice {
            variable,
            value: mask as i64,
        })
        .collect()
}

/// The empty path, where every count starts, lies before any masks.
fn as_masks(path: &[Choice]) -> UnitMasks {
    std::array::from_fn(|index| path.get(index).map_or(0, |choice| choice.value as u64))
}
