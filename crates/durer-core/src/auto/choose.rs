//! From features to methods. Every function here is pure.

use std::ops::ControlFlow;

use super::features::{ProblemFeatures, SystemFeatures};
use super::tuning::{self, Schedule};
use crate::algebra::MOST_CELLS_WITH_FORMULAS;
use crate::algorithm::{Algorithm, Decision, Strategy};
use crate::forecast::Forecast;
use crate::search::Engine;

/// What a tree is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It will run to the end, and may visit one solution of each symmetry class.
    Count,
    /// It is sampled for an estimate, so it must be a tree.
    Estimate,
    /// `solve` walks it, beside other finders, so there is no time to sample it.
    Solve,
    /// Someone waits for its solutions, in any order. A small symmetry can give the rest of a class.
    Find,
    /// The same, in lexicographic order.
    FindSorted,
}

pub(super) fn because(algorithm: Algorithm, why: &'static str) -> Decision {
    Decision { algorithm, why }
}

/// The trees, best first. One that cannot start gives way to the next.
pub(super) fn trees(
    strategy: Strategy,
    purpose: Purpose,
    system: &SystemFeatures,
) -> Vec<Decision> {
    let why_plan = match purpose {
        _ if strategy != Strategy::Auto => None,
        Purpose::FindSorted => why_sorted_plan(system),
        Purpose::Count | Purpose::Estimate | Purpose::Solve | Purpose::Find => why_plan(system),
    };
    let plan = why_plan.map(|why| because(Algorithm::Plan, why));
    plan.into_iter()
        .chain([unplanned(strategy, system)])
        .collect()
}

/// A method whose work may be sampled, to see if it beats the first tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Challenger {
    LineKernel,
    Subsets,
    Tables,
    /// Other orders, from wider searches.
    Plans,
    DigitKernel,
    Rung(Strategy),
}

/// Those that can win by the most go first, since a win leaves less time to spend on the others.
pub(super) fn challengers(purpose: Purpose) -> Vec<Challenger> {
    if purpose == Purpose::Estimate {
        return vec![Challenger::Plans, Challenger::Rung(Strategy::Support)];
    }
    let mut challengers = vec![Challenger::LineKernel];
    if purpose == Purpose::Count {
        challengers.extend([Challenger::Subsets, Challenger::Tables]);
    }
    challengers.extend([
        Challenger::Plans,
        Challenger::DigitKernel,
        Challenger::Rung(Strategy::Support),
        Challenger::Rung(Strategy::Forced),
    ]);
    challengers
}

/// `stake` is the forecast of the best method so far, in seconds.
pub(super) fn is_worth_measuring(
    challenger: Challenger,
    stake: f64,
    system: &SystemFeatures,
) -> bool {
    // No tree is so much better than another that it could save a hopeless one.
    let may_be_mended = stake > tuning::LEAST_STAKE && stake < tuning::HOPELESS_SECONDS;
    match challenger {
        Challenger::LineKernel => stake > tuning::LEAST_STAKE,
        Challenger::Subsets | Challenger::Tables => stake > tuning::LEAST_STAKE_FOR_CASES,
        Challenger::DigitKernel => stake > tuning::LEAST_STAKE_FOR_DIGITS,
        Challenger::Plans => may_be_mended,
        // In a wide pool a rung never wins, and even one of its nodes may take seconds.
        Challenger::Rung(_) => {
            may_be_mended && is_worth_planning(system) && !is_wide(system.values, system.variables)
        }
    }
}

/// Whether the line kernel is so far ahead of the first tree that no other method need be heard.
pub(super) fn is_clear_win(winner: Algorithm, best: Forecast, favourite: Forecast) -> bool {
    winner == Algorithm::LineKernel && tuning::CLEAR_LEAD * best.seconds() < favourite.seconds()
}

