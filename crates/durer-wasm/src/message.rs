//! Notes and refusals as data. The page words their advice itself, or turns it into buttons.

use std::io;

use durer_core::{Error, Puzzle};
use durer_formats::{Advice, Format, Naming, Printer, Remark, Setting, StateError};
use serde::Serialize;
use serde_json::{Value as Json, json};

pub(crate) type Reply = Result<Json, Message>;

/// For the few sentences that come with their advice written in.
const PAGE_WORDS: Naming = Naming::new(
    |setting| match setting {
        Setting::TimeLimit => "the time".to_owned(),
        other => format!("the {}", other.name()),
    },
    str::to_owned,
);

#[derive(Default, Serialize)]
pub(crate) struct Message {
    pub text: String,
    pub advice: Vec<Json>,
    pub place: Option<Place>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Place {
    Cell(usize),
    Field(&'static str),
    /// In a text, with the lines that underline it.
    Line {
        number: usize,
        excerpt: String,
    },
}

impl Message {
    pub(crate) fn at(self, place: Place) -> Self {
        Self {
            place: Some(place),
            ..self
        }
    }

    pub(crate) fn advising(mut self, advice: impl IntoIterator<Item = Advice>) -> Self {
        self.advice.extend(advice.into_iter().filter_map(as_data));
        self
    }

    /// The engine's refusal of a puzzle, with the ways round it.
    pub(crate) fn about(puzzle: &Puzzle) -> impl Fn(Error) -> Self {
        move |error| Self::from(error.to_string()).advising(Advice::for_error(&error, Some(puzzle)))
    }
}

fn as_data(advice: Advice) -> Option<Json> {
    match advice {
        Advice::Set {
            purpose, settings, ..
        } => {
            let named = |it: &Setting| json!({ "name": it.name(), "value": it.value() });
            let settings: Vec<Json> = settings.iter().map(named).collect();
            Some(json!({ "purpose": purpose, "settings": settings }))
        }
        Advice::Run { purpose, job, .. } => {
            Some(json!({ "purpose": purpose, "settings": [{ "name": job, "value": null }] }))
        }
    }
}

pub(crate) fn notes(remarks: &[Remark]) -> Vec<Message> {
    remarks.iter().cloned().map(Message::from).collect()
}

/// What a printer writes.
pub(crate) fn printed(
    format: Format,
    print: impl FnOnce(&mut Printer<Vec<u8>>) -> io::Result<()>,
) -> Result<String, Message> {
    let mut printer = Printer::new(Vec::new(), format, false).naming(PAGE_WORDS);
    print(&mut printer)?;
    printer.finish()?;
    Ok(String::from_utf8_lossy(printer.get_mut()).into_owned())
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self {
            text,
            ..Self::default()
        }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Remark> for Message {
    fn from(remark: Remark) -> Self {
        Self::from(remark.text).advising(remark.advice)
    }
}

macro_rules! from_errors {
    ($($error:ty),*) => {$(
        impl From<$error> for Message {
            fn from(error: $error) -> Self {
                error.to_string().into()
            }
        }
    )*};
}

from_errors!(Error, StateError, io::Error, serde_json::Error);
