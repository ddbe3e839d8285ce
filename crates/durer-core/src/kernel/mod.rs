//! Special counters. Each says when it applies, and is tested against the general search.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod digits;
mod lines;
mod vector;

use crate::algebra::System;
use crate::control::Control;
use digits::Digits;
pub(crate) use lines::LineKernel;
use vector::{Portable, Vector};

/// A work unit: two masks, whose meaning is the kernel's.
pub(crate) type UnitMasks = [u64; 2];

/// What one unit holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub squares: u64,
    pub nodes: u64,
}

/// Counts units on one thread.
pub(crate) type Counter<'a> = Box<dyn FnMut(UnitMasks) -> Tally + 'a>;

/// A kernel's inner loop, written once for every instruction set.
trait Job {
    fn count<V: Vector>(&mut self, vector: V, unit: UnitMasks) -> Tally;
}

fn dispatch<'a>(job: impl Job + 'a, vector_code: bool) -> Counter<'a> {
    let mut job = Box::new(job);
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = avx2::Avx2::detect().filter(|_| vector_code) {
        return Box::new(move |unit| avx2.count(&mut *job, unit));
    }
    let _ = vector_code;
    Box::new(move |unit| job.count(Portable, unit))
}

enum Method {
    Lines(Box<LineKernel>),
    Digits(Digits),
}

pub(crate) struct Kernel {
    method: Method,
    /// In ascending order.
    pub units: Vec<UnitMasks>,
}

impl Kernel {
    pub(crate) fn lines(lines: LineKernel) -> Self {
        Self {
            units: lines.units(),
            method: Method::Lines(Box::new(lines)),
        }
    }

    /// The kernel for tight families, if it applies with these variables as the free ones.
    pub(crate) fn digits(system: &System, free: &[usize], control: &Control) -> Option<Self> {
        Digits::new(system, free, control).map(|digits| Self {
            units: digits.units(),
            method: Method::Digits(digits),
        })
    }

    /// The fastest counter that this processor runs.
    pub(crate) fn counter(&self) -> Counter<'_> {
        self.counter_with(true)
    }

    /// Never inlined: a counter's state is large, and must leave the stack as soon as it is boxed.
    #[inline(never)]
    fn counter_with(&self, vector_code: bool) -> Counter<'_> {
        match &self.method {
            Method::Lines(lines) => lines.counter(vector_code),
            Method::Digits(digits) => dispatch(digits.lifter(), vector_code),
        }
    }
}

#[cfg(test)]
mod tests;
