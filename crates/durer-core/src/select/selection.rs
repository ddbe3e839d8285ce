//! Selects a complete method with no sampling: the one that was asked for, one that its row takes
//! outright, or the tree that suits the size of the model.

use super::chosen::{Chosen, Origin};
use super::features::Features;
use super::special::ASKED_FOR;
use super::table::{TABLE, does_not_apply, rows_named};
use super::tuning;
use crate::methods::trees::{ByIntervals, Planned, PruningLevel};
use crate::methods::{Method, Purpose, Request};
use crate::model::Error;
use crate::presolve::{Model, System};
use crate::runtime::Halt;
use crate::runtime::algorithm::{Algorithm, Strategy};
use crate::runtime::control::Control;
use crate::search::{RankedSystem, SearchTree, VariableOrder};

const TOO_MANY_VALUES: &str = "there are too many values for `support`";
const NO_STRONGER_TREE: &str = "there is no plan, and no stronger pruning fits";
/// The trees to try in turn where no rule speaks for a plan.
const OTHER_TREES: [(&dyn Method, &str); 7] = [
    (
        &PruningLevel(Strategy::Support),
        "no plan is likely to be quicker",
    ),
    (&PruningLevel(Strategy::Forced), NO_STRONGER_TREE),
    (&ByIntervals, NO_STRONGER_TREE),
    (&Planned, "the other trees are left out"),
    (&PruningLevel(Strategy::Bounds), NO_STRONGER_TREE),
    (&PruningLevel(Strategy::Line), NO_STRONGER_TREE),
    (&PruningLevel(Strategy::None), NO_STRONGER_TREE),
];

pub(super) struct Selection<'a> {
    pub features: Features<'a>,
    pub purpose: Purpose,
}

impl<'a> Selection<'a> {
    pub(super) fn new(model: &'a Model, purpose: Purpose, control: &Control<'a>) -> Self {
        Self {
            features: Features::of(model, control),
            purpose,
        }
    }

    /// `None` if the method is left out, does not apply, or meets a limit that another may not.
    pub(super) fn ready(
        &self,
        method: &'static dyn Method,
        request: Request,
        why: &'static str,
    ) -> Result<Option<Chosen>, Halt> {
        let Features {
            model,
            control,
            constraints,
            ..
        } = &self.features;
        let is_allowed = control.allows(method.name())
            && control.required().is_none_or(|it| it == method.name());
        if !is_allowed || !method.enforces_all(constraints) {
            return Ok(None);
        }
        match method.enumerator(model, request, control) {
            Err(Halt::Refused(Error::Limit(_) | Error::TooWide))
                if control.required().is_none() =>
            {
                Ok(None)
            }
            ready => {
                let needs_tree = self.purpose == Purpose::Estimate;
                let ready =
                    ready?.filter(|enumerator| !needs_tree || enumerator.as_tree().is_some());
                Ok(
                    ready
                        .map(|enumerator| Chosen::new(Origin { method, request }, enumerator, why)),
                )
            }
        }
    }

    pub(super) fn without_comparison(&self) -> Result<Option<Chosen>, Halt> {
        match self.features.control.required() {
            Some(name) => self.required(name).map(Some),
            None => self.outright(),
        }
    }

    pub(super) fn required(&self, name: Algorithm) -> Result<Chosen, Halt> {
        let request = Request {
            planning_steps: tuning::MOST_PLANNING_STEPS,
            ..self.purpose.into()
        };
        for row in rows_named(name) {
            if let Some(chosen) = self.ready(row.method, request, ASKED_FOR)? {
                return Ok(chosen);
            }
        }
        Err(does_not_apply(name).into())
    }

    pub(super) fn outright(&self) -> Result<Option<Chosen>, Halt> {
        for row in TABLE.iter().filter(|row| !row.method.splits().is_empty()) {
            if let Some(why) = (row.taken)(&self.features, self.purpose)
                && let Some(chosen) = self.ready(row.method, self.purpose.into(), why)?
            {
                return Ok(Some(chosen));
            }
        }
        Ok(None)
    }

    pub(super) fn first_tree(&self) -> Result<Chosen, Halt> {
        let system = self.features.model.system(&self.features.control)?;
        if let Some(plan) = self.plan_if_likely_quickest(system)? {
            return Ok(plan);
        }
        for (method, why) in OTHER_TREES {
            if let Some(chosen) = self.ready(method, self.purpose.into(), why)? {
                return Ok(chosen);
            }
        }
        // Only masks can enforce a side constraint.
        if self.features.has_side {
            RankedSystem::new(system)?;
            if !SearchTree::fits(Strategy::Forced, system.pool.len(), system.variables) {
                return Err(Error::TooWide.into());
            }
        }
        Err(Error::NoMethod.into())
    }

    fn plan_if_likely_quickest(&self, system: &System) -> Result<Option<Chosen>, Halt> {
        let request = Request::from(self.purpose);
        if self.purpose == Purpose::SortedList {
            return why_sorted_plan(system)
                .map_or(Ok(None), |why| self.ready(&Planned, request, why));
        }
        if system.variables > tuning::MOST_PLANNED_VARIABLES {
            return Ok(None);
        }
        let nodes = |chosen: &Chosen| chosen.plan().map_or(0.0, |order| order.nodes);
        let Some(mut best) = self.ready(&Planned, request, "")? else {
            return Ok(None);
        };
        // `solve` samples nothing, so it plans on for a small share of the greedy plan's time.
        let planning_steps =
            tuning::MOST_PLANNING_STEPS.min(nodes(&best) / tuning::NODES_PER_PLANNING_STEP);
        if self.purpose == Purpose::Solve
            && planning_steps >= tuning::FEWEST_PLANNING_STEPS
            && nodes(&best) <= tuning::HOPELESS_NODES
            && let Some(wider) = self.ready(
                &Planned,
                Request {
                    planning_steps,
                    ..request
                },
                "",
            )?
            && nodes(&wider) < nodes(&best)
        {
            best = wider;
        }
        let why = best.plan().and_then(|order| why_plan(system, order));
        Ok(why.map(|why| Chosen::new(best.origin, best.enumerator, why)))
    }
}

/// Why a plan beats propagation, if it does.
fn why_plan(system: &System, plan: &VariableOrder) -> Option<&'static str> {
    let most_values = tuning::MOST_SUPPORTED_VALUES_PER_VARIABLE * system.variables as u64;
    if plan.nodes <= tuning::MOST_PLANNED_NODES {
        Some("its tree is small")
    } else if system.equations.len() > tuning::EQUATIONS_PER_FREE_VARIABLE * plan.order.len() {
        Some("there are many equations to a free cell")
    } else if plan.breaks_symmetry() {
        Some("it can break the puzzle's symmetry")
    } else {
        (system.pool.len() > most_values).then_some(TOO_MANY_VALUES)
    }
}

fn why_sorted_plan(system: &System) -> Option<&'static str> {
    if system.variables <= tuning::MOST_VARIABLES_OF_SORTED_PLAN {
        Some("there are few blanks")
    } else if system.equations.len()
        >= system.variables / tuning::VARIABLES_PER_EQUATION_OF_SORTED_PLAN
    {
        Some("there are many equations to a blank")
    } else {
        (!SearchTree::fits(Strategy::Support, system.pool.len(), system.variables))
            .then_some(TOO_MANY_VALUES)
    }
}
