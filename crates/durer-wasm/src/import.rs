//! Reads a pasted text or a file, in any form that the command line reads.

use std::ops::ControlFlow;

use durer_formats::job::{Reading, Refusal};
use durer_formats::{Entry, ReadOptions, read_each};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::draft::Draft;
use crate::message::{Message, Setting, notes};

/// Of a longer batch, the page offers only the first puzzles.
const MOST_PUZZLES: usize = 200;

#[derive(Deserialize, JsonSchema)]
pub struct Import {
    /// The advice that the user has taken, as settings by name.
    settings: Vec<Setting>,
    /// The puzzle that it replaces, whose rules stay unless the input states its own.
    over: Draft,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Read {
    puzzles: Vec<Imported>,
    /// The number of all the puzzles.
    in_all: usize,
}

#[derive(Serialize, JsonSchema)]
struct Imported {
    title: Option<String>,
    draft: Draft,
    notes: Vec<Message>,
}

impl Import {
    pub(crate) fn run(self, file: &[u8]) -> Result<Read, Message> {
        let settings = self.settings.iter();
        let settings = settings.map(|it| (&*it.name, it.value.as_deref().unwrap_or("yes")));
        let options = Reading::new(settings)?.options;
        let (entries, in_all) = first_entries(file, &options)?;
        // The values decide whether a 0 is a blank, so those that stay must be known to the reader.
        let values = self.over.values.trim();
        let reread = (options.rule("values", values).ok())
            .filter(|_| !values.is_empty())
            .and_then(|options| first_entries(file, &options).ok())
            .filter(|&(_, found)| found == in_all);

        let mut puzzles = Vec::new();
        for (index, mut entry) in entries.iter().enumerate() {
            let mut draft = Draft::of(entry)?;
            if draft.values.is_empty()
                && let Some((under_values, _)) = &reread
            {
                entry = &under_values[index];
                draft.cells = Draft::of(entry)?.cells;
            }
            let mut notes = notes(&entry.remarks);
            let kept = draft.keep_rules_of(&self.over, entry.shape().order().is_some());
            if !kept.is_empty() {
                let kept = kept.join("; ");
                notes.push(format!("these rules were set before, and still hold: {kept}").into());
            }
            let title = entry.title.clone();
            puzzles.push(Imported {
                title,
                draft,
                notes,
            });
        }
        Ok(Read { puzzles, in_all })
    }
}

/// With the number of all the puzzles.
fn first_entries(file: &[u8], options: &ReadOptions) -> Result<(Vec<Entry>, usize), Refusal> {
    let (mut entries, mut in_all) = (Vec::new(), 0);
    read_each("", file, options, |entry| {
        if entries.len() < MOST_PUZZLES {
            entries.push(entry);
        }
        in_all += 1;
        ControlFlow::Continue(())
    })?;
    Ok((entries, in_all))
}
