//! Local search as finders.

use super::{Anneal, attempt};
use crate::algebra::{Halt, Problem, System};
use crate::control::{Control, Random};
use crate::finder::{Finder, Finding, Turn};

/// The steps of local search in a slice.
const LOCAL_SLICE: u64 = 250_000;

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
        let mut work = 0;
        let filled = attempt(
            self.problem,
            self.attempts,
            &mut self.random,
            &self.control,
            &mut work,
        );
        self.attempts += 1;
        let finding = filled.map_or(Finding::Nothing, Finding::Solution);
        Ok(Turn {
            finding,
            slices: 0.05 + work as f64 / LOCAL_SLICE as f64,
            nodes: 0,
        })
    }
}

pub(crate) struct Annealing<'a> {
    anneal: Anneal,
    sweeps: u64,
    random: Random,
    control: Control<'a>,
}

impl<'a> Annealing<'a> {
    /// `None` if annealing does not apply.
    pub(crate) fn new(system: &System, random: Random, control: Control<'a>) -> Option<Self> {
        Some(Self {
            anneal: Anneal::of_system(system)?,
            sweeps: 100,
            random,
            control,
        })
    }
}

impl Finder for Annealing<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        self.sweeps = (self.sweeps + self.sweeps / 8).min(100_000);
        let work = self
            .anneal
            .cool(self.sweeps, &mut self.random, &self.control);
        let finding = if self.anneal.is_solved() {
            Finding::Solution(self.anneal.values())
        } else {
            Finding::Nothing
        };
        Ok(Turn {
            finding,
            slices: 0.05 + 10.0 * work as f64 / LOCAL_SLICE as f64,
            nodes: 0,
        })
    }
}
