//! The line kernel as a method: when it applies, and a problem in its terms.

use durer_kernel::{Counter, InstructionSet, LineKernel, Square, UnitMasks};

use super::enumerator::{Kernel, Prices, samples_of_short_units};
use crate::methods::chunk::Chunk;
use crate::methods::enumerator::Enumerator;
use crate::methods::method::{Method, Ready, Request};
use crate::methods::split::Split;
use crate::model::Constraint;
use crate::presolve::{BLANK, Group, Model, Problem, Symmetries};
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::Control;

/// The split of order 5, by the sets of values in two rows.
const TWO_ROWS: &str = "two-rows";
/// The split of order 6, by two rows too. A position within a unit names two more.
const FOUR_ROWS: &str = "four-rows";

const PRICES_OF_ORDER_5: Prices = Prices {
    start: 2e-3,
    unit: 5e-6,
    effort: 1.9e-8,
};
const PRICES_OF_ORDER_6: Prices = Prices {
    start: 0.02,
    unit: 1e-5,
    effort: 3.2e-8,
};
/// A unit of order 6 is too long to run for a forecast, so this many are sampled.
const SAMPLES_OF_LONG_UNITS: u64 = 32;
/// The units of a count that is quicker than this are cheap and vary much, so more are sampled.
const SECONDS_OF_SPARSE_COUNT: f64 = 1e5;
const SAMPLES_OF_SPARSE_COUNT: u64 = 256;

pub(crate) struct ByLines;

impl Method for ByLines {
    fn name(&self) -> Algorithm {
        Algorithm("line-kernel")
    }

    fn scope(&self) -> &'static str {
        "it is for magic and semi-magic squares of 25 or 36 distinct values, \
         and at order 5 a few more"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent => true,
            Constraint::Linear(equalities) => equalities.are_plain(),
            Constraint::Side(_) => false,
        }
    }

    fn enumerator(&self, model: &Model, _: Request, _: &Control) -> Ready<dyn Enumerator> {
        Ok(line_kernel(&model.problem).map(|kernel| Box::new(kernel) as _))
    }

    fn splits(&self) -> &'static [&'static str] {
        &[TWO_ROWS, FOUR_ROWS]
    }

    fn resume(&self, model: &Model, split: &Split, _: &Control) -> Ready<dyn Enumerator> {
        let kernel = line_kernel(&model.problem).filter(|kernel| kernel.stored_split() == *split);
        Ok(kernel.map(|kernel| Box::new(kernel) as _))
    }
}

pub(super) fn line_kernel(problem: &Problem) -> Option<LineKernel> {
    let order = problem
        .plain_order()
        .filter(|order| LineKernel::ORDERS.contains(order))?;
    let applies = problem.blanks > 0 && problem.pool.is_used_whole(problem.blanks);
    applies.then(|| LineKernel::new(&square(problem, order)))?
}

pub(super) fn square(problem: &Problem, order: usize) -> Square {
    let clue = |&given: &i64| (given != BLANK).then_some(given);
    Square {
        order,
        clues: problem.given.iter().map(clue).collect(),
        unused: problem.pool.iter().collect(),
        has_diagonals: problem.puzzle.rules().has_diagonals(),
    }
}

impl Kernel for LineKernel {
    fn stored_split(&self) -> Split {
        Split::new(
            if self.has_long_units() {
                FOUR_ROWS
            } else {
                TWO_ROWS
            },
            (),
        )
    }

    fn len(&self) -> u64 {
        LineKernel::units(self)
    }

    fn masks(&self, number: u64) -> UnitMasks {
        LineKernel::unit(self, number)
    }

    fn number_from(&self, masks: UnitMasks) -> u64 {
        self.index_from(masks)
    }

    fn counter_in(&self, instructions: InstructionSet) -> Counter<'_> {
        LineKernel::counter_in(self, instructions)
    }

    fn symmetries(&self) -> Group {
        let factors = self
            .factors()
            .iter()
            .cloned()
            .map(|members| Symmetries { members });
        Group {
            factors: factors.collect(),
        }
    }

    fn chunk(&self, ranks: Vec<u8>) -> Chunk {
        Chunk::of_ranks(ranks, self.values().to_vec(), self.variables())
    }

    fn prices(&self) -> Prices {
        if self.has_long_units() {
            PRICES_OF_ORDER_6
        } else {
            PRICES_OF_ORDER_5
        }
    }

    fn seconds(&self) -> f64 {
        if !self.has_long_units() {
            return self.seconds_by_sample(samples_of_short_units(self.len()));
        }
        match self.seconds_by_sample(SAMPLES_OF_LONG_UNITS) {
            seconds if seconds > SECONDS_OF_SPARSE_COUNT => seconds,
            _ => self.seconds_by_sample(SAMPLES_OF_SPARSE_COUNT),
        }
    }
}
