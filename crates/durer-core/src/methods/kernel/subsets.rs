//! Takes order 5 from a pool that is a little larger than the grid. The line kernel runs on each
//! subset of the values whose total fits.

use std::sync::{Arc, Mutex};

use durer_kernel::{LineKernel, Square, Tally};
use num_bigint::BigUint;

use super::enumerator::Kernel;
use super::lines::{ByLines, square};
use crate::methods::chunk::Chunk;
use crate::methods::enumerator::{Enumerator, Worker};
use crate::methods::mask::ValueSet;
use crate::methods::method::{Method, Ready, Request};
use crate::methods::split::Split;
use crate::methods::subsets::{StepBudget, SubsetsWithTotal};
use crate::model::Constraint;
use crate::presolve::{BLANK, Group, Model, Problem};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::Control;
use crate::runtime::forecast::Forecast;
use crate::runtime::parallel::{self, lock};
use crate::runtime::slice::{Choice, Path, Slice, numbers_of, path_of};

/// The choices of values, whatever their totals, that may be gone through.
const MOST_CHOICES: f64 = 4e6;
const ORDER: usize = 5;
/// A slice of a list takes up to this many of the kernel's units for each thread.
const UNITS_PER_THREAD: u64 = 32;
/// The split by the set of values in the blank cells.
const SUBSETS: &str = "subsets";

pub(crate) struct BySubsets;

impl Method for BySubsets {
    fn name(&self) -> Algorithm {
        ByLines.name()
    }

    fn scope(&self) -> &'static str {
        ByLines.scope()
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        ByLines.enforces(constraint)
    }

    fn enumerator(&self, model: &Model, _: Request, _: &Control) -> Ready<dyn Enumerator> {
        Ok(Subsets::new(&model.problem).map(|subsets| Box::new(subsets) as _))
    }

    fn splits(&self) -> &'static [&'static str] {
        &[SUBSETS]
    }

    fn resume(&self, model: &Model, _: &Split, _: &Control) -> Ready<dyn Enumerator> {
        Ok(Subsets::new(&model.problem).map(|subsets| Box::new(subsets) as _))
    }
}

/// A unit is a subset, and all the threads work on one at a time. In a list, a position adds the
/// number of one of the kernel's own units.
struct Subsets {
    /// With all that the clues leave of the pool.
    square: Square,
    /// The values of the blanks, as masks over those, in ascending order.
    masks: Vec<u64>,
    /// The last subset's number and kernel, since a list comes back to it for each slice.
    last: Mutex<Option<(u64, Arc<LineKernel>)>>,
}

impl Subsets {
    /// Applies to a magic or semi-magic square of order 5 with a few spare values, all distinct.
    fn new(problem: &Problem) -> Option<Self> {
        if problem.plain_order() != Some(ORDER) || choices(problem) > MOST_CHOICES {
            return None;
        }
        let square = square(problem, ORDER);
        let mut given = problem.given.clone();
        given.retain(|&clue| clue != BLANK);
        let clues_total: i64 = given.iter().sum();
        given.extend(&square.unused);
        given.sort_unstable();
        if problem.pool.repeats || given.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }

        let totals = match problem.row_total() {
            Some(sum) => sum
                .checked_mul(ORDER as i64)
                .map(|it| it - clues_total..=it - clues_total)?,
            None => 0..=i64::MAX,
        };
        let mut masks = Vec::new();
        let mut keep = |mask: u64, _: &mut StepBudget| {
            let total = clues_total + mask.members().map(|it| square.unused[it]).sum::<i64>();
            masks.extend((total % ORDER as i64 == 0).then_some(mask));
            Some(())
        };
        // They are few enough to go through with no limit.
        let budget = &mut StepBudget {
            steps: u64::MAX,
            control: Control::default(),
        };
        SubsetsWithTotal::new(&square.unused, problem.blanks, totals)
            .for_each(budget, &mut keep)?;
        Some(Self {
            square,
            masks,
            last: Mutex::new(None),
        })
    }

    fn kernel(&self, subset: u64) -> Arc<LineKernel> {
        let last = &mut *lock(&self.last);
        let known = last.take().filter(|(number, _)| *number == subset);
        let (_, kernel) = last.insert(known.unwrap_or_else(|| {
            let (mask, mut square) = (self.masks[subset as usize], self.square.clone());
            let mut ranks = 0..;
            square
                .unused
                .retain(|_| ranks.next().is_some_and(|rank: u32| mask >> rank & 1 == 1));
            (
                subset,
                Arc::new(LineKernel::new(&square).expect("there are 25 distinct values")),
            )
        }));
        kernel.clone()
    }
}

