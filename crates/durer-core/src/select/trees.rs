//! Starts the tree that `choose` names, before any is sampled.

use super::choose::{self, Purpose};
use super::features::{PlanFeatures, SystemFeatures};
use crate::model::Error;
use crate::presolve::{Problem, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Strategy};
use crate::runtime::composition::Composition;
use crate::runtime::control::Control;
use crate::search::{Extent, SearchTree, Setup, VariableOrder};

/// The steps of planning that give the greedy order.
const GREEDY: f64 = 0.0;

pub(super) struct Favourite {
    pub tree: SearchTree,
    pub why: &'static str,
    /// The greedy plan's order, if the system can be planned.
    pub greedy: Option<VariableOrder>,
}

/// The first tree of `choose`'s list that can start. A strategy's settings apply if `problem` is
/// given, which it is if the system is all of it.
pub(super) fn favourite(
    problem: Option<&Problem>,
    system: &System,
    purpose: Purpose,
    control: &Control,
) -> Result<Favourite, Halt> {
    let mut features = SystemFeatures::of(system);
    let is_sorted = purpose == Purpose::FindSorted;
    let mut greedy = None;
    if control.strategy == Strategy::Auto && !is_sorted && choose::is_worth_planning(&features) {
        greedy = unless_past_limit(first_order(system, purpose, control))?;
        features.plan = greedy.as_ref().map(PlanFeatures::of);
    }
    for decision in choose::trees(control.strategy, purpose, &features) {
        let tree = if decision.algorithm == Algorithm::Plan {
            // A sorted plan has only one order, so none was measured.
            let order = match &greedy {
                Some(order) => Ok(order.clone()),
                None => VariableOrder::sorted(system, control),
            };
            unless_past_limit(order.and_then(|order| SearchTree::planned(system, order, control)))?
        } else if let (Some(problem), Some(composition)) = (problem, control.composition) {
            Some(compose(problem, system, composition, purpose, control)?)
        } else {
            Some(unplanned_engine(decision.algorithm, system, is_sorted)?)
        };
        if let Some(tree) = tree {
            return Ok(Favourite {
                tree,
                why: decision.why,
                greedy,
            });
        }
    }
    unreachable!("the last tree starts, or says why it cannot")
}

/// The greedy order. `solve` samples nothing, so it plans on if the greedy estimate is large.
fn first_order(
    system: &System,
    purpose: Purpose,
    control: &Control,
) -> Result<VariableOrder, Halt> {
    let mut best = order(system, purpose, GREEDY, 0, control)?;
    if let Some(steps) = choose::planning_steps(purpose, best.nodes) {
        let wider = order(system, purpose, steps, 0, control)?;
        if wider.nodes < best.nodes {
            best = wider;
        }
    }
    Ok(best)
}

/// A variant of the cheapest order that about `steps` of planning find.
pub(super) fn order(
    system: &System,
    purpose: Purpose,
    steps: f64,
    variant: u64,
    control: &Control,
) -> Result<VariableOrder, Halt> {
    let echelon = system.echelon(|variable| variable, control)?;
    let mut order = VariableOrder::variant(system, &echelon, steps, variant, control)?;
    if let Some(largest_group) = choose::largest_broken_group(purpose) {
        order.break_symmetry(system, &echelon, largest_group);
    }
    Ok(order)
}

fn compose(
    problem: &Problem,
    system: &System,
    composition: &Composition,
    purpose: Purpose,
    control: &Control,
) -> Result<SearchTree, Halt> {
    let extent = match purpose {
        Purpose::Solve => Extent::FirstSolution,
        _ => Extent::Whole,
    };
    let mut setup = Setup::new(problem, system, composition, extent, control)?;
    if composition.breaks_symmetry() {
        let largest_group = choose::largest_broken_group(purpose).unwrap_or(f64::INFINITY);
        setup.break_symmetry(system, largest_group, control)?;
    }
    Ok(SearchTree::composed(system, setup))
}

/// The tree of a solve or a count, composed even if the pruning level is bare, so that it can be
/// observed.
pub(crate) fn observable(
    problem: &Problem,
    system: &System,
    composition: &Composition,
    extent: Extent,
    control: &Control,
) -> Result<SearchTree, Halt> {
    let purpose = match extent {
        Extent::FirstSolution => Purpose::Solve,
        Extent::Whole => Purpose::Count,
    };
    compose(problem, system, composition, purpose, control)
}

/// The tree that the finders of `solve` walk. They announce it themselves, as each starts.
pub(crate) fn solving(
    problem: &Problem,
    system: &System,
    control: &Control,
) -> Result<SearchTree, Halt> {
    Ok(favourite(Some(problem), system, Purpose::Solve, control)?.tree)
}

/// A tree that is quick to start, and visits every solution.
pub(crate) fn walking(system: &System, control: &Control) -> Result<SearchTree, Halt> {
    Ok(favourite(None, system, Purpose::Solve, control)?.tree)
}

/// The tree that gives the solutions in lexicographic order.
pub(crate) fn sorted(system: &System, control: &Control) -> Result<SearchTree, Halt> {
    let Favourite { tree, why, .. } = favourite(None, system, Purpose::FindSorted, control)?;
    control.announce(choose::because(tree.algorithm(), why));
    Ok(tree)
}

/// A tree that can branch in reading order, as a stored split may need.
pub(crate) fn unplanned(system: &System, control: &Control) -> Result<SearchTree, Halt> {
    let decision = choose::unplanned(control.strategy, &SystemFeatures::of(system));
    unplanned_engine(decision.algorithm, system, false)
}

fn unplanned_engine(
    algorithm: Algorithm,
    system: &System,
    sorted: bool,
) -> Result<SearchTree, Halt> {
    match algorithm {
        Algorithm::Level(level) => SearchTree::level(system, level, sorted),
        Algorithm::Intervals => Ok(SearchTree::intervals(system, sorted)),
        other => unreachable!("{other} is no tree"),
    }
}

/// A plan whose coefficients overflow, or that is too large, gives way.
pub(super) fn unless_past_limit<T>(result: Result<T, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Refused(Error::Limit(_))) => Ok(None),
        result => result.map(Some),
    }
}
