//! Advice as data: which settings to change, and to what end.
//!
//! Each front end has its own name for a setting: a flag, a keyword or a form's field. So a
//! [`Remark`] holds the settings themselves, and a [`Naming`] words them at the last moment.

use std::fmt;

use durer_core::Strategy;
use serde::{Serialize, Serializer};

use crate::input_format::InputFormat;

/// Something that the user can set, with the value to give it where that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The pool, as a rule line would state it.
    Values(String),
    /// Another pool, of the user's choice.
    OtherValues,
    /// The line sum, of the user's choice.
    Sum,
    /// The product of a line, of the user's choice.
    Product,
    /// The kinds, as a rule line would state them.
    Kind(String),
    /// A total for each row, of the user's choice.
    RowSums,
    /// The last column and the last row are totals.
    Totals,
    /// Values may be used any number of times.
    Repeats,
    /// One more spelling of a blank.
    Blank(String),
    /// A comma between digits is a decimal mark.
    DecimalComma,
    /// The form of the input.
    InputFormat(InputFormat),
    /// The encoding of the input, by its label.
    Encoding(String),
    /// The shape of the cells, by its name.
    Shape(String),
    /// The lines of the input to read, such as `13-19`.
    Lines(String),
    /// The cells of each row to read, such as `2-4`.
    Columns(String),
    /// The sheet of a workbook, by its name.
    Sheet(String),
    /// The strategy.
    Strategy(Strategy),
    /// The only strategy that a benchmark runs.
    Strategies(Strategy),
    /// The most solutions to list, of the user's choice.
    Limit,
    /// The seed.
    Seed(u64),
    /// The time limit, of the user's choice.
    TimeLimit,
    /// The number of samples, of the user's choice.
    Samples,
    /// Where a count keeps its state.
    State(String),
}

impl Setting {
    /// The setting's name, such as `decimal-comma`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Values(_) | Self::OtherValues => "values",
            Self::Sum => "sum",
            Self::Product => "product",
            Self::Kind(_) => "kind",
            Self::RowSums => "row-sums",
            Self::Totals => "totals",
            Self::Repeats => "repeats",
            Self::Blank(_) => "blank",
            Self::DecimalComma => "decimal-comma",
            Self::InputFormat(_) => "input-format",
            Self::Encoding(_) => "encoding",
            Self::Shape(_) => "shape",
            Self::Lines(_) => "lines",
            Self::Columns(_) => "columns",
            Self::Sheet(_) => "sheet",
            Self::Strategy(_) => "strategy",
            Self::Strategies(_) => "strategies",
            Self::Limit => "limit",
            Self::Seed(_) => "seed",
            Self::TimeLimit => "time-limit",
            Self::Samples => "samples",
            Self::State(_) => "state",
        }
    }

    /// The value to give it. A switch has none, and nor has a setting that the user must choose.
    pub fn value(&self) -> Option<String> {
        match self {
            Self::Values(text)
            | Self::Blank(text)
            | Self::Encoding(text)
            | Self::State(text)
            | Self::Shape(text)
            | Self::Kind(text)
            | Self::Columns(text)
            | Self::Sheet(text)
            | Self::Lines(text) => Some(text.clone()),
            Self::InputFormat(format) => Some(format.to_string()),
            Self::Strategy(strategy) | Self::Strategies(strategy) => {
                Some(strategy.name().to_owned())
            }
            Self::Seed(seed) => Some(seed.to_string()),
            Self::OtherValues
            | Self::Sum
            | Self::Product
            | Self::RowSums
            | Self::Totals
            | Self::Repeats
            | Self::DecimalComma
            | Self::Limit
            | Self::TimeLimit
            | Self::Samples => None,
        }
    }
}

/// How a front end names things in a sentence. The default names no flag and no program.
#[derive(Clone, Copy, Debug)]
pub struct Naming {
    pub(crate) setting: fn(&Setting) -> String,
    pub(crate) job: fn(&str) -> String,
    pub(crate) option: fn(&str) -> String,
}

impl Naming {
    /// Takes the words for a setting, and those for a job such as `merge` or `estimate 6`.
    pub const fn new(setting: fn(&Setting) -> String, job: fn(&str) -> String) -> Self {
        Self {
            setting,
            job,
            option: str::to_owned,
        }
    }

    /// Takes the words for an option that is at fault, given its name, such as `row-sums`.
    #[must_use]
    pub const fn options(self, option: fn(&str) -> String) -> Self {
        Self { option, ..self }
    }
}

impl Default for Naming {
    fn default() -> Self {
        let setting = |setting: &Setting| match setting.value() {
            Some(value) => format!("`{}: {value}`", setting.name()),
            None => format!("`{}`", setting.name()),
        };
        Self::new(setting, |job| format!("`{job}`"))
    }
}

/// One way forward.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// Run the same job again with all these settings.
    #[non_exhaustive]
    Set {
        /// When or why, such as "if it is a blank".
        purpose: String,
        /// What to set.
        settings: Vec<Setting>,
    },
    /// Give the puzzle to another job.
    #[non_exhaustive]
    Run {
        /// When or why, such as "to search for one".
        purpose: String,
        /// The job, such as `solve`.
        job: &'static str,
        /// The order of an empty square to give it in place of the puzzle.
        order: Option<usize>,
    },
}

impl Advice {
    pub(crate) fn set(purpose: impl Into<String>, setting: Setting) -> Self {
        Self::Set {
            purpose: purpose.into(),
            settings: vec![setting],
        }
    }

    pub(crate) fn run(purpose: &str, job: &'static str) -> Self {
        Self::Run {
            purpose: purpose.to_owned(),
            job,
            order: None,
        }
    }

    /// The advice as a clause that goes on from a statement: "; if it is a blank, pass …".
    pub fn worded(&self, naming: Naming) -> String {
        match self {
            Self::Set { purpose, settings } => {
                let named: Vec<String> = settings.iter().map(naming.setting).collect();
                format!("; {purpose}, pass {}", named.join(" "))
            }
            Self::Run {
                purpose,
                job,
                order,
            } => {
                let named = match order {
                    Some(order) => (naming.job)(&format!("{job} {order}")),
                    None => (naming.job)(job),
                };
                format!("; {purpose}, use {named}")
            }
        }
    }
}

/// A statement for the user, with what can be done about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The statement, as a clause.
    pub text: String,
    /// The ways forward, of which the user takes one.
    pub advice: Vec<Advice>,
}

impl Remark {
    /// Adds a way forward that needs one setting.
    pub(crate) fn advising(mut self, purpose: impl Into<String>, setting: Setting) -> Self {
        self.advice.push(Advice::set(purpose, setting));
        self
    }

    /// Adds a way forward by another job.
    pub(crate) fn advising_job(mut self, purpose: &str, job: &'static str) -> Self {
        self.advice.push(Advice::run(purpose, job));
        self
    }

    /// Puts a few words and a colon before the statement.
    pub(crate) fn after(mut self, opening: &str) -> Self {
        self.text = format!("{opening}: {}", self.text);
        self
    }

    /// The statement and its advice, in a front end's words.
    pub fn worded(&self, naming: Naming) -> String {
        let mut text = self.text.clone();
        text.extend(self.advice.iter().map(|advice| advice.worded(naming)));
        text
    }
}

impl From<String> for Remark {
    fn from(text: String) -> Self {
        Self {
            text,
            advice: Vec::new(),
        }
    }
}

impl From<&str> for Remark {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.worded(Naming::default()))
    }
}

/// As text, in the default words.
impl Serialize for Remark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl std::error::Error for Remark {}
