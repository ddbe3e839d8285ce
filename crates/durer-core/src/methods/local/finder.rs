//! Repair as a finder. It cannot pause, so a turn is one whole attempt.

use super::attempt::attempt;
use crate::presolve::Problem;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};

/// The steps of local search in a slice.
const STEPS_PER_SLICE: f64 = 250_000.0;
/// What any turn costs, so that a finder that fails at once still lets the others run.
const LEAST_SLICES: f64 = 0.05;

/// Makes ever harder attempts at a plain square. On any other problem it finds nothing.
pub(crate) struct Repair<'a> {
    problem: &'a Problem<'a>,
    attempts: u64,
    random: Random,
    control: Control<'a>,
}

impl<'a> Repair<'a> {
    pub(crate) fn new(problem: &'a Problem<'a>, random: Random, control: Control<'a>) -> Self {
        Self {
            problem,
            attempts: 0,
            random,
            control,
        }
    }
}

impl Finder for Repair<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let attempt = attempt(self.problem, self.attempts, &mut self.random, &self.control);
        self.attempts += 1;
        Ok(Turn {
            finding: attempt.filled.map_or(Finding::Nothing, Finding::Solution),
            slices: LEAST_SLICES + attempt.steps as f64 / STEPS_PER_SLICE,
            nodes: 0,
        })
    }
}
