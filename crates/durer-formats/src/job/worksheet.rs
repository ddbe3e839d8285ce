//! The job `worksheet`.

use std::ops::ControlFlow;

use durer_core::Solved;
use schemars::JsonSchema;
use serde::Deserialize;

use super::context::{Context, Inputs, Outcome};
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::worksheet::Worksheet;

/// Lays out the user's own puzzles, with their answers.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    /// Adds worked steps to the answers.
    pub steps: bool,
    /// Lists each puzzle's missing numbers.
    pub bank: bool,
    /// Leaves the answers out.
    pub no_answers: bool,
    /// The heading.
    pub title: Option<String>,
}

impl Sheet {
    /// A sheet that lacked a puzzle or an answer would be handed out unnoticed. So any refusal,
    /// and the stop signal too, leaves no sheet at all.
    pub(super) fn run(&self, inputs: Inputs, context: &Context) -> Outcome {
        let mut sheet = self.empty_worksheet()?;
        let mut entries = Vec::new();
        for input in inputs {
            context.for_each_puzzle(input?, |entry| {
                entries.push(entry);
                ControlFlow::Continue(())
            })?;
        }
        if entries.is_empty() {
            return Err(Refusal::Invalid("a worksheet needs a puzzle".into()));
        }

        let mut status = Status::Done;
        for (number, entry) in (1..).zip(entries) {
            let outcome = context.work("solving", |control| sheet.add(&entry, &control));
            let outcome = outcome.map_err(Refusal::about(&entry.puzzle))?;
            if context.host.is_stopped() {
                return Err(Refusal::interrupted());
            }
            match &outcome {
                Solved::Found(solution) if !solution.is_unique() => context.note(format!(
                    "puzzle {number} may have other answers than the one that is printed"
                )),
                Solved::Impossible(_) => context.note(format!(
                    "puzzle {number} has no solution; its answer says why"
                )),
                _ => {}
            }
            status = status.max(Status::of_solved(&outcome));
        }
        Ok((status, Answer::Sheet(sheet)))
    }

    pub(super) fn empty_worksheet(&self) -> Result<Worksheet, Refusal> {
        if self.steps && self.no_answers {
            let cause = "they stand with the answers, which are left out";
            return Err(Refusal::of_option("steps", cause));
        }
        Ok(Worksheet::new(self.title.as_deref())
            .with_steps(self.steps)
            .with_bank(self.bank)
            .with_answers(!self.no_answers))
    }
}
