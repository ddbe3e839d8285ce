//! A method with its split: what a count's units are, and what counts them.

use super::split::{Shard, Split};
use super::worker::{case_of, path_of_unit, unit_of};
use crate::methods::kernel::{Kernel, Subsets, line_kernel};
use crate::methods::tables::Tables;
use crate::presolve::{Problem, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, mix};
use crate::runtime::forecast::Forecast;
use crate::runtime::parallel;
use crate::runtime::queue::Queue;
use crate::search::units::{Cut, FEWEST_UNITS, Path};
use crate::search::{Choice, SearchTree, VariableOrder};
use crate::select::{self, Chosen, Method};

/// Units fall to shards by a hash, so with this many each the shards are about equal.
const UNITS_PER_SHARD: u64 = 256;
/// Tables are saved only between cases, but states of different cases do not merge. So a stored
/// count has a case for each shard if it takes over this many seconds,
const SHORTEST_SHARED_SECONDS: f64 = 5.0;
/// and one for each this many seconds of its forecast.
const SECONDS_PER_CASE: f64 = 600.0;

pub(super) enum Counts<'a> {
    Kernel(Kernel),
    Tree { tree: Box<SearchTree>, depth: usize },
    Tables(Tables),
    Subsets(Subsets<'a>),
}

pub(super) struct Work<'a> {
    pub counts: Counts<'a>,
    pub split: Split,
    /// The number of units, unless there are too many to number.
    pub units: Option<u64>,
    /// Unless the work follows a stored split.
    pub forecast: Option<Forecast>,
}

impl<'a> Work<'a> {
    /// `shards` is given if the split will be stored.
    pub(super) fn new(
        chosen: Chosen<'a>,
        problem: &Problem,
        shards: Option<u32>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let mut work = match chosen.method {
            Method::Lines(kernel) => Self::by_lines(kernel),
            Method::Digits { kernel, free } => Self::by_kernel(kernel, Split::LowDigits { free }),
            Method::Subsets(subsets) => Self::by_subsets(subsets),
            Method::Tables(tables) => {
                let cases = shards.map_or(1, |shards| stored_cases(chosen.forecast, shards));
                Self::by_tables(tables.cut_into(cases, control)?)
            }
            Method::Tree(tree) => Self::cut_tree(*tree, problem, shards, control)?,
        };
        work.forecast = Some(chosen.forecast);
        Ok(work)
    }

    fn cut_tree(
        mut tree: SearchTree,
        problem: &Problem,
        shards: Option<u32>,
        control: &Control,
    ) -> Result<Self, Halt> {
        let wanted = FEWEST_UNITS.max(UNITS_PER_SHARD * u64::from(shards.unwrap_or(1)));
        // Any pruning level may take a stored count up, so its units are in reading order however
        // deep.
        let in_reading_order = if shards.is_some() {
            tree.variables
        } else {
            select::first_row(problem)
        };
        let cut = Cut::along_row(&mut tree, in_reading_order, wanted, control)?;
        let split = match tree.symmetry_order().cloned() {
            Some(VariableOrder { order, orbits, .. }) => Split::FreeCells {
                order,
                orbits,
                depth: cut.depth,
            },
            None => Split::FirstCells { depth: cut.depth },
        };
        Ok(Self::by_tree(tree, cut, split))
    }

