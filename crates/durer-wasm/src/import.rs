//! Reads a pasted text or a file, in any form that the command line reads.

use std::ops::ControlFlow;

use durer_formats::{InputFormat, Naming, ReadError, ReadOptions, read_each};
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
}

#[derive(Deserialize)]
struct Setting {
    name: String,
    value: Option<String>,
}

impl Import {
    pub(crate) fn run(self, file: &[u8]) -> Reply {
        let (mut entries, mut in_all) = (Vec::new(), 0_usize);
        let read = read_each("", file, &self.options()?, |entry| {
            if entries.len() < MOST_PUZZLES {
                entries.push(entry);
            }
            in_all += 1;
            ControlFlow::Continue(())
        });
        read.map_err(located)?;

        let mut puzzles = Vec::new();
        for entry in &entries {
            puzzles.push(json!({
                "title": entry.title,
                "draft": Draft::of(entry)?,
                "notes": notes(&entry.remarks),
                "unread": entry.unread_sentence().map(Message::from),
            }));
        }
        Ok(json!({ "puzzles": puzzles, "inAll": in_all }))
    }

    fn options(&self) -> Result<ReadOptions, Message> {
        let mut options = ReadOptions::default();
        for Setting { name, value } in &self.settings {
            let value = value.as_deref().unwrap_or("yes");
            options = match name.as_str() {
                "blank" => options.blank(value),
                "decimal-comma" => options.decimal_comma(true),
                "shape" => options.shape(value)?,
                "lines" => options.lines(value)?,
                "input-format" => {
                    let format = value.parse::<InputFormat>();
                    options.format(format.map_err(|error| error.to_string())?)
                }
                rule => options.rule(rule, value)?,
            };
        }
        Ok(options)
    }
}

fn located(error: ReadError) -> Message {
    let whole = error.worded(Naming::default());
    let (_, excerpt) = whole.split_once(&error.message).unwrap_or_default();
    Message::from(error.cause().clone()).at(Place::Line {
        number: error.line,
        excerpt: excerpt.trim_start_matches('\n').to_owned(),
    })
}
