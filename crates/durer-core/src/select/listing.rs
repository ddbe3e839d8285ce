//! Where a list takes its solutions from.

use super::chosen::Chosen;
use super::complete::{first_tree, is_taken_outright, quickest};
use super::features::Features;
use super::special::{ASKED_FOR, takes};
use super::{tuning, warm_start};
use crate::methods::steps::{BLOCKS, DRAWS, FINDS};
use crate::methods::{Method, Purpose};
use crate::model::Error;
use crate::presolve::Model;
use crate::runtime::Halt;
use crate::runtime::algorithm::{Decision, Strategy};
use crate::runtime::control::Control;
use crate::runtime::slice::Path;

pub(crate) enum ListSource {
    /// An enumerator's own list, from a position on and round to that again.
    Enumerator { chosen: Chosen, start: Path },
    /// Sorted blocks below the top of this tree.
    Blocks { tree: Chosen, decision: Decision },
    /// What the finders of `solve` find.
    Finds(Decision),
}

pub(crate) fn source(
    model: &Model,
    is_sorted: bool,
    control: &Control,
) -> Result<ListSource, Halt> {
    if is_sorted {
        sorted(model, control)
    } else {
        unsorted(model, control)
    }
}

/// The quickest tree to its end may be slow to its first solution, so it is given a warm start.
fn unsorted(model: &Model, control: &Control) -> Result<ListSource, Halt> {
    if let Some(decision) = takes(&FINDS, model, Purpose::List, control)
        && !is_taken_outright(model, Purpose::List, control)
    {
        return Ok(ListSource::Finds(decision));
    }
    let chosen = quickest(model, Purpose::List, f64::INFINITY, control)?;
    let mut start = Vec::new();
    let ends_within = |seconds| chosen.forecast.is_some_and(|it| it.is_within(seconds));
    if let Some(tree) = chosen.enumerator.as_tree()
        && control.strategy == Strategy::Auto
        && !ends_within(tuning::LONGEST_STALL)
    {
        if let Some(position) = warm_start::start(tree, control) {
            start = position;
        } else if !ends_within(tuning::LONGEST_AWAITED_LIST) && control.allows(FINDS.name()) {
            let why = "the list is long, and its tree is slow to give any solution";
            return Ok(ListSource::Finds(Decision {
                algorithm: FINDS.name(),
                why,
            }));
        }
    }
    Ok(ListSource::Enumerator { chosen, start })
}

/// Blocks are taken where a plan for each is quick to make. They also sort the solutions of a
/// method that was asked for and is no tree.
fn sorted(model: &Model, control: &Control) -> Result<ListSource, Halt> {
    let blocks = |decision| {
        let tree = first_tree(model, Purpose::SortedList, &control.with_any_method())?;
        Ok(ListSource::Blocks { tree, decision })
    };
    if let Some(decision) = takes(&BLOCKS, model, Purpose::SortedList, control) {
        return blocks(decision);
    }
    let system = model.system(control)?;
    let is_small = system.variables <= tuning::MOST_VARIABLES_OF_BLOCKS
        && system.pool.len() <= tuning::WIDEST_NARROW_POOL;
    if is_small && control.required().is_none() && control.allows(BLOCKS.name()) {
        let why = "sorting is quicker than a search in reading order";
        return blocks(Decision {
            algorithm: BLOCKS.name(),
            why,
        });
    }
    let chosen = first_tree(model, Purpose::SortedList, control)?;
    match chosen.enumerator.as_tree() {
        Some(_) => Ok(ListSource::Enumerator {
            chosen,
            start: Vec::new(),
        }),
        None => blocks(chosen.decision),
    }
}

/// The method for exactly uniform draws, if its count is quick enough to wait for.
pub(crate) fn draws_exactly(model: &Model, control: &Control) -> Result<Option<Chosen>, Halt> {
    if control.only == Some(DRAWS.name()) {
        return Ok(None);
    }
    let mut chosen = quickest(model, Purpose::Count, f64::INFINITY, control)?;
    chosen.decision.why = "the count is quick, so the draws are exactly uniform";
    let is_quick = chosen
        .forecast
        .is_some_and(|it| it.is_within(tuning::MOST_SECONDS_OF_EXACT_DRAWS));
    Ok(is_quick.then_some(chosen))
}

/// The decision to draw without a count, unless that is ruled out.
pub(crate) fn approximate_draws(control: &Control) -> Result<Decision, Error> {
    let algorithm = DRAWS.name();
    let why = "the count is too long for exactly uniform draws";
    match control.only {
        Some(only) if only == algorithm => Ok(Decision {
            algorithm,
            why: ASKED_FOR,
        }),
        Some(only) => Err(only.does_not_apply(why)),
        None => control
            .allows(algorithm)
            .then_some(Decision { algorithm, why })
            .ok_or(Error::NoMethod),
    }
}

/// Whether a list of every solution would clearly take years.
pub(crate) fn is_endless(model: &Model, control: &Control) -> bool {
    Features::of(model, control).has_too_many_solutions()
}