    /// Follows a stored split, whichever one this release would choose. The stored `positions`
    /// must lie on its tree.
    pub(super) fn restore<'b>(
        problem: &'a Problem,
        system: &System,
        split: &Split,
        mut positions: impl Iterator<Item = &'b Path>,
        control: &Control,
    ) -> Result<Self, Halt> {
        if !split.fits(system.variables) {
            return Err(Split::misfit().into());
        }
        let (tree, depth) = match split {
            Split::TwoRows | Split::FourRows => {
                let work = line_kernel(problem).map(Kernel::lines).map(Self::by_lines);
                let work = work.filter(|work| work.split == *split);
                return work.ok_or_else(Split::misfit)?.holding(positions);
            }
            Split::LowDigits { free } => {
                return match Kernel::digits(system, free, control) {
                    Some(kernel) => Self::by_kernel(kernel, split.clone()).holding(positions),
                    None if control.stopped() => Err(Halt::Stopped),
                    None => Err(Split::misfit().into()),
                };
            }
            Split::Sums(cases) => {
                let tables = Tables::with_cases(system, cases.clone()).ok_or_else(Split::misfit)?;
                return Self::by_tables(tables).holding(positions);
            }
            Split::Subsets => {
                let subsets = Subsets::new(problem).ok_or_else(Split::misfit)?;
                return Self::by_subsets(subsets).holding(positions);
            }
            Split::FreeCells {
                order,
                orbits,
                depth,
            } => {
                let order = VariableOrder {
                    orbits: orbits.clone(),
                    ..VariableOrder::plain(order.clone())
                };
                (SearchTree::planned(system, order, control)?, *depth)
            }
            Split::FirstCells { depth } => {
                let mut tree = select::unplanned(system, control)?;
                tree.start_in_reading_order(*depth);
                (tree, *depth)
            }
        };
        if !positions.all(|position| tree.walk(control).seek(position, 0)) {
            return Err(Split::misfit().into());
        }
        let cut = Cut::at(&tree, depth, control)?;
        Ok(Self::by_tree(tree, cut, split.clone()))
    }

    /// The stored positions must lie in units or cases of this work.
    fn holding<'b>(self, mut positions: impl Iterator<Item = &'b Path>) -> Result<Self, Halt> {
        let holds = |position: &Path| match &self.counts {
            Counts::Kernel(kernel) => {
                let index = kernel.index_from(unit_of(position));
                index < kernel.units() && kernel.unit(index) == unit_of(position)
            }
            _ => Some(case_of(position)) < self.units,
        };
        if positions.all(|position| position.is_empty() || holds(position)) {
            Ok(self)
        } else {
            Err(Split::misfit().into())
        }
    }

    fn of(split: Split, units: Option<u64>, counts: Counts<'a>) -> Self {
        Self {
            counts,
            split,
            units,
            forecast: None,
        }
    }

    fn by_lines(kernel: Kernel) -> Self {
        if kernel.has_long_units() {
            Self::by_kernel(kernel, Split::FourRows)
        } else {
            Self::by_kernel(kernel, Split::TwoRows)
        }
    }

    fn by_kernel(kernel: Kernel, split: Split) -> Self {
        Self::of(split, Some(kernel.units()), Counts::Kernel(kernel))
    }

    fn by_tree(tree: SearchTree, Cut { depth, units }: Cut, split: Split) -> Self {
        let tree = Box::new(tree);
        Self::of(split, units, Counts::Tree { tree, depth })
    }

    fn by_tables(tables: Tables) -> Self {
        let split = Split::Sums(tables.cases.clone());
        Self::of(split, Some(tables.len()), Counts::Tables(tables))
    }

    fn by_subsets(subsets: Subsets<'a>) -> Self {
        let cases = Some(subsets.len());
        Self::of(Split::Subsets, cases, Counts::Subsets(subsets))
    }

    pub(super) fn algorithm(&self) -> Algorithm {
        match (&self.counts, &self.split) {
            (Counts::Tree { tree, .. }, _) => tree.algorithm(),
            (Counts::Tables(_), _) => Algorithm::Tables,
            (Counts::Kernel(_), Split::LowDigits { .. }) => Algorithm::DigitKernel,
            (Counts::Kernel(_) | Counts::Subsets(_), _) => Algorithm::LineKernel,
        }
    }

    /// The number that decides a unit's shard. Stored counts rely on it.
    pub(super) fn label(&self, unit: &[Choice]) -> u64 {
        match &self.counts {
            Counts::Kernel(kernel) => kernel.index_from(unit_of(unit)),
            Counts::Tables(_) | Counts::Subsets(_) => case_of(unit),
            Counts::Tree { .. } => unit
                .iter()
                .fold(0, |hash, choice| mix(hash ^ choice.value as u64)),
        }
    }

    /// Moves the queue straight on to the shard's next unit, where labels are indices.
    pub(super) fn pass_other_shards(&self, queue: &mut Queue, shard: Shard) {
        if let (Counts::Kernel(kernel), Some(next)) = (&self.counts, &queue.next)
            && shard != Shard::WHOLE
        {
            queue.issued = shard.next_own(self.label(next)).min(kernel.units());
            queue.next = path_of_unit(kernel, queue.issued);
        }
    }

    /// The units that are counted at once. A case is spread over the threads by itself.
    pub(super) fn workers(&self) -> usize {
        match &self.counts {
            Counts::Kernel(_) => rayon::current_num_threads(),
            Counts::Tree { tree, .. } => parallel::workers(tree.walk_bytes),
            Counts::Tables(_) | Counts::Subsets(_) => 1,
        }
    }
}

fn stored_cases(forecast: Forecast, shards: u32) -> u64 {
    let seconds = forecast.seconds();
    if seconds < SHORTEST_SHARED_SECONDS {
        return 1;
    }
    u64::from(shards).max((seconds / SECONDS_PER_CASE) as u64)
}
