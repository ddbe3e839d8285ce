//! The finders that `solve` enters for a puzzle, and their turns. Every function here is pure.

use super::choose::is_wide;
use super::features::ProblemFeatures;
use super::tuning::{self, Schedule};
use crate::algorithm::Strategy;
use crate::search::Engine;

/// The finders of `solve`. Each one's number seeds its random stream, so the numbers never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Repair = 0,
    Restarts = 1,
    Windows = 2,
    /// Walks the tree that `choose::trees` names.
    Walk = 3,
    Dive = 4,
    Annealing = 5,
    /// Takes units of that tree from a queue that all the threads share.
    SharedWalk = 6,
}

/// A finder's place in a portfolio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entrant {
    pub role: Role,
    pub schedule: Schedule,
    pub why: &'static str,
}

/// The finders that take turns on each thread. Among equal clocks, the earlier one goes first.
///
/// Whether a pool is wide is known for sure only once the equations have narrowed it. So the
/// finders for both cases are entered, and `admits` drops one kind when its turn comes.
pub(super) fn portfolio(problem: &ProblemFeatures) -> Vec<Entrant> {
    let mut entrants = Vec::new();
    let mut enter = |role, schedule, why| {
        entrants.push(Entrant {
            role,
            schedule,
            why,
        })
    };
    let wide = is_wide(problem.values, problem.blanks);
    let many_blanks = problem.blanks > tuning::MANY_BLANKS;
    let repair = repair_schedule(problem, wide);

    let mut restarts = tuning::BASELINE;
    if let Some(schedule) = repair {
        enter(
            Role::Repair,
            schedule,
            "a plain square has room to exchange values",
        );
        if many_blanks {
            restarts.start = tuning::REPAIR_SLICES_PER_BLANK * problem.blanks as f64;
        }
    }
    enter(
        Role::Restarts,
        restarts,
        "the pool is narrow enough for masks",
    );
    if !many_blanks {
        enter(Role::Windows, tuning::BASELINE, "the pool is wide");
        // Beside repair on a narrow pool, restarts are the complete search.
        if repair.is_none() || wide {
            let behind_repair = |alone| {
                if repair.is_some() {
                    tuning::BEHIND_REPAIR
                } else {
                    alone
                }
            };
            enter(
                Role::Walk,
                behind_repair(tuning::WALK),
                "it can prove that there is no more",
            );
            enter(Role::Dive, behind_repair(tuning::DIVE), "the pool is wide");
        }
    }
    if problem.plain_order.is_none() {
        let schedule = if many_blanks {
            tuning::ANNEALING_OF_MANY_BLANKS
        } else {
            tuning::ANNEALING
        };
        enter(Role::Annealing, schedule, "repair takes plain squares only");
    }
    if many_blanks {
        let mut last_resort = tuning::WALK_OF_LAST_RESORT;
        last_resort.start += restarts.start;
        enter(Role::Walk, last_resort, "nothing else has answered");
    }
    entrants
}

fn repair_schedule(problem: &ProblemFeatures, wide: bool) -> Option<Schedule> {
    let order = problem.plain_order?;
    let smallest = if wide {
        tuning::SMALLEST_REPAIRED_ORDER_OF_WIDE_POOL
    } else {
        tuning::SMALLEST_REPAIRED_ORDER
    };
    if order < smallest || problem.blanks < tuning::FEWEST_REPAIRED_BLANKS {
        return None;
    }
    let is_sparse = problem.blanks as f64 > tuning::SPARSE_SHARE * problem.cells as f64;
    Some(if order < tuning::SMALLEST_REPAIRED_ORDER {
        tuning::REPAIR_OF_SMALL_ORDER
    } else if wide || problem.blanks > tuning::FEW_BLANKS {
        tuning::REPAIR
    } else if is_sparse {
        tuning::REPAIR_OF_SPARSE
    } else {
        tuning::REPAIR_OF_DENSE
    })
}

/// The portfolio of a named rung. Beside other threads, the lead walks alone for `verdict_slices`,
/// which decides the verdict, and then gives all its turns to the units that they share.
pub(super) fn rung_portfolio(threads: usize, verdict_slices: f64) -> Vec<Entrant> {
    let why = "it was asked for";
    let mut entrants = vec![Entrant {
        role: Role::Walk,
        schedule: tuning::BASELINE,
        why,
    }];
    if threads > 1 {
        // At no cost its clock stands still, so once it is the earliest it stays so.
        let schedule = Schedule {
            start: verdict_slices.max(tuning::SLICES_BEFORE_SHARING),
            cost: 0.0,
        };
        entrants.push(Entrant {
            role: Role::SharedWalk,
            schedule,
            why,
        });
    }
    entrants
}

/// Whether a finder still applies once the equations have narrowed the pool to `values`.
pub(crate) fn admits(role: Role, values: u64, variables: usize) -> bool {
    match role {
        Role::Restarts => {
            !is_wide(values, variables) && Engine::fits(Strategy::Support, values, variables)
        }
        Role::Windows | Role::Dive => is_wide(values, variables),
        Role::Repair | Role::Walk | Role::Annealing | Role::SharedWalk => true,
    }
}
