//! Chooses a count's method and split, and runs its units, for the general search and the kernels alike.

use super::Part;
use super::ledger::{Ledger, Path};
use super::split::Split;
use crate::algebra::{Halt, Problem};
use crate::control::mix;
use crate::kernel::{Counter, Kernel, LineKernel, UnitMasks};
use crate::search::{Choice, Effort, Engine, Event, VariableOrder, Walk};
use crate::{Control, Strategy};

/// The search is split at the first depth with this many units, whatever the number of threads.
const FEWEST_UNITS: u64 = 1024;
const UNITS_PER_SHARD: u64 = 256;
/// The slices of work that may go into numbering the units at one depth.
const SURVEY_SLICES: u64 = 50;
/// A plan with more nodes than this gives way to the digit kernel, where that applies.
const MOST_NODES_BEFORE_DIGITS: f64 = 1e9;

enum Method {
    Kernel(Kernel),
    Search { engine: Engine, depth: usize },
}

pub(super) struct Work {
    method: Method,
    pub split: Split,
    /// The number of units, unless there are too many to number.
    pub units: Option<u64>,
}

impl Work {
    /// `shards` is given if the split will be stored, and so must not depend on how a rung branches.
    pub(super) fn new(
        problem: &Problem,
        part: &Part,
        shards: Option<u32>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let system = &part.system;
        if part.strategy == Strategy::Auto
            && problem.plain_order() == Some(5)
            && let nodes = VariableOrder::quickest(system, Effort::Guess, control)?.nodes
            && nodes > 3e5
            && let Some(lines) = LineKernel::new(problem)
            && nodes > 3e5 + 2e8 * lines.share()
        {
            return Ok(Self::of_kernel(Kernel::lines(lines), Split::TwoRows));
        }
        let mut engine = Engine::new(system, Effort::Count, &control.strategy(part.strategy))?;
        if let Some(outline) = engine
            .outline
            .as_ref()
            .filter(|outline| outline.nodes > MOST_NODES_BEFORE_DIGITS)
            && let Some(kernel) = Kernel::digits(system, &outline.order, control)
        {
            return Ok(Self::of_kernel(
                kernel,
                Split::LowDigits {
                    free: outline.order.clone(),
                },
            ));
        }
        let wanted = FEWEST_UNITS.max(UNITS_PER_SHARD * u64::from(shards.unwrap_or(1)));
        engine.start_in_reading_order(if shards.is_some() {
            system.variables
        } else {
            0
        });
        let (depth, units) = choose_depth(&engine, wanted, control)?;
        engine.start_in_reading_order(if shards.is_some() { depth } else { 0 });
        let split = match engine.outline.clone() {
            Some(VariableOrder { order, orbits, .. }) => Split::FreeCells {
                order,
                orbits,
                depth,
            },
            None => Split::FirstCells { depth },
        };
        Ok(Self {
            method: Method::Search { engine, depth },
            split,
            units,
        })
    }

    /// Follows a stored split, whichever one this release would choose.
    pub(super) fn restore(
        problem: &Problem,
        part: &Part,
        split: &Split,
        ledger: &Ledger,
        control: &Control,
    ) -> Result<Self, Halt> {
        let system = &part.system;
        let of_kernel = |kernel: Option<Kernel>| match kernel {
            _ if control.stopped() => Err(Halt::Stopped),
            kernel => Ok(Self::of_kernel(
                kernel.ok_or_else(Split::misfit)?,
                split.clone(),
            )),
        };
        let exist = |variables: &[usize]| {
            variables
                .iter()
                .all(|&variable| variable < system.variables)
        };
        let (engine, depth) = match split {
            Split::TwoRows => return of_kernel(LineKernel::new(problem).map(Kernel::lines)),
            Split::LowDigits { free } if exist(free) => {
                return of_kernel(Kernel::digits(system, free, control));
            }
            Split::FreeCells {
                order,
                orbits,
                depth,
            } if order.len() == orbits.len() && exist(order) && exist(&orbits.concat()) => {
                let outline = VariableOrder {
                    order: order.clone(),
                    orbits: orbits.clone(),
                    nodes: f64::INFINITY,
                };
                (Engine::planned(system, outline, control)?, *depth)
            }
            Split::FirstCells { depth } if *depth <= system.variables => {
                let mut engine = Engine::ladder(system, part.strategy, false)?;
                engine.start_in_reading_order(*depth);
                (engine, *depth)
            }
            _ => return Err(Split::misfit().into()),
        };
        if !ledger
            .open
            .iter()
            .chain(&ledger.next)
            .all(|position| engine.walk().seek(position, 0))
        {
            return Err(Split::misfit().into());
        }
        let units = survey(&engine, depth, SURVEY_SLICES * engine.slice).0;
        Ok(Self {
            method: Method::Search { engine, depth },
            split: split.clone(),
            units,
        })
    }

