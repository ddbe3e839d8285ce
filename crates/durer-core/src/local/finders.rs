//! Local search as finders. It cannot pause, so a turn is one whole attempt, or one whole cooling.

use super::anneal::Annealer;
use super::attempt::attempt;
use crate::algebra::{Halt, Problem, System};
use crate::control::{Control, Random};
use crate::finder::{Finder, Finding, Turn};

/// The steps of local search in a slice.
const STEPS_PER_SLICE: f64 = 250_000.0;
/// What any turn costs, so that a finder that fails at once still lets the others run.
const LEAST_SLICES: f64 = 0.05;
/// The steps that one move of annealing costs in a system, where a variable may be in many lines.
const STEPS_PER_MOVE: u64 = 10;
/// Every cooling is longer than the last by one part in `SWEEP_GROWTH_PARTS`. The sweeps grow from
/// `START_SWEEPS`, until they reach `MOST_SWEEPS`.
const START_SWEEPS: u64 = 100;
const SWEEP_GROWTH_PARTS: u64 = 8;
const MOST_SWEEPS: u64 = 100_000;

fn turn(finding: Finding, steps: u64) -> Turn {
    Turn {
        finding,
        slices: LEAST_SLICES + steps as f64 / STEPS_PER_SLICE,
        nodes: 0,
    }
}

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
        let finding = attempt.filled.map_or(Finding::Nothing, Finding::Solution);
        Ok(turn(finding, attempt.steps))
    }
}

/// Heats and cools one arrangement again and again, ever more slowly.
pub(crate) struct Annealing<'a> {
    annealer: Annealer,
    sweeps: u64,
    random: Random,
    control: Control<'a>,
}

impl<'a> Annealing<'a> {
    /// `None` unless the equations are plain sums and the whole pool is used.
    pub(crate) fn new(system: &System, random: Random, control: Control<'a>) -> Option<Self> {
        Some(Self {
            annealer: Annealer::of_system(system)?,
            sweeps: START_SWEEPS,
            random,
            control,
        })
    }
}

impl Finder for Annealing<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        self.sweeps = MOST_SWEEPS.min(self.sweeps + self.sweeps / SWEEP_GROWTH_PARTS);
        let moves = self
            .annealer
            .cool(self.sweeps, &mut self.random, &self.control);
        let finding = if self.annealer.is_solved() {
            Finding::Solution(self.annealer.values())
        } else {
            Finding::Nothing
        };
        Ok(turn(finding, STEPS_PER_MOVE * moves))
    }
}
