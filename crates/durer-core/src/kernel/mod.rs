//! Special counters, which can list too. Each says when it applies, and is tested against the
//! general search.
//!
//! `lines` counts squares of order 5 by whole rows and columns, and `digits` counts tight families
//! one binary digit at a time. Each cuts its count into work units that any thread can take, and
//! writes its inner loop once, against `vector::Vector`. `dispatch` compiles that loop for every
//! instruction set, and picks one as the program runs.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod counter;
mod digits;
mod dispatch;
mod lines;
mod portable;
mod subsets;
mod vector;

pub(crate) use counter::{Counter, UnitMasks};
pub(crate) use lines::LineKernel;
pub(crate) use subsets::Subsets;

use crate::algebra::{Symmetries, System};
use crate::control::Control;
use crate::parallel::units::middles;
use digits::DigitKernel;
use dispatch::InstructionSet;

/// A forecast counts one unit in this many, and no more than this many in all.
const UNITS_PER_SAMPLE: usize = 64;
const MOST_SAMPLES: usize = 24;

/// What a kernel's work costs, in seconds.
struct Prices {
    start: f64,
    unit: f64,
    node: f64,
}

const LINE_PRICES: Prices = Prices {
    start: 3e-3,
    unit: 1e-5,
    node: 2.2e-8,
};
const DIGIT_PRICES: Prices = Prices {
    start: 0.0,
    unit: 1e-5,
    node: 2e-7,
};

/// A count that a kernel has taken on. It is the sum of its units' tallies.
pub(crate) struct Kernel {
    algorithm: Algorithm,
    /// In ascending order.
    pub units: Vec<UnitMasks>,
}

enum Algorithm {
    Lines(Box<LineKernel>),
    Digits(Box<DigitKernel>),
}

impl Kernel {
    /// The kernel for squares of order 5.
    pub(crate) fn lines(lines: LineKernel) -> Self {
        Self {
            units: lines.units(),
            algorithm: Algorithm::Lines(Box::new(lines)),
        }
    }

    /// The kernel for tight families, if it applies with these variables as the free ones.
    pub(crate) fn digits(system: &System, free: &[usize], control: &Control) -> Option<Self> {
        let digits = DigitKernel::new(system, free, control)?;
        Some(Self {
            units: digits.units(),
            algorithm: Algorithm::Digits(Box::new(digits)),
        })
    }

    /// How long all the units would take, from a sample of them.
    pub(crate) fn seconds(&self) -> f64 {
        let prices = match self.algorithm {
            Algorithm::Lines(_) => LINE_PRICES,
            Algorithm::Digits(_) => DIGIT_PRICES,
        };
        let units = self.units.len();
        let samples = units.div_ceil(UNITS_PER_SAMPLE).min(MOST_SAMPLES);
        let mut counter = self.counter();
        let mut sampled = 0.0;
        for index in middles(units as u64, samples as u64) {
            let tally = counter.count(self.units[index as usize]);
            sampled += prices.unit + prices.node * tally.nodes as f64;
        }
        prices.start + sampled * units as f64 / samples.max(1) as f64
    }

    pub(crate) fn can_list(&self) -> bool {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.can_list(),
            Algorithm::Digits(_) => true,
        }
    }

    /// The images of the solutions that it lists, under this group, are all the solutions.
    pub(crate) fn symmetries(&self) -> Symmetries {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.symmetries().clone(),
            Algorithm::Digits(digits) => digits.symmetries().clone(),
        }
    }

    pub(crate) fn variables(&self) -> usize {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.variables(),
            Algorithm::Digits(digits) => digits.symmetries().members[0].len(),
        }
    }

    /// What each rank in a listed solution stands for.
    pub(crate) fn values(&self) -> Vec<i64> {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.values().to_vec(),
            Algorithm::Digits(_) => (0..u64::BITS.into()).collect(),
        }
    }

    /// The fastest counter that this processor runs.
    pub(crate) fn counter(&self) -> Counter<'_> {
        self.counter_in(InstructionSet::fastest())
    }

    /// Never inlined: a counter's state is large, and must leave the stack as soon as it is boxed.
    #[inline(never)]
    fn counter_in(&self, instructions: InstructionSet) -> Counter<'_> {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.counter(instructions),
            Algorithm::Digits(digits) => digits.counter(instructions),
        }
    }
}

#[cfg(test)]
mod tests;
