//! Unbiased samples of the line kernel's units, for the benchmark that checks order 6.

use std::borrow::Cow;

use durer_kernel::InstructionSet;
use rand::Rng;

use super::lines::line_kernel;
use crate::model::Puzzle;
use crate::presolve::Model;
use crate::runtime::control::Control;

/// A random split into rows of a random unit.
pub struct UnitSample {
    /// An unbiased estimate of all the puzzle's solutions.
    pub squares: f64,
    /// An unbiased estimate of the matrices that the puzzle's count visits.
    pub matrices: f64,
    /// The matrices that the sample itself visited.
    pub visited: u64,
}

/// Gives `take` samples until it returns false. `slower` is the number of instruction sets to step
/// down from the fastest. `None` means that there is no such set, or that the kernel does not
/// apply.
pub fn sample_units(
    puzzle: &Puzzle,
    slower: usize,
    control: &Control,
    mut take: impl FnMut(UnitSample) -> bool,
) -> Option<()> {
    let kernel = line_kernel(&Model::new(Cow::Borrowed(puzzle), control).ok()?.problem)?;
    let mut counter = kernel.counter_in(InstructionSet::all().into_iter().nth_back(slower)?);
    let mut random = control.random(0);
    let units = Some(kernel.units()).filter(|&units| units > 0)?;
    loop {
        let tally = counter.sample(kernel.unit(random.random_range(0..units)), random.random());
        let sample = UnitSample {
            squares: units as f64 * tally.squares as f64,
            matrices: units as f64 * tally.nodes as f64,
            visited: tally.visited,
        };
        if !take(sample) {
            return Some(());
        }
    }
}
