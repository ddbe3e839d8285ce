//! Notes and refusals as data. The page words their advice itself, or turns it into buttons.

use std::io;

use durer_formats::job::Refusal;
use durer_formats::{Format, Naming, Printer, Remark, StateError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// For the few sentences that come with their advice written in.
pub(crate) const PAGE_WORDS: Naming = Naming::new(
    |setting| match setting {
        durer_formats::Setting::TimeLimit => "the time".to_owned(),
        other => format!("the {}", other.name()),
    },
    str::to_owned,
);

/// A note, a reason or a refusal, and the place that it is about.
#[derive(Default, Serialize, JsonSchema)]
pub struct Message {
    pub text: String,
    pub advice: Vec<Advice>,
    pub cell: Option<usize>,
    /// The name of an option, such as `row-sums`.
    pub field: Option<String>,
    /// In a text: its number, and the lines that underline the place.
    pub line: Option<(usize, String)>,
}

/// One way forward: some settings, or else another job.
#[derive(Serialize, JsonSchema)]
pub struct Advice {
    purpose: String,
    settings: Vec<Setting>,
    job: Option<&'static str>,
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub struct Setting {
    pub name: String,
    /// A switch has none, and nor has a setting that the user must choose.
    pub value: Option<String>,
}

impl From<durer_formats::Advice> for Advice {
    fn from(advice: durer_formats::Advice) -> Self {
        let (purpose, settings, job) = match advice {
            durer_formats::Advice::Set {
                purpose, settings, ..
            } => (purpose, settings, None),
            durer_formats::Advice::Run { purpose, job, .. } => (purpose, Vec::new(), Some(job)),
        };
        let settings = settings.iter().map(|setting| Setting {
            name: setting.name().to_owned(),
            value: setting.value(),
        });
        let settings = settings.collect();
        Self {
            purpose,
            settings,
            job,
        }
    }
}

impl From<Remark> for Message {
    fn from(remark: Remark) -> Self {
        Self {
            text: remark.text,
            advice: remark.advice.into_iter().map(Advice::from).collect(),
            ..Self::default()
        }
    }
}

impl From<&Refusal> for Message {
    fn from(refusal: &Refusal) -> Self {
        let mut message = Self::from(refusal.cause());
        match refusal {
            Refusal::Option(name, _) => message.field = Some(name.clone()),
            Refusal::Unreadable(error) => {
                let excerpt = error.excerpt().trim_start_matches('\n');
                message.line = Some((error.line, excerpt.to_owned()));
            }
            _ => {}
        }
        message
    }
}

impl From<Refusal> for Message {
    fn from(refusal: Refusal) -> Self {
        Self::from(&refusal)
    }
}

macro_rules! from_texts {
    ($($text:ty),*) => {$(
        impl From<$text> for Message {
            fn from(text: $text) -> Self {
                Remark::from(text.to_string()).into()
            }
        }
    )*};
}

from_texts!(
    &str,
    String,
    durer_core::Error,
    StateError,
    io::Error,
    serde_json::Error
);

pub(crate) fn notes(remarks: &[Remark]) -> Vec<Message> {
    remarks.iter().cloned().map(Message::from).collect()
}

pub(crate) fn printed(
    format: Format,
    print: impl FnOnce(&mut Printer<Vec<u8>>) -> io::Result<()>,
) -> io::Result<String> {
    Printer::to_text(format, PAGE_WORDS, print)
}