    fn of_kernel(kernel: Kernel, split: Split) -> Self {
        Self {
            units: Some(kernel.units.len() as u64),
            method: Method::Kernel(kernel),
            split,
        }
    }

    pub(super) fn workers(&self) -> usize {
        match &self.method {
            Method::Kernel(_) => rayon::current_num_threads(),
            Method::Search { engine, .. } => engine.workers,
        }
    }

    pub(super) fn worker(&self) -> Worker<'_> {
        match &self.method {
            Method::Kernel(kernel) => Worker::Kernel(kernel, kernel.counter()),
            Method::Search { engine, depth } => Worker::Search {
                walk: engine.walk(),
                depth: *depth,
                slice: engine.slice,
            },
        }
    }
}

/// The depth of the units, and their number.
fn choose_depth(
    engine: &Engine,
    wanted: u64,
    control: &Control,
) -> Result<(usize, Option<u64>), Halt> {
    let (mut depth, mut units) = (0, 1);
    let tiny = survey(engine, usize::MAX, engine.slice / 4).0.is_some();
    while !tiny && units < wanted {
        if control.stopped() {
            return Err(Halt::Stopped);
        }
        match survey(engine, depth + 1, SURVEY_SLICES * engine.slice) {
            (None, true) => return Ok((depth + 1, None)),
            // Where the tree starts to narrow, a deeper split only repeats the search.
            (Some(more), true) if more >= units || units < 32 => (depth, units) = (depth + 1, more),
            _ => break,
        }
    }
    Ok((depth, Some(units)))
}

/// The number of units at a depth, if the budget is enough, and whether any node lies that deep.
fn survey(engine: &Engine, depth: usize, mut budget: u64) -> (Option<u64>, bool) {
    let mut walk = engine.walk();
    let (mut units, mut deep) = (0, false);
    loop {
        match walk.step(depth, &mut budget) {
            Event::Paused => return (None, deep),
            Event::Done => return (Some(units), deep),
            step => (units, deep) = (units + 1, deep || step == Event::Frontier),
        }
    }
}

/// What a slice of work added.
pub(super) struct Slice {
    pub counted: u128,
    pub nodes: u64,
    /// Where the work goes on, unless it is done.
    pub position: Option<Path>,
}

/// One thread's tools.
pub(super) enum Worker<'a> {
    Kernel(&'a Kernel, Counter<'a>),
    Search {
        walk: Box<dyn Walk + 'a>,
        depth: usize,
        slice: u64,
    },
}

impl Worker<'_> {
    /// Looks for the first unit at or after `from`, which comes with the label that decides its shard.
    /// The slice tells where to look next.
    pub(super) fn next_unit(&mut self, from: &[Choice]) -> (Option<(Path, u64)>, Slice) {
        match self {
            Self::Kernel(kernel, _) => {
                let index = kernel.units.partition_point(|&unit| unit < masks(from));
                let path = |index: usize| {
                    let choice = |(variable, &mask): (usize, &u64)| Choice {
                        variable,
                        value: mask as i64,
                    };
                    kernel
                        .units
                        .get(index)
                        .map(|unit| unit.iter().enumerate().map(choice).collect())
                };
                (
                    path(index).zip(Some(index as u64)),
                    Slice {
                        counted: 0,
                        nodes: 0,
                        position: path(index + 1),
                    },
                )
            }
            Self::Search { walk, depth, slice } => {
                walk.seek(from, 0);
                let step = walk.step(*depth, &mut { *slice });
                let found = matches!(step, Event::Frontier | Event::Solution);
                let label = walk
                    .path()
                    .iter()
                    .fold(0, |hash, choice| mix(hash ^ choice.value as u64));
                let more = step != Event::Done && !(found && walk.path().is_empty());
                let slice = Slice {
                    counted: 0,
                    nodes: walk.take_nodes(),
                    position: more.then(|| walk.position()),
                };
                (found.then(|| (walk.path().to_vec(), label)), slice)
            }
        }
    }

    /// Goes on from `position`. With `resumed`, the worker's last slice ended there.
    pub(super) fn count(&mut self, position: &[Choice], resumed: bool) -> Slice {
        match self {
            Self::Kernel(_, counter) => {
                let tally = counter(masks(position));
                Slice {
                    counted: tally.squares.into(),
                    nodes: tally.nodes,
                    position: None,
                }
            }
            Self::Search { walk, depth, slice } => {
                if !resumed {
                    walk.seek(position, position.len().min(*depth));
                }
                let (counted, done) = walk.count(*slice);
                Slice {
                    counted,
                    nodes: walk.take_nodes(),
                    position: (!done).then(|| walk.position()),
                }
            }
        }
    }
}

fn masks(path: &[Choice]) -> UnitMasks {
    [0, 1].map(|index| path.get(index).map_or(0, |choice| choice.value as u64))
}
