//! From features to methods. Every function here is pure.

use super::features::{ProblemFeatures, SystemFeatures};
use super::tuning::{self, Schedule};
use crate::algebra::MOST_CELLS_WITH_FORMULAS;
use crate::algorithm::{Algorithm, Decision, Strategy};
use crate::search::Engine;

/// What a tree is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It will run to the end, and may visit one solution of each symmetry class.
    Count,
    /// Someone waits for its first solutions, in any order.
    Find,
    /// The same, in lexicographic order.
    FindSorted,
}

fn because(algorithm: Algorithm, why: &'static str) -> Decision {
    Decision { algorithm, why }
}

/// The methods for a count or a list, best first. One that cannot start gives way to the next.
pub(super) fn complete_search(
    strategy: Strategy,
    purpose: Purpose,
    system: &SystemFeatures,
) -> Vec<Decision> {
    if strategy != Strategy::Auto {
        return vec![unplanned(strategy, system)];
    }
    let mut ranked = Vec::new();
    if line_kernel_pays(system) {
        ranked.push(because(Algorithm::LineKernel, "order 5 has few clues"));
    }
    let why_plan = if purpose == Purpose::FindSorted {
        why_sorted_plan(system)
    } else {
        why_plan(system)
    };
    if let Some(why) = why_plan {
        let is_huge = system
            .plan
            .is_some_and(|plan| plan.nodes > tuning::MOST_NODES_BEFORE_DIGITS);
        if purpose == Purpose::Count && is_huge {
            ranked.push(because(
                Algorithm::DigitKernel,
                "the plan's tree is huge, with few free cells",
            ));
        }
        ranked.push(because(Algorithm::Plan, why));
    }
    ranked.push(unplanned(strategy, system));
    ranked
}

/// Whether the line kernel is worth measuring against a plan of this many nodes.
pub(super) fn line_kernel_may_pay(rival_nodes: f64) -> bool {
    rival_nodes > tuning::LINE_KERNEL_START_NODES
}

pub(super) fn line_kernel_pays(system: &SystemFeatures) -> bool {
    system.line_kernel.is_some_and(|kernel| {
        kernel.rival_nodes
            > tuning::LINE_KERNEL_START_NODES + tuning::LINE_KERNEL_FULL_NODES * kernel.share
    })
}

pub(super) fn is_worth_planning(system: &SystemFeatures) -> bool {
    system.variables <= tuning::MOST_PLANNED_VARIABLES
}

/// The steps to spend on beating a greedy plan: a small share of the time that it would take.
pub(super) fn planning_steps(purpose: Purpose, greedy_nodes: f64) -> Option<f64> {
    let most = match purpose {
        Purpose::Count => tuning::MOST_PLANNING_STEPS_TO_COUNT,
        Purpose::Find | Purpose::FindSorted => tuning::MOST_PLANNING_STEPS_TO_FIND,
    };
    let steps = most.min(greedy_nodes / tuning::NODES_PER_PLANNING_STEP);
    if steps < tuning::FEWEST_PLANNING_STEPS || greedy_nodes > tuning::HOPELESS_NODES {
        return None;
    }
    Some(steps)
}

/// Why a plan beats propagation, if it does.
fn why_plan(system: &SystemFeatures) -> Option<&'static str> {
    let plan = system.plan?;
    let has_spare_values =
        system.values > tuning::MOST_SUPPORTED_VALUES_PER_VARIABLE * system.variables as u64;
    if plan.nodes <= tuning::MOST_PLANNED_NODES {
        Some("its tree is small")
    } else if system.equations > tuning::EQUATIONS_PER_FREE_VARIABLE * plan.free_variables {
        Some("there are many equations to a free cell")
    } else if plan.breaks_symmetry {
        Some("it can break the puzzle's symmetry")
    } else if has_spare_values || !fits(Strategy::Support, system) {
        Some("there are too many values for `support`")
    } else {
        None
    }
}

fn why_sorted_plan(system: &SystemFeatures) -> Option<&'static str> {
    if !system.plan_fits {
        None
    } else if system.variables <= tuning::MOST_VARIABLES_OF_SORTED_PLAN {
        Some("there are few blanks")
    } else if system.equations >= system.variables / tuning::VARIABLES_PER_EQUATION_OF_SORTED_PLAN {
        Some("there are many equations to a blank")
    } else if !fits(Strategy::Support, system) {
        Some("there are too many values for `support`")
    } else {
        None
    }
}

