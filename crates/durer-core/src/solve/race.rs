//! Runs finders in turn on each thread until the question is answered.
//!
//! The first lane is the same at any thread count, and it alone decides whether a solution is unique.
//! The other lanes only help to find a first solution, or to prove that there is none.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::lane::{Lane, Workshop};
use super::other_image;
use crate::algebra::{Halt, Problem};
use crate::finder::Finding;
use crate::model::Reason;
use crate::{Control, Strategy, parallel};

/// The slices of work, of about a millisecond each, within which the verdict is sought.
const VERDICT_SLICES: f64 = 2000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    First,
    /// A first solution, on one thread and within this many slices.
    Attempt(u64),
    Verdict,
}

/// Solutions hold the blank cells' integers.
pub(crate) struct Found {
    pub first: Vec<i64>,
    pub second: Option<Vec<i64>>,
    /// There is no other solution.
    pub exhausted: bool,
}

/// `first` is a solution that is known already.
pub(crate) fn run(
    problem: &Problem,
    goal: Goal,
    mut first: Option<Vec<i64>>,
    control: &Control,
    nodes: &mut u64,
) -> Result<Found, Halt> {
    let reflection = |solution: &[i64]| {
        if goal == Goal::Verdict {
            other_image(problem, solution)
        } else {
            None
        }
    };
    if let Some(second) = first.as_deref().and_then(reflection)
        && let Some(first) = first
    {
        return Ok(Found {
            first,
            second: Some(second),
            exhausted: false,
        });
    }
    let workshop = Workshop::new(problem, control);
    let helped: OnceLock<Result<Vec<i64>, Halt>> = OnceLock::new();
    let (finished, helper_nodes) = (AtomicBool::new(first.is_some()), AtomicU64::new(0));
    let help = |stream: u64| {
        let over = || finished.load(Relaxed) || helped.get().is_some() || control.stopped();
        let mut lane = Lane::new(&workshop, stream, control.stop_when(&over));
        while !over() {
            match lane.advance() {
                Ok(Finding::Solution(solution)) => drop(helped.set(Ok(solution))),
                Ok(Finding::Exhausted) => drop(
                    helped.set(Err(Reason::Exhausted {
                        nodes: lane.nodes.max(1),
                    }
                    .into())),
                ),
                Ok(Finding::Nothing) => {}
                Err(_) => break,
            }
        }
        helper_nodes.fetch_add(lane.nodes, Relaxed);
    };
    let mut lane = Lane::new(&workshop, 0, *control);
    let mut helpers = if control.strategy == Strategy::Auto && !matches!(goal, Goal::Attempt(_)) {
        parallel::workers(Lane::bytes(problem)) - 1
    } else {
        0
    };

    // `None` leaves the answer to `first` or to the helpers.
    let verdict = rayon::in_place_scope(|scope| {
        let verdict = loop {
            let judging = goal == Goal::Verdict && lane.slices < VERDICT_SLICES;
            let given_up = matches!(goal, Goal::Attempt(slices) if lane.slices >= slices as f64);
            let answered =
                first.is_some() || helped.get().is_some_and(|help| help.is_err() || !judging);
            if control.stopped() || given_up || answered && !(judging && first.is_some()) {
                break Ok(None);
            }
            match lane.advance() {
                Ok(Finding::Solution(solution))
                    if first.as_ref().is_none_or(|first| *first == solution) =>
                {
                    let second = reflection(&solution);
                    first = Some(solution);
                    finished.store(true, Relaxed);
                    if second.is_some() {
                        break Ok(Some(second));
                    }
                }
                Ok(Finding::Solution(solution)) => break Ok(Some(Some(solution))),
                Ok(Finding::Exhausted) if first.is_some() => break Ok(Some(None)),
                Ok(Finding::Exhausted) => {
                    break Err(Reason::Exhausted {
                        nodes: lane.nodes.max(1),
                    }
                    .into());
                }
                // Most puzzles are solved in the first slice, so the helpers start only after it.
                Ok(Finding::Nothing) => (1..=std::mem::take(&mut helpers) as u64)
                    .for_each(|stream| scope.spawn(move |_| help(stream))),
                Err(Halt::Stopped) => break Ok(None),
                Err(_) if first.is_some() && lane.has_no_finder() => break Ok(None),
                Err(halt) => break Err(halt),
            }
        };
        finished.store(true, Relaxed);
        verdict
    });
    *nodes += lane.nodes + helper_nodes.into_inner();
    let verdict = verdict?;
    let first = match first {
        Some(first) => first,
        None => helped.into_inner().unwrap_or(Err(Halt::Stopped))?,
    };
    Ok(Found {
        first,
        exhausted: verdict == Some(None),
        second: verdict.flatten(),
    })
}
