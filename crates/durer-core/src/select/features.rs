//! What `auto` measures of a puzzle. A choice depends on these numbers and on nothing else.

use super::entropy;
use crate::presolve::{Problem, System};
use crate::search::{Plan, VariableOrder};

/// What is known without any equations being written down, which a large grid cannot afford.
#[derive(Clone, Copy, Debug)]
pub(super) struct ProblemFeatures {
    pub cells: usize,
    pub blanks: usize,
    /// The values that the clues leave.
    pub values: u64,
    /// The blanks must take every one of them.
    pub is_used_whole: bool,
    pub repeats: bool,
    /// The order, if it is a square.
    pub order: Option<usize>,
    /// It is a square or a named shape.
    pub is_regular: bool,
    /// The order, if its only lines are rows, columns and perhaps the two diagonals.
    pub plain_order: Option<usize>,
    /// Letters tie some cells together.
    pub has_ties: bool,
}

impl ProblemFeatures {
    pub(super) fn of(problem: &Problem) -> Self {
        Self {
            cells: problem.given.len(),
            blanks: problem.blanks,
            values: problem.pool.len(),
            is_used_whole: problem.pool.is_used_whole(problem.blanks),
            repeats: problem.pool.repeats,
            order: problem.puzzle.shape().order(),
            is_regular: problem.puzzle.shape().symmetry_count().is_some(),
            plain_order: problem.plain_order(),
            has_ties: problem.puzzle.has_ties(),
        }
    }
}

/// The decimal logarithm of a guess at the solutions, if they are finite.
pub(super) fn log10_solutions(problem: &Problem) -> Option<f64> {
    let is_open_ended = problem.puzzle.rules().values.is_open() && problem.sum.is_none();
    if is_open_ended {
        None
    } else {
        entropy::log10_solutions(problem)
    }
}

/// What is known of the equations. The plan is costly, and `None` until it is needed.
#[derive(Clone, Copy, Debug)]
pub(super) struct SystemFeatures {
    pub variables: usize,
    /// The values that the equations leave within reach.
    pub values: u64,
    pub equations: usize,
    /// A plan's guards would stay within the limit on terms.
    pub plan_fits: bool,
    pub plan: Option<PlanFeatures>,
}

impl SystemFeatures {
    pub(super) fn of(system: &System) -> Self {
        Self {
            variables: system.variables,
            values: system.pool.len(),
            equations: system.equations.len(),
            plan_fits: Plan::may_fit(system),
            plan: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PlanFeatures {
    /// Its estimate of its own tree.
    pub nodes: f64,
    pub free_variables: usize,
    pub breaks_symmetry: bool,
}

impl PlanFeatures {
    pub(super) fn of(order: &VariableOrder) -> Self {
        Self {
            nodes: order.nodes,
            free_variables: order.order.len(),
            breaks_symmetry: order.breaks_symmetry(),
        }
    }
}
