//! The job `export`.

use durer_core::{BooleanModel, Branching, Control, IntegerModel, Strategy};
use schemars::JsonSchema;
use serde::Deserialize;

use super::context::{Context, IS_PAGE, Outcome};
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::entry::Entry;
use crate::text::printable;

/// States a puzzle for other solvers.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Export {
    /// Makes a pseudo-Boolean model, in place of one for MiniZinc.
    pub opb: bool,
}

impl Export {
    pub(super) fn run(&self, entry: Entry, context: &Context) -> Outcome {
        if IS_PAGE {
            return Err(Refusal::Invalid("the page cannot export".into()));
        }
        let answer = context.quietly(|control| {
            if self.opb {
                pseudo_boolean(entry, context, &control)
            } else {
                minizinc(entry, context, &control)
            }
        });
        Ok((Status::Done, answer?))
    }
}

fn pseudo_boolean(entry: Entry, context: &Context, control: &Control) -> Result<Answer, Refusal> {
    if context.search.strategy.is_some() {
        let cause = "the format opb has no place for a search; minizinc has";
        return Err(Refusal::of_option("strategy", cause));
    }
    let name = |line| printable(&entry.line_name(line));
    let model = BooleanModel::new(&entry.puzzle, &name, control);
    let model = model.map_err(Refusal::about(&entry.puzzle))?;
    Ok(Answer::Encoded(model.ok_or_else(Refusal::interrupted)?))
}

fn minizinc(entry: Entry, context: &Context, control: &Control) -> Result<Answer, Refusal> {
    let puzzle = &entry.puzzle;
    let model = IntegerModel::new(puzzle, control).map_err(Refusal::about(puzzle))?;
    let model = model.ok_or_else(Refusal::interrupted)?;
    let branching = match &context.search.strategy {
        Some(strategy) if strategy.strategy() != Strategy::Auto => {
            if strategy.breaks_symmetry() || strategy.restarts() {
                context.note("the model takes only the strategy's choice of cell and value");
            }
            Some(Branching::new(puzzle, strategy, control).map_err(Refusal::about(puzzle))?)
        }
        Some(_) => {
            context.note("`auto` has no one way to branch, so the search is left to the solver");
            None
        }
        None => None,
    };
    Ok(Answer::Exported(entry, model, branching))
}
