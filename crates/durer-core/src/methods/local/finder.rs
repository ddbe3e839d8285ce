//! Repair as a finder. It cannot pause, so a turn is one whole attempt.

use super::attempt::attempt;
use crate::methods::method::{Method, Ready, Workspace};
use crate::model::Constraint;
use crate::presolve::Problem;
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};

/// The steps of local search in a slice.
const STEPS_PER_SLICE: f64 = 250_000.0;
/// What any turn costs, so that a finder that fails at once still lets the others run.
const LEAST_SLICES: f64 = 0.05;
/// In a sparse pool, most draws of values miss their total, after thousands of trades.
const SLICES_OF_FAILED_DRAW: f64 = 1.0;

pub(crate) struct ByRepair;

/// Makes ever harder attempts at a plain square.
pub(super) struct Repair<'a> {
    problem: &'a Problem<'a>,
    attempts: u64,
    random: Random,
    control: Control<'a>,
}

impl<'a> Repair<'a> {
    pub(super) fn new(problem: &'a Problem<'a>, random: Random, control: Control<'a>) -> Self {
        Self {
            problem,
            attempts: 0,
            random,
            control,
        }
    }
}

impl Method for ByRepair {
    fn name(&self) -> Algorithm {
        Algorithm("repair")
    }

    fn scope(&self) -> &'static str {
        "it is for solving a magic or semi-magic square with a pool of values"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent => true,
            Constraint::Linear(equalities) => equalities.are_plain(),
            Constraint::Side(_) => false,
        }
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        Ok(Some(Box::new(Repair::new(
            &workspace.model.problem,
            random,
            control,
        ))))
    }
}

impl Finder for Repair<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let attempt = attempt(self.problem, self.attempts, &mut self.random, &self.control);
        self.attempts += 1;
        let slices = match attempt.steps {
            Some(steps) => LEAST_SLICES + steps as f64 / STEPS_PER_SLICE,
            None => SLICES_OF_FAILED_DRAW,
        };
        Ok(Turn {
            finding: attempt.filled.map_or(Finding::Nothing, Finding::Solution),
            slices,
            nodes: 0,
        })
    }
}
