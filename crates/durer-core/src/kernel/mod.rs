//! Special counters. Each says when it applies, and is tested against the general search.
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
mod vector;

pub(crate) use counter::{Counter, UnitMasks};
pub(crate) use lines::LineKernel;

use crate::algebra::System;
use crate::control::Control;
use digits::DigitKernel;
use dispatch::InstructionSet;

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
