//! The methods that walk a tree of `search/`: a plan, a pruning level, or intervals.

mod enumerator;

use super::enumerator::Enumerator;
use super::method::{Method, Purpose, Ready, Request};
use super::split::Split;
use crate::model::Constraint;
use crate::presolve::{Model, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Strategy};
use crate::runtime::composition::Composition;
use crate::runtime::control::Control;
use crate::search::{Extent, Plan, SearchTree, Setup, VariableOrder};
pub(crate) use enumerator::first_row;
use enumerator::{FIRST_CELLS, FREE_CELLS, FirstCells, FreeCells, TreeEnumerator};

/// A list holds each symmetry as a permutation of the cells, and applies it to every solution.
const MOST_LISTED_SYMMETRIES: f64 = 4096.0;

/// Branches on the free cells in a planned order, and computes the others.
pub(crate) struct Planned;

/// Branches on every cell, and prunes as one of the five levels does.
pub(crate) struct PruningLevel(pub Strategy);

/// Prunes as `forced` does, in memory that is linear in the puzzle.
pub(crate) struct ByIntervals;

impl Method for Planned {
    fn name(&self) -> Algorithm {
        Algorithm("plan")
    }

    fn scope(&self) -> &'static str {
        "it is for a pool of values, and equations that are small enough to plan"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) => true,
            Constraint::Side(_) => false,
        }
    }

    fn enumerator(
        &self,
        model: &Model,
        request: Request,
        control: &Control,
    ) -> Ready<dyn Enumerator> {
        let system = model.system(control)?;
        let order = if request.purpose != Purpose::SortedList {
            plan_order(system, request, control)?
        } else if Plan::may_fit(system) {
            VariableOrder::sorted(system, control)?
        } else {
            return Ok(None);
        };
        TreeEnumerator::whole(SearchTree::planned(system, order, control)?, model, request)
    }

    fn splits(&self) -> &'static [&'static str] {
        &[FREE_CELLS]
    }

    fn resume(&self, model: &Model, split: &Split, control: &Control) -> Ready<dyn Enumerator> {
        let FreeCells {
            order,
            orbits,
            depth,
        } = split.parameters()?;
        let system = model.system(control)?;
        let exist = orbits
            .iter()
            .flatten()
            .chain(&order)
            .all(|&it| it < system.variables);
        if !exist || order.len() != orbits.len() {
            return Ok(None);
        }
        let order = VariableOrder {
            orbits,
            ..VariableOrder::plain(order)
        };
        TreeEnumerator::cut_at(SearchTree::planned(system, order, control)?, depth, control)
    }
}

impl Method for PruningLevel {
    fn name(&self) -> Algorithm {
        self.0.into()
    }

    fn scope(&self) -> &'static str {
        "it is for a pool of values"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) | Constraint::Side(_) => true,
        }
    }

    fn enumerator(
        &self,
        model: &Model,
        request: Request,
        control: &Control,
    ) -> Ready<dyn Enumerator> {
        let tree = match control.composition {
            Some(composition) => composed(model, composition, request.purpose, control)?,
            None => SearchTree::level(
                model.system(control)?,
                self.0,
                request.purpose == Purpose::SortedList,
            )?,
        };
        TreeEnumerator::whole(tree, model, request)
    }

    fn splits(&self) -> &'static [&'static str] {
        &[FIRST_CELLS]
    }

    fn resume(&self, model: &Model, split: &Split, control: &Control) -> Ready<dyn Enumerator> {
        resume_in_reading_order(
            SearchTree::level(model.system(control)?, self.0, false)?,
            split,
            control,
        )
    }
}

impl Method for ByIntervals {
    fn name(&self) -> Algorithm {
        Algorithm("intervals")
    }

    fn scope(&self) -> &'static str {
        "it is for a pool of values"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::AllDifferent | Constraint::Linear(_) => true,
            Constraint::Side(_) => false,
        }
    }

    fn enumerator(
        &self,
        model: &Model,
        request: Request,
        control: &Control,
    ) -> Ready<dyn Enumerator> {
        let is_sorted = request.purpose == Purpose::SortedList;
        TreeEnumerator::whole(
            SearchTree::intervals(model.system(control)?, is_sorted),
            model,
            request,
        )
    }

    fn splits(&self) -> &'static [&'static str] {
        &[FIRST_CELLS]
    }

    fn resume(&self, model: &Model, split: &Split, control: &Control) -> Ready<dyn Enumerator> {
        resume_in_reading_order(
            SearchTree::intervals(model.system(control)?, false),
            split,
            control,
        )
    }
}

fn resume_in_reading_order(
    mut tree: SearchTree,
    split: &Split,
    control: &Control,
) -> Ready<dyn Enumerator> {
    let FirstCells { depth } = split.parameters()?;
    if depth > tree.variables {
        return Ok(None);
    }
    tree.start_in_reading_order(depth);
    TreeEnumerator::cut_at(tree, depth, control)
}

/// The most symmetries that a plan may break, if it may break any.
fn largest_broken_group(purpose: Purpose) -> Option<f64> {
    match purpose {
        Purpose::Count | Purpose::Estimate => Some(f64::INFINITY),
        Purpose::List => Some(MOST_LISTED_SYMMETRIES),
        Purpose::Solve | Purpose::SortedList => None,
    }
}

/// The order in which a plan would branch.
pub(super) fn plan_order(
    system: &System,
    request: Request,
    control: &Control,
) -> Result<VariableOrder, Halt> {
    let echelon = system.echelon(|variable| variable, control)?;
    let mut order = VariableOrder::variant(
        system,
        &echelon,
        request.planning_steps,
        request.variant,
        control,
    )?;
    if let Some(largest_group) = largest_broken_group(request.purpose) {
        order.break_symmetry(system, &echelon, largest_group);
    }
    Ok(order)
}

/// A plan that is quick to make, and breaks no symmetry.
pub(crate) fn greedy_plan(system: &System, control: &Control) -> Result<SearchTree, Halt> {
    SearchTree::planned(
        system,
        plan_order(system, Purpose::Solve.into(), control)?,
        control,
    )
}

/// The tree of a pruning level with its settings and rules. Only such a tree can be observed.
pub(crate) fn composed(
    model: &Model,
    composition: &Composition,
    purpose: Purpose,
    control: &Control,
) -> Result<SearchTree, Halt> {
    let system = model.system(control)?;
    let extent = match purpose {
        Purpose::Solve => Extent::FirstSolution,
        _ => Extent::Whole,
    };
    let mut setup = Setup::new(&model.problem, system, composition, extent, control)?;
    if composition.breaks_symmetry() {
        let largest_group = largest_broken_group(purpose).unwrap_or(f64::INFINITY);
        setup.break_symmetry(system, largest_group, control)?;
    }
    Ok(SearchTree::composed(system, setup))
}
