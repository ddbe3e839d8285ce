//! One thread's tools for finding units and counting them, for every method alike.
//!
//! A tree's unit is a path of choices. A kernel's is two masks, with two more for a place within
//! it, and a case's is its number. Those are stored as paths too, so that one ledger serves all.

use super::work::{Counts, Work};
use crate::methods::kernel::{Counter, Kernel, Place, UnitMasks};
use crate::methods::tables::{PartialCount, Tables};
use crate::model::Count;
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::search::units::{self, Lookout, Path};
use crate::search::{Choice, Walk};
use crate::select;

/// A kernel's slice of a long unit takes about a tenth of a second.
const EFFORT_OF_SLICE: u64 = 4_000_000;

/// What a slice of work added.
pub(super) struct Advance {
    pub counted: Count,
    /// Where the unit goes on, unless it is done.
    pub position: Option<Path>,
}

enum Tool<'a> {
    Kernel {
        kernel: &'a Kernel,
        counter: Counter<'a>,
    },
    Tree {
        walk: Box<dyn Walk + 'a>,
        depth: usize,
        slice: u64,
    },
    /// A case is counted whole, on all the threads.
    Cases { count: CaseCounter<'a>, cases: u64 },
}

type CaseCounter<'a> = Box<dyn Fn(u64, &Control) -> Result<PartialCount, Halt> + 'a>;

pub(super) struct Worker<'a> {
    tool: Tool<'a>,
    nodes: u64,
}

impl<'a> Worker<'a> {
    pub(super) fn new(work: &'a Work, control: &Control<'a>) -> Self {
        let tool = match &work.counts {
            Counts::Kernel(kernel) => Tool::Kernel {
                kernel,
                counter: kernel.counter(),
            },
            Counts::Tree { tree, depth } => Tool::Tree {
                walk: tree.walk(control),
                depth: *depth,
                slice: tree.slice,
            },
            Counts::Tables(tables) => Tool::Cases {
                count: Box::new(|case, control| count_by_tables(tables, case, control)),
                cases: tables.len(),
            },
            Counts::Subsets(subsets) => Tool::Cases {
                count: Box::new(|case, control| {
                    let tally = subsets.count(case, control)?;
                    Ok(PartialCount {
                        solutions: tally.squares.into(),
                        nodes: tally.nodes,
                    })
                }),
                cases: subsets.len(),
            },
        };
        Self { tool, nodes: 0 }
    }

    /// Looks for the first unit at or after `from`.
    pub(super) fn next_unit(&mut self, from: &[Choice]) -> Lookout {
        match &mut self.tool {
            Tool::Kernel { kernel, .. } => {
                let index = kernel.index_from(unit_of(from));
                Lookout {
                    unit: path_of_unit(kernel, index),
                    next: path_of_unit(kernel, index + 1),
                }
            }
            Tool::Tree { walk, depth, slice } => {
                let mut budget = *slice;
                walk.seek(from, 0);
                units::next_unit(&mut **walk, *depth, &mut budget)
            }
            Tool::Cases { cases, .. } => {
                let path_of = |case: u64| (case < *cases).then(|| as_path(&[case]));
                Lookout {
                    unit: path_of(case_of(from)),
                    next: path_of(case_of(from).saturating_add(1)),
                }
            }
        }
    }

    /// Takes up a position that it has claimed.
    pub(super) fn enter(&mut self, position: &[Choice]) {
        if let Tool::Tree { walk, depth, .. } = &mut self.tool {
            units::enter(&mut **walk, position, *depth);
        }
    }

    /// Goes on from `position`, where it stands. A case that the stop signal cuts short
    /// counts for nothing, and is left to do.
    pub(super) fn count(
        &mut self,
        position: &[Choice],
        control: &Control,
    ) -> Result<Advance, Halt> {
        let (counted, position) = match &mut self.tool {
            Tool::Kernel { counter, .. } => {
                let unit = unit_of(position);
                let tally = counter.slice(unit, place_of(position), EFFORT_OF_SLICE);
                self.nodes += tally.nodes;
                let position = tally.rest.map(|place| as_path(&[unit, place].concat()));
                (Count::new(tally.squares.into()), position)
            }
            Tool::Tree { walk, slice, .. } => {
                let counted = walk.count(*slice);
                let position = (!counted.is_done).then(|| walk.position());
                (Count::new(counted.solutions.into()), position)
            }
            Tool::Cases { count, .. } => {
                let counted = count(case_of(position), control)?;
                self.nodes += counted.nodes;
                (Count::new(counted.solutions), None)
            }
        };
        Ok(Advance { counted, position })
    }

    /// The nodes visited since the last call.
    pub(super) fn take_nodes(&mut self) -> u64 {
        match &mut self.tool {
            Tool::Tree { walk, .. } => walk.take_nodes(),
            Tool::Kernel { .. } | Tool::Cases { .. } => std::mem::take(&mut self.nodes),
        }
    }
}

/// A rare case has states that fit no key, though those of the sampled cases did. It is searched.
fn count_by_tables(tables: &Tables, case: u64, control: &Control) -> Result<PartialCount, Halt> {
    if let Some(counted) = tables.count(case, control)? {
        return Ok(counted);
    }
    let tree = select::unplanned(&tables.system_of(case)?, control)?;
    PartialCount::of_walk(&tree, tree.walk(control), control)
}

/// `None` past the last unit.
pub(super) fn path_of_unit(kernel: &Kernel, index: u64) -> Option<Path> {
    (index < kernel.units()).then(|| as_path(&kernel.unit(index)))
}

pub(super) fn case_of(position: &[Choice]) -> u64 {
    number_at(position, 0)
}

pub(super) fn unit_of(position: &[Choice]) -> UnitMasks {
    [number_at(position, 0), number_at(position, 1)]
}

fn place_of(position: &[Choice]) -> Place {
    [number_at(position, 2), number_at(position, 3)]
}

fn as_path(numbers: &[u64]) -> Path {
    let choice = |(variable, &number)| Choice {
        variable,
        value: number as i64,
    };
    numbers.iter().enumerate().map(choice).collect()
}

/// A path lies before any that it is the start of. So does the empty one, where every count starts.
fn number_at(path: &[Choice], index: usize) -> u64 {
    path.get(index).map_or(0, |choice| choice.value as u64)
}
