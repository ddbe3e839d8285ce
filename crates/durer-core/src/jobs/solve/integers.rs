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

/// How much is wanted, and how much work it may take.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    budget: Budget,
    /// It runs on one thread, and so is the same on every run.
    is_alone: bool,
}

impl Goal {
    /// A solution, and whether there is a second.
    pub(super) const VERDICT: Self = Self::with_verdict_slices(VERDICT_SLICES);
    pub(super) const FIRST: Self = Self::with_verdict_slices(0.0);

    const fn with_verdict_slices(verdict: f64) -> Self {
        Self {
            budget: Budget {
                verdict,
                total: f64::INFINITY,
            },
            is_alone: false,
        }
    }

    /// A first solution within this much work, on one thread.
    pub(super) fn attempt(slices: u64) -> Self {
        Self {
            is_alone: true,
            ..Self::FIRST.within(slices as f64)
        }
    }

    /// The same, unless the lead has no first solution after this much work.
    pub(super) fn within(mut self, slices: f64) -> Self {
        self.budget.total = slices;
        self
    }

    pub(super) fn wants_verdict(self) -> bool {
        self.budget.verdict > 0.0
    }

    /// The work after which it gives up.
    pub(super) fn slices(self) -> f64 {
        self.budget.total
    }

    pub(super) fn is_limited(self) -> bool {
        self.budget.total.is_finite()
    }
}

pub(super) fn solve(
    model: &Model,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Answer, Halt> {
    Ok(answer(&model.problem, find(model, goal, control, log)?))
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
    let (goal, mut log) = (Goal::attempt(slices), Log::new());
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

fn race(
    model: &Model,
    Goal { budget, is_alone }: Goal,
    known: Option<Vec<i64>>,
    control: &Control,
    log: &mut Log,
) -> Result<Outcome, Halt> {
    let threads = if is_alone {
        1
    } else {
        select::threads(model, control)
    };
    let shared = Shared::new(model, threads, budget, control);
    let outcome = Race::new(&shared, budget, control).run(threads, known, log);
    log.add(shared.counters());
    if matches!(outcome, Err(Halt::Stopped)) && control.required().is_none() {
        log.algorithm = Algorithm::PORTFOLIO;
    }
    outcome
}