impl Enumerator for Subsets {
    /// By one subset in the middle.
    fn forecast(&self, _: f64, _: &Control) -> Result<Option<Forecast>, Halt> {
        Ok(Some(Forecast::of_seconds(match self.masks.len() as u64 {
            0 => 0.0,
            subsets => subsets as f64 * self.kernel(subsets / 2).seconds(),
        })))
    }

    fn split(&mut self, _: Option<u32>, _: &Control) -> Result<Split, Halt> {
        Ok(Split::new(SUBSETS, ()))
    }

    fn units(&self) -> Option<u64> {
        Some(self.masks.len() as u64)
    }

    fn worker<'a>(&'a self, _: &Control<'a>) -> Box<dyn Worker + 'a> {
        Box::new(self)
    }

    fn workers(&self) -> usize {
        1
    }

    /// It depends on the places of the clues alone, so every subset has the same.
    fn group(&self) -> Group {
        if self.masks.is_empty() {
            Group::default()
        } else {
            self.kernel(0).symmetries()
        }
    }
}

impl Worker for &Subsets {
    fn next_unit(&mut self, from: &[Choice], _: usize) -> Slice<Option<Path>> {
        self.numbered_unit_from(from)
    }

    fn count(
        &mut self,
        from: &[Choice],
        _: usize,
        control: &Control,
    ) -> Result<Slice<BigUint>, Halt> {
        let kernel = self.kernel(self.label(from));
        let units = Mutex::new(0..kernel.len());
        let next_unit = || lock(&units).next();
        let total = Mutex::new(Tally::default());
        let nodes = || lock(&total).nodes;
        parallel::run(
            rayon::current_num_threads().min(kernel.len() as usize),
            &|| {
                let mut counter = kernel.counter();
                while !control.stopped()
                    && !control.is_past_node_limit(nodes())
                    && let Some(number) = next_unit()
                {
                    let tally = counter.count(kernel.masks(number));
                    let total = &mut *lock(&total);
                    total.squares += tally.squares;
                    total.nodes += tally.nodes;
                    control.report(number as f64 / kernel.len() as f64);
                }
            },
        );
        if next_unit().is_some() {
            return Err(Halt::Stopped);
        }
        let Tally { squares, nodes, .. } = *lock(&total);
        Ok(Slice {
            found: squares.into(),
            next: None,
            nodes,
            seconds: nodes as f64 * kernel.prices().effort,
        })
    }

    /// The slices start small, so that the first squares come at once.
    fn list(
        &mut self,
        from: &[Choice],
        _: usize,
        _: usize,
        _: &Control,
    ) -> Result<Slice<Chunk>, Halt> {
        let [subset, start] = numbers_of(from);
        let (kernel, threads) = (self.kernel(subset), rayon::current_num_threads());
        let end = kernel
            .len()
            .min(start + (1 + start).min(UNITS_PER_THREAD * threads as u64));
        let listed = parallel::map_with(
            threads,
            start..end,
            || kernel.counter(),
            |counter, number| {
                let mut ranks = Vec::new();
                (counter.list(kernel.masks(number), &mut ranks).nodes, ranks)
            },
        );
        let (nodes, ranks): (Vec<u64>, Vec<Vec<u8>>) = listed.into_iter().unzip();
        let (nodes, prices) = (nodes.into_iter().sum(), kernel.prices());
        Ok(Slice {
            found: kernel.chunk(ranks.concat()),
            next: (end < kernel.len()).then(|| path_of(&[subset, end])),
            nodes,
            seconds: prices.unit + nodes as f64 * prices.effort,
        })
    }
}

/// The ways to choose the blanks' values, or infinity if there are no spare ones or too many.
fn choices(problem: &Problem) -> f64 {
    let (values, blanks) = (problem.pool.len(), problem.blanks as u64);
    if blanks == 0 || values <= blanks || values > u64::BITS.into() {
        return f64::INFINITY;
    }
    let factors = (0..values - blanks).map(|spare| (values - spare) as f64 / (spare + 1) as f64);
    factors.product()
}
