//! The methods that search a tree of `search/` at random, for a first solution.

use super::method::{Method, Ready, Workspace};
use super::trees::greedy_plan;
use crate::model::{Constraint, Error};
use crate::runtime::algorithm::{Algorithm, Strategy};
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::Finder;
use crate::search::{Descents, RankedSystem, SearchTree, Windows, restarts};

/// `support`, with weights that are learned from failures, in ever longer runs. It is complete.
pub(crate) struct ByRestarts;

/// Restarts on growing windows of a wide pool.
pub(crate) struct ByWindows;

/// Random descents through the tree of a plan.
pub(crate) struct ByDescents;

impl Method for ByRestarts {
    fn name(&self) -> Algorithm {
        Algorithm("restarts")
    }

    fn scope(&self) -> &'static str {
        "it is for solving a puzzle with a pool of values"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) | Constraint::Side(_) => true,
        }
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        let system = workspace.system()?;
        if !SearchTree::fits(Strategy::Support, system.pool.len(), system.variables) {
            return Err(Error::TooWide.into());
        }
        let ranked = workspace.shared(|| Ok(RankedSystem::new(system)?))?;
        Ok(Some(restarts(ranked, random, &control)))
    }
}

impl Method for ByWindows {
    fn name(&self) -> Algorithm {
        Algorithm("windows")
    }

    fn scope(&self) -> &'static str {
        "it is for solving a puzzle with a pool of values"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) | Constraint::Side(_) => true,
        }
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        Ok(Some(Box::new(Windows::new(
            workspace.system()?,
            random,
            control,
        ))))
    }
}

impl Method for ByDescents {
    fn name(&self) -> Algorithm {
        Algorithm("descents")
    }

    fn scope(&self) -> &'static str {
        "it is for solving a puzzle with a pool of values"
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
        let tree = workspace.shared(|| greedy_plan(workspace.system()?, &workspace.control))?;
        Ok(Some(Box::new(Descents::new(tree, random, &control))))
    }
}
