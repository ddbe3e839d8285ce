//! Gives one solution of each class under a group, from the quickest kernel or tree.

use std::sync::Mutex;

use super::chunk::Chunk;
use crate::jobs::list::ordered::{Filter, OrderedList};
use crate::methods::kernel::Kernel;
use crate::presolve::{Symmetries, System};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::parallel::{self, lock};
use crate::select::{self, Method};

/// A round takes up to this many of a kernel's units for each thread.
const UNITS_PER_WORKER: usize = 32;
/// About what those units' squares take.
const BYTES_PER_WORKER: u64 = 1 << 25;

pub(super) enum Classes {
    Kernel {
        kernel: Kernel,
        units_done: usize,
        nodes: u64,
    },
    Tree(Box<OrderedList>),
}

impl Classes {
    /// With the group whose images of these solutions are all the solutions, each once.
    pub(super) fn new(method: Method) -> (Self, Symmetries) {
        match method {
            Method::Lines(kernel) | Method::Digits { kernel, .. } => {
                let symmetries = kernel.symmetries();
                let classes = Self::Kernel {
                    kernel,
                    units_done: 0,
                    nodes: 0,
                };
                (classes, symmetries)
            }
            Method::Tree(tree) => {
                let symmetries = tree.group();
                (Self::Tree(Box::new(OrderedList::new(*tree))), symmetries)
            }
            Method::Subsets(_) | Method::Tables(_) => unreachable!("these only count"),
        }
    }

    /// From a tree that breaks no symmetry, so that each class is one solution.
    pub(super) fn of_every_solution(system: &System, control: &Control) -> Result<Self, Halt> {
        let tree = select::walking(system, control)?;
        Ok(Self::Tree(Box::new(OrderedList::new(tree))))
    }

    /// Does one round of work. A tree leaves out the solutions that are not `wanted`, which saves
    /// room. `None` means that there are no more.
    pub(super) fn next(
        &mut self,
        wanted: Filter,
        control: &Control,
    ) -> Result<Option<Vec<Chunk>>, Halt> {
        match self {
            Self::Kernel {
                kernel,
                units_done,
                nodes,
            } => {
                // The rounds start small, so that the first squares come at once.
                let workers = parallel::workers(BYTES_PER_WORKER);
                let units = kernel.units() as usize;
                let round = (units - *units_done)
                    .min(1 + *units_done)
                    .min(UNITS_PER_WORKER * workers);
                if round == 0 {
                    return Ok(None);
                }
                let idle_counters = Mutex::new(Vec::new());
                let listed = parallel::map(workers, *units_done..*units_done + round, |index| {
                    let unit = kernel.unit(index as u64);
                    let idle = lock(&idle_counters).pop();
                    let mut counter = idle.unwrap_or_else(|| kernel.counter());
                    let mut ranks = Vec::new();
                    let tally = (!control.stopped()).then(|| counter.list(unit, &mut ranks));
                    lock(&idle_counters).push(counter);
                    Some((tally?.nodes, ranks))
                });
                let mut chunks = Vec::new();
                for unit in listed {
                    let (unit_nodes, ranks) = unit.ok_or(Halt::Stopped)?;
                    *nodes += unit_nodes;
                    chunks.push(Chunk::of_ranks(ranks, kernel));
                }
                *units_done += round;
                control.report(*units_done as f64 / units as f64);
                Ok(Some(chunks))
            }
            Self::Tree(list) => {
                if list.is_done() {
                    return Ok(None);
                }
                list.work(wanted, control);
                control.report(list.share_done());
                Ok(Some(vec![std::iter::from_fn(|| list.pop()).collect()]))
            }
        }
    }

    pub(super) fn nodes(&self) -> u64 {
        match self {
            Self::Kernel { nodes, .. } => *nodes,
            Self::Tree(list) => list.nodes,
        }
    }
}
