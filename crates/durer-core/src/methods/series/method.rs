//! The search by whole lines as a method: when it applies, and how it is made ready.

use super::filter::MOST_WRITTEN_SYMMETRIES;
use super::prepare::{MOST_STEPS, Preparation, Prepared, STEPS_FOR_FEW_CASES};
use super::square::SECONDS_PER_STEP;
use super::units::{FIRST_LINE, Parameters};
use crate::methods::method::Ready;
use crate::methods::{Enumerator, Method, Purpose, Request, Split, Workspace};
use crate::model::{Constraint, Equalities, Side};
use crate::presolve::Model;
use crate::runtime::algorithm::Algorithm;
use crate::runtime::control::{Control, Random};
use crate::runtime::finder::Finder;

pub(crate) struct BySeries;

/// The same as a finder, on the guess that the complement of each line is a line too.
pub(crate) struct ByPairedSeries;

impl BySeries {
    /// The first variant has a case for each set of values, and the second leaves most open.
    pub(crate) const VARIANTS: u64 = 2;
}

impl Method for BySeries {
    fn name(&self) -> Algorithm {
        Algorithm("series")
    }

    fn scope(&self) -> &'static str {
        "it is for squares with known sums or products, up to 128 distinct values, \
         and up to two million sets of values for a line"
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        match constraint {
            Constraint::Linear(Equalities::Listed | Equalities::Symmetric) => false,
            // Its filter tests those that are not built in.
            Constraint::AllDifferent | Constraint::Linear(_) | Constraint::Side(_) => true,
        }
    }

    fn enumerator(
        &self,
        model: &Model,
        request: Request,
        control: &Control,
    ) -> Ready<dyn Enumerator> {
        let problem = &model.problem;
        // With no clue to start from, the search starts from the greatest value.
        let fewest_settled = usize::from(problem.blanks == problem.given.len());
        let steps = request.planning_seconds() / SECONDS_PER_STEP;
        let ready = |settled, series, cases| {
            let wanted = Preparation {
                settled,
                series,
                cases,
                ..Preparation::whole(problem)
            };
            wanted.prepare(model, control)
        };
        let ready = match (control.required(), request.variant) {
            (Some(_), _) => match ready(problem.blanks, MOST_STEPS, STEPS_FOR_FEW_CASES)? {
                Some(Prepared {
                    is_whole: false, ..
                }) => ready(fewest_settled, MOST_STEPS, MOST_STEPS)?,
                ready => ready,
            },
            (None, 0) => ready(problem.blanks, steps as u64, steps as u64)?,
            (None, _) => ready(fewest_settled, steps as u64, steps as u64)?,
        };
        let is_list = matches!(request.purpose, Purpose::List | Purpose::SortedList);
        let suits = |it: &Prepared| {
            it.is_whole
                && !(is_list && it.enumerator.group().order() > MOST_WRITTEN_SYMMETRIES.into())
        };
        Ok(ready.filter(suits).map(|it| it.enumerator))
    }

    fn splits(&self) -> &'static [&'static str] {
        &[FIRST_LINE]
    }

    fn resume(&self, model: &Model, split: &Split, control: &Control) -> Ready<dyn Enumerator> {
        let (Parameters { settled, parts }, problem) = (split.parameters()?, &model.problem);
        let has_start = settled > 0 || problem.blanks < problem.given.len();
        if !has_start || settled > problem.blanks || parts == 0 {
            return Ok(None);
        }
        let stored = Preparation {
            settled,
            parts: Some(parts),
            ..Preparation::whole(problem)
        };
        let ready = stored.prepare(model, control)?;
        Ok(ready.filter(|it| it.is_whole).map(|it| it.enumerator))
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        let problem = &workspace.model.problem;
        let ready = workspace.shared(|| {
            Preparation::of_finder(problem).prepare(workspace.model, &workspace.control)
        })?;
        Ok(ready.as_ref().map(|it| it.finder(random, control)))
    }
}

impl Method for ByPairedSeries {
    fn name(&self) -> Algorithm {
        BySeries.name()
    }

    fn scope(&self) -> &'static str {
        BySeries.scope()
    }

    fn enforces(&self, constraint: Constraint) -> bool {
        BySeries.enforces(constraint)
    }

    fn finder<'a>(
        &self,
        workspace: &'a Workspace,
        random: Random,
        control: Control<'a>,
    ) -> Ready<dyn Finder + 'a> {
        struct Paired(Option<Prepared>);
        let problem = &workspace.model.problem;
        let has_powers = problem
            .puzzle
            .side_constraints()
            .any(|it| matches!(it, Side::Powers(_)));
        if problem.puzzle.rules().has_products() || !has_powers || problem.least_of_run().is_none()
        {
            return Ok(None);
        }
        let paired = Preparation {
            is_paired: true,
            ..Preparation::of_finder(problem)
        };
        let Paired(ready) = workspace.shared(|| {
            paired
                .prepare(workspace.model, &workspace.control)
                .map(Paired)
        })?;
        Ok(ready.as_ref().map(|it| it.finder(random, control)))
    }
}