/// The rung that was named, or else the strongest tree without a plan that fits in memory.
pub(super) fn unplanned(strategy: Strategy, system: &SystemFeatures) -> Decision {
    if strategy != Strategy::Auto {
        because(Algorithm::Rung(strategy), "it was asked for")
    } else if fits(Strategy::Support, system) {
        because(
            Algorithm::Rung(Strategy::Support),
            "no plan is likely to be quicker",
        )
    } else if fits(Strategy::Forced, system) {
        because(
            Algorithm::Rung(Strategy::Forced),
            "there is no plan, and `support` does not fit",
        )
    } else {
        because(Algorithm::Intervals, "there is no plan, and no masks fit")
    }
}

fn fits(rung: Strategy, system: &SystemFeatures) -> bool {
    Engine::fits(rung, system.values, system.variables)
}

/// The cells of the first row on which every rung starts, so that the split is by their choices.
///
/// `forced` and `support` choose their own cells. On an empty square that uses every value, the
/// first row is as good a start as any: at order 4 it gives 0.92 and 1.00 times their nodes.
/// With clues or spare values it is not: it gave 2 to 17 times the nodes on `bench`'s orders 5 and
/// 6, and 12 times at order 3 from 1 to 200. There they start, and are split, where they like.
pub(super) fn first_row(problem: &ProblemFeatures) -> usize {
    let has_no_better_start =
        problem.blanks == problem.cells && problem.values == problem.cells as u64;
    match problem.order {
        Some(order) if has_no_better_start => order,
        _ => 0,
    }
}

/// The method for all the rationals. Only elimination gives formulas.
pub(super) fn over_rationals(plain_order: Option<usize>) -> Decision {
    if plain_order.is_some_and(|order| order * order > MOST_CELLS_WITH_FORMULAS) {
        because(
            Algorithm::SpanningForest,
            "the values are any numbers, in a large plain square",
        )
    } else {
        because(Algorithm::Elimination, "the values are any numbers")
    }
}

/// Whether the number of solutions is worth guessing at.
pub(super) fn may_be_out_of_reach(plain_order: Option<usize>) -> bool {
    plain_order.is_some_and(|order| order >= tuning::SMALLEST_ORDER_OUT_OF_REACH)
}

pub(super) fn is_out_of_reach(log10_solutions: f64) -> bool {
    log10_solutions > tuning::LOG10_WITHIN_REACH
}

/// A list that cannot finish need not be in the order of a tree, whose walk would stall.
pub(super) fn keys(strategy: Strategy, sorted: bool) -> Option<Decision> {
    if strategy != Strategy::Auto || sorted {
        return None;
    }
    Some(because(Algorithm::Keys, "the list could never finish"))
}

/// The slices to spend on one solution that is listed before a tree's own.
pub(super) fn opener_slices(tree: Algorithm, sorted: bool) -> Option<u64> {
    match tree {
        Algorithm::Intervals if !sorted => Some(tuning::OPENER_SLICES),
        _ => None,
    }
}

/// A plain square is left to repair, which is as quick and gives each seed a square of its own.
pub(super) fn construction(strategy: Strategy, problem: &ProblemFeatures) -> Option<Decision> {
    let is_family = problem.plain_order.is_none() && !problem.has_ties;
    let is_large = problem
        .order
        .is_some_and(|order| order >= tuning::SMALLEST_CONSTRUCTED_ORDER);
    if strategy != Strategy::Auto || !is_family || !is_large {
        return None;
    }
    Some(because(
        Algorithm::Construction,
        "a known square of this kind keeps the clues",
    ))
}

/// The finders of `solve`. Each one's number seeds its random stream, so the numbers never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Repair = 0,
    Restarts = 1,
    Windows = 2,
    /// Walks the tree that `complete_search` chooses.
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

pub(crate) fn is_wide(values: u64, blanks: usize) -> bool {
    values > tuning::WIDEST_NARROW_POOL.max(tuning::VALUES_PER_BLANK_OF_WIDE_POOL * blanks as u64)
}
