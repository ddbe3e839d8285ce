//! From features to methods. Every function here is pure.

use std::ops::ControlFlow;

use super::features::{ProblemFeatures, SystemFeatures};
use super::tuning;
use crate::presolve::MOST_CELLS_WITH_FORMULAS;
use crate::runtime::algorithm::{Algorithm, Decision, Strategy};
use crate::runtime::forecast::Forecast;
use crate::search::SearchTree;

/// What a tree is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// It will run to the end, and may visit one solution of each symmetry class.
    Count,
    /// It is sampled for an estimate, so it must be a tree.
    Estimate,
    /// `solve` walks it, beside other finders, so there is no time to sample it.
    Solve,
    /// Someone waits for its solutions, in any order. A small symmetry can give the rest of a
    /// class.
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
    Level(Strategy),
}

/// Those that can win by the most go first, since a win leaves less time to spend on the others.
pub(super) fn challengers(purpose: Purpose) -> Vec<Challenger> {
    if purpose == Purpose::Estimate {
        return vec![Challenger::Plans, Challenger::Level(Strategy::Support)];
    }
    let mut challengers = vec![Challenger::LineKernel];
    if purpose == Purpose::Count {
        challengers.extend([Challenger::Subsets, Challenger::Tables]);
    }
    challengers.extend([
        Challenger::Plans,
        Challenger::DigitKernel,
        Challenger::Level(Strategy::Support),
        Challenger::Level(Strategy::Forced),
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
        // In a wide pool a pruning level never wins, and even one of its nodes may take seconds.
        Challenger::Level(_) => {
            may_be_mended && is_worth_planning(system) && !is_wide(system.values, system.variables)
        }
    }
}

/// With no clues a pruning level has little to propagate, so it never beats a plan by much. To
/// sample the pruning levels would only delay the refusal of a long count, by seconds.
pub(super) fn is_past_rungs(problem: &ProblemFeatures, stake: f64) -> bool {
    let is_empty = problem.is_regular && problem.blanks == problem.cells && !problem.has_ties;
    is_empty && stake > tuning::MOST_STAKE_FOR_RUNGS_WITHOUT_CLUES
}

/// At order 6 the line kernel is slower to set up, and only counts.
pub(super) fn is_worth_listing_lines(order: usize, purpose: Purpose, stake: f64) -> bool {
    order == tuning::ORDER_OF_QUICK_LINE_KERNEL
        || purpose == Purpose::Count && stake > tuning::LEAST_STAKE_FOR_LINES_OF_ORDER_6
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
    problem.order.is_some() && problem.blanks > tuning::MOST_SAMPLED_BLANKS
}

/// Where lines depend on each other, the guess at the solutions is far too low. But no search
/// finishes a shape that is too large to plan, and has fewer clues than a square has in a row.
pub(super) fn is_vast(problem: &ProblemFeatures) -> bool {
    let clues = problem.cells - problem.blanks;
    problem.is_regular
        && problem.plain_order.is_none()
        && !problem.repeats
        && !problem.has_ties
        && problem.blanks > tuning::MOST_PLANNED_VARIABLES
        && clues < problem.cells.isqrt()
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

/// The pruning level that was named, or else the strongest tree without a plan that fits in memory.
pub(super) fn unplanned(strategy: Strategy, system: &SystemFeatures) -> Decision {
    if strategy != Strategy::Auto {
        because(Algorithm::Level(strategy), "it was asked for")
    } else if fits(Strategy::Support, system) {
        because(
            Algorithm::Level(Strategy::Support),
            "no plan is likely to be quicker",
        )
    } else if fits(Strategy::Forced, system) {
        because(
            Algorithm::Level(Strategy::Forced),
            "there is no plan, and `support` does not fit",
        )
    } else {
        because(Algorithm::Intervals, "there is no plan, and no masks fit")
    }
}

fn fits(level: Strategy, system: &SystemFeatures) -> bool {
    SearchTree::fits(level, system.values, system.variables)
}

/// The cells of the first row on which every pruning level starts, so that the split is by their
/// choices.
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

/// Whether a list should not even sample its trees. With repeats, solutions lie thick in any tree.
pub(super) fn is_too_large_for_listed_tree(strategy: Strategy, problem: &ProblemFeatures) -> bool {
    let is_large_square =
        problem.order.is_some() && problem.blanks > tuning::MOST_BLANKS_OF_LISTED_TREE;
    strategy == Strategy::Auto && is_large_square && !problem.repeats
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

pub(crate) fn is_wide(values: u64, blanks: usize) -> bool {
    values > tuning::WIDEST_NARROW_POOL.max(tuning::VALUES_PER_BLANK_OF_WIDE_POOL * blanks as u64)
}