/// The seconds that may go into measuring one challenger.
pub(super) fn allowance(purpose: Purpose, stake: f64) -> f64 {
    let most = match purpose {
        Purpose::Count | Purpose::Estimate => tuning::MOST_SECONDS_TO_MEASURE_COUNT,
        Purpose::Solve | Purpose::Find | Purpose::FindSorted => {
            tuning::MOST_SECONDS_TO_MEASURE_LIST
        }
    };
    most.min(stake * tuning::MEASURED_SHARE)
}

/// How many variants of a plan fit in an allowance.
pub(super) fn variants(allowance: f64, system: &SystemFeatures) -> u64 {
    let least_each = tuning::SECONDS_PER_VARIANT_AND_CUBE * (system.variables as f64).powi(3);
    ((allowance / least_each) as u64).clamp(1, tuning::MOST_VARIANTS)
}

/// The most symmetries that a plan may break, if it may break any.
pub(super) fn largest_broken_group(purpose: Purpose) -> Option<f64> {
    match purpose {
        Purpose::Count | Purpose::Estimate => Some(f64::INFINITY),
        Purpose::Find => Some(tuning::MOST_LISTED_SYMMETRIES),
        Purpose::Solve | Purpose::FindSorted => None,
    }
}

pub(super) fn reversible(strategy: Strategy) -> Option<Decision> {
    let why = "the structure of most-perfect squares is known";
    (strategy == Strategy::Auto).then(|| because(Algorithm::ReversibleSquares, why))
}

pub(super) fn is_too_large_to_sample(problem: &ProblemFeatures) -> bool {
    problem.blanks > tuning::MOST_SAMPLED_BLANKS
}

pub(super) fn is_worth_planning(system: &SystemFeatures) -> bool {
    system.variables <= tuning::MOST_PLANNED_VARIABLES
}

/// The steps that `solve` spends on beating a greedy plan: a small share of that plan's time.
pub(super) fn planning_steps(purpose: Purpose, greedy_nodes: f64) -> Option<f64> {
    if purpose != Purpose::Solve {
        return None;
    }
    let steps = tuning::MOST_PLANNING_STEPS.min(greedy_nodes / tuning::NODES_PER_PLANNING_STEP);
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

/// Whether a tree is so large that a list might wait long for its first solution.
pub(super) fn may_stall(strategy: Strategy, forecast: Forecast) -> bool {
    let is_long = forecast.is_lower_bound || forecast.seconds() > tuning::LONGEST_STALL;
    strategy == Strategy::Auto && is_long
}

pub(super) fn is_too_long_to_wait_for(forecast: Forecast) -> bool {
    forecast.is_lower_bound || forecast.seconds() > tuning::LONGEST_AWAITED_LIST
}

/// A sorted list takes blocks where a plan for each is quick to make.
pub(super) fn blocks(strategy: Strategy, system: &SystemFeatures) -> Option<Decision> {
    let is_small = system.variables <= tuning::MOST_VARIABLES_OF_BLOCKS
        && system.values <= tuning::WIDEST_NARROW_POOL;
    let why = "sorting is quicker than a search in reading order";
    (strategy == Strategy::Auto && is_small).then(|| because(Algorithm::Blocks, why))
}

/// Cooling needs room to swap values. A tight square has a tree that is thick with solutions.
pub(super) fn cools(problem: &ProblemFeatures) -> bool {
    let is_empty = problem.blanks == problem.cells && problem.blanks > 1;
    is_empty || problem.blanks > tuning::MOST_BLANKS_OF_DESCENT
}

/// An estimate is exact if the count takes only a moment.
pub(crate) fn counts_for_estimate(forecast: Forecast) -> ControlFlow<()> {
    if forecast.is_lower_bound || forecast.seconds() > tuning::MOST_SECONDS_OF_EXACT_ESTIMATE {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// Whether a count of this many seconds is quick enough to be made for a random list.
pub(crate) fn draws_exactly(seconds: f64) -> bool {
    seconds <= tuning::MOST_SECONDS_OF_EXACT_DRAWS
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
    /// Walks the tree that `trees` chooses.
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
