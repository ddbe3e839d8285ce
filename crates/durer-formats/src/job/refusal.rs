//! Why a request has no response.

use std::{fmt, io};

use durer_core::{Error, Puzzle};

use super::response::Status;
use crate::advice::{Advice, Naming, Remark};
use crate::read::ReadError;

/// Why a request has no response.
#[derive(Debug)]
pub enum Refusal {
    /// An input is no puzzle.
    Unreadable(ReadError),
    /// The option with this name, such as `row-sums`, is wrong.
    Option(String, Remark),
    /// The job cannot be done for this puzzle.
    Invalid(Remark),
    /// What was asked for does not exist.
    Impossible(Remark),
    /// The stop signal came, and what is known is no result.
    Stopped(Remark),
    /// The host could not take an event.
    Output(io::Error),
}

impl Refusal {
    /// The stop signal came before there was anything to report.
    pub fn interrupted() -> Self {
        Self::Stopped("stopped before anything more was known".into())
    }

    /// Blames the option with this name.
    pub fn of_option(name: &str, cause: impl Into<Remark>) -> Self {
        Self::Option(name.to_owned(), cause.into())
    }

    /// Turns the engine's errors about a puzzle into refusals, with the ways round them.
    pub fn about(puzzle: &Puzzle) -> impl Fn(Error) -> Self {
        |error| Self::Invalid(advised(&error, Some(puzzle)))
    }

    /// How the run ends.
    pub fn status(&self) -> Status {
        match self {
            Self::Impossible(_) => Status::Negative,
            Self::Stopped(_) => Status::Stopped,
            _ => Status::BadInput,
        }
    }

    /// The cause without its place, and with its advice as data.
    pub fn cause(&self) -> Remark {
        match self {
            Self::Unreadable(error) => error.cause().clone(),
            Self::Option(_, cause)
            | Self::Invalid(cause)
            | Self::Impossible(cause)
            | Self::Stopped(cause) => cause.clone(),
            Self::Output(error) => error.to_string().into(),
        }
    }

    /// The whole message, in a front end's words.
    pub fn worded(&self, naming: Naming) -> String {
        match self {
            Self::Unreadable(error) => error.worded(naming),
            Self::Option(name, cause) => {
                format!("{}: {}", (naming.option)(name), cause.worded(naming))
            }
            _ => self.cause().worded(naming),
        }
    }
}

/// An error of the engine, with the ways round it.
pub(super) fn advised(error: &Error, puzzle: Option<&Puzzle>) -> Remark {
    Remark {
        text: error.to_string(),
        advice: Advice::for_error(error, puzzle),
    }
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self::Invalid(cause.into())
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Invalid(advised(&error, None))
    }
}

impl From<ReadError> for Refusal {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.worded(Naming::default()))
    }
}

impl std::error::Error for Refusal {}
