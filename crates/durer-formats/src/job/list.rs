//! The job `list`.

use durer_core::{Control, Listed, Listing, solutions};
use schemars::JsonSchema;
use serde::Deserialize;

use super::context::{Context, Outcome};
use super::grids::Grids;
use super::host::Event;
use super::refusal::{Refusal, advised};
use super::response::{Answer, Status};
use crate::advice::{Remark, Setting};
use crate::entry::Entry;
use crate::words::why_impossible;

/// Gives every solution, none twice.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct List {
    /// Stops after this many.
    pub limit: Option<u64>,
    /// Only the least of each grid's rotations and reflections.
    pub distinct: bool,
    /// In lexicographic order, by rows.
    pub sorted: bool,
    /// Drawn at random by the seed.
    pub random: bool,
}

impl List {
    pub(super) fn run(&self, entry: Entry, context: &Context) -> Outcome {
        let entry = context.settled(entry);
        if self.distinct && !entry.puzzle.is_blank() {
            let cause = "it needs a square or a named shape with no clues, since a rotation \
                         would move them";
            return Err(Refusal::of_option("distinct", cause));
        }
        if self.sorted || self.random {
            context.note_unused_settings("this list");
        }
        let status = context.work("listing", |control| self.list(&entry, &control, context))?;
        Ok((status, Answer::Listed))
    }

    fn list(&self, entry: &Entry, control: &Control, context: &Context) -> Result<Status, Refusal> {
        let listing = Listing::default()
            .distinct(self.distinct)
            .sorted(self.sorted)
            .random(self.random);
        let solutions = solutions(&entry.puzzle, listing, control);
        let mut grids = Grids {
            entry,
            solutions: solutions.map_err(Refusal::about(&entry.puzzle))?,
            limit: self.limit.unwrap_or(u64::MAX),
            taken: 0,
        };
        if self.limit.is_none() && grids.solutions.is_endless() {
            let warning = Remark::from("there are far too many squares for this list to finish");
            context.note(warning.advising("to end it sooner", Setting::Limit));
        }
        context.host.emit(Event::Grids(&mut grids))?;
        if grids.taken == grids.limit {
            return Ok(Status::Done);
        }
        conclude(&grids, context)
    }
}

/// Says why the list is empty or cut short, if it is.
fn conclude(grids: &Grids, context: &Context) -> Result<Status, Refusal> {
    let Grids { entry, taken, .. } = *grids;
    if let Some(error) = grids.solutions.refusal() {
        let cause = advised(error, Some(&entry.puzzle));
        if taken == 0 {
            return Err(Refusal::Invalid(cause));
        }
        context.note(cause);
    }
    match grids.solutions.report().outcome {
        Listed::Complete | Listed::Enough => Ok(Status::Done),
        Listed::Impossible(reason) => {
            if let Some(rules) = entry.assumed_rules() {
                context.note(rules);
            }
            context.note(why_impossible(entry, &reason).after("no solution"));
            Ok(Status::Negative)
        }
        Listed::Stopped => Err(Refusal::Stopped(
            format!("stopped after {taken} solutions; the list is not complete").into(),
        )),
    }
}
