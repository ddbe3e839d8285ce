//! The choices that are between steps of a job, and not between enumerators or finders.

use std::ops::ControlFlow;

use super::features::Features;
use super::table::{does_not_apply, rows_named};
use super::tuning;
use crate::methods::steps::{ELIMINATION, SPANNING_FOREST};
use crate::methods::{Method, Purpose};
use crate::model::{Error, Puzzle};
use crate::presolve::{MOST_CELLS_WITH_FORMULAS, Model, Problem, Space};
use crate::runtime::Halt;
use crate::runtime::algorithm::Decision;
use crate::runtime::control::{Control, Log};
use crate::runtime::forecast::Forecast;

pub(super) const ASKED_FOR: &str = "it was asked for";

/// Whether a job should try this step: because it was asked for, or because its row says so.
pub(crate) fn takes(
    step: &dyn Method,
    model: &Model,
    purpose: Purpose,
    control: &Control,
) -> Option<Decision> {
    let (algorithm, features) = (step.name(), Features::of(model, control));
    let row = rows_named(algorithm).find(|row| row.method.enforces_all(&features.constraints))?;
    let why = match control.required() {
        Some(required) => (required == algorithm).then_some(ASKED_FOR),
        None => (row.taken)(&features, purpose).filter(|_| control.allows(algorithm)),
    };
    Some(Decision {
        algorithm,
        why: why?,
    })
}

/// The solutions of a puzzle over all the rationals. Only elimination gives formulas, so it goes
/// first wherever those would be printed.
pub(crate) fn rational_space<'a>(
    puzzle: &'a Puzzle,
    control: &Control,
    log: &mut Log,
) -> Result<Space<'a>, Halt> {
    let constraints = puzzle.constraints();
    let may_use =
        |step: &dyn Method| control.allows(step.name()) && step.enforces_all(&constraints);
    let may_eliminate = may_use(&ELIMINATION);
    let is_large = puzzle.shape().cells() > MOST_CELLS_WITH_FORMULAS;
    let mut announce = |step: &dyn Method, why| {
        log.algorithm = step.name();
        control.announce(Decision {
            algorithm: step.name(),
            why,
        });
    };
    match puzzle.shape().order() {
        Some(order) if may_use(&SPANNING_FOREST) && (is_large || !may_eliminate) => {
            announce(
                &SPANNING_FOREST,
                "the values are any numbers, in a plain square",
            );
            Space::spanned(puzzle, order)
        }
        _ if may_eliminate => {
            announce(&ELIMINATION, "the values are any numbers");
            Space::eliminated(puzzle, control)
        }
        _ => Err(match control.only {
            Some(only) if only == SPANNING_FOREST.name() => does_not_apply(only),
            Some(only) => only.does_not_apply("the values may be any numbers"),
            None => Error::NoMethod,
        }
        .into()),
    }
}

/// Whether an estimate should cool full grids, if it can. That needs room to swap values, and a
/// tight square has a tree that is thick with solutions.
pub(crate) fn cools(problem: &Problem) -> bool {
    let is_empty = problem.blanks == problem.given.len() && problem.blanks > 1;
    is_empty || problem.blanks > tuning::MOST_BLANKS_OF_DESCENT
}

/// An estimate is exact if the count takes only a moment.
pub(crate) fn counts_for_estimate(forecast: Forecast) -> ControlFlow<()> {
    if forecast.is_within(tuning::MOST_SECONDS_OF_EXACT_ESTIMATE) {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}

/// When `solve` goes through the line sums, or the products, one at a time.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SumBySum {
    Never,
    /// If this many slices on the whole puzzle have not solved it.
    After(f64),
    Always,
}

/// It is for a sparse pool with no known sum, and for a square with no known product.
pub(crate) fn sum_by_sum(model: &Model, control: &Control) -> SumBySum {
    let features = Features::of(model, control);
    let problem = &model.problem;
    let may_help = if problem.puzzle.rules().has_products() {
        let is_open = problem.product.is_none() && problem.has_positive_integers();
        // No search by cells finds its way in all the positive integers.
        if is_open && problem.pool.cut_off && problem.sum.is_none() {
            return SumBySum::Always;
        }
        is_open
    } else {
        let is_small =
            features.plain_order.is_some() && features.cells <= tuning::MOST_CELLS_TRIED_BY_SUMS;
        is_small && problem.sum.is_none() && !features.repeats && features.is_sparse()
    };
    if may_help && control.required().is_none() && control.node_limit.is_none() {
        SumBySum::After(tuning::SLICES_BEFORE_SUMS)
    } else {
        SumBySum::Never
    }
}
