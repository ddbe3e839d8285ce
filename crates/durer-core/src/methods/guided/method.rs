//! The guided searches as methods.

use super::beam::Beam;
use super::dive::Dive;
use super::guess::Guesser;
use super::guide::Guide;
use super::levels::Levels;
use super::reduced::Reduced;
use super::sphere;
use crate::methods::method::{Method, Ready, Workspace};
use crate::model::{Constraint, Side};
use crate::presolve::System;
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::{Finder, Finding, Turn};

pub(crate) struct ByDive;

/// The beam, on a pool that is used whole.
pub(crate) struct ByBeam;

/// The beam, on a guess at the values or at the cells that hold complements.
pub(crate) struct ByGuessingBeam;

impl Method for ByDive {
    fn name(&self) -> Algorithm {
        Algorithm("dive")
    }

    fn scope(&self) -> &'static str {
        "it is for solving a puzzle that uses every value, with at most 64 open cells"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) => true,
            Constraint::Side(_) => false,
        }
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        let Some(start) = start(workspace)? else {
            return Ok(None);
        };
        Ok(Dive::new(&start.reduced, random, control)?.map(|dive| Box::new(dive) as _))
    }
}

impl Method for ByBeam {
    fn name(&self) -> Algorithm {
        Algorithm("beam")
    }

    fn scope(&self) -> &'static str {
        "it is for solving a square with no repeats, or another shape that uses every value"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) => true,
            Constraint::Side(side) => side == Side::Inequalities,
        }
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        let Some(start) = start(workspace)? else {
            return Ok(None);
        };
        Tested::boxed(Beam::new(&start.reduced, random, control), workspace)
    }
}

impl Method for ByGuessingBeam {
    fn name(&self) -> Algorithm {
        ByBeam.name()
    }

    fn scope(&self) -> &'static str {
        ByBeam.scope()
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) => true,
            Constraint::Side(side) => matches!(
                side,
                Side::Inequalities | Side::DifferentSums | Side::ConsecutiveSums
            ),
        }
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        let Some(guesser) = Guesser::new(&workspace.model.problem) else {
            return Ok(None);
        };
        Tested::boxed(Beam::guessing(guesser, random, control), workspace)
    }
}

/// A beam knows only equations, so its solutions are tested against the side constraints.
struct Tested<'a> {
    beam: Beam<'a>,
    system: &'a System,
}

impl<'a> Tested<'a> {
    fn boxed(beam: Beam<'a>, workspace: &'a Workspace) -> Ready<dyn Finder + 'a> {
        if workspace.model.problem.puzzle.is_linear() {
            return Ok(Some(Box::new(beam)));
        }
        let system = workspace.system()?;
        Ok(Some(Box::new(Self { beam, system })))
    }
}

impl Finder for Tested<'_> {
    fn take_turn(&mut self) -> Result<Turn, Halt> {
        let mut turn = self.beam.take_turn()?;
        if matches!(&turn.finding, Finding::Solution(found) if !self.system.is_met_by(found)) {
            turn.finding = Finding::Nothing;
        }
        Ok(turn)
    }
}

/// What the dive and the beam start from.
struct Start {
    reduced: Reduced,
    ln_solutions: Option<f32>,
}

/// `None` unless the pool is used whole.
fn start<'a>(workspace: &'a Workspace) -> Result<Option<&'a Start>, Halt> {
    let (problem, control) = (&workspace.model.problem, &workspace.control);
    if !problem.pool.is_used_whole(problem.blanks) {
        return Ok(None);
    }
    let start = workspace.shared(|| {
        let reduced = Reduced::new(workspace.system()?, control)?;
        Ok(Start {
            ln_solutions: estimate(&reduced, control),
            reduced,
        })
    });
    start.map(Some)
}

/// The natural logarithm of the estimated number of solutions, if a dive may apply.
pub(crate) fn ln_solutions(workspace: &Workspace) -> Result<Option<f32>, Halt> {
    Ok(start(workspace)?.and_then(|start| start.ln_solutions))
}

pub(super) fn estimate(reduced: &Reduced, control: &Control) -> Option<f32> {
    if !Dive::may_apply(reduced) {
        return None;
    }
    // The estimate is the same in any order.
    let order: Vec<usize> = (0..reduced.variables.len()).collect();
    let levels = Levels::new(reduced, &order, control).ok()?;
    let guide = Guide::new(&levels, |_| 1.0);
    let squares = reduced.sum_of_squares();
    let root = sphere::spheres(reduced, &levels, &guide)[0];
    Some(root.ln_completions((squares - guide.energy) as f32, squares as f32))
}
