//! The job `export`.

use durer_core::IntegerModel;

use super::context::{Context, Outcome};
use super::refusal::Refusal;
use super::response::{Answer, Status};
use crate::entry::Entry;

pub(super) fn export(entry: Entry, context: &Context) -> Outcome {
    let model = context.quietly(|control| IntegerModel::new(&entry.puzzle, &control));
    let model = model.map_err(Refusal::about(&entry.puzzle))?;
    let model = model.ok_or_else(Refusal::interrupted)?;
    Ok((Status::Done, Answer::Exported(entry, model)))
}
