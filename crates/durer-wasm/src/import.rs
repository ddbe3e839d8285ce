//! Reads a pasted text or a file, in any form that the command line reads.

use std::ops::ControlFlow;

use durer_formats::{Entry, Naming, ReadError, ReadOptions, read_each};
use serde::Deserialize;
use serde_json::json;

use crate::draft::Draft;
use crate::message::{Message, Place, Reply, notes};

/// Of a longer batch, the page offers only the first puzzles.
const MOST_PUZZLES: usize = 200;

#[derive(Deserialize)]
pub(crate) struct Import {
    /// The advice that the user has taken, as settings by name.
    settings: Vec<Setting>,
    /// The puzzle that it replaces, whose rules stay unless the input states its own.
    over: Draft,
}

#[derive(Deserialize)]
struct Setting {
    name: String,
    value: Option<String>,
}

impl Import {
    pub(crate) fn run(self, file: &[u8]) -> Reply {
        let (entries, in_all) = first_entries(file, &self.options()?)?;
        // The values decide whether a 0 is a blank, so those that stay must be known to the reader.
        let values = self.over.values.trim();
        let reread = (self.options()?.rule("values", values).ok())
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
            puzzles.push(json!({
                "title": entry.title,
                "draft": draft,
                "notes": notes,
            }));
        }
        Ok(json!({ "puzzles": puzzles, "inAll": in_all }))
    }

    fn options(&self) -> Result<ReadOptions, Message> {
        let mut options = ReadOptions::default();
        for Setting { name, value } in &self.settings {
            let value = value.as_deref().unwrap_or("yes");
            options = options.set(name, value)?;
        }
        Ok(options)
    }
}

/// With the number of all the puzzles.
fn first_entries(file: &[u8], options: &ReadOptions) -> Result<(Vec<Entry>, usize), Message> {
    let (mut entries, mut in_all) = (Vec::new(), 0);
    let read = read_each("", file, options, |entry| {
        if entries.len() < MOST_PUZZLES {
            entries.push(entry);
        }
        in_all += 1;
        ControlFlow::Continue(())
    });
    read.map_err(located)?;
    Ok((entries, in_all))
}

fn located(error: ReadError) -> Message {
    let whole = error.worded(Naming::default());
    let (_, excerpt) = whole.split_once(&error.message).unwrap_or_default();
    Message::from(error.cause().clone()).at(Place::Line {
        number: error.line,
        excerpt: excerpt.trim_start_matches('\n').to_owned(),
    })
}
