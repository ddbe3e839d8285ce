//! Solves a puzzle over a pool: as a whole, or else one line sum or product at a time.
//!
//! While those are unknown, no method can place whole lines. So a sparse pool is solved far sooner
//! with each stated in turn, and a multiplicative square of all the positive integers only so.

use super::extreme;
use super::integers::{self, Goal};
use super::outcome::{Answer, Extreme, Uniqueness};
use super::products::with_new_prime;
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::control::{Control, Log};
use crate::select::{self, SumBySum};

/// The slices of work for each other product that is tried for a second solution.
const SLICES_FOR_OTHER_PRODUCT: u64 = 200;

pub(super) fn solve(
    model: &Model,
    goal: Goal,
    control: &Control,
    log: &mut Log,
) -> Result<Answer, Halt> {
    let sum_by_sum = select::sum_by_sum(model, control);
    if sum_by_sum == SumBySum::Never {
        return integers::solve(model, goal, control, log);
    }
    if let SumBySum::After(slices) = sum_by_sum {
        if goal.is_limited() {
            return integers::solve(model, goal, control, log);
        }
        match integers::solve(model, goal.within(slices), control, log) {
            Err(Halt::Stopped) if !control.stopped() => {}
            result => return result,
        }
        if select::has_quick_proof(model, control)? {
            return integers::solve(model, goal, control, log);
        }
    }
    let has_products = model.problem.puzzle.rules().has_products();
    let extreme = if has_products {
        Extreme::LeastProduct
    } else {
        Extreme::Least
    };
    // Threads try several sums at once, so their work does not repeat.
    log.counters = None;
    let (stated, known) = extreme::any_solution(model, extreme, goal.slices(), control, log)?;
    if sum_by_sum != SumBySum::Always {
        return integers::judge(model, known, goal, control, log);
    }
    // One product cannot show that a solution is unique, but another may give a second.
    let mut answer = integers::judge(&stated, known, goal, control, log)?;
    if answer.uniqueness == Uniqueness::Unique {
        answer.uniqueness = Uniqueness::Unsettled;
    }
    if answer.uniqueness == Uniqueness::Unsettled && goal.wants_verdict() {
        let attempt = Goal::attempt(SLICES_FOR_OTHER_PRODUCT);
        let solved = |other: Model| integers::solve(&other, attempt, &control.quiet(), log).ok();
        if let Some(other) = with_new_prime(&stated.problem, control).find_map(solved) {
            answer.uniqueness = Uniqueness::Multiple(other.grid);
        }
    }
    Ok(answer)
}
