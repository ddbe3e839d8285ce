//! The jobs `solve` and `explain`.

use std::path::PathBuf;

use durer_core::{Solved, explain, solve, solve_extreme, solve_extreme_first, solve_first};
use schemars::JsonSchema;
use serde::Deserialize;

use super::certificate::CertificateFolder;
use super::context::{Context, IS_PAGE, Outcome};
use super::host::Event;
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::advice::Advice;
use crate::entry::Entry;
use crate::words::bounds::standing;

/// Finds one solution, and tells whether it is the only one.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Solve {
    /// Skips the search for a second solution.
    pub first: bool,
    /// The folder for a proof that there is no solution, or no other.
    pub certificate: Option<PathBuf>,
}

impl Solve {
    pub(super) fn run(&self, entry: Entry, context: &Context) -> Outcome {
        let (puzzle, extreme) = (&entry.puzzle, context.reading.extreme);
        let folder = self.certificate.as_deref().filter(|_| !IS_PAGE);
        let folder = folder
            .map(|it| CertificateFolder::prepare(it, context))
            .transpose()?;
        let tell = |bounds| {
            if let Some(extreme) = extreme {
                context.tell(Event::Standing(&standing(&entry, extreme, bounds)));
            }
        };
        let report = context.work("solving", |control| match extreme {
            Some(extreme) if self.first => {
                solve_extreme_first(puzzle, extreme, &control.on_bounds(&tell))
            }
            Some(extreme) => solve_extreme(puzzle, extreme, &control.on_bounds(&tell)),
            None if self.first => solve_first(puzzle, &control),
            None => solve(puzzle, &control),
        });
        let report = report.map_err(Refusal::about(puzzle))?;
        if extreme.is_none()
            && let Some(freed) = context.in_any_numbers(&entry, &report.outcome)
        {
            return self.run(freed, context);
        }
        context.note_method(&report);
        let mut status = Status::of_solved(&report.outcome);
        let advice = advice(&entry, &report.outcome, context);
        if let Some(folder) = folder {
            status = status.max(folder.certify(&entry, &report.outcome, context));
        }
        Ok((status, Answer::Solved(entry, report, advice)))
    }
}

pub(super) fn explain_steps(entry: Entry, context: &Context) -> Outcome {
    let explanation = context.work("explaining", |control| explain(&entry.puzzle, &control));
    let explanation = explanation.map_err(Refusal::about(&entry.puzzle))?;
    let outcome = &explanation.report.outcome;
    if let Some(freed) = context.in_any_numbers(&entry, outcome) {
        return explain_steps(freed, context);
    }
    context.note_method(&explanation.report);
    let mut status = Status::of_solved(outcome);
    if status != Status::Stopped && context.host.is_stopped() {
        context.note("the stop may have cut the steps short");
        status = Status::Stopped;
    }
    let advice = advice(&entry, outcome, context);
    Ok((status, Answer::Explained(entry, explanation, advice)))
}

fn advice(entry: &Entry, outcome: &Solved, context: &Context) -> Option<Advice> {
    context.quietly(|control| Advice::for_outcome(entry, outcome, &control))
}
