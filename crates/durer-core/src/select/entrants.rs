//! The finders that `solve` enters for a puzzle, and their turns. Every function here is pure.

use super::choose::is_wide;
use super::features::ProblemFeatures;
use super::tuning::{self, TimeShare};
use crate::runtime::algorithm::Strategy;
use crate::search::SearchTree;

/// The finders of `solve`. Each one's number seeds its random stream, so the numbers never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Repair = 0,
    Restarts = 1,
    Windows = 2,
    /// Walks the tree that `choose::trees` names.
    Walk = 3,
    Descents = 4,
    /// Takes units of that tree from a queue that all the threads share.
    SharedWalk = 6,
    Dive = 7,
    Beam = 8,
    GuessingBeam = 9,
    Reversible = 10,
    Regular = 11,
}

/// A finder's place in a portfolio.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entrant {
    pub role: Role,
    pub schedule: TimeShare,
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
    let is_family = problem.order.is_some() && problem.plain_order.is_none();
    if is_family {
        let why = "squares of a known structure may keep the clues";
        enter(Role::Reversible, tuning::FITTED, why);
        enter(Role::Regular, tuning::FITTED, why);
    }

    let repair = repair_schedule(problem, wide);
    // What a search that must first be set up waits for.
    let mut wait = 0.0;
    if let Some(schedule) = repair {
        enter(
            Role::Repair,
            schedule,
            "a plain square has room to exchange values",
        );
        if many_blanks {
            wait = tuning::REPAIR_SLICES_PER_BLANK * problem.blanks as f64;
        }
    }
    let after_wait = |schedule: TimeShare| TimeShare {
        start: schedule.start + wait,
        ..schedule
    };

    let is_guided = !problem.repeats && problem.blanks <= tuning::MOST_GUIDED_BLANKS;
    let is_whole = is_guided && problem.is_used_whole;
    let restarts = if !is_whole {
        tuning::BASELINE
    } else if problem.blanks <= tuning::MOST_BLANKS_OF_QUICK_RESTARTS {
        tuning::QUICK_RESTARTS
    } else {
        tuning::BEHIND_GUIDED
    };
    enter(
        Role::Restarts,
        after_wait(restarts),
        "the pool is narrow enough for masks",
    );
    if is_guided {
        let schedule = if is_whole {
            tuning::BASELINE
        } else if is_family {
            tuning::HAND_OF_FAMILY
        } else {
            tuning::HAND
        };
        enter(
            Role::GuessingBeam,
            after_wait(schedule),
            "a guess at the values or their pairs may hold",
        );
    }
    if is_whole {
        enter(
            Role::Dive,
            after_wait(tuning::BASELINE),
            "every value is used, and solutions are few",
        );
        enter(
            Role::Beam,
            after_wait(tuning::BASELINE),
            "every value is used",
        );
    }

    if many_blanks {
        enter(
            Role::Walk,
            after_wait(tuning::WALK_OF_LAST_RESORT),
            "nothing else has answered",
        );
    } else {
        enter(Role::Windows, tuning::BASELINE, "the pool is wide");
        if let Some(schedule) = walk_schedule(problem, repair.is_some(), wide) {
            enter(Role::Walk, schedule, "it can prove that there is no more");
            let schedule = if repair.is_some() {
                tuning::BEHIND_REPAIR
            } else {
                tuning::DESCENTS
            };
            enter(Role::Descents, schedule, "the pool is wide");
        }
    }
    entrants
}

/// `None` for a plain square that is large enough for repair and has a narrow pool. Restarts are
/// its complete search.
fn walk_schedule(problem: &ProblemFeatures, has_repair: bool, wide: bool) -> Option<TimeShare> {
    if wide {
        Some(if has_repair {
            tuning::BEHIND_REPAIR
        } else {
            tuning::WALK
        })
    } else if has_room_for_repair(problem, wide) {
        None
    } else if problem.is_used_whole {
        Some(tuning::WALK_BEHIND_GUIDED)
    } else {
        Some(tuning::WALK)
    }
}

fn has_room_for_repair(problem: &ProblemFeatures, wide: bool) -> bool {
    let smallest = if wide {
        tuning::SMALLEST_REPAIRED_ORDER_OF_WIDE_POOL
    } else {
        tuning::SMALLEST_REPAIRED_ORDER
    };
    problem.plain_order.is_some_and(|order| order >= smallest)
        && problem.blanks >= tuning::FEWEST_REPAIRED_BLANKS
}

fn repair_schedule(problem: &ProblemFeatures, wide: bool) -> Option<TimeShare> {
    if !has_room_for_repair(problem, wide) {
        return None;
    }
    let order = problem.plain_order?;
    let is_sparse = problem.blanks as f64 > tuning::SPARSE_SHARE * problem.cells as f64;
    if order < tuning::SMALLEST_REPAIRED_ORDER {
        Some(tuning::REPAIR_OF_SMALL_ORDER)
    } else if wide || problem.blanks > tuning::FEW_BLANKS {
        Some(tuning::REPAIR)
    } else if is_sparse || !problem.is_used_whole {
        Some(tuning::BRIEF_REPAIR)
    } else {
        None
    }
}

/// The schedule of a guided search once the solutions are estimated, or `None` if it is not worth a
/// turn. There is no estimate where a dive cannot run.
pub(crate) fn guided_schedule(role: Role, ln_solutions: Option<f32>) -> Option<TimeShare> {
    let Some(ln_solutions) = ln_solutions else {
        return (role == Role::Beam).then_some(tuning::BASELINE);
    };
    let has_few = ln_solutions < tuning::LN_FEW_SOLUTIONS;
    match role {
        Role::Dive if has_few => Some(tuning::BASELINE),
        Role::Dive => {
            (ln_solutions < tuning::MOST_LN_SOLUTIONS_OF_DIVE).then_some(tuning::SECOND_GUIDED)
        }
        _ if !has_few => Some(tuning::BASELINE),
        _ if ln_solutions > tuning::FEWEST_LN_SOLUTIONS_OF_BEAM => Some(tuning::SECOND_GUIDED),
        _ => Some(tuning::BEHIND_GUIDED),
    }
}

/// The portfolio of a named pruning level. Beside other threads, the lead walks alone for
/// `verdict_slices`, which decides the verdict, and then gives all its turns to the units that they
/// share.
pub(super) fn rung_portfolio(threads: usize, verdict_slices: f64) -> Vec<Entrant> {
    let why = "it was asked for";
    let mut entrants = vec![Entrant {
        role: Role::Walk,
        schedule: tuning::BASELINE,
        why,
    }];
    if threads > 1 {
        // At no cost its clock stands still, so once it is the earliest it stays so.
        let schedule = TimeShare {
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
            !is_wide(values, variables) && SearchTree::fits(Strategy::Support, values, variables)
        }
        Role::Windows | Role::Descents => is_wide(values, variables),
        _ => true,
    }
}
