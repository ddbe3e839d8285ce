//! Solves a puzzle over a discrete pool: by construction if that fits, and else by a race.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::outcome::{Answer, Uniqueness};
use super::portfolio::Shared;
use crate::methods::Purpose;
use crate::methods::construct::constructed;
use crate::methods::steps::CONSTRUCTION;
use crate::presolve::{Model, Problem};
use crate::runtime::Halt;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Log};
use crate::runtime::race::{Budget, Outcome, Race, Verdict};
use crate::select;

/// The slices of work, of about a millisecond each, within which the verdict is sought.
const VERDICT_SLICES: f64 = 4000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// A solution, and whether there is a second.
    Verdict,
    First,
    /// A first solution within this much work of the lead.
    Within {
        slices: u64,
    },
    /// A first solution within this much work, on one thread.
    Attempt {
        slices: u64,
    },
}

pub(super) fn solve(
    model: &Model,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Answer, Halt> {
    Ok(answer(&model.problem, find(model, goal, control, log)?))
}

/// Like `solve`, but it stops if there is no first solution within so many slices.
pub(super) fn solve_soon(
    model: &Model,
    slices: f64,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Answer, Halt> {
    let budget = Budget {
        total: slices,
        ..goal.budget()
    };
    Ok(answer(
        &model.problem,
        race_within(budget, model, goal, None, control, log)?,
    ))
}

/// Like `solve`, where one solution is `known`.
pub(super) fn judge(
    model: &Model,
    known: Vec<i64>,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Answer, Halt> {
    Ok(answer(
        &model.problem,
        race(model, goal, Some(known), control, log)?,
    ))
}

pub(super) fn find(
    model: &Model,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Outcome, Halt> {
    let known = construct(model, control, log);
    race(model, goal, known, control, log)
}

fn answer(problem: &Problem, Outcome { first, verdict }: Outcome) -> Answer {
    let uniqueness = match verdict {
        Verdict::Unique => Uniqueness::Unique,
        Verdict::Multiple { second } => Uniqueness::Multiple(problem.values(&second)),
        Verdict::Unsettled => Uniqueness::Unsettled,
    };
    Answer {
        grid: problem.values(&first),
        uniqueness,
    }
}

/// A first solution within some slices of work, on one thread, and so the same on every run.
pub(crate) fn attempt(
    model: &Model,
    slices: u64,
    nodes: &AtomicU64,
    control: &Control,
) -> Option<Vec<i64>> {
    let (goal, mut log) = (Goal::Attempt { slices }, Log::new());
    let outcome = race(
        model,
        goal,
        None,
        &control.quiet().with_any_method(),
        &mut log,
    );
    nodes.fetch_add(log.nodes, Relaxed);
    Some(outcome.ok()?.first)
}

fn construct(model: &Model, control: &Control, log: &mut Log) -> Option<Vec<i64>> {
    let decision = select::takes(&CONSTRUCTION, model, Purpose::Solve, control)?;
    let solution = constructed(&model.problem, control.seed)?;
    control.announce(decision);
    log.algorithm = decision.algorithm;
    Some(solution)
}

impl Goal {
    fn budget(self) -> Budget {
        let (verdict, total) = match self {
            Self::Verdict => (VERDICT_SLICES, f64::INFINITY),
            Self::First => (0.0, f64::INFINITY),
            Self::Within { slices } | Self::Attempt { slices } => (0.0, slices as f64),
        };
        Budget { verdict, total }
    }
}

fn race(
    model: &Model,
    goal: Goal,
    known: Option<Vec<i64>>,
    control: &Control,
    log: &mut Log,
) -> Result<Outcome, Halt> {
    race_within(goal.budget(), model, goal, known, control, log)
}

fn race_within(
    budget: Budget,
    model: &Model,
    goal: Goal,
    known: Option<Vec<i64>>,
    control: &Control,
    log: &mut Log,
) -> Result<Outcome, Halt> {
    let threads = match goal {
        Goal::Attempt { .. } => 1,
        Goal::Verdict | Goal::First | Goal::Within { .. } => select::threads(model, control),
    };
    let shared = Shared::new(model, threads, budget, control);
    let outcome = Race::new(&shared, budget, control).run(threads, known, log);
    if matches!(outcome, Err(Halt::Stopped)) && control.required().is_none() {
        log.algorithm = Algorithm::PORTFOLIO;
    }
    outcome
}
