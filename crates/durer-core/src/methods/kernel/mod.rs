//! Special counters, which can list too. Each says when it applies, and is tested against the
//! general search.
//!
//! The line kernel, in `durer-kernel`, counts squares of orders 5 and 6 by whole rows and columns,
//! and `digits` counts tight families one binary digit at a time. Each cuts its count into work
//! units that any thread can take.

mod digits;
mod lines;
mod sample;
mod subsets;

pub(crate) use durer_kernel::{Counter, Place, UnitMasks};
use durer_kernel::{InstructionSet, LineKernel};
pub(crate) use lines::{line_kernel, line_kernel_order};
pub use sample::{UnitSample, sample_units};
pub(crate) use subsets::Subsets;

use crate::presolve::{Symmetries, System};
use crate::runtime::control::Control;
use crate::search::units::middles;
use digits::DigitKernel;

/// A forecast counts one short unit in this many, and no more than this many in all.
const UNITS_PER_SAMPLE: u64 = 64;
const MOST_SAMPLES: u64 = 24;
/// Long units are only sampled, so it takes more of them,
const SAMPLES_OF_LONG_UNITS: u64 = 32;
/// and many more if the count takes under this many seconds. They are then cheap, and vary more.
const SECONDS_OF_SPARSE_COUNT: f64 = 1e5;
const SAMPLES_OF_SPARSE_COUNT: u64 = 256;

/// What a kernel's work costs, in seconds.
struct Prices {
    start: f64,
    unit: f64,
    effort: f64,
}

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
const DIGIT_PRICES: Prices = Prices {
    start: 0.0,
    unit: 1e-5,
    effort: 2e-7,
};

/// A count that a kernel has taken on. It is the sum of its units' tallies.
pub(crate) struct Kernel {
    algorithm: Algorithm,
}

enum Algorithm {
    Lines(Box<LineKernel>),
    /// With its units.
    Digits(Box<DigitKernel>, Vec<UnitMasks>),
}

impl Kernel {
    /// The kernel for squares of orders 5 and 6.
    pub(crate) fn lines(lines: LineKernel) -> Self {
        Self {
            algorithm: Algorithm::Lines(Box::new(lines)),
        }
    }

    /// The kernel for tight families, if it applies with these variables as the free ones.
    pub(crate) fn digits(system: &System, free: &[usize], control: &Control) -> Option<Self> {
        let digits = DigitKernel::new(system, free, control)?;
        let units = digits.units();
        Some(Self {
            algorithm: Algorithm::Digits(Box::new(digits), units),
        })
    }

    /// How many there are. They are numbered from 0, in ascending order.
    pub(crate) fn units(&self) -> u64 {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.units(),
            Algorithm::Digits(_, units) => units.len() as u64,
        }
    }

    pub(crate) fn unit(&self, index: u64) -> UnitMasks {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.unit(index),
            Algorithm::Digits(_, units) => units[index as usize],
        }
    }

    /// The index of the first unit at or after these masks.
    pub(crate) fn index_from(&self, from: UnitMasks) -> u64 {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.index_from(from),
            Algorithm::Digits(_, units) => units.partition_point(|&unit| unit < from) as u64,
        }
    }

    /// Whether a unit may take hours, so that it is counted in slices.
    pub(crate) fn has_long_units(&self) -> bool {
        matches!(&self.algorithm, Algorithm::Lines(lines) if lines.has_long_units())
    }

    /// How long all the units would take, from a sample of them.
    pub(crate) fn seconds(&self) -> f64 {
        if self.has_long_units() {
            let seconds = self.seconds_by(SAMPLES_OF_LONG_UNITS, &PRICES_OF_ORDER_6);
            if seconds > SECONDS_OF_SPARSE_COUNT {
                return seconds;
            }
            return self.seconds_by(SAMPLES_OF_SPARSE_COUNT, &PRICES_OF_ORDER_6);
        }
        let samples = self.units().div_ceil(UNITS_PER_SAMPLE).min(MOST_SAMPLES);
        match self.algorithm {
            Algorithm::Lines(_) => self.seconds_by(samples, &PRICES_OF_ORDER_5),
            Algorithm::Digits(..) => self.seconds_by(samples, &DIGIT_PRICES),
        }
    }

    fn seconds_by(&self, samples: u64, prices: &Prices) -> f64 {
        let units = self.units();
        if units == 0 {
            return prices.start;
        }
        let mut counter = self.counter();
        let mut sampled = 0.0;
        for (seed, index) in (0..).zip(middles(units, samples)) {
            let tally = counter.sample(self.unit(index), seed);
            sampled += prices.unit + prices.effort * tally.effort as f64;
        }
        prices.start + sampled * units as f64 / samples as f64
    }

    pub(crate) fn can_list(&self) -> bool {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.can_list(),
            Algorithm::Digits(..) => true,
        }
    }

    /// The images of the solutions that it lists, under this group, are all the solutions.
    pub(crate) fn symmetries(&self) -> Symmetries {
        match &self.algorithm {
            Algorithm::Lines(lines) => Symmetries {
                members: lines.symmetries().to_vec(),
            },
            Algorithm::Digits(digits, _) => digits.symmetries().clone(),
        }
    }

    pub(crate) fn variables(&self) -> usize {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.variables(),
            Algorithm::Digits(digits, _) => digits.symmetries().members[0].len(),
        }
    }

    /// What each rank in a listed solution stands for.
    pub(crate) fn values(&self) -> Vec<i64> {
        match &self.algorithm {
            Algorithm::Lines(lines) => lines.values().to_vec(),
            Algorithm::Digits(..) => (0..u64::BITS.into()).collect(),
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
            Algorithm::Digits(digits, _) => digits.counter(instructions),
        }
    }
}

#[cfg(test)]
mod tests;
