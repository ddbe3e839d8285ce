//! Measures what a choice needs, and asks `choose` or `contest`.

use super::choose::{self, Purpose};
use super::contest::{Budget, Chosen, Method, quickest};
use super::entrants::{self, Entrant};
use super::features::{self, ProblemFeatures, SystemFeatures};
use super::{tuning, warm_start};
use crate::methods::fitted::Reversible;
use crate::model::Puzzle;
use crate::presolve::{Problem, Space, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Decision, Strategy};
use crate::runtime::control::{Control, Log};
use crate::runtime::forecast::Forecast;
use crate::search::SearchTree;

/// `problem` is given if the system is all of it.
pub(crate) fn counting<'a>(
    problem: Option<&'a Problem>,
    system: &System,
    control: &Control,
) -> Result<Chosen<'a>, Halt> {
    let budget = Budget {
        purpose: Purpose::Count,
        most_at_stake: f64::INFINITY,
    };
    quickest(problem, system, budget, control)
}

/// A kernel or a tree, which may give one solution of each class. The quickest tree to its end may
/// be slow to its first solution, so it is given a start. `None` means that the finders of `solve`
/// should go first.
pub(crate) fn listing<'a>(
    problem: &'a Problem,
    system: &System,
    control: &Control,
) -> Result<Option<Method<'a>>, Halt> {
    let by_finds = |why| {
        control.announce(choose::because(Algorithm::Finds, why));
        Ok(None)
    };
    if choose::is_too_large_for_listed_tree(control.strategy, &ProblemFeatures::of(problem)) {
        return by_finds("a tree of this many blanks would be slow to give any solution");
    }
    let mut chosen = listing_within(problem, system, f64::INFINITY, &control.quiet())?;
    if let Method::Tree(tree) = &mut chosen.method
        && choose::may_stall(control.strategy, chosen.forecast)
    {
        if let Some(start) = warm_start::start(tree, control) {
            tree.list_start = start;
        } else if choose::is_too_long_to_wait_for(chosen.forecast) {
            return by_finds("the list is long, and its tree is slow to give any solution");
        }
    }
    control.announce(choose::because(chosen.method.algorithm(), chosen.why));
    Ok(Some(chosen.method))
}

/// The quickest to its end, for a list that is made only if it takes under `seconds`.
pub(crate) fn listing_within<'a>(
    problem: &'a Problem,
    system: &System,
    seconds: f64,
    control: &Control,
) -> Result<Chosen<'a>, Halt> {
    let budget = Budget {
        purpose: Purpose::Find,
        most_at_stake: seconds,
    };
    quickest(Some(problem), system, budget, control)
}

/// The smallest tree, for an estimate.
pub(crate) fn sampling(system: &System, control: &Control) -> Result<SearchTree, Halt> {
    let budget = Budget {
        purpose: Purpose::Estimate,
        most_at_stake: tuning::STAKE_OF_ESTIMATE,
    };
    match quickest(None, system, budget, control)?.method {
        Method::Tree(tree) => Ok(*tree),
        _ => unreachable!("only trees are heard for an estimate"),
    }
}

/// Whether an estimate should cool full grids, if it can.
pub(crate) fn cools(problem: &Problem) -> bool {
    choose::cools(&ProblemFeatures::of(problem))
}

pub(crate) fn lists_by_blocks(system: &System, control: &Control) -> Option<Decision> {
    choose::blocks(control.strategy, &SystemFeatures::of(system))
}

/// The count of a most-perfect square, which needs no equations.
pub(crate) fn reversible(problem: &Problem, control: &Control) -> Option<Reversible> {
    let decision = choose::reversible(control.strategy)?;
    let reversible = Reversible::new(problem).filter(Reversible::is_whole_family)?;
    control.announce(decision);
    Some(reversible)
}

/// For a puzzle that is too large to sample, if it is clear without that that it is hopeless.
pub(crate) fn forecast_of_large(problem: &Problem) -> Option<Forecast> {
    let features = ProblemFeatures::of(problem);
    if choose::is_vast(&features) {
        return Some(Forecast::PAST_SAMPLING);
    }
    if !choose::is_too_large_to_sample(&features) {
        return None;
    }
    let log10_solutions = features::log10_solutions(problem)?;
    choose::is_out_of_reach(log10_solutions).then(|| Forecast::of_solutions(log10_solutions))
}

/// The solutions of a puzzle over all the rationals.
pub(crate) fn rational_space<'a>(
    puzzle: &'a Puzzle,
    control: &Control,
    log: &mut Log,
) -> Result<Space<'a>, Halt> {
    let decision = choose::over_rationals(puzzle.plain_order());
    control.announce(decision);
    log.algorithm = decision.algorithm;
    match (decision.algorithm, puzzle.plain_order()) {
        (Algorithm::SpanningForest, Some(order)) => Space::spanned(puzzle, order),
        _ => Space::eliminated(puzzle, control),
    }
}

/// Whether a plain square's solutions are finitely many, and would clearly take years to visit.
pub(crate) fn is_out_of_reach(puzzle: &Puzzle) -> bool {
    choose::may_be_out_of_reach(puzzle.plain_order())
        && Problem::new(puzzle, &Control::default())
            .is_ok_and(|problem| has_too_many_solutions(&problem))
}

fn has_too_many_solutions(problem: &Problem) -> bool {
    choose::may_be_out_of_reach(problem.plain_order())
        && features::log10_solutions(problem).is_some_and(choose::is_out_of_reach)
}

/// Whether a list should try keys before a tree.
pub(crate) fn lists_by_keys(
    problem: &Problem,
    sorted: bool,
    control: &Control,
) -> Option<Decision> {
    let decision = choose::keys(control.strategy, sorted)?;
    if has_too_many_solutions(problem) {
        Some(decision)
    } else {
        None
    }
}

pub(crate) fn first_row(problem: &Problem) -> usize {
    choose::first_row(&ProblemFeatures::of(problem))
}

/// Whether `solve` should try a construction before any search.
pub(crate) fn tries_construction(problem: &Problem, control: &Control) -> Option<Decision> {
    choose::construction(control.strategy, &ProblemFeatures::of(problem))
}

/// The finders for `solve` on this many threads, of which the lead seeks a verdict for so long.
pub(crate) fn portfolio(
    problem: &Problem,
    threads: usize,
    verdict_slices: f64,
    control: &Control,
) -> Vec<Entrant> {
    match control.strategy {
        Strategy::Auto => entrants::portfolio(&ProblemFeatures::of(problem)),
        _ => entrants::rung_portfolio(threads, verdict_slices),
    }
}
