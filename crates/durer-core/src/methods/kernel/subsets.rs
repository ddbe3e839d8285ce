//! Counts order 5 from a pool that is a little larger than the grid: the sum, over each choice of
//! values whose total fits, of the line kernel's count for that choice.

use std::sync::Mutex;

use durer_kernel::Tally;

use super::{Kernel, line_kernel};
use crate::presolve::{BLANK, Pool, Problem};
use crate::runtime::Halt;
use crate::runtime::control::Control;
use crate::runtime::parallel::{self, lock};

/// The choices of values, whatever their totals, that may be gone through.
const MOST_CHOICES: f64 = 4e6;
const ORDER: usize = 5;

pub(crate) struct Subsets<'a> {
    problem: &'a Problem<'a>,
    /// What the clues leave of the pool.
    values: Vec<i64>,
    /// The values of the blanks, as masks over those, in ascending order. Each is a work unit.
    masks: Vec<u64>,
}

impl<'a> Subsets<'a> {
    /// Applies to a magic or semi-magic square of order 5 with a few spare values, all distinct.
    pub(crate) fn new(problem: &'a Problem) -> Option<Self> {
        let pool = &problem.pool;
        if problem.plain_order() != Some(ORDER) || Self::choices(problem) > MOST_CHOICES {
            return None;
        }
        let values: Vec<i64> = pool.iter().collect();
        let mut given = problem.given.clone();
        given.retain(|&clue| clue != BLANK);
        let clues_total: i64 = given.iter().sum();
        given.extend(&values);
        given.sort_unstable();
        if pool.repeats || given.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }

        let fits = |total: i64| match problem.sum {
            Some(_) => problem.row_total() == Some(total / ORDER as i64),
            None => true,
        };
        let mut masks = Vec::new();
        choose(
            &values,
            problem.blanks,
            0,
            clues_total,
            &mut |mask, total| {
                if total % ORDER as i64 == 0 && fits(total) {
                    masks.push(mask);
                }
            },
        );
        Some(Self {
            problem,
            values,
            masks,
        })
    }

    /// The ways to choose the blanks' values, or infinity if there are no spare ones or too many.
    fn choices(problem: &Problem) -> f64 {
        let (values, blanks) = (problem.pool.len(), problem.blanks as u64);
        if values <= blanks || values > u64::BITS.into() {
            return f64::INFINITY;
        }
        let factors =
            (0..values - blanks).map(|spare| (values - spare) as f64 / (spare + 1) as f64);
        factors.product()
    }

    pub(crate) fn len(&self) -> u64 {
        self.masks.len() as u64
    }

    /// How long all the choices would take, from one in the middle.
    pub(crate) fn seconds(&self) -> f64 {
        match self.len() {
            0 => 0.0,
            choices => choices as f64 * self.kernel(choices / 2).seconds(),
        }
    }

    fn kernel(&self, index: u64) -> Kernel {
        let mask = self.masks[index as usize];
        let ranks = (0..self.values.len()).filter(|rank| mask >> rank & 1 == 1);
        let chosen = Problem {
            pool: Pool::listed(ranks.map(|rank| self.values[rank]).collect(), false),
            ..self.problem.clone()
        };
        Kernel::lines(line_kernel(&chosen).expect("there are 25 distinct values"))
    }

    /// Counts one choice, on all the threads.
    pub(crate) fn count(&self, index: u64, control: &Control) -> Result<Tally, Halt> {
        let kernel = self.kernel(index);
        let units = Mutex::new(0..kernel.units());
        let next_unit = || lock(&units).next();
        let total = Mutex::new(Tally::default());
        let nodes = || lock(&total).nodes;
        let workers = rayon::current_num_threads().min(kernel.units() as usize);
        parallel::run(workers, || {
            let mut counter = kernel.counter();
            while !control.stopped()
                && !control.is_past_node_limit(nodes())
                && let Some(index) = next_unit()
            {
                let tally = counter.count(kernel.unit(index));
                let total = &mut *lock(&total);
                total.squares += tally.squares;
                total.nodes += tally.nodes;
                control.report(index as f64 / kernel.units() as f64);
            }
        });
        match next_unit() {
            Some(_) => Err(Halt::Stopped),
            None => Ok(*lock(&total)),
        }
    }
}

/// Visits each way to add `wanted` of the values to a mask, in ascending order, with its total.
fn choose(values: &[i64], wanted: usize, mask: u64, total: i64, visit: &mut impl FnMut(u64, i64)) {
    if wanted == 0 {
        return visit(mask, total);
    }
    for largest in wanted - 1..values.len() {
        let (mask, total) = (mask | 1 << largest, total + values[largest]);
        choose(&values[..largest], wanted - 1, mask, total, visit);
    }
}
